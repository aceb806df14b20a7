"""The ways that a spreadsheet's column writes its hexes."""

import re

from attrs import frozen

from hexjourney._model.checks import show
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, from_letters

_NUMBERED = re.compile(
    r"""(?:hex)?[\s#'="(]*"""
    r"""(?:(-?\d\d)(-?\d\d)|(\d{1,4})|(-?\d{1,6})([.,:;/_' \xa0\u202f-] ?)(-?\d{1,6})(?:[.,]00)?)"""
    r"""[")]?""",
    re.IGNORECASE,
)
_BEFORE_LETTERS = re.compile(r"\A(hex )?#?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9][.,' \xa0\u202f]\d{3}(?:[.,]00)?")
_WHOLE = re.compile(r"'?([-+]?\d{1,6})(?:[.,]0+)?")


def numbered(cell: str) -> bool:
    return _NUMBERED.fullmatch(cell) is not None


def lettered(cell: str) -> Coord | None:
    return from_letters(_BEFORE_LETTERS.sub("", cell)) if len(cell) < 12 else None


def is_key(cell: str) -> bool:
    return numbered(cell) or bool(lettered(cell))


def whole_number(cell: str) -> int | None:
    match = _WHOLE.fullmatch(cell.replace("\u2212", "-").replace("\u2013", "-"))
    return int(match[1]) if match else None


@frozen
class Keys:
    """How one column writes hexes. A spreadsheet that took them for numbers has changed them.

    Attributes:
        letters: `B3` is 0203.
        floats: 0101 has become 101.0.
        clipped: 100.10 has become 100.1.
        grouped: 1001 has become 1,001.
        dashed: Every key is such as 03-04, so the dash is no minus sign.
    """

    letters: bool = False
    floats: bool = False
    clipped: bool = False
    grouped: bool = False
    dashed: bool = False

    @classmethod
    def of(cls, cells: list[tuple[int, str]]) -> "Keys":
        """Look over a whole column, given as line numbers and cells."""
        found = [(line, match) for line, cell in cells if (match := _NUMBERED.fullmatch(cell))]
        if len(found) < len(cells) and sum(bool(lettered(cell)) for _, cell in cells) > len(found):
            return cls(letters=True)
        grouped = _is_grouped(found)
        rows = {
            match[6]
            for _, match in found
            if match[5] in (".", ",") and not (grouped and _GROUPED.fullmatch(match[0]))
        }
        padded = any(re.fullmatch("0[1-9]", row) for row in rows)
        return cls(
            floats=bool(rows) and not any(row.strip("0") for row in rows),
            clipped=padded and not any(re.fullmatch(r"\d+0", row) for row in rows),
            grouped=grouped,
            dashed=all("-" in match[0] and "-" not in (match[1] or "") for _, match in found),
        )

    def hex_of(self, cell: str) -> Coord | None:
        if self.letters:
            return lettered(cell)
        if not (match := _NUMBERED.fullmatch(cell)):
            return None
        if match[1]:
            return Coord(int(match[1]), abs(int(match[2])) if self.dashed else int(match[2]))
        if self.grouped and _GROUPED.fullmatch(cell):
            return Coord(*divmod(int(match[4] + match[6]), 100))
        if match[3] or (self.floats and match[5] in ".,"):
            return Coord(*divmod(int(match[3] or match[4]), 100))
        decimal = self.clipped and match[5] in ".," and len(match[6]) == 1
        return Coord(int(match[4]), int(match[6]) * (10 if decimal else 1))


def _is_grouped(found: list[tuple[int, re.Match[str]]]) -> bool:
    """Whether `1,001` is hex 1001, rather than row 1 of column 1."""
    split = [(line, match) for line, match in found if match[5]]
    alike = [(line, match) for line, match in split if _GROUPED.fullmatch(match[0])]
    if not alike:
        return False
    pairs = [
        match
        for _, match in split
        if match[5] == alike[0][1][5] and not _GROUPED.fullmatch(match[0]) and match[6].strip("0")
    ]
    zeroed = [(line, match) for line, match in alike if match[6][0] == "0"]
    if pairs and (not zeroed or all(len(match[6]) > 2 for match in pairs)):
        return False
    # Columns 10, 20 and 30 with none between are likelier to be 1, 2 and 3.
    spread = len(zeroed) == len(found) and len({match[4] for _, match in zeroed}) > 1
    if pairs or spread:
        line, match = zeroed[0]
        raise FormatError(
            f"Line {line}: {show(match[0])} may be hex {match[4]}{match[6]}, or hex "
            f"{Coord(int(match[4]), int(match[6]))}. Format the column as text, and write one "
            "of those."
        )
    return True
