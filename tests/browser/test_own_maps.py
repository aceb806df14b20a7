"""Where a game on the player's own map starts, and what there is to find."""

import json

import pytest

import hexjourney as hj
from hexjourney import saves

ISLAND = '0101 grass town "Rock"\n0102 water\n0201 water\n'


def test_a_game_starts_where_it_can_be_left_and_counts_only_what_can_be_reached(player):
    player.play_on(ISLAND + '0301 grass "Shore"\n0401 grass "Barrow"')
    assert (player["place"], player["found"]) == ("Shore", "1 of 2")
    player.tap("0401")
    assert any(line.startswith("The map is complete") for line in player.log)


def test_a_bridge_is_a_way_out(player):
    player.play_on(ISLAND + '0301 grass "Shore"\n0101-0301 road')
    assert (player["place"], player["found"]) == ("Rock", "1 of 2")


def test_a_map_with_no_step_to_take_is_refused(player):
    player.choose_file("#map-file", "map.txt", ISLAND + "0301 grass\n0401 blorp")
    assert "no two hexes of land" in player["menu-error"]
    assert not player.can("play-map")


def test_sites_with_no_names_are_heard_of_and_found(player):
    player.play_on("0101 grass town\n0201 grass thorp\n0301 grass shrine")
    assert (player["place"], player["found"]) == ("town 0101", "1 of 3")
    assert player["rumours"] == "Show the thorp at 0201"
    player.tap("0201")
    assert (player["found"], player["gold"]) == ("2 of 3", "14 gp")
    assert "She hears of the shrine at 0301, next door, and marks it." in player.log


@pytest.mark.parametrize(
    "text",
    [
        "| Hex | Terrain | Name |\n|-|-|-|\n| 0101 | hills | **Wells** |\n| 0201 | hills | Spire |",
        "<table><tr><th>Hex</th><th>Terrain</th><th>Name</th></tr>"
        "<tr><td>0101</td><td>hills</td><td><b>Wells</b></td></tr>"
        "<tr><td>0201</td><td>hills</td><td>Spire</td></tr></table>",
    ],
    ids=["markdown", "html"],
)
def test_the_parsers_that_the_readers_need_are_packed(player, text):
    player.play_on(text)
    assert (player["place"], player["found"]) == ("Wells", "1 of 2")


def test_a_map_with_nothing_to_find_says_so(player):
    player.choose_file("#map-file", "map.txt", "0101 grass\n0201 grass")
    assert "can only wander" in player["map-summary"]
    player.start("#play-map")
    assert "no places to find" in player.log[0]


@pytest.mark.parametrize("layout", ["even-q", "odd-q", "even-r", "odd-r"])
def test_the_page_and_the_library_agree_on_which_hexes_touch(opened, layout):
    reached = """async ([world, at]) =>
      (await import("./places.js")).placesFrom(world, at).map((hex) => hex.at)"""
    for column, row in [(0, 0), (-1, 1), (99, -1), (100, 2)]:
        here = hj.Coord(column, row)
        for there in {hj.Coord(column + x, row + y) for x in (-1, 0, 1) for y in (-1, 1)}:
            world = hj.HexMap([hj.Hex(here, "hills"), hj.Hex(there, "hills", "X")], layout=layout)
            data = json.loads(saves.dumps(world))["value"]
            expected = [there.label] if there in here.neighbours(layout) else []
            assert opened.page.evaluate(reached, [data, here.label]) == expected
