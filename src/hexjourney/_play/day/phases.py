"""The day, as one list of phases. Nothing else knows their order.

Each phase is a function of `Today` that asks its table for what it needs. Playing runs them in
turn. Pausing runs them again on recorded answers, a forecast runs each down every branch, and
the itinerary runs them at a table where nothing goes wrong.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from attrs import field, frozen

from hexjourney._play.cards.dealing import make_camp, play_cards
from hexjourney._play.day.encounters import keep_watch
from hexjourney._play.day.heading import choose_heading
from hexjourney._play.day.march import march
from hexjourney._play.day.meal import take_meal
from hexjourney._play.day.navigation import consult_navigators
from hexjourney._play.day.today import Today
from hexjourney._play.events import Dawn, Event, Stopped
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney._play.house_rules.moments import rules_at_dawn, rules_at_dusk, rules_at_watch
from hexjourney._play.scripts import Script

Phase = Callable[[Today], None]


def break_day(today: Today) -> None:
    today.day += 1
    if today.rules.lost_forfeits_day:
        today.setback = 0, today.done, today.footing
    lost_in = None
    if today.lost:
        lost_in = today.belief.hex if today.belief else today.hex
    pace = None if today.resting else today.going.pace
    today.table.log(Dawn(today.day, pace, today.resting, lost_in))


DAWN = (break_day, rules_at_dawn, choose_heading, take_meal, consult_navigators, play_cards)
WATCH = (march, rules_at_watch, keep_watch)
# These come even when the day is cut short.
DUSK = (make_camp, rules_at_dusk)


class Plan(NamedTuple):
    """The phases of one expedition's day."""

    before_dusk: tuple[Phase, ...]
    dusk: tuple[Phase, ...]


# A day leaves these out unless its expedition has what they need.
_NEEDS: dict[Phase, str] = {
    rules_at_dawn: "house.dawn",
    choose_heading: "exploring",
    consult_navigators: "going.tasks",
    play_cards: "going.cards",
    rules_at_watch: "house.watch",
    make_camp: "going.cards",
    rules_at_dusk: "house.dusk",
}
_what_is_needed = attrgetter(*_NEEDS.values())


def phases(today: Today, *without: Phase) -> Plan:
    return _phases(today.rules.watches, without, *map(bool, _what_is_needed(today)))


@cache
def _phases(watches: int, without: tuple[Phase, ...], *needed: bool) -> Plan:
    idle = {*without, *(phase for phase, on in zip(_NEEDS, needed, strict=True) if not on)}
    day = DAWN + WATCH * watches
    return Plan(*(tuple(phase for phase in some if phase not in idle) for some in (day, DUSK)))


def run_day(today: Today, plan: Plan) -> None:
    for phase in plan.before_dusk:
        phase(today)
        if today.over:
            break
    for phase in plan.dusk:
        phase(today)


@frozen(repr=False)
class Day:
    """A finished day.

    Attributes:
        expedition: The expedition at the day's end.
        events: All that happened, the GM's secrets included.
        script: The answers that led here, for `undo`, if the day was played by `answer`.
    """

    expedition: Expedition
    events: tuple[Event, ...]
    script: Script | None = field(default=None, eq=False)

    def __repr__(self) -> str:
        return f"<Day {self.expedition.day}: {self.expedition.status}>"


def close_day(today: Today) -> Day:
    """The day that has just been run, as a value."""
    trip, ending = today.trip, today.ending
    status, reason = trip.status, trip.reason
    if ending or today.resting:
        # A rest changes nothing for a party that had stopped already, unless it collapses.
        stopped = status not in (Status.TRAVELLING, Status.COLLAPSED)
        if ending is Status.COLLAPSED or not stopped:
            status = status if status is Status.ARRIVED else ending or Status.TRAVELLING
            reason = today.reason if ending is Status.STUCK else ""
            if ending:
                today.table.log(Stopped(ending, today.hex, reason))
    today.trip = today.expedition(today.day, status, reason)
    return Day(today.trip, tuple(today.table.events))
