"""Text Mapper maps, alone or in an Obsidian note."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hexjourney._model.checks import Number, listing, show, whole
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout, flat_topped, steps_between
from hexjourney._model.world.hexes import Way
from hexjourney._model.world.hexmap import HexMap, Step, steps_by_parity
from hexjourney._model.world.terrain import TERRAINS, Terrain
from hexjourney.formats._files.intake import to_text
from hexjourney.formats._files.kinds import SMALL_WORDS, not_a
from hexjourney.formats._files.markdown import lines_of
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.keys import is_key
from hexjourney.formats._maps.vocabulary import BACKGROUND, Meaning, Vocabulary, Words, ways_in

_POINT = re.compile(
    r"(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d{2,6}))?(?:-|\Z)|(-?\d\d)(-?\d\d)(\d\d)?(?:-|\Z)", re.ASCII
)
_LABEL = re.compile(
    r"""(?:\b([a-z]{1,20})=)?["“”]([^"“”]*)["“”]?\s*\d*((?:\s*[a-z]+\([^()]*\))*)"""
)
_STYLING = re.compile(
    r"[#<]|(text|glow|label|license|other|url|include|option)\b|\S+\s+(attributes|path|lib|xml)\s",
    re.IGNORECASE,
)
_OWN_LINE = re.compile(
    r"(?m)^(-?\d\d[\d.]{2,}(-[-\d.]{4,})+ +[a-z-]+ *([\"“].*)?$|include \S+ *$|\S+ attributes \w)"
)
_PUNCTUATED = re.compile(rf"[^\W\d][;:!?'\u2019]|\.(\s|$)|(?<!\S)({SMALL_WORDS})(?!\S)", re.I)
_SPLIT_PATH = re.compile(r"-\s*-?\d")
_NOT_WAYS = re.compile(r"border|cliff|canyon")
_COMMENT = re.compile(r"""(["“”][^"“”]*["“”]?)|(?:^|\s)(?:#|//)\s.*""")
# Text Mapper's own files of icons, which hold no hexes.
_ICONS = re.compile(
    r"(^|[/\s])(default|gnomeyland|apocalypse|bright|gazetteer|traveller|gridmapper)\.txt$"
)
_STATEMENT = re.compile(r"-?\d\d[-\d.]{2,}( +[^\s,;|]|\t[^\t]+ [\"“])")
_CELLS = re.compile(r"[,;|\t]")
# Colours are backgrounds, and the numbered cliffs are ornaments on a hex's edge.
_DIALECT: dict[str, Meaning] = {
    "green": (BACKGROUND, TERRAINS["grassland"]),
    "soil": (BACKGROUND, TERRAINS["grassland"]),
    "rock": (BACKGROUND, None),
    "cliff": (BACKGROUND, None),
}
_LAYOUTS: dict[tuple[bool, bool], Layout] = {
    (False, False): "even-q",
    (False, True): "odd-q",
    (True, False): "even-r",
    (True, True): "odd-r",
}
Line = tuple[int, str]


def read_text_mapper(
    data: str | bytes,
    *,
    words: Words | None = None,
    default: Terrain | str | None = None,
    level: int | None = None,
    block: int | None = None,
    hex_miles: Number | None = None,
    encoding: str | None = None,
) -> HexMap:
    """Read a Text Mapper map, or an Obsidian note with one in it. `include` is never followed.

    >>> from hexjourney import formats
    >>> formats.read_text_mapper('0101 forest village "Ashby"')["Ashby"]
    Hex('0101', 'forest', 'Ashby')

    Args:
        data: The file's contents.
        words: More words for terrains, as in `{"fin": "coastal"}`. `None` silences a word.
        default: The terrain of a hex that names none.
        level: Which level to read. Without it, the lowest-numbered.
        block: Which map of a note that has several, from 1.
        hex_miles: The width of a hex.
        encoding: For bytes that are not UTF-8, UTF-16 or Windows-1252.

    Raises:
        FormatError: No line is a hex, a path changes level, or a limit is passed.
    """
    text = to_text(data, encoding, "read_text_mapper")
    fenced = _fenced_maps(text)
    lines = _chosen(fenced or [_numbered(text)], block)
    options = {w for _, line in lines if line[:6].lower() == "option" for w in line.lower().split()}
    layout = _LAYOUTS["horizontal" in options, "swap-even-odd" in options]
    levels: dict[int, Draft] = {}
    vocabulary, notes = Vocabulary(words, default, _DIALECT), Notes()
    paths: list[tuple[int, Way, list[Coord]]] = []
    for number, line in lines:
        head, *rest = line.split(maxsplit=1) or [""]
        points, on = _points(head)
        if rest and _SPLIT_PATH.match(rest[0]):
            points = []
        if not points:
            if line and not _STYLING.match(line):
                notes.add("Lines that are not a hex or a path are skipped.", number, line)
            elif head.lower() == "include" and not _ICONS.search(line):
                notes.add("An include is never followed. Paste in its hexes.", number, line)
        elif len(on) > 1:
            raise FormatError(
                f"Line {number}: the path {show(head)} changes level. Split it into one for each."
            )
        elif len(points) == 1:
            if (depth := on.pop()) not in levels:
                levels[depth] = Draft(vocabulary, notes)
            _read_hex(levels[depth], points[0], "".join(rest), number)
        else:
            kind, *_ = _LABEL.sub(" ", "".join(rest)).lower().split() or [""]
            ways = ways_in(kind)
            paths += [(min(on), way, points) for way in ways]
            if not ways and not _NOT_WAYS.search(kind):
                notes.add("Paths that are no road, trail or river are skipped.", number, kind)
    if not levels or (not fenced and _leaning(text) < 0):
        expected = "Its lines must be such as '0101 forest'. For a key in prose, use read_key."
        raise not_a("read_text_mapper", text, expected)
    chosen = min(levels) if level is None else whole(level, "level")
    if chosen not in levels:
        raise FormatError(f"The map has no level {chosen}. Choose from {listing(sorted(levels))}.")
    draft = levels[chosen]
    if level is None and len(levels) > 1:
        notes.add(f"Level {chosen} is read, of {listing(sorted(levels))}. Choose with level=.")
    _join_paths(
        draft, [(way, points) for on_level, way, points in paths if on_level == chosen], layout
    )
    return draft.build(layout, hex_miles)


