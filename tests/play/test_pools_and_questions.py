"""Dice pools, the faces of a roll, and questions for one unit."""

from fractions import Fraction

import attrs
import pytest
from helpers import deciding, only, party, play, refuses, rolls, trip
from own_rules import house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import render

POOL = hj.Roll("lead", "Mira", sides=6, count=5, hits=6, dc=1)


def at_dawn(act, *others):
    rules = house(rule(dawn=act), *others, encounter_checks=False)
    return trip("grassland grassland", party(hj.Unit.pc("Osk", 1)), rules=rules)


def halting_if(test, *others):
    return at_dawn(lambda table, now: hj.Effect(then="halt") if test(table) else None, *others)


@pytest.mark.parametrize(("faces", "hits"), [([6, 1, 6, 5, 2], 2), ([5] * 5, 0), ([6] * 5, 5)])
def test_a_pool_is_one_request_whose_total_is_its_hits(faces, hits):
    step = hj.begin_day(halting_if(lambda table: not table.check(POOL)))
    assert [it.notation for it in step.requests] == ["5d6cs>=6"]
    for day in (
        hj.answer(step, step.request.id, faces),
        hj.answer(step, step.request.id, total=hits),
    ):
        assert [(it.total, it.success) for it in rolls(day, "lead")] == [(hits, hits > 0)]
        assert f"Mira rolls {hits} hits for lead" in render.text(day, audience="players")
    with refuses("0 to 5"):
        hj.answer(step, step.request.id, total=6)


def test_a_pool_has_the_binomial_odds():
    assert (
        hj.forecast(halting_if(lambda it: it.check(POOL)), exact=True).halted
        == 1 - Fraction(5, 6) ** 5
    )
    two = halting_if(lambda table: table.roll(attrs.evolve(POOL, hits=5)) == 2)
    assert hj.forecast(two, exact=True).halted == 10 * Fraction(1, 3) ** 2 * Fraction(2, 3) ** 3


def test_advantage_does_nothing_to_a_pool():
    pair = hj.Roll("lead", sides=20, count=2, hits=11, dc=2, advantage=True)
    assert hj.forecast(halting_if(lambda table: table.check(pair)), exact=True).halted == Fraction(
        1, 4
    )


def test_result_gives_the_faces_the_total_and_the_verdict():
    seen = []
    roll = hj.Roll("omen", sides=6, count=2, modifier=1, dc=9)
    play(at_dawn(lambda table, now: seen.append(table.result(roll))), omen=[3, 5])
    assert [(it.faces, it.total, it.success) for it in seen] == [((3, 5), 9, True)]


@pytest.mark.parametrize(
    ("roll", "test", "chance"),
    [
        (hj.Roll("omen", sides=6, count=2), lambda faces: len(set(faces)) == 1, Fraction(1, 6)),
        (hj.Roll("omen", modifier=7), lambda faces: faces == (20,), Fraction(1, 20)),
        (hj.Roll("omen", advantage=True), lambda faces: 1 in faces, Fraction(39, 400)),
        (attrs.evolve(POOL, count=3), lambda faces: 1 in faces, Fraction(91, 216)),
    ],
)
def test_the_odds_follow_the_faces(roll, test, chance):
    start = halting_if(lambda table: test(table.result(roll).faces))
    assert hj.forecast(start, exact=True).halted == chance


def test_the_faces_of_a_large_pool_are_sampled():
    roll = attrs.evolve(POOL, count=9)
    odds = hj.forecast(halting_if(lambda table: 1 in table.result(roll).faces))
    assert odds.runs and odds.halted == pytest.approx(1 - (5 / 6) ** 9, abs=odds.margin)


def test_a_rule_that_needs_faces_refuses_a_total_unless_there_is_one_die():
    step = hj.begin_day(halting_if(lambda table: table.result(POOL).faces))
    with refuses("needs its faces"):
        hj.answer(step, step.request.id, total=1)
    step = hj.begin_day(halting_if(lambda it: it.result(hj.Roll("omen", modifier=2)).faces == (7,)))
    assert hj.answer(step, step.request.id, total=9).expedition.status == "halted"


def test_a_settled_roll_has_a_result_with_no_faces():
    seen = []
    play(at_dawn(lambda table, now: seen.append(table.result(POOL)), rule(adjust=lambda *_: True)))
    assert [(it.faces, it.success) for it in seen] == [((), True)]


LINES = {"yes": "Osk keeps watch.", "no": ""}


def asking(who, options=LINES):
    return halting_if(lambda table: table.ask("vigil", "Keep watch?", options, who=who) == "no")


def test_one_unit_can_be_asked():
    step = hj.begin_day(asking("Osk", ["yes", "no"]))
    view = hj.players_view(step)
    assert (view.waiting_for, view.request.who, view.request.options) == (
        "Osk",
        "Osk",
        ("yes", "no"),
    )
    assert "Waiting for Osk. Keep watch?" in render.text(step, audience="players")
    assert hj.auto_answer(step, hj.SeededDice(1), decide=lambda _: "no") is step
    day = hj.answer(step, view.request.id, "No")
    assert day.expedition.status == "halted"
    assert "Osk chooses no for vigil." in render.text(day, audience="players")


def test_asking_a_stranger_is_refused():
    with refuses("Oskar.*Osk", hj.HouseRuleError):
        play(asking("Oskar"))


@pytest.mark.parametrize("who", ["Osk", "players"])
def test_each_option_has_its_line_in_the_log(who):
    told = render.text(play(asking(who)), audience="players")
    assert "Osk keeps watch." in told and "vigil" not in told
    quiet = play(asking(who), deciding(vigil="no"))
    assert only(quiet, ev.Chose) == [ev.Chose("vigil", who, "no")]
    assert render.text(quiet, audience="players") == "Day 1\n  Halted at 0101 (urban)."


def test_the_line_for_the_gms_choice_is_secret():
    day = play(asking("GM"))
    assert "Secret: Osk keeps watch." in render.text(day, audience="gm")
    assert "Osk" not in render.text(day, audience="players")
