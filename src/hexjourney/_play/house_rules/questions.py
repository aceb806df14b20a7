"""The two questions that house rules answer with no dice, and the rolls that they adjust."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve

from hexjourney._model.checks import amount, instance, show
from hexjourney._model.dice.rolls import Roll, Rolled, as_made
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.today import Today
from hexjourney._play.events import Settled, Skipped
from hexjourney._play.expedition.profile import Check, unless_passive
from hexjourney._play.house_rules.blame import blame
from hexjourney._play.house_rules.moment import Moment

_GREATEST_FACTOR = 1000

Speed = tuple[int, int]
"""A factor on the pace, as a numerator and a denominator."""
FULL_SPEED, STANDSTILL = (1, 1), (0, 1)


def speed(today: Today) -> Speed:
    """The product of the rules' factors on the believed step."""
    now, top, bottom = Moment(today, "step ahead"), 1, 1
    for rule in today.house.pace:
        try:
            factor = rule.pace(now)
            if type(factor) is int and factor == 1:
                continue
            if type(factor) is not Fraction and type(factor) is not int:
                factor = amount(factor, "The factor")
            faster, slower = factor.as_integer_ratio()
            if not 0 <= faster <= _GREATEST_FACTOR * slower:
                amount(factor, "The factor", most=_GREATEST_FACTOR)
        except Exception as error:
            raise blame(rule, "pace", error) from error
        top, bottom = top * faster, bottom * slower
    return (top, bottom) if top else STANDSTILL


def as_asked(roll: Roll) -> Roll:
    """A caller's roll as house rules are shown it: with one die, though it has advantage."""
    edge = instance(roll, "The roll", Roll).advantage or roll.disadvantage
    doubled = edge and roll.count == 2 and not roll.hits
    return evolve(roll, count=1 if doubled else roll.count, id="") if doubled or roll.id else roll


def adjusted(today: Today, roll: Roll, of_step: bool = False) -> Roll | Settled:
    """The roll to make once each rule has seen it, unless one of them settles it.

    For a roll `of_step`, such as a navigation check, the rules are shown the hex being entered.
    """
    if rules := today.journey.profile.adjusters[roll.purpose]:
        now = Moment(today, "step ahead" if of_step else "believed hex")
        for rule in rules:
            try:
                changed = rule.adjust(roll, now)
                if changed is roll:
                    continue
                if isinstance(changed, bool) and roll.dc is not None:
                    return Settled(as_made(roll), changed)
                roll = _checked(roll, changed)
            except Exception as error:
                raise blame(rule, "adjust", error) from error
    return as_made(roll) if roll.advantage or roll.disadvantage else roll


def _checked(roll: Roll, changed: object) -> Roll:
    if isinstance(changed, bool):
        raise HexjourneyError(f"The {roll.purpose} roll has no DC to settle. Give the roll back.")
    if not isinstance(changed, Roll):
        raise HexjourneyError(f"It gave {show(changed)}. Give the roll back, or True or False.")
    if changed.dc is None and roll.dc is not None:
        raise HexjourneyError(f"It took the DC from the {roll.purpose} check. Leave it one.")
    return changed


def leader_passes(today: Today, check: Check, of_step: bool) -> bool:
    """There is no roll when passive Survival meets the DC, and it follows the adjusted roll."""
    roll: Roll | Skipped | Settled = check.plain
    if today.house.adjust:
        ruled = adjusted(today, check.asked, of_step)
        if isinstance(ruled, Settled):
            roll = ruled
        elif ruled is not check.asked:
            roll = unless_passive(check.purpose, ruled, today.rules)
    if isinstance(roll, Roll):
        return bool(today.resolver.check(roll))
    today.log(roll)
    return isinstance(roll, Skipped) or roll.success


def passes(today: Today, roll: Roll, of_step: bool = False) -> bool:
    return success(today, adjusted(today, roll, of_step))


def total_of(today: Today, roll: Roll, of_step: bool = False) -> int:
    return total(today, adjusted(today, roll, of_step))


def each_passes(today: Today, rolls: Iterable[Roll], of_step: bool = False) -> list[bool]:
    made = together(today, [adjusted(today, roll, of_step) for roll in rolls])
    return [success(today, roll) for roll in made]


def each_total(today: Today, rolls: Iterable[Roll]) -> list[int]:
    return [total(today, it) for it in together(today, [adjusted(today, roll) for roll in rolls])]


def each_grade(today: Today, rolls: Iterable[Roll]) -> list[int]:
    """The navigators' checks: 1 for a success, 0 for a failure and -1 for a critical one."""
    critical = today.rules.critical_failure
    return [
        today.resolver.grade(roll, critical) if isinstance(roll, Roll) else success(today, roll)
        for roll in together(today, [adjusted(today, roll, of_step=True) for roll in rolls])
    ]


# The rest take rolls that the rules have already adjusted.


def together(today: Today, rolls: list[Roll | Settled]) -> list[Roll | Settled]:
    """Announce rolls that are made together, so that they can be answered in any order."""
    if today.in_full and not today.quirks.one_at_a_time:
        today.resolver.expect([roll for roll in rolls if isinstance(roll, Roll)])
    return rolls


def success(today: Today, roll: Roll | Settled) -> bool:
    if isinstance(roll, Roll):
        return bool(today.resolver.check(roll))
    today.log(roll)
    return roll.success


def total(today: Today, roll: Roll | Settled) -> int:
    """A roll that is settled comes to its DC, or misses it by one."""
    if isinstance(roll, Roll):
        return today.resolver.total(roll)
    today.log(roll)
    return (roll.roll.dc or 0) + (0 if roll.success else 1 if roll.roll.under else -1)


def result(today: Today, roll: Roll | Settled) -> Rolled:
    if isinstance(roll, Roll):
        return today.resolver.result(roll)
    return Rolled(roll.roll, (), total(today, roll), roll.success)
