"""The hexes that a reply lists as newly revealed to players."""

import json

import pytest
from helpers import party
from host.commanding import PARTY, call

import hexjourney as hj
from hexjourney import host, saves

WORLD = hj.HexMap(
    [
        hj.Hex("0101", "urban", "Home"),
        hj.Hex("0201", "hills", "Tor", [hj.Feature("Well", 5)], key="A troll."),
        hj.Hex("0301", "forest", "Lair", secret=True, cover="hills"),
        hj.Hex("0401", "hills", "End"),
        hj.Hex("0302", "desert", "Aside"),
    ]
)
MAP = saves.to_dict(WORLD)["value"]


def revealed(reply):
    return [(it["at"], it["terrain"], it.get("name", "")) for it in reply["players"]["revealed"]]


def test_each_command_lists_what_it_showed():
    reply = call("Outfit", party=PARTY, map=MAP, start="Home", end="End")
    assert revealed(reply) == [
        ("0101", "urban", "Home"),
        ("0201", "hills", ""),
        ("0301", "hills", ""),
        ("0401", "hills", "End"),
    ]
    reply = call("BeginDay", state=reply["gm"]["state"], auto=[])
    assert revealed(reply) == []
    told = []
    while request := reply["gm"]["request"]:
        reply = call("Respond", state=reply["gm"]["state"], id=request["id"], faces=[16], auto=[])
        told += revealed(reply)
    assert told == [("0201", "hills", "Tor"), ("0301", "forest", ""), ("0301", "forest", "Lair")]
    assert revealed(call("Look", state=reply["gm"]["state"])) == []
    detour = saves.to_dict(WORLD.route(["0301", "0302"]))
    assert revealed(call("Change", state=reply["gm"]["state"], route=detour)) == [
        ("0302", "desert", "Aside")
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_lists_add_up_to_the_atlas(seed):
    tasks = [hj.Task("Mira", "explore", 0)]
    route = WORLD.route(["0101", "0201", "0301", "0401"])
    trip = hj.Expedition(party(survival=10), route, 9, pace="careful", tasks=tasks, exploring=True)
    atlas = hj.Atlas().learn(trip, WORLD)
    known, dice = {it.at: it for it in atlas.map}, hj.SeededDice(seed)
    step = trip
    for _ in range(40):
        command = {"type": "BeginDay"}
        if isinstance(step, hj.Paused):
            command = {"type": "Respond", "id": step.request.id}
            if isinstance(step.request, hj.Roll):
                command["faces"] = list(dice.roll(step.request))
        command |= {"state": saves.to_dict(step), "world": MAP, "auto": []}
        reply = json.loads(host.call(json.dumps(command)))
        assert "troll" not in json.dumps(reply["players"])
        step = saves.from_dict(reply["gm"]["state"])
        atlas = atlas.learn(step, WORLD)
        for data in reply["players"]["revealed"]:
            place = saves.from_dict({**reply["gm"]["state"], "value": {"type": "Hex", **data}})
            known[place.at] = place
        assert known == {it.at: it for it in atlas.map}
    assert len(known) > 2
