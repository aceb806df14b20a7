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


@attrs.frozen
class Watches(hj.HouseRule):
    """A whole small game."""

    def before_watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        options = {"search": "The party searches the hex.", "rest": "The party rests."}
        if now.ahead:
            options = {"travel": "The party travels.", **options}
        usual = "travel" if now.ahead and now.watch < 3 else "rest"
        action = table.ask("action", "What now?", options, default=usual, who="players")
        if action == "search":
            return hj.Effect(travel=False, find=True)
        if action == "rest":
            return hj.Effect(travel=False, today={"rested": True})
        off_road = "road" not in now.ahead.ways
        return hj.Effect(
            travel=True,
            lost=off_road and table.check(hj.Roll("lost", sides=6, dc=1, under=True, secret=True)),
        )

    def dusk(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        tired = [
            pc.name
            for pc in now.party.pcs
            if pc.name in now.hungry or not (now.arrived or now.marks.get("rested"))
        ]
        return hj.Effect(add={name: {"Fatigue": 1} for name in tired})


WATCHES = hj.Rules(
    watches=3,
    watch_names=["morning", "afternoon", "night"],
    creature_hours=16,
    hunger_levels=0,
    navigation=False,
    encounter_checks=False,
    foraging=False,
    house=[Watches()],
)


def rule(**methods: Callable[..., object]) -> hj.HouseRule:
    """A rule named Odd from plain functions, for one test."""
    return type("Odd", (hj.HouseRule,), {name: staticmethod(it) for name, it in methods.items()})()


def giving(moment: str, **effect: object) -> hj.HouseRule:
    return rule(**{moment: lambda table, now: hj.Effect(**effect)})


def house(*rules: hj.HouseRule, **fields: object) -> hj.Rules:
    return hj.Rules(house=rules, **fields)
