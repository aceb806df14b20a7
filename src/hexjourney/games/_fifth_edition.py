"""Fifth edition, 2024: three paces that the terrain limits, forced marches and exhaustion."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from attrs import evolve, frozen

import hexjourney as hj
from hexjourney import checks
from hexjourney.house import Exhaustion, ForcedMarch

_SLOW, _NORMAL, _FAST = range(3)
_PACES = {"careful": _SLOW, None: _NORMAL, "normal": _NORMAL, "fast": _FAST}
_MILES = (18, 24, 30)
_HEX_MILES, _USUAL_FEET = 6, 30

# The fastest pace, the Forage DC and the Navigation DC.
_TERRAINS = {
    "arctic": (_NORMAL, 20, 10),
    "coastal": (_NORMAL, 10, 5),
    "desert": (_NORMAL, 20, 10),
    "forest": (_NORMAL, 10, 15),
    "grassland": (_FAST, 15, 5),
    "hills": (_NORMAL, 15, 10),
    "mountains": (_SLOW, 20, 15),
    "swamp": (_SLOW, 10, 15),
    "underdark": (_NORMAL, 20, 10),
    "urban": (_NORMAL, 20, 15),
    "ocean": (_NORMAL, 15, 10),
}


def fifth_edition(*, house: Iterable[hj.HouseRule] = ()) -> hj.Rules:
    """The 2024 rules of fifth edition, with the standard checks at that game's DCs.

    The expedition's `pace` is normal if it has none, and slow is `"careful"`. Hexes are 6 miles
    unless the map says otherwise.

    Args:
        house: More rules, which run after the game's own.
    """
    return hj.Rules(
        game="fifth edition",
        hex_miles=_HEX_MILES,
        foot_hexes=Fraction(_MILES[_NORMAL], _HEX_MILES),
        pace_tables=False,
        terrains=[_with_dcs(terrain) for terrain in hj.TERRAINS.values()],
        house=[FifthEditionPace(), ForcedMarch(), Exhaustion(), *checks.to_tuple(house)],
    )


@frozen
class FifthEditionPace(hj.HouseRule):
    """Slow, normal and fast are 18, 24 and 30 miles a day, as far as the terrain allows.

    A road allows one pace more. Choosing fast gives disadvantage on Survival, and choosing slow
    gives advantage. Flyers and swimmers go by their speed, at 24 miles for each 30 feet.
    """

    def pace(self, now: hj.Moment) -> Fraction | int:
        party = now.party
        if party.crewed:
            return 1
        if party.medium == "land":
            fastest = _figures(now.terrain)[0] + ("road" in now.ways)
            return _factor(min(_PACES[now.pace], fastest), _USUAL_FEET, now.hex_miles)
        return _factor(_NORMAL, min(feet for _, feet in party.movers), now.hex_miles)

    def adjusts(self, purpose: str) -> bool:
        return purpose.lower() in ("navigation", "forage", "survival")

    def adjust(self, roll: hj.Roll, now: hj.Moment) -> hj.Roll:
        pace = _PACES[now.pace]
        return roll if pace == _NORMAL or now.resting else _at_pace(roll, pace)


@lru_cache(maxsize=256)
def _figures(terrain: hj.Terrain) -> tuple[int, int, int]:
    return _TERRAINS[terrain.nearest(_TERRAINS.keys()).name]


@lru_cache(maxsize=16)
def _with_dcs(terrain: hj.Terrain) -> hj.Terrain:
    _, forage, navigation = _figures(terrain)
    return evolve(terrain, forage_dc=forage, navigation_dc=navigation)


@lru_cache(maxsize=256)
def _factor(pace: int, feet: int, hex_miles: Fraction) -> Fraction:
    return Fraction(_MILES[pace] * feet, _MILES[_NORMAL] * _USUAL_FEET) * _HEX_MILES / hex_miles


@lru_cache(maxsize=1024)
def _at_pace(roll: hj.Roll, pace: int) -> hj.Roll:
    return evolve(roll, advantage=True) if pace == _SLOW else evolve(roll, disadvantage=True)
