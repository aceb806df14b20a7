"""Every way that a day can end, found by running its phases for each outcome of their rolls.

The state of a day is in two parts. A `Checkpoint` holds the next phase and the fields that are
always compared. A `Context` holds the tracked fields, such as the date and the place, which count
only if the day reads them (see `tracking.py`).

`DayOdds.remainder` gives the odds of the rest of the day from a checkpoint. It runs the phases up
to the first that rolls or reads, merges the equal states that result, and recurses into each. The
answer is cached on the checkpoint together with its `Dependencies`, which say what was read on any
branch. It is reused for every context that agrees on those things.
"""

from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from hexjourney._odds.challenges import Challenges
from hexjourney._odds.effect_cache import cache_effects
from hexjourney._odds.mark_sets import MarkSets
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.tracking import ALL_MARKS, COMPARED, CONDITIONS, DATE, PLACE, STOCK, track
from hexjourney._play.day.activity import OVER
from hexjourney._play.day.conditions import Conditions
from hexjourney._play.day.phases import schedule_for
from hexjourney._play.day.progress import Progress
from hexjourney._play.day.today import Tally, Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status

# The shortages that a journey can have suffered, as bits.
RAN_OUT, HUNGRY = 1, 2
# More days of food than any stock holds.
ANY_STOCK = 10**9
# The work of each step that a branch walks.
_STEP_COST = 3

_journey_fields = attrgetter(*COMPARED)
_progress_fields = attrgetter(*attrs.fields_dict(Progress))


def shortages_in(tally: Tally) -> int:
    return tally.ran_out * RAN_OUT + tally.went_hungry * HUNGRY


Context = tuple[int, int, int, Conditions, int]
"""The tracked fields: the step, the stock, the days gone, the conditions and the set of marks."""


class Dependencies(NamedTuple):
    """What the rest of a day read from its context.

    Attributes:
        read: The bits of `tracking.py`.
        steps: How many steps ahead it looked at the kind of.
        food: The stock that is enough for all that it eats or asks for. More changes nothing.
        marks: The marks that it read by name.
    """

    read: int = 0
    steps: int = 0
    food: int = 0
    marks: frozenset[str] = frozenset()


_INDEPENDENT = Dependencies()


class Checkpoint:
    """A point between two phases of a day, or with an `ending`, the end of the journey.

    Equal checkpoints are the same object. Phase 0 is dawn.
    """

    __slots__ = ("cache", "ending", "ends_the_day", "journey", "phase", "progress")

    def __init__(
        self,
        phase: int,
        journey: tuple[Any, ...],
        progress: tuple[Any, ...],
        ending: Status | None = None,
    ) -> None:
        self.phase, self.journey, self.progress, self.ending = phase, journey, progress, ending
        # Both the next dawn and the end of the journey have phase 0.
        self.ends_the_day = phase == 0
        self.cache: dict[Dependencies, dict[object, Remainder]] = {}

    def journey_field(self, name: str) -> Any:
        return self.journey[COMPARED.index(name)]


Outcome = tuple[Checkpoint, int, int, Conditions | None, int, int]
"""A checkpoint, and how the context changed on the way to it: the steps gained, the food gained,
the new conditions if any, the set of marks that were written, and the shortages suffered."""

Expected = tuple[float, float, float]
"""The expected numbers of encounters, days lost and challenges."""


class Remainder(NamedTuple):
    """The odds of the rest of a day."""

    dependencies: Dependencies
    outcomes: dict[Outcome, float]
    expected: Expected


