"""A* over a map's grid."""

import math
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from hexjourney._model.world.grid import Grid
from hexjourney._planner.prices import Tariff
from hexjourney._play.legs import Leg

# A shade more than the truth, so that among equal ways the search keeps to one.
_EAGER = 1 + 1e-9


class _Exits(dict[int, list[tuple[int, list[float]]]]):
    """For each shape of cell: the offset of each neighbour, and the costs by its terrain."""

    def __init__(self, grid: Grid, tariff: Tariff) -> None:
        self.grid, self.tariff = grid, tariff

    def __missing__(self, shape: int) -> list[tuple[int, list[float]]]:
        terrain, ways = self.grid.shapes[shape]
        rows = [self.tariff.row(terrain, leaving) for leaving in ways]
        self[shape] = list(zip(self.grid.offsets, rows, strict=True))
        return self[shape]


class Search:
    def __init__(self, grid: Grid, tariff: Tariff, start: int, goal: int, avoid: Iterable[int]):
        self.grid, self.tariff, self.start, self.goal = grid, tariff, start, goal
        self.exits = _Exits(grid, tariff)
        numbers = range(1, len(grid.terrains) + 1)
        least = min(min(tariff.row(n, ways)) for n in numbers for ways in grid.way_sets)
        self.least = least * _EAGER if least < math.inf else 0
        self.best = grid.filled(math.inf)
        for cell in avoid:
            self.best[cell] = -1.0
        self.best[start] = 0.0
        self.came: dict[int, int] = {start: start}
        self.heap = [(0.0, start, 0.0)]

    def run(self, limit: float = math.inf) -> None:
        """Search until the goal is reached, or after that until nothing within `limit` is left."""
        heap, best, came, exits, goal = self.heap, self.best, self.came, self.exits, self.goal
        terrain, shape, width, least = (
            self.grid.terrain,
            self.grid.shape,
            self.grid.width,
            self.least,
        )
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

    def leg(self, cell: int, there: int) -> Leg:
        grid = self.grid
        terrain, ways = grid.shapes[grid.shape[cell]]
        return self.tariff.leg(terrain, grid.terrain[there], ways[grid.offsets.index(there - cell)])

    def legs(self, cells: Iterable[int]) -> list[Leg]:
        return [self.leg(a, b) for a, b in pairwise(cells)]

    def runners_up(
        self, slack: float, effort: int
    ) -> Iterator[tuple[tuple[int, ...], tuple[Leg, ...]]]:
        """Paths and their legs, cheapest first, that cost at most the share `slack` extra."""
        best, grid = self.best, self.grid
        limit = best[self.goal] * (1 + slack)
        self.run(limit)
        heap: list[tuple[float, float, tuple[int, ...], tuple[Leg, ...]]]
        heap = [(0.0, 0.0, (self.goal,), ())]
        seen = set()
        while heap and effort:
            _, behind, tail, legs = heappop(heap)
            cell = tail[0]
            if len(tail) > 1:
                legs = (self.leg(cell, tail[1]), *legs)
            # Two tails over like ground take the same time, so one of them will do.
            if (cell, legs) in seen:
                continue
            seen.add((cell, legs))
            effort -= 1
            if cell == self.start:
                yield tail, legs
                continue
            for direction, offset in enumerate(grid.offsets):
                before = cell - offset
                if before in self.came and before not in tail:
                    cost = self.exits[grid.shape[before]][direction][1][grid.terrain[cell]] - behind
                    if (total := best[before] + cost) <= limit:
                        # Among equals the longest tail goes first, so that whole paths come soon.
                        heappush(heap, (round(total, 9), -cost, (before, *tail), legs))
