"""`Call`: every public function, method, property and constant that deals in data, by name."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from types import GenericAlias, MappingProxyType
from typing import Any, Protocol

import attrs

from hexjourney import formats, render, srd
from hexjourney._model.dice.dice import RandomDice, SeededDice
from hexjourney._model.errors import SaveError
from hexjourney._play.events import Event
from hexjourney.host.arguments import CommandError, Parameter, Signature, chosen
from hexjourney.host.replies import plain
from hexjourney.saves.annotations import arms_of, fields_of, is_record, resolved, union_of
from hexjourney.saves.kinds import MODULES, STAND_INS, exports, is_data, is_ours
from hexjourney.saves.problems import check_keys, explained

_OPERATORS = ("__getitem__", "__contains__", "__len__", "__or__", "__str__")

Entry = tuple[str, Callable[[], Signature]]


def call(fields: dict[str, Any]) -> dict[str, Any]:
    with explained("$", CommandError):
        check_keys(fields, ("function", "args"))
    name = fields.get("function")
    signature = signature_of(name) if type(name) is str and name in public_names() else None
    if signature is None:
        signature = catalogue()[chosen(fields, "function", catalogue())]
    arguments = signature.read(fields.get("args", {}), "$.args")
    for parameter in signature.parameters.values():
        if parameter.rolls and arguments.get(parameter.name) is None:
            arguments[parameter.name] = RandomDice()
    reply = {"ok": True, "value": plain(signature.apply(arguments))}
    for given in arguments.values():
        if isinstance(given, SeededDice):
            reply["dice"] = plain(given)
    return reply


@cache
def catalogue() -> Mapping[str, Signature]:
    """All that can be called."""
    every = ((name, signature_of(name)) for name in public_names())
    return MappingProxyType({name: signature for name, signature in every if signature})


@cache
def signature_of(name: str) -> Signature | None:
    """The signature of a public name, unless it needs or gives something other than data."""
    try:
        signature = public_names()[name]()
    except SaveError:
        return None
    in_reach = not any(parameter.required for parameter in signature.left_out)
    return signature if in_reach and is_data(signature.gives) else None


@cache
def public_names() -> Mapping[str, Callable[[], Signature]]:
    """Each name, with a way to work out its signature when it is first needed."""
    names: dict[str, Callable[[], Signature]] = {}
    for module in (*MODULES, formats, render, srd):
        prefix = f"{module.__name__}.".removeprefix("hexjourney.")
        for name, thing in exports(module).items():
            names.update(_entries(prefix + name, thing))
    return MappingProxyType(dict(sorted(names.items())))


def _entries(name: str, thing: Any) -> Iterator[Entry]:
    if inspect.isclass(thing) and Protocol not in thing.__bases__:
        yield from _members(name, thing)
    elif inspect.isfunction(inspect.unwrap(thing)):
        yield name, lambda: Signature.of(thing)
    elif name.rpartition(".")[2].isupper():
        yield name, lambda: Signature(lambda: thing, (), _type_of(thing))


def _type_of(constant: Any) -> Any:
    if isinstance(constant, Mapping):
        return GenericAlias(Mapping, (str, union_of(map(_type_of, constant.values()))))
    if type(constant) is tuple:
        return GenericAlias(tuple, (union_of(map(_type_of, constant)), ...))
    return type(constant)


def _members(name: str, kind: type) -> Iterator[Entry]:
    for base in filter(is_ours, reversed(kind.__mro__)):
        for key, member in vars(base).items():
            if key[0] != "_" or key in _OPERATORS:
                yield from _member(f"{name}.{key}", kind, key, member)
    if kind in STAND_INS:
        # What a save of it leaves out can be asked for.
        for field in fields_of(kind):
            if field.name not in attrs.fields_dict(STAND_INS[kind]):
                yield f"{name}.{field.name}", _getter(kind, field.name, field.type)
    elif is_record(kind) and kind not in arms_of(resolved(Event)):
        yield name, lambda: _constructor(kind)


def _member(name: str, kind: type, key: str, member: Any) -> Iterator[Entry]:
    if isinstance(member, property | cached_property):
        function = member.fget if isinstance(member, property) else member.func
        yield name, lambda: _getter(kind, key, Signature.of(function, kind).gives)()
    elif isinstance(member, classmethod | staticmethod) or inspect.isfunction(member):
        yield name, lambda: Signature.of(getattr(kind, key), kind)


def _getter(kind: type, key: str, gives: Any) -> Callable[[], Signature]:
    return lambda: Signature(lambda self: getattr(self, key), (Parameter("self", kind),), gives)


def _constructor(kind: type) -> Signature:
    fields = (
        Parameter(it.alias, it.type, it.default is attrs.NOTHING, it.default)
        for it in fields_of(kind)
    )
    return Signature(kind, tuple(fields), kind)
