"""Lists whose items are not simply one result each: steps, percentages and folded columns."""

import re
from fractions import Fraction

from attrs import evolve

from hexjourney.formats._tables.cells import dice_mentioned, totals
from hexjourney.formats._tables.dice import readable_dice
from hexjourney.formats._tables.rows import Item

_STEP = re.compile(r"\W{0,3}(roll (an? )?\d*d\d+|if\b[^.]{0,80}\broll)\b", re.IGNORECASE)
_ABOVE_STEPS = re.compile(r"\b(procedure|(the|these|following) steps)\b|^steps:?$", re.IGNORECASE)
_PER_CENT = r"(\d{1,3}(?:\.\d{1,3})?) ?%"
_LEADING = re.compile(rf"[*_(]{{0,2}}{_PER_CENT}[*_):]{{0,3}} (?:[-\u2013\u2014] )?")
_TRAILING = re.compile(rf"(?::| [-\u2013\u2014])? \(?{_PER_CENT}\)?$")


def are_steps(items: list[Item], hints: list[str]) -> bool:
    """Whether a list tells the GM what to roll. One with dice named above it is a table."""
    if any(map(dice_mentioned, hints)):
        return False
    steps = sum(bool(_STEP.match(item.text)) for item in items)
    return steps == len(items) or bool(steps and any(map(_ABOVE_STEPS.search, hints)))


def percentages(items: list[Item]) -> list[tuple[Item, Fraction]]:
    """Each item without its chance, and that chance, if all have one and they make about 100."""
    shares = []
    for item in items:
        found = _LEADING.match(item.text) or _TRAILING.search(item.text)
        if item.roll or not found:
            return []
        text = item.text[: found.start()] + item.text[found.end() :]
        shares.append((evolve(item, text=text), Fraction(found[1])))
    return shares if 98 <= sum(share for _, share in shares) <= 102 else []


def unfolded(items: list[Item], hints: list[str]) -> list[Item]:
    """A table printed in two halves pastes as `1 wolf 5 elk`. Its dice show that it is one."""
    if not (last := totals(items[-1].roll)):
        return items
    left, right, reached = [], [], last[-1][1]
    for item in items:
        found = re.search(rf"\s(0?{reached + 1}(?:[-\u2013](\d{{1,4}}))?)[.:)]?\s+", item.text)
        left.append(evolve(item, text=item.text[: found.start()]) if found else item)
        if found:
            right.append(Item(item.line, found[1], item.text[found.end() :]))
            reached = totals(found[1], 1, 100)[0][1]
    whole = len(right) >= max(len(items) - 1, 2) and any(
        it.most == reached for _, it in readable_dice(hints)
    )
    return left + right if whole else items
