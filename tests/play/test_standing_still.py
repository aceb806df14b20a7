"""Hours on the way and hours in place, and what depends on telling them apart."""

import attrs
import pytest
from helpers import deciding, only, party, play, rolls, trip

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import house


@attrs.frozen
class Flagging(hj.HouseRule):
    """Half pace after two hours, and with `stalls` no progress in the first watch."""

    stalls: bool = False

    def pace(self, now):
        return 0 if self.stalls and now.watch == 1 else 1 if now.marched < 2 else "1/2"


@pytest.mark.parametrize("stalls", [False, True])
def test_dealing_cards_never_changes_the_distance_covered(stalls):
    plain = trip("hills " * 6, rules=hj.Rules(house=[Flagging(stalls)]))
    carded = attrs.evolve(plain, cards=True)
    day = play(carded, deciding(row="KS QD 2C JH 3C 4C 5C 6C", play="rising"))
    assert day.expedition.position == play(plain).expedition.position
    assert [it.hour for it in only(day, ev.Challenged)] == [1, 2, 4]
    assert hj.forecast(carded).arrival == {len(list(hj.travel(carded, hj.SeededDice(1)))): 1}


def test_a_halt_on_entering_a_hex_does_not_spare_the_saves_of_a_forced_march():
    @attrs.frozen
    class Ambush(hj.HouseRule):
        def enter(self, table, now):
            return hj.Effect(encounter=now.marched == 12)

    rules = hj.Rules(house=[house.ForcedMarch(hours=4), Ambush()])
    day = play(trip("hills " * 6, rules=rules), deciding(after_encounter="halt"))
    assert day.expedition.status == "halted"
    assert [it.roll.dc for it in rolls(day, "constitution save")] == [11, 12, 13, 14]


def test_a_fast_pace_hinders_perception_only_on_the_way():
    day = play(trip("hills " * 6, pace="fast"), encounter=[20, 1, 20])
    met = [(it.travelling, it.hurried) for it in only(day, ev.Encounter)]
    assert met == [(True, True), (False, False)]


def test_a_party_at_a_pace_of_0_is_not_travelling():
    rules = hj.Rules(house=[Flagging(stalls=True)])
    day = play(trip("hills " * 6, pace="fast", rules=rules), encounter=[20, 20])
    met = [(it.travelling, it.hurried) for it in only(day, ev.Encounter)]
    assert met == [(False, False), (True, True)]


def test_an_effect_takes_the_hours_that_a_rule_works_out():
    @attrs.frozen
    class LongDays(hj.HouseRule):
        def dawn(self, table, now):
            return hj.Effect(hours=12 - now.hours)

    assert play(trip("hills " * 6, rules=hj.Rules(house=[LongDays()]))).expedition.position == 3


def test_a_lost_party_does_not_drink_from_the_town_that_it_believes_it_is_in():
    journey = trip("desert desert", party(), rules=hj.Rules(house=[house.Water(days=5)]))
    decide = deciding(drift=hj.Hex("0102", "desert"))
    journey = hj.travel_day(journey, hj.ScriptedDice(default=1), decide=decide).expedition
    for _ in range(3):
        journey = hj.travel_day(journey, hj.ScriptedDice(default=1)).expedition
    assert journey.marks["water"] == 1
