"""Times, rolls and odds are put as people say them."""

import re

import hexjourney as hj


def said(player, function, value):
    script = "async ([name, value]) => (await import('./wording.js'))[name](value)"
    return player.page.evaluate(script, [function, value])


def test_a_roll_is_asked_for_and_logged_in_words(player):
    player.play_on("0101 town\n0201 desert")
    assert player["day"] == "Day 1"
    player.tap("0201")
    assert re.match(r"Roll a d20 and add \d\. You need 13 or more\.", player["hint"])
    player.type_roll(15)
    assert re.search(r"for navigation \(15 plus \d\)", " ".join(player.log))


def test_a_name_that_looks_like_dice_is_left_as_it_is(player):
    player.play_on('0101 grass town\n0201 grass "Orcs (2d6+1)"')
    player.tap("0201")
    assert "Watch 1: reached 0201 (Orcs (2d6+1), grassland)." in player.log


def test_advantage_and_disadvantage_are_put_in_words(opened):
    for roll, faces, asked, logged in [
        (
            hj.Roll("forage", count=2, modifier=-2, disadvantage=True),
            "5, 12",
            "Roll two d20s, take the lower and subtract 2.",
            "(the lower of 5 and 12, minus 2)",
        ),
        (
            hj.Roll("forage", count=2, dc=9, advantage=True, under=True),
            "5, 12",
            "Roll two d20s and take the lower. You need 9 or less.",
            "(the lower of 5 and 12)",
        ),
        (
            hj.Roll("forage", count=2, advantage=True),
            "5, 12",
            "Roll two d20s and take the higher.",
            "(the higher of 5 and 12)",
        ),
    ]:
        fields = ("count", "sides", "modifier", "dc", "advantage", "disadvantage", "under")
        assert said(opened, "howToRoll", {it: getattr(roll, it) for it in fields}) == asked
        assert said(opened, "plainDice", f"({roll.notation}: {faces})") == logged


def test_the_odds_of_arriving_are_a_sentence(opened):
    for usually, surely, arrives, sentence in [
        (1, 1, 1, "It usually takes 1 day."),
        (2, 4, 1, "It usually takes 2 days, and seldom more than 4."),
        (9, None, 0.7, "It usually takes 9 days. Her chance of getting there is 70%."),
        (None, None, 0.1, "Mira is unlikely to make it. Her chance of getting there is 10%."),
    ]:
        odds = {"usually": usually, "surely": surely, "arrives": arrives}
        assert said(opened, "howLong", odds) == sentence