class DayOdds:
    """Works out the days of one expedition."""

    def __init__(
        self,
        trip: Expedition,
        resolver: OddsResolver,
        challenges: Challenges | None = None,
    ) -> None:
        self.resolver, self.challenges = resolver, challenges
        self.today = Today(resolver, trip)
        self.tracker = track(self.today)
        before_dusk, dusk = schedule_for(self.today)
        cache_effects(self.today, resolver)
        self.phases, self.dusk = before_dusk + dusk, len(before_dusk)
        # Steps of the same kind share a number. The last has one of its own, since it arrives.
        numbers: dict[object, int] = {}
        steps = zip(trip.route._kinds, (it.secret for it in trip.route.hexes[1:]), strict=True)
        kinds = [numbers.setdefault(kind, len(numbers)) for kind in steps]
        if kinds:
            kinds[-1] += len(numbers)
        self.step_kinds = tuple(kinds)
        self.mark_sets = MarkSets(resolver.work)
        self._checkpoints: dict[object, Checkpoint] = {}
        self.endings = {status: Checkpoint(0, (), (), status) for status in Status}
        profile, hexes = trip._profile, range(len(trip.route.hexes))
        self._has_shelter = any(profile.surroundings_at(trip.route, i).sheltered for i in hexes)
        self.first = self._dawn()

    def remainder(self, start: Checkpoint, context: Context) -> Remainder:
        for dependencies, known in start.cache.items():
            if remainder := known.get(self._cache_key(dependencies, context)):
                return remainder
        remainder = self._work_out(start, context)
        key = self._cache_key(remainder.dependencies, context)
        start.cache.setdefault(remainder.dependencies, {})[key] = remainder
        return remainder

    def _cache_key(self, dependencies: Dependencies, context: Context) -> object:
        """As much of the context as a day with these dependencies can see."""
        read, steps, food, names = dependencies
        step, stock, day, conditions, marks = context
        if not read & ALL_MARKS:
            marks = self.mark_sets.only(marks, names) if names else 0
        return (
            step if read & PLACE else self.step_kinds[step : step + steps],
            stock if stock < food else food,
            day if read & DATE else None,
            conditions if read & CONDITIONS else None,
            marks,
        )

    def _work_out(self, start: Checkpoint, context: Context) -> Remainder:
        """Join the first stretch of phases to the remainder that follows each of its outcomes."""
        step, stock, day, conditions, marks = context
        (read, steps, food, names), firsts, expected = self._run_a_stretch(start, context)
        encounters, days_lost, challenges = expected
        updated = self.mark_sets.updated
        outcomes: dict[Outcome, float] = {}
        for first, chance in firsts.items():
            middle, moved, gained, new_conditions, written, shortages = first
            if middle.ends_the_day:
                outcomes[first] = outcomes.get(first, 0) + chance
                continue
            marks_then = updated(marks, written) if written else marks
            later, rest_of_day, more = self.remainder(
                middle,
                (step + moved, stock + gained, day, new_conditions or conditions, marks_then),
            )
            # What the rest of the day read is restated in terms of the context at `start`.
            if later is not _INDEPENDENT:
                read |= later.read
                if later.steps:
                    steps = max(steps, later.steps + moved)
                if later.food:
                    food = max(food, later.food - gained)
                names |= self.mark_sets.not_set_by(later.marks, written) if written else later.marks
            encounters += chance * more[0]
            days_lost += chance * more[1]
            challenges += chance * more[2]
            self.resolver.work.spend(len(rest_of_day))
            # Each whole outcome is the first stretch's changes followed by those of the rest.
            for last, share in rest_of_day.items():
                end, then_moved, then_gained, last_conditions, then_written, then_short = last
                outcome = (
                    end,
                    moved + then_moved,
                    gained + then_gained,
                    last_conditions or new_conditions,
                    updated(written, then_written) if then_written else written,
                    shortages | then_short,
                )
                outcomes[outcome] = outcomes.get(outcome, 0) + chance * share
        dependent = read or steps or food
        dependencies = Dependencies(read, steps, food, names) if dependent else _INDEPENDENT
        return Remainder(dependencies, outcomes, (encounters, days_lost, challenges))

    def _run_a_stretch(self, start: Checkpoint, context: Context) -> Remainder:
        """Run the phases down every branch, as far as the first that rolls or reads a field.

        Looking at the kind of a step or eating from the stock does not end the stretch, since
        those are cheap to depend on.
        """
        today, resolver, tracker = self.today, self.resolver, self.tracker
        journey, phases, dusk, end = tracker.journey, self.phases, self.dusk, len(self.phases)
        step, stock, _, conditions, _ = context
        outcomes: dict[Outcome, float] = {}
        encounters = days_lost = challenges = resolver.certain * 0
        journey.stock, read = stock, 0
        tracker.forget()
        for _ in resolver.branches():
            self._restore(start, context)
            phase, progress, tally = start.phase, today.progress, today.tally
            while phase < end and not (resolver.rolls_made or tracker.read):
                phases[phase](today)
                # This is the same skip to dusk as in `run_day`.
                phase = dusk if phase < dusk and progress.activity in OVER else phase + 1

            read |= tracker.read
            chance = resolver.chance
            if tally.encounters or tally.days_lost:
                encounters += chance * tally.encounters
                days_lost += chance * tally.days_lost
            if phase == end and progress.dealt and self.challenges:
                challenges += chance * self.challenges(progress.dealt, today.hours_begun)
            outcome = (
                self._checkpoint(phase) if phase < end else self._next_dawn(),
                journey.step - step,
                journey.stock - stock,
                None if journey.conditions is conditions else journey.conditions,
                self.mark_sets.number(tracker.marks_set) if tracker.marks_set else 0,
                shortages_in(tally),
            )
            outcomes[outcome] = outcomes.get(outcome, 0) + chance
            resolver.work.spent += _STEP_COST * (journey.step - step)
        steps = max(tracker.last_step - step + 1, 0)
        food = ANY_STOCK if read & STOCK else stock - tracker.least_stock
        dependencies = Dependencies(read, steps, food, frozenset(tracker.marks_read))
        return Remainder(dependencies, outcomes, (encounters, days_lost, challenges))

    def _restore(self, start: Checkpoint, context: Context) -> None:
        today, tracker, journey = self.today, self.tracker, self.tracker.journey
        for name, value in zip(COMPARED, start.journey, strict=True):
            setattr(journey, name, value)
        journey.step, journey.stock, day, journey.conditions, marks = context
        # The first phase moves the date on.
        journey.day, journey.marks = day + (start.phase > 0), self.mark_sets.marks[marks]
        today.progress, today.tally = Progress(*start.progress), Tally()
        tracker.read, tracker.marks_set = 0, ()

    def _next_dawn(self) -> Checkpoint:
        today, journey = self.today, self.tracker.journey
        if ending := today.ending():
            return self.endings[ending]
        # Only navigators, house rules and a drift make a lost party's day differ from another's.
        if not (journey.belief or journey.profile.tasks or today.rules.house):
            journey.lost = False
        return self._dawn()

    def _dawn(self) -> Checkpoint:
        self.today.wake()
        # With no road on the route, a day's first positive check is like any other. Counting it as
        # already past halves the states.
        self.today.progress.had_positive = not self._has_shelter
        return self._checkpoint(0)

    def _checkpoint(self, phase: int) -> Checkpoint:
        """The checkpoint for the state as it stands."""
        key = phase, _journey_fields(self.tracker.journey), _progress_fields(self.today.progress)
        return self._checkpoints.get(key) or self._checkpoints.setdefault(key, Checkpoint(*key))
