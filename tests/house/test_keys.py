"""A hex's key in the GM's log, and stopping for the GM there."""

import json
import tracemalloc

import pytest
from helpers import deciding, finish, only, party, play, refuses, rolls
from own_rules import rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, house, render, saves

KEY = "An ogre sleeps here.\n\nIt has *300 gp*, and hates @everyone."
LONG = "\n\n".join(" ".join(f"w{part}x{word}" for word in range(900)) for part in range(12))


def keyed(key=KEY):
    return hj.HexMap([hj.Hex((x, 1), "grassland") for x in range(1, 6)]).with_key({"0201": key})


def setting_out(*rules, key=KEY, end="0501"):
    return hj.Expedition(party(hp=10), keyed(key).trace(["0101", end]), 9, hj.Rules(house=rules))


def test_the_gms_log_shows_the_key_once_on_entering():
    days = list(hj.travel(setting_out(), hj.ScriptedDice(default=5)))
    lines = [line.strip() for line in render.log(days, audience="gm").splitlines()]
    at = lines.index("Watch 1: reached 0201 (grassland).")
    assert lines[at + 1 : at + 4] == ["The key of 0201:", *KEY.split("\n\n")]
    assert sum("ogre" in line for line in lines) == 1


def test_a_long_key_is_split_to_fit_a_chat_with_no_word_lost():
    messages = render.day_markdown(play(setting_out(key=LONG)), audience="gm")
    assert max(map(len, messages)) <= 2000
    words = [word.removeprefix("...") for word in " ".join(messages).split()]
    assert [word for word in words if word.startswith("w") and "x" in word] == LONG.split()
    assert "@everyone" not in "".join(render.day_markdown(play(setting_out()), audience="gm"))


def test_players_get_the_same_with_any_key_or_none():
    def seen(key):
        command = {
            "type": "BeginDay",
            "state": saves.to_dict(setting_out(key=key)),
            "world": saves.to_dict(keyed(key)),
            "dice": saves.to_dict(hj.SeededDice(3))["value"],
            "defaults": ["after_encounter"],
        }
        reply = json.loads(host.call(json.dumps(command)))
        assert bool(key) == ("The key of 0201" in reply["gm"]["text"])
        day = saves.from_dict(reply["gm"]["state"])
        atlas = hj.Atlas().learn(day, keyed(key))
        return (
            reply["players"],
            saves.dumps(atlas),
            render.map_svg(keyed(key), day, audience="players"),
        )

    assert seen(LONG) == seen(KEY) == seen("")


@pytest.mark.parametrize("rules", [(), (house.Keys(),)])
def test_a_day_never_copies_a_long_key(rules):
    start, world = setting_out(*rules, key=LONG), keyed(LONG)

    def one_day():
        step = hj.begin_day(start, world=world)
        hj.players_view(
            hj.auto_answer(step, hj.ScriptedDice(default=5), lambda _: True, world=world)
        )

    one_day()
    tracemalloc.start()
    one_day()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(LONG) / 2


def test_keys_stops_for_the_gm_only_where_there_is_a_key():
    step = hj.begin_day(setting_out(house.Keys()))
    request = step.request
    assert (request.purpose, request.who, request.about.key) == ("key", "GM", KEY)
    assert request.options == ("carry_on", "camp", "halt")
    assert "An ogre sleeps here." in render.text(step, audience="gm")
    assert render.text(step, audience="players").endswith("Waiting for the GM.")
    asked = []
    day = finish(step, hj.ScriptedDice(default=5), asked.append)
    assert (len(asked), day.expedition.position) == (1, 2)


@pytest.mark.parametrize(
    ("choice", "status", "position", "food"),
    [
        ("carry_on", "travelling", 2, 8),
        ("Camp", "travelling", 1, 8),
        ("halt", "halted", 1, 8),
        (hj.Effect(provisions=3), "travelling", 2, 11),
        (hj.Effect(provisions=3, then="camp"), "travelling", 1, 11),
    ],
)
def test_the_gm_answers_as_at_an_encounter(choice, status, position, food):
    step = hj.begin_day(setting_out(house.Keys()))
    step = saves.loads(saves.dumps(hj.answer(step, step.request.id, choice)))
    after = finish(step, hj.ScriptedDice(default=5)).expedition
    assert (after.status, after.position, after.provision_days) == (status, position, food)


def test_the_gm_may_call_for_rolls_first():
    def decide(decision):
        if not decision.events:
            return hj.Roll("dexterity save", "Mira", dc=18)
        return None if decision.events[0].success else hj.Effect(add={"Mira": {"hp": -4}})

    day = play(setting_out(house.Keys()), decide)
    assert (len(rolls(day, "dexterity save")), day.expedition.party.lead.hp) == (1, 6)


def test_the_destinations_key_is_run_and_a_halt_there_is_still_an_arrival():
    asked = []
    day = play(setting_out(house.Keys(), end="0201"), lambda it: asked.append(it.purpose) or "halt")
    assert (asked, day.expedition.status) == (["key"], "arrived")


@pytest.mark.parametrize(
    "choice", ["flee", hj.Effect(travel=False), hj.Effect(add={"Nobody": {"hp": 1}})]
)
def test_a_bad_answer_is_refused_and_is_no_fault_of_the_rule(choice):
    with refuses("flee|before_watch|Nobody") as caught:
        play(setting_out(house.Keys()), deciding(key=choice))
    assert not isinstance(caught.value, hj.HouseRuleError)


def test_any_rule_can_hand_over_and_a_forecast_carries_on():
    start = setting_out(
        rule(dawn=lambda table, now: table.hand_over("dream", "A dream.\n\nRun it."))
    )
    assert hj.begin_day(start).request.prompt == "A dream.\n\nRun it."
    assert only(play(start, deciding(dream="camp")), ev.Camped) == [ev.Camped(1)]
    assert hj.forecast(start, exact=True).arrival == {2: 1}


def test_the_host_runs_a_key():
    command = {"type": "BeginDay", "state": saves.to_dict(setting_out(house.Keys()))}
    gm = json.loads(host.call(json.dumps(command)))["gm"]
    assert gm["request"]["about"]["key"] == KEY
    choice = {"type": "Effect", "provisions": 2, "then": "halt"}
    command = {"type": "Respond", "state": gm["state"], "id": gm["request"]["id"], "choice": choice}
    known = json.loads(host.call(json.dumps(command)))["players"]["view"]["expedition"]
    assert (known["status"], known["provision_days"]) == ("halted", 10)
