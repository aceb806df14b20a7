"""A stock of water, and thirst."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import field, frozen

import hexjourney as hj
from hexjourney import checks


def _terrains(given: Iterable[hj.Terrain | str]) -> tuple[hj.Terrain, ...]:
    return tuple(map(checks.to_terrain, checks.to_tuple(given)))


@frozen
class Water(hj.HouseRule):
    """Tracks a stock of water in days, which players see as the mark `"water"`. It starts full.

    At dusk the party drinks one day's worth, or as many as the mark `"water_need"` says. If it has
    less than half of that, each unit gains a level of exhaustion. Meals do not remove those levels
    until the party has had a full day's water.

    Attributes:
        days: How much the party can carry.
        sources: The terrains where it fills up and drinks freely, by name or `Terrain`.
        rivers: Whether a hex with a river is a source too.
    """

    days: int = 5
    sources: tuple[hj.Terrain, ...] = field(default=("urban",), converter=_terrains, kw_only=True)
    rivers: bool = field(default=True, kw_only=True)

    def __attrs_post_init__(self) -> None:
        checks.whole(self.days, "Water.days")
        checks.instance(self.rivers, "Water.rivers", bool)

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        stock = self._fill(table, now) if self._at_a_source(now) else self._stock(now)
        if not now.marks.get("thirsty"):
            return _showing(stock)
        thirst = _thirst(now)
        held = {unit.name: min(thirst[unit.name], unit.exhaustion) for unit in now.party.units}
        return hj.Effect(shown={"water": stock}, marks=_marks(held), lingering=held)

    def enter(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        return _showing(self._fill(table, now)) if self._at_a_source(now) else None

    def dusk(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        need = checks.whole(now.marks.get("water_need", 1), "The mark 'water_need'")
        if self._at_a_source(now):
            drunk, stock = need, self._fill(table, now)
        else:
            drunk = min(need, stock := self._stock(now))
            stock -= drunk
        dry = 2 * drunk < need
        short = "The party goes thirsty. " if dry else "Water runs short. " if drunk < need else ""
        table.note("Water", f"{short}Water left: {stock} day{'s' * (stock != 1)}.")
        if not (dry or now.marks.get("thirsty")):
            return _showing(stock)
        thirst = _thirst(now)
        levels = dict.fromkeys(thirst, int(dry))
        marks = _marks({name: 0 if drunk == need else had + dry for name, had in thirst.items()})
        return hj.Effect(shown={"water": stock}, marks=marks, exhaustion=levels)

    def _at_a_source(self, now: hj.Moment) -> bool:
        if not now.can_find:
            return False
        here = now.terrain.name
        return (self.rivers and now.river) or any(land.name == here for land in self.sources)

    def _stock(self, now: hj.Moment) -> int:
        return checks.whole(now.marks.get("water", self.days), "The mark 'water'")

    def _fill(self, table: hj.Table, now: hj.Moment) -> int:
        if (stock := self._stock(now)) < self.days:
            table.note("Water", "The party fills its waterskins.")
        return max(stock, self.days)


@lru_cache(maxsize=256)
def _showing(stock: int) -> hj.Effect:
    return hj.Effect(shown={"water": stock})


def _thirst(now: hj.Moment) -> dict[str, int]:
    """How many of each unit's levels are from thirst."""
    return {unit.name: int(now.marks.get(f"thirst: {unit.name}", 0)) for unit in now.party.units}


def _marks(thirst: dict[str, int]) -> dict[str, int]:
    marks = {f"thirst: {name}": levels for name, levels in thirst.items()}
    return {**marks, "thirsty": any(thirst.values())}
