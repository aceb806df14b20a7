"""Old-school travel: miles a day, a d6 for getting lost and for monsters, and a day of rest."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

import hexjourney as hj
from hexjourney import checks


class _Figures(NamedTuple):
    speed: Fraction
    lost_in_6: int
    monsters_in_6: int


_TERRAINS = {
    "grassland": _Figures(Fraction(1), 1, 1),
    "urban": _Figures(Fraction(1), 1, 1),
    "coastal": _Figures(Fraction(1), 1, 1),
    "forest": _Figures(Fraction(2, 3), 2, 2),
    "hills": _Figures(Fraction(2, 3), 2, 2),
    "desert": _Figures(Fraction(2, 3), 3, 2),
    "mountains": _Figures(Fraction(1, 2), 2, 3),
    "swamp": _Figures(Fraction(1, 2), 3, 3),
}
_MILES, _HEX_MILES, _USUAL_FEET = 24, 6, 30
_ON_A_ROAD = _FORCED = Fraction(3, 2)
_EASY_TO_FOLLOW = frozenset({"road", "trail", "river"})
_DAYS_BETWEEN_RESTS = 6

_MARCHES = {"no": "", "yes": "The party forces the march, and must rest tomorrow."}
_REST = hj.Effect(then="camp")


def old_school(*, miles: int | None = None, house: Iterable[hj.HouseRule] = ()) -> hj.Rules:
    """Travel in the manner of the 1981 Basic and Expert rules, and their descendants.

    Hexes are 6 miles unless the map says otherwise.

    Args:
        miles: The miles that the party covers in a day on clear ground. Without it that is 24 on
            foot, and 24 for each 30 feet of speed if the party rides, flies or swims.
        house: More rules, which run after the game's own.

    Raises:
        HexjourneyError: `miles` is not a whole number from 1 to 1,000.
    """
    return hj.Rules(
        game="old-school play",
        hex_miles=_HEX_MILES,
        foot_hexes=Fraction(_MILES, _HEX_MILES),
        pace_tables=False,
        watches=1,
        watch_names=[""],
        navigation=False,
        foraging=False,
        hunger_levels=0,
        collapse_level=None,
        encounter_die=6,
        encounter_threshold=6,
        road_ignores_first=False,
        terrains=[
            evolve(hj.TERRAINS[name], encounter_threshold=7 - figures.monsters_in_6)
            for name, figures in _TERRAINS.items()
        ],
        nearest_terrains=True,
        house=[OldSchoolTravel(miles), *checks.to_tuple(house)],
    )


@frozen
class OldSchoolTravel(hj.HouseRule):
    """The day's miles, getting lost, foraging on the way, the forced march and the day of rest.

    Players make the `"forced_march"` decision, and see the mark `"days_until_rest"`. A crewed
    vehicle keeps its own speed, and neither forages, forces the march nor rests.

    Attributes:
        miles: As for `old_school`.
    """

    miles: int | None = None

    def __attrs_post_init__(self) -> None:
        if self.miles is not None:
            checks.whole(self.miles, "miles", 1, 1000)

    def pace(self, now: hj.Moment) -> Fraction | int:
        party = now.party
        if party.crewed:
            return 1
        feet = _USUAL_FEET
        if party.carrier not in ("foot", "wagon"):
            feet = min((speed for _, speed in party.movers), default=feet)
        ground = now.terrain if party.medium == "land" else None
        forced = bool(now.marks.get("forced_march"))
        return _factor(self.miles, feet, ground, "road" in now.ways, forced, now.hex_miles)

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if _days_until_rest(now) or now.resting or now.party.crewed:
            return None
        table.note("Rest", "A day of rest is due.")
        return _REST

    def before_watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if not (step := now.ahead):
            return None
        forced = False
        if not now.party.crewed:
            prompt = "Does the party force the march today? It must then rest tomorrow."
            forced = table.ask("forced_march", prompt, _MARCHES, who="players") == "yes"
        lost = step.ways.isdisjoint(_EASY_TO_FOLLOW) and table.check(_lost_check(step.terrain))
        return _setting_out(forced, lost)

    def watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        if not now.travelling or (party := now.party).crewed:
            return _resting_in(_DAYS_BETWEEN_RESTS)
        days = 0 if now.marks.get("forced_march") else max(_days_until_rest(now) - 1, 0)
        search, rations = _foraging(party.lead.name)
        if not table.check(search):
            return _resting_in(days)
        return evolve(_resting_in(days), add=party.share_rations(max(table.roll(rations), 0)))


def _days_until_rest(now: hj.Moment) -> int:
    days = now.marks.get("days_until_rest", _DAYS_BETWEEN_RESTS)
    return checks.whole(days, "The mark 'days_until_rest'")


def _figures(terrain: hj.Terrain) -> _Figures:
    return _TERRAINS[terrain.nearest(_TERRAINS.keys()).name]


@lru_cache(maxsize=1024)
def _factor(
    miles: int | None,
    feet: int,
    ground: hj.Terrain | None,
    road: bool,
    forced: bool,
    hex_miles: Fraction,
) -> Fraction:
    factor = Fraction(miles, _MILES) if miles else Fraction(feet, _USUAL_FEET)
    if ground:
        factor *= _figures(ground).speed * (_ON_A_ROAD if road else 1)
    return factor * (_FORCED if forced else 1) * _HEX_MILES / hex_miles


@lru_cache(maxsize=256)
def _lost_check(terrain: hj.Terrain) -> hj.Roll:
    return hj.Roll("lost", sides=6, dc=_figures(terrain).lost_in_6, under=True, secret=True)


@lru_cache(maxsize=256)
def _foraging(who: str) -> tuple[hj.Roll, hj.Roll]:
    return hj.Roll("forage", who, sides=6, dc=1, under=True), hj.Roll("rations", who, sides=6)


@lru_cache(maxsize=4)
def _setting_out(forced: bool, lost: bool) -> hj.Effect | None:
    return hj.Effect(today={"forced_march": forced}, lost=lost) if forced or lost else None


@lru_cache(maxsize=16)
def _resting_in(days: int) -> hj.Effect:
    return hj.Effect(shown={"days_until_rest": days})
