"""What a map shows to its audience. The drawing sees nothing else."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from attrs import Factory, define

from hexjourney._model.checks import instance, one_of, show, to_tuple
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import amended
from hexjourney._model.world.coords import Coord, Layout, Place
from hexjourney._model.world.hexes import Feature, Hex, Ways
from hexjourney._model.world.hexmap import HexMap, Join
from hexjourney._model.world.route import Route
from hexjourney._planner.itinerary import Stop, itinerary
from hexjourney._play.expedition import Expedition
from hexjourney._replay.views import Audience, known, plain

Track = tuple[list[Coord], Fraction]
"""A route's hexes, and a position along them."""


@define
class Scene:
    layout: Layout
    # `None` is a hex that the audience knows nothing of.
    hexes: dict[Coord, Hex | None]
    ways: dict[Join, Ways]
    ahead: Track | None = None
    behind: Track | None = None
    stops: tuple[Stop, ...] = Factory(tuple)


def set_scene(
    world: HexMap | None,
    journey: Expedition | Route | None,
    audience: Audience,
    plan: Expedition | None,
    also_known: Iterable[Place | Hex] | None,
) -> Scene:
    for_gm = one_of(audience, "audience", Audience) == "gm"
    for given in (None if isinstance(journey, Route) else journey, plan):
        if given is not None:
            instance(given, "The journey to draw", Expedition)
    trip = journey if isinstance(journey, Expedition) else None
    if not for_gm:
        trip, plan = trip and _as_believed(trip), plan and _as_believed(plan)
    route = trip.route if trip else journey if isinstance(journey, Route) else None
    if not isinstance(world, HexMap | None) or not (ground := world or route):
        raise HexjourneyError(f"There is nothing to draw in {show(world)}. Give a map or a route.")

    hexes: dict[Coord, Hex | None] = {place.at: place for place in ground.hexes}
    ways = dict(world._ways) if world else {}
    if route:
        hexes = {place.at: place for place in route.hexes} | hexes
        steps = zip(pairwise(route.hexes), route.ways, strict=True)
        ways = {(min(a.at, b.at), max(a.at, b.at)): on for (a, b), on in steps if on} | ways
    if not for_gm:
        hexes = _fogged(hexes, trip, world, also_known)
        ways = {(a, b): on for (a, b), on in ways.items() if hexes[a] and hexes[b]}

    scene = Scene(ground.layout, hexes, ways)
    if outlook := plan or trip:
        scene.ahead = [place.at for place in outlook.route.hexes], outlook.position
        scene.stops = itinerary(outlook)
    elif route:
        scene.ahead = [place.at for place in route.hexes], Fraction(0)
    if trip:
        scene.behind = [place.at for place in trip.route.hexes], trip.position
    return scene


def _as_believed(trip: Expedition) -> Expedition:
    route, position = trip._belief
    return amended(trip, route=route, position=position)


def _fogged(
    hexes: dict[Coord, Hex | None],
    trip: Expedition | None,
    world: HexMap | None,
    also_known: Iterable[Place | Hex] | None,
) -> dict[Coord, Hex | None]:
    """Players know their route, what explorers saw from it, and what the GM has told them."""
    if also_known is not None and world:
        seen = {world[place].at for place in to_tuple(also_known)}
    else:
        seen = set() if trip else set(hexes)
    view = known(trip) if trip else None
    if view:
        seen.update(near for at in view.mapped for near in at.neighbours(view.layout))
    shown = {
        at: plain(place) if place and at in seen and not place.secret else None
        for at, place in hexes.items()
    }
    if view:
        shown |= {place.at: place for place in view.route if place.terrain}
        for find in view.found:
            if place := shown.get(find.at):
                shown[find.at] = Hex(
                    place.at, place.terrain, place.name, (*place.features, Feature(find.name))
                )
    return shown
