"""Commands and replies, each held to the schema."""

import json

import jsonschema

from hexjourney import host

DEFS = host.schema()["$defs"]
CALLS = {call["properties"]["function"]["const"]: call for call in DEFS["Call"]["anyOf"]}
PARTY = {"units": [{"name": "Mira", "role": "pc", "level": 3}]}


def check(data, schema):
    jsonschema.Draft202012Validator({**schema, "$defs": DEFS}).validate(data)


def call(kind, house=(), **fields):
    command = {"type": kind, **fields}
    check(command, CALLS[fields["function"]] if kind == "Call" else DEFS[kind])
    reply = json.loads(host.call(json.dumps(command), house=house))
    check(reply, DEFS["Reply"])
    return reply


def value(function, /, **args):
    reply = call("Call", function=function, args=args)
    assert reply["ok"], reply["message"]
    check(reply["value"], DEFS["Values"]["properties"][function])
    return reply["value"]


def refusal(kind, **fields):
    reply = json.loads(host.call(json.dumps({"type": kind, **fields})))
    return f"{reply['error']}: {reply['message']}"
