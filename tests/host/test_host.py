import json
import random
import re

import attrs
import pytest
from commanding import PARTY, call, refusal
from damage import mutate
from helpers import ROOT, party, trip
from own_rules import Storms

import hexjourney as hj
from hexjourney import cards, host, render, saves, srd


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
    (home,) = done["players"]["result"]
    assert (home["who"], home["total"], home["success"], home["fee_gp"]) == ("Mira", 13, True, "90")
    assert done["gm"]["result"] == [home]
    assert begun["gm"]["result"] is begun["players"]["result"] is None


def test_a_finished_play_shows_players_no_house_rule():
    @attrs.frozen
    class Ambush(hj.HouseRule):
        by: str = "a lich"

    game = cards.Game("4C 2D 7H", ["Born Navigator"], rules=hj.Rules(house=[Ambush()]))
    start = {"game": game, "play": game.legal_plays()[0]}
    procedure = {key: saves.to_dict(it)["value"] for key, it in start.items()}
    done = call("Begin", house=[Ambush], procedure={"type": "TryPlay", **procedure})
    assert done["players"]["result"]["row"] == done["gm"]["result"]["row"]
    assert "lich" in json.dumps(done["gm"]["result"])
    assert "lich" not in json.dumps(done["players"])


@pytest.mark.parametrize("seed", range(6))
def test_a_reply_tells_what_is_new_as_the_library_does(seed):
    reply = call("BeginDay", state=saves.to_dict(trip("swamp mountains", food=0)))
    faces = random.Random(seed)
    while request := reply["gm"]["request"]:
        answer = {"faces": [faces.randint(1, 20)]} if request["type"] == "Roll" else {}
        dice = {"seed": str(seed)}
        reply = call("Respond", state=reply["gm"]["state"], id=request["id"], dice=dice, **answer)
        step = saves.from_dict(reply["gm"]["state"])
        for side in ("gm", "players"):
            events = hj.events_for(step, audience=side, new=True)
            assert reply[side]["events"] == saves.to_dict(events)["value"]
            assert reply[side]["text"] == render.text(step, audience=side, new=True)


def changed(journey, **fields):
    return saves.from_dict(call("Change", state=saves.to_dict(journey), **fields)["gm"]["state"])


FORAGE = [hj.Task("Mira", "forage")]
CAREFUL = {"pace": "careful", "tasks": FORAGE, "darkness": True}


@pytest.mark.parametrize(
    ("fields", "after"),
    [
        ({}, CAREFUL),
        ({"party": None, "route": None, "cards": None, "assets": None}, CAREFUL),
        ({"darkness": False}, {**CAREFUL, "darkness": False}),
        ({"darkness": True}, CAREFUL),
        ({"tasks": []}, {**CAREFUL, "tasks": ()}),
        ({"pace": None}, {}),
        ({"pace": "fast"}, {"pace": "fast"}),
        ({"pace": "fast", "darkness": True}, {"pace": "fast", "darkness": True}),
        ({"pace": None, "stealth": True}, {"stealth": True}),
        ({"rules": {"watches": 4}}, {**CAREFUL, "rules": hj.Rules(watches=4)}),
    ],
    ids=str,
)
def test_a_change_applies_the_keys_that_it_has(fields, after):
    assert changed(trip("hills", **CAREFUL), **fields) == trip("hills", **after)


def test_only_the_whole_of_a_change_must_make_sense():
    osk = hj.Party([hj.Unit.pc("Osk", 2)])
    tasks = [{"who": "Osk", "kind": "forage"}]
    swapped = changed(trip("hills", **CAREFUL), party=saves.to_dict(osk), tasks=tasks)
    assert swapped == trip("hills", osk, **{**CAREFUL, "tasks": [hj.Task("Osk", "forage")]})
    rules = {"assets": [{"name": "Star lore", "moves": True}]}
    before = trip("hills", cards=True, assets=["Plant lore"])
    assert (
        changed(before, rules=rules, assets=[{"asset": "Star lore"}]).assets[0].asset == "Star lore"
    )


def test_food_is_bought_for_the_new_party():
    before, more = trip("hills", food=10), party(srd.GUARD.times(4))
    after = changed(before, party=saves.to_dict(more), resupply=3)
    assert after.provision_days == before.with_party(more).provision_days + 3


