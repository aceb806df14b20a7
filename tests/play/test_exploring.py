"""Headings, and drifts on a map."""

import copy
from fractions import Fraction
from itertools import islice

import pytest
from attrs import evolve
from helpers import deciding, finish, only, party, refuses, rolls, trip
from hypothesis import given
from hypothesis import strategies as st
from own_rules import Storms, giving, house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import saves, srd, strategies


def land(*special, terrain="grassland", side=6, **options):
    hexes = {
        (c, r): hj.Hex((c, r), terrain) for c in range(1, side + 1) for r in range(1, side + 1)
    }
    return hj.HexMap([*{**hexes, **{it.at: it for it in special}}.values()], **options)


PLAINS, HILLS = land(), land(terrain="hills")


def explorers(world=PLAINS, start="0301", who=None, **options):
    return hj.Expedition(who or party(), world.route([start]), 30, exploring=True, **options)


def heading(*choices, **others):
    left = iter(choices)
    return lambda it: next(left, None) if it.purpose == "heading" else others.get(it.purpose)


def play(journey, decide, world=PLAINS, **faces):
    dice = hj.ScriptedDice(default=17, **faces)
    return hj.travel_day(journey, dice, decide=decide, world=world)


def labels(route):
    return " ".join(place.at.label for place in route.hexes)


@given(strategies.expeditions(underway=False, max_steps=6), strategies.dice(), st.booleans())
def test_exploring_along_a_route_gives_the_same_days_and_rolls_as_planning_it(
    planned, dice, storms
):
    planned = evolve(planned, rules=evolve(planned.rules, house=[Storms(4)] * storms))
    route = planned.route

    def along(decision):
        if decision.purpose != "heading":
            return None
        i = route.hexes.index(decision.about)
        if i == route.steps:
            return "finish"
        return hj.Route(route.hexes[i : i + 2], route.ways[i : i + 1], route.layout)

    def story(days):
        return [
            (
                [e for e in day.events if not isinstance(e, ev.Headed)],
                evolve(day.expedition, route=route, exploring=False, status="travelling"),
            )
            for day in islice(days, 40)
        ]

    start = evolve(planned, route=hj.Route(route.hexes[:1], layout=route.layout), exploring=True)
    expected = story(hj.travel(planned, copy.copy(dice)))
    assert story(hj.travel(start, dice, decide=along)) == expected


def test_four_hexes_take_two_days_two_meals_and_a_night():
    days = list(
        hj.travel(explorers(), hj.SeededDice(1), decide=heading(*"SSSS", "finish"), world=PLAINS)
    )
    dusk = days[-1].expedition
    assert (dusk.day, dusk.provision_days, dusk.hex.at, dusk.status) == (2, 28, (3, 5), "arrived")
    assert [len(rolls(day, "encounter")) for day in days] == [6, 2]


@pytest.mark.parametrize("layout", ["even-q", "odd-q", "even-r", "odd-r"])
def test_every_direction_is_offered_paused_saved_and_undone(layout):
    world = land(layout=layout)
    step = hj.begin_day(explorers(world, "0303"))
    *directions, camp, end = step.request.options
    assert (step.request.about, step.request.default, end) == (world["0303"], camp, "finish")
    reached = set()
    for direction in directions:
        went = saves.loads(saves.dumps(hj.answer(step, step.request.id, direction, world=world)))
        assert (only(went, ev.Headed)[0].direction, hj.undo(went)) == (direction, step)
        reached.add(went.request.about)
    assert reached == set(world.neighbours("0303"))


@pytest.mark.parametrize("choice", ["S", "south", "0302", (3, 2), hj.Hex("0302", "desert")])
def test_a_heading_is_read_from_the_map_with_its_ways(choice):
    world = land(hj.Hex("0302", "hills"), roads=[["0301", "0302"]])
    route = play(explorers(world), heading(choice), world).expedition.route
    assert (route.hexes[1], route.ways) == (world["0302"], ({"road"},))


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("N", "is off the map"),
        ("S", "cannot head for 0302: land parties cannot enter ocean"),
        ("SE", "no known terrain"),
        ("E", "not a direction in the even-q layout"),
        ("0505", "not next to 0301"),
        ("Atlantis", "not next to 0301"),
        (PLAINS.route(["0101", "0102"]), "no heading from 0301"),
        (3, "no heading"),
    ],
)
def test_a_step_that_cannot_be_taken_is_refused_with_its_reason(choice, message):
    world = land(hj.Hex("0302", "ocean"), hj.Hex("0401", None))
    with pytest.raises(hj.HexjourneyError) as caught:
        play(explorers(world), heading(choice), world)
    assert message in caught.value.for_gm


def test_with_no_map_a_heading_is_a_hex_or_a_route():
    with refuses("pass world="):
        play(explorers(), heading("S"), None)
    assert play(explorers(), heading(PLAINS["0302"]), None).expedition.position == 1


