"""JSON Schema, by walking the same types that the codec reads."""

from collections.abc import Mapping
from fractions import Fraction
from types import NoneType
from typing import Any, get_args, get_origin

import attrs

from hexjourney._model.world.coords import Coord
from hexjourney._model.world.terrain import TERRAINS, Terrain
from hexjourney._play.status import Status
from hexjourney.saves.codec import CONVERTER, FRACTION, arms_of, is_literal, is_record, is_union
from hexjourney.saves.kinds import SAFE_INTEGER, STAND_INS, VERSION, Save

Schema = dict[str, Any]

_PLAIN: dict[Any, Schema] = {
    NoneType: {"type": "null"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    float: {"type": "number"},
    int: {"type": "integer", "minimum": -SAFE_INTEGER, "maximum": SAFE_INTEGER},
    Fraction: {"type": ["string", "integer"], "pattern": f"^{FRACTION}$"},
    Status: {"enum": [str(status) for status in Status]},
    Coord: {"type": "string", "pattern": r"^((-?[0-9]{2}){2}|-?[0-9]{1,6}\.-?[0-9]{1,6})$"},
}


def schema_of(root: Any, **named: Any) -> Schema:
    """A schema for `root`, with a definition for each record and for each of `named`."""
    definitions: Schema = {}
    body = _walk(root, definitions)
    for name, kind in named.items():
        definitions.setdefault(name, _walk(kind, definitions))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **body,
        "$defs": dict(sorted(definitions.items())),
    }


def _walk(kind: Any, definitions: Schema) -> Schema:
    parts = get_args(kind)
    if kind in _PLAIN:
        return dict(_PLAIN[kind])
    if kind is Terrain:
        return {"anyOf": [{"enum": list(TERRAINS)}, _record(kind, definitions)]}
    if is_record(kind):
        return _record(kind, definitions)
    if get_origin(kind) is Mapping:
        return {"type": "object", "additionalProperties": _walk(parts[1], definitions)}
    if is_literal(kind):
        return {"enum": list(parts)}
    if is_union(kind):
        tagged = [arm for arm in arms_of(kind) if is_record(arm) and len(arms_of(kind)) > 1]
        return {
            "anyOf": [
                {**_record(arm, definitions), "required": ["type"]}
                if arm in tagged
                else _walk(arm, definitions)
                for arm in parts
            ]
        }
    if get_origin(kind) is tuple and parts[-1] is not ...:
        items = [_walk(part, definitions) for part in parts]
        return {"type": "array", "prefixItems": items, "minItems": len(parts), "items": False}
    return {"type": "array", "items": _walk(parts[0], definitions)}


def _record(kind: type, definitions: Schema) -> Schema:
    name = kind.__name__
    if name not in definitions:
        fields = [field for field in attrs.fields(STAND_INS.get(kind, kind)) if field.init]
        properties: Schema = {"type": {"const": name}}
        for field in fields:
            properties[field.name] = _walk(field.type, definitions)
            if field.default is not attrs.NOTHING:
                properties[field.name]["default"] = CONVERTER.unstructure(field.default, field.type)
        if kind is Save:
            properties["version"] = {"const": VERSION}
        definitions[name] = {
            "type": "object",
            "properties": properties,
            "required": [field.name for field in fields if field.default is attrs.NOTHING],
            "additionalProperties": False,
        }
    return {"$ref": f"#/$defs/{name}"}
