"""Older saves, brought up to the format of this release."""

from typing import Any


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """A version 1 envelope as version 2. `data` is the caller's, and is not yet checked."""
    value = data.get("value")
    value = list(map(_value, value)) if isinstance(value, list) else _value(value)
    return {**data, "version": 2, **({"value": value} if "value" in data else {})}


def _value(value: Any) -> Any:
    match value:
        case {"script": dict(script)}:
            return {**value, "script": _script(script)}
        case {"type": "Script"}:
            return _script(value)
    return value


def _script(script: dict[str, Any]) -> dict[str, Any]:
    """The day of a party that had drifted was answered for the checks of its true step."""
    day: Any = script.get("procedure")
    match day:
        case {"type": "TravelDay", "expedition": {"lost_at": str() | int()} as trip}:
            if trip.get("believed_route") or trip["lost_at"] != trip.get("position", "0"):
                return {**script, "procedure": {**day, "true_checks": True}}
    return script
