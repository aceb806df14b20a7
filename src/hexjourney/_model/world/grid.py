"""A map with its hexes numbered as cells, which is quicker to search than coordinates."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from hexjourney._model.world.coords import DIRECTIONS, Coord, Layout, to_axial
from hexjourney._model.world.hexes import NO_WAY, Hex, Ways
from hexjourney._model.world.terrain import Terrain

Edges = tuple[tuple[int, int], ...]
"""The six steps out of a cell: each is a neighbour's offset and an index in `Grid.departures`."""

# `steps_to_ways` makes one pass over the map for each step, and counting further helps little.
_MOST_STEPS_COUNTED = 16


class Grid:
    """The cells of a rectangle in axial coordinates that holds the map, with a border of one cell.

    A cell's neighbour in each direction is always the same number of cells away, and the border
    saves checking for the map's edge.

    Attributes:
        offsets: What to add to a cell to get each of its neighbours.
        hex: Each cell's `Hex`, or `None` off the map.
        terrains: The map's terrains, which are numbered from 1.
        rivers: Whether each of those is with a river. A terrain has a second number for the hexes
            that the grid was given as `wet`.
        terrain: Each cell's terrain number. It is 0 off the map and where the terrain is unknown.
        way_sets: Every combination of ways that joins two hexes, the empty one included.
        departures: Every pair of a terrain number and a set of ways by which to leave it. A step's
            cost depends only on its departure and on the terrain entered.
        edges: Each cell's `Edges`.
    """

    def __init__(
        self,
        hexes: Sequence[Hex],
        ways: Mapping[tuple[Coord, Coord], Ways],
        layout: Layout,
        wet: Iterable[Hex] = (),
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
        numbers = {name: number for number, name in enumerate(named, 1)}
        self.hex, self.terrain = by_cell, terrain = self.filled(None), self.filled(0)
        origin = self.first_q * width + self.first_r
        for place, q, r in zip(hexes, qs, rs, strict=True):
            cell = q * width + r - origin
            by_cell[cell] = place
            if place.terrain:
                terrain[cell] = numbers[place.terrain.name]
        with_river: dict[Terrain, int] = {}
        for place in wet:
            if place.terrain:
                number = with_river.setdefault(place.terrain, len(named) + len(with_river) + 1)
                terrain[self.cell(place.at)] = number
        self.terrains: tuple[Terrain, ...] = (*named.values(), *with_river)
        self.rivers = (False,) * len(named) + (True,) * len(with_river)

        self.way_sets = frozenset({NO_WAY, *ways.values()})
        self.departures = list(product(range(1, len(self.terrains) + 1), self.way_sets))
        self._ways_out = self._ways_by_cell(ways)
        self.edges = self._edges_by_cell()
        self._steps_to_ways: dict[frozenset[Ways], Any] = {}

    def _ways_by_cell(self, ways: Mapping[tuple[Coord, Coord], Ways]) -> dict[int, list[Ways]]:
        """For each cell that has any ways, those that leave it in each direction."""
        leaving: dict[int, list[Ways]] = {}
        for (a, b), joining in ways.items():
            here, there = self.cell(a), self.cell(b)
            leaving.setdefault(here, [NO_WAY] * 6)[self.offsets.index(there - here)] = joining
            leaving.setdefault(there, [NO_WAY] * 6)[self.offsets.index(here - there)] = joining
        return leaving

    def _edges_by_cell(self) -> Any:
        index = {departure: i for i, departure in enumerate(self.departures)}

        # Cells that are alike share one tuple, which saves both time and memory.
        @cache
        def edges_of(terrain: int, ways: tuple[Ways, ...] = (NO_WAY,) * 6) -> Edges:
            if not terrain:
                return ()
            return tuple(zip(self.offsets, [index[terrain, on] for on in ways], strict=True))

        if self.sparse:
            edges = self.filled(())
            edges.update({cell: edges_of(terrain) for cell, terrain in self.terrain.items()})
        else:
            edges = list(map(edges_of, self.terrain))
        for cell, ways in self._ways_out.items():
            edges[cell] = edges_of(self.terrain[cell], tuple(ways))
        return edges

    def steps_to_ways(self, way_sets: frozenset[Ways]) -> Any:
        """For each cell, a lower bound on the steps to the nearest cell with one of these ways."""
        if way_sets not in self._steps_to_ways:
            cells = [cell for cell, ways in self._ways_out.items() if not way_sets.isdisjoint(ways)]
            self._steps_to_ways[way_sets] = self.filled(0) if self.sparse else self._steps_to(cells)
        return self._steps_to_ways[way_sets]

    def _steps_to(self, cells: list[int]) -> list[int]:
        """A breadth-first search from these cells, done on all of the map at once.

        Each set of cells is one large integer with a byte for each cell, so a shift moves the whole
        set by one hex. A cell's byte in `steps` counts the rounds in which it was not yet reached.
        Visiting the cells one by one would slow the first plan on a map by a quarter or more.
        """
        marked = bytearray(self.size)
        for cell in cells:
            marked[cell] = 1
        reached = int.from_bytes(marked, "little")
        everywhere = int.from_bytes(b"\x01" * self.size, "little")
        steps = 0
        for _ in range(_MOST_STEPS_COUNTED):
            steps += everywhere ^ reached
            # Spreading in three directions, one after another, reaches all six neighbours.
            reached |= reached << 8
            reached |= reached << 8 * (self.width - 1)
            reached = (reached | reached >> 8 * self.width) & everywhere
        return list(steps.to_bytes(self.size, "little"))

    def filled(self, value: object) -> Any:
        """A value for every cell: a list, or a dict if the hexes are few and far apart."""
        return _SparseList(value) if self.sparse else [value] * self.size

    def cell(self, at: Coord) -> int:
        q, r = to_axial(at, self.layout)
        return (q - self.first_q) * self.width + r - self.first_r


class _SparseList(dict[int, Any]):
    """Stands in for a huge list in which nearly every item is `default`."""

    def __init__(self, default: object) -> None:
        self.default = default

    def __missing__(self, cell: int) -> object:
        return self.default

    def copy(self) -> "_SparseList":
        twin = _SparseList(self.default)
        twin.update(self)
        return twin