def test_a_route_planned_on_an_atlas_meets_the_true_hexes():
    world, asked = land(hj.Hex("0303", "ocean"), hj.Hex("0302", "forest")), []
    planned = PLAINS.trace(["0301", "0305"])

    def decide(decision):
        asked.append(decision.about)
        return planned if len(asked) == 1 else None

    day = play(explorers(world), decide, world)
    assert (asked, day.expedition.position) == ([world["0301"], world["0302"]], 1)
    assert saves.loads(saves.dumps(day)) == day
    assert hj.forecast(day.expedition).arrival == {1: 1}


def test_a_route_that_runs_off_the_map_tells_nothing_of_its_edge():
    route = land(side=9).trace(["0301", "0309"])
    days = [play(explorers(it), heading(route), it) for it in (land(side=9), land(side=4))]
    assert hj.players_view(days[0]) == hj.players_view(days[1])
    *_, last = hj.travel(saves.loads(saves.dumps(days[1])).expedition, hj.SeededDice(1))
    assert last.expedition.hex.at == (3, 4)


def test_camp_is_the_default_and_keeps_the_watches():
    day = hj.travel_day(explorers(), hj.ScriptedDice(default=20))
    dusk = day.expedition
    assert (dusk.day, dusk.provision_days, dusk.status, dusk.position) == (1, 29, "travelling", 0)
    assert [e.travelling for e in only(day, hj.Encounter)] == [False] * 6


def test_with_no_time_left_a_heading_is_tomorrows_first_step():
    world = land(hj.Hex("0304", "desert"))
    dusk = play(explorers(world), heading(*"SSS"), world).expedition
    assert (dusk.position, dusk.route.steps) == (2, 3)
    tomorrow = play(evolve(dusk, provision_days=0), heading(), world)
    assert [e.roll.dc for e in rolls(tomorrow, "forage")] == [19]


def test_finishing_at_dawn_costs_no_day():
    day = play(explorers(rules=house(giving("dusk", provisions=-1))), heading("finish"))
    dusk = day.expedition
    assert (dusk.day, dusk.provision_days, dusk.status, only(day, ev.Rolled)) == (
        0,
        30,
        "arrived",
        [],
    )
    assert evolve(dusk).status == "arrived"


def test_a_planned_journey_turns_to_exploring_and_back():
    there = play(hj.Expedition(party(), PLAINS.route(["0301", "0302"]), 9), None).expedition
    roaming = play(there.explore(), heading("S")).expedition
    assert (roaming.hex.at, roaming.status) == ((3, 3), "travelling")
    homeward = roaming.reroute(PLAINS.trace(["0303", "0301"]), exploring=False)
    assert play(homeward, None).expedition.status == "arrived"


def test_a_ship_explores_and_may_put_in_to_land():
    sea = land(hj.Hex("0303", "hills"), hj.Hex("0304", "hills"), terrain="ocean")
    ship = explorers(sea, who=party(vehicles=[srd.SAILING_SHIP]))
    assert labels(play(ship, heading(*"SSN"), sea).expedition.route) == "0301 0302 0303 0302"
    with refuses("cannot go S from 0303"):
        play(ship, heading(*"SSS"), sea)


def test_travel_forecast_and_itinerary_go_as_far_as_the_route_chosen():
    journey = explorers().reroute(PLAINS.trace(["0301", "0304"]))
    days = list(hj.travel(journey, hj.SeededDice(1)))
    assert [day.expedition.position for day in days] == [2, 3]
    assert [stop.position for stop in hj.itinerary(journey)] == [2, 3]
    assert hj.forecast(journey).arrival == hj.simulate(journey).arrival == {2: 1}
    assert (hj.itinerary(explorers()), hj.provisions_for(explorers()).days) == ((), 0)


def test_a_party_that_never_finishes_is_given_up():
    idle = evolve(explorers(rules=hj.Rules(watches=1)), provision_days=0)
    *_, last = hj.travel(idle.with_party(party(survival=9)), hj.SeededDice(1), decide=heading())
    assert (last.expedition.status, last.expedition.day) == ("stuck", 10_000)


