from fractions import Fraction

import pytest
from attrs import evolve
from helpers import party, refuses, trip
from hypothesis import given
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import srd, strategies


def pcs(count, level=3, *others, vehicles=()):
    return hj.Party([*(hj.Unit.pc(f"PC {i}", level) for i in range(count)), *others], vehicles)


@pytest.mark.parametrize(
    ("who", "days", "expected"),
    [
        (pcs(4), 7, (1, 60, 4, 280)),
        (pcs(4), 8, (2, 120, 8, 560)),
        (pcs(4, 3, srd.MULE.times(4)), 10, (2, 125, 12, 840)),
        (pcs(5, 3, srd.RIDING_HORSE.times(5)), 5, (1, 81.25, 8, 560)),
        (pcs(6, 3, srd.RIDING_HORSE.times(6)), 5, (2, 195, 9, 630)),
        (pcs(4, 5, srd.GUARD.times(20), vehicles=[srd.SAILING_SHIP]), 10, (3, 1237.5, 48, 3360)),
    ],
)
def test_the_worked_examples(who, days, expected):
    bill = hj.provisions(who, days=days)
    assert (bill.weeks_billed, bill.cost_gp, bill.person_weeks, bill.weight_lb) == expected
    assert isinstance(bill.cost_gp, Fraction)
    assert bill.troop_gp + bill.ship_gp == bill.cost_gp
    assert bill.loose_gp == bill.person_weeks


def test_the_muster_week_is_billed_and_not_carried():
    bill = hj.provisions(pcs(4), 7, standard=True)
    assert (bill.days, bill.travel_weeks, bill.muster_weeks, bill.cost_gp, bill.person_weeks) == (
        7,
        1,
        1,
        120,
        4,
    )
    unbilled = hj.provisions(pcs(4), 7, standard=True, rules=hj.Rules(bill_muster=False))
    assert (unbilled.muster_weeks, unbilled.cost_gp) == (1, 60)


def test_feed_can_be_billed():
    rules = hj.Rules(bill_feed=True)
    assert hj.provisions(pcs(4, 3, srd.MULE.times(4)), 10, rules=rules).cost_gp == 187.5
    assert hj.provisions(pcs(4), 7, rules=rules).cost_gp == 60


def test_airships_have_a_ship_cost_and_wagons_have_none():
    wagon = hj.Vehicle("Wagon", "wagon", hp=50)
    assert hj.provisions(pcs(1, vehicles=[srd.AIRSHIP, wagon]), 8).ship_gp == 600


def test_capacity_and_shortfall():
    who = pcs(4, 3, srd.MULE.times(2), srd.RIDING_HORSE, vehicles=[srd.WAGON, srd.KEELBOAT])
    bill = hj.provisions(who, 63)
    assert (bill.person_weeks, bill.capacity, bill.shortfall) == (54, 6 + 15 + 15, 18)
    assert (bill.pack_animals_needed, bill.wagons_needed) == (6, 2)
    assert hj.provisions(who, 7).shortfall == hj.provisions(who, 7).pack_animals_needed == 0


@given(strategies.parties(carrier="foot"), st.integers(1, 60))
def test_the_animals_or_wagons_asked_for_are_just_enough(who, days):
    bill = hj.provisions(who, days)

    def short(mules=0, wagons=0):
        more = evolve(who, units=[*who.units, *[srd.MULE] * mules], vehicles=[srd.WAGON] * wagons)
        return hj.provisions(more, days).shortfall

    assert short(mules=bill.pack_animals_needed) == short(wagons=bill.wagons_needed) == 0
    if bill.shortfall:
        assert short(mules=bill.pack_animals_needed - 1) > 0 < short(wagons=bill.wagons_needed - 1)


