"""The strategies give only valid values, whatever they are narrowed to."""

from fractions import Fraction

import attrs
import pytest
from helpers import party, refuses
from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import house, saves, srd, strategies

ANY_CASE = settings(max_examples=2000, phases=[Phase.generate])
HOUSE = [
    house.RolledDrift(),
    house.Weather(),
    house.Water(days=1),
    house.Exhaustion(),
    house.ForcedMarch(hours=2),
    house.Ground(pace={"forest": 0, "hills": "1/3"}),
]


@st.composite
def changed(draw, land):
    return attrs.evolve(
        land,
        admits=draw(st.sets(st.sampled_from(["land", "sea", "air"]))),
        flat=draw(st.booleans()),
        navigation_dc=draw(st.integers(5, 30)),
        encounter_die=draw(st.sampled_from([None, 6, 12, 100])),
        encounter_threshold=draw(st.sampled_from([None, 5, 200])),
    )


any_terrains = st.lists(st.sampled_from(list(hj.TERRAINS.values())), unique=True).flatmap(
    lambda lands: st.tuples(*map(changed, lands))
)
slow = st.sampled_from([2, 1, Fraction(1, 2)])
any_rules = strategies.rules(
    terrains=any_terrains,
    house=st.lists(st.sampled_from(HOUSE), unique=True),
    cr_by_level=st.sampled_from([{}, {3: 1, 7: 4}]),
    encounter_die=st.sampled_from([20, 6]),
    wagon_hexes=slow,
    mounted_hexes=slow,
    road_factor=slow,
)


def assert_playable(trip):
    assert trip.status == "travelling"
    assert attrs.evolve(trip) == trip == saves.loads(saves.dumps(trip))
    assert hj.travel_day(trip, strategies.DrawnDice(())).expedition.day == trip.day + 1


def without_drift(trip):
    kept = [rule for rule in trip.rules.house if rule != house.RolledDrift()]
    return attrs.evolve(trip, rules=attrs.evolve(trip.rules, house=kept))


@pytest.mark.slow
@settings(max_examples=4 * settings().max_examples)
@given(
    strategies.expeditions(
        rules=any_rules,
        exploring=st.booleans(),
        marks=strategies.marks(),
        names=True,
        secrets=True,
        max_steps=5,
    )
)
def test_any_terrains_and_house_rules_give_an_expedition_that_can_be_played(trip):
    assert_playable(without_drift(trip))


@settings(suppress_health_check=list(HealthCheck))
@given(
    strategies.expeditions(
        party=strategies.parties(), route=strategies.routes(max_steps=2), rules=any_rules
    )
)
def test_drawn_parties_and_routes_that_do_not_suit_are_left_out(trip):
    assert_playable(without_drift(trip))


@given(
    strategies.expeditions(
        party=party(vehicles=[srd.WAGON]), route=hj.Route.from_terrains(["urban", "hills"])
    )
)
def test_a_pace_that_the_given_route_rules_out_is_left_out(trip):
    assert trip.pace is None or not trip.rules.pace_tables


def test_values_that_can_never_suit_are_refused_with_the_cause():
    at_sea = strategies.expeditions(party=party(), route=hj.Route.from_terrains(["ocean"] * 2))
    with refuses("cannot enter ocean"):
        find(at_sea, lambda trip: True)


@given(strategies.expeditions(), strategies.maps())
def test_the_defaults_have_a_destination_and_nothing_that_was_not_asked_for(trip, world):
    assert (trip.exploring, dict(trip.marks), trip.rules.house) == (False, {}, ())
    assert not any(it.secret or it.name or it.site for it in (*trip.route.hexes, *world))


@pytest.mark.slow
def test_what_is_asked_for_comes_up():
    trips = strategies.expeditions(
        exploring=True, marks=strategies.marks(), names=True, secrets=True, max_steps=3
    )
    for wanted in (
        lambda trip: trip.exploring and not trip.route.steps,
        lambda trip: trip.marks,
        lambda trip: trip.rules.sight,
        lambda trip: trip.hex != trip.believed_hex,
        lambda trip: any(it.secret and it.site and it.cover for it in trip.route.hexes),
        lambda trip: any(it.river for it in trip.route.hexes) and not any(trip.route.ways),
    ):
        assert wanted(find(trips, wanted, settings=ANY_CASE))


@given(strategies.maps(names=True, secrets=True))
def test_each_name_finds_its_hex(world):
    assert all(world[place.name] == place for place in world if place.name)


@given(strategies.routes())
def test_a_river_runs_through_both_ends_of_a_step_along_it(route):
    for step, ways in enumerate(route.ways):
        assert "river" not in ways or all(it.river for it in route.hexes[step : step + 2])


@given(strategies.routes(party=party(), terrains=["ocean", "hills"], min_steps=3))
def test_a_party_can_walk_back_over_any_water_that_it_has_crossed(route):
    back = hj.Route(route.hexes[:0:-1], route.ways[:0:-1], route.layout)
    assert hj.Expedition(party(), back).status == "travelling"


@pytest.mark.slow
def test_the_extras_shrink_away():
    # Hypothesis cannot always take out the steps before a last one that matters, so there is one.
    trips = strategies.expeditions(marks=strategies.marks(), names=True, secrets=True, max_steps=1)
    trip = find(trips, lambda trip: trip.route.hexes[-1].secret)
    assert (trip.party.creatures, dict(trip.marks), trip.rules) == (1, {}, hj.Rules())
    assert not any(it.name or it.river for it in trip.route.hexes)
