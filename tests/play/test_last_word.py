"""Given `world=`, a party reads each step from the map as it sets out on it."""

import json
import random

import attrs
import pytest
from helpers import deciding, finish, only, party, refuses, rolls

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, house, render, saves

ROW = [f"0{x}01" for x in range(1, 8)]
OLD = hj.HexMap([hj.Hex((x, y), "grassland") for x in range(1, 8) for y in (1, 2, 3)])
LAIR = OLD.edit(
    "0301", terrain="swamp", name="Hag's Lair", secret=True, cover="grassland", key="A hag."
)
PAVED = OLD.with_way("road", ROW)
FLOODED = OLD.edit("0301", terrain="ocean")
ATLAS = hj.Atlas().tell(LAIR, LAIR)


def setting_out(world=OLD, places=ROW, **options):
    return hj.Expedition(party(), world.route(places), 30, **options)


def day_on(world, trip, decide=None, **faces):
    return hj.travel_day(trip, hj.ScriptedDice(default=17, **faces), decide=decide, world=world)


def entered(day):
    return [str(it.hex) for it in only(day, ev.Moved) if it.crossed]


def send(**command):
    return json.loads(host.call(json.dumps(command)))


def from_the_atlas():
    route = hj.plan_route(party(), ATLAS.map, "0101", "0401", via=["0201", "0301"])
    at_home = setting_out(LAIR, ["0101"], exploring=True)
    return [
        hj.Expedition(party(), route, 30),
        at_home.reroute(route),
        at_home.reroute(route, exploring=False),
    ]


@pytest.mark.parametrize("trip", from_the_atlas())
def test_a_day_on_an_atlas_route_keeps_the_truth_when_answers_come_without_the_map(trip):
    begun = hj.begin_day(trip, world=LAIR)
    day = finish(
        begun, hj.ScriptedDice(default=17), between=lambda it: saves.loads(saves.dumps(it))
    )
    assert entered(day) == ["0201 (grassland)", "0301 (Hag's Lair, swamp)"]
    assert hj.players_view(begun) == hj.players_view(hj.begin_day(trip, world=OLD))


def test_a_map_that_comes_later_in_the_day_overrules_what_was_read_at_dawn():
    begun = hj.begin_day(from_the_atlas()[0], world=LAIR)
    day = hj.auto_answer(begun, hj.ScriptedDice(default=17), lambda request: True, world=OLD)
    assert entered(day) == ["0201 (grassland)", "0301 (grassland)"]
    assert saves.loads(saves.dumps(day)) == day


@pytest.mark.parametrize("trip", from_the_atlas())
def test_a_route_from_an_atlas_meets_the_true_hexes(trip):
    day = day_on(LAIR, trip)
    assert entered(day) == ["0201 (grassland)", "0301 (Hag's Lair, swamp)"]
    assert [it.roll.dc for it in rolls(day, "navigation")] == [13]
    assert "A hag." in render.text(day, audience="gm")
    assert hj.Atlas().learn(day, LAIR).map["0301"].name == "Hag's Lair"


@pytest.mark.parametrize("trip", from_the_atlas())
def test_it_is_refused_without_the_map_however_it_was_kept(trip):
    dice = hj.SeededDice(1)
    for kept in (trip, saves.loads(saves.dumps(trip)), day_on(LAIR, trip).expedition.trimmed()):
        for start in (
            lambda it: hj.travel(it, dice),
            lambda it: hj.travel_day(it, dice),
            hj.begin_day,
        ):
            with refuses("planned on an atlas.*world="):
                start(kept)
    looked = send(type="Look", state=saves.to_dict(trip))
    assert "planned on an atlas" in send(type="BeginDay", state=looked["gm"]["state"])["message"]
    assert send(type="BeginDay", state=looked["gm"]["state"], world=saves.to_dict(LAIR))["ok"]


def test_it_is_refused_as_a_heading_without_the_map():
    decide = deciding(heading=ATLAS.map.route(ROW[:3]))
    with refuses("planned on an atlas"):
        day_on(None, setting_out(LAIR, ["0101"], exploring=True), decide)


def test_it_stays_such_a_route_through_a_drift_and_the_way_back():
    lost = day_on(LAIR, setting_out(ATLAS.map), deciding(drift="0202"), navigation=[1]).expedition
    found = day_on(LAIR, lost).expedition
    assert (lost.hex.at.label, found.lost, found.status) == ("0202", False, "travelling")
    for trip in (lost, found):
        with refuses("planned on an atlas"):
            hj.begin_day(trip)


def test_planning_the_odds_and_a_rest_accept_it():
    trip = from_the_atlas()[0]
    assert (len(hj.itinerary(trip)), hj.forecast(trip, exact=True).arrival) == (2, {2: 1})
    assert hj.rest_day(trip, hj.SeededDice(1)).expedition.day == 1