def test_the_bill_shows_its_working():
    who = pcs(4, 5, srd.GUARD.times(20), srd.MULE, vehicles=[srd.KEELBOAT])
    assert dict(hj.provisions(who, 10).working) == {
        "Time": "10 days = 2 weeks, and 1 to muster: 3 billed",
        "Troops": "5 gp x CR 22.625 x 3 weeks = 339.375 gp",
        "Ships": "1 gp x 100 HP x 3 weeks = 300 gp",
        "Bill": "639.375 gp",
        "Load": "24 people x 2 weeks + 24 for feed = 72 person-weeks, "
        "5,040 lb (72 gp if bought loose)",
        "Capacity": "18 person-weeks = 3 (Mule x1) + 15 (Keelboat)",
        "Short by": "54 person-weeks: add 18 pack animals or 4 wagons",
    }


@pytest.mark.parametrize("days", [-1, True, float("nan"), "soon"])
def test_bad_days(days):
    with refuses("days must be"):
        hj.provisions(pcs(1), days)


def test_outfitting():
    route = trip("hills " * 14).route
    journey, bill = hj.outfit(pcs(4), route)
    assert (journey.provision_days, bill.cost_gp) == (7, 60)
    journey, bill = hj.outfit(pcs(4), route, spare_days=1, standard=True)
    assert (journey.provision_days, bill.cost_gp) == (14, 180)
    assert hj.outfit(pcs(4), route, stealth=True)[1].days == 14
    assert hj.outfit(pcs(4), route, pace="careful")[1].days == 28


def test_living_off_the_land_ignores_the_start_and_names_the_hexes():
    route = trip("hills forest swamp").route
    assert hj.live_off_the_land(party(survival=3), trip("hills forest").route)
    verdict = hj.live_off_the_land(party(survival=3), route)
    assert not verdict
    assert (verdict.passive, verdict.short) == (13, (route.hexes[3],))
    assert not hj.live_off_the_land(party(srd.GUARD.times(10), survival=9), route)


def test_house_rules_reach_the_outfit_and_the_ship():
    route = trip("hills " * 14).route
    rules = hj.Rules(foot_hexes=1, troop_gp=1, passive_base=13, bill_feed=True)
    journey, bill = hj.outfit(pcs(4), route, rules=rules)
    assert (journey.rules, bill.days, bill.cost_gp) == (rules, 14, 24)
    assert hj.live_off_the_land(party(), route, rules=rules) == hj.Living(True, 13, ())
    afloat = hj.provisions(pcs(1, 3, srd.MULE.times(8), vehicles=[srd.LONGSHIP]), 7, rules=rules)
    assert (afloat.cost_gp, afloat.capacity) == ((4 + 300) * 1.5, 24 + 300)


def test_a_beast_eats_and_carries_nothing():
    bill = hj.provisions(pcs(2, 3, hj.Unit.beast("Hound", 1)), 7)
    assert (bill.cost_gp, bill.person_weeks, bill.capacity) == (35, 3, 0)


def test_several_vehicles_count_as_so_many():
    fleet = hj.provisions(pcs(1, vehicles=[srd.KEELBOAT.times(2), srd.WAGON.times(6)]), 7)
    assert (fleet.ship_gp, fleet.capacity) == (2 * 100, 2 * 15 + 6 * 15)


@pytest.mark.parametrize("mount", [srd.GRIFFON, srd.RIDING_HORSE, hj.Unit.mount("Ray", 3, swim=60)])
def test_the_advice_keeps_the_partys_pace(mount):
    riders = pcs(4, 3, mount.times(4))
    bill = hj.provisions(riders, 14)
    bearer = evolve(mount, name="Bearer", role="pack_animal")
    advice = {srd.MULE: bill.pack_animals_needed, bearer: bill.bearers_needed}
    advice[srd.WAGON] = bill.wagons_needed
    (helped,) = [riders.add(it.times(count)) for it, count in advice.items() if count]
    assert (hj.provisions(helped, 14).shortfall, helped.carrier) == (0, riders.carrier)
    assert "wagon" not in str(bill)


def test_a_bill_that_could_not_be_printed_is_refused_when_built():
    with pytest.raises(hj.HexjourneyError, match="surrogate"):
        evolve(hj.provisions(pcs(1), 7), working=(("Time", "\ud800"),))
