from fractions import Fraction

import attrs
import pytest
from helpers import party, refuses, trip

import hexjourney as hj
from hexjourney import srd


@pytest.mark.parametrize("cr", ["1/8", 0.125, Fraction(1, 8)])
def test_cr_is_exact(cr):
    assert party(hj.Unit.npc("Guard", cr, 8)).total_cr() == 3 + 1


def test_a_level_to_cr_table():
    assert party().total_cr(hj.Rules(cr_by_level={3: "1/2"})) == Fraction(1, 2)
    with refuses("no row for level 3"):
        party().total_cr(hj.Rules(cr_by_level={1: 1}))


def test_a_small_team_counts_animals_and_not_vehicles():
    assert party(srd.MULE.times(9), vehicles=[srd.WAGON]).is_small_team()
    assert not party(srd.MULE.times(10)).is_small_team()
    assert party(srd.MULE.times(10)).is_small_team(hj.Rules(animals_count=False))


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "score"), [(0, 0, 12), (1, 0, 17), (0, 1, 7), (1, 1, 12)]
)
def test_passive_survival(advantage, disadvantage, score):
    edge = {"advantage": bool(advantage), "disadvantage": bool(disadvantage)}
    assert hj.passive_survival(hj.Unit.pc("A", 1, survival=2, **edge)) == score
    assert hj.passive_survival(hj.Unit.pc("A", 1, survival=2), **edge) == score


def test_the_first_pc_leads_unless_another_is_named():
    units = [srd.SCOUT, hj.Unit.pc("A", 1), hj.Unit.pc("B", 1)]
    assert hj.Party(units).lead.name == "A"
    assert (
        hj.Party(units, leader="Scout").lead == hj.Party(units, leader=srd.SCOUT).lead == srd.SCOUT
    )


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: hj.Unit.npc("G", 1, count=-1), "count.*-1"),
        (lambda: hj.Unit.npc("G", 1, count=True), "count.*True"),
        (lambda: hj.Unit.npc("G", float("nan")), "cr.*nan"),
        (lambda: hj.Unit.npc("G", True), "cr.*True"),
        (lambda: hj.Unit.npc("G", "1/0"), "cr.*1/0"),
        (lambda: hj.Unit.npc("G", -1), "cr"),
        (lambda: hj.Unit.pc("", 1), "name"),
        (lambda: hj.Unit.pc("A", 2.5), "level"),
        (lambda: hj.Unit.pc("A", 1).times(2), "one creature"),
        (lambda: hj.Party([]), "no leader"),
        (lambda: hj.Party([srd.GUARD]), "no leader"),
        (lambda: hj.Party([srd.GUARD], leader="Gard"), "Did you mean 'Guard'"),
        (lambda: hj.Party([srd.GUARD] * 2, leader="Guard"), "2 units are named"),
        (lambda: hj.Party([hj.Unit.pc("A", 1)], by="air"), "cannot go by air"),
        (lambda: hj.Party([hj.Unit.pc("A", 1)], [srd.GALLEY], by="air"), "vehicles take it by sea"),
        (lambda: party(srd.GUARD, hj.Unit.mount("Whale", 3, walk=0, swim=60)), "can only swim"),
        (lambda: hj.Vehicle("Raft", "ship", hp=5), "mph=0"),
        (lambda: hj.Rules(watches=5), "whole hours"),
        (lambda: hj.Rules(bill_feed="yes"), "True or False"),
        (lambda: trip("ocean", party(vehicles=[srd.WAGON])), "wagons cannot enter ocean"),
        (lambda: trip("hills", party(srd.GUARD.times(10)), stealth=True), "11 creatures"),
        (lambda: trip("hills", party(srd.GRIFFON), stealth=True), "on land"),
        (lambda: trip("hills", stealth=True, pace="fast"), "never mix"),
        (lambda: trip("hills", stealth=True, rules=hj.Rules(foot_hexes=1)), "never arrive"),
        (lambda: trip("hills", food=-1), "provision_days"),
        (lambda: trip("hills", position=2), "past the end"),
    ],
)
def test_impossible_input_is_refused(build, message):
    with refuses(message):
        build()


def test_values_are_frozen_hashable_and_brief():
    journey = trip("hills " * 500, party(srd.MULE, vehicles=[srd.WAGON]))
    world = hj.HexMap(journey.route.hexes)
    values = [srd.MULE, srd.WAGON, journey.party, hj.TERRAINS["sky"], world["0101"], world]
    for value in [*values, journey.route, journey, hj.Rules(jokers=0)]:
        assert hash(value) == hash(attrs.evolve(value))
        assert len(repr(value)) < 80
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, attrs.fields(type(value))[0].name, None)


def test_the_srd_tables():
    rows = [(v.name, v.mph, v.crew, v.passengers, v.cargo_tons, v.ac, v.hp) for v in srd.VEHICLES]
    assert rows[:7] == [
        ("Airship", 8, 10, 20, 1, 13, 300),
        ("Galley", 4, 80, 0, 150, 15, 500),
        ("Keelboat", 1, 1, 6, 0.5, 15, 100),
        ("Longship", 3, 40, 150, 10, 15, 300),
        ("Rowboat", 1.5, 1, 3, 0, 11, 50),
        ("Sailing ship", 2, 20, 20, 100, 15, 300),
        ("Warship", 2.5, 60, 60, 200, 15, 500),
    ]
    ratings = {
        0: "commoner",
        0.125: "camel,mule,pony,mastiff,guard",
        0.25: "riding horse,draft horse",
        0.5: "warhorse,scout",
        1: "hippogriff,giant eagle",
        2: "griffon,pegasus",
        4: "elephant",
    }
    for cr, names in ratings.items():
        for name in names.split(","):
            assert (srd.find(name).cr, bool(srd.find(name).fly)) == (cr, cr in (1, 2))


def test_units_and_vehicles_join_and_leave():
    osk = hj.Unit.pc("Osk", 1)
    grown = party(srd.MULE).add(osk, srd.MULE.times(2), srd.WAGON.times(6))
    assert grown == party(srd.MULE.times(3), osk, vehicles=[srd.WAGON.times(6)])
    assert grown.remove("Wagon").remove("Osk").remove("Mule", 2) == party(srd.MULE)
    assert hj.Party(grown.units, leader="Osk").remove("Osk").lead.name == "Mira"
    with refuses("another 'Osk'"):
        grown.add(osk)
    with refuses("from 1 to 3"):
        grown.remove("Mule", 4)


def test_modifiers_go_by_name_in_any_case():
    mira = hj.Unit.pc("Mira", 3, survival=4, modifiers={"Constitution": 2})
    assert [mira.modifier(name) for name in ("constitution", "Survival", "stealth")] == [2, 4, 0]
    assert hj.Unit.pc("Osk", 1, modifiers={"CON": 3}).modifier("constitution") == 3
    assert hash(mira) == hash(hj.Unit.pc("Mira", 3, survival=4, modifiers={"constitution": 2}))


def test_survival_among_the_modifiers_is_the_units_survival():
    mira = hj.Unit.pc("Mira", 3, modifiers={"Survival": 5, "con": 1})
    assert mira == hj.Unit.pc("Mira", 3, survival=5, modifiers={"con": 1})
    assert hj.Party([mira]).edit("Mira", modifiers={"survival": 7}).lead.survival == 7
    with refuses("survival=2 but 5"):
        hj.Unit.pc("Mira", 3, survival=2, modifiers={"survival": 5})
