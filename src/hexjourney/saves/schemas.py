"""JSON Schema, by walking the same types that the codecs read.

It keeps to what code generators follow well: a `$ref` has no other keyword beside it, and a
record that must name its type has a definition of its own.
"""

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from enum import Enum
from fractions import Fraction
from types import NoneType
from typing import Any, get_args

import attrs

from hexjourney import games
from hexjourney._model.errors import SaveError
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.rules import Rules
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.terrain import TERRAINS, Terrain
from hexjourney._play.events import Event
from hexjourney.saves import annotations as forms
from hexjourney.saves import kinds
from hexjourney.saves.codecs import codec_for
from hexjourney.saves.codecs.containers import WHOLE_KEY, has_text_keys, is_fixed
from hexjourney.saves.codecs.loose import BOXED
from hexjourney.saves.codecs.scalars import FRACTION
from hexjourney.saves.codecs.unions import tagged_arms
from hexjourney.saves.kinds import SAFE_INTEGER, Contents, Save, tag_of

Schema = dict[str, Any]

_INLINE: dict[Any, Schema] = {
    NoneType: {"type": "null"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    float: {"type": "number"},
    int: {"type": "integer", "minimum": -SAFE_INTEGER, "maximum": SAFE_INTEGER},
    date: {"type": "string", "format": "date"},
    datetime: {"type": "string"},
}
_NAMED: dict[Any, tuple[str, Schema]] = {
    Fraction: ("Fraction", {"type": ["string", "integer"], "pattern": f"^{FRACTION}$"}),
    Coord: (
        "Label",
        {"type": "string", "pattern": r"^((-?[0-9]{2}){2}|-?[0-9]{1,6}\.-?[0-9]{1,6})$"},
    ),
}
_CALLERS_RULE = {
    "description": "A house rule of the caller's: the name of its class, and its fields.",
    "type": "object",
    "properties": {"type": {"type": "string", "pattern": r"^[^.]+$"}},
    "required": ["type"],
}


def object_of(properties: Schema, required: Iterable[str], about: Any = None) -> Schema:
    """A closed object, described by the first paragraph of the docstring of `about`."""
    summary = about and " ".join(inspect.cleandoc(about.__doc__ or "").split("\n\n")[0].split())
    return {
        **({"description": summary} if summary else {}),
        "type": "object",
        "properties": properties,
        "required": list(dict.fromkeys(required)),
        "additionalProperties": False,
    }


def box_of(tag: str, key: str, inner: Schema) -> Schema:
    return object_of({"type": {"const": tag}, key: inner}, ["type", key])


def any_of(options: Iterable[Schema]) -> Schema:
    flat = [it for one in options for it in (one["anyOf"] if list(one) == ["anyOf"] else [one])]
    distinct = [it for i, it in enumerate(flat) if it not in flat[:i]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def array_of(*items: Schema, fixed: bool = False) -> Schema:
    if not fixed:
        return {"type": "array", "items": items[0]}
    each = {"prefixItems": list(items)} if any(it != items[0] for it in items) else {}
    size = {"minItems": len(items), "maxItems": len(items)}
    return {"type": "array", **each, "items": any_of(items), **size}


def with_default(schema: Schema, default: Any, kind: Any) -> Schema:
    if isinstance(default, attrs.Factory) and not default.takes_self:  # type: ignore[arg-type]
        default = default.factory()
    # A default that only a converter makes right has no written form.
    with suppress(SaveError):
        written = codec_for(kind).write(default)
        return {**({"anyOf": [schema]} if "$ref" in schema else schema), "default": written}
    return schema


class Definitions:
    """The `$defs` of one schema, gathered as it is written. `unions` are given their names."""

    def __init__(self, **unions: Any) -> None:
        self._made: Schema = {}
        self._refs: list[Schema] = []
        self._unions = {name: forms.resolved(kind) for name, kind in unions.items()}

    def document(self, body: Schema) -> Schema:
        for kind in self._unions.values():
            self.of(kind)
        # A record that always names its type needs no longer name.
        short = {name: name.removeprefix("Tagged") for name in self._made}
        names = {name: name if new in self._made else new for name, new in short.items()}
        for ref in self._refs:
            ref["$ref"] = f"#/$defs/{names[ref['$ref']]}"
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **body,
            "$defs": dict(sorted((names[name], made) for name, made in self._made.items())),
        }

    def named(self, name: str, make: Callable[[], Schema]) -> Schema:
        """A reference to the definition of this name, which is made on first use."""
        if name not in self._made:
            self._made[name] = {}
            self._made[name] = make()
        self._refs.append({"$ref": name})
        return self._refs[-1]

    def of(self, kind: Any, given: bool = False) -> Schema:
        """The schema of a type. What is `given` by a host may leave out any default."""
        parts = get_args(kind)
        if kind in _INLINE:
            return dict(_INLINE[kind])
        if kind in _NAMED:
            name, schema = _NAMED[kind]
            return self.named(name, schema.copy)
        if kind is Any:
            return self.named("Anything", self._anything)
        if kind is Contents:
            return any_of([self._tagged_value(), array_of(self.of(Any))])
        if kind is Terrain:
            standard = self.named("StandardTerrain", lambda: {"enum": list(TERRAINS)})
            return any_of([standard, self.record(kind, given)])
        if kind is Rules and given:
            game = self.named("GameName", lambda: {"enum": list(games.NAMES)})
            return any_of([game, self.record(kind, given)])
        if kinds.is_rule(kind):
            return self.named("HouseRule", self._house_rule)
        if forms.is_record(kind):
            return self.record(kind, given)
        if forms.is_literal(kind) or forms.is_subclass(kind, Enum):
            return {"enum": [codec_for(kind).write(choice) for choice in parts or kind]}
        if forms.is_union(kind):
            return self._union(kind, given)
        if forms.is_mapping(kind):
            if not has_text_keys(kind, codec_for):
                return array_of(self._fixed(parts, given))
            keys = {"propertyNames": {"pattern": f"^({WHOLE_KEY})$"}} if parts[0] is int else {}
            return {"type": "object", **keys, "additionalProperties": self.of(parts[1], given)}
        if is_fixed(kind):
            return self._fixed(parts, given)
        return array_of(self.of(parts[0], given))

    def _fixed(self, parts: tuple[Any, ...], given: bool) -> Schema:
        return array_of(*(self.of(part, given) for part in parts), fixed=True)

    def _union(self, union: Any, given: bool) -> Schema:
        arms = forms.arms_of(union)
        null = [self.of(NoneType)] * (NoneType in get_args(union))
        if len(arms) == 1:
            return any_of([self.of(arms[0], given), *null])
        for name, kind in self._unions.items():
            if forms.arms_of(kind) == arms:
                return any_of([self.named(name, lambda: self._arms(arms, False)), *null])
        return any_of([self._arms(arms, given), *null])

    def _arms(self, arms: list[Any], given: bool) -> Schema:
        tagged = tagged_arms(arms, codec_for)
        alone = given and sum(dict in codec_for(arm).json for arm in arms) == 1
        options = []
        for arm in arms:
            if arm in tagged and forms.is_record(arm):
                options.append(self.record(arm, given, tagged=not alone or arm is Coord))
            elif arm in tagged:
                options.append(box_of(tag_of(arm), "value", self.of(arm)))
            if arm not in tagged or (given and str in codec_for(arm).json and str not in arms):
                options.append(self.of(arm, given))
        return any_of(options)

    def record(self, kind: type, given: bool = False, *, tagged: bool = False) -> Schema:
        """A record as an object. One that is written in full has a laxer form for input."""
        shape = kinds.STAND_INS.get(kind, kind)
        fields = forms.fields_of(shape)
        optional = {field.alias for field in fields if field.default is not attrs.NOTHING}
        full = not kinds.is_terse(kind) and not kinds.is_rule(kind)
        lax = full and given and bool(optional) and kind not in get_args(Event)

        def make() -> Schema:
            properties: Schema = {"type": {"const": tag_of(kind)}}
            required = ["type"] * tagged
            for field in fields:
                schema = self.of(field.type, lax or not full)
                if field.alias in optional:
                    schema = with_default(schema, field.default, field.type)
                if field.alias not in optional or (full and not lax):
                    required.append(field.alias)
                properties[field.alias] = schema
            for name, summary in kinds.SUMMARIES.get(kind, {}).items():
                properties[name] = self.of(summary)
                required += [name] * (not lax)
            if kind is Save:
                properties["version"] = {"const": kinds.VERSION}
            return object_of(properties, required, kind)

        name = tag_of(kind).replace("house.", "House").replace("games.", "Games")
        return self.named("Tagged" * tagged + name + "Input" * lax, make)

    def _house_rule(self) -> Schema:
        ours = [self.record(kind, tagged=True) for kind in kinds.OUR_RULES.values()]
        return any_of([*ours, self.named("CallersRule", _CALLERS_RULE.copy)])

    def _anything(self) -> Schema:
        plain = [self.of(kind) for kind in (NoneType, bool, float, str)]
        return any_of([*plain, self.of(Contents)])

    def _tagged_value(self) -> Schema:
        def make() -> Schema:
            boxes = [
                ("HouseRule", "rule", self.of(HouseRule)),
                ("dict", "items", self.of(dict[str, Any])),
                ("tuple", "items", self.of(tuple[Any, ...])),
                ("int", "value", {"type": "string", "pattern": "^-?[0-9]+$"}),
                *((kind.__name__, "value", self.of(kind)) for kind in BOXED),
            ]
            records = [self.record(kind, tagged=True) for kind in kinds.VALUES]
            return any_of([*records, *(box_of(*box) for box in boxes)])

        return self.named("Value", make)
