"""Marching on past the day's hours, at the risk of exhaustion."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from attrs import field, frozen

import hexjourney as hj
from hexjourney import checks


@frozen
class ForcedMarch(hj.HouseRule):
    """Asks the players at dawn for extra hours, in a `"forced_march"` decision.

    At the end of a watch, each unit makes a `"constitution save"` for each whole hour that it has
    marched past `Rules.creature_hours`. A failure is a level of exhaustion. A party on a crewed
    vehicle is not asked, and makes no saves.

    Attributes:
        hours: The extra hours if the players make no choice, as in a forecast.
        most: The most extra hours that the players are offered. If `hours` is greater, it is used
            instead.
        dc: A save's DC is this plus the hours past the usual day.
    """

    hours: int = 0
    most: int = field(default=8, kw_only=True)
    dc: int = field(default=10, kw_only=True)

    def __attrs_post_init__(self) -> None:
        checks.whole(self.hours, "ForcedMarch.hours", 0, 16)
        checks.whole(self.most, "ForcedMarch.most", 0, 16)
        checks.whole(self.dc, "ForcedMarch.dc", 0, 100)

    @cached_property
    def _options(self) -> Mapping[str, str]:
        lines = {
            str(hours): f"The party presses on for {hours} more hour{'s' * (hours > 1)}."
            for hours in range(1, max(self.most, self.hours) + 1)
        }
        return {"0": "", **lines}

    @cached_property
    def _effects(self) -> tuple[hj.Effect | None, ...]:
        return None, *(hj.Effect(hours=int(hours)) for hours in list(self._options)[1:])

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if now.resting or now.party.crewed:
            return None
        prompt, usual = "How many extra hours does the party march today?", str(self.hours)
        hours = table.ask("forced_march", prompt, self._options, default=usual, who="players")
        return self._effects[int(hours)]

    def watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if not now.travelling:
            return None
        usual = now.rules.creature_hours
        if (last := int(now.marched) - usual) <= 0:
            return None
        if (first := max(int(now.marched_before) - usual, 0) + 1) > last or now.party.crewed:
            return None
        modifiers = {unit.name: unit.modifier("constitution") for unit in now.party.units}
        levels: dict[str, int] = {}
        for hour in range(first, last + 1):
            saves = [_save(name, modifier, self.dc + hour) for name, modifier in modifiers.items()]
            for name, passed in zip(modifiers, table.checks(saves), strict=True):
                if not passed:
                    levels[name] = levels.get(name, 0) + 1
        return _tiring(*levels.items()) if levels else None


@lru_cache(maxsize=1024)
def _save(who: str, modifier: int, dc: int) -> hj.Roll:
    return hj.Roll("constitution save", who, modifier=modifier, dc=dc)


@lru_cache(maxsize=1024)
def _tiring(*levels: tuple[str, int]) -> hj.Effect:
    return hj.Effect(exhaustion=dict(levels))
