"""Every way that a day can end, found by running its phases down every branch.

After each phase that rolls, equal states merge. What is left of the day from a state is worked
out once, and used again wherever all that it read is the same: the steps that it looked at, as
much food as it counted on, and the date, place, hunger and each mark only if something asked.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from hexjourney._odds.mark_sets import Ledger
from hexjourney._odds.resolver import OddsTable
from hexjourney._play.day.phases import Phase, phases
from hexjourney._play.day.today import BELLIES, DATE, MARKS, PLACE, STOCK, Bellies, Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status

RAN_OUT, HUNGRY = 1, 2
ALL_OF_IT = 10**9


class Needs(NamedTuple):
    """What the rest of a day depends on: the things read, and how many steps and days of food."""

    read: int
    steps: int
    food: int
    marks: frozenset[str]


class Stage:
    """A point in a day, as the next phase and the state of its course. Or a journey's end."""

    __slots__ = ("course", "ending", "known", "phase")

    def __init__(self, phase: int, course: tuple[Any, ...], ending: Status | None = None) -> None:
        self.phase, self.course, self.ending = phase, course, ending
        self.known: dict[Needs, dict[object, Rest]] = {}

    def value(self, name: str) -> Any:
        return self.course[Today.COURSE.index(name)]


Outcome = tuple[Stage, int, int, Bellies | None, int, int]
"""Where a day has got to: the steps and food gained, new bellies, marks set and wants suffered."""


class Rest(NamedTuple):
    """What is left of a day. `tallies` are the encounters, days lost and challenges to expect."""

    needs: Needs
    ends: dict[Outcome, float]
    tallies: tuple[float, float, float]


_save = attrgetter(*Today.COURSE)
_NO_NEEDS = Needs(0, 0, 0, frozenset())


