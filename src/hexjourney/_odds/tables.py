"""Tables that roll no dice: one follows every outcome of a rule, and one passes every check."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from hexjourney._model.dice.rolls import Roll, from_total
from hexjourney._play.table import Table, grade

T = TypeVar("T", bound=Hashable)
Odds = tuple[tuple[int, Fraction, float], ...]


def _forget(event: object) -> None:
    """Nobody reads the log of a day that is only supposed."""


class SureTable(Table):
    """Every check passes."""

    def __init__(self) -> None:
        self.asks, self.decider, self.log = False, None, _forget

    def check(self, request: Roll) -> bool:
        return True


class OddsTable(SureTable):
    """Runs a rule again and again, down a different branch of its rolls each time."""

    def __init__(self, exact: bool) -> None:
        super().__init__()
        self.exact = exact
        # Floats or fractions throughout, and typed as floats since the arithmetic is the same.
        self.certain: float = Fraction(1) if exact else 1.0  # type: ignore[assignment]

    def follow(self, rule: Callable[[], T]) -> dict[T, float]:
        """Each result that the rule can have at this table, with its probability."""
        results: dict[T, float] = {}
        self._untried: list[list[int]] = [[]]
        while self._untried:
            self._branch, self._depth, self._chance = self._untried.pop(), 0, self.certain
            result = rule()
            results[result] = results.get(result, 0) + self._chance
        return results

    def check(self, request: Roll) -> bool:
        return self.grade(request, 0) > 0

    def grade(self, request: Roll, critical: int) -> int:
        edge = request.advantage - request.disadvantage
        odds = _odds(request.sides, request.modifier, request.dc, edge, critical)
        if self._depth == len(self._branch):
            self._untried += [[*self._branch, other] for other in range(1, len(odds))]
            self._branch.append(0)
        outcome, exactly, roughly = odds[self._branch[self._depth]]
        self._depth += 1
        self._chance *= exactly if self.exact else roughly
        return outcome


@lru_cache(maxsize=1024)
def _odds(sides: int, modifier: int, dc: int | None, edge: int, critical: int) -> Odds:
    """The chance of each grade of a check, by grading every face as play would."""
    roll = Roll("navigation", sides=sides, modifier=modifier, dc=dc)
    ways: Counter[int] = Counter()
    for face in range(1, sides + 1):
        # Of two dice, this many pairs keep the face.
        pairs = sides + edge * (2 * face - 1 - sides)
        ways[grade(from_total(roll, face + modifier), critical)] += pairs
    return tuple((key, Fraction(n, sides**2), n / sides**2) for key, n in ways.items())
