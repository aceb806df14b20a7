"""The roll to return."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal, get_args

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    COUNT,
    MODIFIER,
    Number,
    each_is,
    field_is,
    instance,
    one_of,
    show,
    suggest,
    to_fraction,
    to_tuple,
)
from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.gear import Item
from hexjourney._model.party.units import Unit
from hexjourney._model.rules import STANDARD, Fate, Rules
from hexjourney._model.values import figure
from hexjourney._play.decisions import Decide, Decision
from hexjourney._play.resolver import Resolver
from hexjourney._play.versions import CURRENT, Quirks

Path = Literal["dangerous", "arduous"]
"""The kind of way home. A dangerous path deals damage, and an arduous one costs load."""


@frozen
class WayHome:
    """One PC's way home, as `ways_home` gives it.

    Attributes:
        pc: Who goes home.
        modifier: Their highest modifier, with proficiency.
        miles: How far home is.
        days: How long the way takes.
        path: `"dangerous"` deals damage and `"arduous"` costs load.
        hp: Their current hit points, if these differ from the unit's.
        inventory: What they carry, for the list of things dropped.
        rules: The rules in force.
    """

    pc: Unit = field(validator=field_is(instance, Unit))
    modifier: int = field(validator=MODIFIER)
    miles: Fraction = field(converter=to_fraction, validator=AMOUNT)
    days: Fraction = field(converter=to_fraction, validator=AMOUNT)
    path: Path = field(validator=field_is(one_of, Path))
    hp: int | None = field(default=None, validator=optional(COUNT))
    inventory: tuple[Item, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Item)
    )
    rules: Rules = field(default=STANDARD, validator=field_is(instance, Rules))

    def __attrs_post_init__(self) -> None:
        if self.pc.role != "pc":
            raise HexjourneyError(f"{self.pc.name} is not a PC. Only PCs roll to return.")


@frozen(repr=False)
class Homecoming:
    """How one PC got home.

    Attributes:
        who: The PC's name.
        miles: The length of the way.
        days: The days that it takes, rounded up.
        dc: The DC of the roll. A PC who is already home does not roll.
        total: The total rolled, or `None` if already home.
        success: Whether they got home without loss.
        damage: The damage from a dangerous path. It ignores armour and cannot be healed or avoided.
        hp_left: Their hit points afterwards, if any were given.
        fate: `"unconscious"` or `"dead"`, if they set out or were left at 0 HP.
        load_lost: The load that an arduous path costs.
        dropped: The items that make up that load, if an inventory was given.
        fee_gp: What they pay.
        events: The rolls.
    """

    who: str
    miles: Fraction
    days: int
    dc: int
    total: int | None = None
    success: bool = True
    damage: int = 0
    hp_left: int | None = None
    fate: Fate | None = None
    load_lost: int = 0
    dropped: tuple[Item, ...] = ()
    fee_gp: Fraction = Fraction(0)
    events: tuple[Rolled, ...] = ()

    def __repr__(self) -> str:
        loss = f"{self.damage} damage" if self.damage else f"{self.load_lost} load lost"
        if self.fate and not (self.damage or self.load_lost):
            loss = self.fate
        fee = figure(self.fee_gp)
        return f"<Homecoming of {self.who}: {'safe' if self.success else loss}, {fee} gp>"


def roll_to_return(
    pc: Unit,
    dice: Dice,
    *,
    modifier: int,
    miles: Number,
    days: Number,
    path: Path,
    hp: int | None = None,
    inventory: Iterable[Item] = (),
    rules: Rules = STANDARD,
    decide: Decide | None = None,
) -> Homecoming:
    """Send one PC home with a single roll, given the distance and the days that it takes.

    >>> import hexjourney as hj
    >>> mira, dice = hj.Unit.pc("Mira", level=3), hj.ScriptedDice([4])
    >>> hj.roll_to_return(mira, dice, modifier=5, miles=24, days=1, path="arduous")
    <Homecoming of Mira: 2 load lost, 72 gp>

    Args:
        pc: Who goes home.
        dice: The dice that make every roll.
        modifier: Their highest modifier, with proficiency.
        miles: How far home is.
        days: How long the way takes.
        path: `"dangerous"` deals damage and `"arduous"` costs load.
        hp: Their hit points now. It defaults to the unit's.
        inventory: What they carry, for the list of things dropped.
        rules: The rules in force.
        decide: Makes the GM's decisions about a PC at 0 HP and about which items are dropped.

    Raises:
        HexjourneyError: The unit is not a PC, or a figure, a face or a choice is impossible.
    """
    way = WayHome(pc, modifier, miles, days, path, hp, inventory, rules)
    return go_home(Resolver(dice, decide), way)


def go_home(resolver: Resolver, way: WayHome, quirks: Quirks = CURRENT) -> Homecoming:
    pc, rules, days = way.pc, way.rules, math.ceil(way.days)
    hp = pc.hp if way.hp is None else way.hp
    dc = min(rules.return_dc + rules.return_dc_per_day * days, rules.return_max_dc)
    if not way.miles and not days:
        return Homecoming(pc.name, way.miles, days, dc, hp_left=hp)

    rolls = [resolver.roll(Roll("return", pc.name, modifier=way.modifier, dc=dc))]
    short = max(dc - rolls[0].total, 0)
    dice = short * rules.dice_per_point if way.path == "dangerous" else 0
    load = short * rules.load_per_point if way.path == "arduous" else 0
    if dice:
        rolls.append(resolver.roll(Roll("damage", pc.name, rules.damage_die, dice)))
    damage = rolls[1].total if dice else 0
    hp_left = None if hp is None else max(hp - damage, 0)
    down_already = hp == 0 and not quirks.hurt_at_zero_hp
    fate = rules.at_zero_hp if down_already else None
    if damage and hp_left == 0 and not down_already:
        fate = _fate(resolver, way)
    pays = short or rules.fee_on_success
    return Homecoming(
        pc.name,
        way.miles,
        days,
        dc,
        total=rolls[0].total,
        success=not (short or fate),
        damage=damage,
        hp_left=hp_left,
        fate=fate,
        load_lost=load,
        dropped=_drop(resolver, way, load) if load and way.inventory else (),
        fee_gp=rules.return_fee_gp * (pc.level or 0) * way.miles if pays else Fraction(0),
        events=tuple(rolls),
    )


def _fate(resolver: Resolver, way: WayHome) -> Fate:
    prompt = f"{way.pc.name} is at 0 HP. Are they left unconscious, or dead?"
    decision = Decision("zero_hp", "GM", prompt, get_args(Fate), way.rules.at_zero_hp)
    fate: Fate = resolver.decide(decision, lambda it: one_of(it, "The fate at 0 HP", Fate))
    return fate


def _drop(resolver: Resolver, way: WayHome, load: int) -> tuple[Item, ...]:
    """The least valuable and least secure go first, and arms last, unless the GM says otherwise."""
    order = sorted(way.inventory, key=lambda it: (not it.load, it.arms, it.value_gp, it.secured))
    proposed, shed = [], Fraction(0)
    for item in order:
        if item.load and shed < load:
            proposed.append(item.name)
            shed += item.load

    def read(names: Any) -> tuple[Item, ...]:
        left, dropped = list(order), []
        for name in to_tuple(names):
            held = [item.name for item in left]
            if name not in held:
                raise HexjourneyError(
                    f"{way.pc.name} has no {show(name)} left to drop. {suggest(name, held)}"
                )
            dropped.append(left.pop(held.index(name)))
        return tuple(dropped)

    prompt = f"{way.pc.name} loses {load} load. List the items that are dropped."
    options = tuple(item.name for item in order)
    return resolver.decide(Decision("drop", "GM", prompt, options, tuple(proposed)), read)
