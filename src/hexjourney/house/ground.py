"""The pace by terrain, darkness, load and walking speed."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from attrs import field, frozen

import hexjourney as hj
from hexjourney import checks
from hexjourney.house.names import all_folded, by_name, meant
from hexjourney.types import Number


def _factor(given: Any, what: str) -> Fraction:
    return checks.amount(given, what, most=10)


@frozen(init=False, repr=False)
class Ground(hj.HouseRule):
    """Changes the pace by terrain, darkness, load and speed, in either pace table.

    The factors multiply, and the planner takes them into account.

    >>> from hexjourney import house
    >>> house.Ground(pace={"mountains": "1/2"}, darkness=0.75)
    Ground(pace={'mountains': '1/2'}, darkness='3/4')

    Attributes:
        factors: A factor from 0 to 10 for each terrain, by name or `Terrain`. Pass it as `pace=`.
            It does not apply to flyers or to a boat on a river.
        unless: Ways that cancel the terrain's factor, such as `["road", "trail"]`.
        darkness: The factor when the expedition travels in darkness, and in the night's watches.
        encumbered: The factor when anyone is encumbered. In the miles table it replaces the usual
            halving.
        speed: The walking speed, in feet, that gives the usual pace, such as 30. If set, the pace
            of a party on foot or with wagons is in proportion to its slowest walker's speed.
        terrains: The names in `pace` that are your own terrains. You can leave out any that you
            pass as a `Terrain` key.

    Raises:
        HexjourneyError: A name is not a terrain's, or a factor is out of range.
    """

    factors: Mapping[str, Fraction] = field(factory=dict, alias="pace")
    unless: tuple[str, ...] = ()
    darkness: Fraction | None = None
    encumbered: Fraction | None = None
    speed: int | None = None
    terrains: tuple[str, ...] = ()

    def __init__(
        self,
        pace: Mapping[Any, Number] | None = None,
        *,
        unless: Iterable[str] = (),
        darkness: Number | None = None,
        encumbered: Number | None = None,
        speed: int | None = None,
        terrains: Iterable[str | hj.Terrain] = (),
    ) -> None:
        factors = by_name({} if pace is None else pace, "Ground.pace", _factor)
        keys = [key for key in pace or () if isinstance(key, hj.Terrain)]
        own = all_folded([*checks.to_tuple(terrains), *keys])
        for name in sorted(factors.keys() - {*hj.TERRAINS, *own}):
            near = meant(name, [*hj.TERRAINS, *own])
            hint = f"Did you mean {near!r}?" if near else f"Choose from: {', '.join(hj.TERRAINS)}."
            raise hj.HexjourneyError(
                f"{name!r} in Ground.pace is not a terrain. {hint} "
                f"For one of your own, add terrains=[{name!r}]."
            )
        ways = ("road", "trail", "river", "tradewind")
        self.__attrs_init__(
            factors,
            tuple(checks.one_of(way, "Ground.unless", ways) for way in all_folded(unless)),
            None if darkness is None else _factor(darkness, "Ground.darkness"),
            None if encumbered is None else _factor(encumbered, "Ground.encumbered"),
            None if speed is None else checks.whole(speed, "Ground.speed", 5, 1000),
            tuple(name for name in own if name not in hj.TERRAINS),
        )

    def pace(self, now: hj.Moment) -> Fraction | int:
        factor: Fraction | int = 1
        slowed = (terrain := now.terrain.name) in self.factors
        if slowed and now.ways.isdisjoint(self.unless) and _touches(now):
            factor = self.factors[terrain]
        if self.darkness is not None and (now.darkness or now.night) and not now.party.crewed:
            factor *= self.darkness
        if self.encumbered is not None and _is_laden(now.party):
            factor *= self.encumbered / (now.rules.encumbered_factor if now.pace else 1)
        if self.speed and now.party.carrier in ("foot", "wagon"):
            slowest = min((feet for _, feet in now.party.movers), default=0)
            factor *= Fraction(slowest, self.speed)
        return factor

    def __repr__(self) -> str:
        given = {
            "pace": {name: str(factor) for name, factor in self.factors.items()},
            "unless": self.unless,
            "darkness": self.darkness is not None and str(self.darkness),
            "encumbered": self.encumbered is not None and str(self.encumbered),
            "speed": self.speed,
            "terrains": self.terrains,
        }
        return f"Ground({', '.join(f'{name}={it!r}' for name, it in given.items() if it)})"


def _touches(now: hj.Moment) -> bool:
    medium = now.party.medium
    if medium == "air":
        return now.terrain.admits == ("air",)
    return medium == "land" or "sea" in now.terrain.admits


def _is_laden(party: hj.Party) -> bool:
    return any(unit.encumbered for unit in party.units) and not party.crewed
