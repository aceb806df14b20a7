"""The pictures as CairoSVG, resvg and Chromium draw them.

A painter that the machine lacks is skipped, unless REQUIRE_BROWSER is set.
"""

import io
import os
import random
import shutil
from xml.etree import ElementTree

import pytest
import resvg_py
from helpers import party, play, trip
from PIL import Image, ImageChops, ImageFilter

import hexjourney as hj
from hexjourney import render

ZOOM = 2
WAY_COLOURS = ("#4a7fa3", "#1d5f73", "#5c3d1c")
SITES = "town city village thorp castle keep tower ruin shrine temple cave mine inn port well"


def lacking(what):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(f"{what} is not installed")


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def resvg(svg):
    return opened(resvg_py.svg_to_bytes(svg_string=svg, zoom=ZOOM))


@pytest.fixture(scope="module")
def cairo():
    try:
        import cairosvg
    except OSError:
        lacking("The cairo library")
    return lambda svg: opened(cairosvg.svg2png(svg.encode(), scale=ZOOM))


@pytest.fixture(scope="module")
def page():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or lacking("Chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("Playwright")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser.new_page(device_scale_factor=ZOOM, viewport={"width": 1000, "height": 1200})


@pytest.fixture(scope="module")
def chromium(page):
    def paint(svg):
        page.set_content(f"<body style='margin: 0'>{svg}")
        return opened(page.locator("svg").screenshot())

    return paint


def county(layout="even-q", seed=0):
    """Every terrain and site, with a named place in one hex of four and ways at random."""
    rng, lands, sites = random.Random(seed), [*hj.TERRAINS, None], iter(SITES.split() + [""] * 9)
    names = ["Ash", "High Keep", "Saltmouth", "Little Wending"]
    hexes = {
        (c, r): hj.Hex((c, r), lands[(c + r * 8) % 13], secret=(c, r) == (7, 7))
        if c % 2 or r % 2
        else hj.Hex((c, r), "grassland", rng.choice(names), site=next(sites))
        for c in range(8)
        for r in range(8)
    }
    bare = hj.HexMap([hj.Hex(at, "hills") for at in hexes], layout=layout)

    def way():
        return [[place.at for place in bare.trace(rng.sample(list(hexes), 2)).hexes]]

    return hj.HexMap(hexes.values(), way() + way(), way(), way(), way(), layout)


def pictures():
    journey = trip("forest hills swamp desert", party(survival=5), ways="road")
    day = play(trip("hills " * 5), encounter=[20, 1, 20, 20])
    return {
        "flat": render.map_svg(county(), audience="gm", title="The County"),
        "pointy": render.map_svg(county("odd-r"), audience="gm"),
        "players": render.map_svg(None, day, audience="players"),
        "odds": render.odds_svg(hj.forecast(journey)),
        "cards": render.cards_svg("2C QD 5S * 10C JD 4S KH"),
    }


def only(svg, keep):
    """The picture with no shapes or words but those that `keep` takes, on a clear ground."""
    root = ElementTree.fromstring(svg)
    for parent in list(root.iter()):
        parent[:] = [node for node in parent if len(node) or keep(node)]
    return ElementTree.tostring(root, encoding="unicode").replace("ns0:", "").replace(":ns0", "")


def is_text(node):
    return node.tag.endswith("text")


def worst_difference(a, b, blur):
    """Out of 255. The blur forgives smoothing, and letters that are a pixel apart."""
    assert a.size == b.size
    a, b = (image.convert("L").filter(ImageFilter.GaussianBlur(blur)) for image in (a, b))
    return ImageChops.difference(a, b).getextrema()[1]


@pytest.mark.slow
@pytest.mark.parametrize("painter", ["cairo", "chromium"])
@pytest.mark.parametrize("name", ["flat", "pointy", "players", "odds", "cards"])
def test_every_painter_draws_the_same_picture(name, painter, request):
    paint, svg = request.getfixturevalue(painter), pictures()[name]
    shapes = only(svg, lambda node: not is_text(node))
    assert worst_difference(paint(shapes), resvg(shapes), 1.5) < 30
    assert worst_difference(paint(svg), resvg(svg), 8) < 30


@pytest.mark.parametrize("painter", ["cairo", "chromium", "resvg"])
def test_a_name_is_dark_ink_and_no_smear(painter, request):
    paint = resvg if painter == "resvg" else request.getfixturevalue(painter)

    def ink(name):
        svg = render.map_svg(hj.HexMap([hj.Hex("0101", "ocean", name)]), audience="gm")
        return sum(paint(svg).convert("L").histogram()[:70])

    assert ink("Saltmouth") - ink("") > 300


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["even-q", "odd-r"])
@pytest.mark.parametrize("seed", range(4))
def test_no_way_crosses_a_name_or_a_number(layout, seed):
    svg = render.map_svg(county(layout, seed), audience="gm")

    def mask(keep):
        png = resvg_py.svg_to_bytes(svg_string=only(svg, keep), zoom=ZOOM)
        return Image.open(io.BytesIO(png)).getchannel("A").point(lambda it: 255 * (it > 127))

    ways = mask(lambda node: node.get("stroke") in WAY_COLOURS and "Q" in node.get("d"))
    # A question mark for an unknown terrain is in italics, and is only scenery.
    words = mask(lambda node: is_text(node) and node.get("font-style") is None)
    assert ways.histogram()[255] > 5000 < words.histogram()[255]
    assert ImageChops.multiply(ways, words).getbbox() is None


def test_every_hex_takes_its_own_clicks(page):
    world = county()
    journey = hj.Expedition(party(), world.route(["0200", "0300", "0400"]), 9)
    day = play(journey, encounter=[20])
    svg = render.map_svg(world, day, audience="players", known=world, title="County")
    page.set_content(f"<body style='margin: 0'>{svg}")
    hits = page.evaluate("""() => [...document.querySelectorAll("[data-hex]")].flatMap((hex) => {
        const { x, y, width, height } = hex.getBoundingClientRect();
        const aims = [[0.5, 0.5], [0.5, 0.12], [0.5, 0.8], [0.2, 0.5], [0.8, 0.5]];
        return aims.map(([across, down]) => {
            const hit = document.elementFromPoint(x + width * across, y + height * down);
            return [hex.dataset.hex, hit.dataset.hex];
        });
    })""")
    assert all(aimed == hit for aimed, hit in hits)
    assert {"0202", "0707", "-0100", "0803"} <= {aimed for aimed, _ in hits}
