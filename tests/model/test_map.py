import math
from itertools import pairwise, product

import pytest
from helpers import refuses
from hypothesis import given
from hypothesis import strategies as st

import hexjourney as hj

LAYOUTS = ["even-q", "odd-q", "even-r", "odd-r"]


def pixel(at, layout):
    across, along = at if layout.endswith("q") else at[::-1]
    shifted = across % 2 == layout.startswith("odd")
    return across * math.sqrt(3) / 2, along + 0.5 * shifted


def grid(layout="even-q", **ways):
    hexes = [hj.Hex(at, "grassland") for at in product(range(1, 7), repeat=2)]
    return hj.HexMap(hexes, layout=layout, **ways)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("at", [(0, 0), (1, 2), (2, 1), (-1, -1), (-2, 3), (101, 100)])
def test_neighbours_are_the_six_nearest_centres(layout, at):
    around = [(at[0] + c, at[1] + r) for c, r in product(range(-2, 3), repeat=2) if c or r]
    nearest = sorted(around, key=lambda it: math.dist(pixel(it, layout), pixel(at, layout)))
    assert set(hj.Coord(*at).neighbours(layout)) == set(nearest[:6])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_distance_counts_rings(layout):
    start = hj.Coord(-1, 2)
    seen, ring = {start}, {start}
    for steps in range(1, 6):
        ring = {near for at in ring for near in at.neighbours(layout)} - seen
        seen |= ring
        assert {start.distance(at, layout) for at in ring} == {steps}


@pytest.mark.parametrize(
    ("label", "at"),
    [("0101", (1, 1)), ("0000", (0, 0)), ("-01-01", (-1, -1)), ("12-03", (12, -3)),
     ("9999", (99, 99)), ("100.01", (100, 1)), ("-01.250", (-1, 250))],
)  # fmt: skip
def test_labels(label, at):
    assert hj.Coord.of(label) == at
    assert str(hj.Coord(*at)) == label


@pytest.mark.parametrize("bad", ["101", "100100", "A1", (1, 2, 3), (1.0, 2), (True, 1), None])
def test_a_bad_coordinate_is_refused(bad):
    with refuses("coordinate|whole number"):
        hj.Coord.of(bad)


def test_a_hex_is_found_by_label_tuple_or_name():
    world = hj.HexMap(
        [hj.Hex("0201", "Forest", "Owlwood", aliases=["Old Wood"]), hj.Hex((1, 1), "hills")]
    )
    assert world["0201"] is world[2, 1] is world["owlwood"] is world["OLD WOOD"]
    assert (len(world), world["0201"].terrain.name) == (2, "forest")
    assert "0101" in world and "Owlwood" in world and (5, 5) not in world
    assert world.neighbours("0101") == (world["0201"],)
    with refuses("Did you mean 'Owlwood'"):
        world["Owlwod"]


def test_a_shared_name_is_ambiguous():
    world = hj.HexMap([hj.Hex("0101", "hills", "Oasis"), hj.Hex("0303", "hills", "Oasis")])
    with refuses("names 0101, 0303"):
        world["oasis"]


def test_ways_join_hexes_and_touching_is_not_joining():
    world = grid(roads=[["0101", "0102"], ["0201", "0202"]], rivers=[["0102", "0101"]])
    assert world.ways("0102", "0101") == {"road", "river"}
    assert world.route(["0101", "0102", "0201", "0202"]).ways == (
        {"road", "river"},
        set(),
        {"road"},
    )


@given(st.sampled_from(LAYOUTS), *[st.tuples(st.integers(1, 6), st.integers(1, 6))] * 3)
def test_a_trace_is_as_short_as_can_be_and_keeps_to_the_map(layout, a, b, c):
    world = grid(layout)
    route = world.trace([a, b, c])
    assert route.steps == world.distance(a, b) + world.distance(b, c)
    assert [route.hexes[i].at for i in (0, world.distance(a, b), -1)] == [a, b, c]
    assert all(world.distance(x, y) == 1 for x, y in pairwise(route.hexes))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: grid().route(["0101", "0301"]), "gap: 0101 and 0301.*trace"),
        (lambda: grid().route(["0101", "0101"]), "twice"),
        (lambda: grid().route(["0101", "0100"]), "0100 is off the map"),
        (lambda: grid().route([]), "empty"),
        (lambda: grid().route("0101"), "list"),
        (lambda: grid(roads=[["0101", "0103"]]), "not neighbours"),
        (lambda: grid(roads=[["0101", "0100"]]), "off the map"),
        (lambda: grid(roads=["0101", "0102"]), "list of paths"),
        (lambda: grid("even_q"), "Did you mean 'even-q'"),
        (lambda: hj.Hex("0101", "forrest"), "Did you mean 'forest'"),
        (lambda: hj.Hex("0101", "forest", name="a\nb"), "printable"),
        (lambda: hj.HexMap([hj.Hex("0101", "sky")] * 2), "two hexes at 0101"),
        (lambda: hj.Route.from_terrains(["hills", hj.Terrain("hills", 1, 1)]), "named 'hills'"),
        (lambda: hj.Route.from_terrains(["hills"] * 3, ways=["road"]), "2 steps and ways for 1"),
        (lambda: hj.Route.from_terrains(["hills"], hex_miles=0), "above 0"),
        (lambda: hj.Route([hj.Hex("0101", None, words="fin")]), "0101.*'fin'.*words="),
    ],
)
def test_impossible_input_is_refused(build, message):
    with refuses(message):
        build()


