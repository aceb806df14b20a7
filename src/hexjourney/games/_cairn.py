"""Cairn, second edition: three watches a day, paths that take whole watches, and an event die."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from attrs import frozen

import hexjourney as hj
from hexjourney import checks

_WATCHES = ("morning", "afternoon", "night")
_ACTIONS = {
    "travel": "the party travels",
    "explore": "the party explores",
    "supply": "the party looks for supplies",
    "camp": "the party makes camp",
}
_SUPPLY_DICE, _MEALS_IN_A_RATION = (4, 6, 8, 10, 12), 3


class _Path(NamedTuple):
    watches: int
    lost_in_6: int


_ROAD, _TRAIL, _WILDERNESS = _Path(0, 0), _Path(1, 2), _Path(2, 3)

# The watches that each terrain adds to a step.
_EASY, _TOUGH, _PERILOUS = range(3)
_TERRAINS = {
    **dict.fromkeys(["grassland", "urban", "coastal"], _EASY),
    **dict.fromkeys(["forest", "desert", "hills"], _TOUGH),
    **dict.fromkeys(["mountains", "swamp"], _PERILOUS),
}

# The weather for each face of a d6.
_WEATHER = {
    "spring": ("nice", "fair", "fair", "unpleasant", "inclement", "extreme"),
    "summer": ("nice", "nice", "fair", "unpleasant", "inclement", "extreme"),
    "autumn": ("fair", "fair", "unpleasant", "inclement", "inclement", "extreme"),
    "winter": ("fair", "unpleasant", "inclement", "inclement", "extreme", "extreme"),
}
_WEATHER_DIE = hj.Roll("weather", sides=6, secret=True)
_COSTS = {
    "watch": "The party waits out the weather, and loses the watch.",
    "fatigue": "The party pushes on through the weather.",
}

_EVENTS = ("encounter", "sign", "environment", "loss", "exhaustion", "discovery")
_EVENT_DIE = hj.Roll("event", sides=6, secret=True)

_TRAVELLING, _STAYING = hj.Effect(travel=True), hj.Effect(travel=False)
_EXPLORING, _ENCOUNTER = hj.Effect(travel=False, find=1), hj.Effect(encounter=True)
_SLEEPLESS = hj.Effect(today={"sleepless": True})


def cairn(*, house: Iterable[hj.HouseRule] = ()) -> hj.Rules:
    """The wilderness rules of Cairn, second edition. Each step between hexes is a short path.

    Args:
        house: More rules, which run after the game's own.
    """
    own = CairnWatches(), CairnWeather(), CairnPaths(), CairnEvent(), CairnEvent(second=True)
    return hj.Rules(
        game="Cairn",
        foot_hexes=2,
        creature_hours=16,
        pace_tables=False,
        one_step_a_watch=True,
        watches=len(_WATCHES),
        watch_names=_WATCHES,
        navigation=False,
        encounter_checks=False,
        foraging=False,
        hunger_levels=0,
        collapse_level=None,
        house=[*own, *checks.to_tuple(house)],
    )


@frozen
class CairnWatches(hj.HouseRule):
    """Each watch's `"action"`, and the count `"Fatigue"` for a day without camp or food.

    Players see the mark `"missed_camp"` after a day without camp. Those aboard a crewed vehicle
    sleep as it travels at night, which counts as making camp.
    """

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if not now.marks.get("missed_camp"):
            return None
        table.note("Camp", "After a day without camp, the terrain is a step harder.")
        return _SLEEPLESS

    def before_watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        watch = _WATCHES[now.watch - 1]
        can_travel = now.ahead is not None and not now.marks.get("stormbound")
        night_aboard = watch == "night" and now.party.crewed
        usual = "travel" if can_travel and (watch != "night" or night_aboard) else "camp"
        if watch == "morning" and now.short_of_food:
            usual = "supply"
        prompt, options = _question(watch, can_travel)
        action = table.ask("action", prompt, options, default=usual, who="players")

        if action == "explore":
            return _EXPLORING
        if action == "supply":
            party = now.party
            rations = max(table.roll(_supplies(party.lead.name, len(party.pcs))), 0)
            meals = rations * _MEALS_IN_A_RATION
            table.note("Supplies", f"At three meals to a ration, that is {meals} days of food.")
            return hj.Effect(travel=False, add=party.share_rations(meals))
        if action == "camp" or night_aboard:
            tired = [unit.name for unit in now.party.units if "Fatigue" in unit.counts]
            fed = tuple([name for name in tired if name not in now.hungry])
            return _camping(fed, travel=action == "travel")
        return _TRAVELLING

    def dusk(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        camped = bool(now.cut_short or now.marks.get("camped"))
        if camped and not now.hungry:
            return _ending_the_day((), camped)
        tired = tuple([name for name in _people(now) if name in now.hungry or not camped])
        return _ending_the_day(tired, camped)


@frozen
class CairnWeather(hj.HouseRule):
    """The day's weather by the mark `"season"`, which players see as the mark `"weather"`.

    Bad weather takes its toll in the day's first watch of travel. Where that is a watch or a
    `"Fatigue"`, players choose in a `"weather_cost"` decision. Only catastrophic weather hinders a
    crewed vehicle.
    """

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        season = checks.one_of(now.season, "The mark 'season'", tuple(_WEATHER))
        weather = _row(_WEATHER[season], table.roll(_WEATHER_DIE))
        if weather == "extreme" and now.marks.get("weather") in ("extreme", "catastrophic"):
            weather = "catastrophic"
        words, effect = _day_of(weather)
        table.note("Weather", words)
        return effect

    def before_watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        toll = now.marks.get("weather_toll")
        if not toll or not now.travelling or now.party.crewed:
            return None
        if toll == "both":
            table.note("Weather", "The party struggles against the weather, and loses the watch.")
        else:
            prompt = "Does the weather cost the party this watch, or one Fatigue each?"
            toll = table.ask("weather_cost", prompt, _COSTS, who="players")
        return _paying(() if toll == "watch" else _people(now), travel=toll == "fatigue")

    def pace(self, now: hj.Moment) -> int:
        return 0 if now.marks.get("stormbound") else 1


@frozen
class CairnPaths(hj.HouseRule):
    """A step takes one watch, and more for its path and its terrain.

    On beginning a step off the road there is a secret `"lost"` check, which can cost the watch.
    Flyers and swimmers take one watch, a crewed vehicle keeps its own speed, and none gets lost.
    """

    def pace(self, now: hj.Moment) -> Fraction | int:
        if not _on_the_ground(now.party):
            return 1
        harder = bool(now.marks.get("harsh_weather")) + bool(now.marks.get("sleepless"))
        return _speed(_path(now.ways), now.terrain, harder)

    def before_watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if not now.travelling or not (step := now.ahead) or step.begun:
            return None
        chance = _path(step.ways).lost_in_6
        if chance and _on_the_ground(now.party) and table.check(_lost_check(chance)):
            table.note("Lost", "The party gets lost, and spends the watch finding its way.")
            return _STAYING
        return None


@frozen
class CairnEvent(hj.HouseRule):
    """A secret `"event"` die after each watch. The GM narrates any result but an encounter.

    Attributes:
        second: Whether this is the second die, which is rolled only for travel at night.
    """

    second: bool = False

    def __attrs_post_init__(self) -> None:
        checks.instance(self.second, "CairnEvent.second", bool)

    def watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if self.second and not (now.night and now.travelling):
            return None
        event = _row(_EVENTS, table.roll(_EVENT_DIE))
        table.note("Event", f"Event: {event}.", secret=True)
        return _ENCOUNTER if event == "encounter" else None


def _row(rows: tuple[str, ...], total: int) -> str:
    """Another rule may have put a modifier on the die, so the total can be off either end."""
    return rows[min(max(total, 1), len(rows)) - 1]


def _people(now: hj.Moment) -> tuple[str, ...]:
    return tuple([unit.name for unit in now.party.units if unit.is_person])


def _on_the_ground(party: hj.Party) -> bool:
    return party.carrier in ("foot", "wagon", "mounted")


def _path(ways: frozenset[str]) -> _Path:
    return _ROAD if "road" in ways else _TRAIL if "trail" in ways else _WILDERNESS


@lru_cache(maxsize=1024)
def _speed(path: _Path, terrain: hj.Terrain, harder: int) -> Fraction:
    difficulty = min(_TERRAINS[terrain.nearest(_TERRAINS.keys()).name] + harder, _PERILOUS)
    return Fraction(1, 1 + path.watches + difficulty)


@cache
def _question(watch: str, can_travel: bool) -> tuple[str, Mapping[str, str]]:
    offered = [action for action in _ACTIONS if can_travel or action != "travel"]
    lines = {action: f"{watch.capitalize()}: {_ACTIONS[action]}." for action in offered}
    return f"What does the party do in the {watch} watch?", lines


@cache
def _lost_check(chance: int) -> hj.Roll:
    return hj.Roll("lost", sides=6, dc=chance, under=True, secret=True)


@lru_cache(maxsize=256)
def _supplies(who: str, pcs: int) -> hj.Roll:
    return hj.Roll("rations", who, sides=_SUPPLY_DICE[: max(pcs, 1)][-1])


@cache
def _day_of(weather: str) -> tuple[str, hj.Effect]:
    """What the log says of this weather, and what it does for the day."""
    toll = {"unpleasant": "either", "inclement": "either", "extreme": "both"}.get(weather, "")
    harsh, stormbound = weather in ("inclement", "extreme"), weather == "catastrophic"
    result = ", so the terrain is a step harder" * harsh + ", so nobody can travel" * stormbound
    today: dict[str, str | bool]
    today = {"weather_toll": toll, "harsh_weather": harsh, "stormbound": stormbound}
    return f"The weather is {weather}{result}.", hj.Effect(shown={"weather": weather}, today=today)


def _fatigue(names: tuple[str, ...], change: int | None) -> dict[str, dict[str, int | None]]:
    return {name: {"Fatigue": change} for name in names}


@lru_cache(maxsize=256)
def _paying(tired: tuple[str, ...], travel: bool) -> hj.Effect:
    return hj.Effect(travel=travel, today={"weather_toll": ""}, add=_fatigue(tired, 1))


@lru_cache(maxsize=256)
def _camping(fed: tuple[str, ...], travel: bool) -> hj.Effect:
    return hj.Effect(travel=travel, today={"camped": True}, add=_fatigue(fed, None))


@lru_cache(maxsize=256)
def _ending_the_day(tired: tuple[str, ...], camped: bool) -> hj.Effect:
    return hj.Effect(shown={"missed_camp": not camped}, add=_fatigue(tired, 1))
