from fractions import Fraction

import attrs
import pytest
from helpers import party, play, refuses
from house.scenes import levels, notes, ruled

import hexjourney as hj
from hexjourney import srd
from hexjourney.house import ForcedMarch, Water, Weather, WeatherKind

DRY = "desert " * 20


def diary(expedition, days):
    """The water and the levels at each dusk."""
    seen = []
    for _ in range(days):
        day = play(expedition)
        expedition = day.expedition
        seen.append((expedition.marks["water"], *levels(day)))
    return seen


def test_thirst_stays_until_a_full_days_water():
    expedition = ruled("desert " * 8 + "forest " + DRY, Water(2, sources=["forest"]))
    assert diary(expedition, 7) == [(1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (0, 1), (0, 1)]


def test_players_see_the_stock_and_not_the_bookkeeping():
    day = play(ruled(DRY, Water(0)))
    assert dict(hj.players_view(day).expedition.marks) == {"water": 0}
    assert notes(day, "players") == ["The party goes thirsty. Water left: 0 days."]


@pytest.mark.parametrize(("rivers", "left"), [(True, 3), (False, 2)])
def test_a_river(rivers, left):
    assert diary(ruled(DRY, Water(3, rivers=rivers), ways="river"), 1) == [(left, 0)]


def test_a_mark_sets_the_stock_and_filling_never_lowers_it():
    assert diary(ruled(DRY, Water(2), marks={"water": 9}), 1) == [(8, 0)]
    assert diary(ruled(DRY, Water(9, sources=[]), marks={"water": 1}), 1) == [(0, 0)]
    with refuses("The mark 'water' must be a whole number"):
        play(ruled(DRY, Water(), marks={"water": "full"}))


@pytest.mark.parametrize("order", [1, -1])
def test_heat_doubles_the_need_and_half_is_enough(order):
    heat = Weather(hj.RollTable("Sky", "d20", {"1-20": "hot"}), kinds={"hot": WeatherKind(water=2)})
    assert diary(ruled(DRY, *[heat, Water(3)][::order]), 3) == [(1, 0), (0, 0), (0, 1)]


def test_half_a_days_water_does_not_end_thirst():
    thirsty = play(ruled(DRY, Water(0), marks={"water_need": 2})).expedition
    sipped = play(thirsty.with_marks({"water": 1})).expedition
    assert diary(sipped.with_marks({"water": 4}), 2) == [(2, 1), (0, 0)]


@pytest.mark.parametrize("food", [30, 0])
def test_meals_still_remove_other_levels(food):
    """The guard's three other levels go one a day, while thirst adds one a day to both."""
    who = party(attrs.evolve(srd.GUARD, exhaustion=3), survival=10)
    seen = diary(ruled(DRY, Water(0), who=who, food=food), 5)
    assert seen == [(0, 1, 3), (0, 2, 3), (0, 3, 3), (0, 4, 4), (0, 5, 5)]


def test_a_failed_save_never_stands_in_for_a_level_of_thirst():
    who = party(attrs.evolve(srd.GUARD, exhaustion=2), survival=10)
    first = play(ruled(DRY, Water(0), ForcedMarch(1), who=who, food=0))
    second = play(first.expedition, **{"constitution save": [1, 20]})
    assert (levels(first), levels(second)) == ([1, 2], [3, 2])


def test_a_forecast_knows_when_the_food_runs_out_for_the_thirsty():
    """Fed, the guard stays at 4 for four days. A hungry day adds two with thirst, and makes 6."""
    who = party(attrs.evolve(srd.GUARD.times(20), exhaustion=4), survival=10)
    for food, collapse in ((2, 1), (3, 1), (4, 0)):
        expedition = ruled("desert " * 9, Water(0), who=who, food=food)
        assert hj.forecast(expedition).collapse == collapse
    assert hj.provisions_for(expedition).days == 5


def test_hunger_and_thirst_add_up():
    expedition = ruled(DRY, Water(0), who=party(srd.GUARD.times(20), survival=10), food=0)
    assert diary(expedition, 2) == [(0, 2, 2), (0, 4, 4)]


def test_the_chance_of_collapse():
    """The sixth dry day collapses a party that has not arrived on it."""
    expedition = ruled("hills", Water(0, sources=[]), who=party())
    assert hj.forecast(expedition, exact=True).collapse == Fraction(11, 20) ** 6


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"days": -1}, "Water.days"),
        ({"sources": ["forrest"]}, "Did you mean 'forest'"),
        ({"sources": "forest"}, "Expected a list"),
        ({"rivers": "no"}, "Water.rivers"),
    ],
)
def test_bad_fields(fields, message):
    with refuses(message):
        Water(**fields)
