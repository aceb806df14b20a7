"""Short ways to set a scene."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

import hexjourney as hj

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs" / "examples"
SAMPLES = ROOT.parent / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="other people's files are absent")


def party(*others, survival=0, vehicles=(), **stats):
    return hj.Party([hj.Unit.pc("Mira", 3, survival=survival, **stats), *others], vehicles)


def trip(lands, who=None, *, ways=None, food=30, hex_miles=None, **options):
    """An expedition from a town through the terrains in `lands`."""
    route = hj.Route.from_terrains(["urban", *lands.split()], ways=ways, hex_miles=hex_miles)
    return hj.Expedition(who or party(), route, food, **options)


def play(expedition, decide=None, **faces):
    """One day, on which any roll that is not scripted is a 17: a pass, and no encounter."""
    return hj.travel_day(expedition, hj.ScriptedDice(default=17, **faces), decide=decide)


def only(step, kind):
    return [event for event in step.events if isinstance(event, kind)]


def rolls(step, purpose):
    return [e for e in only(step, hj.events.Rolled) if e.roll.purpose == purpose]


def words_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def deciding(**choices):
    return lambda decision: choices.get(decision.purpose)


def refuses(message, error=hj.HexjourneyError):
    return pytest.raises(error, match=message)


def finish(step, dice, decide=None, between=lambda step: step):
    """Answer every request by hand."""
    while isinstance(step, hj.Paused):
        request = step.request
        value = dice.roll(request) if isinstance(request, hj.Roll) else decide and decide(request)
        step = between(hj.answer(step, request.id, value))
    return step
