"""A table of several players, through the JSON host."""

import pytest
from commanding import call, refusal
from helpers import party, trip

import hexjourney as hj
from hexjourney import house, saves

BAND = party(hj.Unit.pc("Osk", 1), hj.Unit.pc("Tam", 1))
WORLD = hj.HexMap([hj.Hex((x, 1), "grassland") for x in range(1, 8)])


def respond(reply, request, **answer):
    return call("Respond", state=reply["gm"]["state"], id=request["id"], auto=[], **answer)


def test_the_gm_calls_for_rolls_and_players_answer_in_any_order():
    reply = call("BeginDay", state=saves.to_dict(trip("grassland " * 4, BAND)), auto=[])
    reply = respond(reply, reply["gm"]["request"], faces=[20])
    assert [it["hour"] for it in reply["players"]["events"]] == [4]
    rolls = [{"type": "Roll", "purpose": "stealth", "who": it.name, "dc": 10} for it in BAND.units]
    reply = respond(reply, reply["gm"]["request"], choice=rolls)
    mira, osk, tam = reply["players"]["view"]["requests"]
    assert [it["id"] for it in reply["gm"]["requests"]] == [mira["id"], osk["id"], tam["id"]]
    reply = respond(reply, tam, faces=[4])
    assert "StaleAnswer" in refusal("Respond", state=reply["gm"]["state"], id=tam["id"], faces=[20])
    reply = respond(reply, mira, total=15)
    assert [it["roll"]["who"] for it in reply["players"]["events"]] == ["Mira"]
    assert reply["players"]["view"]["requests"] == [osk]
    assert call("Undo", state=reply["gm"]["state"])["players"]["view"]["requests"] == [mira, osk]
    reply = respond(reply, osk, faces=[10])
    assert [it["roll"]["who"] for it in reply["players"]["events"]] == ["Osk"]
    assert [it["total"] for it in reply["gm"]["request"]["events"]] == [15, 10, 4]


def test_the_map_overrules_the_route_and_each_move_has_its_hour():
    state = saves.to_dict(hj.Expedition(BAND, WORLD.trace(["0101", "0701"]), 9))
    paved = WORLD.with_way("road", [it.at for it in WORLD]).edit("0301", name="Inn")
    reply = call("BeginDay", state=state, world=saves.to_dict(paved), auto=[])
    moves = [it for it in reply["players"]["events"] if it["type"] == "Moved"]
    assert [it["hour"] for it in moves] == [2, 4]
    assert "Inn" in [it.get("name") for it in reply["players"]["revealed"]]


@pytest.mark.slow
def test_outfit_allows_for_drifts_on_the_map_that_it_is_given():
    world = hj.HexMap([hj.Hex((x, y), "hills") for x in range(1, 6) for y in range(1, 6)])
    rules = hj.Rules(watches=1, house=[house.RolledDrift()])
    who = party(survival=-1)
    route = hj.plan_route(who, world, "0303", "0304", rules=rules)
    advised = hj.provisions_for(hj.Expedition(who, route, rules=rules), world=world).days
    assert advised > hj.outfit(who, route, rules=rules)[1].days
    fields = {"party": who, "map": world, "rules": rules}
    fields = {name: saves.to_dict(it)["value"] for name, it in fields.items()}
    assert call("Outfit", start="0303", end="0304", **fields)["gm"]["bill"]["days"] == advised
