import copy
import random

import pytest
from damage import mutate
from helpers import refuses

import hexjourney as hj
from hexjourney import formats, srd

BITS = {
    "name": "Roc chick",
    "challenge_rating": 0.125,
    "hit_points": 9,
    "wisdom": 9,
    "armor_class": [{"type": "dex", "value": 12}],
    "speed": {"fly": "60 ft.", "hover": True},
    "proficiencies": [{"value": 3, "proficiency": {"index": "skill-survival"}}],
}
V1 = {
    "name": "Roc chick",
    "challenge_rating": "1/8",
    "hit_points": 9,
    "armor_class": 12,
    "wisdom": 16,
    "speed": {"fly": 60},
}
V2 = {
    **V1,
    "challenge_rating": 0.125,
    "wisdom": None,
    "skill_bonuses": {"survival": 3},
    "speed_all": {"swim": 15},
}
ACTOR = {
    "name": "Roc chick",
    "type": "npc",
    "items": [
        {
            "type": "equipment",
            "system": {
                "armor": {"value": 11, "dex": 1},
                "equipped": True,
                "type": {"value": "medium"},
            },
        }
    ],
    "system": {
        "details": {"cr": 0.125},
        "abilities": {"wis": {"value": 12}, "dex": {"value": 18}},
        "skills": {"sur": {"value": 1}},
        "attributes": {
            "hp": {"max": 9},
            "ac": {"calc": "default"},
            "movement": {"fly": "18", "units": "m"},
        },
    },
}
SHIP = {
    "name": "Sailing Ship",
    "type": "vehicle",
    "system": {
        "vehicleType": "water",
        "attributes": {"hp": {"max": 300}, "ac": {"flat": 15}, "capacity": {"cargo": 100}},
    },
}


@pytest.mark.parametrize("block", [BITS, V1, V2, ACTOR])
def test_each_source_gives_the_same_creature(block):
    expected = hj.Unit.mount("Roc chick", "1/8", 2, hp=9, ac=12, walk=0, fly=60, survival=3)
    assert formats.read_unit(block, "mount", count=2) == expected


def test_a_foundry_character():
    pc = formats.read_unit(
        {**ACTOR, "items": [{"type": "class", "system": {"levels": n}} for n in (3, 2)]}, "pc"
    )
    assert (pc.level, pc.survival, pc.ac) == (5, 1 + 3, 14)


def test_vehicles():
    assert formats.read_vehicle(SHIP) == hj.Vehicle(
        "Sailing Ship", "ship", srd.SAILING_SHIP.mph, 300, 15, 100, 20, 20
    )
    sloop = copy.deepcopy({**SHIP, "name": "Sloop"})
    with refuses("mph="):
        formats.read_vehicle(sloop)
    assert formats.read_vehicle(sloop, mph=3).mph == 3
    sloop["system"]["attributes"] |= {
        "travel": {"speeds": {"water": "4"}},
        "capacity": {"cargo": {"value": 500, "units": "lb"}},
    }
    assert (formats.read_vehicle(sloop).mph, formats.read_vehicle(sloop).cargo_tons) == (4, 0.25)
    assert (
        formats.read_vehicle(
            {"name": "Sled", "type": "vehicle", "system": {"vehicleType": "land"}}
        ).kind
        == "wagon"
    )


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("{}", "json.loads"),
        ([V1], "list of stat blocks"),
        ({"results": []}, "list of"),
        ({"a": 1}, "needs a name"),
        (SHIP, "read_vehicle"),
        ({"name": "A"}, "no challenge rating"),
    ],
)
def test_the_wrong_thing(block, message):
    with refuses(message, hj.FormatError):
        formats.read_unit(block, "npc")


def test_damaged_blocks_raise_only_our_error():
    rng, outcomes = random.Random(2), set()
    for _ in range(3000):
        whole = rng.choice([BITS, V1, V2, ACTOR, SHIP])
        mutate(block := copy.deepcopy(whole), rng)
        try:
            outcomes.add(
                type(
                    formats.read_vehicle(block)
                    if whole is SHIP
                    else formats.read_unit(block, "npc")
                )
            )
        except hj.HexjourneyError:
            outcomes.add(None)
    assert outcomes == {hj.Unit, hj.Vehicle, None}
