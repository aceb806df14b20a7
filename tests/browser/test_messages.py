"""What the page says when something goes wrong, and before it gives up a game."""

import gzip
import re

import pytest

CODE = re.compile(r"=|\w_\w|[{}]|saves\.|token|JSON input|undefined|null|Error|line \d+, column")
NEWER_SAVE = """async () => {
  const storage = await import("./storage.js");
  const campaign = storage.unpack(storage.kept());
  campaign.games[0].state.version = 999;
  return storage.pack(campaign);
}"""


def test_a_file_that_is_no_map_is_refused_in_plain_words(player):
    for text, reason in {
        "": "empty",
        '{"a": 1}': "not a map",
        "Hex,Notes\n0101,\n0102,": "terrain",
        'Hex,Terrain\n0101,"hills\n0102,hills': "Line 2",
    }.items():
        player.choose_file("#map-file", "file", text)
        assert reason in player["menu-error"]
        assert not CODE.search(player["menu-error"])


def test_pythons_account_of_a_damaged_file_is_left_out(player):
    player.choose_file("#map-file", "map.wxx", gzip.compress(b"<map>" * 99)[:-9])
    assert player["menu-error"] == "map.wxx: The file is damaged or cut off. Save it again."


def test_the_notes_on_a_map_hold_no_code_and_no_secret(player):
    sheet = "Hex,Terrain,Name,Mood\n0101,hills,,\n0201,hills,Lich (secret),\n0102,phylactery,,sad"
    player.choose_file("#map-file", "key.csv", sheet)
    assert "terrain the game does not know: 0102." in player["map-notes"]
    assert not CODE.search(player["map-notes"])
    assert not re.search("Lich|phylactery", player["map-report"])


def test_a_file_that_is_no_save_is_refused_in_plain_words(player):
    newer = player.page.evaluate(NEWER_SAVE)
    for text, reason in {
        "Dear all": "It is not a game that was saved from this page.",
        "null": "It is not a game that was saved from this page.",
        newer[:200]: "Part of it is missing.",
        newer: "This version of the game cannot read it.",
    }.items():
        player.choose_file("#game-file", "file", text)
        assert player["menu-error"] == f"file: {reason}"


def test_a_way_barred_by_a_secret_does_not_tell_it(player):
    player.play_on("Hex,Terrain,Secret\n0101,grass,\n0102,grass,\n0201,ocean,yes")
    player.tap("0201")
    assert player["error"] == "Mira finds no way through there. Go another way."


def test_an_error_that_nobody_foresaw_is_not_shown_as_it_is(player):
    player.page.evaluate("""() => {
      const { parse } = JSON;
      JSON.parse = () => { JSON.parse = parse; throw new SyntaxError("Unexpected token"); };
    }""")
    before = player.screen
    player.click("#rest")
    assert player["error"].startswith("Something went wrong")
    assert player.screen == before


def test_old_errors_are_gone_from_a_new_game(player):
    player.tap("0402")
    player.choose_file("#game-file", "file", "Dear all")
    assert player["error"] and player["menu-error"]
    player.click("#menu form button")
    player.click("#open-menu")
    assert not player["menu-error"]
    player.start("#again")
    assert not player["error"]


@pytest.mark.parametrize("button", ["#again", "#marches"])
def test_a_game_with_nothing_left_to_undo_is_not_replaced_unasked(player, button):
    player.start(button)
    assert not player.questions
    player.click("#buy")
    player.click("#undo")
    player.agrees = False
    player.click("#open-menu")
    player.click(button)
    assert player.questions == ["Give up the journey under way?"]
    assert player.can("menu")
