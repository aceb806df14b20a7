import base64
import gzip
import json
import pkgutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from typing import Self, get_origin

import pytest
from commanding import PARTY, call, refusal, value
from helpers import party, trip

import hexjourney as hj
from hexjourney import host, render, saves, srd
from hexjourney.host import functions, large_maps
from hexjourney.host.arguments import Signature
from hexjourney.saves.annotations import arms_of

OUT_OF_REACH = {
    "saves": "commands read and write saves already",
    "host": "it is the way in",
    "strategies": "they are for Hypothesis",
    "checks": "they are for the fields of a rule written in Python",
    "types": "they are for annotations",
    "RandomDice.*": "they have no state to send, and are what a Call with no dice rolls",
    "ScriptedDice.*": "a host that has the faces answers with them",
    "HouseRule.*": "the day calls these",
    "house.*.*": "the day calls these",
    "games.*.*": "the day calls these",
    "Table*": "only a house rule is given one",
    "Moment*": "only a house rule is given one",
}
WORLD = hj.HexMap(
    [hj.Hex("0101", "urban", "Kastan"), hj.Hex("0201", "hills"), hj.Hex("0301", "swamp")],
    roads=[["0101", "0201"]],
)


def data(thing):
    return saves.to_dict(thing)["value"]


def test_all_that_is_public_is_in_reach_or_has_a_reason():
    reached = functions.catalogue()
    modules = {it.name for it in pkgutil.iter_modules(hj.__path__) if it.name[0] != "_"}
    modules -= {name.partition(".")[0] for name in reached} | {"events"}
    missed = [*modules, *(name for name in functions.public_names() if name not in reached)]
    assert not [it for it in missed if not any(fnmatchcase(it, why) for why in OUT_OF_REACH)]
    for name, signature in reached.items():
        for parameter in signature.left_out:
            assert all(get_origin(arm) is Callable for arm in arms_of(parameter.kind)), name


@pytest.mark.parametrize("name", [n for n, it in functions.catalogue().items() if not it.takes])
def test_every_constant_fits_its_type(name):
    assert value(name)


def test_a_forecast_can_be_read_as_it_is_and_sent_back():
    journey = trip("hills swamp")
    odds, expected = value("forecast", expedition=data(journey)), hj.forecast(journey)
    assert (odds["mean"], odds["median"]) == (expected.mean, expected.median)
    assert odds["arrives"] == pytest.approx(1)
    assert value("Forecast.mean", self=odds) == expected.mean
    assert value("Forecast.arrival", self=odds) == {str(d): p for d, p in expected.days}
    assert value("render.odds_svg", forecast=odds) == render.odds_svg(expected)


def test_methods_properties_constants_and_constructors():
    world = data(WORLD)
    assert value("HexMap.route", self=world, places=["Kastan", [2, 1]])["ways"] == [["road"]]
    assert value("HexMap.__getitem__", self=world, place="Kastan")["at"] == "0101"
    assert value("HexMap.__len__", self=world) == 3
    assert value("HexMap.ways", self=world, a="0101", b=data(WORLD["0201"])) == ["road"]
    assert value("Expedition.hex", self=data(trip("hills")))["terrain"] == "urban"
    assert value("Coord.distance", self="0101", other="0301") == 2
    assert value("Unit.pc", name="Osk", level=2, hp=9) == data(hj.Unit.pc("Osk", 2, hp=9))
    assert value("Unit.times", self=value("srd.MULE"), count=3) == data(srd.MULE.times(3))
    assert value("TERRAINS")["hills"]["navigation_dc"] == 12
    assert value("Party", **PARTY) == data(party())
    table = data(hj.RollTable("Forest", "d6", {"1-2": "wolves"}))
    assert value("RollTable.odds", self=table) == {"wolves": "1/3", "": "2/3"}


def test_dice_go_in_and_come_out_advanced():
    journey, dice = trip("hills swamp"), hj.SeededDice(7)
    days = list(hj.travel(journey, dice))
    reply = call(
        "Call", function="travel", args={"expedition": data(journey), "dice": {"seed": "7"}}
    )
    assert (reply["value"], reply["dice"]) == (data(days), data(dice))
    unseeded = call("Call", function="cards.deal", args={"hours": 5})
    assert (len(unseeded["value"]), "dice" in unseeded) == (5, False)