class TestLost:
    def lost(self, drift, world=HILLS):
        journey = explorers(world, "0303")
        return play(journey, heading("S", drift=drift), world, navigation=[1]).expedition

    def test_after_a_halt_the_party_is_asked_at_dawn_and_goes_its_new_way(self):
        day = play(self.lost(None), heading("N"), HILLS)
        assert (labels(day.expedition.route), len(rolls(day, "navigation"))) == ("0303 0302", 1)

    def test_after_a_drift_it_learns_the_truth_and_is_asked_again(self):
        asked, choices = [], iter(["N", "NW"])
        day = play(self.lost("NE"), lambda it: asked.append(it.about) or next(choices, None), HILLS)
        assert [place.at.label for place in asked] == ["0303", "0402", "0302"]
        assert labels(day.expedition.route) == "0303 0402 0302"
        assert (len(rolls(day, "navigation")), len(only(day, ev.Meal))) == (2, 1)

    def test_partway_into_a_hex_it_can_go_on_into_that_hex(self):
        halfway = play(explorers(HILLS, pace="careful"), heading("S"), HILLS).expedition
        lost = play(halfway, None, HILLS, navigation=[1]).expedition
        day = play(lost, heading("0302"), HILLS)
        assert (only(day, ev.Headed), day.expedition.position) == ([ev.Headed(1, "S", (3, 2))], 1)
        with refuses("in 0302 already"):
            play(day.expedition, heading("0302"), HILLS)

    def test_finishing_ends_being_lost(self):
        dusk = play(self.lost("NE"), heading("finish"), HILLS).expedition
        assert (dusk.hex.at, dusk.lost, dusk.status, dusk.day) == ((4, 2), False, "arrived", 1)

    def test_a_drift_offers_only_what_it_will_take_even_after_a_reload(self):
        world = land(hj.Hex("0102", "ocean"), terrain="hills", roads=[["0101", "0201"]])
        step = hj.begin_day(
            hj.Expedition(party(), land(terrain="hills").route(["0101", "0201"]), 9)
        )
        step = saves.loads(saves.dumps(hj.answer(step, step.request.id, 1, world=world)))
        assert step.request.options == ("0201",)
        drifted = hj.answer(step, step.request.id, "0201")
        assert drifted.expedition.route.ways[:2] == ({"road"}, {"road"})
        assert hj.undo(drifted) == step

    def test_a_drift_can_be_a_label_when_only_the_answer_has_the_map(self):
        step = hj.begin_day(hj.Expedition(party(), HILLS.route(["0303", "0304"]), 9))
        step = hj.answer(step, step.request.id, 1)
        with refuses("pass world="):
            hj.answer(step, step.request.id, "0302")
        assert hj.answer(step, step.request.id, "0302", world=HILLS).expedition.hex.at == (3, 2)


class TestARulesDrift:
    RULES = house(giving("lost", drift="N"))

    def journey(self, start="0303", to="0304"):
        return hj.Expedition(party(), HILLS.route([start, to]), 9, self.RULES)

    def test_it_is_recorded_with_its_hex(self):
        step = hj.begin_day(self.journey())
        lost = hj.answer(step, step.request.id, 1, world=HILLS)
        day = finish(lost, hj.ScriptedDice(default=1))
        assert only(day, ev.Drifted) == [ev.Drifted(HILLS["0302"])]
        assert day == play(self.journey(), None, HILLS, navigation=[1], encounter=[1] * 6)

    @pytest.mark.parametrize(("choice", "at"), [("stay", (3, 3)), ("SE", (4, 3))])
    def test_the_gm_has_the_last_word(self, choice, at):
        day = play(self.journey(), deciding(drift=choice), HILLS, navigation=[1])
        assert day.expedition.hex.at == at

    def test_off_the_map_or_impassable_it_is_a_halt(self):
        lake = land(hj.Hex("0302", "ocean"), terrain="hills")
        for journey, world in ((self.journey("0301", "0302"), HILLS), (self.journey(), lake)):
            dusk = play(journey, None, world, navigation=[1]).expedition
            assert (dusk.lost, dusk.position) == (True, 0)

    def test_play_and_the_odds_need_the_map(self):
        with refuses("Odd failed in `lost`.*world=", hj.HouseRuleError):
            play(self.journey(), None, None, navigation=[1])
        with refuses("Odd failed in `lost`.*world=", hj.HouseRuleError):
            hj.forecast(self.journey())
        odds = hj.simulate(self.journey(), 300, world=HILLS)
        assert odds.arrival[1] == pytest.approx(9 / 20, abs=0.12)
        assert hj.provisions_for(self.journey(), 0.3, world=HILLS).days == 1


class TestTrimming:
    def test_the_way_home_stays_and_the_loops_go(self):
        ways = heading("S", "S", "NE", "NW", "SW", "S", "S")
        journey = explorers(pace="fast")
        for _ in range(3):
            journey = play(journey, ways).expedition
        short = journey.trimmed()
        assert (labels(short.route), short.position) == ("0301 0302 0202", Fraction(3, 2))
        homes = [hj.ways_home(it, modifiers={"Mira": 0}, path="arduous") for it in (journey, short)]
        assert homes[0] == homes[1]

    @given(strategies.expeditions(underway=True), strategies.dice())
    def test_tomorrow_is_the_same(self, journey, dice):
        trimmed = hj.travel_day(journey.trimmed(), copy.copy(dice))
        assert trimmed.events == hj.travel_day(journey, dice).events


def test_explorers_who_camp_when_asked_again_are_asked_in_the_morning():
    waits = rule(before_watch=lambda table, now: hj.Effect(travel=now.watch > 1 and None))
    explorers = trip("grassland grassland", rules=house(waits), exploring=True)
    dusk = hj.travel_day(
        explorers, hj.ScriptedDice(default=17), decide=deciding(heading="camp")
    ).expedition
    request = hj.begin_day(dusk).request
    assert (dusk.position, request.purpose, request.default) == (0, "heading", "onward")
