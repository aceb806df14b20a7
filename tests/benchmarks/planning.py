"""Time plan_route beside the graph libraries: python tests/benchmarks/planning.py [seed]"""

import random
import sys
from functools import partial

import graphs
import inputs
from attrs import evolve
from timing import each, print_heading, race

import hexjourney as hj
from hexjourney._planner import polish, prices


def axial(at):
    return at[0], at[1] - (at[0] + 1) // 2


def forget_prices():
    for cached in (prices.standard_price_list, polish._ground, polish._dusks):
        cached.cache_clear()


def first_plan(world, start, goal):
    world.__dict__.pop("_grid", None)
    forget_prices()
    return hj.plan_route(inputs.PARTY, world, start, goal)


def with_seas(world, rng):
    """The map with a fifth of it flooded by random walks, which leave bays, lakes and islands."""
    on_roads, sea = {at for join in world.roads for at in join}, set()
    while len(sea) < len(world) / 5:
        place = rng.choice(world.hexes)
        for _ in range(100):
            if place.at not in on_roads:
                sea.add(place.at)
            place = rng.choice(world.neighbours(place))
    return evolve(world, hexes=[hj.Hex(it.at, "ocean") if it.at in sea else it for it in world])


def lands_and_roads(world):
    dry = [place for place in world if place.terrain.name != "ocean"]
    lands = {axial(place.at): place.terrain.navigation_dc for place in dry}
    return lands, {(axial(a), axial(b)) for join in world.roads for a, b in (join, join[::-1])}


def random_pairs(world, graph, count, rng):
    mainland = graphs.mainland(graph)
    places = [place.at for place in world if axial(place.at) in mainland]
    return [rng.sample(places, 2) for _ in range(count)]


def race_pairs(name, world, graph, pairs, prepare=lambda: None):
    plan_all = each(partial(hj.plan_route, inputs.PARTY, world), pairs)

    def ours():
        prepare()
        return plan_all()

    theirs = each(partial(graphs.networkx_path, graph), [tuple(map(axial, it)) for it in pairs])
    race(f"`plan_route` {name}", "networkx", ours, theirs)


def race_planning(seed=1):
    rng = random.Random(seed)
    for count, plans in ((1000, 500), (10_000, 40), (100_000, 5)):
        world, size = inputs.world(count, seed), f"{count:,} hexes"
        lands, roads = lands_and_roads(world)
        graph = graphs.networkx_graph(lands, roads, inputs.SURVIVAL)
        corners = world.hexes[0].at, world.hexes[-1].at
        pairs = random_pairs(world, graph, plans, rng)
        race_pairs(f"across {size}", world, graph, [corners])
        race_pairs(f"at random on {size}", world, graph, pairs)
        if count == 1000:
            # Short routes are common here, and the forecasts that choose among them are cached.
            race_pairs(
                f"at random on {size}, from empty caches", world, graph, pairs, forget_prices
            )
        race(
            f"first `plan_route` across {size}",
            "rustworkx",
            partial(first_plan, world, *corners),
            partial(graphs.rustworkx_path, lands, roads, inputs.SURVIVAL, *map(axial, corners)),
        )
    world = with_seas(inputs.world(14_400, seed), rng)
    graph = graphs.networkx_graph(*lands_and_roads(world), inputs.SURVIVAL)
    pairs = random_pairs(world, graph, 40, rng)
    race_pairs("at random on 14,400 hexes, a fifth of them sea", world, graph, pairs)


if __name__ == "__main__":
    print_heading()
    race_planning(*map(int, sys.argv[1:]))
