"""One JSON-in, JSON-out function, for a host written in another language.

A command is an object whose `"type"` names it and whose other keys are its fields. No game is kept
between calls: pass the reply's `gm.state` and `gm.dice` to the next.
"""

import json
from collections.abc import Iterable
from typing import Any

from hexjourney._model.errors import SaveError
from hexjourney._model.house_rule import HouseRule
from hexjourney.host import functions, replies, schemas
from hexjourney.host.arguments import CommandError, chosen
from hexjourney.host.commands import COMMANDS
from hexjourney.host.large_maps import parse_command
from hexjourney.saves.codecs.house_rules import knowing

__all__ = ["call", "schema"]


def call(command: str, *, house: Iterable[type[HouseRule]] = ()) -> str:
    """Run one JSON command and return a JSON reply.

    It does not raise for bad input, but returns a reply in which `ok` is false.

    >>> from hexjourney import host
    >>> host.call('{"type": "Call", "function": "miles_per_day", "args": {"pace": "fast"}}')
    '{"ok":true,"value":"18"}'

    Args:
        command: The command, as JSON.
        house: The classes of your own house rules. A command refers to them only by name.
    """
    try:
        with knowing(house):
            reply = _carry_out(command)
    except Exception as error:
        reply = replies.failure(error)
    return json.dumps(reply, separators=(",", ":"))


def _carry_out(command: str) -> Any:
    try:
        data = parse_command(command)
    except SaveError as error:
        raise CommandError(str(error)) from None
    if type(data) is not dict:
        raise CommandError('A command must be an object, such as {"type": "Look", "state": ...}.')
    name = chosen(data, "type", (*COMMANDS, "Call"))
    fields = {key: value for key, value in data.items() if key != "type"}
    if name == "Call":
        return functions.call(fields)
    signature = COMMANDS[name]
    return replies.written(signature.function(**signature.read(fields, "$")))


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) for `call`. Its `$defs` include `Command` and `Reply`."""
    return schemas.document()
