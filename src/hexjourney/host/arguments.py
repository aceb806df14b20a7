"""A function's parameters, worked out from its signature, and its arguments read from JSON."""

import base64
import inspect
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, get_args

import attrs
from attrs import frozen

from hexjourney._model.checks import one_of, show, suggest
from hexjourney._model.dice.dice import Dice, SeededDice
from hexjourney._model.errors import HexjourneyError, SaveError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.day.result import Day
from hexjourney._play.expedition.expedition import Expedition
from hexjourney.host.large_maps import Large
from hexjourney.host.paused_days import with_dawn_read
from hexjourney.saves.annotations import arms_of, is_list, is_mapping, is_union, resolved, union_of
from hexjourney.saves.codecs import codec_for
from hexjourney.saves.codecs.base import expect
from hexjourney.saves.kinds import Save, is_data
from hexjourney.saves.problems import check_keys, each, explained, explanation, under


class CommandError(HexjourneyError):
    """A command is malformed."""


def chosen(data: dict[str, Any], key: str, names: Collection[str]) -> str:
    """The name under a key of a command, which must be one of these."""
    if key not in data:
        raise CommandError(f'The command has no "{key}". {suggest("", names)}')
    with explained(f"$.{key}", CommandError):
        name: str = one_of(data[key], "It", tuple(names))
    return name


@frozen
class Parameter:
    """One parameter, as a host gives it.

    Attributes:
        name: Its name in Python.
        kind: Its type, with dice as `SeededDice` and without `bytes`.
        required: Whether it must be given.
        default: What Python takes if it is not.
        binary: It takes `{"base64": ...}`.
        only_binary: Its file is not text, so plain text is base64 too.
        rolls: It takes dice.
    """

    name: str
    kind: Any
    required: bool = True
    default: Any = attrs.field(factory=lambda: attrs.NOTHING)
    binary: bool = False
    only_binary: bool = False
    rolls: bool = False

    @classmethod
    def of(cls, name: str, annotation: Any, default: Any, *owners: Any) -> "Parameter":
        kind = resolved(annotation, *owners)
        arms = get_args(kind) if is_union(kind) else (kind,)
        if Dice in arms:
            return cls(name, SeededDice | None, required=False, rolls=True)
        kind = union_of(str if arm is bytes else arm for arm in arms)
        return cls(name, kind, default is attrs.NOTHING, default, bytes in arms, arms[0] is bytes)

    @cached_property
    def foreign(self) -> bool:
        """Whether it takes another program's JSON, such as a stat block, which stays as it is."""
        return any(is_mapping(arm) and get_args(arm)[1] is Any for arm in arms_of(self.kind))

    @cached_property
    def takes_hexes(self) -> bool:
        return any(is_list(arm) and Hex in arms_of(get_args(arm)[0]) for arm in arms_of(self.kind))

    def read(self, data: Any) -> Any:
        if isinstance(data, Large):
            return data.read(self.kind, self.read)
        if self.binary and type(data) is dict and list(data) == ["base64"]:
            return under("base64", _decoded, data["base64"])
        if self.only_binary:
            return _decoded(data)
        if self.foreign and type(data) in (dict, list):
            return data
        if _is_save(data):
            return self._fitted(_loaded(data))
        if type(data) is list and data and all(map(_is_save, data)):
            return self._fitted(tuple(each(_loaded, data)))
        if type(data) is dict and data.get("type") == "Day":
            return self._fitted(codec_for(Day).read(data))
        if type(data) is dict and data.get("type") == "HexMap" and self.takes_hexes:
            return self._fitted(codec_for(HexMap).read(data))
        return codec_for(self.kind).read(data)

    def _fitted(self, value: Any) -> Any:
        """A loaded value, if it is of the right type. A day can stand for its expedition, and a
        map for a list of its hexes."""
        if isinstance(value, HexMap) and self.takes_hexes:
            return value
        codec = codec_for(self.kind)
        if isinstance(value, Day) and not isinstance(value, codec.python):
            value = value.expedition if Expedition in codec.python else value
        if not isinstance(value, codec.python):
            raise SaveError(
                f"This holds a {type(value).__name__}, which {self.name} cannot be. "
                f"Give {' or '.join(kind.__name__ for kind in codec.python)}."
            )
        if isinstance(value, tuple | dict):
            codec.write(value)  # This checks the items.
        return value


