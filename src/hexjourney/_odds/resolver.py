"""The resolver that follows every outcome of every roll."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Any, TypeVar

from hexjourney._model.dice.notation import Formula
from hexjourney._model.dice.roll_table import Pick, RollTable
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._odds.work import CannotCompute, Work
from hexjourney._play.resolver import SilentResolver, grade

T = TypeVar("T", bound=Hashable)
Odds = Sequence[tuple[Any, float]]
"""Outcomes with their chances: floats or fractions throughout, and the arithmetic is the same."""

# The work of running a branch, and of each roll on it.
_BRANCH_COST, _ROLL_COST = 10, 4
_DEEPEST = 2000
_MOST_SUMS = 2_000_000


class OddsResolver(SilentResolver):
    """Runs a rule again and again, down a different branch of its rolls each time.

    Attributes:
        work: Counts the work, and stops it at the budget.
        around: What `look_around` gives. With `()` a party that would drift stays where it is.
            With `None` a drift is an error, as in play with no map.
        can_drift: Whether there is a map for a drift, which only sampling can follow.
        certain: A probability of 1, as a `Fraction` for exact odds.
        chance: The probability of the branch so far.
        rolls_made: How many rolls the branch has made so far.
    """

    def __init__(
        self,
        exact: bool = False,
        work: Work | None = None,
        around: tuple[Route, ...] | None = None,
        can_drift: bool = False,
    ) -> None:
        super().__init__()
        self.exact, self.work, self.around, self.can_drift = (
            exact,
            work or Work(),
            around,
            can_drift,
        )
        self.certain: float = Fraction(1) if exact else 1.0  # type: ignore[assignment]
        self._odds: dict[object, Odds] = {}
        # A branch is a list of which outcome to take at each roll, with how many each one has.
        self._branch: list[list[int]] = []
        self.rolls_made, self.chance = 0, self.certain

    def branches(self) -> Iterator[None]:
        """Run the rule once for each of these. `chance` is then that of the branch just run."""
        branch: list[list[int]] = []
        self._branch = branch
        while True:
            self.rolls_made, self.chance = 0, self.certain
            yield
            self.work.spend(_BRANCH_COST + _ROLL_COST * self.rolls_made)
            # Go on to the next outcome of the last roll that has one left, as an odometer does.
            while branch and branch[-1][0] + 1 == branch[-1][1]:
                branch.pop()
            if not branch:
                return
            branch[-1][0] += 1

    def follow(self, rule: Callable[[], T]) -> dict[T, float]:
        """Each result that the rule can have with its probability. It may be used in a branch."""
        results: dict[T, float] = {}
        outer = self._branch, self.rolls_made, self.chance
        for _ in self.branches():
            result = rule()
            results[result] = results.get(result, 0) + self.chance
        self._branch, self.rolls_made, self.chance = outer
        return results

    def take(self, odds: Odds) -> Any:
        """The outcome that this branch takes."""
        if self.rolls_made == len(self._branch):
            if self.rolls_made > _DEEPEST:
                raise CannotCompute(f"A rule makes over {_DEEPEST:,} rolls in a row.")
            self._branch.append([0, len(odds)])
        outcome, chance = odds[self._branch[self.rolls_made][0]]
        self.rolls_made += 1
        self.chance *= chance
        return outcome

    def _branch_on(self, request: Roll, learn: Callable[[int], object], kind: object) -> Any:
        """Branch on as much of a roll's total as the rule learns. `kind` says which `learn` is."""
        odds = self._odds.get((request, kind))
        if odds is None:
            ways: Counter[object] = Counter()
            for natural, count in _ways(request.count, request.sides, request._keeps, request.hits):
                ways[learn(natural + request.modifier)] += count
            self.work.spend(len(ways))
            every = request.sides**request.count
            odds = [(it, Fraction(n, every) if self.exact else n / every) for it, n in ways.items()]  # type: ignore[misc]
            self._odds[request, kind] = odds
        return self.take(odds)

    def check(self, request: Roll) -> bool:
        passed: bool = self._branch_on(request, request.is_met_by, "check")
        return passed

    def total(self, request: Roll) -> int:
        total: int = self._branch_on(request, int, "total")
        return total

    def result(self, request: Roll) -> Rolled:
        one_die = Roll(request.purpose, sides=request.sides)
        return from_faces(request, [self.total(one_die) for _ in range(request.count)])

    def grade(self, request: Roll, critical: int) -> int:
        graded: int = self._branch_on(request, lambda it: grade(request, it, critical), critical)
        return graded

    def pick(self, rows: RollTable, purpose: str) -> Pick:
        if rows not in self._odds:
            self._odds[rows] = [(Pick(row), self.certain * it) for row, it in rows.odds.items()]
        picked: Pick = self.take(self._odds[rows])
        return picked

    def look_around(self, place: Hex) -> tuple[Route, ...] | None:
        if self.can_drift:
            raise CannotCompute("A house rule can make the party drift off its route.")
        return self.around


@lru_cache(maxsize=256)
def _ways(count: int, sides: int, keeps: int, hits: int | None) -> tuple[tuple[int, int], ...]:
    """In how many ways the dice that count can come to each number."""
    if count * count * sides > _MOST_SUMS:
        raise CannotCompute(f"{count}d{sides} has too many totals to follow.")
    if hits:
        misses = min(hits - 1, sides)
        ways = (
            comb(count, n) * (sides - misses) ** n * misses ** (count - n) for n in range(count + 1)
        )
        return tuple(pair for pair in enumerate(ways) if pair[1])
    if keeps:
        highest = [face**count - (face - 1) ** count for face in range(1, sides + 1)]
        return tuple(enumerate(highest[::keeps], 1))
    return tuple(enumerate(Formula(((count, sides, 1),), 0).spread(), count))
