"""What every codec has."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hexjourney._model.checks import show
from hexjourney._model.errors import SaveError

_JSON_NAMES = {bool: "true or false", str: "text", list: "a list", dict: "an object"}


class Codec(NamedTuple):
    """How one type is read and written. A union tells its arms apart by `json` and `python`."""

    read: Callable[[Any], Any]
    write: Callable[[Any], Any]
    json: tuple[type, ...]
    python: tuple[type, ...]


class AlreadyRead(NamedTuple):
    """Stands in plain data for a record that was read from it before."""

    record: Any


Find = Callable[[Any], Codec]
"""Gives the codec of a type inside another."""


def expect(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise SaveError(f"Expected {_JSON_NAMES[kind]}, not {show(data)}.")
    return data


def held(value: Any, *kinds: type) -> Any:
    if not isinstance(value, kinds):
        raise SaveError(f"Expected a {kinds[0].__name__}, not {show(value)}.")
    return value
