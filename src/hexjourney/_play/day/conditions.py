"""The figures of each unit that change from day to day, kept apart so they are quick to compare."""

from functools import lru_cache
from typing import NamedTuple

from hexjourney._model.party.party import Party
from hexjourney._model.values import amended
from hexjourney._play.expedition.profile import Profile


class Condition(NamedTuple):
    """Each field is the field of `Unit` with the same name."""

    exhaustion: int = 0
    rations: int = 0


Conditions = tuple[Condition, ...]
"""One for each unit, in the party's order."""


def conditions_of(party: Party) -> Conditions:
    return tuple([Condition(unit.exhaustion, unit.rations) for unit in party.units])


def with_conditions(party: Party, conditions: Conditions) -> Party:
    pairs = zip(party.units, conditions_of(party), conditions, strict=True)
    units = [unit if old == new else amended(unit, **new._asdict()) for unit, old, new in pairs]
    return amended(party, units=tuple(units))


@lru_cache(maxsize=1024)
def party_of(profile: Profile, conditions: Conditions) -> Party:
    """The profile's party in these conditions. House rules ask for it many times a day."""
    return with_conditions(profile.party, conditions)
