"""A forecast always answers, says how sure it is, and is borne out by play."""

import json
import math
import random
import statistics
from fractions import Fraction

import attrs
import pytest
from helpers import deciding, party, play, refuses, trip, words_in
from own_rules import house as rules_of
from own_rules import rule
from ready_made import any_marks, any_party, any_rules, any_world

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, house, render, saves

HILLS = hj.HexMap([hj.Hex((x, y), "hills") for x in range(1, 5) for y in range(1, 4)])
STRAYING = hj.Expedition(
    party(survival=1),
    HILLS.route(["0202", "0302", "0402"]),
    30,
    hj.Rules(watches=1, house=[house.RolledDrift()]),
)


@pytest.fixture(scope="module")
def sampled():
    return hj.forecast(STRAYING, world=HILLS)


def chances(odds, days):
    by_day = [sum(chance for day, chance in odds.days if day <= last) for last in days]
    return [odds.out_of_provisions, odds.hungry, odds.collapse, odds.halted, *by_day]


def hold_together(seed, runs):
    luck = random.Random(seed)
    world, who = any_world(luck), any_party(luck, luck.randint(0, 4))
    route = world.trace([(1, luck.randint(1, 3)), (luck.randint(3, 5), luck.randint(1, 3))])
    start = hj.Expedition(
        who, route, luck.choice([0, 2, 30]), any_rules(luck, 0.3), marks=any_marks(luck)
    )
    odds = hj.forecast(start, world=world)
    days = list(odds.arrival)

    dice = hj.SeededDice(seed)
    journeys = [list(hj.travel(start, dice, world=world)) for _ in range(runs)]
    ends = [journey[-1].expedition for journey in journeys]
    logs = [[it for day in journey for it in day.events] for journey in journeys]
    in_play = [
        [any(isinstance(it, ev.Meal) and it.food != "provisions" for it in log) for log in logs],
        [any(isinstance(it, ev.Meal) and it.food == "none" for it in log) for log in logs],
        *([it.status == status for it in ends] for status in ("collapsed", "halted")),
        *([it.status == "arrived" and it.day <= day for it in ends] for day in days),
    ]
    # A margin is two standard errors. Twice that allows for the many figures compared.
    drawn = hj.simulate(start, runs, seed=seed, world=world)
    allowed = 2 * math.hypot(odds.margin, drawn.margin)
    assert drawn.runs == runs
    assert chances(drawn, days) == pytest.approx(chances(odds, days), abs=allowed)
    assert [sum(it) / runs for it in in_play] == pytest.approx(chances(odds, days), abs=allowed)
    for name, kind in (("encounters", ev.Encounter), ("days_lost", ev.GotLost)):
        counts = [sum(isinstance(it, kind) for it in log) for log in logs]
        # A margin allows for a standard deviation of a half, and a count has its own.
        error = allowed * 2 * (statistics.pstdev(counts) + 0.1)
        assert getattr(odds, name) == pytest.approx(statistics.mean(counts), abs=error)
        assert getattr(odds, name) == pytest.approx(getattr(drawn, name), abs=error)
    assert (
        odds.arrives + odds.collapse + odds.halted + odds.stuck + odds.unresolved
        == pytest.approx(1)
    )
    assert odds.unresolved < 1e-4


@pytest.mark.many_cases
@pytest.mark.parametrize("seed", [0, 1, 3, 4, 5])
def test_computing_sampling_and_play_agree(seed):
    hold_together(seed, 200)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_computing_sampling_and_much_play_agree(seed):
    hold_together(seed, 1000)


def test_a_computed_forecast_has_no_runs_and_no_margin():
    odds = hj.forecast(trip("hills hills"))
    assert (odds.runs, odds.margin) == (None, 0)
    assert "Margin" not in str(odds) and "journeys" not in render.odds_svg(odds)


def test_a_sampled_one_says_so_in_its_text_and_its_chart(sampled):
    assert sampled.margin == pytest.approx(1.96 * math.sqrt(0.25 / sampled.runs))
    assert sampled.margin <= 0.06
    runs, margin = f"{sampled.runs:,}", f"{sampled.margin:.1%}"
    for told in (
        str(sampled),
        *render.forecast_markdown(sampled),
        " ".join(words_in(render.odds_svg(sampled))),
    ):
        assert runs in told and margin in told


