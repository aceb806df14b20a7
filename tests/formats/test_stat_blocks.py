import copy
import random

import attrs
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
    assert attrs.evolve(formats.read_unit(block, "mount", count=2), modifiers={}) == expected


def bits(index, value):
    return {"value": value, "proficiency": {"index": index}}


SCORES = {"constitution": 14, "wisdom": 12, "strength": 9}


@pytest.mark.parametrize(
    "block",
    [
        {
            **SCORES,
            "proficiencies": [
                bits("saving-throw-con", 4),
                bits("skill-animal-handling", 3),
                bits("skill-survival", 5),
            ],
        },
        {
            **SCORES,
            "constitution_save": 4,
            "wisdom_save": None,
            "skills": {"Animal Handling": 3, "Survival": 5},
        },
        {
            "ability_scores": SCORES,
            "saving_throws": {"constitution": 4},
            "skill_bonuses": {"animal_handling": 3, "survival": 5},
        },
        {
            "system": {
                "abilities": {
                    "con": {"value": 14, "proficient": 1},
                    "wis": {"value": 12, "bonuses": {"save": "1d4"}},
                    "str": {"value": 9},
                },
                "skills": {"ani": {"value": 0.5, "bonuses": {"check": "+1"}}, "sur": {"value": 2}},
            }
        },
    ],
)
def test_saves_and_skills(block):
    unit = formats.read_unit({"name": "Drover", "cr": 1, **block}, "npc")
    assert unit.survival == unit.modifier("Survival") == 5
    assert unit.modifiers == {
        "constitution": 4,
        "wisdom": 1,
        "strength": -1,
        "athletics": -1,
        "animal handling": 3,
        "insight": 1,
        "medicine": 1,
        "perception": 1,
    }


def effect(key, value, **more):
    return {"transfer": True, "changes": [{"key": key, "mode": 2, "value": value}], **more}


HERO = {
    "name": "Ysolde",
    "type": "character",
    "system": {
        "abilities": {"con": {"value": 14}},
        "attributes": {"hp": {"max": None, "value": 3}, "movement": {"walk": None, "swim": "20"}},
    },
    "items": [
        {"type": "race", "system": {"movement": {"walk": "35", "swim": 35}}},
        {
            "type": "class",
            "system": {
                "levels": 3,
                "hd": {"denomination": "d10"},
                "advancement": {
                    "a": {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}
                },
            },
        },
        {"type": "class", "system": {"levels": 1, "hitDice": "d6"}},
    ],
}


def test_a_characters_speed_is_its_races_and_its_hp_the_maximum():
    pc = formats.read_unit(HERO, "pc")
    assert (pc.walk, pc.swim, pc.hp) == (35, 20, 10 + 6 + 2 + 4 + 4 * 2)
    assert formats.read_unit({**HERO, "items": HERO["items"][1:]}, "pc").walk == 30


def test_lasting_effects_with_plain_numbers_count():
    walk = "system.attributes.movement.walk"
    feats = [
        {"effects": [effect("system.attributes.hp.bonuses.level", "1"), effect(walk, "+10")]},
        {"effects": [effect(walk, "5", disabled=True), effect(walk, "@scale.monk")]},
        {"effects": [effect(walk, "5")], "system": {"equipped": False}},
    ]
    pc = formats.read_unit({**HERO, "items": HERO["items"] + feats}, "pc")
    assert (pc.walk, pc.hp) == (45, 34)


@pytest.mark.parametrize(
    ("name", "medium", "speeds", "expected"),
    [
        ("Galley", "water", {"travel": {"paces": {"water": "120"}, "time": 24}}, ("ship", 5)),
        (
            "Sloop",
            "water",
            {"travel": {"paces": {"water": 64}, "time": 8, "units": "kph"}},
            ("ship", 5),
        ),
        ("Sloop", "water", {"travel": {"speeds": {"water": 3, "air": 9}}}, ("ship", 3)),
        ("Sloop", "water", {"movement": {"swim": 2, "fly": 9, "units": "mi"}}, ("ship", 2)),
        ("Crawler", "land", {"movement": {"walk": "60", "units": "ft"}}, ("landship", 6)),
        ("Wagon", "land", {"travel": {"speeds": {"land": 4}}}, ("landship", 4)),
        ("Wagon", "land", {}, ("wagon", 0)),
        ("Kite", "air", {"movement": {"speeds": {"fly": 12}, "units": "m"}}, ("airship", 4)),
    ],
)
def test_a_vehicle_has_the_speed_of_its_own_medium(name, medium, speeds, expected):
    system = {"details": {"type": medium}, "attributes": {"hp": {"max": 50}, **speeds}}
    vehicle = formats.read_vehicle({"name": name, "type": "vehicle", "system": system})
    assert (vehicle.kind, vehicle.mph) == expected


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
        whole = rng.choice([BITS, V1, V2, ACTOR, HERO, SHIP])
        mutate(block := copy.deepcopy(whole), rng)
        try:
            outcomes.add(
                type(
                    formats.read_vehicle(block)
                    if whole is SHIP
                    else formats.read_unit(block, "pc" if whole is HERO else "npc")
                )
            )
        except hj.HexjourneyError:
            outcomes.add(None)
    assert outcomes == {hj.Unit, hj.Vehicle, None}


