"""A party that finds its way after a drift goes on from where it stands."""

from fractions import Fraction
from itertools import product

import attrs
import pytest
from helpers import deciding, only, party
from hypothesis import given
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import house, saves

HILLS = hj.HexMap([hj.Hex(at, "hills") for at in product(range(1, 10), repeat=2)])
SLOW = hj.Rules(foot_hexes=1)


def journey(path, rules=SLOW, world=HILLS, **options):
    return hj.Expedition(party(), world.route(path.split()), 99, rules, **options)


def drift(trip, *places, world=HILLS):
    for place in places:
        choice = deciding(drift=place if world else HILLS[place])
        trip = hj.travel_day(
            trip, hj.ScriptedDice(default=1), decide=choice, world=world
        ).expedition
    return trip


def walk_on(trip, world=HILLS):
    return list(hj.travel(trip, hj.ScriptedDice(default=17), world=world))


def entered(days):
    return " ".join(str(it.hex.at) for day in days for it in only(day, ev.Moved) if it.crossed)


def test_nearly_every_party_arrives_though_it_always_drifts():
    peaks = hj.HexMap([hj.Hex(at, "mountains") for at in product(range(1, 30), repeat=2)])
    rules = hj.Rules(foot_hexes=1, house=[house.RolledDrift()])
    route = peaks.trace(["1510", "1515"])
    trip = hj.Expedition(party(survival=2), route, 999, rules)
    odds = hj.simulate(trip, 60, world=peaks, decide=lambda decision: None)
    assert sum(chance for day, chance in odds.days if day <= 60) > 0.9


def test_one_that_drifts_onto_its_destination_arrives_on_finding_its_way():
    @attrs.frozen
    class Toll(hj.HouseRule):
        def enter(self, table, now):
            table.note("toll", f"Entered {now.hex.at}")

    lost = drift(journey("0505 0506", hj.Rules(house=[Toll()])), "0506")
    assert lost.status == "travelling"
    assert hj.forecast(lost, exact=True).arrival[2] == Fraction(9, 20)
    (day,) = walk_on(lost)
    assert day.expedition.status == "arrived"
    assert not only(day, ev.Moved)
    assert [str(note) for note in only(day, ev.Note)] == ["Entered 0506."]


def test_it_rejoins_as_early_as_it_can_without_a_longer_way():
    # From 0605 the hexes 0505, 0506 and 0507 are one, one and two steps away.
    assert entered(walk_on(drift(journey("0505 0506 0507 0508"), "0605"))) == "0506 0507 0508"


def test_without_the_map_it_keeps_to_hexes_of_its_route_and_its_drifts():
    lost = drift(journey("0505 0506 0507"), "0605", "0706", "0707", world=None)
    assert entered(walk_on(lost)) == "0606 0507"
    assert entered(walk_on(lost, world=None)) == "0706 0605 0506 0507"


def test_an_out_and_back_trip_keeps_its_turning_point_through_later_drifts():
    lost = drift(journey("0505 0506 0507 0508 0507 0506 0505"), "0605", "0706")
    trip = hj.travel_day(lost, hj.ScriptedDice(default=17), world=HILLS).expedition
    trip = saves.loads(saves.dumps(trip))
    assert "0508" in entered(walk_on(drift(trip, "N")))


def test_a_drift_from_partway_still_owes_the_rest_of_that_step():
    trip = journey("0505 0506 0507", hj.Rules(foot_hexes="1/4"), position="1/4")
    # Three quarters of a step are owed, and then 0606 is one step from 0507.
    lost = drift(trip, "0606")
    assert len(walk_on(lost)) == len(hj.itinerary(lost)) == 3 + 4


def test_a_paused_day_replays_its_way_back_with_no_map():
    step = hj.begin_day(drift(journey("0505 0506 0507"), "0605", "0706", "0707"), world=HILLS)
    step = hj.answer(step, step.request.id, 17, world=HILLS)
    assert saves.loads(saves.dumps(step)).expedition.route == step.expedition.route
    assert [str(it.at) for it in step.expedition.route.hexes[-2:]] == ["0606", "0507"]


@given(st.lists(st.sampled_from(["N", "NE", "SE", "S", "SW", "NW"]), min_size=1, max_size=3))
def test_on_a_straight_route_it_takes_the_fewest_steps_to_the_end(directions):
    lost = drift(journey("0505 0506 0507 0508"), *directions)
    assert len(entered(walk_on(lost)).split()) == HILLS.distance(lost.hex, "0508")
    assert len(hj.itinerary(lost)) >= max(HILLS.distance(lost.hex, "0508"), 1)


@pytest.mark.parametrize("world", [HILLS, None])
def test_a_route_that_the_gm_gives_from_the_true_hex_stands(world):
    lost = drift(journey("0505 0506 0507"), "0605").reroute(HILLS.route(["0605", "0705"]))
    assert entered(walk_on(lost, world)) == "0705"
