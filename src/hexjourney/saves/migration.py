"""Older saves, brought up to the format of this release."""

from typing import Any

from hexjourney._play.versions import VERSION
from hexjourney.house.encounters import has_a_place
from hexjourney.house.weather import season_in
from hexjourney.saves.earlier_rows import with_its_dice

_STEPS = ("Paused", "Finished", "Day")
_SEASONS = ("spring", "summer", "autumn", "winter")


def upgraded(save: dict[str, Any]) -> dict[str, Any]:
    """A save of version 1 or 2 as one of today's. It is the caller's, and is not yet checked."""
    return {**_upgraded(save, save["version"]), "version": VERSION}


def _upgraded(data: Any, version: int) -> Any:
    if type(data) is list:
        return [_upgraded(item, version) for item in data]
    if type(data) is not dict:
        return data
    if data.get("type") == "dict" and type(items := data.get("items")) is dict:
        # The keys here are the caller's own, so only the values are looked at.
        return {**data, "items": {key: _upgraded(it, version) for key, it in items.items()}}
    data = {key: _upgraded(value, version) for key, value in data.items()}
    match data:
        case {"type": kind, "script": dict(script)} if kind in _STEPS:
            return {**data, "script": _script(script, version)}
        case {"type": "Script"}:
            return _script(data, version)
        case {"text": str(), "low": int(), "high": int()}:
            return with_its_dice(data)
        case {"role": str(), "modifiers": {"survival": _, **others}}:
            # A unit's Survival was only ever its `survival` field, and this one did nothing.
            return {**data, "modifiers": others}
        case {"type": "house.Encounters", "tables": dict(tables)}:
            return _encounters(data, [*tables, *(data.get("night") or ())])
        case {"type": "house.Weather", "tables": dict(tables), "season": str(season)}:
            return _weather(data, tables, season)
    return data


def _weather(rule: dict[str, Any], tables: dict[str, Any], season: str) -> dict[str, Any]:
    if "default" in tables:
        # A season found only the table of its very name, so "autumn" took the default over "fall".
        named = {season_in(name) for name in tables}
        seasons = [it for it in (*_SEASONS, "fall") if season_in(it) in named]
        return {**rule, "tables": dict.fromkeys(seasons, tables["default"]) | tables}
    # It is now refused if it has no table to start on. It had to have the mark before.
    if tables and tables.keys().isdisjoint([season, *_SEASONS]):
        return {**rule, "season": min(tables)}
    return rule


def _encounters(rule: dict[str, Any], names: list[str]) -> dict[str, Any]:
    """Tables named for no known terrain were for the GM's own, which must now be listed."""
    terrains = rule.get("terrains") or []
    return rule if has_a_place(names, terrains) else {**rule, "terrains": [*terrains, *names]}


def _script(script: dict[str, Any], version: int) -> dict[str, Any]:
    """Record the version that began a script. Version 2 marked its version 1 days by a flag."""
    match script.get("procedure"):
        case {"true_checks": flag, **procedure}:
            return {**script, "procedure": procedure, "version": 1 if flag is True else version}
    return {**script, "version": version}
