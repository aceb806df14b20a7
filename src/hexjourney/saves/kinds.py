"""What can be saved, under what name, and the envelope that it goes in."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from types import ModuleType, NoneType
from typing import Any, Literal, get_args

from attrs import frozen

import hexjourney as hj
from hexjourney import cards, events, games, house
from hexjourney._model.errors import SaveError
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney._play.scripts import Script
from hexjourney._play.versions import VERSION as VERSION
from hexjourney._replay.steps import Result
from hexjourney.saves.annotations import (
    arms_of,
    fields_of,
    is_list,
    is_literal,
    is_mapping,
    is_record,
    is_subclass,
    is_union,
    resolved,
)

SAFE_INTEGER = 2**53 - 1
SCALARS = (NoneType, bool, int, float, str, Fraction, date, datetime)


class Contents:
    """The type of all that a save can hold: a value, a house rule, a list or a dict."""


@frozen
class Save:
    """The envelope of every save."""

    format: Literal["hexjourney"]
    version: int
    value: Contents


@frozen
class Replayed:
    """How a `Paused` is saved. The rest comes back by replay."""

    script: Script


@frozen
class Recorded:
    """How a `Finished` is saved. Before version 3 it had only its script."""

    script: Script
    result: Result | None = None
    events: tuple[Event, ...] = ()


@frozen
class Seed:
    """How `SeededDice` are saved. The seed is text, since it may be too big for JavaScript."""

    seed: str
    count: int = 0


@frozen
class Label:
    """How a `Coord` is saved when it stands alone."""

    at: hj.Coord


STAND_INS: dict[type, type] = {
    hj.Paused: Replayed,
    hj.Finished: Recorded,
    hj.SeededDice: Seed,
    hj.Coord: Label,
}

SUMMARIES: dict[type, dict[str, Any]] = {
    hj.Forecast: {"arrives": float, "mean": float | None, "median": int | None, "margin": float}
}
"""Properties that are written for hosts to read. Loading works them out again."""


def exports(module: ModuleType) -> dict[str, Any]:
    """A public module's own names, with what they stand for."""
    names = getattr(module, "__all__", None) or [
        name
        for name, thing in vars(module).items()
        if name[0] != "_"
        and (name.isupper() or getattr(thing, "__module__", "") == module.__name__)
    ]
    return {name: getattr(module, name) for name in names}


def is_ours(kind: type) -> bool:
    return kind.__module__.partition(".")[0] == "hexjourney"


def is_rule(kind: Any) -> bool:
    return is_subclass(kind, hj.HouseRule)


def parts_of(kind: Any) -> set[Any]:
    """A type, and every type that can stand anywhere inside it."""
    found, todo = set(), [kind]
    while todo:
        if (part := todo.pop()) not in found and part is not ...:
            found.add(part)
            if is_record(part):
                todo += [field.type for field in fields_of(STAND_INS.get(part, part))]
            elif is_union(part) or is_list(part) or is_mapping(part):
                todo += get_args(part)
    return found


@lru_cache(maxsize=2048)
def is_data(kind: Any) -> bool:
    """Whether values of this type can be written as JSON."""
    forms = (is_record, is_union, is_list, is_mapping, is_literal, is_rule)
    try:
        return all(
            part in (*SCALARS, Any, Contents)
            or is_subclass(part, Enum)
            or any(form(part) for form in forms)
            for part in parts_of(kind)
        )
    except SaveError:
        return False


def _records_in(modules: Iterable[ModuleType]) -> Iterator[type]:
    for module in modules:
        for kind in exports(module).values():
            if is_record(kind) and is_data(kind):
                yield from filter(is_record, parts_of(kind))


def tag_of(kind: type) -> str:
    """The `"type"` of a record. No class of a caller's can have the tag of one of our rules."""
    package = kind.__module__.split(".")[1] if is_ours(kind) else ""
    return f"{package}.{kind.__name__}" if package in READY_MADE else kind.__name__


READY_MADE = ("house", "games")
"""The packages whose rules load with no registering. Their tags start with the package's name."""
MODULES = (hj, cards, events, house, games)
_RECORDS = sorted(set(_records_in(MODULES)), key=tag_of)
VALUES = tuple(kind for kind in _RECORDS if not is_rule(kind))
"""Every record that the public modules export, and every record inside those."""
OUR_RULES = {tag_of(kind): kind for kind in _RECORDS if is_rule(kind)}

_READ_BY_HOSTS = {
    *arms_of(resolved(Request | events.Event)),
    *(hj.PlayersView, hj.Forecast, hj.Bill, hj.Homecoming, hj.Item, hj.SeededDice),
    *(cards.Card, cards.Play, cards.Hint),
}


def is_terse(kind: type) -> bool:
    """Whether fields at their defaults are left out.

    What hosts read as plain JSON is spelled out. So is a house rule, and any class of a caller's,
    whose defaults may change between saving and loading.
    """
    for_hosts = kind in _READ_BY_HOSTS or kind.__module__.startswith("hexjourney.host")
    return is_ours(kind) and not for_hosts and not is_rule(kind)
