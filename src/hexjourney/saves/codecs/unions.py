"""Unions. An arm is told by the kind of JSON, and among objects by their "type"."""

from collections.abc import Callable, Sequence
from types import NoneType
from typing import Any, get_args

from hexjourney._model.checks import one_of, show, suggest
from hexjourney._model.errors import HexjourneyError, SaveError
from hexjourney.saves.annotations import arms_of, is_literal, is_record, name_of
from hexjourney.saves.codecs.base import Codec, Find
from hexjourney.saves.codecs.records import tagged
from hexjourney.saves.kinds import is_rule, tag_of
from hexjourney.saves.problems import check_keys, under

_FIRST = (bool, int, float, str)


def union(kind: Any, find: Find) -> Codec:
    arms = arms_of(kind)
    some = find(arms[0]) if len(arms) == 1 else _one_of(arms, find)
    if NoneType not in get_args(kind):
        return some
    read, write = some.read, some.write
    return Codec(
        lambda data: None if data is None else read(data),
        lambda value: None if value is None else write(value),
        (*some.json, NoneType),
        (*some.python, NoneType),
    )


def tagged_arms(arms: list[Any], find: Find) -> list[Any]:
    """The arms that are written with a "type": records, and texts that could pass for another."""
    texts = [arm for arm in arms if str in find(arm).json and not is_literal(arm)]
    records = [arm for arm in arms if is_record(arm) and not is_rule(arm)]
    boxed = [arm for arm in texts if len(texts) > 1 and arm is not str and arm not in records]
    return records + boxed


def boxed(tag: str, inner: Codec, key: str = "value") -> Codec:
    """A value inside an object that names its type."""

    def read(data: dict[str, Any]) -> Any:
        check_keys(data, ("type", key), [key])
        return under(key, inner.read, data[key])

    return Codec(read, lambda value: {"type": tag, key: inner.write(value)}, (dict,), inner.python)


def _one_of(arms: list[Any], find: Find) -> Codec:
    # JSON's own types come first, so that 3 is an int before it is a fraction.
    arms = [arm for arm in _FIRST if arm in arms] + [arm for arm in arms if arm not in _FIRST]
    marked = {
        arm: tagged(arm, find) if is_record(arm) else boxed(tag_of(arm), find(arm))
        for arm in tagged_arms(arms, find)
    }
    by_tag = {tag_of(arm): codec for arm, codec in marked.items()}
    readers: dict[type, list[Callable[[Any], Any]]] = {}
    for arm in arms:
        for json in find(arm).json if arm not in marked or is_record(arm) else (str,):
            readers.setdefault(json, []).append(find(arm).read)
    objects = [arm for arm in arms if dict in find(arm).json]
    untagged = [find(arm).read for arm in objects if arm not in marked]
    writers = {arm: marked.get(arm) or find(arm) for arm in arms}

    def read(data: Any) -> Any:
        if type(data) is not dict:
            return _first(readers.get(type(data), ()), data, arms)
        if type(tag := data.get("type")) is str and tag in by_tag:
            return by_tag[tag].read(data)
        if untagged or not by_tag:
            return _first(untagged, data, arms)
        if "type" in data:
            one_of(tag, '"type"', tuple(by_tag))
        if len(objects) > 1:
            raise SaveError(f'The object has no "type". {suggest("", by_tag)}')
        return _first([marked[arm].read for arm in objects], data, arms)

    def write(value: Any) -> Any:
        if exact := writers.get(type(value)):
            return exact.write(value)
        fitting = [it.write for it in writers.values() if isinstance(value, it.python)]
        return _first(fitting, value, arms)

    python = tuple(kind for codec in writers.values() for kind in codec.python)
    return Codec(read, write, (*readers, *[dict] * bool(marked)), python)


def _first(jobs: Sequence[Callable[[Any], Any]], given: Any, arms: list[Any]) -> Any:
    for job in jobs[:-1]:
        try:
            return job(given)
        except (HexjourneyError, ExceptionGroup):
            continue
    if not jobs:
        wanted = f" Give {' or '.join(map(_described, arms))}." * (len(arms) < 10)
        raise SaveError(f"{show(given)} is the wrong kind of value for this place.{wanted}")
    return jobs[-1](given)


def _described(arm: Any) -> str:
    if is_literal(arm):
        return " or ".join(map(repr, get_args(arm)))
    return name_of(getattr(arm, "__origin__", arm)).replace("tuple", "a list")
