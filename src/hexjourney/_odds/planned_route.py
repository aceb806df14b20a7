"""The fixed route that odds and itineraries are worked out on."""

import math

from attrs import evolve

from hexjourney._model.checks import instance
from hexjourney._model.values import amended
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import cut, overlaid
from hexjourney._play.day.map_reading import as_mapped, hex_as_mapped
from hexjourney._play.day.rejoining import rejoin_route
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.resolver import SilentResolver


def as_planned(trip: Expedition, world: HexMap | None = None) -> Expedition:
    """The expedition with the route that it will take if it never drifts again.

    The map may have put a step in that route which cannot be taken. The constructor would refuse
    it, so copy the result with `amended` and not `evolve`.
    """
    if world is not None:
        instance(world, "world", HexMap)
    if trip.exploring:
        trip = _as_far_as_chosen(_on_the_map(trip, world))
    if trip.lost and (today := Today(SilentResolver(world), trip)).journey.belief:
        rejoin_route(today, today.journey.belief)
        journey = today.journey
        believed = trip._belief[0]
        trip = amended(
            trip, route=journey.route, believed_route=believed, rejoin_limit=journey.rejoin_limit
        )
    return _on_the_map(trip, world)


def _on_the_map(trip: Expedition, world: HexMap | None) -> Expedition:
    if world is None:
        return trip
    route, believed = trip.route, trip.believed_route
    if not trip.lost and (here := hex_as_mapped(route, trip.position, world)):
        route = overlaid(route, math.ceil(trip.position), here)
    return amended(
        trip,
        route=as_mapped(route, math.ceil(trip.position), world),
        believed_route=believed and as_mapped(believed, math.ceil(trip._belief[1]), world),
    )


def _as_far_as_chosen(trip: Expedition) -> Expedition:
    """An exploring party's journey ends where its chosen route does, or before an obstacle."""
    barred = trip._profile.first_barred(trip.route, trip.position)
    end = trip.route.steps if barred is None else barred
    believed, position = trip._belief
    if end <= trip.position or position == believed.steps:
        here = math.ceil(trip.position)
        route = cut(trip.route, here)
        return Expedition(trip.party, route, rules=trip.rules, day=trip.day, position=here)
    return evolve(trip, route=cut(trip.route, end), exploring=False)
