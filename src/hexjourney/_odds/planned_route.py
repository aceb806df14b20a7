"""The fixed route that odds and itineraries are worked out on."""

from attrs import evolve

from hexjourney._model.values import amended
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import cut
from hexjourney._play.day.rejoining import rejoin_route
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.resolver import SilentResolver


def as_planned(trip: Expedition, world: HexMap | None = None) -> Expedition:
    """The expedition with the route that it will take if it never drifts again."""
    trip = _as_far_as_chosen(trip) if trip.exploring else trip
    if trip.lost and (today := Today(SilentResolver(world), trip)).journey.belief:
        rejoin_route(today, today.journey.belief)
        journey = today.journey
        believed = trip._belief[0]
        return amended(
            trip, route=journey.route, believed_route=believed, rejoin_limit=journey.rejoin_limit
        )
    return trip


def _as_far_as_chosen(trip: Expedition) -> Expedition:
    """An exploring party's journey ends where its chosen route does, or before an obstacle."""
    barred = trip._profile.first_barred(trip.route, trip.position)
    if barred is None:
        return evolve(trip, exploring=False)
    route = cut(trip.route, barred)
    if barred <= trip.position:
        return Expedition(trip.party, route, rules=trip.rules, day=trip.day, position=barred)
    return evolve(trip, route=route, exploring=False)
