"""House rules as a user's own file would have them."""

from collections.abc import Callable
from fractions import Fraction

import attrs

import hexjourney as hj


@attrs.frozen
class Storms(hj.HouseRule):
    dc: int = 6

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        storm = table.check(hj.Roll("storm", sides=6, dc=self.dc, secret=True))
        if storm:
            table.note("weather", "A storm blows all day.")
        return hj.Effect(marks={"storm": storm})

    def pace(self, now: hj.Moment) -> Fraction:
        return Fraction(1, 2) if now.marks.get("storm") else Fraction(1)

    def adjust(self, roll: hj.Roll, now: hj.Moment) -> hj.Roll | bool:
        hard = now.marks.get("storm") and roll.purpose == "navigation"
        return attrs.evolve(roll, modifier=roll.modifier - 2) if hard else roll


def rule(**methods: Callable[..., object]) -> hj.HouseRule:
    """A rule named Odd from plain functions, for one test."""
    return type("Odd", (hj.HouseRule,), {name: staticmethod(it) for name, it in methods.items()})()


def giving(moment: str, **effect: object) -> hj.HouseRule:
    return rule(**{moment: lambda table, now: hj.Effect(**effect)})


def house(*rules: hj.HouseRule, **fields: object) -> hj.Rules:
    return hj.Rules(house=rules, **fields)