@pytest.mark.parametrize(
    ("planned_on", "played_on", "steps"),
    [
        (OLD, PAVED, 4),
        (PAVED, OLD, 2),
        (PAVED, None, 4),
        (PAVED, hj.HexMap([hj.Hex("0909", "swamp")]), 4),
    ],
)
def test_a_road_counts_as_the_map_has_it_now(planned_on, played_on, steps):
    assert day_on(played_on, setting_out(planned_on)).expedition.position == steps


def test_a_step_that_is_begun_stays_as_it_was_read():
    slow = setting_out(rules=hj.Rules(foot_hexes="1/2"))
    day = day_on(OLD.edit("0201", terrain="ocean"), day_on(OLD, slow).expedition)
    assert entered(day) == ["0201 (grassland)"]


@pytest.mark.parametrize("exploring", [False, True])
def test_players_see_the_later_steps_as_planned(exploring):
    changed = OLD.edit("0401", terrain="mountains", name="Peak").with_way("road", ROW[3:])

    def seen(world):
        step, views = hj.begin_day(setting_out(exploring=exploring), world=world), []
        while isinstance(step, hj.Paused):
            step = hj.answer(step, step.request.id, 5, world=world)
            views.append(saves.dumps(hj.players_view(step)))
        trip = step.expedition
        return (
            views,
            hj.itinerary(trip, audience="players"),
            hj.forecast(trip, world=world, audience="players"),
        )

    assert seen(changed) == seen(OLD)


def test_a_party_halts_before_a_step_that_it_can_no_longer_take():
    day = day_on(FLOODED, setting_out())
    assert (day.expedition.status, day.expedition.position) == ("halted", 1)
    told = render.text(day, audience="players")
    assert "The party cannot go NE from 0201." in told
    assert "ocean" not in told and "ocean" in render.text(day, audience="gm")
    again = saves.loads(saves.dumps(day.expedition)).resume()
    assert day_on(FLOODED, again).expedition.position == 1
    assert day_on(OLD, again).expedition.position == 3


def test_a_halt_before_a_secret_hex_keeps_its_secret():
    def seen(land):
        world = OLD.edit("0301", terrain=land, name=land.title(), secret=True, cover="grassland")
        day = day_on(world, setting_out())
        return day.expedition.status, saves.dumps(
            [hj.players_view(day), hj.Atlas().learn(day, world)]
        )

    assert seen("ocean") == seen("sky")
    assert seen("ocean")[0] == "halted"


def test_explorers_are_asked_for_another_heading():
    asked = []

    def decide(decision):
        asked.append(decision.about.at.label)
        return "0202" if len(asked) == 1 else "camp"

    day = day_on(FLOODED, setting_out(exploring=True), decide)
    assert (asked, entered(day)) == (["0201", "0202"], ["0201 (grassland)", "0202 (grassland)"])


def test_the_map_may_first_come_with_a_later_answer():
    step = hj.begin_day(setting_out())
    assert (step.request.purpose, step.expedition.position) == ("encounter", 1)
    step = hj.answer(step, step.request.id, 5, world=LAIR)
    assert (step.request.purpose, step.request.dc) == ("navigation", 13)
    # From here on, what was read needs no map.
    loaded = saves.loads(saves.dumps(step))
    assert loaded == step
    day = finish(loaded, hj.ScriptedDice(default=17))
    assert day.expedition.hex.name == "Hag's Lair"
    assert hj.undo(hj.answer(step, step.request.id, 17)) == step


def test_a_later_map_never_rewrites_what_has_been_played():
    step = hj.begin_day(setting_out(), world=OLD)
    step = hj.answer(step, step.request.id, 5, world=OLD.edit("0201", terrain="ocean"))
    assert entered(step) == ["0201 (grassland)", "0301 (grassland)"]


HILLY = OLD.edit("0201", terrain="hills")


def lost_at_the_start(drift):
    return day_on(HILLY, setting_out(HILLY), deciding(drift=drift), navigation=[1]).expedition


def test_a_party_that_has_drifted_goes_on_by_the_map_as_it_is():
    # From 0102 the way rejoins at 0201, and is as long as the route was.
    changed = HILLY.edit("0301", name="New Town").with_way("road", ROW[1:])
    days = list(hj.travel(lost_at_the_start("0102"), hj.ScriptedDice(default=17), world=changed))
    assert entered(days[0]) == ["0201 (hills)", "0301 (New Town, grassland)", "0401 (grassland)"]
    assert (len(days), days[-1].expedition.status) == (2, "arrived")
    # The hills' DC of 12 is met on 9 faces of 20.
    odds = hj.forecast(lost_at_the_start("0102"), world=changed)
    assert odds.arrival[3] == pytest.approx(9 / 20)


