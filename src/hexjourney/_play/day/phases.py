"""The day, as one list of phases. Only this file decides their order.

Each phase is a function of `Today`, and asks `today.resolver` for its rolls and decisions. Playing
runs the phases in turn. Pausing runs them again on recorded answers, a forecast runs each one for
every outcome of its rolls, and the itinerary runs them with every check passed.
"""

import math
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from hexjourney._play.cards.dealing import make_camp, play_cards
from hexjourney._play.day.activity import OVER
from hexjourney._play.day.encounters import check_for_encounter
from hexjourney._play.day.heading import choose_heading
from hexjourney._play.day.map_reading import read_map_at_dawn
from hexjourney._play.day.march import march
from hexjourney._play.day.meal import take_meal
from hexjourney._play.day.navigation import consult_navigators
from hexjourney._play.day.progress import Setback
from hexjourney._play.day.today import Today
from hexjourney._play.events import Dawn
from hexjourney._play.house_rules.effects import give_back_lingering
from hexjourney._play.house_rules.moments import rules_at_dawn, rules_at_dusk, rules_at_watch

Phase = Callable[[Today], None]


def start_the_day(today: Today) -> None:
    journey = today.journey
    journey.next_day()
    if today.rules.lost_forfeits_day:
        today.progress.setback = Setback(0, journey.ticks_into_step, journey.surroundings)
    if today.in_full:
        today.dawn_at = math.ceil(journey.belief.position) if journey.belief else journey.here
        lost_in = journey.believed_hex if journey.lost else None
        pace = None if today.resting else journey.profile.pace
        today.log(Dawn(journey.day, pace, today.resting, lost_in))


DAWN = (
    start_the_day,
    read_map_at_dawn,
    rules_at_dawn,
    choose_heading,
    take_meal,
    consult_navigators,
    play_cards,
)
# These are repeated for each watch. `march` starts the watch, and has the rules' `before_watch` and
# `enter` moments in it. Once the party's activity is in `OVER`, the day skips to dusk.
WATCH = (march, give_back_lingering, rules_at_watch, check_for_encounter)
# These come even when the day is cut short.
DUSK = (make_camp, rules_at_dusk)


class Schedule(NamedTuple):
    """The phases that one expedition's day needs."""

    before_dusk: tuple[Phase, ...]
    dusk: tuple[Phase, ...]


# A phase listed here is left out of the schedule unless this attribute of `Today` is true.
_ONLY_IF: dict[Phase, str] = {
    read_map_at_dawn: "reads_map",
    rules_at_dawn: "house.dawn",
    choose_heading: "trip.exploring",
    take_meal: "rules.meals",
    consult_navigators: "trip.tasks",
    play_cards: "trip.cards",
    give_back_lingering: "quirks.lingers_late",
    rules_at_watch: "house.watch",
    make_camp: "trip.cards",
    rules_at_dusk: "house.dusk",
}
_conditions = attrgetter(*_ONLY_IF.values())


def schedule_for(today: Today) -> Schedule:
    return _schedule(today.rules.watches, *map(bool, _conditions(today)))


@cache
def _schedule(watches: int, *needed: bool) -> Schedule:
    idle = {phase for phase, on in zip(_ONLY_IF, needed, strict=True) if not on}
    day = DAWN + WATCH * watches
    return Schedule(*(tuple(phase for phase in some if phase not in idle) for some in (day, DUSK)))


def run_day(today: Today, schedule: Schedule) -> None:
    progress = today.progress
    for phase in schedule.before_dusk:
        phase(today)
        if progress.activity in OVER:
            break
    for phase in schedule.dusk:
        phase(today)
