"""Rows of cells, from a CSV file or from the tables of a Markdown note."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from attrs import define

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.kinds import is_json, is_xml
from hexjourney.formats._files.markdown import Line, lines_of
from hexjourney.formats._files.markup import title_of

Row = tuple[int, list[str]]
"""A line number, and the cells that begin there."""

MOST_COLUMNS = 1000
# A file's layout is judged from this many lines.
SAMPLE = 200
BLOCK_ID = re.compile(r"(?:^| )\^([-\w]+)$")
_TABLE_IN_A_NOTE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-|:> \t]+$|<table[\s>]", re.M | re.I)
_BOLD = re.compile(r"(\*\*|__|<b>|<strong>).*")


@define
class Sheet:
    """Rows that are not blank.

    Attributes:
        rows: In a table from a note the first is the header, whose cells may all be blank.
        title: The heading above a table in a note.
        markdown: It is from a note.
        lead: The line of text just above it, which may name its dice.
        block_id: The `^block-id` below it, by which Obsidian's links find it.
    """

    rows: list[Row]
    title: str = ""
    markdown: bool = False
    lead: str = ""
    block_id: str = ""


def padded(row: list[str], width: int) -> list[str]:
    return row if len(row) >= width else row + [""] * (width - len(row))


def joined(row: list[str]) -> str:
    return ", ".join(filter(None, row))


def has_tables(text: str) -> bool:
    """Whether text is a note with a table in it, as far as that shows without parsing it."""
    return _TABLE_IN_A_NOTE.search(text) is not None and not is_json(text)


def read_sheets(text: str, is_key: Callable[[str], object]) -> list[Sheet]:
    """`is_key` knows a cell that the right separator leaves whole."""
    if has_tables(text) and (tables := sheets_in(lines_of(text), is_key)):
        return tables
    if is_json(text) or is_xml(text):
        return []
    return [csv_sheet(text, best_separator(text, is_key)[0])]


def best_separator(text: str, is_key: Callable[[str], object]) -> tuple[str, int]:
    """The separator that leaves a key in most of the first rows, and how many rows that is."""

    def keyed(separator: str) -> tuple[str, int]:
        rows = _csv_rows(text[:100_000], separator, SAMPLE)
        return separator, sum(len(row) > 1 and any(map(is_key, row)) for _, row in rows)

    return max(map(keyed, "\t;,|"), key=lambda pair: pair[1])


def csv_sheet(text: str, separator: str) -> Sheet:
    return Sheet(_csv_rows(text, separator, None))


def sheets_in(lines: list[Line], is_key: Callable[[str], object]) -> list[Sheet]:
    """The tables of a note. Rows with no header carry on the table above, if it has their title."""
    sheets: list[Sheet] = []
    title, before = "", Line(0, "text")
    for line in lines:
        if line.kind in ("header", "row"):
            cells = (line.cells or [])[:MOST_COLUMNS]
            if line.kind == "header" or not sheets or sheets[-1].title != title:
                lead = before.text if before.kind == "text" else ""
                sheets.append(Sheet([(line.number, cells or [""])], title, True, lead))
            elif any(cells):
                sheets[-1].rows.append((line.number, cells))
        elif sheets and before.kind == "row" and (named := BLOCK_ID.match(line.text)):
            sheets[-1].block_id = named[1]
        else:
            title = title_of(line) or title
        before = line
    for sheet in sheets:
        if len(sheet.rows) > 2 and not any(sheet.rows[0][1]) and _heads(sheet.rows[1][1], is_key):
            del sheet.rows[0]
    return sheets


def _heads(row: list[str], is_key: Callable[[str], object]) -> bool:
    """Markdown demands a header, so converters write a blank one above the real one."""
    bold = all(_BOLD.fullmatch(cell) for cell in row if cell)
    return bold or (len(row) > 1 and not any(map(is_key, row)))


def _csv_rows(text: str, separator: str, sample: int | None) -> list[Row]:
    # With the blank line, even a quote left open on the last line runs over two.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    rows, start = [], 1
    lines: list[str] = []
    try:
        for cells in islice(reader, sample):
            if reader.line_num > start and not sample:
                lines = lines or text.split("\n")
                _check_quotes(start, lines[start - 1 : reader.line_num], cells, separator)
            if any(trimmed := [cell.strip() for cell in cells[:MOST_COLUMNS]]):
                rows.append((start, trimmed))
            start = reader.line_num + 1
    except csv.Error as error:
        if not sample:
            raise FormatError(
                f"Line {start} cannot be split into cells ({error}). Look for a stray quote."
            ) from None
    return rows


def _check_quotes(start: int, lines: list[str], cells: list[str], separator: str) -> None:
    """Refuse a row of several lines whose quote never closes, or has swallowed other rows."""
    row_like = re.compile(rf"[A-Z]?\d[-\d.]{{0,12}}{re.escape(separator)}(?! |\d{{3}}\b)")
    swallowed = any(
        row_like.match(line) and line.count(separator) >= len(cells) - 1 for line in lines[1:]
    )
    try:
        closed = [re.sub(r'" +', '"', line) + "\n" for line in lines]
        list(csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        swallowed = True
    if swallowed:
        *earlier, _ = (cell.count("\n") for cell in cells if "\n" in cell)
        raise FormatError(
            f"Line {start + sum(earlier)} opens a quote that is not closed where its cell ends. "
            "Close the quote or remove it."
        )
