"""Which dice a table is rolled on, when its header does not say so outright."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from hexjourney._model.checks import show
from hexjourney._model.dice.notation import Formula, table_dice
from hexjourney._model.errors import HexjourneyError
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._tables.cells import dice_mentioned, totals

Ranges = list[tuple[int, int]]

_STANDARD_SIDES = (4, 6, 8, 10, 12, 20)


def settled(stated: str, hints: list[str], cells: list[str], notes: Notes) -> str:
    """The dice for these cells of totals. `hints` are the titles and lines above the table.

    Raises:
        HexjourneyError: Its dice cannot be read, or nothing says what they are.
    """
    ranges = [pair for cell in cells for pair in totals(cell)]
    if not ranges:
        raise HexjourneyError("No row has a total or a range, such as 4 or 1-3.")
    if stated:
        return _as_meant(stated, ranges)
    mentioned = [(_as_meant(it, ranges), own) for hint in hints for it, own in dice_mentioned(hint)]
    if fitting := min(_fits(mentioned, cells), default=None):
        return fitting[2]
    dice = _from_ranges(cells, ranges)
    read = table_dice(dice)
    if 3 * sum(read.ways(*pair) for pair in _ranges(cells, read)) < 2 * read.outcomes:
        raise HexjourneyError(
            "It names no dice, and its ranges have too many gaps to tell them. Put the dice "
            "above it, as in 2d6."
        )
    if mentioned:
        unfit = show(mentioned[0][0])
        notes.add(f"The dice {unfit} do not fit the rows, so {dice} is taken from its ranges.")
    else:
        notes.add(f"The table names no dice, so {dice} is taken from its ranges.")
    return dice


def readable_dice(hints: list[str]) -> Iterator[tuple[str, Formula]]:
    """The dice in some titles whose odds can be counted."""
    for dice, _ in (it for hint in hints for it in dice_mentioned(hint)):
        with suppress(HexjourneyError):
            yield dice, table_dice(dice)


def _ranges(cells: list[str], dice: Formula) -> Ranges:
    return [pair for cell in cells for pair in totals(cell, dice.least, dice.most)]


def _fits(mentioned: list[tuple[str, bool]], cells: list[str]) -> Iterator[tuple[int, int, str]]:
    """Rank the dice that suit the rows.

    Dice in a title may be for something else, such as how many are met. So only those that are
    set out as the table's own may miss a few rows, and others must fit exactly.
    """
    for position, (dice, own) in enumerate(mentioned):
        try:
            read = table_dice(dice)
        except HexjourneyError:
            if own:
                raise
            continue
        ranges = _ranges(cells, read) or [(0, 0)]
        ends = [end for pair in ranges for end in pair]
        reached = sum(bool(read.ways(*pair)) for pair in ranges)
        if (min(ends), max(ends)) == (read.least, read.most):
            yield 0, position, dice
        elif own and 3 * reached >= 2 * len(ranges) and 2 * max(ends) >= read.most:
            yield 1, position, dice


def _digit_sides(ranges: Ranges) -> tuple[int, ...]:
    """The highest of each digit, if the totals are dice read as digits, as 11 to 66 are."""
    ends = {str(end) for pair in ranges for end in pair}
    width = len(min(ends))
    if len(ends) < 3 or width < 2 or min(ends) != "1" * width:
        return ()
    if not all(re.fullmatch(f"[1-8]{{{width}}}", end) for end in ends):
        return ()
    sides = tuple(max(int(end[place]) for end in ends) for place in range(width))
    return sides if min(sides) > 1 else ()


def _as_meant(dice: str, ranges: Ranges) -> str:
    """People write `d66` and `1d66` both for one die and for two read as digits."""
    if not (found := re.fullmatch("1?d(44|66|666|88)", dice)):
        return dice
    if min(low for low, _ in ranges) < 11:
        return f"1d{found[1]}"
    return f"d{found[1]}" if _digit_sides(ranges) else dice


def _from_ranges(cells: list[str], ranges: Ranges) -> str:
    ends = {end for pair in ranges for end in pair}
    low, high = min(ends), max(ends)
    zeros = max((len(it) for cell in cells for it in re.findall(r"\b0+\b", cell)), default=0)
    if high < 10**zeros and (zeros > 1 or high == 9):
        return f"d{10**zeros}"
    if high > 0 and re.search(r"\b0\W*$", cells[-1]) and ranges[0][0] == 1:
        return f"d{10 ** len(str(high))}"
    if sides := _digit_sides(ranges):
        if (digits := "".join(map(str, sides))) in ("44", "66", "666", "88"):
            return f"d{digits}"
        places = enumerate(reversed(sides))
        return "+".join(f"1d{n}x{10**place}" for place, n in reversed(list(places)))[:-2]
    if 1 < low <= 6 and high % low == 0 and high // low in _STANDARD_SIDES:
        return f"{low}d{high // low}"
    if low == 1 or low == high:
        return f"1d{100 if 90 < high < 100 else max(high, 1)}"
    steps = {b - a for a, b in pairwise([0, *sorted(ends)])}
    if steps == {low} and all(a == b for a, b in ranges):
        return f"1d{len(ends)}x{low}"
    return f"1d{high - low + 1}{low - 1:+}"
