"""An error that a player can cause says only what players know, and the GM can read the rest."""

import json

import pytest
from helpers import deciding, party, refuses, trip

import hexjourney as hj
from hexjourney import host, saves, srd

WORLD = hj.HexMap(
    [
        hj.Hex("0202", "grassland", "Ford"),
        hj.Hex("0201", None, words="the lich's phylactery"),
        hj.Hex("0203", "ocean", "Drowned Keep", secret=True, cover="grassland"),
        hj.Hex("0302", "grassland", "Lair", secret=True),
        hj.Hex("0303", "mountains", "Peak"),
        hj.Hex("0707", "hills", "Old Mine"),
        hj.Hex("0909", "hills", "Old Mine"),
    ]
)
STEP = hj.begin_day(hj.Expedition(party(), WORLD.route(["0202"]), 9, exploring=True))


def refusal(heading):
    with pytest.raises(hj.HexjourneyError) as caught:
        hj.answer(STEP, STEP.request.id, heading, world=WORLD)
    return caught.value


@pytest.mark.parametrize(
    ("direction", "reason"), [("N", "phylactery"), ("S", "ocean"), ("SW", "off the map")]
)
def test_whatever_is_in_the_way_players_get_the_same_words(direction, reason):
    error = refusal(direction)
    assert str(error) == f"The party cannot go {direction} from 0202. Go another way."
    assert reason in error.for_gm


@pytest.mark.parametrize("name", ["Old Mine", "Lair", "Peak"])
def test_a_name_that_they_have_not_learnt_is_refused_like_a_false_one(name):
    assert str(refusal(name)) == str(refusal("Nowhere")).replace("Nowhere", name)
    assert "0707, 0909" in refusal("Old Mine").for_gm


def test_a_name_that_they_have_learnt_is_a_heading():
    headings = iter(["NE", "ford", "Camp"])
    dice, start = hj.ScriptedDice(default=17), STEP.expedition
    day = hj.travel_day(start, dice, decide=lambda _: next(headings), world=WORLD)
    assert day.expedition.hex.name == "Ford"


def test_a_host_has_the_whole_reason_in_the_gms_part():
    command = {"type": "Respond", "state": saves.to_dict(STEP), "id": STEP.request.id}
    reply = json.loads(
        host.call(json.dumps({**command, "choice": "N", "world": saves.to_dict(WORLD)}))
    )
    assert "phylactery" in reply.pop("gm")["message"]
    assert "phylactery" not in json.dumps(reply)


def test_an_order_that_a_drift_makes_impossible_does_not_name_the_drift():
    hard = hj.Rules(terrains=[hj.Terrain("grassland", 12, 15)])
    trip = hj.Expedition(party(), WORLD.route(["0302", "0202", "0302"]), 9, hard, pace="normal")
    for place in ("0303", "0202"):
        dice, decide = hj.ScriptedDice(default=1), deciding(drift=place)
        trip = hj.travel_day(trip, dice, decide=decide, world=WORLD).expedition
    with refuses("cannot finish its route") as caught:
        trip.with_party(party(vehicles=[srd.WAGON]))
    assert "0303" in caught.value.for_gm
    assert "0303" not in str(caught.value)


def test_an_exploring_ship_cannot_sail_across_land():
    lands = {"0101": "ocean", "0102": "mountains", "0103": "ocean", "0201": "ocean"}
    sea = hj.HexMap([hj.Hex(at, land) for at, land in lands.items()])
    trip = hj.Expedition(party(vehicles=[srd.SAILING_SHIP]), sea.route(["0101"]), 9, exploring=True)
    step = hj.begin_day(trip)
    step = hj.answer(step, step.request.id, "S", world=sea)
    step = hj.auto_answer(step, hj.ScriptedDice(default=17), lambda it: it.purpose != "heading")
    with refuses("cannot go S"):
        hj.answer(step, step.request.id, "S", world=sea)
    for way_out in ("0101", "0201"):
        assert hj.answer(step, step.request.id, way_out, world=sea)


def test_a_newcomers_slips_are_told_their_fix():
    step = hj.begin_day(trip("hills"))
    with refuses(r"'14' is text.*int\(\)"):
        hj.answer(step, step.request.id, "14")
    for rules in ("cairn", hj.games.cairn):
        with refuses("games.by_name"):
            trip("hills", rules=rules)
    with refuses("formats.read_key"):
        hj.HexMap([hj.Hex("0101", "hills")]).with_key("0101 A well.")