def _is_save(data: Any) -> bool:
    return type(data) is dict and "format" in data and "version" in data


def _loaded(data: Any) -> Any:
    try:
        return codec_for(Save).read(with_dawn_read(data)).value
    except Exception as error:
        raise _DamagedSave("", [error]) from None


class _DamagedSave(ExceptionGroup[Exception]):
    """What is wrong inside a save is no fault of the command that carries it."""


def _decoded(data: Any) -> bytes:
    try:
        return base64.b64decode(expect(data, str), validate=True)
    except ValueError:
        raise CommandError(f"{show(data)} is not base64. Encode the file's bytes.") from None


@frozen
class Signature:
    """What a host can give to a function.

    Attributes:
        function: The function itself.
        takes: All its parameters.
        gives: The type of its value.
    """

    function: Callable[..., Any]
    takes: tuple[Parameter, ...]
    gives: Any

    @cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        """Those that are data, by name."""
        return MappingProxyType({it.name: it for it in self.takes if is_data(it.kind)})

    @property
    def left_out(self) -> list[Parameter]:
        """The others, such as callbacks."""
        return [it for it in self.takes if it.name not in self.parameters]

    @classmethod
    def of(cls, function: Any, owner: type | None = None) -> "Signature":
        """The signature of a function, or of a method of `owner`, whose receiver is `self`."""
        plain = inspect.unwrap(getattr(function, "__func__", function))
        owners = (plain,) if owner is None else (owner, plain)
        signature = inspect.signature(function)
        every = [it for one in signature.parameters.values() for it in _spread(one, owners)]
        gives = signature.return_annotation
        gives = Any if gives is signature.empty else resolved(gives, *owners)
        return cls(function, tuple(every), gives)

    def read(self, data: Any, path: str) -> dict[str, Any]:
        """The arguments in an object at this path of the command."""
        with explained(path, CommandError):
            needed = (it.name for it in self.parameters.values() if it.required)
            check_keys(expect(data, dict), self.parameters, needed)
        try:
            values = each(lambda name: self.parameters[name].read(data[name]), data, data)
        except Exception as error:
            causes = getattr(error, "exceptions", [error])
            damaged = all(isinstance(cause, _DamagedSave) for cause in causes)
            raise (SaveError if damaged else CommandError)(explanation(error, path)) from None
        return dict(zip(data, values, strict=True))

    def apply(self, arguments: dict[str, Any]) -> Any:
        """Call the function. Some of its parameters may be taken only by position."""
        ordered: list[Any] = []
        named = dict(arguments)
        parameters = inspect.signature(self.function).parameters.values()
        if any(it.kind in (it.POSITIONAL_ONLY, it.VAR_POSITIONAL) for it in parameters):
            for it in parameters:
                if it.kind is it.VAR_POSITIONAL:
                    ordered += named.pop(it.name, ())
                elif it.kind < it.VAR_POSITIONAL:
                    ordered.append(named.pop(it.name, it.default))
        return self.function(*ordered, **named)


def _spread(parameter: inspect.Parameter, owners: tuple[Any, ...]) -> Iterator[Parameter]:
    """A parameter, or each key of a `**options: Unpack[SomeTypedDict]`."""
    name, annotation = parameter.name, parameter.annotation
    if annotation is parameter.empty:
        annotation = owners[0] if name == "self" else Any
    if parameter.kind is parameter.VAR_KEYWORD and typing.get_origin(annotation) is typing.Unpack:
        (keys,) = get_args(annotation)
        for key, kind in keys.__annotations__.items():
            optional = key not in keys.__required_keys__
            spread = Parameter.of(key, kind, attrs.NOTHING, keys, *owners)
            yield attrs.evolve(spread, required=not optional)
    elif parameter.kind is parameter.VAR_POSITIONAL:
        yield Parameter.of(name, tuple[annotation, ...], (), *owners)  # type: ignore[valid-type]
    elif parameter.kind is parameter.VAR_KEYWORD:
        yield Parameter(name, inspect.Parameter, required=False)
    else:
        default = attrs.NOTHING if parameter.default is parameter.empty else parameter.default
        yield Parameter.of(name, annotation, default, *owners)
