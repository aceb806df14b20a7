"""What a map shows to its audience. The drawing sees nothing else."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import pairwise

from attrs import frozen

from hexjourney._model.checks import instance, one_of, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.units import Unit
from hexjourney._model.rules import STANDARD
from hexjourney._model.values import amended
from hexjourney._model.world.coords import Coord, Layout, Place, ring
from hexjourney._model.world.hexes import Hex, Ways
from hexjourney._model.world.hexmap import HexMap, Join
from hexjourney._model.world.route import Route
from hexjourney._odds.planned_route import as_planned
from hexjourney._planner.itinerary import Stop, itinerary
from hexjourney._play.day.result import Day
from hexjourney._play.events import Encounter, Moved
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import Audience
from hexjourney._replay.atlas.atlas import Atlas
from hexjourney._replay.steps import Paused
from hexjourney._replay.views import events_for

Journey = Expedition | Route | Day | Paused | Iterable[Day | Paused]
"""Anything that `map_svg` can draw as a journey."""
Track = tuple[list[Coord], Fraction]
"""A route's hexes, and a position along them."""

# A crop is the journey's rectangle with a margin, less any corners that are out of its reach.
_MARGIN, _REACH = 2, 10
# A player can write a note at any coordinate, and one far away would make the picture huge.
_FARTHEST_NOTE = 100
_SETTING_OUT = Expedition(Party([Unit.pc("Anyone", 1)]), Route.from_terrains(["grassland"]))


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
    notes: tuple[tuple[Coord, str], ...] = ()


def set_scene(
    world: HexMap | None,
    journey: Journey | None,
    audience: Audience,
    plan: Expedition | None,
    also_known: Atlas | Iterable[Place | Hex] | None,
    crop: bool,
) -> Scene:
    for_gm = one_of(audience, "audience", Audience) == "gm"
    days = _days(journey)
    trip = days[-1].expedition if days else journey if isinstance(journey, Expedition) else None
    outlook = trip if plan is None else instance(plan, "plan", Expedition)
    course = trip or (journey if isinstance(journey, Route) else plan)
    route = course.route if isinstance(course, Expedition) else course
    if isinstance(also_known, HexMap) and also_known.from_atlas:
        # As a list of hexes to tell, an atlas's map would give away names that it does not hold.
        also_known = Atlas(also_known)
    atlas = also_known if isinstance(also_known, Atlas) else Atlas()
    told = atlas.map
    if not isinstance(world, HexMap | None) or not (world or route or told or atlas.notes):
        raise HexjourneyError(f"There is nothing to draw in {show(world)}. Give a map or a route.")

    ground = world or route or told
    layout, behind = ground.layout, _track(trip, for_gm) if trip else None
    planned = (_coords(route), Fraction(0)) if route else None
    if for_gm and outlook and outlook.lost and not outlook.exploring:
        outlook = as_planned(outlook)
    ahead = _track(outlook, for_gm) if outlook else planned
    events = (event for day in days for event in events_for(day, audience=audience))
    encounters = tuple(event.hex.at for event in events if isinstance(event, Encounter))
    marked = {*encounters, *(at for track in (ahead, behind) if track for at in track[0])}

    everywhere = world._at if world else {}
    hexes: dict[Coord, Hex | None] = dict.fromkeys(marked)
    if for_gm:
        hexes |= {place.at: place for place in (route.hexes if route else told)}
        hexes |= {place.at: place for place in _surroundings(marked, world, crop)}
        ways = _ways(hexes, world or told, route)
        notes = _notes(atlas, hexes)
        hexes = {at: everywhere.get(at) for at, _ in notes} | hexes
    else:
        chart = _chart(world, days[-1] if days else course, plan, also_known)
        hexes |= {place.at: place if place.terrain else None for place in chart}
        notes = _notes(atlas, hexes)
        hexes = {at: None for at, _ in notes} | hexes
        # The ring takes no notice of the map, so it hides where the map ends.
        hexes |= dict.fromkeys(ring(hexes, layout))
        ways = chart._ways
    if not crop:
        hexes = dict.fromkeys(everywhere) | hexes
    # Players who know nothing yet get a few blank hexes.
    hexes = hexes or dict.fromkeys([Coord(1, 1), *Coord(1, 1).neighbours(layout)])

    miles = (route or ground).hex_miles or (outlook.rules if outlook else STANDARD).hex_miles
    stops = itinerary(outlook, audience=audience) if outlook else ()
    return Scene(layout, miles, hexes, ways, ahead, behind, stops, encounters, notes)


