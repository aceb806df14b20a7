from fractions import Fraction

import pytest
from helpers import only, refuses, rolls
from playing import FLYERS, JUNGLE, RIDERS, SAILORS, across, choosing, first_day, pcs, rations, told

import hexjourney as hj
from hexjourney import games, house

RULES = games.old_school()
FIGURES = [
    *((land, 24, 1, 1) for land in ("grassland", "urban", "coastal")),
    *((land, 16, 2, 2) for land in ("forest", "hills")),
    ("desert", 16, 3, 2),
    *((land, 12, 2, 3) for land in ("mountains", "arctic", "underdark")),
    *((land, 12, 3, 3) for land in ("swamp", JUNGLE)),
]


def quiet(**faces):
    """A 4 is not lost and finds no food."""
    return hj.ScriptedDice(default=4, **faces)


@pytest.mark.parametrize(("land", "miles", "lost", "monsters"), FIGURES)
def test_each_terrains_figures(land, miles, lost, monsters):
    assert first_day(across(land, RULES)) * 6 == miles
    assert first_day(across(land, RULES, ways="road", hex_miles=24)) * 24 == miles * 3 // 2
    day = hj.travel_day(across(land, RULES), quiet())
    (way,), (check,) = rolls(day, "lost"), rolls(day, "encounter")
    assert sum(map(way.roll.is_met_by, range(1, 7))) == lost
    assert sum(map(check.roll.is_met_by, range(1, 7))) == monsters
    assert way.roll.secret and check.roll.secret and way.roll.sides == check.roll.sides == 6


def test_other_miles_mounts_and_ships():
    assert first_day(across("forest", games.old_school(miles=18), RIDERS)) * 6 == 12
    assert first_day(across("forest", RULES, RIDERS)) * 6 == 32
    assert first_day(across("mountains", RULES, FLYERS, ways="road")) * 6 == 48
    assert first_day(across("ocean", games.old_school(miles=18), SAILORS)) * 6 == 24
    with refuses("miles must be"):
        games.old_school(miles=0)


@pytest.mark.parametrize("way", ["road", "trail", "river"])
def test_nobody_gets_lost_on_a_way_and_it_spares_no_encounter(way):
    odds = hj.forecast(across("swamp", RULES, steps=4, ways=way), exact=True)
    assert (dict(odds.arrival), odds.encounters) == ({2: 1}, 1)


def test_the_odds_of_a_day_in_the_forest():
    odds = hj.forecast(across("forest", RULES, steps=2))
    # Each try succeeds 2 times in 3, and a day of rest follows each sixth failure.
    assert odds.runs is None
    for tries in range(1, 9):
        assert odds.arrival[tries + (tries - 1) // 6] == pytest.approx(2 / 3**tries, abs=1e-4)
    days = 3 / 2 + 1 / (3**6 - 1)
    assert (odds.mean, odds.encounters) == pytest.approx((days, days / 3), abs=5e-3)


def test_the_seventh_day_is_rest_with_its_check_for_monsters():
    days = list(hj.travel(across("grassland", RULES, steps=24), quiet(lost=[4, 1])))
    assert [day.expedition.position for day in days] == [4, 4, 8, 12, 16, 20, 20, 24]
    assert [day.expedition.marks["days_until_rest"] for day in days] == [5, 4, 3, 2, 1, 0, 6, 5]
    assert [it.roll.purpose for it in only(days[6], hj.events.Rolled)] == ["encounter"]
    assert told(days[6])[0] == "A day of rest is due."


def test_a_chosen_day_of_rest_starts_the_six_again_and_a_ship_needs_none():
    trip = across("grassland", RULES, marks={"days_until_rest": 1})
    assert hj.rest_day(trip, quiet()).expedition.marks["days_until_rest"] == 6
    assert len(list(hj.travel(across("ocean", RULES, SAILORS, steps=32), quiet()))) == 8


def test_a_forced_march_goes_half_as_far_again_and_then_rests():
    days = list(hj.travel(across("hills", RULES), quiet(), decide=choosing(forced_march="yes")))
    assert [day.expedition.position for day in days[:3]] == [4, 4, 4 + Fraction(8, 3)]
    assert first_day(days[0].expedition) == Fraction(8, 3)


def test_monsters_go_by_where_a_drifted_party_truly_is():
    lands = [hj.Hex("0101", JUNGLE), hj.Hex("0102", "grassland"), hj.Hex("0103", "grassland")]
    world = hj.HexMap(lands)
    rules = games.old_school(house=[house.RolledDrift()])
    trip = hj.Expedition(pcs(), world.route(["0102", "0103"]), 5, rules)
    day = hj.travel_day(trip, quiet(lost=[1], drift=[1]), world=world)
    assert [it.terrain.name for it in only(day, hj.Encounter)] == ["jungle"]


def test_foraged_food_goes_to_those_who_have_least_and_hunger_does_nothing():
    who = pcs(3).edit("Mira", rations=4)
    day = hj.travel_day(across("hills", RULES, who, food=0), quiet(forage=[1], rations=[5]))
    assert rations(day) == [3, 3, 2]
    assert told(day)[:2] == [
        "Mira eats from their own rations, with 3 days left.",
        "Osk and Tam go hungry.",
    ]
    assert not any(unit.exhaustion for unit in day.expedition.party.units)


def test_the_gm_reads_the_lost_check_as_a_chance():
    day = hj.travel_day(across("hills", RULES), quiet(lost=[2]))
    assert "Secret: GM rolls 2 for lost (1d6: 2), on a chance of 2 in 6: yes." in told(day, "gm")
