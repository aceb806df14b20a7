from fractions import Fraction
from itertools import product

import pytest
from helpers import only, refuses, rolls
from playing import (
    FLYERS,
    JUNGLE,
    RIDERS,
    SAILORS,
    across,
    choosing,
    counts,
    first_day,
    pcs,
    rations,
    told,
)

import hexjourney as hj
from hexjourney import games

RULES = games.mausritter()


def day_of(trip, actions="", **faces):
    """A 3 is no encounter, and two of them are fair weather outside winter."""
    dice = hj.ScriptedDice(default=3, **faces)
    return hj.travel_day(trip, dice, decide=choosing(action=actions))


@pytest.mark.parametrize(
    ("land", "ways", "watches"),
    [
        *((land, None, 1) for land in ("grassland", "forest", "desert", "urban")),
        *((land, "road", 2) for land in ("hills", "mountains", "swamp", "arctic", JUNGLE)),
        ("grassland", "road", 1),
        ("grassland", "river", 2),
    ],
)
def test_a_hex_takes_one_watch_or_two(land, ways, watches):
    trip = across(land, RULES, ways=ways, hex_miles=6)
    assert first_day(trip) == day_of(trip).expedition.position == Fraction(3, watches)


def test_mounts_and_ships():
    assert first_day(across("hills", RULES, RIDERS)) == Fraction(3, 2)
    assert first_day(across("hills", RULES, FLYERS)) == 3
    day = day_of(across("ocean", RULES, SAILORS, steps=30, marks={"season": "winter"}))
    assert (day.expedition.position, counts(day)) == (24, [{}])
    assert not rolls(day, "strength save")


def test_the_odds_of_two_days_and_a_watch():
    odds = hj.forecast(across("grassland", RULES, steps=7), exact=True)
    assert (dict(odds.arrival), odds.encounters) == ({3: 1}, Fraction(5, 6))


@pytest.mark.parametrize(
    ("season", "highest"), [(None, 2), ("summer", 5), ("Fall", 5), ("winter", 8)]
)
def test_poor_weather(season, highest):
    trip = across("grassland", RULES, marks={"season": season} if season else {})
    for dice in product(range(1, 7), repeat=2):
        weather = day_of(trip, weather=list(dice)).expedition.marks["weather"]
        assert weather == ("poor" if sum(dice) <= highest else "fair")


def test_an_unknown_season_is_refused():
    with refuses("The mark 'season'.*monsoon"):
        day_of(across("grassland", RULES, marks={"season": "monsoon"}))


def test_each_watch_of_travel_in_poor_weather_is_a_save_at_or_under_strength():
    who = pcs(2).edit("Mira", modifiers={"str": 12})
    faces = {"weather": [1, 1], "strength save": [12, 9, 13, 10, 1, 20]}
    day = day_of(across("grassland", RULES, who), "rest travel travel travel", **faces)
    assert counts(day) == [{"Exhausted": 1}, {"Exhausted": 2}]


def test_a_day_without_rest_exhausts_and_only_a_fed_rest_clears_it():
    marched = day_of(across("grassland", RULES, steps=30, food=2), "travel " * 4)
    again = day_of(marched.expedition, "travel " * 4)
    assert (again.expedition.position, counts(again)) == (8, [{"Exhausted": 2}])
    starved = day_of(again.expedition, "rest")
    assert counts(starved) == [{"Exhausted": 2, "Hungry": 1}]
    foraged = day_of(starved.expedition)
    assert (counts(foraged), rations(foraged)) == ([{"Exhausted": 2, "Hungry": 2}], [3])
    assert counts(day_of(foraged.expedition)) == [{}]


def test_a_day_that_ends_early_needs_no_rest():
    assert counts(day_of(across("grassland", RULES, steps=2))) == [{}]
    dice, halt = hj.ScriptedDice(default=3, encounter=[1]), choosing(after_encounter="halt")
    assert counts(hj.travel_day(across("grassland", RULES), dice, decide=halt)) == [{}]


def test_the_mice_forage_first_if_one_has_no_food_for_tomorrow():
    who = pcs(2).edit("Mira", rations=3)
    day = day_of(across("grassland", RULES, who, food=1), rations=[1, 3])
    assert (day.expedition.position, rations(day)) == (2, [4, 3])
    assert day_of(across("grassland", RULES, who, food=2)).expedition.position == 3


def test_the_encounter_follows_the_choice_and_the_omen_is_the_gms():
    day = day_of(across("grassland", RULES), "rest", encounter=[1, 2])
    assert [(it.watch, it.travelling) for it in only(day, hj.Encounter)] == [(1, False)]
    assert "omen" in " ".join(told(day, "gm"))
    assert told(day) == [
        "The weather is fair.",
        "The party eats from its provisions, with 99 days left.",
        "Morning: the mice rest.",
        "Morning: an encounter in 0101 (grassland), while stopped.",
        "Afternoon: the mice travel.",
        "Afternoon: reached 0201 (grassland).",
        "Evening: the mice travel.",
        "Evening: reached 0301 (grassland).",
        "Night: the mice rest.",
        "The day ends in 0301 (grassland).",
    ]
