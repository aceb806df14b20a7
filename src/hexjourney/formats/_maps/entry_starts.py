"""Find the headings and lines at which the entries of a key in prose begin."""

import re
from collections import Counter

from attrs import frozen

from hexjourney._model.world.coords import Coord, from_letters
from hexjourney.formats._files.markdown import Line
from hexjourney.formats._files.markup import plain

_END = r"(?!\w|[.,]\d)"
_LABEL = re.compile(
    rf"""\W{{0,3}}?(?:
        (?i:hex(?:agon)?)[-\s_:\#(\[]{{0,3}}(?P<named>\d{{1,3}}(?:[-._/]|,\ ?)\d{{1,3}}|\d{{3}})
        | (?P<word>(?i:hex(?:agon)?)[-\s_:\#(\[]{{0,3}})?
          (?:(?P<digits>-\d\d-?\d\d|\d{{4}}|\d{{2,3}}\.\d{{2,3}})|(?P<letters>[A-Z]{{1,2}}\d{{1,3}}))
    )(?:{_END}|_)[)\]]?""",
    re.VERBOSE,
)
_ANOTHER = re.compile(
    rf"(?:(?P<to> ?[-\u2013] ?| to )|, ?| ?[&/+] ?|,? and )(\d{{4}}|\d\d\.\d\d){_END}"
)
_AFTER_A_NAME = re.compile(
    r"(.*?\S)\s*(?:[(\[]|[-\u2013\u2014,:] (?=(?i:hex)))([^()\[\]]{2,16})[)\]]?"
)
_PUNCTUATION = " \t.:-\u2013\u2014\\"
# With these before or after it, a label is part of a sentence.
_UNFINISHED = re.compile(r"(,|\b(to|in|at|of|from|and|or|see|hex|hexes|towards?|near))$", re.I)
_CARRIES_ON = re.compile(r" (is|are|was|lies|has|can|and|or|to|for|from)\b|[,;']")


@frozen
class Start:
    """The label that a line begins with.

    Attributes:
        hexes: One, or several that share an entry.
        rest: The words after it.
        sure: It could not be a year or a sum of gold.
        lettered: It is such as `A2`, which is also how rooms and dice are written.
        set_off: A capital or some punctuation parts it from the words.
    """

    hexes: tuple[Coord, ...]
    rest: str
    sure: bool
    lettered: bool
    set_off: bool


def start_of(text: str) -> Start | None:
    if not (found := _LABEL.match(text)):
        return None
    first = found["named"] or found["digits"] or found["letters"]
    hexes, end = [_hex(first)], found.end()
    while len(hexes) < 100 and (another := _ANOTHER.match(text, end)):
        last, at = hexes[-1], _hex(another[2])
        if another["to"] and last.column == at.column:
            hexes += [Coord(at.column, row) for row in range(last.row + 1, at.row)]
        hexes, end = [*hexes, at], another.end()
    if _CARRIES_ON.match(after := text[end:]):
        return None
    called_hex = bool(found["named"] or found["word"])
    sure = called_hex or first[0] in "0-" or "." in first
    set_off = not re.match(r" +[a-z]", after)
    lettered = bool(found["letters"]) and not called_hex
    return Start(
        tuple(hexes), after.strip(_PUNCTUATION[:2]).lstrip(_PUNCTUATION), sure, lettered, set_off
    )


def _hex(label: str) -> Coord:
    if at := from_letters(label):
        return at
    if label.isdecimal():
        return Coord(*divmod(int(label), 100))
    if label[0] == "-":
        return Coord.of(label)
    return Coord(*map(int, re.findall(r"\d+", label)))


def start_of_title(title: str) -> Start | None:
    """A heading or a file's name may also have its label last, as `Old Mill (0101)` does."""
    if start := start_of(title):
        return start
    found = _AFTER_A_NAME.fullmatch(title[:200])
    if found and (start := start_of(found[2])) and not start.rest:
        return Start(start.hexes, found[1], start.sure, start.lettered, True)
    return None


def starts_in(lines: list[Line]) -> dict[int, Start]:
    """The starts by their index. A key keeps to one style, and other labels are references."""
    headed = {
        index: start
        for index, line in enumerate(lines)
        if line.kind == "heading" and (start := start_of_title(plain(line.text)))
    }
    headed, listed = _of_one_kind(headed), _of_one_kind(_in_lines(lines))
    levels = Counter(lines[index].depth for index in headed)
    # A lone title such as "2024 campaign" stands above the headings of the hexes.
    headed = {
        i: it
        for i, it in headed.items()
        if it.sure or len(levels) == 1 or levels[lines[i].depth] > 1
    }
    # A lower heading such as "The road (0102)" is part of the entry that it is in.
    top = min((lines[index].depth for index in headed), default=0)
    headed = {i: it for i, it in headed.items() if lines[i].depth == top or _leads(lines[i])}
    paragraphs = sum(not lines[index].depth for index in listed)
    if headed and 3 * len(headed) > paragraphs and (_convincing(headed) or not listed):
        return headed
    return listed if _convincing(listed) else {}


def _leads(line: Line) -> bool:
    return start_of(plain(line.text)) is not None


def _convincing(starts: dict[int, Start]) -> bool:
    return len(starts) > 1 or any(start.sure for start in starts.values())


def _of_one_kind(starts: dict[int, Start]) -> dict[int, Start]:
    numbered = {index: start for index, start in starts.items() if not start.lettered}
    lettered = {index: start for index, start in starts.items() if start.lettered}
    if any(start.sure for start in numbered.values()) or len(numbered) >= len(lettered):
        return numbered
    # "D6 Weather" and "D20 Rumours" are the titles of tables.
    dice = all(
        it.hexes[0] in [(4, n) for n in (4, 6, 8, 10, 12, 20, 100)] for it in lettered.values()
    )
    return {} if dice else lettered


def _in_lines(lines: list[Line]) -> dict[int, Start]:
    starts: dict[int, Start] = {}
    # For each start, the heading that it is under and how far into the lists it is.
    places: dict[int, tuple[int, int]] = {}
    heading = -1
    for index, line in enumerate(lines):
        heading = index if line.kind == "heading" else heading
        # Markdown takes "0101. Hills" for an item of a numbered list.
        numbered = len(line.marker) == 5 and line.kind == "text"
        text = f"{line.marker} {line.text}" if numbered else line.text
        if line.kind != "text" or not re.search(r"\d", text[:30]):
            continue
        if not (start := start_of(plain(text[:2000]) if text[0] in "*_[`<" else text)):
            continue
        before = lines[index - 1].text.rstrip("*_\"'\u201d)")
        new_sentence = line.opens or before.endswith((".", "!", "?"))
        if new_sentence or (
            not _UNFINISHED.search(before[-12:]) and (start.sure or index - 1 in starts)
        ):
            starts[index], places[index] = start, (heading, line.depth - numbered)
    outermost = set(dict(sorted(places.values(), reverse=True)).items())
    starts = {index: start for index, start in starts.items() if places[index] in outermost}
    # Where most labels are set off from their words, "1200 gold lies here" is not one.
    strict = 2 * sum(start.set_off for start in starts.values()) > len(starts)
    return {i: it for i, it in starts.items() if it.set_off or it.sure or not strict}
