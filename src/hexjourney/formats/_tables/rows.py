"""Find the runs of lines that are the rows of a list, or of a table pasted from a book."""

import re
from typing import NamedTuple

from attrs import define

from hexjourney.formats._files.markdown import Line
from hexjourney.formats._tables.cells import totals

_NUMBER = r"\d{1,4}(?![\ddw]\d|\d)"
_NUMBERED = re.compile(
    rf"""(?P<roll>(?:[<>\u2264\u2265]=?\ ?)?[-+\u2212]?(?P<first>{_NUMBER})
        (?:(?P<dash>\ ?[-\u2010-\u2015]{{1,2}}\ ?|\ to\ |,\ ?){_NUMBER}|\+
            |\ (?:or|and)\ (?:more|higher|above|over|up|less|lower|below|under))?[*\u2020]?)
        (?:(?P<stop>[.):]+(?!\d)|\ ?[:=]|\s+[-\u2013\u2014](?=\s)|[\u2013\u2014](?=\D))\s*
            |\s+|$)""",
    re.VERBOSE | re.IGNORECASE,
)
_BOLD = re.compile(r"(\*\*|__)(\d.*?)\1")
_BULLETS = "\u2022\u25e6\u25aa\u25cf\u00b7\u2013"
_CAPTION = re.compile(r"[A-Z]|\d*d\d|.*:$")


class Start(NamedTuple):
    """The totals that a line begins with, and the rest of it."""

    roll: str
    low: int
    high: int
    rest: str
    stop: str


@define
class Item:
    """One row. `roll` is `""` for a bullet."""

    line: int
    roll: str
    text: str


def start_of(text: str) -> Start | None:
    if bold := _BOLD.match(text):
        text = f"{bold[2]}{':' * bold[2][-1].isdigit()}{text[bold.end() :]}"
    found = _NUMBERED.match(text)
    if not (found and (ranges := totals(found["roll"], 1, 100))):
        return None
    low, high = ranges[0][0], ranges[-1][1]
    if "0" in (found["roll"], found["first"]):
        low, high = 0, high % 100
    elif found["dash"] is None:
        low = high = int(found["first"]) * (-1 if text[0] in "-\u2212" else 1) or low
    return Start(found["roll"], low, high, text[found.end() :], (found["stop"] or "").strip())


def is_bullet(line: Line) -> bool:
    return line.kind == "text" and (line.marker in ("-", "*", "+") or _typed_bullet(line.text))


def _typed_bullet(text: str) -> bool:
    return len(text) > 1 and text[0] in _BULLETS and not text[1].isdigit()


def _without_bullet(text: str) -> str:
    return text[1:].strip() if _typed_bullet(text) else text


class Runs:
    """The lines between one heading or table and the next."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.starts = list(map(self._start, lines))
        # For each line, the next one that begins with totals and is as far out in the lists.
        self._next: list[int | None] = [None] * len(lines)
        latest: dict[int, int] = {}
        for index in reversed(range(len(lines))):
            depth = max(lines[index].depth, 1)
            self._next[index] = min((i for d, i in latest.items() if d <= depth), default=None)
            if self.starts[index]:
                latest[depth] = index

    @staticmethod
    def _start(line: Line) -> Start | None:
        if line.kind == "text" and line.marker[:1].isdigit():
            number = int(line.marker[:-1])
            return Start(line.marker[:-1], number, number, line.text, line.marker[-1])
        start = start_of(_without_bullet(line.text))
        # After a bullet, a lone number is how many there are, as in "- 2 wolves".
        counts = start and is_bullet(line) and not start.stop and start.roll.isdigit()
        return None if counts else start

    def _following(self, index: int) -> Start | None:
        after = self._next[index]
        return None if after is None else self.starts[after]

    def numbered(self, first: int) -> tuple[list[Item], int]:
        """The rows from a line that begins with totals, and the index of the line after them."""
        items: list[Item] = []
        last: Start | None = None
        depth = max(self.lines[first].depth, 1)
        for index in range(first, len(self.lines)):
            line = self.lines[index]
            start = self._read(index, last) if line.depth <= depth else None
            if last and (line.depth < depth > 1 or self._ends(index, start, last, items[0])):
                return items, index
            if start and not (last and self._is_wrapped(index, start, last)):
                items.append(Item(line.number, start.roll, start.rest))
                last = start
            else:
                items[-1].text += _continuing(line)
        return items, len(self.lines)

    def _read(self, index: int, last: Start | None) -> Start | None:
        """In `3 - 5 wolves` the dash may make a range, or only part the total from the result."""
        start, after = self.starts[index], self._following(index)
        if not (start and (parted := re.fullmatch(r"(\d+) (\S) (\d+)", start.roll))):
            return start
        single = after.low == start.low + 1 if after else last and last.stop == parted[2]
        if single or start.high <= start.low:
            return Start(parted[1], start.low, start.low, f"{parted[3]} {start.rest}", parted[2])
        return start

    def _ends(self, index: int, start: Start | None, last: Start, first: Item) -> bool:
        line, after = self.lines[index], self._following(index)
        carries_on = after is not None and after.low == last.high + 1
        if start:
            # Markdown lets every item be numbered 1, and the top face of a d10 is printed 0.
            repeated = bool(line.marker) and start.roll == last.roll == first.roll
            back = start.low <= 3 and start.low <= last.low and not (start.low == 0 < last.low)
            return back and not (repeated or carries_on)
        if carries_on or line.depth > 1:
            return False
        if (line.opens and not line.depth) or is_bullet(line):
            return True
        near = after and after.low <= last.low and (self._next[index] or 0) - index <= 2
        return bool(near and not line.opens and _CAPTION.match(line.text))

    def _is_wrapped(self, index: int, start: Start, last: Start) -> bool:
        """Whether a line begins with a number only because the row above wrapped there."""
        if self.lines[index].opens or start.low == last.high + 1 or not start.roll.isdigit():
            return False
        after = self._following(index)
        if after and after.low != start.high + 1:
            return after.low == last.high + 1 and not start.stop
        return not (after or start.stop or start.low == 0 or 0 <= start.low - last.high <= 10)

    def bulleted(self, first: int) -> tuple[list[Item], int]:
        """The items of a list from its first bullet, and the index of the line after them."""
        items: list[Item] = []
        depth = self.lines[first].depth
        for index in range(first, len(self.lines)):
            line = self.lines[index]
            if line.depth == depth and is_bullet(line):
                below = self.lines[index + 1 : index + 2]
                # A bullet above a numbered list of its own is that list's title.
                if below and below[0].depth > depth and self.starts[index + 1]:
                    return items, max(index, first + 1)
                items.append(Item(line.number, "", _without_bullet(line.text)))
            elif line.depth > depth or (line.depth == depth and not (line.marker or line.opens)):
                items[-1].text += _continuing(line)
            else:
                return items, index
        return items, len(self.lines)


def _continuing(line: Line) -> str:
    return f" {line.marker} {line.text}" if line.marker[:1].isdigit() else f" {line.text}"
