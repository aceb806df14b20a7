import json

import jsonschema
import pytest
from helpers import party, trip

import hexjourney as hj
from hexjourney import host, saves

SCHEMA = host.schema()
COMMANDS = jsonschema.Draft202012Validator(SCHEMA)
REPLIES = jsonschema.Draft202012Validator({"$ref": "#/$defs/Reply", "$defs": SCHEMA["$defs"]})
PARTY = {"units": [{"name": "Mira", "role": "pc", "level": 3}]}


def call(kind, **fields):
    command = {"type": kind, **fields}
    COMMANDS.validate(command)
    reply = json.loads(host.call(json.dumps(command)))
    REPLIES.validate(reply)
    return reply


def test_a_whole_journey_matches_the_library():
    reply = call(
        "Outfit",
        party=PARTY,
        map="0101 town\n0201 hills\n0301 swamp\n0401 swamp",
        start="0101",
        end="0401",
    )
    assert reply["gm"]["bill"]["cost_gp"] == "15"
    start, dice, told = saves.from_dict(reply["gm"]["state"]), {"seed": "5"}, []
    while reply["players"]["view"]["expedition"]["status"] == "travelling":
        turn = {
            "state": reply["gm"]["state"],
            "dice": dice,
            "defaults": ["drift", "after_encounter"],
        }
        request = reply["players"]["view"]["request"]
        reply = (
            call("Respond", id=request["id"], total=15, **turn)
            if request
            else call("BeginDay", **turn)
        )
        dice = reply["gm"]["dice"]
        told += reply["gm"]["events"]
        assert "seed" not in json.dumps(reply["players"])

    class Mixed:
        seeded = hj.SeededDice(5)

        def roll(self, request):
            return self.seeded.roll(request) if request.secret else [15]

    assert told == [
        e for day in hj.travel(start, Mixed()) for e in saves.to_dict(day.events)["value"]
    ]


def test_changes_undo_and_looking():
    state = saves.to_dict(trip("hills", food=1))
    tasks = [{"who": "Mira", "kind": "forage"}]
    changed = call("Change", state=state, resupply=2, pace="careful", tasks=tasks, party=PARTY)[
        "gm"
    ]["state"]
    assert saves.from_dict(changed) == trip(
        "hills", food=3, pace="careful", tasks=[hj.Task("Mira", "forage")]
    )
    carded = call("Change", state=state, cards=True, assets=[{"asset": "Plant lore"}])["gm"][
        "state"
    ]
    assert saves.from_dict(carded) == trip("hills", food=1, cards=True, assets=["Plant lore"])
    begun = call("BeginDay", state=changed)
    answered = call(
        "Respond", state=begun["gm"]["state"], id=begun["gm"]["request"]["id"], faces=[20]
    )
    assert (
        call("Undo", state=answered["gm"]["state"])
        == call("Look", state=begun["gm"]["state"])
        == begun
    )
    stale = call(
        "Respond", state=answered["gm"]["state"], id=begun["gm"]["request"]["id"], faces=[20]
    )
    assert (stale["ok"], stale["error"], stale["gm"]) == (False, "StaleAnswer", None)


def test_the_roll_to_return():
    way = saves.to_dict(hj.WayHome(party().lead, 5, 30, 3, "dangerous"))["value"]
    begun = call("Begin", procedure={"type": "ReturnHome", "ways": [way]})
    done = call("Respond", state=begun["gm"]["state"], id=begun["gm"]["request"]["id"], faces=[8])
    assert done["players"]["text"].endswith("Safe. Pays 90 gp.")


@pytest.mark.parametrize(
    "command",
    ["", "null", "[]", "{}", '{"type":"Look"}', '{"type":"Look","state":{}}', '{"type":[]}'],
)
def test_bad_commands_get_a_reply(command):
    reply = json.loads(host.call(command))
    assert (reply["ok"], reply["error"]) == (False, "SaveError")