def is_text_mapper(text: str) -> bool:
    """Whether a file has a fenced map, or more of Text Mapper's lines than any other kind's."""
    return bool(_fenced_maps(text)) or _leaning(text) > 0


def has_text_mappers_own_lines(text: str) -> bool:
    """Whether it has paths or styling. A map without them could as well be a very terse key."""
    return bool(_OWN_LINE.search(text)) and _leaning(text) > 0 and not _fenced_maps(text)


def _leaning(text: str) -> int:
    """Above 0 for Text Mapper, and below for rows of cells or prose, whose quotes are no labels."""
    statements = rows = prose = 0
    vocabulary = Vocabulary(None, None, _DIALECT)
    for line in map(str.strip, text.split("\n")):
        if _STATEMENT.match(line):
            words = _LABEL.sub(" ", _uncommented(line.split(maxsplit=1)[1]))
            prose += (is_prose := _is_prose(words, vocabulary))
            statements += not is_prose
        elif _CELLS.search(line) and not _STYLING.match(line):
            tabbed = line.count("\t") == 1 and line[0].isdigit() and '"' not in line
            rows += not tabbed and any(map(is_key, map(str.strip, _CELLS.split(line, 9))))
    # A key's shortest entries look like statements, so a little prose counts for a lot.
    return statements - rows - (0 if prose and _OWN_LINE.search(text) else 4 * prose)


def _is_prose(words: str, vocabulary: Vocabulary) -> bool:
    """Text Mapper's words are the names of icons, in lower case and with no punctuation."""
    if _PUNCTUATED.search(words):
        return True
    phrased = "," in words or (words[:1].isupper() and len(words.split()) > 1)
    return phrased and not vocabulary.is_label(words.strip())


def _uncommented(rest: str) -> str:
    return _COMMENT.sub(lambda it: it[1] or "", rest) if "#" in rest or "//" in rest else rest


def _numbered(text: str) -> list[Line]:
    return list(enumerate(map(str.strip, text.split("\n")), 1))


def _fenced_maps(text: str) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    if re.search(r"(?i)(```|~~~) *text-mapper", text):
        for line in lines_of(text):
            if line.kind == "code" and line.marker.split()[:1] == ["text-mapper"]:
                blocks += [[]] * line.opens
                blocks[-1].append((line.number, line.text))
    return blocks


def _chosen(blocks: list[list[Line]], block: int | None) -> list[Line]:
    if len(blocks) > 1 and block is None:
        raise FormatError(f"The note has {len(blocks)} maps. Choose one with block=, from 1.")
    return blocks[0 if block is None else whole(block, "block", 1, len(blocks)) - 1]


def _points(head: str) -> tuple[list[Coord], set[int]]:
    """The coordinates that a line starts with, and their levels."""
    points, levels, start = [], set(), 0
    while start < len(head):
        if not (match := _POINT.match(head, start)):
            return [], set()
        points.append(Coord(int(match[1] or match[4]), int(match[2] or match[5])))
        levels.add(int(match[3] or match[6] or 0))
        start = match.end()
    return points, levels


def _read_hex(draft: Draft, at: Coord, rest: str, line: int) -> None:
    labels = _LABEL.findall(rest := _uncommented(rest))
    words = _LABEL.sub(" ", rest) if labels else rest
    if _is_prose(words, draft.vocabulary):
        draft.notes.add("Prose goes in the key, and gives no name or terrain.", line, rest)
        draft.describe(at, "")
        draft.add_key(at, rest)
        return
    draft.describe(at, words, line)
    draft.place_site(at, draft.vocabulary.site(words))
    # name="X" comes first, and a label that is moved about the page comes last.
    for tag, label, _ in sorted(labels, key=lambda found: (found[0] != "name", bool(found[2]))):
        if tag in ("", "name"):
            draft.name(at, label.rpartition("|")[2])


def _join_paths(draft: Draft, paths: list[tuple[Way, list[Coord]]], layout: Layout) -> None:
    stretches = {(way, a, b): None for way, points in paths for a, b in pairwise(points)}
    draft.spend_steps(sum(steps_between(a, b, layout) for _, a, b in stretches))
    # Ties go clockwise from the north-west. Pointy-topped neighbours come the other way round.
    order = range(6) if flat_topped(layout) else (0, 5, 4, 3, 2, 1)
    steps = {at: [around[i] for i in order] for at, around in steps_by_parity(layout).items()}
    for way, start, end in stretches:
        draft.join(way, _walk(start, end, steps))


def _walk(start: Coord, end: Coord, steps: dict[Step, list[Step]]) -> Iterator[Coord]:
    """Text Mapper's own line, which goes by raw column and row numbers."""
    column, row = start
    yield start
    while (column, row) != end:
        around = steps[column % 2, row % 2]
        across, down = end.column - column, end.row - row
        gaps = [(across - x) ** 2 + (down - y) ** 2 for x, y in around]
        x, y = around[gaps.index(min(gaps))]
        column, row = column + x, row + y
        yield Coord(column, row)
