"""A user's own rule that replaces most of the day, in every way that a day can be run."""

import json
import random
from fractions import Fraction

import pytest
from helpers import finish, only
from own_rules import WATCHES, Watches

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, render, saves

PARTY = hj.Party([hj.Unit.pc("Ada", 1), hj.Unit.pc("Bo", 1, rations=1)])
WORLD = hj.HexMap([hj.Hex((x, y), "forest") for x in range(1, 7) for y in (1, 2, 3)]).edit(
    "0201", features=[hj.Feature("Old well", 25)], key="A troll sleeps here."
)
ROW = ["0101", "0201", "0301", "0401", "0501"]


def setting_out(exploring=False, food=9, places=ROW, world=WORLD):
    return hj.Expedition(PARTY, world.route(places), food, WATCHES, exploring=exploring)


def choosing(*choices):
    left = iter(choices)
    return lambda decision: next(left) if decision.who == "players" else None


def at_random(seed):
    luck = random.Random(seed)

    def decide(decision):
        if decision.purpose == "heading":
            return luck.choice([it.at.label for it in WORLD.neighbours(decision.about)])
        return luck.choice([None, None, *decision.options])

    return decide


def reloaded(step):
    return saves.loads(saves.dumps(step), house=[Watches])


def fatigue(trip):
    return [unit.counts.get("Fatigue", 0) for unit in trip.party.units]


def test_the_log_has_only_this_games_words():
    decide = choosing("travel", "search", "travel", "travel", "rest", "rest")
    dice = hj.ScriptedDice(lost=[4, 2, 1])
    first = hj.travel_day(setting_out(food=1), dice, decide=decide)
    second = hj.travel_day(first.expedition, dice, decide=decide)
    assert [it.strip() for it in render.log([first, second], audience="players").split("\n")] == [
        "Day 1",
        "The party eats from its provisions, with 0 days left.",
        "The party travels.",
        "Morning: reached 0201 (forest).",
        "The party searches the hex.",
        "The explorers map 0201 (forest).",
        "The party finds Old well in 0201.",
        "The party travels.",
        "Night: reached 0301 (forest).",
        "Ada and Bo each gain 1 Fatigue, and have 1.",
        "The day ends in 0301 (forest).",
        "",
        "Day 2",
        "Ada goes hungry.",
        "Bo eats from their own rations, with 0 days left.",
        "The party travels.",
        "Morning: lost, with no more progress today.",
        "The party rests.",
        "The party rests.",
        "Ada gains 1 Fatigue, and has 2.",
        "The day ends lost, near 0301 (forest).",
    ]
    for_gm = render.log([first, second], audience="gm")
    assert for_gm.count("Secret: GM rolls") == 3 and "A troll sleeps here." in for_gm


def test_arriving_is_as_good_as_a_rest_and_a_road_needs_no_roll():
    start = setting_out(places=ROW[:3], world=WORLD.with_way("road", ROW))
    after = hj.travel_day(start, hj.ScriptedDice()).expedition
    assert (after.status, fatigue(after)) == ("arrived", [0, 0])


@pytest.mark.parametrize("exploring", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_paused_saved_and_undone_it_is_the_same_game(seed, exploring):
    trip = setting_out(exploring, food=1, places=ROW[:2] if exploring else ROW)
    for number in range(seed * 10, seed * 10 + 4):
        whole = hj.travel_day(trip, hj.SeededDice(number), decide=at_random(number), world=WORLD)
        step, dice, decide = (
            hj.begin_day(trip, world=WORLD),
            hj.SeededDice(number),
            at_random(number),
        )
        while isinstance(before := step, hj.Paused):
            request = step.request
            value = dice.roll(request) if isinstance(request, hj.Roll) else decide(request)
            step = reloaded(hj.answer(step, request.id, value, world=WORLD))
            assert hj.undo(step) == before
        assert (step.expedition, step.events) == (whole.expedition, whole.events)
        if (trip := step.expedition).status != "travelling":
            break


@pytest.mark.parametrize("exploring", [False, True])
def test_players_cannot_tell_the_secret_rolls_or_a_drift(exploring):
    def seen(faces, drift):
        views, dice = [], hj.ScriptedDice(lost=faces)

        def note(step):
            views.append(
                (saves.dumps(hj.players_view(step)), render.text(step, audience="players"))
            )
            return step

        def decide(decision):
            return drift if decision.purpose == "drift" else None

        day = finish(note(hj.begin_day(setting_out(exploring), world=WORLD)), dice, decide, note)
        return views, hj.forecast(day.expedition, audience="players"), day.expedition.hex.at.label

    *halted, here = seen([2, 1], None)
    *drifted, there = seen([6, 1], hj.Hex("0202", "forest"))
    assert (here, there) == ("0201", "0202")
    assert halted == drifted
    assert not any(word in str(halted) for word in ("rested", "troll", "Old well"))


@pytest.mark.parametrize("exploring", [False, True])
def test_the_host_plays_it(exploring):
    def send(**command):
        command |= {"world": saves.to_dict(WORLD), "auto": []}
        reply = json.loads(host.call(json.dumps(command), house=[Watches]))
        assert reply["ok"], reply["message"]
        return reply

    start = setting_out(exploring, places=ROW[:1] if exploring else ROW)
    choices = ["0201", "travel", "0301", "search", "travel", "0202", "camp"]
    choices = choices if exploring else ["travel", "search", "travel"]
    reply, left, told = send(type="BeginDay", state=saves.to_dict(start)), iter(choices), []
    while request := reply["gm"]["request"]:
        answer = {"faces": [3]} if request["purpose"] == "lost" else {"choice": next(left)}
        assert (reply["players"]["view"]["request"] is None) == ("faces" in answer)
        reply = send(type="Respond", state=reply["gm"]["state"], id=request["id"], **answer)
        told.append(reply["players"]["text"])
    after = saves.from_dict(reply["gm"]["state"], house=[Watches]).expedition
    assert (after.hex.at.label, fatigue(after)) == ("0202" if exploring else "0301", [1, 1])
    assert "\n".join(told).count("The party finds Old well in 0201.") == 1


def arrival_by_hand(steps, days):
    """Each day has two tries at a step, and a 1 in 6 before either ends the day's travel."""
    on, arrival, go = {0: Fraction(1)}, {}, Fraction(5, 6)
    for day in range(1, days + 1):
        before, on = on, {}
        for done, chance in before.items():
            for gained, share in enumerate([1 - go, go * (1 - go), go * go]):
                at = min(done + gained, steps)
                on[at] = on.get(at, 0) + chance * share
        arrival[day] = on.pop(steps, 0)
    return arrival


@pytest.mark.parametrize("exploring", [False, True])
def test_the_odds_count_it(exploring):
    odds, expected = hj.forecast(setting_out(exploring)), arrival_by_hand(4, 8)
    assert (odds.runs, odds.encounters) == (None, 0)
    for day, chance in expected.items():
        assert odds.arrival.get(day, 0) == pytest.approx(float(chance), abs=1e-9)
    # Each of the four steps is tried until it succeeds, and each failure is a day lost.
    assert odds.days_lost == pytest.approx(4 / 5, abs=1e-6)
    assert [stop.position for stop in hj.itinerary(setting_out(exploring))] == [2, 4]


def test_explorers_who_rest_for_the_night_keep_their_route_by_default():
    days = list(hj.travel(setting_out(True), hj.ScriptedDice(default=3)))
    moves = [it.hex.at.label for day in days for it in only(day, ev.Moved)]
    assert (moves, len(days)) == (ROW[1:], 2)
