"""Numbers that rules keep for each unit, and the log's words for any change to the party."""

import attrs
import pytest
from helpers import deciding, only, party, play, refuses, trip
from own_rules import giving, house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import render, saves, srd

FIELDS = "grassland " * 6
OSK = hj.Unit.pc("Osk", 2, hp=9)


def lines(day, audience="players"):
    return [line.strip() for line in render.text(day, audience=audience).splitlines()]


def adding(add, who):
    return play(trip(FIELDS, who, rules=house(giving("dusk", add=add))))


def test_add_changes_rations_hit_points_and_counts_and_logs_each_for_all():
    add = {"Mira": {"rations": 2, "hp": -3, "Fatigue": 1, "torches": -1}}
    day = adding(add, party(OSK, hp=10, rations=1, counts={"torches": 4}))
    mira, osk = day.expedition.party.units
    assert (mira.rations, mira.hp, mira.counts, osk) == (3, 7, {"Fatigue": 1, "torches": 3}, OSK)
    for audience in ("gm", "players"):
        assert {
            "Mira gains 2 days of rations, and has 3.",
            "Mira loses 3 hp, and has 7.",
            "Mira gains 1 Fatigue, and has 1.",
            "Mira loses 1 torches, and has 3.",
        } <= set(lines(day, audience))
    assert hj.players_view(day).expedition.party.lead.counts == mira.counts
    assert saves.loads(saves.dumps(day.expedition.party)) == day.expedition.party


@pytest.mark.parametrize("change", [-2, -50, None])
def test_nothing_goes_below_0_and_a_count_of_0_is_dropped(change):
    add = {"Mira": dict.fromkeys(["rations", "hp", "torches", "never had"], change)}
    day = adding(add, party(hp=2, rations=2, counts={"torches": 2}))
    mira = day.expedition.party.lead
    assert (mira.rations, mira.hp, mira.counts) == (0, 0, {})
    assert sorted((it.name, it.change) for it in only(day, ev.Counted)) == [
        ("hp", -2),
        ("rations", -2),
        ("torches", -2),
    ]


def test_the_same_change_to_several_units_is_one_sentence():
    day = adding({name: {"Fatigue": 1} for name in ("Mira", "Osk")}, party(OSK))
    assert "Mira and Osk each gain 1 Fatigue, and have 1." in lines(day)


def test_added_rations_feed_a_unit_in_play_and_in_the_odds():
    def dawn(table, now):
        return hj.Effect(
            add={"Mira": {"rations": int(table.check(hj.Roll("snare", sides=2, dc=2)))}}
        )

    start = trip("grassland " * 4, food=0, rules=house(rule(dawn=dawn), foraging=False))
    assert only(play(start, snare=[2]), ev.AteRations) == [ev.AteRations("Mira", 0)]
    assert hj.forecast(start, exact=True).hungry == 1 - 0.5**2


def test_a_later_rule_sees_the_count_and_the_gm_can_add_too():
    laden = rule(pace=lambda now: 0 if now.party.lead.counts.get("loot") else 1)
    decide = deciding(after_encounter=hj.Effect(add={"Mira": {"loot": 5}}))
    after = play(trip(FIELDS, rules=house(laden)), decide, encounter=[20]).expedition
    assert (after.position, after.party.lead.counts) == (1, {"loot": 5})


def test_bad_additions_and_counts_are_refused():
    with refuses("Mirra.*Mira", hj.HouseRuleError):
        adding({"Mirra": {"Fatigue": 1}}, party())
    with refuses(r"Effect\(exhaustion="):
        hj.Effect(add={"Mira": {"Exhaustion": 1}})
    with refuses("whole number"):
        hj.Effect(add={"Mira": {"torches": 0.5}})
    with refuses("no name for a count"):
        hj.Unit.pc("Mira", 1, counts={"HP": 3})
    with refuses("-1"):
        hj.Unit.pc("Mira", 1, counts={"torches": -1})
    assert hj.Unit.pc("Mira", 1, counts={"torches": 0}) == hj.Unit.pc("Mira", 1)


BAND = party(OSK, hj.Unit.npc("Porter", 0, 3), survival=2)


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (BAND.remove("Osk"), "Osk leaves the party."),
        (BAND.add(hj.Unit.pc("Ada", 1)), "Ada joins the party."),
        (BAND.add(srd.WAGON), "Wagon joins the party."),
        (BAND.remove("Porter", 1), "Porter: count from 3 to 2."),
        (BAND.edit("Osk", hp=4, encumbered=True), "Osk: hp from 9 to 4, now encumbered."),
        (BAND.edit("Osk", hp=None), "Osk: hp is no longer given."),
        (BAND.edit("Osk", counts={"Wounds": 1}), "Osk: Wounds from 0 to 1."),
        (BAND.remove("Mira"), "Mira leaves the party. Osk now leads."),
    ],
)
def test_the_log_says_what_changed_in_the_roster(after, words):
    day = play(trip(FIELDS, BAND, rules=house(giving("dusk", party=after))))
    assert words in lines(day)
    assert words in lines(saves.loads(saves.dumps(attrs.evolve(day, expedition=trip(FIELDS)))))


def test_the_log_is_silent_on_a_roster_that_is_the_same_but_for_the_gms_notes():
    noted = hj.Party([attrs.evolve(it, notes=["Its AC is a guess."]) for it in BAND.units])
    day = play(trip(FIELDS, BAND, rules=house(giving("dusk", party=noted))))
    assert lines(day) == lines(play(trip(FIELDS, BAND)))
