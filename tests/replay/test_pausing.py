import copy

import pytest
from helpers import deciding, finish, only, party, refuses, rolls, trip
from hypothesis import given
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import cards, saves, srd, strategies
from hexjourney import events as ev

JOURNEY = trip("hills swamp swamp swamp", party(survival=1))


def reloaded(step):
    return saves.loads(saves.dumps(step))


def policy(decision):
    """A GM and players who use their choices, and always in the same way."""
    about = decision.about
    if decision.purpose == "after_encounter":
        return ("carry_on", "camp", "carry_on", "halt")[about.watch % 4]
    if decision.purpose == "play":
        return next(iter(about.legal_plays()), None) if len(about.played) < 3 else "falling"
    return {"zero_hp": "dead", "drop": list(decision.options[-1:])}.get(decision.purpose)


class TestSavingBetweenAnswersChangesNothing:
    @given(strategies.expeditions(max_steps=5), strategies.dice(), st.booleans())
    def test_a_day(self, journey, dice, resting):
        whole = (hj.rest_day if resting else hj.travel_day)(journey, copy.copy(dice), decide=policy)
        begun = reloaded(hj.begin_day(journey, resting=resting))
        assert finish(begun, dice, policy, reloaded) == whole

    def test_a_careful_day_with_every_task_and_cards(self):
        tasks = [hj.Task("Mira", kind, 1) for kind in ("forage", "navigate", "explore")]
        journey = trip(
            "swamp hills",
            party(hj.Unit.pc("Osk", 1)),
            pace="careful",
            cards=True,
            tasks=[*tasks, hj.Task("Osk", "sneak", 1)],
            assets=["Plant lore"],
        )
        for seed in range(5):
            whole = hj.travel_day(journey, hj.SeededDice(seed), decide=policy)
            assert finish(hj.begin_day(journey), hj.SeededDice(seed), policy, reloaded) == whole

    def test_a_drift(self):
        gm = deciding(drift=hj.Hex("0102", hj.Terrain("fen", 1, 2)))
        whole = hj.travel_day(JOURNEY, hj.ScriptedDice(default=1), decide=gm)
        assert finish(hj.begin_day(JOURNEY), hj.ScriptedDice(default=1), gm, reloaded) == whole

    @given(strategies.dice(), st.integers(1, 24))
    def test_a_deal(self, dice, hours):
        row = cards.deal(copy.copy(dice), hours)
        done = finish(cards.begin_deal(hours), dice, between=reloaded)
        assert (done.result, done.events[-1]) == (row, ev.Dealt(row))

    @given(strategies.card_rows(min_size=2), strategies.dice())
    def test_an_asset_check(self, row, dice):
        game, move = (
            cards.Game(row, ["Animal lore"], dc=12),
            cards.Play("move", 1, 2, "Animal lore"),
        )
        whole = game.play(move, copy.copy(dice))
        done = finish(reloaded(cards.begin_play(game, move)), dice, between=reloaded)
        assert (done.result, done.events[-1]) == (whole, whole.played[-1])

    @given(
        strategies.expeditions(underway=True),
        strategies.dice(),
        st.sampled_from(["dangerous", "arduous"]),
    )
    def test_the_roll_to_return(self, journey, dice, path):
        names = [pc.name for pc in journey.party.pcs]
        ways = hj.ways_home(
            journey,
            modifiers=dict.fromkeys(names, -3),
            path=path,
            hp=dict.fromkeys(names, 5),
            inventories=dict.fromkeys(names, (hj.Item("tent"), hj.Item("axe", arms=True))),
        )
        whole = hj.return_home(ways, copy.copy(dice), decide=policy)
        done = finish(reloaded(hj.begin_return(ways)), dice, policy, reloaded)
        assert (done.result, done.events) == (whole, sum((home.events for home in whole), ()))


def test_a_request_says_who_why_and_with_what():
    request = hj.begin_day(JOURNEY).request
    assert (request.who, request.purpose, request.notation, request.dc, request.secret) == (
        "Mira",
        "navigation",
        "1d20+1",
        12,
        False,
    )


def test_ids_are_short_and_never_repeat():
    ids, dice, journey = [], hj.SeededDice(2), JOURNEY
    while journey.status == "travelling":
        step = hj.begin_day(journey)
        while isinstance(step, hj.Paused):
            ids.append(step.request.id)
            step = hj.answer(
                step,
                ids[-1],
                dice.roll(step.request) if isinstance(step.request, hj.Roll) else None,
            )
        journey = step.expedition
    assert len(set(ids)) == len(ids) > 14
    assert max(map(len, ids)) < 40
    assert (
        hj.begin_day(JOURNEY, label="a").request.id != hj.begin_day(JOURNEY, label="b").request.id
    )


