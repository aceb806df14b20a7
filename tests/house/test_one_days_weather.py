"""Weather holds for its own day only, and the GM may choose tomorrow's."""

import json

import pytest
from helpers import deciding, only, party, play, refuses, rolls
from house.scenes import levels, notes, ruled

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, house, render, saves

WINTER = {"season": "winter"}


def test_yesterdays_blizzard_is_no_part_of_a_plan():
    start = ruled("grassland " * 6, house.Weather(), marks=WINTER)
    later = play(play(start, weather=[1]).expedition, weather=[20]).expedition
    assert (later.marks["weather"], later.position) == ("blizzard", 2)
    assert [stop.position for stop in hj.itinerary(later)] == [4, 6]
    world = hj.HexMap(later.route.hexes)
    route = hj.plan_route(later.party, world, "0301", "0701", rules=later.rules, marks=later.marks)
    assert route.steps == 4
    assert hj.ways_home(later, modifiers={"Mira": 0}, path="arduous")[0].days == 1


def test_the_gm_sets_tomorrows_weather_for_one_day():
    start = ruled("grassland " * 6, house.Weather(), marks={"weather_tomorrow": "Storm"})
    first = play(start)
    assert not rolls(first, "weather")
    assert (notes(first, "players"), first.expedition.position) == (["Weather: storm"], 1)
    second = play(first.expedition, weather=[1])
    assert (notes(second, "players"), second.expedition.position) == (["Weather: clear"], 3)


def test_two_parties_share_one_sky_and_read_it_alike():
    start = ruled("grassland " * 6, house.Weather(), house.Water(), marks={"season": "summer"})
    rolled = play(start, weather=[15])
    told = play(start.with_marks({"weather_tomorrow": rolled.expedition.marks["weather"]}))
    assert (told.expedition.marks["weather"], told.expedition.marks["water"]) == ("heat", 3)
    assert hj.players_view(told) == hj.players_view(rolled)


def test_it_can_be_set_at_an_encounter_and_is_secret_until_dawn():
    start = ruled("grassland " * 4, house.Weather())
    decide = deciding(after_encounter=hj.Effect(marks={"weather_tomorrow": "blizzard"}))
    cursed = play(start, decide, weather=[1], encounter=[20])
    plain = play(start, weather=[1], encounter=[20])
    assert hj.players_view(cursed) == hj.players_view(plain)
    odds = [hj.forecast(day.expedition, audience="players") for day in (cursed, plain)]
    assert odds[0] == odds[1]
    assert min(hj.forecast(cursed.expedition).arrival) == 3


def test_the_host_sets_it_with_a_change():
    state = saves.to_dict(ruled("grassland " * 6, house.Weather()))
    for command in (
        {"type": "Change", "marks": {"weather_tomorrow": "fog"}},
        {"type": "BeginDay", "defaults": ["after_encounter"]},
    ):
        reply = json.loads(host.call(json.dumps({**command, "state": state})))
        state = reply["gm"]["state"]
    assert reply["players"]["view"]["expedition"]["marks"] == {"weather": "fog"}


def test_a_weather_that_no_table_has_is_refused():
    with refuses("weather_tomorrow.*blizard.*blizzard", hj.HouseRuleError):
        play(ruled("grassland", house.Weather(), marks={"weather_tomorrow": "blizard"}))


@pytest.mark.parametrize(("face", "logged"), [(20, [2]), (1, [2, 3])])
def test_a_thirsty_party_that_forages_logs_only_real_changes(face, logged):
    dry = ruled("desert " * 9, house.Water(days=0), who=party(survival=3), food=0)
    first = play(dry, forage=[20])
    assert levels(first) == [1]
    second = play(first.expedition, forage=[face])
    assert [it.level for it in only(second, ev.Exhaustion)] == logged
    assert "recovers" not in render.text(second, audience="players")
