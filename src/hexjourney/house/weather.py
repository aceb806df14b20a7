"""The day's weather, and what it does."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from attrs import Factory, evolve, field, frozen

import hexjourney as hj
from hexjourney import checks
from hexjourney.house.names import DEFAULT, all_folded, by_name, folded, meant, to_tables
from hexjourney.types import Mark

_PURPOSES = ("navigation", "forage", "encounter", "stealth", "explore")
_SEASONS = {it: it for it in ("spring", "summer", "autumn", "winter")} | {"fall": "autumn"}
_ROLLED, _TOMORROW = "weather_rolled", "weather_tomorrow"


def _pace(given: int | float | str | Fraction) -> Fraction:
    return checks.amount(given, "WeatherKind.pace", most=10)


def _modifiers(given: Mapping[str, int]) -> Mapping[str, int]:
    return by_name(given, "WeatherKind.modifiers", lambda it, at: checks.whole(it, at, -100, 100))


@frozen(kw_only=True)
class WeatherKind:
    """What one kind of weather does.

    Attributes:
        pace: A factor on the pace, from 0 to 10.
        modifiers: Added to rolls, by their purpose, as in `{"navigation": -2}`.
        disadvantage: The purposes of the rolls that have disadvantage.
        water: The days of water that a day of it uses, under the `Water` rule.
    """

    pace: Fraction = field(default=Fraction(1), converter=_pace)
    modifiers: Mapping[str, int] = field(factory=dict, converter=_modifiers)
    disadvantage: tuple[str, ...] = field(default=(), converter=all_folded)
    water: int = 1

    def __attrs_post_init__(self) -> None:
        checks.whole(self.water, "WeatherKind.water", 0, 100)
        for purpose in (*self.modifiers, *self.disadvantage):
            if " " not in purpose and (near := meant(purpose, _PURPOSES)):
                raise hj.HexjourneyError(f"No roll is for {purpose!r}. Did you mean {near!r}?")


@frozen
class _Hindrance:
    """A `WeatherKind` in a form that is quick to look up.

    `rolls` has the modifier for each purpose that it touches, and whether there is disadvantage.
    """

    pace: Fraction | int
    rolls: dict[str, tuple[int, bool]]

    @classmethod
    def of(cls, kind: WeatherKind) -> "_Hindrance":
        purposes = (*kind.modifiers, *kind.disadvantage)
        rolls = {it: (kind.modifiers.get(it, 0), it in kind.disadvantage) for it in purposes}
        return cls(1 if kind.pace == 1 else kind.pace, rolls)


# This climate is our own. Its paces are halves, which keeps a forecast's positions few.
_TEMPERATE = to_tables(
    {
        season: hj.RollTable.weighted("Weather", weights)
        for season, weights in {
            "spring": {"clear": 11, "rain": 7, "storm": 2},
            "summer": {"clear": 13, "heat": 5, "storm": 2},
            "autumn": {"clear": 9, "rain": 6, "fog": 3, "storm": 2},
            "winter": {"clear": 8, "fog": 3, "snow": 7, "blizzard": 2},
        }.items()
    }
)
_TEMPERATE_KINDS = {
    "rain": WeatherKind(modifiers={"navigation": -1}),
    "heat": WeatherKind(water=2),
    "fog": WeatherKind(disadvantage=["navigation"]),
    "storm": WeatherKind(pace="1/2", disadvantage=["forage", "navigation"]),
    "snow": WeatherKind(pace="1/2", disadvantage=["forage"]),
    "blizzard": WeatherKind(pace=0, disadvantage=["forage"]),
}


def _kinds(given: Mapping[str, WeatherKind]) -> Mapping[str, WeatherKind]:
    return by_name(given, "Weather.kinds", lambda it, at: checks.instance(it, at, WeatherKind))


def _usual_kinds(rule: "Weather") -> Mapping[str, WeatherKind]:
    return _TEMPERATE_KINDS if rule.tables == _TEMPERATE else {}


@frozen(slots=False)
class Weather(hj.HouseRule):
    """Rolls the weather each dawn. Players see it in the log and as the mark `"weather"`.

    `Weather()` uses the library's own temperate climate, with the seasons `"spring"`, `"summer"`,
    `"autumn"` and `"winter"`. To choose the next dawn's weather, for example so that two parties
    share it, set the mark `"weather_tomorrow"` to a row's text.

    Attributes:
        tables: The tables by season, chosen by the mark `"season"`. A name such as `"Fall weather"`
            applies to that season, and `"default"` to any other. A single table applies to all.
        after: Tables by yesterday's weather. When one matches, it is used instead of the season's.
        kinds: What each weather does, by its row's text. A row that is not here does nothing.
            Default: our own kinds with our own tables, and none with any others.
        season: The season of an expedition that has no such mark.

    Raises:
        HexjourneyError: `after` or `kinds` names a weather that no table gives, or no table is
            for a season.
    """

    tables: Mapping[str, hj.RollTable] = field(default=_TEMPERATE, converter=to_tables)
    after: Mapping[str, hj.RollTable] = field(factory=dict, converter=to_tables, kw_only=True)
    kinds: Mapping[str, WeatherKind] = field(
        default=Factory(_usual_kinds, takes_self=True), converter=_kinds, kw_only=True
    )
    season: str = field(default="spring", converter=folded, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self.tables:
            raise hj.HexjourneyError("Weather has no tables. Give one, or {season: RollTable}.")
        if len(self.tables) > 1 and not self._seasons.keys() & {
            self.season,
            DEFAULT,
            *_SEASONS.values(),
        }:
            raise hj.HexjourneyError(
                f"None of the tables {', '.join(map(repr, self.tables))} is for a season. Give one "
                "of them alone, name them by season, or give season= the name of one."
            )
        rolled = tuple(self._rows)
        for what, names in (("Weather.after", self.after), ("Weather.kinds", self.kinds)):
            for name in names:
                checks.one_of(name, f"A weather in {what}, which some table must give,", rolled)

    @cached_property
    def _effects(self) -> Mapping[str, hj.Effect]:
        """What each row does. It hinders only while today's flag is up, and so never in a plan."""
        thirsts, effects = any(kind.water != 1 for kind in self.kinds.values()), {}
        for rows in (*self.tables.values(), *self.after.values()):
            for row in (*rows.odds, ""):
                need = {"water_need": self.kinds.get(_key(row), _FAIR).water} if thirsts else {}
                effects[row] = hj.Effect(shown={"weather": row}, marks=need, today={_ROLLED: True})
        return effects

    @cached_property
    def _rows(self) -> Mapping[str, str]:
        return {_key(row): row for row in self._effects if row}

    @cached_property
    def _seasons(self) -> Mapping[str, hj.RollTable]:
        """Each table by its own name, and by the season that the name mentions."""
        tables = _for_players(self.tables)
        if len(tables) == 1:
            (only,) = tables.values()
            return {DEFAULT: only}
        return {season_in(name): rows for name, rows in tables.items()} | tables

    @cached_property
    def _sequels(self) -> Mapping[str, hj.RollTable] | None:
        return _for_players(self.after) if self.after else None

    @cached_property
    def _hindrances(self) -> dict[str, _Hindrance]:
        return {name: _Hindrance.of(kind) for name, kind in self.kinds.items()}

    @cached_property
    def _purposes(self) -> frozenset[str]:
        return frozenset(purpose for it in self._hindrances.values() for purpose in it.rolls)

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect:
        marks = now.marks
        if chosen := marks.get(_TOMORROW):
            row = self._rows[
                checks.one_of(_key(chosen), f"The mark {_TOMORROW!r}", tuple(self._rows))
            ]
            table.note("Weather", f"Weather: {row}")
            return evolve(self._effects[row], marks={**self._effects[row].marks, _TOMORROW: ""})
        sequels = self._sequels
        rows = sequels and sequels.get(_key(marks.get("weather")))
        rows = rows or self._table_for(marks.get("season", self.season))
        return self._effects[table.pick(rows, secret=False, purpose="weather")]

    def _table_for(self, season: Mark) -> hj.RollTable:
        name, seasons = _key(season), self._seasons
        rows = seasons.get(name) or seasons.get(season_in(name)) or seasons.get(DEFAULT)
        return rows or seasons[checks.one_of(name, "The mark 'season'", tuple(seasons))]

    def _today(self, now: hj.Moment) -> _Hindrance | None:
        if not (marks := now.marks).get(_ROLLED):
            return None
        return self._hindrances.get(_key(marks.get("weather")))

    def pace(self, now: hj.Moment) -> Fraction | int:
        hindrance = self._today(now)
        return hindrance.pace if hindrance else 1

    def adjusts(self, purpose: str) -> bool:
        return purpose.lower() in self._purposes

    def adjust(self, roll: hj.Roll, now: hj.Moment) -> hj.Roll:
        hindrance = self._today(now)
        change = hindrance and hindrance.rolls.get(roll.purpose.lower())
        return _hindered(roll, *change) if change else roll


_FAIR = WeatherKind()


@lru_cache(maxsize=256, typed=True)
def _key(mark: Any) -> str:
    return str(mark).strip().lower()


def season_in(name: str) -> str:
    """So that "Fall" and "autumn weather" are both autumn."""
    named = {_SEASONS[word] for word in re.findall(r"[^\W_]+", name) if word in _SEASONS}
    return named.pop() if len(named) == 1 else name


def _for_players(tables: Mapping[str, hj.RollTable]) -> dict[str, hj.RollTable]:
    """The log gives a table's name, and the GM's own name for it may be a secret."""
    return {key: evolve(rows, name="Weather") for key, rows in tables.items()}


@lru_cache(maxsize=1024)
def _hindered(roll: hj.Roll, modifier: int, disadvantage: bool) -> hj.Roll:
    worse = disadvantage or roll.disadvantage
    return evolve(roll, modifier=roll.modifier + modifier, disadvantage=worse)
