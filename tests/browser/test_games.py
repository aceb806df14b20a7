"""Choosing among the games, and each game's own choices and counts."""

import re

import pytest
from player import PHONE

from hexjourney import games

ROAD = "\n".join(f"01{n:02} grass" for n in range(2, 10)) + "\n0101 grass town\n0101-0109 road"
STATUS = {
    "standard": {"weather", "exhaustion"},
    "fifth_edition": {"pace", "exhaustion"},
    "old_school": {"next-rest"},
    "mausritter": {"weather", "conditions"},
    "cairn": {"weather", "conditions"},
}
NOT_FOR_PLAYERS = re.compile(r"Secret|Waiting for|GM|undefined|null|NaN|\w_\w|\dd\d")
MARK = """async (marks) => {
  const [storage, { send }] = await Promise.all([import("./storage.js"), import("./host.js")]);
  const campaign = storage.unpack(storage.kept());
  const game = campaign.games.at(-1);
  game.state = (await send({ type: "Change", state: game.state, marks })).gm.state;
  return storage.pack(campaign);
}"""


def settle(player):
    """Pass every save, and lose no time, until the next choice of a way or an action."""
    while player.can("roll") or player.can("avoid"):
        if player.can("roll"):
            player.type_roll(1)
        else:
            player.click("#avoid" if player["avoid"] == "Leave it" else "#attempt")


def spend(player, *actions):
    for action in actions:
        player.choose(action)
        settle(player)


@pytest.mark.parametrize("visitor", [PHONE], indirect=True)
def test_each_game_is_chosen_and_played_at_the_plain_address(visitor):
    page = visitor.open("", game=None).page
    page.keyboard.press("Escape")
    offered = page.eval_on_selector_all("#game-list button", "all => all.map(it => it.value)")
    assert offered == list(games.NAMES)
    for game in offered:
        visitor.choose(game)
        play_four_days(visitor, game)
        visitor.click("#open-menu")
        visitor.click("#again")


def play_four_days(visitor, game):
    page = visitor.page
    cells = page.eval_on_selector_all("#status dd", "all => all.map(it => it.id)")
    assert set(cells) == STATUS[game] | {"day", "place", "food", "gold", "found"}

    visitor.tap("0203")
    assert visitor["odds"].startswith("It usually takes")
    visitor.click("#go")
    # The dice are not seeded, so this takes whatever comes, and stays put on the coast.
    moves = ["#roll", "#attempt", "#moves .usual", "#camp", "#walkOn", "#rest"]
    while visitor["day"] != "Night 4":
        visitor.click(next(filter(page.is_visible, moves)))
        assert not visitor["error"]
        assert not NOT_FOR_PLAYERS.search(visitor["status"] + visitor["next"])
    assert any("for 0203" in line or "reached 0304" in line.lower() for line in visitor.log), game
    assert not NOT_FOR_PLAYERS.search(" ".join(visitor.log))


def test_the_game_under_way_stays_until_another_is_chosen(player):
    player.click("#buy")
    before = player.screen
    player.click("#open-menu")
    player.click("#again")
    player.click("#keep-playing")
    assert player.screen == before
    player.start("#again", "cairn")
    assert (player["playing"], player["found"]) == ("Cairn", "1 of 5")
    player.click("#open-menu")
    shown = player.page.inner_text("#menu")
    assert "Fatigue" in shown and "Exhaust" not in shown


def test_fifth_edition_has_paces_and_forced_marches(player):
    player.play_on(ROAD, "fifth_edition")
    player.click("#setPace")
    assert player["pace"] == "fast"
    player.tap("0102")
    player.choose("1")
    for n in range(3, 8):
        player.settle(20)
        player.tap(f"01{n:02}")
    while player.can("avoid"):
        player.click("#avoid")
    assert player["title"] == "Constitution save"
    player.settle(1)
    assert player["exhaustion"] == "1 of 6"


def test_an_old_school_forced_march_is_followed_by_rest(player):
    player.play_on(ROAD, "old_school")
    player.tap("0102")
    player.choose("yes")
    player.click("#camp")
    player.settle(6)
    assert (player["title"], player["next-rest"]) == ("A day of rest is due", "due")
    player.tap("0103")
    assert (player["error"], player["day"]) == ("A day of rest must come first.", "Night 1")
    player.click("#rest")
    player.settle(6)
    assert (player["next-rest"], player["food"]) == ("in 6 days", "5 days")


def test_mice_forage_turn_aside_and_travel_by_night(player):
    player.play_on(ROAD + "\n0201 grass", "mausritter")
    player.click("#buy")
    player.tap("0102")
    player.choose("forage")
    player.settle(2)
    assert (player["food"], player["title"]) == ("11 days", "The afternoon watch")
    player.tap("0201")
    settle(player)
    assert player.at == "0201"
    for at in ("0102", "0103"):
        player.tap(at)
        spend(player, "travel")
    assert (player.at, player["day"]) == ("0103", "Night 1")
    assert player["ailments"] == "Mira: Exhausted 1. Burdock: Exhausted 1."


def test_saves_that_are_open_together_are_typed_in_turn_or_rolled_at_once(player):
    player.play_on(ROAD, "mausritter")
    player.choose_file("#game-file", "game", player.page.evaluate(MARK, {"season": "winter"}))
    while player.tap("0102") or player["weather"] != "poor":
        player.click("#undo")
        player.click("#rest")
        player.click("#keepResting")
        settle(player)
    player.choose("travel")
    while not player.can("roll"):
        player.click("#avoid" if player.can("avoid") else "#camp")
    assert (player["title"], player["roll"]) == ("Mira: strength save", "Roll for all")
    player.type_roll(10)
    assert player["title"] == "Burdock: strength save"
    player.type_roll(10)
    assert player["ailments"] == "Mira: Exhausted 1."
    player.click("#undo")
    player.click("#undo")
    player.click("#roll")
    assert re.match(r"Mira rolls .* Burdock rolls", player["result"])
    assert not NOT_FOR_PLAYERS.search(" ".join(player.log))


def test_cairn_has_supplies_exploring_and_a_limit_to_fatigue(player):
    player.play_on('0101 grass town\n0102 grass "Near"\n0103 grass "Far"', "cairn")
    player.click("#rest")
    spend(player, "supply", "explore", "explore")
    assert (player["food"], player["conditions"]) == ("9 days", "1 of 6")
    assert player.log.count("She makes out Far, 2 hexes away, and marks it.") == 1
    for _ in range(5):
        player.click("#rest")
        spend(player, "explore", "explore", "explore")
    assert (player["conditions"], player["title"]) == ("6 of 6", "A day of rest is due")
    player.click("#rest")
    player.click("#keepResting")
    settle(player)
    assert (player["day"], player["conditions"]) == ("Night 7", "0 of 6")


def test_five_places_win_cairn_and_the_rest_can_still_be_found(player):
    player.play_on(ROAD.replace("grass\n", "grass shrine\n"), "cairn")
    moves = ['[value="fatigue"]', "#moves .usual", "#walkOn"]
    for at, found, won in [(4, "4 of 5", False), (5, "5 of 5", True), (6, "6 of 9", True)]:
        while player.at != f"01{at:02}":
            ahead = f'[data-hex="{int(player.at) + 1:04}"]'
            player.click(next(filter(player.page.is_visible, moves), ahead))
            settle(player)
        assert player["found"] == found
        assert sum(line.startswith("The map is complete") for line in player.log) == won
