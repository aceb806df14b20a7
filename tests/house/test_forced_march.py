from fractions import Fraction
from itertools import pairwise

import pytest
from helpers import deciding, party, play, refuses, rolls
from house.scenes import levels, ruled

import hexjourney as hj
from hexjourney import srd
from hexjourney.house import ForcedMarch, Ground

FAR = "hills " * 9


def dcs(day):
    return [(made.roll.who, made.roll.dc) for made in rolls(day, "constitution save")]


def test_each_unit_saves_for_each_hour():
    who = party(srd.MULE.times(3), survival=10, modifiers={"Constitution": 3})
    dice = hj.ScriptedDice(default=11)
    day = hj.travel_day(ruled(FAR, ForcedMarch(hours=6), who=who), dice)
    assert dcs(day) == [(name, dc) for dc in range(11, 17) for name in ("Mira", "Mule")]
    assert (levels(day), day.expedition.position) == ([2, 4], Fraction(14, 4))


@pytest.mark.parametrize(
    ("name", "score", "proficiency"),
    [
        *[(name, 12, 0) for name in ("Mastiff", "Riding horse", "Guard", "Scout")],
        *[(name, 13, 0) for name in ("Pony", "Warhorse", "Hippogriff", "Giant eagle", "Mule")],
        ("Commoner", 10, 0),
        ("Draft horse", 15, 0),
        ("Griffon", 16, 0),
        ("Elephant", 17, 0),
        ("Pegasus", 16, 2),
        ("Camel", 17, 2),
    ],
)
def test_each_srd_creature_makes_its_own_save(name, score, proficiency):
    """The scores and proficiencies are those of the SRD 5.2 actors in foundryvtt/dnd5e."""
    day = play(ruled(FAR, ForcedMarch(1), who=party(srd.find(name), survival=10)))
    saves = {made.roll.who: made.roll.modifier for made in rolls(day, "constitution save")}
    assert saves[name] == (score - 10) // 2 + proficiency


def test_the_players_choose():
    expedition = ruled(FAR, ForcedMarch(most=3))
    asked = hj.begin_day(expedition).request
    assert (asked.who, asked.options, asked.default) == ("players", ("0", "1", "2", "3"), "0")
    assert dcs(play(expedition)) == []
    assert dcs(play(expedition, deciding(forced_march=1))) == [("Mira", 11)]


def test_no_save_for_an_hour_that_was_not_marched():
    march = ForcedMarch(hours=4)
    assert dcs(play(ruled("hills hills", march))) == []
    # The third hex takes 2.5 hours, so the party arrives partway through the eleventh.
    arriving = ruled("hills hills urban", march, Ground({"urban": "8/5"}))
    assert dcs(play(arriving)) == [("Mira", 11), ("Mira", 12)]
    assert dcs(play(ruled(FAR, march, who=party()), navigation=[1])) == []
    assert dcs(play(ruled(FAR, march), deciding(after_encounter="camp"), encounter=[20])) == []
    assert dcs(play(ruled(FAR, march, Ground({"hills": 0})))) == []


def test_neither_a_crew_nor_a_resting_party_is_asked():
    asked, who = [], party(survival=10, vehicles=[srd.KEELBOAT])
    day = play(ruled("ocean " * 9, ForcedMarch(2), who=who), asked.append)
    hj.rest_day(ruled(FAR, ForcedMarch(2)), hj.ScriptedDice(default=1), decide=asked.append)
    assert (asked, dcs(day)) == ([], [])


def test_the_chance_of_collapse():
    """The meal leaves level 4, so both saves must fail: DC 11 and DC 12."""
    expedition = ruled("hills " * 3, ForcedMarch(2), who=party(survival=10, exhaustion=5))
    assert hj.forecast(expedition, exact=True).collapse == Fraction(10, 20) * Fraction(11, 20)


@pytest.mark.slow
def test_a_large_party_is_sampled():
    pcs = [hj.Unit.pc(f"PC {i}", 3, survival=10) for i in range(12)]
    expedition, told = ruled("hills " * 5, ForcedMarch(2), who=hj.Party(pcs)), []
    odds = hj.forecast(expedition, progress=told.append)
    assert (odds.arrival, odds.margin < 0.06) == ({2: 1}, True)
    assert (told == sorted(told), told[0] < 0.1, told[-1]) == (True, True, 1)
    assert max(b - a for a, b in pairwise(told)) < 0.1
    assert hj.provisions_for(expedition).days == 2


@pytest.mark.parametrize("fields", [{"hours": -1}, {"hours": "2"}, {"most": 17}, {"dc": 1.5}])
def test_bad_fields(fields):
    with refuses(f"ForcedMarch.{next(iter(fields))} must be a whole number"):
        ForcedMarch(**fields)
