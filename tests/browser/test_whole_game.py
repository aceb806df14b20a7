"""A whole game on the page, held against the library on CPython."""

import json
import re

import pytest
from helpers import EXAMPLES
from player import PHONE

import hexjourney as hj
from hexjourney import formats, host


def assert_cpython_agrees(page):
    def read(reply):
        return json.loads(reply, parse_float=lambda digits: round(float(digits), 9))

    commands, replies = page.evaluate("[commands, replies]")
    assert sum('"Respond"' in command for command in commands) > 3
    for command, reply in zip(commands, replies, strict=True):
        assert read(reply) == read(host.call(command))


@pytest.mark.parametrize("visitor", [PHONE], indirect=True)
def test_a_game_is_played_to_the_end_on_a_phone_with_a_reload(visitor):
    vale = (EXAMPLES / "vale.txt").read_text()
    world, walker = formats.read_map(vale), hj.Party([hj.Unit.pc("Mira", 3, survival=2)])
    visitor.open().play_on(vale)
    assert (visitor["place"], visitor["found"]) == ("Saltmouth", "1 of 6")
    assert "High Keep" not in visitor["game"]

    for goal in ("Crossing", "The Sump", "Owlwood", "High Keep", "Dunwell"):
        while visitor.at != world[goal].at.label:
            visitor.tap(hj.plan_route(walker, world, visitor.at, goal).hexes[1].at)
            assert not visitor["error"]
            if visitor.can("attempt"):
                visitor.click("#attempt")
            visitor.settle(20)
            visitor.check_status()
        if goal == "The Sump":
            assert_cpython_agrees(visitor.page)
            before = visitor.screen
            assert visitor.open().screen == before
            assert visitor.page.is_enabled("#undo")
    assert visitor["found"] == "6 of 6"
    assert any(line.startswith("The map is complete") for line in visitor.log)

    visitor.tap("0403")
    assert visitor["title"].startswith("To Crossing")
    assert re.search(r"usually takes \d+ days", visitor["odds"])
    visitor.click("#go")
    while visitor.at != "0403" or not visitor.can("buy"):
        visitor.settle(20)
        if not (visitor.at == "0403" and visitor.can("buy")):
            visitor.click("#camp" if visitor.can("camp") else "#walkOn")
    gold, food = (int(visitor[it].split()[0].replace("none", "0")) for it in ("gold", "food"))
    visitor.click("#buy")
    assert (visitor["food"], visitor["gold"]) == ("10 days", f"{gold - 2 * (10 - food)} gp")
    visitor.check_status()
    assert_cpython_agrees(visitor.page)

    scrolled = "document.getElementById('map').scrollLeft"
    left = visitor.page.evaluate(scrolled)
    finger = visitor.page.context.new_cdp_session(visitor.page)
    for x in range(300, 140, -10):
        touch = {
            "type": "touchMove" if x < 300 else "touchStart",
            "touchPoints": [{"x": x, "y": 350}],
        }
        finger.send("Input.dispatchTouchEvent", touch)
    visitor.page.wait_for_function(f"{scrolled} > {left} + 50")
