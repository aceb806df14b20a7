"""Save any value, or a list of values, as JSON.

A save of an expedition, a day or the dice holds the GM's secrets. For players, save a
`players_view`.
"""

import json
from typing import Any, TypeVar, overload

from hexjourney._model.errors import SaveError
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney.saves.codec import CONVERTER
from hexjourney.saves.kinds import VERSION, Save
from hexjourney.saves.reading import parse, structure
from hexjourney.saves.schemas import schema_of

__all__ = ["VERSION", "dumps", "from_dict", "loads", "schema", "to_dict"]

T = TypeVar("T")


def to_dict(value: Any) -> dict[str, Any]:
    """A save as plain dicts, lists, text and numbers."""
    data: dict[str, Any] = CONVERTER.unstructure(Save("hexjourney", VERSION, value))
    return data


def dumps(value: Any) -> str:
    """A save as JSON. The same value gives the same text every time."""
    return json.dumps(to_dict(value), separators=(",", ":"))


@overload
def from_dict(data: Any) -> Any: ...
@overload
def from_dict(data: Any, expect: type[T]) -> T: ...
def from_dict(data: Any, expect: type = object) -> Any:
    """The value in a save from `to_dict`. With `expect`, a value of another type is refused.

    Raises:
        SaveError: With the path and the cause.
    """
    value = structure(data, Save).value
    if not isinstance(value, expect):
        raise SaveError(
            f"The save holds a {type(value).__name__}, not the type that expect= asks for. "
            "Check which save this is."
        )
    return value


@overload
def loads(text: str | bytes) -> Any: ...
@overload
def loads(text: str | bytes, expect: type[T]) -> T: ...
def loads(text: str | bytes, expect: type = object) -> Any:
    """The value in a save from `dumps`. A list comes back as a tuple. See `from_dict`."""
    return from_dict(parse(text), expect)


def schema() -> dict[str, Any]:
    """A JSON Schema (2020-12) for saves. Its `$defs` include `Request` and `Event`."""
    return schema_of(Save, Request=Request, Event=Event)
