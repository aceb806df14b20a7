"""The JSON Schema of commands and replies, from the same signatures that read the commands."""

from typing import Any, get_args

import attrs

from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.world.coords import Coord
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney.host.arguments import Parameter, Signature
from hexjourney.host.commands import COMMANDS
from hexjourney.host.functions import catalogue
from hexjourney.host.replies import Failure, GameReply
from hexjourney.saves import annotations as forms
from hexjourney.saves.codecs.containers import is_fixed
from hexjourney.saves.kinds import Save, is_rule
from hexjourney.saves.schemas import Definitions, Schema, any_of, array_of, object_of, with_default

_ABOUT = "A command or a reply. Values is neither: it has the type of the value of each Call."


def document() -> Schema:
    defs = Definitions(Request=Request, Event=Event)
    commands = [
        defs.named(name, lambda: _fields(defs, signature, type={"const": name}))  # noqa: B023
        for name, signature in COMMANDS.items()
    ]
    calls = defs.named("Call", lambda: any_of(_call(defs, *it) for it in catalogue().items()))
    values = {name: _value(defs, signature.gives) for name, signature in catalogue().items()}
    called = {"ok": {"const": True}, "value": {}, "dice": defs.record(SeededDice)}
    # These are never there. Listing them lets a client look for them in any reply.
    called |= {key: {"type": "null"} for key in ("gm", "players", "error", "message")}
    replies = [
        defs.record(GameReply),
        defs.named("CallReply", lambda: object_of(called, ["ok", "value"])),
        defs.record(Failure),
    ]
    # Code generators make only the types that the root leads to.
    roots = [
        defs.named("Command", lambda: any_of([*commands, calls])),
        defs.named("Reply", lambda: any_of(replies)),
        defs.named("Values", lambda: object_of(values, values)),
    ]
    return defs.document({"title": "Message", "description": _ABOUT, **any_of(roots)})


def _fields(defs: Definitions, signature: Signature, **fixed: Schema) -> Schema:
    properties = {name: _parameter(defs, it) for name, it in signature.parameters.items()}
    required = [name for name, it in signature.parameters.items() if it.required]
    return object_of(fixed | properties, [*fixed, *required], signature.function)


def _call(defs: Definitions, name: str, signature: Signature) -> Schema:
    args = _fields(defs, signature)
    # TypeScript would take anything for an object with no properties.
    args = args if args["properties"] else {"type": "object", "additionalProperties": {"not": {}}}
    properties = {"type": {"const": "Call"}, "function": {"const": name}, "args": args}
    return object_of(properties, ["type", "function", *["args"] * bool(args.get("required"))])


def _parameter(defs: Definitions, parameter: Parameter) -> Schema:
    options = []
    for arm in forms.arms_of(parameter.kind):
        items = forms.arms_of(get_args(arm)[0]) if forms.is_list(arm) else []
        if parameter.foreign and (forms.is_mapping(arm) or forms.is_list(arm)):
            options.append({"type": "object" if forms.is_mapping(arm) else "array"})
        elif forms.is_record(arm) or any(map(forms.is_record, items)):
            options += [defs.of(Save), *[array_of(defs.of(Save))] * bool(items)]
    if parameter.binary:
        file = object_of({"base64": {"type": "string"}}, ["base64"])
        options.append(defs.named("Base64File", lambda: file))
    schema = any_of([defs.of(parameter.kind, given=True), *options])
    if parameter.default is attrs.NOTHING:
        return schema
    return with_default(schema, parameter.default, parameter.kind)


def _value(defs: Definitions, kind: Any) -> Schema:
    """The schema of what `replies.plain` writes."""
    parts = get_args(kind)
    if kind is Any:
        return {}
    if forms.is_record(kind) and kind is not Coord and not is_rule(kind):
        return defs.record(kind, tagged=True)
    if forms.is_union(kind):
        if kind == forms.resolved(Event):
            return defs.of(kind)
        return any_of(_value(defs, arm) for arm in sorted(parts, key=forms.name_of))
    if forms.is_mapping(kind):
        return {"type": "object", "additionalProperties": _value(defs, parts[1])}
    if forms.is_list(kind):
        items = [_value(defs, part) for part in parts if part is not ...]
        return array_of(*items, fixed=is_fixed(kind))
    return defs.of(kind)