def test_a_total_is_as_good_as_a_face():
    step = hj.begin_day(JOURNEY)
    assert (
        hj.answer(step, step.request.id, total=15).events
        == hj.answer(step, step.request.id, [14]).events
        == hj.answer(step, step.request.id, 14).events
    )
    flight = hj.begin_day(trip("mountains", party(srd.GRIFFON, survival=-1)))
    (rolled,) = rolls(hj.answer(flight, flight.request.id, total=19), "navigation")
    assert (rolled.faces, rolled.total, rolled.success) == ((), 19, True)
    with refuses("from 0 to 19"):
        hj.answer(flight, flight.request.id, total=20)


@pytest.mark.parametrize(
    "bad",
    [
        {"value": [21]},
        {"value": 21},
        {"value": True},
        {"value": "14"},
        {"value": [1, 2]},
        {},
        {"total": 1},
        {"total": 22},
        {"total": 5.0},
        {"value": [4], "total": 5},
    ],
)
def test_an_impossible_answer_changes_nothing(bad):
    step = hj.begin_day(JOURNEY)
    with refuses("face|total"):
        hj.answer(step, step.request.id, **bad)
    assert step == hj.begin_day(JOURNEY)


@pytest.mark.parametrize("bad", [{"value": [14]}, {"value": "flee"}, {"total": 3}, {"value": {}}])
def test_an_impossible_decision(bad):
    step = hj.auto_answer(hj.begin_day(trip("grassland " * 4)), hj.ScriptedDice([20]))
    with refuses("cannot be|takes a choice"):
        hj.answer(step, step.request.id, **bad)


def test_a_double_click_is_refused_even_on_the_next_day():
    first = hj.begin_day(JOURNEY)
    second = hj.answer(first, first.request.id, [14])
    day = finish(second, hj.ScriptedDice(default=14))
    for later in (second, day, hj.begin_day(day.expedition)):
        with refuses("not (the )?open", hj.StaleAnswer):
            hj.answer(later, first.request.id, [14])
    assert day.expedition.provision_days == JOURNEY.provision_days - 1


def test_auto_answers_undo_and_new_events():
    dice = hj.ScriptedDice(default=1)
    first = hj.begin_day(JOURNEY)
    assert hj.auto_answer(first, dice) is first
    assert hj.events_for(first, audience="gm", new=True) == first.events
    second = hj.auto_answer(hj.answer(first, first.request.id, [14]), dice)
    assert (second.request.who, second.request.dc) == ("Mira", 13)
    kinds = [type(e) for e in hj.events_for(second, audience="gm", new=True)]
    assert kinds == [ev.Rolled, ev.Moved, ev.Rolled]
    assert len(hj.events_for(second, audience="players", new=True)) == 2
    day = hj.auto_answer(hj.answer(second, second.request.id, [14]), dice)
    assert hj.events_for(day, audience="gm", new=True) == day.events[len(second.events) :]
    assert hj.undo(reloaded(day)) == second
    assert hj.undo(second) == first
    for start in (first, hj.travel_day(JOURNEY, dice)):
        with refuses("nothing to undo"):
            hj.undo(start)


def test_a_replay_never_runs_the_callers_procedure_twice():
    calls = []
    step = hj.begin_day(JOURNEY)
    while isinstance(step, hj.Paused):
        step = hj.answer(step, step.request.id, [20])
        step = reloaded(
            hj.auto_answer(
                step, hj.ScriptedDice(default=20), lambda r: r.secret, decide=calls.append
            )
        )
    assert [decision.about for decision in calls] == only(step, hj.Encounter)
    assert len(calls) == 6


def test_real_cards_can_be_typed_into_a_paused_day():
    step = hj.begin_day(trip("hills", cards=True))
    row = cards.parse_row("2C 3C 4C 5C 6C 7C 8C *")
    assert reloaded(hj.answer(step, step.request.id, row)).request.about.row == row


def test_a_request_in_place_of_its_id_is_a_slip_and_not_a_double_click():
    step = hj.begin_day(JOURNEY, label=2**60)
    with refuses("not an id") as caught:
        hj.answer(step, step.request, [14])
    assert not isinstance(caught.value, hj.StaleAnswer)


def test_a_decide_function_is_given_the_gms_decisions():
    step, dice = hj.begin_day(trip("grassland " * 4)), hj.ScriptedDice(default=20)
    assert hj.auto_answer(step, dice).request.purpose == "after_encounter"
    assert (
        hj.auto_answer(step, dice, decide=deciding(after_encounter="halt")).expedition.status
        == "halted"
    )


def test_when_and_decide_see_each_requests_real_id():
    seen, by_hand, step = [], [], hj.begin_day(JOURNEY)
    hj.auto_answer(step, hj.ScriptedDice(default=20), lambda it: not seen.append(it.id))
    while isinstance(step, hj.Paused):
        by_hand.append(step.request.id)
        step = hj.answer(step, by_hand[-1], 20 if isinstance(step.request, hj.Roll) else None)
    assert seen == by_hand
