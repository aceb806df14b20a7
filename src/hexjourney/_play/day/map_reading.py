"""The map has the last word: given one, the party reads each step from it as it sets out.

The route is not changed until then, so players go on seeing the later steps as they were planned.
"""

import math
from fractions import Fraction
from functools import partial
from itertools import pairwise

from attrs import evolve

from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route, overlaid
from hexjourney._play.day.journey import Journey, Preview
from hexjourney._play.day.today import Today

# Twice the longest day, since the map or a house rule may make the steps quicker than was planned.
_HOURS_READ = 48


def read_map_at_dawn(today: Today) -> None:
    """The hex where the party stands is read too, since no step of its route may lead there."""
    journey = today.journey
    if not journey.lost:
        position = journey.position
        read = partial(hex_as_mapped, journey.route, position)
        if changed := today.resolver.look_up("here", journey.hex, read):
            journey.route = overlaid(journey.route, journey.here, changed)
            journey.stand_at(position)
    _read_the_days_steps(today)
    read_step_ahead(today)


def _read_the_days_steps(today: Today) -> None:
    """On a route from an atlas, read in advance all the steps that the day might reach.

    A paused day's later answers may come without the map, and such a route has none of the GM's
    secrets to fall back on.
    """
    today.steps_read = {}
    route, first = today.journey.step_as_planned()
    if not route.from_atlas:
        return
    profile, end, ticks = today.journey.profile, first, 0
    while end < route.steps and ticks <= _HOURS_READ * profile.hour_ticks:
        end, ticks = end + 1, ticks + profile.leg_of(route, end).ticks
    part = Route(route.hexes[first : end + 1], route.ways[first:end], route.layout)

    def read(world: HexMap) -> Route | None:
        mapped = as_mapped(part, 0, world)
        return None if mapped is part else mapped

    if mapped := today.resolver.look_up("the day's steps", route.hexes[first], read):
        for (left, entered), ways in zip(pairwise(mapped.hexes), mapped.ways, strict=True):
            today.steps_read[left.at, entered.at] = entered, ways


def read_step_ahead(today: Today) -> None:
    """Look up the step that the party is about to take. One that it has begun stays as it is."""
    journey = today.journey
    if journey.begun or not journey.has_step_ahead():
        return
    planned, step = journey.step_as_planned()
    left, entered = planned.hexes[step : step + 2]
    if at_dawn := today.steps_read.pop((left.at, entered.at), None):
        _preview(journey, Route([left, at_dawn[0]], [at_dawn[1]], planned.layout))
    read = partial(step_as_mapped, *journey.believed_step())
    if changed := today.resolver.look_up(f"step {step + 1}", left, read):
        _preview(journey, changed)


def _preview(journey: Journey, changed: Route) -> None:
    planned, step = journey.step_as_planned()
    journey.preview = Preview(planned, step, overlaid(planned, step, changed))


def as_mapped(route: Route, first: int, world: HexMap) -> Route:
    """A route with its steps from `first` on as the map has them."""
    for step in range(first, route.steps):
        if changed := step_as_mapped(route, step, world):
            route = overlaid(route, step, changed)
    return route


def hex_as_mapped(route: Route, position: Fraction, world: HexMap) -> Route | None:
    """The hex at this position as the map has it, or `None` if that is no different."""
    own = route.hexes[math.ceil(position)]
    if (place := _changed(own, world)) is None:
        return None
    if position.denominator > 1:
        # A step that is under way keeps the ground that it began with, and so its length.
        place = evolve(place, terrain=own.terrain, river=own.river, cover=own.cover)
        if place == own:
            return None
    return Route([place], (), route.layout)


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
