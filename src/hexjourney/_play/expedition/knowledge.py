"""The one account of what players know of their expedition.

Their view, their itinerary, their atlas and their map are all made from it.
"""

import math

from hexjourney._model.checks import EMPTY
from hexjourney._model.effect import to_marks
from hexjourney._model.values import amended
from hexjourney._model.world.seen import known_route
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status


def as_known(trip: Expedition) -> Expedition:
    """The expedition as it would be if all that its players believe were so, and no more."""
    route, position = trip._belief
    marks = to_marks({name: trip.marks[name] for name in trip.shown}) if trip.shown else EMPTY
    return amended(
        trip,
        route=known_route(route, math.ceil(position), trip.exploring),
        position=position,
        believed_route=None,
        status=told(trip.status),
        reason="",
        marks=marks,
        rejoin_limit=None,
    )


def told(status: Status) -> Status:
    """That a party is stuck would tell its players of a DC."""
    return Status.HALTED if status is Status.STUCK else status
