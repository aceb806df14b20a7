"""Annotations, brought down to the few forms that the codecs and the schemas know.

Those forms are a class, `Any`, a `Literal`, a union, and a container of such forms.
"""

import inspect
import sys
import typing
from collections import abc
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from types import FunctionType, GenericAlias, NoneType, SimpleNamespace, UnionType
from typing import Any, Final, Literal, NewType, TypeVar, Union, get_args, get_origin

import attrs
from immutabledict import immutabledict

import hexjourney
from hexjourney import cards, events
from hexjourney._model.errors import SaveError

_LISTS: dict[Any, type] = {
    **dict.fromkeys((abc.Iterable, abc.Iterator, abc.Generator, abc.Collection), tuple),
    abc.Sequence: tuple,
    abc.Set: frozenset,
    **{kind: kind for kind in (tuple, list, frozenset, set)},
}
_MAPPINGS: dict[Any, type] = {Mapping: Mapping, immutabledict: Mapping, dict: dict}

# What an annotation may mean by a name that was imported for the type checker alone.
_USUAL_NAMES = {
    name: getattr(module, name)
    for module in (typing, abc, events, cards, hexjourney)
    for name in module.__all__
} | {"Fraction": Fraction}


def is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def is_literal(kind: Any) -> bool:
    return get_origin(kind) is Literal


def is_list(kind: Any) -> bool:
    return get_origin(kind) in _LISTS


def is_mapping(kind: Any) -> bool:
    return get_origin(kind) in _MAPPINGS


def is_subclass(kind: Any, base: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


def is_record(kind: Any) -> bool:
    """Whether it is an attrs class or a named tuple."""
    named_tuple = is_subclass(kind, tuple) and hasattr(kind, "_fields")
    return named_tuple or (isinstance(kind, type) and attrs.has(kind))


def name_of(kind: Any) -> str:
    return kind.__name__ if isinstance(kind, type) else str(kind).removeprefix("typing.")


def arms_of(kind: Any) -> list[Any]:
    """What it can be besides `None`. They are sorted, since equal unions can differ in order."""
    arms = get_args(kind) if is_union(kind) else (kind,)
    return sorted((arm for arm in arms if arm is not NoneType), key=name_of)


def union_of(kinds: Iterable[Any]) -> Any:
    every = list(kinds)
    return Any if Any in every else reduce(or_, every)


def resolved(annotation: Any, *owners: Any) -> Any:
    """The plain form of an annotation that was written in one of these classes or functions."""
    names = dict(_USUAL_NAMES)
    for owner in owners:
        names |= getattr(sys.modules.get(owner.__module__), "__dict__", {})
        # A class whose module is not loaded, as in a doctest, is known by its functions.
        for member in (owner, *vars(owner).values()):
            if isinstance(member, FunctionType):
                names |= member.__globals__
        if isinstance(owner, type):
            inner = {name: it for name, it in vars(owner).items() if isinstance(it, type)}
            names |= {**inner, owner.__name__: owner, "<self>": owner}
    return _simplified(annotation, names)


def _simplified(annotation: Any, names: dict[str, Any]) -> Any:
    holder = SimpleNamespace(__annotations__={"it": annotation})
    try:
        kind = typing.get_type_hints(holder, {}, names)["it"]
    except (NameError, AttributeError, SyntaxError, TypeError) as error:
        raise SaveError(
            f"The annotation {annotation!r} cannot be read ({error}). "
            "Define or import its types at the top level of the module."
        ) from None
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind is typing.Self:
        return names["<self>"]
    if isinstance(kind, TypeVar):
        parts = kind.__constraints__ or (kind.__bound__ or Any,)
    elif isinstance(kind, NewType):
        parts = (kind.__supertype__,)
    elif type(origin).__name__ == "TypeAliasType":
        parts = (origin.__value__,)
    elif origin in _MAPPINGS:
        key, value = (_simplified(part, names) for part in parts or (Any, Any))
        return GenericAlias(_MAPPINGS[origin], (key, value))
    elif origin is tuple and parts and parts[-1] is not ...:
        return GenericAlias(tuple, tuple(_simplified(part, names) for part in parts))
    elif origin in _LISTS:
        item = _simplified(parts[0] if parts else Any, names)
        return GenericAlias(_LISTS[origin], (item, ...) if _LISTS[origin] is tuple else item)
    elif not is_union(kind) and origin is not Final:
        return Any if kind is object else origin if is_record(origin) else kind
    return union_of(_simplified(part, names) for part in parts or (Any,))


def saved_fields(kind: type) -> list["attrs.Attribute[Any]"]:
    """The fields that a record is built from, as they were written."""
    if not attrs.has(kind):
        base: Any = next(it for it in kind.__mro__ if "_fields" in vars(it))
        hints, defaults = inspect.get_annotations(base), base._field_defaults
        fields = {
            name: attrs.field(default=defaults.get(name, attrs.NOTHING), type=hints.get(name))
            for name in base._fields
        }
        kind = attrs.make_class(kind.__name__, fields)
    return [field for field in attrs.fields(kind) if field.init]


def type_of(field: "attrs.Attribute[Any]", owner: type) -> Any:
    if field.type is None:
        raise SaveError(f"{field.name} has no type. Annotate it, as in `{field.name}: int`.")
    return resolved(field.type, *reversed(owner.__mro__[:-1]))


@cache
def fields_of(kind: type) -> tuple["attrs.Attribute[Any]", ...]:
    """`saved_fields`, each with its type in plain form."""
    return tuple(field.evolve(type=type_of(field, kind)) for field in saved_fields(kind))
