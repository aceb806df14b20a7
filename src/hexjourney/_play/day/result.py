"""Turning the state of a day back into values."""

from attrs import field, frozen

from hexjourney._model.values import amended
from hexjourney._model.world.route import uncovered
from hexjourney._play.day.journey import Belief, Journey
from hexjourney._play.day.today import Today
from hexjourney._play.events import Event, Stopped
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney._play.scripts import Script

_STOPPED = (Status.ARRIVED, Status.HALTED, Status.STUCK)


@frozen(repr=False)
class Day:
    """A finished day.

    Attributes:
        expedition: The expedition at the day's end.
        events: Everything that happened, including the GM's secrets.
        script: The answers that led here, which `undo` needs. Only a day started with `begin_day`
            has one.
    """

    expedition: Expedition
    events: tuple[Event, ...]
    script: Script | None = field(default=None, eq=False)

    def __repr__(self) -> str:
        return f"<Day {self.expedition.day}: {self.expedition.status}>"


def close_day(today: Today) -> Day:
    """The day that has just been run."""
    trip, ending = today.trip, today.ending()
    status, reason = trip.status, trip.reason
    # A day of rest changes nothing for a party that had already stopped, unless it collapses.
    rests_on = today.resting and status in _STOPPED and ending is not Status.COLLAPSED
    if (ending or today.resting) and not rests_on:
        if status is not Status.ARRIVED:
            status = ending or Status.TRAVELLING
        reason = today.progress.reason if ending is Status.STUCK else ""
        if ending:
            today.log(Stopped(ending, today.journey.hex, reason))
    today.trip = expedition_of(today, today.journey.day, status, reason)
    today.conditions_at_dawn = today.journey.conditions
    return Day(today.trip, tuple(today.resolver.events))


def expedition_so_far(today: Today) -> Expedition:
    """The expedition in the middle of a day, which does not count until it is finished."""
    trip = today.trip
    status = Status.ARRIVED if today.ending() is Status.ARRIVED else trip.status
    return expedition_of(today, trip.day, status, trip.reason)


def expedition_of(today: Today, day: int, status: Status, reason: str) -> Expedition:
    """The fields are set directly, because validating them would take ten times a day's work."""
    before, journey = today.trip, today.journey
    if journey.revealed:
        _uncover(journey)
    profile, position = journey.profile, journey.position
    trip = amended(before)
    fields = trip.__dict__
    fields["day"], fields["status"], fields["reason"] = day, status, reason
    fields["provision_days"] = journey.stock
    if journey.conditions is not today.conditions_at_dawn:
        fields["party"] = journey.party
    fields["route"], fields["position"] = journey.route, position
    fields["marks"], fields["shown"] = journey.marks.values, journey.marks.shown
    fields["mapped"], fields["found"] = journey.mapped, journey.found
    fields["exploring"], fields["dawn_at"] = journey.exploring, today.dawn_at
    fields["rejoin_limit"], fields["reconsidering"] = journey.rejoin_limit, journey.reconsidering
    if profile is not before._profile:
        fields.update(_profile=profile, tasks=profile.tasks, stealth=profile.stealth)
    if belief := journey.belief:
        fields["lost_at"] = belief.position
        fields["believed_route"] = None if belief.route is journey.route else belief.route
    else:
        fields["lost_at"], fields["believed_route"] = position if journey.lost else None, None
    return trip


def _uncover(journey: Journey) -> None:
    route, belief = journey.route, journey.belief
    journey.route = uncovered(route, journey.revealed)
    if belief:
        same = belief.route is route
        believed = journey.route if same else uncovered(belief.route, journey.revealed)
        journey.belief = Belief(believed, belief.position)
    journey.revealed = frozenset()
