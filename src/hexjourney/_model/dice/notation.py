"""Dice and ranges as tables print them: `2d6`, `d4+1`, `1d6x10`, `d66`, `96-00`."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod

from attrs import frozen

from hexjourney._model.checks import MOST, show
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.errors import HexjourneyError

MOST_DICE = 1000
# Several dice have their odds counted total by total.
MOST_MIXED_DICE = 100
WIDEST_SPREAD = 10_000

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d)"
_TIMES = r"\s?[x\u00d7*]\s?"
_DIE = rf"(\d{{0,9}})d([1-9]\d{{0,8}}(?!\d)|%)(?:{_TIMES}({_NUMBER})|(?!\w))"
_TERM = rf"(?:{_DIE}|({_NUMBER})(?!d\d))"
_SIGNED_TERM = re.compile(rf"([-\u2212]?)\s?{_TERM}", re.IGNORECASE)
_FORMULA = re.compile(rf"{_TERM}(?:\s?[-+\u2212]\s?{_TERM})*", re.IGNORECASE)
# In prose a hyphen between spaces is punctuation.
IN_PROSE = re.compile(rf"(?<!\w){_DIE}(?:(?:\s?[+\u2212]\s?|-){_TERM})*", re.IGNORECASE)
_DIGIT_DICE = re.compile(r"d(44|66|666|88)", re.IGNORECASE)

_RANGE = re.compile(r"(-?\d{1,7})(?:\s*(?:[-\u2010-\u2015\u2212~]{1,2}|to|\.\.)\s*(-?\d{1,7}))?")
_UPWARD = re.compile(
    r"(\d{1,7})\s*(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|\u2265)\s*(\d{1,7})"
)
_DOWNWARD = re.compile(
    r"(\d{1,7})\s*(?:-|(?:or|and) (?:less|lower|below|under))|(?:<=|\u2264)\s*(\d{1,7})"
)


@frozen(slots=False)
class Formula:
    """A sum of dice, each group being (count, sides, multiplier), and a bonus."""

    groups: tuple[tuple[int, int, int], ...]
    bonus: int

    @property
    def count(self) -> int:
        return sum(count for count, _, _ in self.groups)

    @property
    def least(self) -> int:
        return self.bonus + sum(n * min(times, sides * times) for n, sides, times in self.groups)

    @property
    def most(self) -> int:
        return self.bonus + sum(n * max(times, sides * times) for n, sides, times in self.groups)

    @property
    def outcomes(self) -> int:
        return prod(sides**count for count, sides, _ in self.groups)

    def roll(self, purpose: str, make: Callable[[Roll], Rolled]) -> int:
        """The total, with each group of dice as one secret roll of the GM's."""
        total = self.bonus
        for count, sides, times in self.groups:
            total += times * (make(_dice(purpose, count, sides)).total if sides > 1 else count)
        return total

    def ways(self, low: int, high: int) -> int:
        """How many of the outcomes total from `low` to `high`."""
        least = self.least
        first, last = max(low, least) - least, min(high, self.most) - least
        if first > last:
            return 0
        if self.count == 1:
            step = abs(self.groups[0][2])
            return last // step - (first - 1) // step
        return self._ways_below[last + 1] - self._ways_below[first]

    @cached_property
    def _ways_below(self) -> tuple[int, ...]:
        return tuple(accumulate(self.spread(), initial=0))

    def spread(self) -> list[int]:
        """How many of the outcomes give each total, from the least up."""
        ways = [1]
        for count, sides, times in self.groups:
            step = abs(times)
            for _ in range(count):
                running = ways + [0] * (step * (sides - 1))
                for i in range(step, len(running)):
                    running[i] += running[i - step]
                ways = [a - b for a, b in zip(running, [0] * (step * sides) + running)]  # noqa: B905
        return ways


@lru_cache(maxsize=256)
def _dice(purpose: str, count: int, sides: int) -> Roll:
    return Roll(purpose, sides=sides, count=count, secret=True)


def formula(written: str) -> Formula:
    """Read dice notation. `d66` is two dice read as digits, and `1d66` is one die."""
    plain = " ".join(written.split())
    if digits := _DIGIT_DICE.fullmatch(plain):
        places = reversed(range(len(digits[1])))
        return Formula(tuple((1, int(digits[1][0]), 10**place) for place in places), 0)
    groups, bonus = [], 0
    terms = _SIGNED_TERM.findall(plain) if _FORMULA.fullmatch(plain) else []
    for minus, count, sides, times, number in terms:
        factor = int((times or number or "1").replace(",", "")) * (-1 if minus else 1)
        if number:
            bonus += factor
        elif factor and int(count or 1):
            groups.append((int(count or 1), 100 if sides == "%" else int(sides), factor))
    if not terms:
        raise HexjourneyError(
            f"{show(written)} is not dice. Write them as 'd100', '2d6', '1d8+1d12' or 'd66'."
        )
    read = Formula(tuple(groups), bonus)
    if read.count > MOST_DICE or any(sides > MOST for _, sides, _ in groups):
        raise HexjourneyError(
            f"{show(written)} is past the limit of {MOST_DICE:,} dice of {MOST:,} sides. "
            "Roll fewer and multiply, as in '2d6x100'."
        )
    return read


def table_dice(written: str) -> Formula:
    """Read the dice of a table, whose odds must be counted."""
    read = formula(written)
    if not read.groups:
        raise HexjourneyError(f"{show(written)} has no dice. Write them as 'd100' or '2d6'.")
    if read.count > 1 and (read.count > MOST_MIXED_DICE or read.most - read.least > WIDEST_SPREAD):
        raise HexjourneyError(
            f"A table takes at most {MOST_MIXED_DICE} dice, whose totals span at most "
            f"{WIDEST_SPREAD:,}, not {show(written)}. Use fewer dice, or one large die."
        )
    return read


def span(written: str, least: int, most: int) -> tuple[int, int] | None:
    """The totals that a range such as `96-00` or `12+` means, for dice with these extremes."""

    def number(digits: str) -> int:
        # The top face of a d10 is printed 0, and that of a d100 is printed 00.
        top: int = 10 ** len(digits)
        return top if not digits.strip("0") and least > 0 and most == top else int(digits)

    plain = " ".join(written.lower().split())
    if found := _RANGE.fullmatch(plain):
        return number(found[1]), number(found[2] or found[1])
    if found := _UPWARD.fullmatch(plain):
        low = int(found[1] or found[2])
        return low, max(low, most)
    if found := _DOWNWARD.fullmatch(plain):
        high = int(found[1] or found[2])
        return min(high, least), high
    return None
