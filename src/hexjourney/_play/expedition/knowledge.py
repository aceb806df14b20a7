"""The one account of what players know of their expedition.

Their view, their itinerary, their atlas and their map are all made from it.
"""

import math

from hexjourney._model.checks import EMPTY
from hexjourney._model.effect import to_marks
from hexjourney._model.values import amended
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS, Terrain
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status


def as_known(trip: Expedition) -> Expedition:
    """The expedition as it would be if all that its players believe were so, and no more."""
    route, position = trip._belief
    marks = to_marks({name: trip.marks[name] for name in trip.shown}) if trip.shown else EMPTY
    return amended(
        trip,
        route=_as_planned(route, math.ceil(position), trip.exploring),
        position=position,
        believed_route=None,
        status=told(trip.status),
        reason="",
        marks=marks,
    )


def _as_planned(route: Route, here: int, exploring: bool) -> Route:
    """Players know each terrain ahead and the destination's name. Explorers know neither."""
    end = here if exploring else route.steps
    named = {place.at for place in route.hexes[: here + 1]}
    if not route.hexes[end].secret:
        named.add(route.hexes[end].at)
    hexes, last_open = [], None
    for place in route.hexes[: end + 1]:
        hexes.append(entered(place) if place.at in named else glimpsed(place, last_open))
        last_open = last_open if place.secret else place.terrain
    # It is as sound as the true route, so it is not checked again.
    known = amended(route, hexes=tuple(hexes), ways=route.ways[:end])
    for worked_out in ("terrains", "_kinds", "_lands"):
        known.__dict__.pop(worked_out, None)
    return known


def entered(place: Hex) -> Hex:
    """A hex as those who have been there know it."""
    hidden = place.features or place.secret or place.aliases or place.words or place.key
    if hidden or place.cover or place.river:
        return Hex(place.at, place.terrain, place.name, site=place.site)
    return place


def glimpsed(place: Hex, otherwise: Terrain | None = None) -> Hex:
    """A hex as it looks from afar: its terrain, or a secret one's cover."""
    if place.secret:
        return Hex(place.at, place.cover or otherwise or TERRAINS["grassland"])
    return Hex(place.at, place.terrain) if place.name or place.site else entered(place)


def told(status: Status) -> Status:
    """That a party is stuck would tell its players of a DC."""
    return Status.HALTED if status is Status.STUCK else status
