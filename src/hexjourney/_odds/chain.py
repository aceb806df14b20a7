"""A journey as a Markov chain of days, whose odds can be summed or drawn from.

A state of the chain is the party at dawn. The date and the stock of food are kept out of it, so
that the transitions from a state are usually worked out only once.
"""

from functools import cached_property
from itertools import accumulate

from hexjourney._odds.challenges import Challenges
from hexjourney._odds.day_odds import ANY_STOCK, Checkpoint, DayOdds, Remainder
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.tracking import DATE
from hexjourney._play.day.conditions import Conditions
from hexjourney._play.day.progress import Ticks
from hexjourney._play.expedition.expedition import Expedition


class State:
    """The party at dawn, or with an `ending`, the end of its journey.

    Attributes:
        by_stock: The transitions that are known so far, by the stock of food.
        enough: With at least this stock, the transitions are `well_stocked` on any date.
    """

    __slots__ = (
        *("checkpoint", "step", "conditions", "marks", "ending"),
        *("by_stock", "enough", "well_stocked"),
    )
    well_stocked: "Transitions"

    def __init__(
        self, checkpoint: Checkpoint, step: int, conditions: Conditions, marks: int
    ) -> None:
        self.checkpoint, self.step, self.conditions, self.marks = (
            checkpoint,
            step,
            conditions,
            marks,
        )
        self.ending, self.enough = checkpoint.ending, ANY_STOCK
        self.by_stock: dict[int, Transitions] = {}

    @property
    def place(self) -> tuple[int, Ticks]:
        return self.step, self.checkpoint.journey_field("ticks_into_step")


class Transitions:
    """Where one day leads from a state.

    Attributes:
        groups: For each amount of food gained and set of shortages, the next states and chances.
        expected: The day's expected encounters, days lost and challenges.
        work: What it costs to follow them once, for the budget.
        times_used: How often this day is played, on average or in a sample.
    """

    def __init__(self, day: Remainder, groups: dict[tuple[int, int], dict[State, float]]) -> None:
        self.groups = [(*group, list(ends.items())) for group, ends in groups.items()]
        self.expected, self.work = day.expected, 1 + len(day.outcomes) // 4
        self.times_used: float = 0

    @cached_property
    def for_drawing(self) -> tuple[list[float], list[tuple[State, int, int]]]:
        """The running total of the chances, less the last, and the outcome for each."""
        chances = [chance for _, _, ends in self.groups for _, chance in ends]
        outcomes = [(end, food, short) for food, short, ends in self.groups for end, _ in ends]
        return list(accumulate(chances[:-1])), outcomes


class Chain:
    """Builds the states and transitions of one expedition as they are asked for.

    Attributes:
        first: The state that the expedition is in.
        ends: The final state for each way that the journey can end.
        read: The bits of all that any day has read so far.
        carried: The work that has gone on following transitions, and not on working them out.
    """

    def __init__(
        self,
        trip: Expedition,
        resolver: OddsResolver,
        challenges: Challenges | None = None,
    ) -> None:
        self.resolver, self.read, self.carried = resolver, 0, 0
        self._days = days = DayOdds(trip, resolver, challenges)
        self.ends = {status: State(end, 0, (), 0) for status, end in days.endings.items()}
        self._states: dict[object, State] = {}
        self._transitions: dict[object, Transitions] = {}
        self._marks_written: dict[int, set[int]] = {}
        journey = days.tracker.journey
        marks = days.mark_sets.number(journey.marks.settings)
        self.first = self._state(days.first, journey.step, journey.conditions, marks)

    def _state(
        self, checkpoint: Checkpoint, step: int, conditions: Conditions, marks: int
    ) -> State:
        if checkpoint.ending:
            return self.ends[checkpoint.ending]
        key = checkpoint, step, conditions, marks
        return self._states.get(key) or self._states.setdefault(key, State(*key))

    def transitions(self, state: State, stock: int, day: int) -> Transitions:
        """The day that follows day `day`. In a hot loop, try `state.well_stocked` first."""
        if known := state.by_stock.get(stock):
            return known
        context = state.step, stock, day, state.conditions, state.marks
        whole_day = self._days.remainder(state.checkpoint, context)
        transitions = self._from(state, whole_day)
        read, _, food, _ = whole_day.dependencies
        self.read |= read
        if not read & DATE:
            state.by_stock[stock] = transitions
            if stock >= food:
                state.enough, state.well_stocked = food, transitions
        return transitions

    def _from(self, state: State, day: Remainder) -> Transitions:
        """A day's outcomes are changes, and this applies them to a state."""
        if id(day) not in self._marks_written:
            self._marks_written[id(day)] = {written for *_, written, _ in day.outcomes}
        updated = self._days.mark_sets.updated
        marks = {written: updated(state.marks, written) for written in self._marks_written[id(day)]}
        self.resolver.work.spend(len(marks) // 2)
        # States that differ only in marks which the day overwrites share their transitions.
        key = id(day), state.step, state.conditions, *marks.values()
        if key not in self._transitions:
            groups: dict[tuple[int, int], dict[State, float]] = {}
            for (dawn, moved, food, changed, written, shortages), chance in day.outcomes.items():
                end = self._state(
                    dawn, state.step + moved, changed or state.conditions, marks[written]
                )
                ends = groups.setdefault((food, shortages), {})
                ends[end] = ends.get(end, 0) + chance
            self._transitions[key] = Transitions(day, groups)
            self.resolver.work.spend(4 + 2 * len(day.outcomes))
        return self._transitions[key]

    def forget_use(self) -> None:
        for transitions in self._transitions.values():
            transitions.times_used = 0

    def expected(self) -> list[float]:
        """The encounters, days lost and challenges of all the days that were used."""
        used, zero = self._transitions.values(), self.resolver.certain * 0
        return [sum((it.times_used * it.expected[i] for it in used), zero) for i in range(3)]
