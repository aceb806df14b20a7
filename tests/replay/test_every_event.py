"""No kind of event goes without words, or without a ruling on who may see it."""

from typing import get_args

import attrs
import pytest
from helpers import party

import hexjourney as hj
from hexjourney import cards, render
from hexjourney import events as ev
from hexjourney._replay import views

HEX, ROLL, ROW = hj.Hex("0101", "hills"), hj.Roll("luck", dc=5), cards.parse_row("2C 3C")
BY_NAME = {
    "hex": HEX,
    "to": HEX.at,
    "terrain": HEX.terrain,
    "roll": ROLL,
    "success": True,
    "faces": (1,),
    "row": ROW,
    "card": ROW[0],
    "play": cards.Play("swap", 1, 2),
    "party": party(),
    "reason": "road",
    "food": "land",
    "status": hj.Status.ARRIVED,
}


def specimen(kind):
    needed = [field for field in attrs.fields(kind) if field.default is attrs.NOTHING]
    return kind(*[BY_NAME.get(it.name, 1 if it.type in (int, bool) else "word") for it in needed])


def test_the_union_has_every_kind():
    assert {kind.__name__ for kind in get_args(ev.Event)} == set(ev.__all__) - {"Event"}


@pytest.mark.parametrize("kind", get_args(ev.Event), ids=lambda kind: kind.__name__)
def test_it_has_wording_and_a_stated_visibility(kind):
    assert (kind in views._ALLOWED) != (kind in views.GM_ONLY)
    done = hj.Finished(ROW, (specimen(kind),), None)
    assert render.text(done, audience="gm")
    assert bool(render.text(done, audience="players")) == (kind in views._ALLOWED)
