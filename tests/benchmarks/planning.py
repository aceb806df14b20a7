"""Time plan_route beside the graph libraries: python tests/benchmarks/planning.py"""

import random
from functools import partial
from itertools import pairwise

import graphs
import inputs
from timing import each, print_heading, race

import hexjourney as hj
from hexjourney._planner import polish, prices


def axial(at):
    return at[0], at[1] - (at[0] + 1) // 2


def first_plan(world, start, goal):
    world.__dict__.pop("_grid", None)
    for cached in (prices.standard_price_list, polish._ground, polish._dusks):
        cached.cache_clear()
    return hj.plan_route(inputs.PARTY, world, start, goal)


def race_planning():
    for count in (1000, 10_000, 100_000):
        world = inputs.world(count)
        lands = {axial(place.at): place.terrain.navigation_dc for place in world}
        roads = {(axial(a), axial(b)) for join in world.roads for a, b in (join, join[::-1])}
        graph = graphs.networkx_graph(lands, roads, inputs.SURVIVAL)
        rng = random.Random(count)
        ends = [place.at for place in rng.sample(world.hexes, 2 + 50_000 // count)]
        across = [(world.hexes[0].at, world.hexes[-1].at)]
        for name, pairs in (("across", across), ("at random on", list(pairwise(ends)))):
            race(
                f"`plan_route` {name} {count:,} hexes",
                "networkx",
                each(partial(hj.plan_route, inputs.PARTY, world), pairs),
                each(partial(graphs.networkx_path, graph), [tuple(map(axial, it)) for it in pairs]),
            )
        race(
            f"first `plan_route` across {count:,} hexes",
            "rustworkx",
            partial(first_plan, world, *across[0]),
            partial(graphs.rustworkx_path, lands, roads, inputs.SURVIVAL, *map(axial, across[0])),
        )


if __name__ == "__main__":
    print_heading()
    race_planning()
