"""Dice and ranges as tables print them: `2d6`, `d4+1`, `1d6x10`, `d66`, `96-00`."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from math import prod

from attrs import frozen

from hexjourney._model.checks import MOST, show
from hexjourney._model.dice.patterns import lazy_pattern
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.errors import HexjourneyError

MOST_DICE = 1000
# Several dice have their odds counted total by total.
MOST_MIXED_DICE = 100
WIDEST_SPREAD = 10_000

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d)"
_TIMES = r"\s?[x\u00d7*]\s?"
_SIGN = r"\s?[-+\u2212\u2013]\s?"
# German tables write W for d.
_FACES = r"[dw](?:[1-9]\d{0,8}(?!\d)|%)"
DIE = rf"\d{{0,9}}{_FACES}(?:{_TIMES}{NUMBER}(?![dw]\d)|(?=[cgs]p\b|ft\b)|(?!\w))"
_SIMPLE = rf"(?:{DIE}|{NUMBER}(?![dw]\d))"
_BRACKETED = rf"\( ?{_SIMPLE}(?:{_SIGN}{_SIMPLE})* ?\)"
SCALED = rf"{_BRACKETED}{_TIMES}{NUMBER}(?![dw]\d)|{NUMBER}{_TIMES}{_BRACKETED}"
TERM = rf"(?:{SCALED}|{_SIMPLE})"
_ANY_TERM = rf"(?:{SCALED}|{_BRACKETED}|{_SIMPLE})"
_FORMULA = lazy_pattern(rf"{_ANY_TERM}(?:{_SIGN}{_ANY_TERM})*", re.IGNORECASE)
_SIGNED_TERM = lazy_pattern(rf"([-\u2212\u2013]?) ?({_ANY_TERM})", re.IGNORECASE)
_DIGIT_DICE = lazy_pattern(r"[dw](44|66|666|88)", re.IGNORECASE)

_TOTAL = r"([-+]?\d{1,7})"
_RANGE = lazy_pattern(rf"{_TOTAL}(?:\s*(?:[-\u2010-\u2015~]{{1,2}}|to|\.\.)\s*{_TOTAL})?")
_UPWARD = lazy_pattern(
    r"(\d{1,7})\s*(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|\u2265)\s*(\d{1,7})"
)
_DOWNWARD = lazy_pattern(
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
    if not _FORMULA.fullmatch(plain):
        raise HexjourneyError(
            f"{show(written)} is not dice that can be read. Write a sum, such as 'd100', '2d6', "
            "'1d8+1d12', '(1d4+1)x10' or 'd66'."
        )
    terms = list(_terms(plain.lower().replace(",", ""), 1))
    groups = tuple(term for term in terms if term[0] and term[2])
    read = Formula(groups, sum(factor for _, sides, factor in terms if not sides))
    if read.count > MOST_DICE or any(sides > MOST for _, sides, _ in groups):
        raise HexjourneyError(
            f"{show(written)} is past the limit of {MOST_DICE:,} dice of {MOST:,} sides. "
            "Roll fewer and multiply, as in '2d6x100'."
        )
    return read


def _terms(plain: str, scale: int) -> Iterator[tuple[int, int, int]]:
    """The count, sides and multiplier of each term. A plain number has no count and no sides."""
    for minus, term in _SIGNED_TERM.findall(plain):
        factor = -scale if minus else scale
        if inside := re.search(r"\((.*)\)", term):
            outside = re.search(r"\d+", term.replace(inside[0], ""))
            yield from _terms(inside[1], factor * int(outside[0] if outside else 1))
        elif die := re.fullmatch(r"(\d*)[dw](\d+|%)\D*(\d*)", term):
            sides = 100 if die[2] == "%" else int(die[2])
            yield int(die[1] or 1), sides, factor * int(die[3] or 1)
        else:
            yield 0, 0, factor * int(term)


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
        # The top face of a d10 is printed 0, and that of a d100 is printed 00 or 0.
        on_top = not digits.strip("0") and least > 0 and most in (10, 100, 1000, 10_000)
        return most if on_top else int(digits)

    plain = " ".join(written.lower().replace("\u2212", "-").split())
    if found := _RANGE.fullmatch(plain):
        return number(found[1]), number(found[2] or found[1])
    if found := _UPWARD.fullmatch(plain):
        low = int(found[1] or found[2])
        return low, max(low, most)
    if found := _DOWNWARD.fullmatch(plain):
        high = int(found[1] or found[2])
        return min(high, least), high
    return None
