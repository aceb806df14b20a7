"""Ships that dock, and changes of party on the way."""

import pytest
from helpers import deciding, party, play, refuses, trip

import hexjourney as hj
from hexjourney import saves, srd

LANDS = ["urban", *["ocean"] * 7, "hills", "forest", "forest"]
WORLD = hj.HexMap([hj.Hex((c, 1), land) for c, land in enumerate(LANDS, 1)])
WALKERS = party(survival=5)
SAILORS = WALKERS.add(srd.SAILING_SHIP)


def arrive(journey):
    *_, last = hj.travel(journey, hj.SeededDice(1))
    assert saves.loads(saves.dumps(last)) == last
    return last.expedition


def way_home(journey, **options):
    (way,) = hj.ways_home(journey, modifiers={"Mira": 0}, path="arduous", **options)
    return way.miles, way.days


def test_a_ship_docks_and_its_party_walks_inland_and_back_and_sails_on():
    docked = arrive(hj.Expedition(SAILORS, hj.plan_route(SAILORS, WORLD, "0101", "0901"), 30))
    # Eight hexes at four a day, and then two on foot.
    assert (docked.day, way_home(docked)) == (2, (96, 2))
    inland = arrive(docked.reroute(WORLD.trace(["0901", "1101"]), party=WALKERS))
    assert way_home(inland, ship=srd.SAILING_SHIP) == (120, 3)
    with refuses("cannot go back from 0901 to 0801.*ship="):
        way_home(inland)
    shore = arrive(inland.reroute(WORLD.trace(["1101", "0901"])))
    home = arrive(shore.reroute(hj.plan_route(SAILORS, WORLD, "0901", "0101"), party=SAILORS))
    assert (home.day, home.hex.at) == (6, (1, 1))


def test_a_party_with_no_ship_does_not_walk_home_over_a_strait():
    across = arrive(trip("ocean hills", SAILORS))
    with refuses("cannot go back"):
        way_home(across.with_party(WALKERS))


def test_a_party_goes_home_over_a_bridge_that_it_stepped_off():
    assert way_home(arrive(trip("ocean hills", WALKERS, ways=["road", None]))) == (24, 1)


def test_land_is_never_a_waypoint():
    with refuses("from 0201 into 0301"):
        trip("ocean hills ocean hills", SAILORS)
    for start, end, via in (("0101", "1001", []), ("0101", "0801", ["0901"]), ("0901", "1001", [])):
        with refuses("ships and swimmers cannot enter", hj.NoRoute):
            hj.plan_route(SAILORS, WORLD, start, end, via=via)


def test_a_ship_never_drifts_ashore():
    journey = trip("ocean " * 6, party(vehicles=[srd.SAILING_SHIP]))
    at_sea = play(journey).expedition
    with refuses("cannot drift"):
        play(at_sea, deciding(drift=hj.Hex("0502", "hills")), navigation=[1])


def test_the_error_names_the_first_step_that_cannot_be_taken():
    flight = play(trip("hills " * 7 + "ocean hills " * 6, party(srd.GRIFFON))).expedition
    with refuses("from 0801 into 0901"):
        flight.with_party(party())


@pytest.mark.parametrize(("before", "after", "days"), [(1, 5, 2), (4, 5, 8), (3, 4, 7), (5, 1, 50)])
def test_the_stock_is_shared_out_anew(before, after, days):
    def people(count):
        return party(*[srd.GUARD.times(count - 1)] if count > 1 else [], srd.MULE.times(count))

    journey = trip("hills", people(before), food=10)
    assert journey.with_party(people(after)).provision_days == days
    assert journey.reroute(journey.route, party=people(after)).provision_days == days
    assert journey.with_party(people(after), provision_days=10).provision_days == 10
