"""Drawing a scene, judged from the SVG's own figures."""

import math
import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from helpers import party, play, refuses, trip, words_in

import hexjourney as hj
from hexjourney import render
from hexjourney.render.drawing.picture import draw
from hexjourney.render.drawing.sites import icon
from hexjourney.render.drawing.terrains import look_of
from hexjourney.render.scene import Scene

HOME, EAST = hj.Coord(1, 1), hj.Coord(2, 1)
SITES = "town city village thorp castle keep tower ruin shrine temple cave mine inn port"


def points(text):
    return [complex(*map(float, pair)) for pair in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def middles(svg):
    shapes = ElementTree.fromstring(svg).iterfind(".//*[@data-hex]")
    return {shape.get("data-hex"): sum(points(shape.get("points"))) / 6 for shape in shapes}


def scene(hexes, ways=(), **rest):
    return Scene("even-q", Fraction(6), hexes, dict(ways), **rest)


def test_every_terrain_and_site_has_its_own_sign():
    assert len({look_of(hj.Hex(HOME, name)).sign for name in hj.TERRAINS}) == 12
    assert len({icon(word)[1] for word in [*SITES.split(), "gallows"]}) == 15
    assert icon("gallows") == icon("windmill")
    assert icon("Hamlet") == ("hamlet", icon("thorp")[1])


def test_the_key_names_only_what_is_drawn():
    world = hj.HexMap([hj.Hex(HOME, "hills", site="keep"), hj.Hex(EAST, "hills", site="gallows")])
    words = words_in(render.map_svg(world, audience="gm"))
    assert words == ["0101", "0201", "N", "1 hex = 12 miles", "hills", "keep", "landmark"]


def test_the_title_stays_text_and_a_long_one_wraps():
    route = trip("hills").route
    svg = render.map_svg(None, route, audience="gm", title="<b>Ash & Oak")
    assert "<b>Ash & Oak" in words_in(svg)
    assert ElementTree.fromstring(svg).find("{*}title").text == "<b>Ash & Oak"
    long = words_in(render.map_svg(None, route, audience="gm", title="far " * 200))
    assert [len(line) < 40 for line in long if line.startswith("far")] == [True] * 3
    with refuses("title must be"):
        render.map_svg(None, route, audience="gm", title="a\x00b")


@pytest.mark.parametrize("far", [{}, {EAST: None}], ids=["absent", "blank"])
def test_a_way_into_the_unknown_stops_at_the_edge(far):
    svg = draw(scene({HOME: hj.Hex(HOME, "hills")} | far, {(HOME, EAST): {"river"}}))
    start, _, end = points(re.search(r'd="(M[^"]+Q[^"]+)"[^>]+"#9ccae6"', svg)[1])
    corners = points(re.search(r'"0101" points="([^"]+)"', svg)[1])
    assert start == pytest.approx(middles(svg)["0101"], abs=0.2)
    # In even-q, 0201 lies to the south-east, between the first two corners.
    detour = abs(end - corners[0]) + abs(end - corners[1]) - abs(corners[0] - corners[1])
    assert detour < 0.1


def test_a_route_of_no_steps():
    journey = hj.Expedition(party(), hj.Route([hj.Hex(HOME, "hills")]))
    words = set(words_in(render.map_svg(None, journey, audience="players")))
    assert "the party" in words
    assert not words & {"planned route", "way travelled", "end of day"}


def test_a_track_of_two_thousand_steps():
    rng, track = random.Random(1), [HOME]
    while len(track) <= 2000:
        track.append(rng.choice(track[-1].neighbours()))
    hexes = {at: hj.Hex(at, "forest") for at in track}
    svg = draw(scene(hexes, behind=(track, Fraction(2000))))
    assert re.search(r'd="([^"]+)"[^>]+"#8e2fc2"', svg)[1].count("Q") == 4000
    assert set(middles(svg)) == {at.label for at in track}


def test_a_day_ends_where_the_itinerary_says():
    journey = trip("hills " * 4)
    svg = render.map_svg(None, journey, audience="gm")
    badges = re.findall(r'translate\(([^)]+)\)"><circle[^>]+><text[^>]+>(\d)<', svg)[:2]
    for (at, day), label in zip(badges, ("0501", "0301"), strict=True):
        assert abs(points(at)[0] - middles(svg)[label]) < 15, day


def test_days_too_short_for_a_badge_each_keep_the_last():
    journey = trip("mountains", pace="careful", hex_miles=600)
    days = [
        word for word in words_in(render.map_svg(None, journey, audience="gm")) if word[0] > "0"
    ]
    assert str(len(hj.itinerary(journey))) in days
    assert len(days) < 20


def test_encounters_in_one_hex_are_counted():
    day = play(trip("hills " * 4), encounter=[1, 1, 20, 20, 20, 1])
    assert {"encounter", "3"} <= set(words_in(render.map_svg(None, day, audience="players")))


@pytest.mark.parametrize("layout", ["even-q", "odd-q", "even-r", "odd-r"])
def test_neighbours_share_an_edge(layout):
    world = hj.HexMap(
        [hj.Hex(at, "hills") for at in (HOME, *HOME.neighbours(layout))], layout=layout
    )
    drawn = middles(render.map_svg(world, audience="gm"))
    home = drawn.pop("0101")
    assert [abs(at - home) for at in drawn.values()] == pytest.approx([44 * math.sqrt(3)] * 6, 0.01)
