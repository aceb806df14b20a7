"""What a map shows to its audience. The drawing sees nothing else."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import pairwise

from attrs import evolve, frozen

from hexjourney._model.checks import instance, one_of, show, to_tuple
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.rules import STANDARD
from hexjourney._model.values import amended
from hexjourney._model.world.coords import Coord, Layout, Place
from hexjourney._model.world.hexes import Feature, Hex, Ways
from hexjourney._model.world.hexmap import HexMap, Join
from hexjourney._model.world.route import Route
from hexjourney._planner.itinerary import Stop, itinerary
from hexjourney._play.day import Day
from hexjourney._play.events import Encounter
from hexjourney._play.expedition import Expedition
from hexjourney._play.scripts import TravelDay
from hexjourney._replay.pausing import Paused
from hexjourney._replay.views import Audience, events_for, known, plain

Journey = Expedition | Route | Day | Paused | Iterable[Day | Paused]
Track = tuple[list[Coord], Fraction]
"""A route's hexes, and a position along them."""

# A crop is the journey's rectangle with a margin, less any corners that are out of its reach.
_MARGIN, _REACH = 2, 10


@frozen
class Scene:
    layout: Layout
    hex_miles: Fraction
    # Every hex to draw. `None` is a blank one, which the audience knows nothing of.
    hexes: dict[Coord, Hex | None]
    # A way stops at the edge of a hex that is blank or absent.
    ways: dict[Join, Ways]
    ahead: Track | None = None
    behind: Track | None = None
    stops: tuple[Stop, ...] = ()
    encounters: tuple[Coord, ...] = ()


def set_scene(
    world: HexMap | None,
    journey: Journey | None,
    audience: Audience,
    plan: Expedition | None,
    also_known: Iterable[Place | Hex] | None,
    crop: bool,
) -> Scene:
    for_gm = one_of(audience, "audience", Audience) == "gm"
    days = _days(journey)
    trip = _expedition(days[-1]) if days else journey if isinstance(journey, Expedition) else None
    if plan is not None:
        instance(plan, "plan", Expedition)
    if not for_gm:
        trip, plan = trip and _as_believed(trip), plan and _as_believed(plan)
    outlook = plan or trip
    route = trip.route if trip else journey if isinstance(journey, Route) else None
    if not isinstance(world, HexMap | None) or not (ground := world or route):
        raise HexjourneyError(f"There is nothing to draw in {show(world)}. Give a map or a route.")

    behind = _track(trip) if trip else None
    ahead = _track(outlook) if outlook else (_coords(route), Fraction(0)) if route else None
    events = (event for day in days for event in events_for(day, audience=audience))
    encounters = tuple(event.hex.at for event in events if isinstance(event, Encounter))
    marked = {*encounters, *(at for track in (ahead, behind) if track for at in track[0])}

    everywhere = world._at if world else {}
    hexes: dict[Coord, Hex | None] = {place.at: place for place in route.hexes} if route else {}
    window = _window(marked, ground.layout) if crop and marked else everywhere
    if for_gm:
        hexes |= {at: everywhere[at] for at in window if at in everywhere}
    elif trip or also_known is not None:
        hexes = _known_hexes(trip, world, hexes, () if also_known is None else also_known)
    else:
        # With no expedition and no word on what they know, only secrets are kept from players.
        hexes = _known_hexes(None, world, hexes, [at for at in window if at in everywhere])
    hexes = dict.fromkeys(marked) | hexes
    if not for_gm:
        # The ring takes no notice of the map, so it hides where the map ends.
        hexes |= dict.fromkeys(_ring(hexes, ground.layout))
    if not crop:
        hexes = dict.fromkeys(everywhere) | hexes

    ways = _ways(hexes, world, route, ground.layout)
    if not for_gm:
        ways = {(a, b): on for (a, b), on in ways.items() if hexes.get(a) and hexes.get(b)}
    miles = (route or ground).hex_miles or (outlook.rules if outlook else STANDARD).hex_miles
    stops = itinerary(outlook) if outlook else ()
    return Scene(ground.layout, miles, hexes, ways, ahead, behind, stops, encounters)


def _days(journey: Journey | None) -> tuple[Day | Paused, ...]:
    if isinstance(journey, Expedition | Route | None):
        return ()
    days = tuple(journey) if isinstance(journey, Iterable) else (journey,)
    if not days or not all(map(_is_day, days)):
        raise HexjourneyError(
            f"{show(journey)} is no journey to draw. Give an Expedition, a Route, a Day, "
            "a paused day or a list of days."
        )
    return days


def _is_day(step: object) -> bool:
    paused = isinstance(step, Paused) and isinstance(step.script.procedure, TravelDay)
    return paused or isinstance(step, Day)


def _expedition(day: Day | Paused) -> Expedition:
    holder = day if isinstance(day, Day) else instance(day.script.procedure, "A day", TravelDay)
    return holder.expedition


def _coords(route: Route) -> list[Coord]:
    return [place.at for place in route.hexes]


def _track(trip: Expedition) -> Track:
    return _coords(trip.route), trip.position


def _ring(inside: Collection[Coord], layout: Layout) -> set[Coord]:
    return {near for at in inside for near in at.neighbours(layout) if near not in inside}


def _window(marked: set[Coord], layout: Layout) -> set[Coord]:
    columns, rows = (
        range(min(axis) - _MARGIN, max(axis) + _MARGIN + 1) for axis in zip(*marked, strict=True)
    )
    window, edge = set(marked), marked
    for _ in range(_REACH):
        edge = {
            at for at in _ring(edge, layout) - window if at.column in columns and at.row in rows
        }
        window |= edge
    return window


def _ways(
    hexes: Iterable[Coord], world: HexMap | None, route: Route | None, layout: Layout
) -> dict[Join, Ways]:
    steps = list(zip(pairwise(_coords(route)), route.ways, strict=True)) if route else []
    if world:
        joins = ((at, near) for at in hexes for near in at.neighbours(layout))
        steps += [(join, on) for join in joins if (on := world._joining(*join))]
    return {(min(join), max(join)): on for join, on in steps if on}


def _as_believed(trip: Expedition) -> Expedition:
    route, position = trip._belief
    return amended(trip, route=route, position=position)


def _unless_secret(place: Hex | None) -> Hex | None:
    return plain(place) if place and not place.secret else None


def _known_hexes(
    trip: Expedition | None,
    world: HexMap | None,
    on_route: dict[Coord, Hex | None],
    also_known: Iterable[Place | Hex],
) -> dict[Coord, Hex | None]:
    """Players know their route, what explorers saw from it, and what the GM has told them."""
    view = known(trip) if trip else None
    seen = list(on_route.values())
    if world:
        seen += [world[place] for place in to_tuple(also_known)]
        mapped = set(view.mapped if view else ())
        seen += map(world._at.get, mapped | _ring(mapped, world.layout))
    shown = {place.at: place for place in map(_unless_secret, seen) if place}
    if view:
        shown |= {place.at: place for place in view.route if place.terrain}
        for find in view.found:
            if place := shown.get(find.at):
                shown[find.at] = evolve(place, features=(*place.features, Feature(find.name)))
    return {**shown}