def actor(*effects, items=(), **attributes):
    """Dexterity +2, Constitution +3, Wisdom +1 and Charisma +4."""
    scores = {"dex": 14, "con": 16, "wis": 12, "cha": 18}
    system = {
        "details": {"cr": 1},
        "abilities": {short: {"value": score} for short, score in scores.items()},
        "attributes": {"ac": {"calc": "default"}, "movement": {"walk": 30}, **attributes},
    }
    changes = [
        {"key": f"system.attributes.{key}", "mode": mode, "value": value}
        for key, mode, value in effects
    ]
    block = {
        "name": "Scout",
        "system": system,
        "items": [*items],
        "effects": [{"changes": changes}],
    }
    return formats.read_unit(block, "npc")


def worn(weight, value, **armour):
    system = {"equipped": True, "type": {"value": weight}, "armor": {"value": value, **armour}}
    return {"type": "equipment", "system": system}


def test_a_movement_bonus_adds_to_each_speed_that_there_is():
    unit = actor(("movement.bonus", 2, "5"), movement={"walk": "30", "swim": 20, "bonus": "10"})
    assert (unit.walk, unit.swim, unit.fly, unit.notes) == (45, 35, 0, ())
    unit = actor(("movement.walk", 1, "2"), ("movement.fly", 4, "@attributes.movement.walk"))
    assert (unit.walk, unit.fly) == (60, 60)


@pytest.mark.parametrize(
    ("unit", "ac"),
    [
        (actor(("ac.bonus", 2, "+1"), ("ac.bonus", 2, "1")), 10 + 2 + 2),
        (actor(ac={"calc": "natural", "flat": 14, "bonus": "1"}), 14 + 1),
        (actor(ac={"calc": "flat", "flat": 14, "bonus": "1"}, items=[worn("shield", 2)]), 14),
        (actor(ac={"calc": "unarmoredMonk"}), 10 + 2 + 1),
        (actor(ac={"calc": "unarmoredBard"}), 10 + 2 + 4),
        (actor(ac={"calc": "mage"}), 13 + 2),
        (actor(("ac.calc", 5, "unarmoredBarb"), items=[worn("shield", 2)]), 10 + 2 + 3 + 2),
        (actor(ac={"calc": "custom", "formula": "12 + @abilities.con.mod + @prof"}), 12 + 3 + 2),
        (actor(items=[worn("heavy", 18, magicalBonus=1)]), 18 + 1),
        (actor(("ac.min", 5, "16")), 16),
    ],
)
def test_armour_class(unit, ac):
    assert (unit.ac, unit.notes) == (ac, ())


def test_a_formula_that_is_not_worked_out_is_reported():
    unit = actor(
        ("movement.bonus", 2, "@scale.monk.movement"),
        ("init.bonus", 2, "1d8"),
        ac={"calc": "custom", "formula": "max(12, @prof)"},
    )
    assert (unit.walk, unit.ac) == (30, None)
    (note,) = unit.notes
    assert "2 in all" in note and "movement.bonus: '@scale.monk.movement'" in note
    assert "attributes.ac: 'max(12, @prof)'" in note


def test_the_caller_gives_a_missing_cr():
    hound = {"name": "Hound", "type": "npc", "system": {"details": {"cr": None}}}
    with refuses("no challenge rating.*cr=", hj.FormatError):
        formats.read_unit(hound, "beast")
    assert formats.read_unit(hound, "beast", cr="1/4").cr == 0.25
    assert formats.read_unit(V1, "mount", cr=0).cr == 0
    assert formats.read_unit(HERO, "npc", cr=2).walk == 35
    with refuses("Leave out cr="):
        formats.read_unit(HERO, "pc", cr=2)
