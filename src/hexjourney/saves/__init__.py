"""Save any value, or a list or dict of values, as JSON.

A save of an expedition, a day or the dice holds the GM's secrets. For players, save a
`players_view`.
"""

import json
from collections.abc import Iterable
from typing import Any, TypeVar, overload

from hexjourney._model.errors import SaveError
from hexjourney._model.house_rule import HouseRule
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney.saves.codecs import codec_for
from hexjourney.saves.codecs.house_rules import knowing
from hexjourney.saves.kinds import VERSION, Contents, Save
from hexjourney.saves.problems import explained
from hexjourney.saves.reading import parse
from hexjourney.saves.schemas import Definitions

__all__ = ["VERSION", "dumps", "from_dict", "loads", "schema", "to_dict"]

T = TypeVar("T")


def to_dict(value: Any) -> dict[str, Any]:
    """Return a save made of plain dicts, lists, text and numbers.

    Raises:
        SaveError: The value, or a house rule in it, would not load back equal.
    """
    with knowing(), explained("value"):
        data = codec_for(Contents).write(value)
    return {"format": "hexjourney", "version": VERSION, "value": data}


def dumps(value: Any) -> str:
    """Return a save as JSON text. The same value gives the same text every time.

    >>> from hexjourney import saves
    >>> saves.loads(saves.dumps({"gold": 12}))
    {'gold': 12}

    Raises:
        SaveError: The value, or a house rule in it, would not load back equal.
    """
    return json.dumps(to_dict(value), separators=(",", ":"))


@overload
def from_dict(data: Any, *, house: Iterable[type[HouseRule]] = ()) -> Any: ...
@overload
def from_dict(data: Any, expect: type[T], *, house: Iterable[type[HouseRule]] = ()) -> T: ...
def from_dict(data: Any, expect: type = object, *, house: Iterable[type[HouseRule]] = ()) -> Any:
    """Load the value from a save that `to_dict` made.

    Args:
        data: A save of this version or an earlier one.
        expect: The type that you expect. A value of any other type raises `SaveError`.
        house: The classes of your own house rules. A save refers to them only by name.

    Raises:
        SaveError: The save cannot be loaded. The message gives the path and the cause, and names
            any rules missing from `house`.
    """
    with knowing(house), explained():
        value = codec_for(Save).read(data).value
    if not isinstance(value, expect):
        raise SaveError(
            f"The save holds a {type(value).__name__}, not the type that expect= asks for. "
            "Check which save this is."
        )
    return value


@overload
def loads(text: str | bytes, *, house: Iterable[type[HouseRule]] = ()) -> Any: ...
@overload
def loads(text: str | bytes, expect: type[T], *, house: Iterable[type[HouseRule]] = ()) -> T: ...
def loads(
    text: str | bytes, expect: type = object, *, house: Iterable[type[HouseRule]] = ()
) -> Any:
    """Load the value from a save that `dumps` made. A list comes back as a tuple.

    The other arguments are the same as for `from_dict`.

    >>> import hexjourney as hj
    >>> from hexjourney import saves
    >>> text = saves.dumps(hj.Rules(watches=4))
    >>> saves.loads(text, hj.Rules)
    Rules(watches=4)

    Raises:
        SaveError: The save cannot be loaded. The message gives the path and the cause, and names
            any rules missing from `house`.
    """
    return from_dict(parse(text), expect, house=house)


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) for saves. Its `$defs` include `Request` and `Event`."""
    definitions = Definitions(Request=Request, Event=Event)
    return definitions.document(definitions.of(Save))
