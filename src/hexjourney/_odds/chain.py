"""A journey as a chain of days, for `forecast` to sum and `simulate` to sample.

The date and the stock of food are kept out of its states, so each is worked out once.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from attrs import evolve

from hexjourney._model.world.route import cut
from hexjourney._odds.resolver import OddsTable
from hexjourney._odds.transitions import ALL_OF_IT, Days, Rest, Stage
from hexjourney._play.day.phases import Phase
from hexjourney._play.day.today import DATE, Bellies, Ticks
from hexjourney._play.expedition.expedition import Expedition


class Spot:
    """A party at dawn, or a journey's end. With `enough` food or more, its exits are `fed`."""

    __slots__ = ("bellies", "ending", "enough", "fed", "known", "marks", "stage", "step")
    fed: "Exits"

    def __init__(self, stage: Stage, step: int, bellies: Bellies, marks: int) -> None:
        self.stage, self.step, self.bellies, self.marks = stage, step, bellies, marks
        self.ending, self.enough = stage.ending, ALL_OF_IT
        self.known: dict[int, Exits] = {}

    @property
    def place(self) -> tuple[int, Ticks]:
        return self.step, self.stage.value("done")


class Exits:
    """Where a day leads from a spot, grouped by the food gained and the wants suffered."""

    def __init__(self, rest: Rest, groups: dict[tuple[int, int], dict[Spot, float]]) -> None:
        self.tallies = rest.tallies
        self.groups = [(*group, list(ends.items())) for group, ends in groups.items()]
        self.work = 1 + len(rest.ends) // 4
        # How often the day is played, in the mean or in a sample.
        self.days: float = 0

    @cached_property
    def draws(self) -> tuple[list[float], list[tuple[Spot, int, int]]]:
        """The running total of the chances, less the last, and the outcome for each."""
        chances = [chance for _, _, ends in self.groups for _, chance in ends]
        outcomes = [(end, food, wants) for food, wants, ends in self.groups for end, _ in ends]
        return list(accumulate(chances[:-1])), outcomes


class Chain:
    def __init__(
        self,
        trip: Expedition,
        table: OddsTable,
        without: tuple[Phase, ...] = (),
        challenges: Callable[[int, int], float] | None = None,
    ) -> None:
        # All that any day has read.
        self.table, self.read = table, 0
        self.days = days = Days(trip, table, without, challenges)
        self.ends = {status: Spot(stage, 0, (), 0) for status, stage in days.endings.items()}
        self.spots: dict[object, Spot] = {}
        self.every: dict[object, Exits] = {}
        self._marks_set: dict[int, set[int]] = {}
        today = days.today
        marks = days.ledger.number(today.marks.settings)
        self.first = self._spot(days.first, today.step, today.bellies, marks)

    def _spot(self, stage: Stage, step: int, bellies: Bellies, marks: int) -> Spot:
        if stage.ending:
            return self.ends[stage.ending]
        key = stage, step, bellies, marks
        return self.spots.get(key) or self.spots.setdefault(key, Spot(*key))

    def exits(self, spot: Spot, stock: int, day: int) -> Exits:
        """The day that follows day `day`. For speed, try `spot.fed` first."""
        if exits := spot.known.get(stock):
            return exits
        step, bellies, marks = spot.step, spot.bellies, spot.marks
        rest = self.days.rest(spot.stage, step, stock, day, bellies, marks)
        # Spots that differ only in marks which the day will write over have the same exits.
        marked = {changes: self.days.ledger.over(marks, changes) for changes in self._set_by(rest)}
        key = id(rest), step, bellies, *marked.values()
        if not (exits := self.every.get(key)):
            groups: dict[tuple[int, int], dict[Spot, float]] = {}
            for (stage, gained, food, fed, changes, wants), chance in rest.ends.items():
                end = self._spot(stage, step + gained, fed or bellies, marked[changes])
                ends = groups.setdefault((food, wants), {})
                ends[end] = ends.get(end, 0) + chance
            exits = self.every[key] = Exits(rest, groups)
            # Where units tire apart, each way of doing so leads to as many again, on every step.
            tired = len({fed for _, _, _, fed, _, _ in rest.ends})
            self.table.foresee(tired * tired * (len(self.days.kinds) - step) * 100 * (tired > 16))
            self.read |= rest.needs.read
            self.table.spend(4 + 2 * len(rest.ends))
        if not rest.needs.read & DATE:
            spot.known[stock] = exits
            if stock >= rest.needs.food:
                spot.enough, spot.fed = rest.needs.food, exits
        return exits

    def _set_by(self, rest: Rest) -> set[int]:
        if id(rest) not in self._marks_set:
            self._marks_set[id(rest)] = {outcome[4] for outcome in rest.ends}
        return self._marks_set[id(rest)]

    def tallies(self) -> list[float]:
        """The encounters, days lost and challenges of all the days played."""
        played, zero = self.every.values(), self.table.certain * 0
        return [sum((it.days * it.tallies[i] for it in played), zero) for i in range(3)]


def as_planned(trip: Expedition) -> Expedition:
    """An exploring party's journey as far as it has chosen and can go."""
    if not trip.exploring:
        return trip
    barred = trip._going.first_barred(trip.route, trip.position)
    if barred is None:
        return evolve(trip, exploring=False)
    route = cut(trip.route, barred)
    if barred <= trip.position:
        return Expedition(trip.party, route, rules=trip.rules, day=trip.day, position=barred)
    return evolve(trip, route=route, exploring=False)
