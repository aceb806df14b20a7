"""House rules: a name and every field. The classes come from the caller, and never by import."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from hexjourney._model.checks import one_of, show
from hexjourney._model.errors import SaveError
from hexjourney.saves.annotations import saved_fields, type_of
from hexjourney.saves.codecs.base import Codec, Find, expect, held
from hexjourney.saves.codecs.records import as_object
from hexjourney.saves.kinds import OUR_RULES, READY_MADE, is_rule, tag_of
from hexjourney.saves.problems import UnknownRule, explanation

_KNOWN: ContextVar[dict[str, type]] = ContextVar("house rules")


@contextmanager
def knowing(house: Iterable[type] = ()) -> Iterator[None]:
    """Know these classes, and any that are written meanwhile, for one save or one command."""
    if isinstance(house, str) or not isinstance(house, Iterable):
        raise SaveError(f"house= takes a list of classes, not {show(house)}. Put them in [...].")
    token = _KNOWN.set(dict(OUR_RULES))
    try:
        for kind in house:
            if not is_rule(kind):
                raise SaveError(
                    f"house= takes subclasses of HouseRule, not {show(kind)}. "
                    "Give the class itself, as in house=[Storms]."
                )
            _learn(kind)
        yield
    finally:
        _KNOWN.reset(token)


def _learn(kind: type) -> None:
    if _KNOWN.get().setdefault(tag_of(kind), kind) is not kind:
        raise SaveError(f"Two different house rules are named {tag_of(kind)}. Rename one of them.")


def rule(base: type, find: Find) -> Codec:
    def read(data: Any) -> Any:
        if type(tag := expect(data, dict).get("type")) is not str:
            raise SaveError('A house rule needs a "type", which is the name of its class.')
        if "." in tag and tag.partition(".")[0] in READY_MADE:
            one_of(tag, '"type"', tuple(OUR_RULES))
        if tag not in _KNOWN.get():
            raise UnknownRule(show(tag))
        kind = _KNOWN.get()[tag]
        _fields(kind, find)
        return held(as_object(kind, find).read(data), base)

    return Codec(read, lambda value: _written(held(value, base), find), (dict,), (base,))


def _refusal(kind: type, field: str, cause: str) -> SaveError:
    where = f", because of its field {field!r}" if field else ""
    return SaveError(f"The house rule {kind.__name__} cannot be saved{where}. {cause}")


def _cause(error: Exception, root: str) -> str:
    return explanation(error, root).removeprefix(f"At {root}: ")


@lru_cache(maxsize=256)
def _fields(kind: type, find: Find) -> tuple[tuple[str, str, Codec], ...]:
    """The name, key and codec of each field."""
    if "__attrs_attrs__" not in vars(kind):
        raise _refusal(kind, "", "It is not an attrs class. Put @attrs.frozen above it.")
    fields = []
    for field in saved_fields(kind):
        if field.alias == "type":
            raise _refusal(kind, field.name, "A save has the rule's name there. Rename the field.")
        try:
            fields.append((field.name, field.alias, find(type_of(field, kind))))
        except Exception as error:
            raise _refusal(kind, field.name, _cause(error, field.name)) from None
    return tuple(fields)


def _written(value: Any, find: Find) -> dict[str, Any]:
    """A rule as data, which is read back at once so that no save is made that will not load."""
    kind: Any = type(value)
    fields = _fields(kind, find)
    _learn(kind)
    data, read_back = {"type": tag_of(kind)}, {}
    for name, key, codec in fields:
        try:
            data[key] = codec.write(getattr(value, name))
            read_back[key] = codec.read(data[key])
        except Exception as error:
            cause = f"{_cause(error, name)} The value must match its annotation."
            raise _refusal(kind, name, cause) from None
    try:
        copy = kind(**read_back)
    except Exception as error:
        raise _refusal(kind, "", f"It cannot be built again from its fields: {error}") from None
    for field in kind.__attrs_attrs__:
        was, now = getattr(value, field.name, None), getattr(copy, field.name, None)
        if (field.init or field.eq) and was != now:
            cause = f"{show(was)} would load as {show(now)}. Make the value match its annotation."
            raise _refusal(kind, field.name, cause)
    if copy != value:
        raise _refusal(kind, "", "It does not equal its own copy. Leave out eq=False.")
    return data
