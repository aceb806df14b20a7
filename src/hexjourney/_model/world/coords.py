"""Hex coordinates in the four offset layouts."""

import math
import re
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from hexjourney._model.checks import one_of, show, to_tuple, whole
from hexjourney._model.errors import HexjourneyError

Layout = Literal["even-q", "odd-q", "even-r", "odd-r"]
"""How the hexes of a map are arranged.

The `q` layouts have flat-topped hexes, with the even or odd columns shifted down. The `r` layouts
have pointy-topped hexes, with the even or odd rows shifted right.
"""

FARTHEST = 999_999
_LABEL = re.compile(r"(-?\d\d)(-?\d\d)|(-?\d{1,6})\.(-?\d{1,6})", re.ASCII)
_LETTERED = re.compile(r"([a-z]{1,2})[-. ]?(\d{1,3})", re.IGNORECASE | re.ASCII)

# Axial steps, clockwise from the north-west of a flat-topped hex.
DIRECTIONS = ((-1, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1))
_FLAT = {"N": 1, "NE": 2, "SE": 3, "S": 4, "SW": 5, "NW": 0}
_POINTY = {"NE": 5, "E": 4, "SE": 3, "SW": 2, "W": 1, "NW": 0}
_WINDS = re.compile(r"(?<=N)ORTH|(?<=S)OUTH|(?<=E)AST|(?<=W)EST|[ _-]")
# Builds a Coord with no checks, from numbers that are known to be good.
_pair = tuple.__new__
_SHAPES = {"even-q": (True, 1), "odd-q": (True, 0), "even-r": (False, 1), "odd-r": (False, 0)}


class _Pair(NamedTuple):
    column: int
    row: int


class Coord(_Pair):
    """A column and a row. It compares equal to the plain tuple, and prints as its label.

    Attributes:
        column: The column number, which increases to the east.
        row: The row number, which increases to the south.
    """

    __slots__ = ()

    def __new__(cls, column: int, row: int) -> "Coord":
        whole(column, "A column", -FARTHEST, FARTHEST)
        return _pair(cls, (column, whole(row, "A row", -FARTHEST, FARTHEST)))

    @classmethod
    def of(cls, place: "Place") -> "Coord":
        """Read `"0101"`, `"-01-01"`, `"100.01"` or `(column, row)`."""
        if isinstance(place, str) and (match := _LABEL.fullmatch(place.strip())):
            return _pair(cls, (int(match[1] or match[3]), int(match[2] or match[4])))
        if isinstance(place, tuple | list) and len(place) == 2:
            return cls(*place)
        raise HexjourneyError(
            f"{show(place)} is not a hex coordinate. Write '0101', or '100.01' past 99, "
            "or give (column, row)."
        )

    @property
    def label(self) -> str:
        """The label, such as `0101`, or `100.01` when a number has three digits."""
        column, row = self
        dot = "" if -100 < column < 100 and -100 < row < 100 else "."
        return "%.2d%s%.2d" % (column, dot, row)  # noqa: UP031 (it pads after a minus sign)

    def neighbours(self, layout: Layout = "even-q") -> tuple["Coord", ...]:
        """Return the six coordinates that touch this one."""
        q, r = to_axial(self, one_of(layout, "layout", Layout))
        return tuple(from_axial(q + dq, r + dr, layout) for dq, dr in DIRECTIONS)

    def towards(self, direction: str, layout: Layout = "even-q") -> "Coord":
        """Return the neighbour in a compass direction, such as `"NE"` or `"north-east"`."""
        points = _FLAT if flat_topped(one_of(layout, "layout", Layout)) else _POINTY
        if (point := compass_point(direction)) not in points:
            raise HexjourneyError(
                f"{show(direction)} is not a direction in the {layout} layout. "
                f"Choose from: {', '.join(points)}."
            )
        return self.neighbours(layout)[points[point]]

    def distance(self, other: "Place", layout: Layout = "even-q") -> int:
        """Return the fewest steps to another hex."""
        return steps_between(self, Coord.of(other), one_of(layout, "layout", Layout))

    def __str__(self) -> str:
        return self.label


