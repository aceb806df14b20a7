"""The figures of each unit that change from day to day, kept apart so they are quick to compare."""

from functools import lru_cache
from typing import NamedTuple

from immutabledict import immutabledict

from hexjourney._model.checks import MOST
from hexjourney._model.party.party import Party
from hexjourney._model.party.units import Unit
from hexjourney._model.values import amended, revised
from hexjourney._play.expedition.profile import Profile


class Condition(NamedTuple):
    """Each field is the field of `Unit` with the same name. The counts are sorted pairs."""

    exhaustion: int = 0
    rations: int = 0
    hp: int | None = None
    counts: tuple[tuple[str, int], ...] = ()


Conditions = tuple[Condition, ...]
"""One for each unit, in the party's order."""


def _condition_of(unit: Unit) -> Condition:
    return Condition(unit.exhaustion, unit.rations, unit.hp, tuple(unit.counts.items()))


def conditions_of(party: Party) -> Conditions:
    return tuple(map(_condition_of, party.units))


def with_conditions(party: Party, conditions: Conditions) -> Party:
    return revised(party, units=tuple(map(_unit_in, party.units, conditions)))


def _unit_in(unit: Unit, condition: Condition) -> Unit:
    exhaustion, rations, hp, counts = condition
    return amended(
        unit, exhaustion=exhaustion, rations=rations, hp=hp, counts=immutabledict(counts)
    )


@lru_cache(maxsize=1024)
def party_of(profile: Profile, conditions: Conditions) -> Party:
    """The profile's party in these conditions. House rules ask for it many times a day."""
    return with_conditions(profile.party, conditions)


@lru_cache(maxsize=4096)
def added_to(condition: Condition, name: str, change: int | None) -> tuple[Condition, int, int]:
    """A condition with one number changed or cleared, and that number before and after."""
    exhaustion, rations, hp, pairs = condition
    counts = dict(pairs)
    before = rations if name == "rations" else hp if name == "hp" else counts.get(name, 0)
    if before is None:
        return condition, 0, 0
    after = 0 if change is None else min(max(before + change, 0), MOST)
    if name == "rations":
        rations = after
    elif name == "hp":
        hp = after
    else:
        pairs = tuple(sorted(pair for pair in (counts | {name: after}).items() if pair[1]))
    return Condition(exhaustion, rations, hp, pairs), before, after
