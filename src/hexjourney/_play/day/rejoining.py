"""The way back onto its route for a party that has drifted.

It takes the fewest steps that rejoin the route and finish it, and among equals the way that rejoins
earliest. So that a shortcut never drops a turning point, it may rejoin only up to a limit.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from hexjourney._model.world.coords import Coord, steps_between
from hexjourney._model.world.hexes import NO_WAY, Hex, Ways, terrain_of
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route, spliced, tail_of
from hexjourney._play.day.journey import Belief, Journey
from hexjourney._play.day.today import Today


def rejoin_route(today: Today, belief: Belief) -> None:
    """Replace the walk back along the drifts by the shortest way on."""
    journey, planned, left_at = today.journey, belief.route, math.ceil(belief.position)
    rest = [place.at for place in planned.hexes[left_at:]]
    if [place.at for place in journey.route.hexes[journey.here :][-len(rest) :]] != rest:
        # The GM has given the party another route from where it really is.
        return
    last = _last_to_rejoin(planned, left_at, journey.rejoin_limit)
    goals = {planned.hexes[index].at: index for index in range(left_at, last + 1)}

    def search(world: HexMap | None) -> Route | None:
        return _shortest_way(_Ground(journey, world), journey.hex, goals, planned.hexes[last].at)

    if way := today.resolver.look_up("way back", journey.hex, search) or search(None):
        joined = spliced(journey.route, journey.here, way, rejoin=False)
        onward = tail_of(planned, goals[way.hexes[-1].at])
        route = spliced(joined, joined.steps, onward, rejoin=False)
        journey.rejoin(route, planned.steps - last)


def _last_to_rejoin(route: Route, left_at: int, rejoin_limit: int | None) -> int:
    """The index of the last hex at which the party may rejoin its route."""
    if rejoin_limit is not None and route.steps - rejoin_limit > left_at:
        return route.steps - rejoin_limit
    start, last = route.hexes[left_at].at, left_at
    # A step changes the distance by one at most, so each hex of the run is one farther out.
    while last < route.steps and (
        steps_between(start, route.hexes[last + 1].at, route.layout) == last + 1 - left_at
    ):
        last += 1
    return last


class _Ground:
    """The hexes that the party may cross: those of its own route, and those of any map."""

    def __init__(self, journey: Journey, world: HexMap | None) -> None:
        self.route, self.profile, self.world = journey.route, journey.profile, world
        self.hexes = {place.at: place for place in self.route.hexes}
        steps = zip(pairwise(self.route.hexes), self.route.ways, strict=True)
        self.ways = {frozenset((a.at, b.at)): ways for (a, b), ways in steps if ways}

    def steps_from(self, place: Hex) -> Iterator[tuple[Hex, Ways]]:
        """Each neighbour that the party can enter, with the ways that lead there."""
        world, destination = self.world, self.route.hexes[-1].at
        for at in place.at.neighbours(self.route.layout):
            if world is not None and (near := world._at.get(at)) and near.terrain:
                ways = world._joining(place.at, at)
            elif near := self.hexes.get(at):
                ways = self.ways.get(frozenset((place.at, at)), NO_WAY)
            else:
                continue
            leg = self.profile.leg(terrain_of(place), terrain_of(near), ways)
            if not leg.obstacle or (leg.docks and at == destination):
                yield near, ways

    def route_through(self, hexes: list[Hex], ways: list[Ways]) -> Route:
        if self.world is not None:
            hexes = self.world._with_rivers(hexes)
        return Route(hexes, ways, self.route.layout, self.route.hex_miles)


def _shortest_way(ground: _Ground, start: Hex, goals: dict[Coord, int], end: Coord) -> Route | None:
    """A breadth-first search for the best of the goals, which map to their places in the route.

    A way scores its own steps less the place of its goal, since that many steps are then spared.
    """
    layout = ground.route.layout
    ideal = min((steps_between(start.at, at, layout) - index, index) for at, index in goals.items())
    best: tuple[tuple[int, int], Hex] | None = None
    came_from: dict[Coord, tuple[Hex, Ways] | None] = {start.at: None}
    edge, steps = [start], 0
    while edge:
        for place in edge:
            if (index := goals.get(place.at)) is not None:
                score = steps - index, index
                best = (score, place) if best is None or score < best[0] else best
        if best and best[0] == ideal:
            break
        steps, inner, edge = steps + 1, edge, []
        for place in inner:
            for near, ways in ground.steps_from(place):
                # Even a straight line from here to the limit might not beat the best so far.
                at_best = steps + steps_between(near.at, end, layout) - goals[end]
                if near.at not in came_from and (best is None or at_best <= best[0][0]):
                    came_from[near.at] = place, ways
                    edge.append(near)
    if best is None:
        return None
    hexes, all_ways = [best[1]], []
    while step := came_from[hexes[-1].at]:
        hexes.append(step[0])
        all_ways.append(step[1])
    return ground.route_through(hexes[::-1], all_ways[::-1])


def owe_rest_of_step(journey: Journey, belief: Belief) -> bool:
    """Make a party that drifted from partway through a step spend the time that it skipped.

    It is put that much time short of its hex. The result says whether it owed any.
    """
    if not (share := -belief.position % 1):
        return False
    owed = share * journey.profile.leg_of(belief.route, int(belief.position)).ticks
    drift = journey.profile.leg_of(journey.route, journey.here - 1).ticks
    # A drift along a road can be quicker than what is owed, and then the same share must do.
    journey.stand_at(journey.here - (Fraction(owed, drift) if owed < drift else share))
    return True