def _chart(
    world: HexMap | None,
    journey: Day | Paused | Expedition | Route | None,
    plan: Expedition | None,
    also_known: Atlas | Iterable[Place | Hex] | None,
) -> HexMap:
    """The players' map is their atlas, and nothing else."""
    if journey is None and also_known is None:
        raise HexjourneyError(
            "A map for players shows only what they know, and nothing was given as known. Pass a "
            "journey, plan= or known=. For all that is not secret, pass the map itself as known=."
        )
    atlas = also_known if isinstance(also_known, Atlas) else Atlas()
    if isinstance(journey, Route):
        # They know as much of a bare route as a party would on setting out.
        journey = amended(_SETTING_OUT, route=journey)
    if isinstance(journey, Day) and atlas.visited and _has_visited(atlas, journey):
        # The map may have changed since that day, so it is read only where the party still is.
        journey = journey.expedition
    if journey:
        atlas = atlas.learn(journey, world)
    if plan and plan is not journey:
        # The plan is older than the journey, so it goes on the left and only fills gaps.
        atlas = Atlas().learn(plan) | atlas
    # The journey comes first, so that a secret hex with no cover looks as it does in their view.
    if world and not isinstance(also_known, Atlas | None):
        atlas = atlas.tell(also_known, world)
    return atlas.map


def _has_visited(atlas: Atlas, day: Day) -> bool:
    events = events_for(day, audience="players")
    return all(event.hex.at in atlas.visited for event in events if isinstance(event, Moved))


def _notes(atlas: Atlas, drawn: Collection[Coord]) -> tuple[tuple[Coord, str], ...]:
    """The players' notes, except any that lie far outside the picture."""
    notes = {Coord.of(label): note for label, note in atlas.notes.items()}
    if not notes:
        return ()
    columns, rows = _rectangle(drawn or [min(notes)], _FARTHEST_NOTE)
    return tuple(
        (at, note) for at, note in notes.items() if at.column in columns and at.row in rows
    )


def _rectangle(places: Collection[Coord], margin: int) -> list[range]:
    """The columns and the rows that hold these hexes, with a margin."""
    return [range(min(it) - margin, max(it) + margin + 1) for it in zip(*places, strict=True)]


def _surroundings(marked: set[Coord], world: HexMap | None, crop: bool) -> Iterable[Hex]:
    if not (world and crop and marked):
        return world or ()
    return [world._at[at] for at in _window(marked, world.layout) if at in world._at]


def _days(journey: Journey | None) -> tuple[Day | Paused, ...]:
    if isinstance(journey, Expedition | Route | None):
        return ()
    days = tuple(journey) if isinstance(journey, Iterable) else (journey,)
    if not days or not all(map(_is_day, days)):
        raise HexjourneyError(
            f"{show(journey)} is no journey to draw. Give an Expedition, a Route, a Day, "
            "a paused day or a list of days. An Atlas goes in known=."
        )
    return days


def _is_day(step: object) -> bool:
    return isinstance(step, Day | Paused) and step.expedition is not None


def _coords(route: Route) -> list[Coord]:
    return [place.at for place in route.hexes]


def _track(trip: Expedition, for_gm: bool) -> Track:
    route, position = (trip.route, trip.position) if for_gm else trip._belief
    return _coords(route), position


def _window(marked: set[Coord], layout: Layout) -> set[Coord]:
    columns, rows = _rectangle(marked, _MARGIN)
    window, edge = set(marked), marked
    for _ in range(_REACH):
        edge = {at for at in ring(edge, layout) - window if at.column in columns and at.row in rows}
        window |= edge
    return window


def _ways(hexes: Iterable[Coord], world: HexMap | None, route: Route | None) -> dict[Join, Ways]:
    steps = list(zip(pairwise(_coords(route)), route.ways, strict=True)) if route else []
    if world:
        steps += world._ways_out(hexes).items()
    return {(min(join), max(join)): on for join, on in steps if on}
