from fractions import Fraction

import pytest
from helpers import play, rolls
from playing import FLYERS, JUNGLE, RIDERS, SAILORS, across, choosing, first_day, pcs

import hexjourney as hj
from hexjourney import games

RULES = games.fifth_edition()


@pytest.mark.parametrize(
    ("land", "pace", "ways", "miles"),
    [
        ("grassland", None, None, 24),
        ("grassland", "careful", "road", 18),
        ("grassland", "fast", None, 30),
        ("grassland", "fast", "road", 30),
        ("arctic", "fast", None, 24),
        ("forest", "fast", "trail", 24),
        ("forest", "fast", "road", 30),
        ("mountains", None, None, 18),
        ("swamp", "fast", "road", 24),
        (JUNGLE, "fast", None, 18),
    ],
)
@pytest.mark.parametrize("width", [None, 12])
def test_the_miles_of_a_day(land, pace, ways, miles, width):
    trip = across(land, RULES, ways=ways, pace=pace, hex_miles=width)
    assert first_day(trip) * (width or 6) == miles


def test_riders_keep_the_pace_and_flyers_and_ships_go_by_their_speed():
    assert first_day(across("hills", RULES, RIDERS)) * 6 == 24
    assert first_day(across("mountains", RULES, FLYERS)) * 6 == 48
    assert first_day(across("ocean", RULES, SAILORS, hex_miles=12)) * 12 == 24


def test_the_dcs():
    lands = "arctic coastal desert forest grassland hills mountains swamp underdark urban ocean"
    ruled = [RULES.terrain(hj.TERRAINS[name]) for name in lands.split()]
    assert [it.forage_dc for it in ruled] == [20, 10, 20, 10, 15, 15, 20, 10, 20, 20, 15]
    assert [it.navigation_dc for it in ruled] == [10, 5, 10, 15, 5, 10, 15, 15, 10, 15, 10]
    assert RULES.terrain(JUNGLE) == JUNGLE


@pytest.mark.parametrize(
    ("pace", "chance"),
    [("normal", Fraction(1, 4)), ("fast", Fraction(1, 16)), ("careful", Fraction(7, 16))],
)
def test_the_chosen_pace_sets_the_edge_whatever_the_terrain_allows(pace, chance):
    # DC 15 at -1 needs a 16, and the passive score is 14 at best.
    trip = across("swamp", RULES, pcs(survival=-1), steps=1, pace=pace)
    assert hj.forecast(trip, exact=True).arrival[1] == chance


def test_the_pace_affects_foraging_but_not_on_a_day_of_rest():
    trip = across("desert", RULES, pace="fast", food=0)
    assert rolls(play(trip), "forage")[0].roll.disadvantage
    resting = hj.rest_day(trip, hj.ScriptedDice(default=17))
    assert not rolls(resting, "forage")[0].roll.disadvantage


def test_a_forced_march_tires_and_exhaustion_slows():
    dice = hj.ScriptedDice(default=11)
    day = hj.travel_day(across("grassland", RULES), dice, decide=choosing(forced_march="2"))
    assert [it.roll.dc for it in rolls(day, "constitution save")] == [11, 12]
    assert (day.expedition.position, day.expedition.party.lead.exhaustion) == (5, 1)
    # The meal takes one level off, and the other two are 10 feet of 30.
    weary = play(across("grassland", RULES, pcs(exhaustion=3)))
    assert weary.expedition.position == Fraction(8, 3)
