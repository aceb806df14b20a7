"""The day, as one list of phases. Nothing else knows their order.

Each phase is a function of `Today` that asks its table for what it needs. Playing runs them in
turn. Pausing runs them again on recorded answers, a forecast runs each down every branch, and
the itinerary runs them at a table where nothing goes wrong.
"""

from collections.abc import Callable
from functools import cache

from attrs import field, frozen

from hexjourney._model.rules import Rules
from hexjourney._play.cards.dealing import make_camp, play_cards
from hexjourney._play.encounters import keep_watch
from hexjourney._play.events import Dawn, Event, Stopped
from hexjourney._play.expedition import Expedition
from hexjourney._play.forage import take_meal
from hexjourney._play.heading import choose_heading
from hexjourney._play.house_rules.moments import rules_at_dawn, rules_at_dusk, rules_at_watch
from hexjourney._play.march import march
from hexjourney._play.navigation import consult_navigators
from hexjourney._play.scripts import Script
from hexjourney._play.status import Status
from hexjourney._play.today import Today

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


def phases(rules: Rules) -> tuple[Phase, ...]:
    """All that comes before dusk."""
    return _phases(rules.watches)


@cache
def _phases(watches: int) -> tuple[Phase, ...]:
    return DAWN + WATCH * watches


def run_day(today: Today, before_dusk: tuple[Phase, ...]) -> None:
    for phase in before_dusk:
        phase(today)
        if today.over:
            break
    for phase in DUSK:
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
    status, reason, ending = today.trip.status, today.trip.reason, today.ending
    # A rest changes nothing for a party that had stopped already, unless it collapses.
    stopped = today.resting and status not in (Status.TRAVELLING, Status.COLLAPSED)
    if ending is None:
        status = status if stopped or not today.resting else Status.TRAVELLING
    elif not stopped or ending is Status.COLLAPSED:
        status = status if status is Status.ARRIVED else ending
        reason = today.reason if ending is Status.STUCK else ""
        today.table.log(Stopped(ending, today.hex, reason))
    today.trip = today.expedition(day=today.day, status=status, reason=reason)
    return Day(today.trip, tuple(today.table.events))
