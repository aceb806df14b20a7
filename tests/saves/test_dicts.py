import json
from datetime import date, datetime
from fractions import Fraction

import jsonschema
import pytest
from helpers import refuses, trip
from hypothesis import given
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import saves

VALIDATOR = jsonschema.Draft202012Validator(saves.schema())
KEYS = st.sampled_from(["type", "items", "value", "format", "gold", ""])
LEAVES = st.sampled_from(
    [None, True, 1, 2**70, -0.5, 1e300, "dict", "Party", Fraction(1, 3), date(1492, 3, 1)]
) | st.just(hj.Coord(1, 2))
NESTS = st.recursive(
    LEAVES, lambda it: st.lists(it) | st.lists(it).map(tuple) | st.dictionaries(KEYS, it)
)


def test_a_campaign_comes_back_equal():
    campaign = {
        "gold": 120,
        "channel": 2**63 + 1,
        "played": [datetime(2026, 5, 1, 19, 30), "2026-05-08"],
        "parties": {"red": trip("hills"), "blue": hj.begin_day(trip("swamp"))},
        "loot": {"type": "Feature", "name": "Well"},
        "status": hj.Status.ARRIVED,
    }
    text = saves.dumps(campaign)
    assert saves.loads(text, dict) == campaign
    VALIDATOR.validate(json.loads(text))


@given(st.dictionaries(KEYS, NESTS))
def test_any_nest_keeps_its_types(value):
    assert repr(saves.loads(saves.dumps(value))) == repr(value)


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def test_nesting_has_a_limit():
    assert saves.loads(saves.dumps(nested(50))) == nested(50)
    loop = []
    loop += [loop, loop]
    for value in (nested(51), loop):
        with refuses("over 50 deep", hj.SaveError):
            saves.dumps(value)
    with refuses("over 50 deep", hj.SaveError):
        saves.loads('{"format":"hexjourney","version":2,"value":' + "[" * 51 + "]" * 51 + "}")


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"a": [1, len]}, r"value.a\[1\].*cannot be saved"),
        ({"a": {7: 1}}, r"value.a\[7\].*Expected text"),
        ({"a": float("nan")}, "value.a.*nan"),
    ],
)
def test_a_refusal_gives_the_path(value, message):
    with refuses(message, hj.SaveError):
        saves.dumps(value)
