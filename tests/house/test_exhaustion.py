from fractions import Fraction

import attrs
import pytest
from helpers import party, play, refuses, rolls
from house.scenes import ruled

import hexjourney as hj
from hexjourney import srd
from hexjourney.house import Exhaustion, ForcedMarch


def lasting(who, *rules, lands="hills " * 9):
    """Meals cure nothing, so that levels stay as they are given."""
    return attrs.evolve(ruled(lands, who=who), rules=hj.Rules(recovery_levels=0, house=rules))


def hexes(who, edition, **options):
    return play(lasting(who, Exhaustion(edition), **options)).expedition.position


@pytest.mark.parametrize("level", range(6))
def test_speed_by_level(level):
    who = party(survival=30, exhaustion=level)
    assert hexes(who, 2024) == 2 * Fraction(30 - 5 * level, 30)
    assert hexes(who, 2014) == [2, 2, 1, 1, 1, 0][level]


def test_the_slowest_that_carries_itself_sets_the_pace():
    def tired(unit, level):
        return attrs.evolve(unit, exhaustion=level)

    assert hexes(party(tired(srd.MULE, 2)), 2024) == 2
    assert hexes(party(tired(srd.MULE, 3)), 2024) == 2 * Fraction(25, 30)
    assert hexes(party(srd.RIDING_HORSE, survival=20, exhaustion=5), 2024) == 3
    assert hexes(party(tired(srd.RIDING_HORSE, 2)), 2024) == 3 * Fraction(50, 60)
    assert hexes(party(tired(srd.GRIFFON, 2)), 2024) == 6 * Fraction(70, 80)
    crew = party(survival=20, exhaustion=5, vehicles=[srd.KEELBOAT])
    assert hexes(crew, 2014, lands="ocean " * 9) == 2


@pytest.mark.parametrize(
    ("edition", "level", "check", "save"),
    [
        (2024, 0, "1d20", "1d20"),
        (2024, 2, "1d20-4", "1d20-4"),
        (2014, 1, "2d20kl1", "1d20"),
        (2014, 2, "2d20kl1", "1d20"),
        (2014, 3, "2d20kl1", "2d20kl1"),
    ],
)
def test_only_the_tired_units_rolls_suffer(edition, level, check, save):
    who = party(srd.GUARD, exhaustion=level)
    day = play(lasting(who, Exhaustion(edition), ForcedMarch(1)))
    assert rolls(day, "navigation")[0].roll.notation == check
    assert [made.roll.notation for made in rolls(day, "constitution save")] == [save, "1d20+1"]
    assert {made.roll.notation for made in rolls(day, "encounter")} == {"1d20"}


@pytest.mark.parametrize(
    ("edition", "chance"), [(2024, Fraction(9, 20)), (2014, Fraction(121, 400))]
)
def test_the_passive_score_follows(edition, chance):
    """Survival +2 meets the hills' DC 12 with no roll, until one level of exhaustion."""
    expedition = lasting(party(survival=2, exhaustion=1), Exhaustion(edition), lands="hills")
    assert hj.forecast(expedition, exact=True).arrival[1] == chance


@pytest.mark.parametrize("edition", [5, "2014", 2024.0])
def test_an_unknown_edition(edition):
    with refuses("Give the number 2024 or 2014"):
        Exhaustion(edition)
