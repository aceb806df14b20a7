"""Older saves, brought up to the format of this release."""

from typing import Any

from hexjourney._play.versions import VERSION
from hexjourney.saves.earlier_rows import with_its_dice

_STEPS = ("Paused", "Finished", "Day")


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
    return data


def _script(script: dict[str, Any], version: int) -> dict[str, Any]:
    """Record the version that began a script. Version 2 marked its version 1 days by a flag."""
    match script.get("procedure"):
        case {"true_checks": flag, **procedure}:
            return {**script, "procedure": procedure, "version": 1 if flag is True else version}
    return {**script, "version": version}
