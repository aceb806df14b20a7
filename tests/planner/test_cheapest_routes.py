"""On maps too large to try every path, the planner's routes match a plain Dijkstra search."""

import heapq
import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest
from helpers import party, refuses
from own_rules import house, rule

import hexjourney as hj
from hexjourney._planner.prices import PriceList
from hexjourney._planner.search import Search

# A house rule sets these paces, so that every step's cost is known exactly. Some are nearly equal,
# because an estimate that is a little too high goes wrong only between routes that nearly tie.
PACES = {
    "grassland": Fraction(1),
    "hills": Fraction(19, 20),
    "desert": Fraction(9, 10),
    "forest": Fraction(4, 5),
    "swamp": Fraction(1, 4),
}
BY_TERRAIN = rule(pace=lambda now: PACES.get(now.terrain.name, 1))
AND_BY_RIVERS = rule(pace=lambda now: BY_TERRAIN.pace(now) * Fraction(1, 2 if now.river else 1))


def random_map(rng):
    layout = rng.choice(["even-q", "odd-q", "even-r", "odd-r"])
    columns, rows = rng.choice([(12, 12), (40, 4), (4, 40)])
    coords = [hj.Coord(c, r) for c in range(columns) for r in range(rows) if rng.random() < 0.97]
    lands = {at: rng.choice([*PACES, *PACES, "ocean"]) for at in coords}
    dry = [at for at in coords if lands[at] != "ocean"]

    def joins(lines):
        for _ in range(lines):
            line = [rng.choice(dry)]
            heading = rng.randrange(6)
            for _ in range(12):
                line.append(line[-1].neighbours(layout)[(heading + rng.randrange(2)) % 6])
            yield from ((a, b) for a, b in pairwise(line) if a in dry and b in dry)

    hexes = [hj.Hex(at, land) for at, land in lands.items()]
    if rng.random() < 0.2:
        hexes.append(hj.Hex((5000, 5000), "hills"))
    roads, rivers = list(joins(rng.choice([0, 1, 3, 12]))), list(joins(3))
    return hj.HexMap(hexes, roads=roads, rivers=rivers, layout=layout), dry


def fewest_days(world, start, goal, avoid, days):
    queue, done = [(0, start)], set(avoid)
    while queue:
        so_far, at = heapq.heappop(queue)
        if at == goal:
            return so_far
        if at not in done:
            done.add(at)
            for near in world.neighbours(at):
                if near.terrain.name != "ocean":
                    heapq.heappush(queue, (so_far + days(at, near.at), near.at))
    return None


@pytest.mark.many_cases
@pytest.mark.parametrize("seed", range(24))
def test_no_route_is_quicker_than_the_planned_one(seed):
    rng = random.Random(seed)
    world, dry = random_map(rng)
    slow_rivers = seed % 8 == 0
    rules = house(AND_BY_RIVERS if slow_rivers else BY_TERRAIN)
    wet = {at for join in world.rivers for at in join} if slow_rivers else set()

    def days(a, b):
        # A party on foot makes two hexes a day, or four by road.
        hexes_a_day = Fraction(4 if "road" in world.ways(a, b) else 2)
        return (2 if b in wet else 1) / (hexes_a_day * PACES[world[b].terrain.name])

    for _ in range(15):
        start, goal, *avoid = rng.sample(dry, 6)
        options = {"avoid": avoid, "objective": "shortest", "rules": rules}
        if (fewest := fewest_days(world, start, goal, avoid, days)) is None:
            with refuses("no way", hj.NoRoute):
                hj.plan_route(party(), world, start, goal, **options)
            continue
        route = hj.plan_route(party(), world, start, goal, **options)
        path = [place.at for place in route.hexes]
        assert (path[0], path[-1]) == (start, goal)
        assert sum(days(a, b) for a, b in pairwise(path)) == fewest
        assert route == world.route(path)


@pytest.mark.parametrize("seed", range(40))
def test_the_search_finds_the_cheapest_path_whatever_the_prices(seed):
    rng = random.Random(seed)
    world, dry = random_map(rng)
    grid = world._grid

    def price(entered, ways):
        if entered.name == "ocean":
            return math.inf
        return rng.uniform(0.2, 1) if "road" in ways else rng.uniform(1, 2)

    rows = {
        (left, ways): (math.inf, *(price(entered, ways) for entered in grid.terrains))
        for left, ways in grid.departures
    }
    prices = PriceList(rows, min(map(min, rows.values())), sure=True, local=False)

    def days(a, b):
        return rows[grid.terrain[grid.cell(a)], world.ways(a, b)][grid.terrain[grid.cell(b)]]

    for _ in range(15):
        start, goal = rng.sample(dry, 2)
        search = Search(grid, prices, grid.cell(start), grid.cell(goal), avoid=[])
        search.run()
        fewest = fewest_days(world, start, goal, [], days) or math.inf
        assert search.cost_to[search.goal] == pytest.approx(fewest)