def test_the_terrain_table():
    table = (
        "arctic 19 15,coastal 12 9,desert 19 13,forest 13 11,grassland 12 10,hills 13 12,"
        "mountains 16 15,swamp 15 13,underdark 19 17,urban 14 10,ocean 16 14,sky 20 16"
    )
    found = [f"{t.name} {t.forage_dc} {t.navigation_dc}" for t in hj.TERRAINS.values()]
    assert found == table.split(",")


@pytest.mark.parametrize("numbers", [(10**6, 1), (1, -(10**6)), (1.0, 1), ("1", 1)])
def test_a_coordinate_that_could_not_be_saved_is_refused_when_built(numbers):
    with refuses("must be a whole number"):
        hj.Coord(*numbers)


@pytest.mark.parametrize(
    ("layout", "around"),
    [
        ("even-q", "N 0201 NE 0302 SE 0303 S 0203 SW 0103 NW 0102"),
        ("odd-q", "N 0201 NE 0301 SE 0302 S 0203 SW 0102 NW 0101"),
        ("even-r", "NE 0301 E 0302 SE 0303 SW 0203 W 0102 NW 0201"),
        ("odd-r", "NE 0201 E 0302 SE 0203 SW 0103 W 0102 NW 0101"),
    ],
)
def test_the_compass(layout, around):
    here, words = hj.Coord(2, 2), around.split()
    assert [here.towards(point, layout).label for point in words[::2]] == words[1::2]
    assert here.towards("north-east", layout) == here.towards("ne", layout)
    with refuses("not a direction"):
        here.towards("E" if layout.endswith("q") else "N", layout)


class TestChangingAMap:
    WORLD = hj.HexMap(
        [hj.Hex("0101", "urban", "Ford"), hj.Hex("0102", "forest"), hj.Hex("0103", "forest")],
        roads=[["0101", "0102"]],
    )

    def test_a_key_is_set_by_label_or_name_with_plain_line_breaks(self):
        keyed = self.WORLD.with_key({"Ford": "A toll.\r\n\r\nA troll.", "0103": "Wolves."})
        assert [place.key for place in keyed] == ["A toll.\n\nA troll.", "", "Wolves."]
        assert not self.WORLD["Ford"].key

    def test_a_key_for_a_hex_that_the_map_lacks_is_refused(self):
        with refuses("0909, which the map lacks"):
            self.WORLD.with_key({"0909": "Here be dragons."})

    def test_an_edited_hex_is_found_by_its_new_name_only(self):
        assert "Ford" in self.WORLD
        edited = self.WORLD.edit("Ford", name="Ruins", site="ruin")
        assert edited["Ruins"] == hj.Hex("0101", "urban", "Ruins", site="ruin")
        assert "Ford" not in edited
        with refuses("Did you mean 'name'"):
            self.WORLD.edit("0101", nme="Ruins")

    def test_a_hex_that_becomes_secret_gets_a_cover(self):
        assert self.WORLD.edit("0103", terrain="swamp", secret=True)["0103"].cover.name == "forest"

    def test_ways_come_and_go(self):
        assert self.WORLD.ways("0101", "0102") == {"road"}
        built = self.WORLD.with_way("road", ["0103", "0102", "Ford"])
        assert built == hj.HexMap(self.WORLD.hexes, roads=[["0101", "0102", "0103"]])
        assert not built.without_way("road", ["0101", "0102"]).ways("0101", "0102")
        with refuses("not neighbours"):
            self.WORLD.with_way("trail", ["0101", "0103"])
