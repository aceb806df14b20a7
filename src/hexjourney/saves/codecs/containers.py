"""Tuples, lists, sets and mappings."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_origin

from immutabledict import immutabledict

from hexjourney._model.checks import show
from hexjourney._model.errors import SaveError
from hexjourney.saves.codecs.base import Codec, Find, expect, held
from hexjourney.saves.problems import each

WHOLE_KEY = r"0|-?[1-9][0-9]{0,15}"


def is_fixed(kind: Any) -> bool:
    """Whether it is a tuple of a set length, such as `tuple[int, str]`."""
    return get_origin(kind) is tuple and get_args(kind)[-1] is not ...


def listed(kind: Any, find: Find) -> Codec:
    if is_fixed(kind):
        return _fixed([find(part) for part in get_args(kind)])
    build, item = get_origin(kind), find(get_args(kind)[0])
    unordered = build in (set, frozenset)
    python = (frozenset, set) if unordered else (tuple, list)

    def write(items: Iterable[Any]) -> list[Any]:
        data = list(map(item.write, held(items, *python)))
        return sorted(data, key=json.dumps) if unordered else data

    return Codec(lambda data: build(each(item.read, expect(data, list))), write, (list,), python)


def _fixed(parts: list[Codec]) -> Codec:
    def paired(items: Any) -> Iterable[tuple[Codec, Any]]:
        if len(items) != len(parts):
            raise SaveError(f"Expected a list of {len(parts)}, not {show(items)}.")
        return zip(parts, items, strict=True)

    return Codec(
        lambda data: tuple(each(lambda it: it[0].read(it[1]), paired(expect(data, list)))),
        lambda items: [part.write(item) for part, item in paired(held(items, tuple, list))],
        (list,),
        (tuple, list),
    )


def has_text_keys(kind: Any, find: Find) -> bool:
    """Whether a mapping is written as an object. Otherwise it is a list of pairs."""
    key = get_args(kind)[0]
    return key in (int, Any) or find(key).json == (str,)


def mapped(kind: Any, find: Find) -> Codec:
    key_kind, value_kind = get_args(kind)
    python = get_origin(kind)
    key, value = find(str if key_kind is Any else key_kind), find(value_kind)

    def build(pairs: list[tuple[Any, Any]]) -> Mapping[Any, Any]:
        built = dict(pairs)
        if len(built) < len(pairs):
            raise SaveError("Two keys here mean the same. Keep one.")
        return built if python is dict else immutabledict(built)

    if not has_text_keys(kind, find):
        pair = _fixed([key, value])
        return Codec(
            lambda data: build(each(pair.read, expect(data, list))),
            lambda given: list(map(pair.write, held(given, python).items())),
            (list,),
            (python,),
        )

    def read_pair(pair: tuple[Any, Any]) -> tuple[Any, Any]:
        digits = key_kind is int and re.fullmatch(WHOLE_KEY, str(pair[0]))
        return key.read(int(pair[0]) if digits else pair[0]), value.read(pair[1])

    return Codec(
        lambda data: build(each(read_pair, expect(data, dict).items(), data)),
        lambda given: {str(key.write(k)): value.write(v) for k, v in held(given, python).items()},
        (dict,),
        (python,),
    )
