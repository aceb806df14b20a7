"""Values to and from plain data, on a cattrs converter whose every hook is strict."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from hexjourney._model.checks import one_of, show, suggest
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.errors import SaveError
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney._play.day import Day
from hexjourney._play.status import Status
from hexjourney._replay.pausing import Finished, Paused, replay
from hexjourney.saves.kinds import (
    SAFE_INTEGER,
    STAND_INS,
    TERSE,
    VERSION,
    Label,
    Replayed,
    Save,
    Seed,
)

Reader = Callable[[Any, Any], Any]
Writer = Callable[[Any], Any]

FRACTION = r"-?[0-9]{1,4000}(/[1-9][0-9]{0,3999})?"
_JSON_NAMES = {bool: "true or false", str: "text", list: "a list", dict: "an object"}


def is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def is_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def _is_list(kind: Any) -> bool:
    return get_origin(kind) in (tuple, frozenset)


def is_record(kind: Any) -> bool:
    return kind is Coord or (isinstance(kind, type) and attrs.has(kind))


def arms_of(union: Any) -> list[Any]:
    return [arm for arm in get_args(union) if arm is not NoneType]


def _expect(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise SaveError(f"Expected {_JSON_NAMES[kind]}, not {show(data)}.")
    return data


def _read_int(data: Any, _: Any) -> int:
    if type(data) is not int or abs(data) > SAFE_INTEGER:
        raise SaveError(f"Expected a whole number of up to 53 bits, not {show(data)}.")
    return data


def _read_float(data: Any, _: Any) -> float:
    if type(data) not in (int, float) or not abs(data) <= SAFE_INTEGER:
        raise SaveError(f"Expected a number, not {show(data)}.")
    return float(data)


def _read_fraction(data: Any, _: Any) -> Fraction:
    if type(data) is int:
        return Fraction(_read_int(data, int))
    if type(data) is not str or not re.fullmatch(FRACTION, data):
        raise SaveError(f"Expected a fraction such as '3' or '1/8', not {show(data)}.")
    return Fraction(data)


def _write_fraction(number: Fraction) -> str:
    if max(abs(number.numerator), number.denominator).bit_length() > 13_000:
        raise SaveError("A fraction here has thousands of digits. Save it without exact=True.")
    return str(number)


def _list_reader(kind: Any) -> Reader:
    parts, build = get_args(kind), get_origin(kind)
    if build is tuple and parts[-1] is not ...:
        readers = [CONVERTER.get_structure_hook(part) for part in parts]

        def read_fixed(data: Any, _: Any) -> Any:
            if len(_expect(data, list)) != len(parts):
                raise SaveError(f"Expected a list of {len(parts)}, not {show(data)}.")
            return tuple(read(x, t) for read, x, t in zip(readers, data, parts, strict=True))

        return read_fixed
    as_list = list.__class_getitem__(parts[0])
    read_items = list_structure_factory(as_list, CONVERTER)  # type: ignore[arg-type]
    return lambda data, _: build(read_items(_expect(data, list), as_list))


def _list_writer(kind: Any) -> Writer:
    if get_origin(kind) is frozenset:
        return sorted
    writers = [CONVERTER.get_unstructure_hook(part) for part in get_args(kind) if part is not ...]
    if get_args(kind)[-1] is ...:
        return lambda items: list(map(writers[0], items))
    return lambda items: [write(item) for write, item in zip(writers, items, strict=True)]


def _union_reader(union: Any) -> Reader:
    """The arm is told by the kind of JSON, and among objects by their "type"."""
    arms, nullable = arms_of(union), NoneType in get_args(union)
    records = {arm.__name__: arm for arm in arms if is_record(arm)}
    names = tuple(records)
    by_json = {list if get_origin(arm) else str if arm is Fraction else arm: arm for arm in arms}
    by_json.setdefault(int, by_json.get(float))

    def read(data: Any, _: Any) -> Any:
        if data is None and nullable:
            return None
        if len(arms) == 1:
            return CONVERTER.structure(data, arms[0])
        if type(data) is dict and records:
            if "type" not in data:
                raise SaveError(f'The object has no "type". {suggest("", records)}')
            kind = records[one_of(data["type"], '"type"', names)]
            return _object_reader(kind)(data, kind)
        if by_json.get(type(data)) is None:
            raise SaveError(f"{show(data)} is the wrong kind of value for this place.")
        return CONVERTER.structure(data, by_json[type(data)])

    return read


def _union_writer(union: Any) -> Writer:
    arms, nullable = arms_of(union), NoneType in get_args(union)
    lists = [arm for arm in arms if get_origin(arm) is tuple]

    def write(value: Any) -> Any:
        kind: Any = type(value)
        if value is None and nullable:
            return None
        if len(arms) == 1:
            return CONVERTER.unstructure(value, arms[0])
        if is_record(kind) and kind in arms:
            return {"type": kind.__name__, **_object_writer(kind)(value)}
        if kind in (tuple, list) and lists:
            return CONVERTER.unstructure(value, lists[0])
        if kind in arms or (kind is int and float in arms):
            return CONVERTER.unstructure(value)
        raise SaveError(
            f"{show(value)} cannot be saved. Give one of hexjourney's values, or a list of them. "
            "Of the dice, only SeededDice have a state to save."
        )

    return write


@cache
def _object_reader(kind: type) -> Reader:
    shape = STAND_INS.get(kind, kind)
    read_fields: Reader = make_dict_structure_fn(shape, CONVERTER, _cattrs_forbid_extra_keys=True)

    def read(data: Any, _: Any) -> Any:
        if _expect(data, dict).get("type") == kind.__name__:
            data = {key: value for key, value in data.items() if key != "type"}
        if kind is Save:
            _check_envelope(data)
        return _restored(read_fields(data, shape), kind)

    return read


def _check_envelope(data: dict[str, Any]) -> None:
    if data.get("format") != "hexjourney":
        raise SaveError('It is not a hexjourney save: "format" must be "hexjourney".')
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise SaveError(
            f"The save is version {show(version)}, and this release reads up to {VERSION}. "
            "Upgrade hexjourney."
        )
    if version != VERSION:
        raise SaveError(f'"version" must be {VERSION}, not {show(version)}.')


def _restored(value: Any, kind: type) -> Any:
    if kind is Coord:
        return value.at
    if kind is SeededDice:
        if not re.fullmatch(r"-?[0-9]{1,80}", value.seed):
            raise SaveError(f"The seed must be a whole number in quotes, not {show(value.seed)}.")
        return SeededDice(int(value.seed), value.count)
    if kind in (Paused, Finished, Day) and value.script:
        try:
            step = replay(value.script)
        except ValueError as error:
            raise SaveError(f"The script's answers do not replay. {error}") from None
        if type(step) is not kind or (kind is Day and step != value):
            raise SaveError(f"The script's answers do not replay to this {kind.__name__}.")
        return step
    return value


@cache
def _object_writer(kind: type) -> Writer:
    write: Writer = make_dict_unstructure_fn(
        STAND_INS.get(kind, kind), CONVERTER, _cattrs_omit_if_default=kind in TERSE
    )
    if kind is SeededDice:
        return lambda dice: write(Seed(str(dice.seed), dice.count))
    if kind is Coord:
        return lambda at: write(Label(at))
    if kind in STAND_INS:
        return lambda step: write(Replayed(step.script))
    return write


def _read_terrain(data: Any, _: Any) -> Terrain:
    return to_terrain(data) if type(data) is str else _object_reader(Terrain)(data, Terrain)


def _write_terrain(terrain: Terrain) -> Any:
    standard = TERRAINS.get(terrain.name)
    plain = standard is terrain or standard == terrain
    return terrain.name if plain else _object_writer(Terrain)(terrain)


def _converter() -> Converter:
    converter = Converter()
    for applies, reader, writer in (
        (lambda t: is_record(t) and t not in (Coord, Terrain), _object_reader, _object_writer),
        (_is_list, _list_reader, _list_writer),
        (is_union, _union_reader, _union_writer),
    ):
        converter.register_structure_hook_factory(applies, reader)
        converter.register_unstructure_hook_factory(applies, writer)
    converter.register_structure_hook_func(is_literal, lambda data, t: one_of(data, "It", t))
    readers: dict[type, Reader] = {
        int: _read_int,
        float: _read_float,
        bool: _expect,
        str: _expect,
        Fraction: _read_fraction,
        Status: lambda data, _: Status(one_of(data, "The status", tuple(Status))),
        Coord: lambda data, _: Coord.of(_expect(data, str)),
        Terrain: _read_terrain,
    }
    writers: dict[type, Writer] = {
        Fraction: _write_fraction,
        Status: str,
        Coord: str,
        Terrain: _write_terrain,
    }
    for kind, read in readers.items():
        converter.register_structure_hook(kind, read)
    for kind, write in writers.items():
        converter.register_unstructure_hook(kind, write)
    return converter


CONVERTER = _converter()
