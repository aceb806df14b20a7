"""An event die as plain data."""

import json
from fractions import Fraction

import pytest
from helpers import only, play, refuses, rolls, trip
from house.scenes import notes

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, house, saves

DIE = hj.RollTable("Event", "d6", {1: "Encounter", 2: "Spoilage", "3-6": "Calm"})
EFFECTS = {"encounter": hj.Effect(encounter=True), "Spoilage": hj.Effect(provisions=-1)}


def under(rule, food=9):
    return trip("grassland " * 4, food=food, rules=hj.Rules(encounter_checks=False, house=[rule]))


def test_it_rolls_in_its_watches_and_gives_the_rows_effect():
    day = play(under(house.Events(DIE, EFFECTS, watches=[3, 1])), Event=[2, 1])
    assert day.expedition.provision_days == 7
    assert [it.watch for it in only(day, ev.Encounter)] == [3]
    assert notes(day) == ["Event: Spoilage", "Event: Encounter"]
    assert notes(day, "players") == []


def test_with_no_watches_it_rolls_in_all_and_may_be_public():
    day = play(under(house.Events(DIE, secret=False)), Event=[3] * 6)
    assert len(rolls(day, "Event")) == 6
    assert notes(day, "players") == ["Event: Calm"] * 6


def test_a_row_with_dice_in_it_has_its_effect():
    die = hj.RollTable("Event", "d2", {1: "1d4 rats", 2: "Calm"})
    rule = house.Events(die, {"1d4 rats": hj.Effect(provisions=-2)}, watches=[1])
    day = hj.travel_day(under(rule), hj.ScriptedDice([1, 3]))
    assert (day.expedition.provision_days, notes(day)) == (6, ["Event: 3 rats"])


def test_the_odds_count_it():
    odds = hj.forecast(under(house.Events(DIE, EFFECTS, watches=[1, 3]), food=2), exact=True)
    # There are two rolls on the first day, and one on the second before the party arrives.
    assert odds.encounters == Fraction(3, 6)
    assert odds.out_of_provisions == 1 - Fraction(5, 6) ** 2


def test_a_json_host_can_write_one():
    rule = {
        "type": "house.Events",
        "table": {"name": "Event", "dice": "d2", "rows": [{"text": "Rats", "low": 1, "high": 2}]},
        "effects": {"Rats": {"provisions": -1, "add": {"Mira": {"bites": 1}}}},
        "watches": [2],
    }
    state = saves.to_dict(trip("grassland " * 4, food=9))
    command = {
        "type": "Change",
        "state": state,
        "rules": {"encounter_checks": False, "house": [rule]},
    }
    changed = json.loads(host.call(json.dumps(command)))
    assert changed["ok"], changed["message"]
    command = {"type": "BeginDay", "state": changed["gm"]["state"], "auto": ["secret"]}
    reply = json.loads(host.call(json.dumps(command)))
    after = saves.from_dict(reply["gm"]["state"]).expedition
    assert (after.provision_days, after.party.lead.counts) == (7, {"bites": 1})
    assert "Rats" in reply["gm"]["text"] and "Rats" not in json.dumps(reply["players"])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"effects": {"Spoilge": hj.Effect()}}, "spoilge.*spoilage"),
        ({"effects": {"Calm": hj.Effect(travel=False)}}, "before_watch"),
        ({"effects": {"Calm": "camp"}}, "Effect"),
        ({"watches": [0]}, "Events.watches"),
    ],
)
def test_one_that_cannot_work_is_refused_when_it_is_made(fields, message):
    with refuses(message):
        house.Events(DIE, **fields)
