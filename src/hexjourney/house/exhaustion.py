"""What levels of exhaustion do to rolls and to speed."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from attrs import evolve, frozen

import hexjourney as hj

_NOT_A_CHECK = re.compile(r"(?<![a-z])(save|saving|attack)(?![a-z])", re.IGNORECASE)


@frozen
class Exhaustion(hj.HouseRule):
    """Applies the penalties of exhaustion to each unit's own d20 rolls and to the pace.

    The slowest unit that moves under its own power sets the pace, so a tired rider slows nobody.

    Attributes:
        edition: In `2024`, each level is -2 on a roll and -5 feet of speed. In `2014`, checks have
            disadvantage from level 1, speed is halved from 2, saves and attacks have disadvantage
            from 3, and speed is 0 at 5. A roll is a save or an attack if its purpose says so.
    """

    edition: Literal[2014, 2024] = 2024

    def __attrs_post_init__(self) -> None:
        if type(self.edition) is not int or self.edition not in (2014, 2024):
            raise hj.HexjourneyError(
                f"Exhaustion.edition cannot be {self.edition!r}. Give the number 2024 or 2014."
            )

    def pace(self, now: hj.Moment) -> Fraction | int:
        movers = tuple([(feet, unit.exhaustion) for unit, feet in now.party.movers])
        return _slowed(movers, self.edition) if movers else 1

    def adjust(self, roll: hj.Roll, now: hj.Moment) -> hj.Roll:
        if roll.who != "GM" and roll.sides == 20 and roll.count == 1 and not roll.hits:
            for unit in now.party.units:
                if unit.exhaustion and unit.name == roll.who:
                    return _wearied(roll, unit.exhaustion, self.edition)
        return roll


@lru_cache(maxsize=1024)
def _slowed(movers: tuple[tuple[int, int], ...], edition: int) -> Fraction:
    """The factor on the pace, from each mover's speed in feet and its level."""
    slowest = min(_speed(feet, level, edition) for feet, level in movers)
    return Fraction(slowest, min(feet for feet, _ in movers))


def _speed(feet: int, level: int, edition: int) -> Fraction | int:
    if edition == 2024:
        return max(feet - 5 * level, 0)
    return feet if level < 2 else Fraction(feet, 2) if level < 5 else 0


@lru_cache(maxsize=1024)
def _wearied(roll: hj.Roll, level: int, edition: int) -> hj.Roll:
    if edition == 2024:
        return evolve(roll, modifier=roll.modifier + (2 if roll.under else -2) * level)
    spared = level < 3 and _NOT_A_CHECK.search(roll.purpose)
    return roll if spared else evolve(roll, disadvantage=True)
