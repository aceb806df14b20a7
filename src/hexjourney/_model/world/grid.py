"""A map numbered for searching: a neighbour is always the same number of cells away."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from hexjourney._model.world.coords import DIRECTIONS, Coord, Layout, from_axial, to_axial
from hexjourney._model.world.hexes import NO_WAY, Hex, Ways
from hexjourney._model.world.terrain import Terrain

Shape = tuple[int, tuple[Ways, ...]]
"""A cell's terrain number, and the ways that leave it in each direction."""


class Grid:
    """Cells in axial order, with a border. Terrain 0 is off the map or unknown."""

    def __init__(
        self, hexes: Sequence[Hex], ways: Mapping[tuple[Coord, Coord], Ways], layout: Layout
    ) -> None:
        self.layout = layout
        axial = [to_axial(place.at, layout) for place in hexes]
        qs, rs = [q for q, _ in axial], [r for _, r in axial]
        self.first_q, self.first_r = min(qs) - 1, min(rs) - 1
        self.width = width = max(rs) - self.first_r + 2
        self.size = (max(qs) - self.first_q + 2) * width
        self.sparse = self.size > 8 * len(hexes) + 1000
        self.offsets = [dq * width + dr for dq, dr in DIRECTIONS]

        named = {place.terrain.name: place.terrain for place in hexes if place.terrain}
        self.terrains: tuple[Terrain, ...] = tuple(named.values())
        numbers = {name: number for number, name in enumerate(named, 1)}
        self.terrain = terrain = self.filled(0)
        origin = self.first_q * width + self.first_r
        for place, q, r in zip(hexes, qs, rs, strict=True):
            if place.terrain:
                terrain[q * width + r - origin] = numbers[place.terrain.name]

        self.way_sets = frozenset({NO_WAY, *ways.values()})
        self._number_shapes(ways)

    def _number_shapes(self, ways: Mapping[tuple[Coord, Coord], Ways]) -> None:
        leaving: dict[int, list[Ways]] = defaultdict(lambda: [NO_WAY] * 6)
        for (a, b), joining in ways.items():
            here, there = self.cell(a), self.cell(b)
            leaving[here][self.offsets.index(there - here)] = joining
            leaving[there][self.offsets.index(here - there)] = joining
        # A cell with no ways has the shape whose number is its terrain's.
        numbers: dict[Shape, int] = {(n, (NO_WAY,) * 6): n for n in range(len(self.terrains) + 1)}
        self.shape = self.terrain.copy()
        for cell, exits in leaving.items():
            self.shape[cell] = numbers.setdefault((self.terrain[cell], tuple(exits)), len(numbers))
        self.shapes = list(numbers)

    def filled(self, value: object) -> Any:
        """A value for every cell: a list, or a dict if the hexes are few and far apart."""
        return _Sparse(value) if self.sparse else [value] * self.size

    def cell(self, at: Coord) -> int:
        q, r = to_axial(at, self.layout)
        return (q - self.first_q) * self.width + r - self.first_r

    def coord(self, cell: int) -> Coord:
        q, r = divmod(cell, self.width)
        return from_axial(q + self.first_q, r + self.first_r, self.layout)


class _Sparse(dict[int, Any]):
    def __init__(self, fill: object) -> None:
        self.fill = fill

    def __missing__(self, cell: int) -> object:
        return self.fill

    def copy(self) -> "_Sparse":
        twin = _Sparse(self.fill)
        twin.update(self)
        return twin
