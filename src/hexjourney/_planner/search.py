"""A* over a map's grid, and the paths that cost nearly as little as the best."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

from hexjourney._model.world.grid import Edges, Grid
from hexjourney._model.world.hexes import NO_WAY, Ways
from hexjourney._planner.prices import PriceList

# The estimate is raised very slightly, so that of several equally good paths the search follows
# the one that is nearest to the goal, and does not explore them all.
_TIE_BREAK = 1 + 1e-9
# The cost of reaching a cell that is to be avoided. No path can improve on it, so none enters.
AVOIDED = -1.0

Kind = tuple[int, int, Ways]
"""A kind of step: the numbers of the terrains left and entered, and the ways that it follows."""
StepCost = Callable[[int, int], float]
"""Gives the cost of the step from one cell to another."""


class _Estimate(NamedTuple):
    """The terms of a lower bound on the cost from any cell to the goal.

    Every step costs at least `least_step`, which is usually a road's price. But a path must first
    get to a road, and must leave it again for the goal, and each of those steps costs at least
    `off_way_extra` more. Counting them keeps the search narrow on a map with few roads.

    Attributes:
        steps_to_way: For each cell, the steps to a way that is cheaper than any open country.
    """

    least_step: float
    off_way_extra: float
    steps_to_way: Sequence[int]


def _estimate(grid: Grid, prices: PriceList) -> _Estimate:
    least = dict.fromkeys(grid.way_sets, math.inf)
    for (_, ways), costs in prices.rows.items():
        least[ways] = min(least[ways], *costs)
    off_way = least[NO_WAY]
    return _Estimate(
        prices.least * _TIE_BREAK if prices.least < math.inf else 0.0,
        (off_way - prices.least) * _TIE_BREAK if off_way < math.inf else 0.0,
        grid.steps_to_ways(frozenset(ways for ways, cost in least.items() if cost < off_way)),
    )


class _LazyEdges(dict[int, Edges]):
    """The edges of each cell, worked out when the search first needs them."""

    def __init__(self, edges_of: Callable[[int], Edges]) -> None:
        self.edges_of = edges_of

    def __missing__(self, cell: int) -> Edges:
        edges = self[cell] = self.edges_of(cell)
        return edges


class Search:
    """One search from `start` to `goal`, which must not be among `avoid`. Costs are in days.

    Attributes:
        costs: The cost of a step, by its departure and then by the terrain that it enters.
        cost_to: The cost of the cheapest path found so far to each cell.
        previous: For each cell reached, the cell before it on that path.
    """

    def __init__(self, grid: Grid, prices: PriceList, start: int, goal: int, avoid: Iterable[int]):
        self.grid, self.start, self.goal = grid, start, goal
        self.edges, self.estimate = grid.edges, _estimate(grid, prices)
        self.costs: list[Sequence[float] | Mapping[int, float]]
        self.costs = [prices.rows[departure] for departure in grid.departures]
        self.cost_to = grid.filled(math.inf)
        for cell in avoid:
            self.cost_to[cell] = AVOIDED
        self.cost_to[start] = 0.0
        self.previous: dict[int, int] = {start: start}
        # Each entry is the estimated total cost through a cell, the cell, and the cost to it.
        self.queue = [(-math.inf, start, 0.0)]

    def price_each_step(self, cost: StepCost, cells: Iterable[int] | None = None) -> None:
        """Price the steps out of these cells, or out of all, by `cost` and not by the list."""
        terrain, offsets = self.grid.terrain, self.grid.offsets

        def edges_of(cell: int) -> Edges:
            # Each step gets a departure of its own, at the end of `costs`.
            first = len(self.costs)
            self.costs += [{terrain[cell + by]: cost(cell, cell + by)} for by in offsets]
            return tuple(zip(offsets, count(first)))

        # The estimate came from the list, so it loses the terms that these prices could undercut.
        self.estimate = self.estimate._replace(off_way_extra=0.0)
        if cells is None:
            self.edges, self.estimate = _LazyEdges(edges_of), self.estimate._replace(least_step=0.0)
        else:
            self.edges = self.edges.copy()
            for cell in cells:
                self.edges[cell] = edges_of(cell)

    def run(self, slack: float = 0.0) -> None:
        """Search until no path is left that could cost less than `1 + slack` times the best."""
        # Most of the planner's time is spent in this loop, so it uses locals and no helpers.
        queue, cost_to, previous = self.queue, self.cost_to, self.previous
        edges, costs, terrain, width = self.edges, self.costs, self.grid.terrain, self.grid.width
        least_step, off_way_extra, steps_to_way = self.estimate
        goal, last_step_extra = self.goal, self._last_step_extra()
        goal_q, goal_r = divmod(goal, width)
        way_to_goal = steps_to_way[goal]
        limit = cost_to[goal] * (1 + slack) - last_step_extra
        while queue and queue[0][0] < limit:
            _, cell, cost = heappop(queue)
            if cost > cost_to[cell]:
                continue  # A cheaper path to this cell was found after this entry was queued.
            for offset, departure in edges[cell]:
                there = cell + offset
                total = cost + costs[departure][terrain[there]]
                if total < cost_to[there]:
                    cost_to[there] = total
                    previous[there] = cell
                    if there == goal:
                        limit = total * (1 + slack) - last_step_extra
                        continue
                    # The distance to the goal in hexes, from the difference in axial coordinates.
                    q, r = there // width - goal_q, there % width - goal_r
                    if q < 0:
                        q, r = -q, -r
                    steps = q + r if r >= 0 else q if q > -r else -r
                    # A path either goes by the nearest ways, or crosses open country throughout.
                    off_way = steps_to_way[there] + way_to_goal
                    if off_way > steps:
                        off_way = steps
                    estimate = total + least_step * steps + off_way_extra * off_way
                    heappush(queue, (estimate, there, total))

    def _last_step_extra(self) -> float:
        """How much more the cheapest step into the goal costs than the estimate allows for a step.

        Every path pays this, so counting it ends the search sooner if the goal is in hard country.
        """
        cheapest = min((cost for _, cost in self._steps_into(self.goal)), default=math.inf)
        allowed = self.estimate.least_step + self.estimate.off_way_extra
        return cheapest - allowed if allowed < cheapest < math.inf else 0.0

    def _steps_into(self, cell: int) -> Iterator[tuple[int, float]]:
        """Each neighbour of known terrain, and the cost of the step from there to this cell."""
        terrain = self.grid.terrain
        for direction, offset in enumerate(self.grid.offsets):
            if terrain[before := cell - offset]:
                _, departure = self.edges[before][direction]
                yield before, self.costs[departure][terrain[cell]]

    def path(self) -> list[int]:
        cells = [self.goal]
        while cells[-1] != self.start:
            cells.append(self.previous[cells[-1]])
        return cells[::-1]

    def kind(self, cell: int, there: int) -> Kind:
        grid = self.grid
        _, departure = grid.edges[cell][grid.offsets.index(there - cell)]
        terrain, ways = grid.departures[departure]
        return terrain, grid.terrain[there], ways

    def kinds(self, cells: Iterable[int]) -> tuple[Kind, ...]:
        return tuple(self.kind(a, b) for a, b in pairwise(cells))

    def runners_up(
        self, slack: float, effort: int
    ) -> Iterator[tuple[tuple[int, ...], tuple[Kind, ...]]]:
        """Paths that cost at most `1 + slack` times the best, cheapest first, with their steps.

        They are built backwards from the goal, and at most `effort` partial paths are tried.
        """
        self.run(slack)
        limit = self.cost_to[self.goal] * (1 + slack)
        # Each entry is the cost of the best whole path that ends with a tail, minus the cost of
        # the tail, the tail's cells, and the kinds of all its steps but the first. Of equal paths
        # the one with the longest tail comes first, so that whole paths are found soon.
        tails: list[tuple[float, float, tuple[int, ...], tuple[Kind, ...]]]
        tails = [(0.0, 0.0, (self.goal,), ())]
        seen = set()
        while tails and effort:
            _, minus_cost, tail, kinds = heappop(tails)
            cell = tail[0]
            if len(tail) > 1:
                kinds = (self.kind(cell, tail[1]), *kinds)
            # Two tails from one cell with the same kinds of step take the same time.
            if (cell, kinds) in seen:
                continue
            seen.add((cell, kinds))
            effort -= 1
            if cell == self.start:
                yield tail, kinds
                continue
            for before, step in self._steps_into(cell):
                if before in self.previous and before not in tail:
                    cost = step - minus_cost
                    if (total := self.cost_to[before] + cost) <= limit:
                        heappush(tails, (round(total, 9), -cost, (before, *tail), kinds))