def test_a_state_may_be_of_version_1_or_bare():
    state = json.loads((ROOT / "tests" / "saves-v1" / "expedition.json").read_text())
    reply = json.loads(host.call(json.dumps({"type": "Look", "state": state})))
    assert reply["gm"]["state"]["version"] == 3
    assert call("Look", state=reply["gm"]["state"]["value"]) == reply


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "command is not whole JSON"),
        ("[" * 100_000, "than any command"),
        (None, "JSON text"),
        ({"type": "Look"}, "JSON text"),
        ("[]", "must be an object"),
        ("{}", 'no "type"'),
        ('{"type":[]}', r"\$.type"),
        ('{"type":"Lok"}', "Did you mean 'Look'"),
        ('{"type":"Look"}', r"\$.state.*missing"),
        ('{"type":"Look","state":{}}', r'\$.state.*no "type"'),
        ('{"type":"Look","stat":1}', "Did you mean 'state'"),
        ('{"type":"Look","type":"Look"}', "twice"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_a_bad_command_gets_an_error_about_the_command(command, message):
    reply = json.loads(host.call(command))
    assert (reply["ok"], reply["error"], reply["gm"]) == (False, "CommandError", None)
    assert re.search(message, reply["message"])
    assert "save" not in reply["message"].lower()


def test_a_damaged_state_gets_an_error_about_the_save():
    state = saves.to_dict(trip("hills"))
    state["value"]["provision_days"] = "many"
    assert refusal("Look", state=state).startswith("SaveError: At $.state.value.provision_days:")
    assert "holds a Party" in refusal("Look", state=saves.to_dict(party()))


def test_damaged_commands_get_a_reply_with_one_of_our_errors():
    state = saves.to_dict(hj.begin_day(trip("hills swamp")))
    commands = [
        {"type": "Respond", "state": state, "id": "x", "faces": [3], "dice": {"seed": "1"}},
        {"type": "Change", "state": saves.to_dict(trip("hills")), "party": PARTY, "pace": "fast"},
        {"type": "Outfit", "party": PARTY, "map": "0101 town", "start": "0101", "end": "0101"},
        {"type": "Call", "function": "provisions", "args": {"party": PARTY, "days": 3}},
    ]
    rng, errors = random.Random(1), set()
    for _ in range(2000):
        command = json.loads(json.dumps(rng.choice(commands)))
        mutate(command, rng)
        errors.add(json.loads(host.call(json.dumps(command))).get("error"))
    assert {None, "CommandError", "SaveError"} <= errors <= {None, "CommandError", *hj.__all__}


def test_a_paused_days_expedition_is_read_once_and_damage_is_still_found(monkeypatch):
    state = saves.to_dict(hj.begin_day(trip("hills swamp", food=17)))
    first = call("Look", state=state)
    with monkeypatch.context() as patch:
        patch.setattr(hj.Route, "__attrs_post_init__", lambda _: pytest.fail("read again"))
        patch.setattr(host.replies, "written", lambda outcome: saves.to_dict(outcome.state))
        again = host.call(json.dumps({"type": "Look", "state": state}))
    assert json.loads(again) == first["gm"]["state"]
    state["value"]["script"]["procedure"]["expedition"]["provision_days"] = True
    assert "procedure.expedition.provision_days" in refusal("Look", state=state)


def test_exploring_with_the_gms_answers():
    world = "0101 town\n0102 grass\n0103 grass\n0101-0102 trail"
    state = call("Outfit", party=PARTY, map=world, start="0101", end="0101")["gm"]["state"]
    reply = call("Change", state=state, exploring=True, resupply=5, marks={"season": "spring"})
    reply = call("BeginDay", state=reply["gm"]["state"])

    def respond(**answer):
        gm = reply["gm"]
        return call("Respond", state=gm["state"], id=gm["request"]["id"], auto=[], **answer)

    assert respond(choice="N", world=world)["message"].startswith("The party cannot go N")
    reply = respond(choice="S", world=world)
    assert reply["players"]["view"]["expedition"]["hex"]["at"] == "0102"
    for answer in (
        {"choice": "camp"},
        {"faces": [20]},
        {"choice": {"type": "Roll", "purpose": "perception", "who": "Mira"}},
        {"total": 12},
        {"choice": {"type": "Effect", "provisions": -3, "then": "halt"}},
    ):
        reply = respond(**answer)
    dusk = saves.from_dict(reply["gm"]["state"]).expedition
    assert (dusk.status, dusk.provision_days, dusk.marks) == ("halted", 1, {"season": "spring"})
    assert dusk.route.ways == ({"trail"},)


def test_every_secret_roll_can_be_made_for_the_host():
    state = saves.to_dict(trip("hills", rules=hj.Rules(house=[Storms()])))
    for auto, purpose in ((["encounter"], "storm"), (["secret"], "navigation")):
        command = json.dumps({"type": "BeginDay", "state": state, "auto": auto})
        assert json.loads(host.call(command, house=[Storms]))["gm"]["request"]["purpose"] == purpose
