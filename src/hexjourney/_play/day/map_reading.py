"""The map has the last word: given one, the party reads each step from it as it sets out.

The route is not changed until then, so players go on seeing the later steps as they were planned.
"""

from functools import partial

from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route, overlaid
from hexjourney._play.day.journey import Preview
from hexjourney._play.day.today import Today


def read_map_at_dawn(today: Today) -> None:
    """The hex where the party stands is read too, since no step of its route may lead there."""
    journey = today.journey
    if not (journey.lost or journey.ticks_into_step):
        read = partial(hex_as_mapped, journey.route, journey.step)
        if changed := today.resolver.look_up("here", journey.hex, read):
            journey.route = overlaid(journey.route, journey.step, changed)
            journey.stand_at(journey.step)
    read_step_ahead(today)


def read_step_ahead(today: Today) -> None:
    """Look up the step that the party is about to take. One that it has begun stays as it is."""
    journey = today.journey
    if journey.begun or not journey.has_step_ahead():
        return
    route, step = journey.believed_step()
    read = partial(step_as_mapped, route, step)
    if changed := today.resolver.look_up(f"step {step + 1}", route.hexes[step], read):
        planned, _ = journey.step_as_planned()
        journey.preview = Preview(planned, step, overlaid(planned, step, changed))


def hex_as_mapped(route: Route, index: int, world: HexMap) -> Route | None:
    """A hex of a route as the map has it, or `None` if that is no different."""
    place = _changed(route.hexes[index], world)
    return None if place is None else Route([place], (), route.layout)


def step_as_mapped(route: Route, step: int, world: HexMap) -> Route | None:
    """A step of a route as the map has it, or `None` if that is no different."""
    left, entered = route.hexes[step : step + 2]
    place, ways = _changed(entered, world), route.ways[step]
    if _has(world, left) and _has(world, entered):
        if world.layout != route.layout and left.at.distance(entered.at, world.layout) > 1:
            raise HexjourneyError(
                f"The route is {route.layout} and the map is {world.layout}. "
                "Pass the map that the route was planned on."
            )
        ways = world._joining(left.at, entered.at)
    if place is None and ways == route.ways[step]:
        return None
    return Route([left, place or entered], [ways], route.layout)


def _has(world: HexMap, place: Hex) -> bool:
    mapped = world._at.get(place.at)
    return mapped is not None and mapped.terrain is not None


def _changed(place: Hex, world: HexMap) -> Hex | None:
    if not _has(world, place):
        return None
    mapped = world._at[place.at]
    river = mapped.river or place.at in world._river_hexes
    # A secret hex whose terrain has come to light has that as its cover, and keeps it.
    same = mapped is place or (mapped == place and place.cover in (mapped.cover, mapped.terrain))
    return None if same and place.river == river else world._with_rivers([mapped])[0]
