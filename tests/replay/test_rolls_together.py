"""Rolls that are made together are open together, and are answered in any order."""

from itertools import permutations

import attrs
import pytest
from helpers import finish, only, party, refuses, rolls, trip
from own_rules import house as rules_of
from own_rules import rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import house, render, saves

NAMES = ["Mira", "Osk", "Tam"]
BAND = party(hj.Unit.pc("Osk", 1), hj.Unit.pc("Tam", 1))
FACES = {"Mira": 3, "Osk": 19, "Tam": 12}
SAVES = [hj.Roll("dexterity save", name, dc=12) for name in NAMES]


@attrs.frozen
class Rockfall(hj.HouseRule):
    def dawn(self, table, now):
        passed = table.checks(SAVES)
        return hj.Effect(
            exhaustion={name: int(not it) for name, it in zip(NAMES, passed, strict=True)},
            recover=False,
        )


def quietly(step):
    return hj.auto_answer(step, hj.ScriptedDice(default=5))


def marching(hours=1):
    step = hj.begin_day(trip("grassland " * 9, BAND, rules=rules_of(house.ForcedMarch())))
    return quietly(hj.answer(step, step.request.id, hours))


def at_tasks(kind):
    tasks = [hj.Task(name, kind) for name in NAMES]
    return hj.begin_day(trip("hills " * 3, BAND, pace="careful", tasks=tasks))


def called_for():
    step = hj.begin_day(trip("grassland " * 9, BAND))
    step = hj.answer(step, step.request.id, 20)
    return hj.answer(step, step.request.id, SAVES)


GROUPS = {
    "constitution save": marching,
    "navigation": lambda: at_tasks("navigate"),
    "forage": lambda: at_tasks("forage"),
    "a rule's": lambda: hj.begin_day(trip("grassland " * 9, BAND, rules=rules_of(Rockfall()))),
    "the GM's": called_for,
}
EACH_GROUP = pytest.mark.parametrize("begin", GROUPS.values(), ids=GROUPS)


def reloaded(step):
    return saves.loads(saves.dumps(step), house=[Rockfall])


@EACH_GROUP
def test_any_order_gives_the_same_day_and_each_id_stays_good(begin):
    first = begin()
    ids = {it.who: it.id for it in first.requests}
    assert (list(ids), len(set(ids.values())), first.request) == (NAMES, 3, first.requests[0])
    assert [it.id for it in hj.players_view(first).requests] == list(ids.values())
    ends = []
    for order in permutations(NAMES):
        step = first
        for answered, name in enumerate(order):
            assert {it.who: it.id for it in step.requests} == {
                it: ids[it] for it in order[answered:]
            }
            step = reloaded(hj.answer(step, ids[name], FACES[name]))
            with refuses("not", hj.StaleAnswer):
                hj.answer(step, ids[name], 1)
        day = finish(step, hj.ScriptedDice(default=15))
        ends.append((step.requests, day.expedition, day.events))
    assert ends == ends[:1] * 6
    theirs = [(it.roll.who, it.total) for it in only(day, ev.Rolled) if not it.roll.secret]
    assert theirs[:3] == list(FACES.items())


@EACH_GROUP
@pytest.mark.parametrize("order", [NAMES, NAMES[::-1], ["Osk", "Tam", "Mira"]])
def test_new_tells_each_roll_once_and_undo_takes_back_the_last_given(begin, order):
    step = begin()
    for name in order:
        before, (request,) = step, [it for it in step.requests if it.who == name]
        step = hj.answer(step, request.id, FACES[name])
        assert hj.undo(reloaded(step)) == before
        for audience in ("gm", "players"):
            news = hj.events_for(step, audience=audience, new=True)
            assert [it.roll.who for it in news if isinstance(it, ev.Rolled)] == [name]


@EACH_GROUP
def test_a_program_that_reads_only_the_first_request_keeps_working(begin):
    step, asked = begin(), []
    for _ in NAMES:
        asked.append(step.request.who)
        step = hj.answer(step, step.request.id, 10)
    assert asked == NAMES


@EACH_GROUP
def test_auto_answer_makes_every_open_roll_that_it_may(begin):
    first = begin()
    step = hj.auto_answer(first, hj.ScriptedDice([7, 8]), lambda it: it.who != "Mira")
    assert step.requests == first.requests[:1]
    assert [(it.roll.who, it.total) for it in step.events[-2:]] == [("Osk", 7), ("Tam", 8)]
    assert hj.undo(hj.answer(step, step.request.id, 9)) == step


def test_a_forced_march_is_one_round_of_saves_an_hour():
    step, rounds = marching(2), []
    while step.request.purpose == "constitution save":
        rounds.append([it.dc for it in step.requests])
        for request in step.requests[::-1]:
            step = hj.answer(step, request.id, FACES[request.who] - 1)
    assert rounds == [[11] * 3, [12] * 3]
    assert [it.exhaustion for it in step.expedition.party.units] == [2, 0, 1]


def test_the_log_says_who_is_still_awaited():
    step = marching()
    step = hj.answer(step, step.requests[1].id, 19)
    assert render.text(step, audience="players", new=True).splitlines() == [
        "Osk rolls 19 for constitution save (1d20: 19) against DC 11, and succeeds.",
        "Waiting for Mira: constitution save roll, 1d20 against DC 11.",
        "Waiting for Tam: constitution save roll, 1d20 against DC 11.",
    ]


@pytest.mark.parametrize("answer", [{"value": 21}, {"total": 0}, {}, {"value": "camp"}])
def test_a_bad_answer_is_refused_at_once_and_not_when_the_last_comes(answer):
    step = marching()
    with refuses("constitution save|1d20"):
        hj.answer(step, step.requests[2].id, **answer)


def test_the_gm_gets_the_results_of_a_list_of_rolls():
    step = called_for()
    for request in step.requests[::-1]:
        step = hj.answer(step, request.id, FACES[request.who])
    assert step.request.purpose == "after_encounter"
    assert [(it.roll.who, it.success) for it in step.request.events] == [
        ("Mira", False),
        ("Osk", True),
        ("Tam", True),
    ]


def checking(*together, others=()):
    def dawn(table, now):
        table.note("passed", str(table.checks(together)), secret=True)

    return hj.begin_day(trip("grassland " * 9, BAND, rules=rules_of(rule(dawn=dawn), *others)))


def test_like_rolls_have_their_own_ids_and_are_each_told():
    step = checking(SAVES[0], SAVES[0], SAVES[0])
    for request in step.requests[::-1]:
        step = hj.answer(step, request.id, 12)
        news = hj.events_for(step, audience="players", new=True)
        assert sum(isinstance(it, ev.Rolled) for it in news) == 1
    assert len(rolls(step, "dexterity save")) == 3


def test_a_roll_that_a_rule_settles_is_not_asked_for():
    lucky = rule(adjust=lambda roll, now: roll.who == "Osk" or roll)
    step = checking(*SAVES, others=[lucky])
    assert [it.who for it in step.requests] == ["Mira", "Tam"]
    for request, face in zip(step.requests[::-1], (20, 1), strict=True):
        step = hj.answer(step, request.id, face)
    assert only(step, ev.Note)[0].text == "(False, True, True)"


def test_players_see_nothing_of_a_secret_roll_among_theirs():
    secret = hj.Roll("ambush", dc=10, secret=True)
    plain, mixed = checking(*SAVES[:2]), checking(secret, SAVES[0], secret, SAVES[1])
    assert mixed.request.secret
    for step in (mixed, quietly(mixed)):
        assert hj.players_view(step) == hj.players_view(plain)
        assert render.text(step, audience="players") == render.text(plain, audience="players")
