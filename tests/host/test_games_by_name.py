"""A host names a game wherever it would give rules."""

import pytest
from commanding import PARTY, call, refusal, value

import hexjourney as hj
from hexjourney import games, house, saves

ROUTE = saves.to_dict(hj.Route.from_terrains(["hills"] * 4))["value"]


@pytest.mark.parametrize("name", games.NAMES)
def test_a_day_is_played_under_a_named_game(name):
    trip = value("Expedition", party=PARTY, route=ROUTE, rules=name)
    assert value("itinerary", expedition=trip)[-1]["position"] == "3"
    reply = call(
        "BeginDay",
        state={"type": "Expedition", "party": PARTY, "route": ROUTE, "rules": name},
        auto=[],
    )
    assert saves.from_dict(reply["gm"]["state"]).expedition.rules == games.by_name(name)


def test_a_game_takes_more_house_rules():
    rules = value("games.cairn", house=[{"type": "house.Water", "days": 2}])
    assert rules == saves.to_dict(games.cairn(house=[house.Water(2)]))["value"]


def test_an_argument_takes_a_name_and_a_wrong_one_is_refused():
    assert value("hexes_per_day", party=PARTY, rules="mausritter") == "3"
    message = refusal("Call", function="hexes_per_day", args={"party": PARTY, "rules": "carin"})
    assert "$.args.rules" in message and "'cairn'" in message