def test_an_argument_may_be_a_state_and_a_day_stands_for_its_expedition():
    day = hj.rest_day(trip("hills swamp"), hj.SeededDice(1))
    stops = data(hj.itinerary(day.expedition))
    for given in (saves.to_dict(day), saves.to_dict(day.expedition), data(day.expedition)):
        assert value("itinerary", expedition=given) == stops
    for given in ([saves.to_dict(day)], saves.to_dict([day]), [data(day)]):
        assert value("render.log", days=given, audience="gm") == render.log([day], audience="gm")


def test_a_day_can_be_played_by_calls_alone():
    step = value("begin_day", expedition=data(trip("hills")))
    request = value("Paused.request", self=step)
    step = value("answer", step=step, request_id=request["id"], value=[20])
    assert value("Paused.request", self=step)["purpose"] == "encounter"


def test_files_and_other_programs_json():
    xml = (
        '<map hexOrientation="COLUMNS"><terrainmap>Hills\t0</terrainmap>'
        "<tiles><tilerow>\n0\t1\t0\t0\t0\tZ\n</tilerow></tiles></map>"
    )
    packed = base64.b64encode(gzip.compress(xml.encode("utf-16"))).decode()
    for function, given in (
        ("read_worldographer", packed),
        ("read_worldographer", {"base64": packed}),
        ("read_map", {"base64": packed}),
        ("read_map", "0101 hills"),
    ):
        assert value(f"formats.{function}", data=given)["hexes"][0]["terrain"] == "hills"
    block = {"name": "Yak", "type": "beast", "challenge_rating": 1, "speed": {"walk": "40 ft."}}
    assert value("formats.read_unit", block=block, role="mount")["walk"] == 40


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, 'CommandError: The command has no "function"'),
        ({"function": "forcast"}, "Did you mean 'forecast'"),
        ({"function": "HexMap._route"}, "CommandError: At $.function"),
        ({"function": "srd.show"}, "CommandError: At $.function"),
        ({"function": "forecast"}, "At $.args.expedition: this key is missing"),
        ({"function": "forecast", "args": []}, "At $.args: Expected an object"),
        ({"function": "forecast", "arg": {}}, "Did you mean 'args'"),
        ({"function": "cards.deal", "args": {"hours": "8"}}, "At $.args.hours: Expected a whole"),
        ({"function": "cards.deal", "args": {"hours": 99}}, "HexjourneyError"),
        ({"function": "formats.read_worldographer", "args": {"data": "?"}}, "not base64"),
    ],
    ids=str,
)
def test_bad_calls(fields, message):
    assert message in refusal("Call", **fields)


def test_any_manner_of_parameter_is_given_by_name():
    class Pile:
        def add(self, first: int, /, *more: int, twice: bool = False) -> Self:
            return (first + sum(more)) * (1 + twice)

    signature = Signature.of(Pile().add, Pile)
    assert signature.gives is Pile
    assert signature.apply(signature.read({"first": 1, "more": [2, 3], "twice": True}, "$")) == 12


def large_world(land, side=30):
    return data(hj.HexMap([hj.Hex((c, r), land) for c in range(side) for r in range(side)]))


def terrain_in(world):
    args = {"self": world, "place": "0101"}
    command = {"type": "Call", "function": "HexMap.__getitem__", "args": args}
    return json.loads(host.call(json.dumps(command)))["value"]["terrain"]


@pytest.mark.parametrize("hexes", [60, None])
def test_a_map_of_the_usual_size_or_more_is_read_once(monkeypatch, hexes):
    world = large_world("desert")
    world["hexes"] = world["hexes"][:hexes]
    assert terrain_in(world) == "desert"
    monkeypatch.setattr(hj.Hex, "__attrs_post_init__", lambda _: pytest.fail("read again"))
    assert terrain_in(world) == "desert"


def test_a_kept_map_changes_no_reply():
    world = large_world("hills")
    assert terrain_in(world) == "hills"
    assert "CommandError: At $.args.self" in refusal(
        "Call", function="Route.steps", args={"self": world}
    )
    text = json.dumps({"type": "Call", "function": "HexMap.__len__", "args": {"self": world}})
    for damaged in (text[:-1], text + "}", text[:-2] + ', "self": 1}}', text[:-2] + ",}}"):
        assert json.loads(host.call(damaged))["error"] == "CommandError"
    world["hexes"][31]["terrain"] = "swamp"
    assert terrain_in(world) == "swamp"


def test_few_maps_are_kept_and_threads_get_their_own():
    lands = list(hj.TERRAINS) * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(terrain_in, map(large_world, lands))) == lands
    assert len(large_maps._kept) <= large_maps.MOST_KEPT