def test_the_host_gives_the_same_result_with_its_runs_and_margin(sampled):
    args = {"expedition": saves.to_dict(STRAYING)["value"], "world": saves.to_dict(HILLS)["value"]}
    reply = json.loads(
        host.call(json.dumps({"type": "Call", "function": "forecast", "args": args}))
    )
    value = reply["value"]
    assert (value["runs"], value["margin"]) == (sampled.runs, sampled.margin)
    assert value["days"] == [list(pair) for pair in sampled.days]
    again = {"type": "Call", "function": "Forecast.arrives", "args": {"self": value}}
    assert json.loads(host.call(json.dumps(again)))["value"] == sampled.arrives


def test_the_same_input_gives_the_same_result_and_leaves_global_luck_alone(sampled):
    random.seed(99)
    state, reports = random.getstate(), []
    again = hj.forecast(saves.loads(saves.dumps(STRAYING)), world=HILLS, progress=reports.append)
    assert (again, random.getstate()) == (sampled, state)
    assert reports == sorted(reports) and len(reports) > 10 and reports[-1] == 1


def test_only_exact_or_a_budget_refuses_and_a_drift_needs_the_map():
    for how in ({"exact": True}, {"budget": 10**6}):
        with refuses("drift.*Leave out", hj.TooManyStates):
            hj.forecast(STRAYING, world=HILLS, **how)
    with refuses("world=", hj.HouseRuleError):
        hj.forecast(STRAYING)


def test_unresolved_is_what_the_other_figures_leave():
    plain = hj.forecast(trip("mountains " * 6, food=200))
    assert 0 < plain.unresolved < 1e-9
    assert plain.arrives + plain.unresolved == pytest.approx(1, abs=1e-12)
    rules = rules_of(house.Weather(), house.Exhaustion(), house.Ground({"hills": "3/4"}))
    ruled = hj.forecast(trip("hills forest " * 8, rules=rules))
    assert ruled.runs is None and 1e-9 < ruled.unresolved < 1e-4
    assert ruled.arrives + ruled.collapse + ruled.unresolved == pytest.approx(1, abs=1e-12)


def for_players(expedition, **how):
    return hj.forecast(expedition, audience="players", **how)


def test_players_odds_go_by_where_they_believe_they_are():
    start = attrs.evolve(STRAYING, rules=hj.Rules())
    halted, drifted = (
        play(start, deciding(drift=it), navigation=[1]).expedition for it in (None, HILLS["0102"])
    )
    assert for_players(drifted, world=HILLS) == for_players(halted) == hj.forecast(halted)
    assert hj.forecast(drifted, world=HILLS).mean > hj.forecast(halted).mean


def test_players_odds_go_by_a_secret_hexs_cover_and_never_by_the_map():
    world = HILLS.edit("0302", terrain="mountains", secret=True, cover="hills")
    plain = attrs.evolve(STRAYING, rules=hj.Rules())
    hiding = attrs.evolve(plain, route=world.route([it.at for it in plain.route.hexes]))
    assert for_players(hiding, world=world) == for_players(plain, world=world) == hj.forecast(plain)
    assert hj.forecast(hiding).mean > hj.forecast(plain).mean


def test_players_odds_go_by_the_season_and_shown_marks_only():
    slow = rule(pace=lambda now: Fraction(1, 1 + len(now.marks)))
    marks = {"season": "winter", "mud": True, "curse": True}
    start = trip("grassland " * 4, rules=rules_of(slow), marks=marks, shown=["mud"])
    assert (for_players(start, exact=True).arrival, hj.forecast(start, exact=True).arrival) == (
        {6: 1},
        {8: 1},
    )


def test_players_odds_count_a_drift_as_a_halt():
    assert for_players(STRAYING).arrival == pytest.approx(
        hj.forecast(attrs.evolve(STRAYING, rules=hj.Rules())).arrival, abs=1e-9
    )
    with refuses("audience"):
        hj.forecast(STRAYING, audience="player")
