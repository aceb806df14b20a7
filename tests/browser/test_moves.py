"""The moves that the page offers, and what it says of them."""

ROW = "0101 grass town\n0201 grass\n0301 grass village\n0401 grass\n0501 grass"


def test_undo_keys_and_double_clicks(player):
    page, start = player.page, player.screen
    assert (player["place"], player["food"], len(start[-1])) == ("Tollbridge", "7 days", 8)
    player.tap("0305")
    player.settle(20)
    if player.can("camp"):
        player.click("#camp")
        player.settle(20)
    assert player["day"] == "Night 1"
    assert len(player.screen[-1]) > 8
    player.tap("0205")
    assert "cannot cross ocean" in player["error"]
    player.click("#rest")
    while page.is_enabled("#undo"):
        player.click("#undo")
    assert player.screen == start

    page.focus("#map")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    player.wait()
    assert player["title"] == "To Gullhaven: 2 hexes"
    page.keyboard.press("Escape")
    player.wait()
    assert player.screen == start

    player.play_on("0101 town\n0201 desert")
    page.evaluate("window.patient = true")
    page.dblclick('[data-hex="0201"]')
    player.wait()
    assert player["title"] == "Roll for navigation"
    player.type_roll(21)
    assert player.can("roll")
    while not player.can("attempt"):
        player.click(f"#{next(filter(player.can, ('roll', 'camp', 'rest')))}")
    lines = player.log
    page.dblclick("#attempt", delay=400, position={"x": 20, "y": 20})
    player.wait()
    assert player.can("roll")
    assert player.log == lines
    player.click("#roll")
    assert player.log[len(lines)].startswith("Mira rolls")


def test_being_lost_hunger_and_collapse(player):
    player.play_on('0101 town "Wells"\n0201 desert\n0301 desert\n0401 desert')
    player.tap("0201")
    player.settle(1)
    assert (player["title"], player["place"]) == ("Mira is lost", "Lost near Wells")
    player.click("#walkOn")
    assert "You need" not in player["hint"]
    player.settle(20)
    assert any(line.startswith("The party finds its way") for line in player.log)
    if player.at == "0101":
        player.tap("0201")
        player.settle(20)
    while not player.can("rescue"):
        player.click("#camp" if player.can("camp") else "#rest")
        player.settle(1)
        player.check_status()
    # Seven days of food, and then six of hunger.
    assert (player["day"], player["food"], player["exhaustion"]) == ("Night 13", "none", "6 of 6")
    assert not player.can("rest")
    player.click("#rescue")
    assert [player[it] for it in ("day", "place", "gold", "exhaustion")] == [
        "Night 20",
        "Wells",
        "0 gp",
        "0 of 6",
    ]
    player.tap("0201")
    assert player["day"] == "Day 21"


def test_night_falls_when_the_days_travel_is_used_up_and_a_settlement_sells_food(player):
    player.play_on(ROW)
    player.tap("0201")
    player.settle(20)
    assert (player["day"], player["title"]) == ("Day 1", "Which way?")
    player.tap("0301")
    player.settle(20)
    assert (player["day"], player["food"]) == ("Night 1", "6 days")
    assert player["title"] == "Today's travel is over"
    assert "set out on day 2. Mira will eat a day's food." in player["hint"]
    player.click("#buy")
    assert player["food"] == "10 days"
    player.tap("0401")
    assert (player["day"][-1], player["food"]) == ("2", "9 days")


def test_a_house_rules_question_has_a_button_for_each_option(player):
    asked = {"purpose": "errand", "prompt": "<b>Now?</b>", "options": ["make_camp", "<i>map</i>"]}
    player.page.evaluate(
        """async (asked) => (await import("./panel.js"))
          .showChoices({ asked, news: [] }, (...move) => (window.moved = move))""",
        asked,
    )
    assert player["title"] == "<b>Now?</b>"
    assert player.page.locator("#moves button").all_text_contents() == ["Make camp", "<i>map</i>"]
    player.click("#moves button")
    assert player.page.evaluate("moved") == ["choose", "make_camp"]