def test_a_step_that_it_believes_in_and_cannot_take_halts_it_as_if_it_had_not_drifted():
    changed = HILLY.edit("0201", terrain="ocean")
    stayed, drifted = (day_on(changed, lost_at_the_start(it)) for it in (None, "0102"))
    assert drifted.expedition.status == "halted"
    assert hj.players_view(drifted) == hj.players_view(stayed)
    assert hj.forecast(lost_at_the_start("0102"), world=changed, exact=True).halted == 1


def test_a_forecast_reads_the_map():
    assert hj.forecast(setting_out(), world=PAVED, exact=True).arrival == {2: 1}
    assert hj.forecast(setting_out(), world=FLOODED, exact=True).halted == 1
    assert hj.simulate(setting_out(), 20, world=FLOODED).halted == 1
    assert hj.forecast(setting_out(exploring=True), world=FLOODED, exact=True).arrival == {1: 1}
    # The swamp's DC of 13 is met on 8 faces of 20.
    assert hj.forecast(setting_out(ATLAS.map), world=LAIR).arrival[3] == pytest.approx(8 / 20)
    assert hj.provisions_for(setting_out(), world=PAVED).days == 2
    assert hj.outfit(party(), OLD.route(ROW), world=PAVED)[1].days == 2


LANDS = ["grassland", "forest", "hills", "swamp", "mountains"]


def any_map(luck, lands=LANDS):
    hexes = [
        hj.Hex(
            it.at,
            luck.choice(lands),
            luck.choice(["", "", "Mill"]),
            secret=luck.random() < 0.2,
            cover="forest",
            key=luck.choice(["", "Bees."]),
        )
        for it in OLD
    ]
    world = hj.HexMap(hexes)
    for way in ("road", "trail", "river"):
        start = luck.randrange(6)
        world = world.with_way(way, ROW[start : start + luck.randint(2, 3)])
    return world


def any_orders(luck):
    ready = [
        house.Water(2),
        house.Weather(),
        house.Keys(),
        house.RolledDrift(),
        house.Ground({"hills": "1/2"}),
    ]
    rules = hj.Rules(
        watches=3,
        lost_forfeits_day=luck.random() < 0.3,
        house=[it for it in ready if luck.random() < 0.3],
    )
    return {
        "rules": rules,
        "pace": luck.choice([None, None, "normal", "fast"]),
        "exploring": luck.random() < 0.3,
    }


def story(days):
    return render.log(days, audience="gm"), render.log(days, audience="players")


@pytest.mark.parametrize("seed", range(40))
def test_an_old_route_plays_and_is_forecast_like_one_planned_today(seed):
    luck = random.Random(seed)
    then, now, orders = any_map(luck), any_map(luck), any_orders(luck)
    stale, fresh = (
        attrs.evolve(setting_out(it, **orders), provision_days=seed % 9) for it in (then, now)
    )
    assert story(list(hj.travel(stale, hj.SeededDice(seed), world=now))) == story(
        list(hj.travel(fresh, hj.SeededDice(seed), world=now))
    )
    if not orders["rules"].house:
        assert hj.forecast(stale, world=now).arrival == pytest.approx(hj.forecast(fresh).arrival)


@pytest.mark.parametrize("seed", range(20))
def test_whichever_map_comes_with_each_answer_a_save_and_an_undo_need_none(seed):
    luck = random.Random(seed)
    orders = any_orders(luck)
    maps = [any_map(luck, [*LANDS, "ocean"]) for _ in range(2)]
    maps += [None] * (house.RolledDrift() not in orders["rules"].house)
    trip, dice = setting_out(any_map(luck), **orders), hj.SeededDice(seed)
    while trip.status == "travelling" and trip.day < 3:
        step = hj.begin_day(trip, world=luck.choice(maps))
        while isinstance(before := step, hj.Paused):
            value = dice.roll(step.request) if isinstance(step.request, hj.Roll) else None
            step = hj.answer(step, step.request.id, value, world=luck.choice(maps))
            assert step.events[: len(before.events)] == before.events
            assert hj.undo(step) == before
            assert saves.loads(saves.dumps(step)) == step
        trip = step.expedition


def test_a_hex_that_the_party_slept_partway_into_has_its_new_key_and_its_old_ground():
    edited = OLD.edit("0201", terrain="ocean", name="Camp", key="A dragon.")
    day = day_on(edited, setting_out(position="1/2"))
    assert entered(day)[0] == "0201 (Camp, grassland)"
    assert [it.hex.key for it in only(day, ev.Keyed)] == ["A dragon."]
    assert day.expedition.position == 2.5