class Days:
    def __init__(
        self,
        trip: Expedition,
        table: OddsTable,
        without: tuple[Phase, ...],
        challenges: Callable[[int, int], float] | None = None,
    ) -> None:
        """`challenges` gives how many to expect from so many cards in so many hours."""
        self.table, self.today = table, Today(table, trip)
        before_dusk, dusk = phases(self.today, *without)
        self.phases, self.dusk = before_dusk + dusk, len(before_dusk)
        self.challenges = challenges
        # The last step is of a kind of its own, since it arrives.
        numbers: dict[object, int] = {}
        kinds = [numbers.setdefault(kind, len(numbers)) for kind in trip.route._kinds]
        self.kinds = (*kinds[:-1], *(~kind for kind in kinds[-1:]))
        self.stages: dict[tuple[int, tuple[Any, ...]], Stage] = {}
        self.endings = {status: Stage(0, (), status) for status in Status}
        self.ledger = Ledger()
        self.first = self._stage(0)

    def rest(
        self, stage: Stage, step: int, stock: int, day: int, bellies: Bellies, marks: int
    ) -> Rest:
        for needs, known in stage.known.items():
            if rest := known.get(self._key(needs, step, stock, day, bellies, marks)):
                return rest
        rest = self._work_out(stage, step, stock, day, bellies, marks)
        key = self._key(rest.needs, step, stock, day, bellies, marks)
        stage.known.setdefault(rest.needs, {})[key] = rest
        return rest

    def _key(
        self, needs: Needs, step: int, stock: int, day: int, bellies: Bellies, marks: int
    ) -> object:
        read, steps, food, names = needs
        return (
            step if read & PLACE else self.kinds[step : step + steps],
            stock if stock < food else food,
            read & DATE and day,
            read & BELLIES and bellies,
            marks if read & MARKS else names and self.ledger.only(marks, names),
        )

    def _work_out(
        self, stage: Stage, step: int, stock: int, day: int, bellies: Bellies, marks: int
    ) -> Rest:
        """Run on to the first phase that rolls or reads, and add the rest of the day to that."""
        needs, middles, tallies = self._run(stage, step, stock, day, bellies, marks)
        (read, steps, food, names), over = needs, self.ledger.over
        encounters, days_lost, challenges = tallies
        ends: dict[Outcome, float] = {}
        for middle, chance in middles.items():
            later, gained, eaten, fed, marked, wants = middle
            if not later.phase:
                ends[middle] = ends.get(middle, 0) + chance
                continue
            needs, rest, more = self.rest(
                later,
                step + gained,
                stock + eaten,
                day,
                fed or bellies,
                over(marks, marked) if marked else marks,
            )
            if needs is not _NO_NEEDS:
                read |= needs.read
                steps = max(steps, needs.steps and needs.steps + gained)
                food = max(food, needs.food and needs.food - eaten)
                names |= self.ledger.unset(needs.marks, marked) if marked else needs.marks
            encounters += chance * more[0]
            days_lost += chance * more[1]
            challenges += chance * more[2]
            self.table.spent += len(rest)
            for (last, on, ate, bellied, noted, wanted), share in rest.items():
                noted = over(marked, noted) if noted else marked
                end = last, gained + on, eaten + ate, bellied or fed, noted, wants | wanted
                ends[end] = ends.get(end, 0) + chance * share
        needs = Needs(read, steps, food, names) if read or steps or food else _NO_NEEDS
        return Rest(needs, ends, (encounters, days_lost, challenges))

    def _run(
        self, stage: Stage, step: int, stock: int, day: int, bellies: Bellies, marks: int
    ) -> tuple[Needs, dict[Outcome, float], tuple[float, float, float]]:
        today, table, dusk, end = self.today, self.table, self.dusk, len(self.phases)
        middles: dict[Outcome, float] = {}
        encounters = days_lost = challenges = table.certain * 0
        read, looked, least_stock, before = 0, -1, stock, self.ledger.marks[marks]
        today.marks_read.clear()
        for _ in table.branches():
            today.restore(stage.course)
            today.step, today.stock, today.bellies, today.marks = step, stock, bellies, before
            today.day = day + (stage.phase > 0)
            today.read = today.encounters = today.days_lost = 0
            today.ran_out, today.hungry, today.marks_set = False, False, ()
            today.looked, today.least_stock, phase = looked, least_stock, stage.phase
            while phase < end and not (table.depth or today.read):
                self.phases[phase](today)
                phase = dusk if today.over and phase < dusk else phase + 1

            read, looked = read | today.read, max(looked, today.looked)
            least_stock = today.least_stock
            chance = table.chance
            if today.encounters or today.days_lost:
                encounters += chance * today.encounters
                days_lost += chance * today.days_lost
            if phase == end and today.dealt and self.challenges:
                hours = -(-today.clock // today.going.hour_ticks)
                challenges += chance * self.challenges(today.dealt, hours)
            middle = (
                self._stage(phase) if phase < end else self._tomorrow(),
                today.step - step,
                today.stock - stock,
                None if today.bellies is bellies else today.bellies,
                self.ledger.number(today.marks_set) if today.marks_set else 0,
                today.ran_out * RAN_OUT + today.hungry * HUNGRY,
            )
            middles[middle] = middles.get(middle, 0) + chance
            table.spent += 3 * middle[1]
        food = ALL_OF_IT if read & STOCK else stock - least_stock
        needs = Needs(read, max(looked - step + 1, 0), food, frozenset(today.marks_read))
        return needs, middles, (encounters, days_lost, challenges)

    def _tomorrow(self) -> Stage:
        today = self.today
        if ending := today.ending:
            return self.endings[ending]
        today.wake()
        # Being lost at dawn changes no odds, unless there is someone to take notice of it.
        if not (today.belief or today.going.tasks or today.rules.house):
            today.lost = False
        return self._stage(0)

    def _stage(self, phase: int) -> Stage:
        key = phase, _save(self.today)
        return self.stages.get(key) or self.stages.setdefault(key, Stage(*key))
