"""Mausritter: four watches a day, in each of which the mice travel, forage or rest."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache

from attrs import evolve, frozen

import hexjourney as hj
from hexjourney import checks

_WATCHES = ("morning", "afternoon", "evening", "night")
_ACTIONS = {"travel": "the mice travel", "forage": "the mice forage", "rest": "the mice rest"}
_DIFFICULT = ("hills", "mountains", "swamp")
_LISTED = ("grassland", "urban", "coastal", "forest", "desert", *_DIFFICULT)
_HALF_SPEED = Fraction(1, 2)

_ENCOUNTER_DIE = hj.Roll("encounter", sides=6, secret=True)
_ENCOUNTER, _OMEN = 1, 2

# The highest roll of 2d6 that is poor weather.
_POOR = {"spring": 2, "summer": 5, "autumn": 5, "winter": 8}
_WEATHER_DICE = hj.Roll("weather", sides=6, count=2, secret=True)
_USUAL_STRENGTH = 9

_TRAVELLING = hj.Effect(travel=True)
_WEATHERS = {
    "fair": hj.Effect(shown={"weather": "fair"}),
    "poor": hj.Effect(shown={"weather": "poor"}, today={"poor_weather": True}),
}


def mausritter(*, house: Iterable[hj.HouseRule] = ()) -> hj.Rules:
    """The travel rules of Mausritter. A mouse's Strength is its `modifiers["str"]`, or 9.

    Args:
        house: More rules, which run after the game's own.
    """
    return hj.Rules(
        game="Mausritter",
        hex_miles=1,
        foot_hexes=3,
        creature_hours=18,
        pace_tables=False,
        watches=len(_WATCHES),
        watch_names=_WATCHES,
        navigation=False,
        encounter_checks=False,
        foraging=False,
        hunger_levels=0,
        collapse_level=None,
        house=[MausritterWeather(), MausritterWatches(), *checks.to_tuple(house)],
    )


@frozen
class MausritterWatches(hj.HouseRule):
    """Each watch's `"action"`, the encounter die, and the counts `"Hungry"` and `"Exhausted"`.

    A hex takes one watch, or two in hills, mountains or swamp, or with a river in it. A crewed
    vehicle keeps its own speed, and those aboard rest as it travels at night.
    """

    def pace(self, now: hj.Moment) -> Fraction | int:
        party = now.party
        difficult = now.river or _is_difficult(now.terrain)
        return _HALF_SPEED if difficult and party.medium == "land" and not party.crewed else 1

    def before_watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        watch, can_travel = _WATCHES[now.watch - 1], now.ahead is not None
        night_aboard = watch == "night" and now.party.crewed
        usual = "travel" if can_travel and (watch != "night" or night_aboard) else "rest"
        if watch == "morning" and now.short_of_food:
            usual = "forage"
        prompt, options = _question(watch, can_travel)
        action = table.ask("action", prompt, options, default=usual, who="players")

        face = table.roll(_ENCOUNTER_DIE) if watch in ("morning", "evening") else None
        if face == _OMEN:
            table.note("Omen", "There is an omen for the GM to describe.", secret=True)

        if action == "forage":
            found = sum(table.roll(_foraging(mouse.name)) for mouse in now.party.pcs)
            effect = hj.Effect(travel=False, add=now.party.share_rations(max(found, 0)))
        elif action == "rest" or night_aboard:
            effect = _resting(_fed_with("Exhausted", now), travel=action == "travel")
        else:
            effect = _TRAVELLING
        return _with_an_encounter(effect) if face == _ENCOUNTER else effect

    def dusk(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        add: dict[str, dict[str, int | None]] = {
            name: {"Hungry": None} for name in _fed_with("Hungry", now)
        }
        rested = now.cut_short or now.marks.get("rested")
        for mouse in _mice(now):
            if mouse.name in now.hungry:
                add[mouse.name] = {"Hungry": 1}
            if not rested:
                add.setdefault(mouse.name, {})["Exhausted"] = 1
        return hj.Effect(add=add) if add else None


@frozen
class MausritterWeather(hj.HouseRule):
    """The day's weather by the mark `"season"`, which players see as the mark `"weather"`.

    After each watch of travel in poor weather, each mouse makes a `"strength save"` or gains
    `"Exhausted"`. Those aboard a crewed vehicle are sheltered.
    """

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        season = checks.one_of(now.season, "The mark 'season'", tuple(_POOR))
        weather = "poor" if table.roll(_WEATHER_DICE) <= _POOR[season] else "fair"
        table.note("Weather", f"The weather is {weather}.")
        return _WEATHERS[weather]

    def watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if not now.marks.get("poor_weather") or not now.travelling or now.party.crewed:
            return None
        mice = _mice(now)
        saved = table.checks([_save(mouse.name, _strength(mouse)) for mouse in mice])
        return _exhausting(tuple(it.name for it, ok in zip(mice, saved, strict=True) if not ok))


def _mice(now: hj.Moment) -> list[hj.Unit]:
    return [unit for unit in now.party.units if unit.is_person]


def _fed_with(condition: str, now: hj.Moment) -> tuple[str, ...]:
    """The mice who have this condition and ate today, which is what it takes to clear it."""
    return tuple(
        it.name for it in _mice(now) if condition in it.counts and it.name not in now.hungry
    )


def _strength(mouse: hj.Unit) -> int:
    return mouse.modifiers.get("str", mouse.modifiers.get("strength", _USUAL_STRENGTH))


@lru_cache(maxsize=256)
def _is_difficult(terrain: hj.Terrain) -> bool:
    return terrain.nearest(_LISTED).name in _DIFFICULT


@cache
def _question(watch: str, can_travel: bool) -> tuple[str, Mapping[str, str]]:
    offered = [action for action in _ACTIONS if can_travel or action != "travel"]
    lines = {action: f"{watch.capitalize()}: {_ACTIONS[action]}." for action in offered}
    return f"What do the mice do in the {watch} watch?", lines


@lru_cache(maxsize=256)
def _foraging(who: str) -> hj.Roll:
    return hj.Roll("rations", who, sides=3)


@lru_cache(maxsize=256)
def _save(who: str, strength: int) -> hj.Roll:
    return hj.Roll("strength save", who, dc=strength, under=True)


@lru_cache(maxsize=256)
def _resting(recovering: tuple[str, ...], travel: bool) -> hj.Effect:
    add = {name: {"Exhausted": None} for name in recovering}
    return hj.Effect(travel=travel, today={"rested": True}, add=add)


@lru_cache(maxsize=256)
def _exhausting(names: tuple[str, ...]) -> hj.Effect | None:
    return hj.Effect(add={name: {"Exhausted": 1} for name in names}) if names else None


@lru_cache(maxsize=256)
def _with_an_encounter(effect: hj.Effect) -> hj.Effect:
    return evolve(effect, encounter=True)
