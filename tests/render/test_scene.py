"""What a map takes in, for each audience."""

import json
import re

import pytest
from helpers import deciding, party, play, refuses, trip, words_in

import hexjourney as hj
from hexjourney import cards, host, render, saves
from hexjourney.render.scene import set_scene


def plains(size, *special, first=1, **options):
    span = range(first, first + size)
    hexes = {(c, r): hj.Hex((c, r), "grassland") for c in span for r in span}
    return hj.HexMap((hexes | {place.at: place for place in special}).values(), **options)


def scene(world, journey=None, audience="players", crop=True):
    return set_scene(world, journey, audience, None, None, crop)


def setting_out(world, *labels, **options):
    return hj.Expedition(party(), world.route(labels), 9, **options)


def test_the_gm_gets_the_journey_and_two_hexes_round_it():
    world = plains(30)
    journey = setting_out(world, "1010", "1011", "1111")
    assert set(scene(world, journey, "gm").hexes) == {
        (c, r) for c in range(8, 14) for r in range(8, 14)
    }
    assert len(scene(world, journey, "gm", crop=False).hexes) == 900
    assert len(scene(world, None, "gm").hexes) == 900


def test_a_long_diagonal_leaves_out_the_far_corners():
    world = plains(60)
    drawn = scene(world, world.trace(["0101", "6060"]), "gm").hexes
    assert (30, 35) in drawn
    assert (1, 60) not in drawn


def test_players_get_what_they_know_in_a_blank_ring():
    world = plains(9)
    hexes = scene(world, setting_out(world, "0101")).hexes
    assert hexes == {(1, 1): world["0101"], **dict.fromkeys(hj.Coord(1, 1).neighbours())}
    whole = scene(world, setting_out(world, "0101"), crop=False).hexes
    assert {place.at for place in world} <= set(whole)
    assert [at for at, place in whole.items() if place] == [(1, 1)]


def test_the_players_crop_tells_nothing_of_edges_or_secret_hexes():
    lair = hj.Hex("0102", "swamp", "Lair", secret=True)
    worlds = plains(3), plains(30, first=-9), plains(3, lair)
    pictures = {
        render.map_svg(world, play(setting_out(world, "0101", "0201")), audience="players")
        for world in worlds
    }
    assert len(pictures) == 1


def test_each_audience_sees_encounters_where_it_thinks_they_were():
    tor = hj.Hex("0202", "hills", "Tor")
    halted, drifted = (
        play(trip("forest swamp"), deciding(drift=to), navigation=[11, 2], encounter=[1, 19])
        for to in (None, tor)
    )
    assert scene(None, drifted, "gm").encounters == ((2, 2),)
    assert scene(None, drifted).encounters == ((2, 1),)
    assert len({render.map_svg(None, day, audience="players") for day in (halted, drifted)}) == 1


def test_a_list_of_days_gathers_their_encounters_and_may_end_paused():
    first = play(trip("hills " * 6), encounter=[20])
    second = play(first.expedition, encounter=[1, 20])
    shown = scene(None, iter([first, second, hj.begin_day(second.expedition)]))
    assert (shown.encounters, shown.behind[1]) == (((2, 1), (5, 1)), 4)


def test_the_scale_is_the_maps_or_else_the_rules():
    assert scene(plains(2, hex_miles=5), audience="gm").hex_miles == 5
    assert scene(None, trip("hills", rules=hj.Rules(hex_miles=6))).hex_miles == 6
    assert scene(plains(2), audience="gm").hex_miles == 12


@pytest.mark.parametrize("journey", [[], "0101", 3, cards.begin_deal(), [trip("hills")]])
def test_what_is_no_journey_is_refused(journey):
    with refuses(re.escape("is no journey to draw")):
        render.map_svg(plains(2), journey, audience="players")


def test_a_short_trip_never_walks_the_whole_map():
    class Unwalkable(dict):
        def __iter__(self):
            raise AssertionError("walked")

        keys = values = items = __iter__

    world = plains(20, roads=[["0505", "0506"]])
    journey = setting_out(world, "0505", "0506")
    vars(world).update(_at=Unwalkable(world._at), _ways=Unwalkable(world._ways))
    vars(world)["hexes"] = Unwalkable(some="hexes")
    for audience in ("gm", "players"):
        assert "road" in render.map_svg(world, journey, audience=audience)


def test_players_who_know_nothing_get_a_blank_map():
    pictures = {render.map_svg(plains(n), audience="players", known=hj.Atlas()) for n in (3, 9)}
    (picture,) = pictures
    assert "grassland" not in picture


NAMED = plains(
    4,
    hj.Hex("0101", "urban", "Home"),
    hj.Hex("0201", "forest", "Owlwood"),
    hj.Hex("0301", "hills", "Barrow"),
    hj.Hex("0202", "desert", "Aside"),
    hj.Hex("0404", "swamp", "Lair", secret=True),
)
PLAN = setting_out(NAMED, "0101", "0201", "0301")


def names_shown(world=NAMED, **given):
    words = words_in(render.map_svg(world, audience="players", **given))
    return {place.name for place in NAMED} & set(words)


@pytest.mark.parametrize("world", [NAMED, None])
@pytest.mark.parametrize("given", [{"plan": PLAN}, {"journey": PLAN.route}, {"journey": PLAN}])
def test_a_plan_or_a_route_names_only_its_start_and_its_destination(world, given):
    assert names_shown(world, **given) == {"Home", "Barrow"}


def test_a_plan_is_known_beside_a_journey_that_went_elsewhere():
    assert names_shown(journey=setting_out(NAMED, "0101", "0102"), plan=PLAN) == {"Home", "Barrow"}


@pytest.mark.parametrize("crop", [True, False])
def test_a_map_for_players_is_refused_when_nothing_is_known(crop):
    with refuses("pass the map itself as known="):
        names_shown(crop=crop)


def test_players_see_just_the_hexes_that_are_passed_as_known():
    assert names_shown(known=NAMED) == {"Home", "Owlwood", "Barrow", "Aside"}
    assert names_shown(known=["0202", "0404"]) == {"Aside"}
    assert names_shown(known=[]) == set()


def test_the_host_draws_for_players_by_the_same_rule():
    def reply(**given):
        args = {"world": saves.to_dict(NAMED), "audience": "players", **given}
        command = {"type": "Call", "function": "render.map_svg", "args": args}
        return json.loads(host.call(json.dumps(command)))

    assert not reply()["ok"]
    for whole in (saves.to_dict(NAMED), saves.to_dict(NAMED)["value"]):
        assert reply(known=whole)["value"] == NAMED._repr_svg_()
    assert "Aside" in reply(known=["0202"])["value"]
