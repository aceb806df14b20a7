"""Where things lie on the paper, and what room is left there."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

from hexjourney._model.world.coords import Coord, centre, flat_topped
from hexjourney.render.scene import Scene
from hexjourney.render.svg import Point, xy

RADIUS = 44
STEP = RADIUS * math.sqrt(3)
MARGIN = 28
_CELL = 32


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def box(middle: Point, size: Point) -> Box:
    low, high = middle - size / 2, middle + size / 2
    return Box(low.real, low.imag, high.real, high.imag)


def ring(radius: float, count: int, first: complex = -1j) -> list[Point]:
    """Points round a circle, those nearest to the direction `first` before the rest."""
    turns = sorted(range(-(count // 2), count - count // 2), key=lambda turn: (abs(turn), -turn))
    return [first * cmath.rect(radius, math.tau * turn / count) for turn in turns]


class Sheet:
    """The paper. What is drawn takes its room, and what comes later keeps clear of it."""

    def __init__(self, scene: Scene, least_width: float) -> None:
        self.layout = scene.layout
        turn = 0 if flat_topped(scene.layout) else 0.5
        self.corners = [cmath.rect(RADIUS, math.tau * (i + turn) / 6) for i in range(6)]
        self._origin = 0j
        xs, ys = zip(*((at.real, at.imag) for at in map(self.middle, scene.hexes)), strict=True)
        self.width = max(max(xs) - min(xs) + 2 * (RADIUS + MARGIN), least_width)
        self.height = max(ys) - min(ys) + 2 * (RADIUS + MARGIN)
        self._origin = complex(self.width - min(xs) - max(xs), self.height - min(ys) - max(ys)) / 2
        self._taken: dict[tuple[int, int], dict[Box, float]] = defaultdict(dict)
        self._stamps: dict[str, str] = {}

    def middle(self, at: Coord) -> Point:
        return complex(*centre(at, self.layout)) * RADIUS + self._origin

    def within(self, size: Point, offsets: Iterable[Point]) -> list[Point]:
        """Those offsets from a hex's middle at which a thing of this size stays inside it."""
        sides = [(a + b) / STEP for a, b in pairwise(self.corners[:3])]

        def reach(at: Point) -> float:
            x, y = abs(at.real) + size.real / 2, abs(at.imag) + size.imag / 2
            return max(x * abs(side.real) + y * abs(side.imag) for side in sides)

        return [at for at in offsets if reach(at) <= STEP / 2] or [0]

    def take(self, area: Box, weight: float = 10) -> None:
        """`weight` is how bad it would be to draw over this."""
        for cell in _cells(area):
            self._taken[cell][area] = weight

    def crowding(self, area: Box) -> float:
        left, top, right, bottom = area
        if min(left, top, self.width - right, self.height - bottom) < MARGIN / 2:
            return math.inf
        near: dict[Box, float] = {}
        for cell in _cells(area):
            near |= self._taken.get(cell, ())
        return sum(
            weight * (min(right, r) - max(left, le)) * (min(bottom, b) - max(top, t))
            for (le, t, r, b), weight in near.items()
            if le < right and left < r and t < bottom and top < b
        )

    def settle(self, size: Point, spots: Iterable[Point]) -> Point:
        """Take the first clear spot, or else the least crowded."""
        tried: dict[Point, float] = {}
        for spot in spots:
            tried[spot] = self.crowding(box(spot, size))
            if not tried[spot]:
                break
        best = min(tried, key=tried.__getitem__)
        self.take(box(best, size))
        return best

    def stamp(self, drawing: str, at: Point) -> str:
        """A drawing that is written out once, however often it shows."""
        if drawing not in self._stamps:
            # Pictures on one web page share their ids, so an id says what it draws.
            self._stamps[drawing] = f"art-{blake2b(drawing.encode(), digest_size=4).hexdigest()}"
        return f'<use href="#{self._stamps[drawing]}" transform="translate({xy(at)})"/>'

    def definitions(self) -> str:
        stamps = (f'<g id="{name}">{drawing}</g>' for drawing, name in self._stamps.items())
        return f"<defs>{''.join(stamps)}</defs>"


def _cells(area: Box) -> Iterator[tuple[int, int]]:
    for x in range(int(area.left // _CELL), int(area.right // _CELL) + 1):
        for y in range(int(area.top // _CELL), int(area.bottom // _CELL) + 1):
            yield x, y
