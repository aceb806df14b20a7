"""The resolver that follows every outcome of every roll."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from hexjourney._model.dice.notation import Formula
from hexjourney._model.dice.roll_table import Pick, RollTable
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import TooManyStates
from hexjourney._model.world.hexes import Hex
from hexjourney._play.resolver import SilentResolver, grade

T = TypeVar("T", bound=Hashable)
Odds = Sequence[tuple[Any, float]]
"""Outcomes with their chances: floats or fractions throughout, and the arithmetic is the same."""

# Running a branch takes about as long as carrying this many states forward a day.
RUN_COST = 10
_DEEPEST = 2000
_MOST_SUMS = 2_000_000


class OddsResolver(SilentResolver):
    """Runs a rule again and again, down a different branch of its rolls each time."""

    def __init__(self, exact: bool = False, budget: int = 10**12) -> None:
        super().__init__()
        self.exact, self.budget, self.spent = exact, budget, 0
        self.certain: float = Fraction(1) if exact else 1.0  # type: ignore[assignment]
        self._odds: dict[object, Odds] = {}

    def branches(self) -> Iterator[None]:
        """Run the rule once for each of these. `chance` is then that of the branch just run."""
        self._untried: list[list[int]] = [[]]
        while self._untried:
            self._branch, self.depth, self._width = self._untried.pop(), 0, 1
            self.chance = self.certain
            yield
            self.spend(RUN_COST + 4 * self.depth)

    def follow(self, rule: Callable[[], T]) -> dict[T, float]:
        """Each result that the rule can have with its probability."""
        results: dict[T, float] = {}
        for _ in self.branches():
            result = rule()
            results[result] = results.get(result, 0) + self.chance
        return results

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.budget:
            raise self._too_many()

    def foresee(self, work: int) -> None:
        """Refuse now what is sure to pass the budget later."""
        if work > self.budget:
            raise self._too_many()

    def _too_many(self) -> TooManyStates:
        return TooManyStates(
            f"The journey has too many outcomes to follow within a budget of {self.budget:,} "
            "states. Use simulate(expedition), or give forecast a larger budget=."
        )

    def _take(self, odds: Odds, fans_out: bool = True) -> Any:
        # A rule that rolls for each of many units is refused at once, and not at the budget's end.
        self._width *= len(odds) if fans_out else 1
        self.foresee(self._width * (RUN_COST + 4 * self.depth))
        if self.depth > _DEEPEST:
            raise self._too_many()
        if self.depth == len(self._branch):
            self._untried += [[*self._branch, other] for other in range(1, len(odds))]
            self._branch.append(0)
        outcome, chance = odds[self._branch[self.depth]]
        self.depth += 1
        self.chance *= chance
        return outcome

    def _of(self, request: Roll, learn: Callable[[int], object], kind: object) -> Any:
        """Branch on as much of a roll's total as the rule learns."""
        odds = self._odds.get((request, kind))
        if odds is None:
            ways: Counter[object] = Counter()
            for natural, count in _ways(request.count, request.sides, request._keeps):
                ways[learn(natural + request.modifier)] += count
            self.spend(len(ways))
            every = request.sides**request.count
            odds = [(it, Fraction(n, every) if self.exact else n / every) for it, n in ways.items()]  # type: ignore[misc]
            self._odds[request, kind] = odds
        # A failed navigation check ends the march, so a series of them does not multiply.
        return self._take(odds, request.purpose != "navigation" or kind != "check")

    def check(self, request: Roll) -> bool:
        passed: bool = self._of(request, request.is_met_by, "check")
        return passed

    def total(self, request: Roll) -> int:
        total: int = self._of(request, int, "total")
        return total

    def grade(self, request: Roll, critical: int) -> int:
        graded: int = self._of(request, lambda total: grade(request, total, critical), critical)
        return graded

    def pick(self, rows: RollTable, purpose: str) -> Pick:
        if rows not in self._odds:
            self._odds[rows] = [(row, self.certain * it) for row, it in rows.odds.items()]
        return Pick(self._take(self._odds[rows]))

    def look_around(self, place: Hex) -> None:
        raise TooManyStates(
            "A house rule can make the party drift, and a forecast cannot follow it off the "
            "route. Use simulate(expedition, world=...)."
        )


@lru_cache(maxsize=256)
def _ways(count: int, sides: int, keeps: int) -> tuple[tuple[int, int], ...]:
    """In how many ways the dice that count can come to each number."""
    if count * count * sides > _MOST_SUMS:
        raise TooManyStates(f"{count}d{sides} has too many totals to follow. Use simulate.")
    if keeps:
        highest = [face**count - (face - 1) ** count for face in range(1, sides + 1)]
        return tuple(enumerate(highest[::keeps], 1))
    return tuple(enumerate(Formula(((count, sides, 1),), 0).spread(), count))
