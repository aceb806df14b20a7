"""The part of the state that lasts for one day."""

from fractions import Fraction
from typing import NamedTuple

from attrs import define

from hexjourney._model.deck import Campsite
from hexjourney._model.effect import Setting
from hexjourney._play.cards.order import Challenge
from hexjourney._play.day.activity import CAMPED, TRANSITIONS, Activity, Happening
from hexjourney._play.expedition.profile import Surroundings

Ticks = int | Fraction
"""A length of time. It is whole unless the pace changed partway through a step."""


def ratio(top: Ticks, bottom: int) -> Ticks:
    """An exact quotient, kept as an int where it is whole, since fractions are slow."""
    return Fraction(top, bottom) if top % bottom else top // bottom


class Setback(NamedTuple):
    """How to put the party back where it stood at dawn, under `Rules.lost_forfeits_day`."""

    steps: int
    ticks_into_step: Ticks
    surroundings: Surroundings


@define(eq=False)
class Progress:
    """How far the day has got. Each dawn starts with a new one.

    To add a field, declare it here with its value at dawn. The value must be immutable and
    hashable, because a forecast saves and compares every field. If it is in ticks, or has an item
    for each unit, also convert it in `effects._regroup`, which handles a change of party.
    """

    activity: Activity
    # Time of travel is kept on a clock, `marched`, that runs only while the party moves. This is
    # the reading at which today's travel ends, so standing still works by lowering it.
    allowance: Ticks
    # That clock, and what it read when this watch began.
    marched: Ticks = 0
    marched_before: Ticks = 0
    # The time for travel that was lost by standing still, and the last watch that was spent so.
    idled: Ticks = 0
    stood_in: int | None = None
    # The watch under way, from 1. It is 0 at dawn.
    watch: int = 0
    # The marks that last only for today.
    marks: tuple[Setting, ...] = ()

    # Whether today's meal removes exhaustion, and the levels that it must leave each unit.
    recover: bool = True
    lingering: tuple[int, ...] = ()
    # The names of the units that went without the meal.
    hungry: tuple[str, ...] = ()

    # Whether the party has started on its current step today, so needs no check for it.
    underway: bool = False
    # Whether its leader's navigation check has come up today, rolled or not.
    navigated: bool = False
    # Whether its navigators have found the way, which stands in for the next check.
    guided: bool = False
    # Whether it has just passed a check that stands for its next step too.
    check_stands: bool = False
    setback: Setback | None = None
    # Whether any encounter check has been positive today.
    had_positive: bool = False
    # Why the party is stuck, if it is.
    reason: str = ""

    # The card game: moves earned, cards dealt, challenges still to come, and tonight's camp.
    moves: int = 0
    dealt: int = 0
    challenges: tuple[Challenge, ...] = ()
    campsite: Campsite | None = None

    def report(self, happening: Happening) -> None:
        """Go to the activity that follows from what has happened to the party."""
        self.activity = TRANSITIONS[self.activity].get(happening, self.activity)

    def stand_still(self, until: Ticks) -> None:
        """Spend this watch in place, and give up the time that would bring `marched` to `until`."""
        time = max(until - self.marched, 0)
        self.allowance, self.idled, self.stood_in = (
            self.allowance - time,
            self.idled + time,
            self.watch,
        )

    def travel_all_watch(self, watch_ticks: int) -> None:
        """Make all of this watch hours of travel, whether or not it is within the usual ones."""
        self.allowance, self.stood_in = max(self.allowance, self.marched + watch_ticks), None
        self.idled = (self.watch - 1) * watch_ticks - self.marched

    def is_travelling(self, watch_ticks: int) -> bool:
        """Whether this watch is spent on the way. A lost party's are, for as long as its hours."""
        if self.marched > self.marched_before:
            return True
        in_hours = (self.watch - 1) * watch_ticks < self.allowance + self.idled
        return in_hours and self.stood_in != self.watch and self.activity is not CAMPED
