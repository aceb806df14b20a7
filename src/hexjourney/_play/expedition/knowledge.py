"""The one account of what players know of their expedition.

Their view, their itinerary, their atlas and their map are all made from it.
"""

import math
from typing import Literal

from hexjourney._model.checks import EMPTY, instance, one_of
from hexjourney._model.effect import to_marks
from hexjourney._model.values import amended
from hexjourney._model.world.seen import known_route
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status

Audience = Literal["gm", "players"]
"""Who will see the output: the GM or the players."""


def for_audience(trip: Expedition, audience: Audience) -> Expedition:
    instance(trip, "expedition", Expedition)
    return trip if one_of(audience, "audience", Audience) == "gm" else as_known(trip)


def as_known(trip: Expedition) -> Expedition:
    """The expedition as it would be if all that its players believe were so, and no more."""
    route, position = trip._belief
    # Players know the season without being shown it.
    names = [name for name in trip.marks if name in trip.shown or name == "season"]
    marks = to_marks({name: trip.marks[name] for name in names}) if names else EMPTY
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
