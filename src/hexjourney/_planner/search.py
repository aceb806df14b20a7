"""A* over a map's grid."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise

from hexjourney._model.world.grid import Grid
from hexjourney._model.world.hexes import Ways
from hexjourney._planner.prices import PriceList

# A shade more than the truth, so that among equal ways the search keeps to one.
_EAGER = 1 + 1e-9

Kind = tuple[int, int, Ways]
"""A step, as the numbers of the terrains left and entered, and its ways."""
_Costs = Sequence[float] | Mapping[int, float]


class _Exits(dict[int, list[tuple[int, _Costs]]]):
    """For each shape of cell: the offset of each neighbour, and the costs by its terrain."""

    def __init__(self, of_shape: Callable[[int], list[tuple[int, _Costs]]]) -> None:
        self.of_shape = of_shape

    def __missing__(self, shape: int) -> list[tuple[int, _Costs]]:
        self[shape] = self.of_shape(shape)
        return self[shape]


def _listed(grid: Grid, prices: PriceList, shape: int) -> list[tuple[int, _Costs]]:
    terrain, ways = grid.shapes[shape]
    return [(by, prices.rows[terrain, on]) for by, on in zip(grid.offsets, ways, strict=True)]


class Search:
    def __init__(self, grid: Grid, prices: PriceList, start: int, goal: int, avoid: Iterable[int]):
        self.grid, self.prices, self.start, self.goal = grid, prices, start, goal
        self.shape, self.exits = grid.shape, _Exits(partial(_listed, grid, prices))
        self.least = prices.least * _EAGER if prices.least < math.inf else 0
        self.best = grid.filled(math.inf)
        for cell in avoid:
            self.best[cell] = -1.0
        self.best[start] = 0.0
        self.came: dict[int, int] = {start: start}
        self.heap = [(0.0, start, 0.0)]

    def price_apart(self, cost: Callable[[int, int], float], cells: Iterable[int] | None) -> None:
        """Price the steps out of these cells one by one, or with `None` those out of all."""
        terrain, offsets = self.grid.terrain, self.grid.offsets

        def own(cell: int) -> list[tuple[int, _Costs]]:
            return [(by, {terrain[cell + by]: cost(cell, cell + by)}) for by in offsets]

        if cells is None:
            self.shape, self.exits, self.least = range(self.grid.size), _Exits(own), 0
            return
        self.shape = self.shape.copy()
        for cell in cells:
            self.shape[cell] = -cell
            self.exits[-cell] = own(cell)

    def run(self, limit: float = math.inf) -> None:
        """Search until the goal is reached, or after that until nothing within `limit` is left."""
        heap, best, came, exits, goal = self.heap, self.best, self.came, self.exits, self.goal
        terrain, shape, width, least = self.grid.terrain, self.shape, self.grid.width, self.least
        goal_q, goal_r = divmod(goal, width)
        while heap:
            estimate, cell, cost = heappop(heap)
            if cost > best[cell]:
                continue
            if cell == goal or estimate > limit:
                return
            for offset, costs in exits[shape[cell]]:
                there = cell + offset
                total = cost + costs[terrain[there]]
                if total < best[there]:
                    best[there] = total
                    came[there] = cell
                    q, r = there // width - goal_q, there % width - goal_r
                    if q < 0:
                        q, r = -q, -r
                    steps = q + r if r >= 0 else q if q > -r else -r
                    heappush(heap, (total + least * steps, there, total))

    def path(self) -> list[int]:
        cells = [self.goal]
        while cells[-1] != self.start:
            cells.append(self.came[cells[-1]])
        return cells[::-1]

    def kind(self, cell: int, there: int) -> Kind:
        grid = self.grid
        terrain, ways = grid.shapes[grid.shape[cell]]
        return terrain, grid.terrain[there], ways[grid.offsets.index(there - cell)]

    def kinds(self, cells: Iterable[int]) -> tuple[Kind, ...]:
        return tuple(self.kind(a, b) for a, b in pairwise(cells))

    def runners_up(
        self, slack: float, effort: int
    ) -> Iterator[tuple[tuple[int, ...], tuple[Kind, ...]]]:
        """Paths and their steps, cheapest first, that cost at most the share `slack` extra."""
        best, grid = self.best, self.grid
        limit = best[self.goal] * (1 + slack)
        self.run(limit)
        heap: list[tuple[float, float, tuple[int, ...], tuple[Kind, ...]]]
        heap = [(0.0, 0.0, (self.goal,), ())]
        seen = set()
        while heap and effort:
            _, behind, tail, kinds = heappop(heap)
            cell = tail[0]
            if len(tail) > 1:
                kinds = (self.kind(cell, tail[1]), *kinds)
            # Two tails over like ground take the same time, so one of them will do.
            if (cell, kinds) in seen:
                continue
            seen.add((cell, kinds))
            effort -= 1
            if cell == self.start:
                yield tail, kinds
                continue
            for direction, offset in enumerate(grid.offsets):
                before = cell - offset
                if before in self.came and before not in tail:
                    cost = self.exits[self.shape[before]][direction][1][grid.terrain[cell]] - behind
                    if (total := best[before] + cost) <= limit:
                        # Among equals the longest tail goes first, so that whole paths come soon.
                        heappush(heap, (round(total, 9), -cost, (before, *tail), kinds))
