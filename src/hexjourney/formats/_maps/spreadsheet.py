"""Hex keys kept in a spreadsheet."""

import csv
import io
import re
from collections import defaultdict
from itertools import islice

from hexjourney._model.checks import Number, listing, one_of, show
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import Way
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.terrain import Terrain
from hexjourney.formats._files.intake import not_a, to_text
from hexjourney.formats._maps.columns import Columns, Row, find_columns, numbers_in, padded
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.vocabulary import Vocabulary, Words, ways_in

_WANTED = "a spreadsheet of hexes"
_MOST_COLUMNS = 1000
_MARK = re.compile(r"(?i)yes|y|true|x|hidden|secret|[gd]m([ -]only)?|[\W\d]*")
_NO = {
    "",
    "no",
    "n",
    "false",
    "0",
    "0.0",
    "-",
    "none",
    "n/a",
    "na",
    "null",
    "nan",
    "\u2013",
    "\u2014",
}


def read_csv(
    data: str | bytes,
    *,
    layout: Layout = "even-q",
    words: Words | None = None,
    default: Terrain | str | None = None,
    hex_miles: Number | None = None,
    encoding: str = "utf-8",
) -> HexMap:
    """Read a hex key with a row for each hex. Rows that disagree are in the map's `.notes`.

    Args:
        data: The file's contents, with commas, semicolons, tabs or bars between cells.
        layout: A spreadsheet never says, so check this against the map's picture.
        words: More words for terrains, as in `{"fin": "coastal"}`. `None` silences a word.
        default: The terrain of a hex that names none.
        hex_miles: The width of a hex.
        encoding: For bytes.
    """
    one_of(layout, "layout", Layout)
    text, vocabulary = to_text(data, encoding, _WANTED), Vocabulary(words, default)
    rows = [] if text.lstrip().startswith(("{", "[{", "<")) else _rows(text)
    columns = find_columns(rows, vocabulary)
    if columns is None:
        expected = (
            "It needs a column of terrains, and one of hexes such as 0101 (not A1), or x and y."
        )
        raise not_a(_WANTED, text, expected)

    draft = Draft(vocabulary)
    lines: dict[Coord, list[int]] = defaultdict(list)
    on_way: dict[Way, set[Coord]] = defaultdict(set)
    for number, cells in rows[columns.first_row :]:
        row = padded(cells, columns.width)
        at = _place(number, row, columns, draft)
        if at is None:
            continue
        said = " / ".join(filter(None, (row[i] for i in columns.terrain)))
        draft.describe(at, said)
        lines[at].append(number)
        for i in columns.names:
            draft.name(at, row[i].removeprefix("[[").removesuffix("]]"))
        for i in columns.hidden:
            if row[i].lower() in _NO:
                continue
            if _MARK.fullmatch(row[i]):
                draft.secret.add(at)
            else:
                draft.name(at, row[i], hidden=True)
        for way in ways_in(said):
            on_way[way].add(at)
        for i, headed in columns.ways:
            if row[i].lower() not in _NO:
                for way in (headed & ways_in(row[i])) or ways_in(row[i]) or sorted(headed)[:1]:
                    on_way[way].add(at)
    if not draft.words:
        raise FormatError(
            "The spreadsheet has a header, but no row with a hex that can be read. "
            f"Write hexes as 0101 or 100.01. {' '.join(draft.notes[:1])}"
        )
    _note_conflicts(draft, lines)
    for way, hexes in on_way.items():
        joins = ((at, near) for at in hexes for near in at.neighbours(layout) if near in hexes)
        draft.joins[way].update(joins)
    return draft.build(layout, hex_miles)


def _rows(text: str) -> list[Row]:
    """The rows that are not blank, each with its line number."""

    def split(separator: str, most: int | None) -> list[Row]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows, start = [], 1
        try:
            for cells in islice(reader, most):
                if any(trimmed := [cell.strip() for cell in cells[:_MOST_COLUMNS]]):
                    rows.append((start, trimmed))
                start = reader.line_num + 1
        except csv.Error as error:
            if most is None:
                raise FormatError(
                    f"Line {start} cannot be split into cells ({error}). Look for a stray quote."
                ) from None
        return rows

    def numbered(separator: str) -> int:
        return sum(len(row) > 1 and any(map(numbers_in, row)) for _, row in split(separator, 200))

    # The right separator is the one that leaves hex numbers alone in their cells.
    return split(max("\t;,|", key=numbered), None)


def _place(number: int, row: list[str], columns: Columns, draft: Draft) -> Coord | None:
    by_key, by_xy = columns.hex_of(row), columns.xy_of(row)
    if by_key and by_xy and by_key != by_xy:
        draft.notes.append(f"Line {number}: x and y say {by_xy}, but the key {by_key} is used.")
    if not (by_key or by_xy):
        draft.notes.append(
            f"Line {number} has no hex, and is skipped: {show(', '.join(filter(None, row)))}"
        )
    return by_key or by_xy


def _note_conflicts(draft: Draft, lines: dict[Coord, list[int]]) -> None:
    for at, said in draft.words.items():
        if len(said) > 1:
            terrains = {draft.vocabulary.meaning(text)[1] or text.lower() for text in said if text}
            if len(terrains) > 1:
                draft.notes.append(
                    f"Lines {listing(lines[at])} disagree on hex {at}: "
                    f"{listing(map(show, dict.fromkeys(filter(None, said))))}. "
                    "The terrain with the highest Navigation DC is used."
                )
