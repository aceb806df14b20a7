"""A standard step that is switched off rolls nothing and logs nothing."""

from fractions import Fraction

import pytest
from helpers import only, party, play, refuses, rolls, trip
from own_rules import giving, house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import render, srd

OSK = hj.Unit.pc("Osk", 3)


def purposes(day):
    return {it.roll.purpose for it in only(day, ev.Rolled)} | {
        it.purpose for it in only(day, ev.Skipped)
    }


@pytest.mark.parametrize("ways", [None, "road"])
def test_without_navigation_nobody_checks_or_gets_lost(ways):
    start = trip("swamp " * 5, party(survival=-9), ways=ways, rules=hj.Rules(navigation=False))
    day = play(start, navigation=[1])
    assert "navigation" not in purposes(day)
    assert day.expedition.position == (4 if ways else 2)
    odds = hj.forecast(start, exact=True)
    assert (odds.arrival, odds.days_lost) == ({2 if ways else 3: 1}, 0)


def test_a_task_for_a_step_that_is_off_rolls_nothing():
    tasks = [hj.Task(who, kind) for who in ("Mira", "Osk") for kind in ("navigate", "forage")]
    rules = hj.Rules(navigation=False, foraging=False)
    day = play(trip("hills hills", party(OSK), rules=rules, pace="careful", tasks=tasks))
    assert purposes(day) == {"encounter"}
    assert not only(day, ev.Navigated)
    assert day.expedition.provision_days == 29


def test_without_navigation_a_lost_party_finds_its_way_when_it_next_sets_out():
    once = rule(dawn=lambda table, now: hj.Effect(lost=now.day == 1))
    first = play(trip("swamp " * 4, rules=house(once, navigation=False)))
    assert (first.expedition.lost, first.expedition.position) == (True, 0)
    second = play(first.expedition)
    assert (second.expedition.lost, second.expedition.position) == (False, 2)
    assert len(only(second, ev.FoundWay)) == 1
    assert "navigation" not in purposes(second)


def test_without_encounter_checks_only_a_rule_causes_an_encounter():
    quiet = trip("grassland " * 4, rules=hj.Rules(encounter_checks=False))
    day = play(quiet, encounter=[20] * 6)
    assert not rolls(day, "encounter") and not only(day, ev.Encounter)
    assert hj.forecast(quiet).encounters == 0
    haunted = trip(
        "grassland " * 4, rules=house(giving("dusk", encounter=True), encounter_checks=False)
    )
    assert len(only(play(haunted), ev.Encounter)) == 1
    assert hj.forecast(haunted, exact=True).encounters == 2


def test_without_foraging_the_stock_goes_first_and_then_each_units_rations():
    who = party(OSK, survival=20, rations=1)
    start = trip("grassland " * 8, who, food=1, rules=hj.Rules(foraging=False))
    days = list(hj.travel(start, hj.ScriptedDice(default=10)))
    states = [[(it.rations, it.exhaustion) for it in day.expedition.party.units] for day in days]
    assert states == [[(1, 0), (0, 0)], [(0, 0), (0, 1)], [(0, 1), (0, 2)], [(0, 2), (0, 3)]]
    assert "forag" not in render.log(days, audience="gm")
    assert hj.forecast(start).hungry == pytest.approx(1)


@pytest.mark.parametrize("food", [0, 3])
def test_without_meals_nobody_eats_goes_hungry_or_recovers(food):
    who = party(exhaustion=2, rations=1)
    start = trip("desert " * 4, who, food=food, rules=hj.Rules(meals=False))
    day = play(start, forage=[1])
    assert (day.expedition.party, day.expedition.provision_days) == (who, food)
    assert "forage" not in purposes(day) and not only(day, ev.Meal)
    odds = hj.forecast(start)
    assert (odds.hungry, odds.out_of_provisions, hj.provisions_for(start).days) == (0, 0, 0)


def test_without_meals_levels_that_a_meal_must_leave_are_not_added():
    rules = house(giving("dawn", lingering={"Mira": 3}), meals=False)
    assert play(trip("grassland " * 4, rules=rules)).expedition.party.lead.exhaustion == 0


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ways": "road"},
        {"who": party(srd.RIDING_HORSE)},
        {"who": party(srd.GRIFFON)},
        {"pace": "fast"},
        {"pace": "careful", "ways": "trail"},
        {"stealth": True},
    ],
)
def test_without_pace_tables_everyone_covers_the_same_hexes(options):
    rules = hj.Rules(pace_tables=False, foot_hexes=3)
    assert play(trip("grassland " * 9, rules=rules, **options)).expedition.position == 3


def test_without_pace_tables_a_rule_sets_the_pace_and_a_ship_keeps_its_own():
    halved = house(rule(pace=lambda now: Fraction(1, 2)), pace_tables=False)
    assert play(trip("grassland " * 9, ways="road", rules=halved)).expedition.position == 1
    crew = party(survival=10, vehicles=[srd.KEELBOAT])
    sea = hj.Route.from_terrains(["ocean"] * 20)
    start = hj.Expedition(crew, sea, 9, hj.Rules(pace_tables=False, foot_hexes=5))
    assert play(start).expedition.position == srd.KEELBOAT.mph * 24 / 12


def test_with_no_collapse_level_exhaustion_stops_nobody_and_stays_within_100():
    rules = house(giving("dawn", exhaustion={"Mira": 60}, recover=False), collapse_level=None)
    start = trip("grassland " * 6, rules=rules)
    days = list(hj.travel(start, hj.ScriptedDice(default=10)))
    assert [day.expedition.party.lead.exhaustion for day in days] == [60, 100, 100]
    assert days[-1].expedition.status == "arrived"
    assert hj.forecast(start, exact=True).arrival == {3: 1}


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_the_log_calls_the_watches_by_their_names(audience):
    rules = hj.Rules(watches=3, creature_hours=16, watch_names=["morning", "", "night"])
    day = play(trip("grassland " * 3, rules=rules), encounter=[1, 1, 20])
    lines = [line.strip() for line in render.text(day, audience=audience).splitlines()]
    assert "Morning: reached 0201 (grassland)." in lines
    assert "Reached 0301 (grassland)." in lines
    assert "Night: an encounter in 0301 (grassland), while resting." in lines


def test_there_is_a_name_for_each_watch_or_for_none():
    with refuses("watch_names"):
        hj.Rules(watches=3, watch_names=["day", "night"])


@pytest.mark.parametrize(
    "switch", ["navigation", "encounter_checks", "foraging", "meals", "pace_tables"]
)
def test_a_switch_is_true_or_false(switch):
    with refuses(switch):
        hj.Rules(**{switch: "off"})
