"""Days as they are planned: no roll fails, nothing is met and nobody goes hungry."""

from collections.abc import Iterator

from hexjourney._model.checks import MOST
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.phases import run_day, schedule_for
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import SureResolver

_MOST_DAYS = MOST // 2
# A house rule that goes by the date may hold a party up for this long, and still let it go on.
_LONGEST_WAIT = 400


def planned_days(trip: Expedition) -> Iterator[Today]:
    """The state at each dusk, until the party arrives or has clearly stopped for good.

    Of the house rules, only `pace` and `adjust` are asked.

    Raises:
        HexjourneyError: The journey would take over 500,000 days.
    """
    today = Today(SureResolver(), trip)
    today.house, journey = today.house.questions(), today.journey
    schedule = schedule_for(today)
    if journey.collapsed and trip.rules.collapse_level:
        able = trip.rules.collapse_level - 1
        journey.set_conditions(
            tuple(it._replace(exhaustion=min(it.exhaustion, able)) for it in journey.conditions)
        )
    waited, before = 0, (journey.step, journey.ticks_into_step, journey.conditions)
    while today.ending() is not Status.ARRIVED and waited <= _LONGEST_WAIT:
        today.wake()
        journey.stock = journey.stock or 1
        run_day(today, schedule)
        yield today
        now = journey.step, journey.ticks_into_step, journey.conditions
        waited, before = waited + 1 if now == before else 0, now
        if (days := journey.day - trip.day) % 1000 == 0:
            covered, ahead = journey.position - trip.position, trip.route.steps - trip.position
            if covered and days * ahead > _MOST_DAYS * covered:
                raise HexjourneyError(
                    f"The journey would take over {_MOST_DAYS:,} days. "
                    "Check the pace and hex_miles."
                )