Place = str | tuple[int, int]
"""A hex's label or `(column, row)`. A map also takes the name of a place."""


def to_coord(place: Place) -> Coord:
    return Coord.of(place)


def to_coords(places: Iterable[Place]) -> tuple[Coord, ...]:
    return tuple(at if type(at) is Coord else Coord.of(at) for at in to_tuple(places))


def ring(inside: Collection[Coord], layout: Layout) -> set[Coord]:
    """The hexes that touch these, and are not among them."""
    return {near for at in inside for near in at.neighbours(layout) if near not in inside}


def is_label(word: str) -> bool:
    return _LABEL.fullmatch(word.strip()) is not None


def from_letters(word: str) -> Coord | None:
    """The hex that a label such as `B3` or `AA03` means. The letters are the column, from 1."""
    if not (match := _LETTERED.fullmatch(word.strip())):
        return None
    *first, last = (ord(letter) - ord("a") + 1 for letter in match[1].lower())
    return Coord(26 * sum(first) + last, int(match[2]))


def flat_topped(layout: Layout) -> bool:
    return _SHAPES[layout][0]


def compass(layout: Layout) -> tuple[str, ...]:
    """The six directions, clockwise from the north."""
    return tuple(_FLAT if flat_topped(layout) else _POINTY)


def compass_point(word: object) -> str:
    """A direction of either layout in its short form, or `""` for anything else."""
    point = _WINDS.sub("", word.upper()) if isinstance(word, str) else ""
    return point if point in _FLAT or point in _POINTY else ""


def bearing(start: Coord, end: Coord, layout: Layout) -> str:
    """The direction from a hex to its neighbour."""
    return next(point for point in compass(layout) if start.towards(point, layout) == end)


def to_axial(at: tuple[int, int], layout: Layout) -> tuple[int, int]:
    """Straighten the offset, so that each direction is the same step everywhere."""
    flat, even = _SHAPES[layout]
    across, along = at if flat else (at[1], at[0])
    return across, along - (across + even) // 2


def from_axial(q: int, r: int, layout: Layout) -> Coord:
    flat, even = _SHAPES[layout]
    along = r + (q + even) // 2
    return _pair(Coord, (q, along) if flat else (along, q))


def steps_between(a: Coord, b: Coord, layout: Layout) -> int:
    (aq, ar), (bq, br) = to_axial(a, layout), to_axial(b, layout)
    return (abs(aq - bq) + abs(ar - br) + abs(aq + ar - bq - br)) // 2


def centre(at: Coord, layout: Layout) -> tuple[float, float]:
    """Where a hex is drawn, for hexes that measure 1 from centre to corner."""
    q, r = to_axial(at, layout)
    across, along = 1.5 * q, math.sqrt(3) * (r + q / 2)
    return (across, along) if flat_topped(layout) else (along, across)


def nearest(q: float, r: float, layout: Layout) -> Coord:
    """The hex that holds a point given in axial coordinates."""
    whole_q, whole_r = round(q), round(r)
    off_q, off_r = q - whole_q, r - whole_r
    if abs(off_q) >= abs(off_r):
        return from_axial(whole_q + round(off_q + off_r / 2), whole_r, layout)
    return from_axial(whole_q, whole_r + round(off_r + off_q / 2), layout)


def line(start: Coord, end: Coord, layout: Layout) -> list[Coord]:
    """The hexes after `start` on the straight line to `end`."""
    steps = steps_between(start, end, layout)
    (aq, ar), (bq, br) = to_axial(start, layout), to_axial(end, layout)
    # The nudge keeps a line that runs along hex edges on one side of them.
    return [
        nearest(aq + (bq - aq) * i / steps + 1e-7, ar + (br - ar) * i / steps + 2e-7, layout)
        for i in range(1, steps + 1)
    ]
