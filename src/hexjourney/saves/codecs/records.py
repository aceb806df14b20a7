"""Attrs classes and named tuples, as objects of their fields."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import attrs
from cattrs import Converter, override
from cattrs.gen import make_dict_structure_fn_from_attrs, make_dict_unstructure_fn_from_attrs

from hexjourney import games
from hexjourney._model.checks import show
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.errors import SaveError
from hexjourney._model.rules import Rules
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney._replay.replaying import replay
from hexjourney._replay.steps import Finished, Paused
from hexjourney.saves import migration
from hexjourney.saves.annotations import fields_of
from hexjourney.saves.codecs.base import AlreadyRead, Codec, Find, expect, held
from hexjourney.saves.kinds import (
    STAND_INS,
    SUMMARIES,
    VERSION,
    Label,
    Recorded,
    Replayed,
    Save,
    Seed,
    is_terse,
    tag_of,
)
from hexjourney.saves.problems import check_keys

_CONVERTER = Converter()


def record(kind: type, find: Find) -> Codec:
    """A record where its type is known. A coordinate or a standard terrain is then just text.

    Rules can be read from the name of a game, but are written in full, so that a save keeps the
    figures that it began with.
    """
    if kind is Coord:
        return Codec(
            lambda data: Coord.of(expect(data, str)),
            lambda at: held(at, Coord).label,
            (str,),
            (Coord,),
        )
    whole = as_object(kind, find)
    if kind is Terrain:
        return Codec(
            lambda data: to_terrain(data) if type(data) is str else whole.read(data),
            lambda land: land.name if _is_standard(held(land, Terrain)) else whole.write(land),
            (str, dict),
            (Terrain,),
        )
    if kind is Rules:
        return whole._replace(
            read=lambda data: games.by_name(data) if type(data) is str else whole.read(data),
            json=(str, dict),
        )
    return whole


def _is_standard(terrain: Terrain) -> bool:
    standard = TERRAINS.get(terrain.name)
    return standard is terrain or standard == terrain


def tagged(kind: type, find: Find) -> Codec:
    """A record as an object that says its type."""
    whole, tag = as_object(kind, find), tag_of(kind)
    return whole._replace(write=lambda value: {"type": tag, **whole.write(value)})


@lru_cache(maxsize=1024)
def as_object(kind: type, find: Find) -> Codec:
    # Fields are looked at on first use, so that a record can hold others of its kind.
    reader = cache(lambda: _reader(kind, find))
    writer = cache(lambda: _writer(kind, find))
    return Codec(lambda data: reader()(data), lambda value: writer()(value), (dict,), (kind,))


def _reader(kind: type, find: Find) -> Callable[[Any], Any]:
    shape, tag = STAND_INS.get(kind, kind), tag_of(kind)
    fields = fields_of(shape)
    keys = {field.alias: None for field in fields}.keys()
    needed = {field.alias: None for field in fields if field.default is attrs.NOTHING}.keys()
    hooks: dict[str, Any] = {
        field.name: override(struct_hook=_hook(find(field.type).read)) for field in fields
    }
    read_fields: Callable[[Any, Any], Any] = make_dict_structure_fn_from_attrs(
        list(fields),
        shape,
        _CONVERTER,
        _cattrs_use_alias=True,
        _cattrs_use_linecache=False,
        **hooks,
    )
    restore, summary = _RESTORERS.get(kind), SUMMARIES.get(kind)

    def read(data: Any) -> Any:
        if type(data) is AlreadyRead:
            return held(data.record, kind)
        if expect(data, dict).get("type") == tag and "type" not in keys:
            data = {key: value for key, value in data.items() if key != "type"}
        if summary:
            data = {key: value for key, value in data.items() if key not in summary}
        if kind is Save:
            data = _current(data)
        if not needed <= data.keys() <= keys:
            check_keys(data, keys, needed)
        value = read_fields(data, shape)
        return restore(value, kind) if restore else value

    return read


def _hook(read: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda data, _: read(data)


def _current(data: dict[str, Any]) -> dict[str, Any]:
    if data.get("format") != "hexjourney":
        raise SaveError('It is not a hexjourney save: "format" must be "hexjourney".')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(f'"version" must be from 1 to {VERSION}, not {show(version)}.')
    if version > VERSION:
        raise SaveError(
            f"The save is version {show(version)}, and this release reads up to {VERSION}. "
            "Upgrade hexjourney."
        )
    return migration.upgraded(data) if version < VERSION else data


def _seeded(value: Seed, _: type) -> SeededDice:
    if not re.fullmatch(r"-?[0-9]{1,80}", value.seed):
        raise SaveError(f"The seed must be a whole number in quotes, not {show(value.seed)}.")
    return SeededDice(int(value.seed), value.count)


def _replayed(value: Replayed | Recorded, kind: type) -> Any:
    try:
        step = replay(value.script)
    except ValueError as error:
        raise SaveError(f"The script's answers do not replay. {error}") from None
    if type(step) is not kind:
        raise SaveError(f"The script's answers do not replay to this {kind.__name__}.")
    return step


def _finished(value: Recorded, kind: type) -> Any:
    """What is finished loads as it was recorded, so that mending a rule never spoils it."""
    if value.result is None:
        return _replayed(value, kind)
    return Finished(value.result, value.events, value.script)


_RESTORERS: dict[type, Callable[[Any, type], Any]] = {
    Coord: lambda label, _: label.at,
    SeededDice: _seeded,
    Paused: _replayed,
    Finished: _finished,
}


def _writer(kind: type, find: Find) -> Callable[[Any], Any]:
    shape = STAND_INS.get(kind, kind)
    fields = fields_of(shape)
    hooks: dict[str, Any] = {
        field.name: override(unstruct_hook=find(field.type).write) for field in fields
    }
    write: Callable[[Any], Any] = make_dict_unstructure_fn_from_attrs(
        list(fields),
        shape,
        _CONVERTER,
        _cattrs_omit_if_default=is_terse(kind),
        _cattrs_use_alias=True,
        _cattrs_use_linecache=False,
        **hooks,
    )
    if kind is SeededDice:
        return lambda dice: write(Seed(str(held(dice, kind).seed), dice.count))
    if kind is Coord:
        return lambda at: write(Label(at))
    if summary := SUMMARIES.get(kind):
        return lambda value: (
            write(held(value, kind))
            | {
                name: float(it) if isinstance(it := getattr(value, name), Fraction) else it
                for name in summary
            }
        )
    # The stand-in of a step has only fields that the step has too.
    return lambda value: write(value if type(value) is kind else held(value, kind))
