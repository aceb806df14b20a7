"""Real files by other people. They are not part of the project, so these tests may be skipped."""

import json
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from helpers import EXAMPLES, SAMPLES, needs_samples

from hexjourney import formats

pytestmark = needs_samples
EXPECTED = json.loads((SAMPLES / "expected.json").read_text()) if SAMPLES.is_dir() else {}
READERS = {
    "text-mapper": formats.read_text_mapper,
    "csv": formats.read_csv,
    "worldographer": formats.read_worldographer,
}
# Model-labelled: what each word in the samples means, hardest to navigate first.
MEANINGS = {
    "mountains": "mountain|volcano",
    "arctic": "tundra",
    "ocean": "sea|water|lake",
    "desert": "desert|sand|wasteland",
    "swamp": "swamp|marsh",
    "hills": "hill",
    "forest": "forest|wood|jungle|fir",
    "grassland": "plain|grass|farm|field|countryside|clear|scrub|bush",
    "coastal": "coast|beach|island",
    "urban": "town",
}


def meaning(words):
    return next((name for name, stems in MEANINGS.items() if re.search(stems, words.lower())), None)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_map(name):
    expected = EXPECTED[name]
    world = READERS[name.split("/")[0]]((SAMPLES / name).read_bytes())
    assert len(world) == expected["hexes"]
    assert formats.read_map((SAMPLES / name).read_bytes()) == world
    for label, words in expected["samples"].items():
        land = world[tuple(map(int, label.split(","))) if "," in label else label].terrain
        assert (land and land.name) == meaning(words)
    if "terrain" in expected:
        counts = Counter()
        for words, count in expected["terrain"].items():
            counts[meaning(words)] += count
        assert Counter(place.terrain and place.terrain.name for place in world) == counts
    conflicts = expected.get("hexes_with_conflicting_terrain", 0) + expected.get(
        "xy_disagrees_with_key", 0
    )
    assert sum("disagree" in note or "x and y" in note for note in world.notes) == conflicts
    for ends, through in expected.get("interpolated", {}).items():
        labels = through.split()
        hexes = "\n".join(f"{label} grass" for label in labels)
        drawn = formats.read_text_mapper(f"{hexes}\n{ends} road")
        assert len(drawn.roads) == len(labels) - 1
        assert all(drawn.ways(a, b) for a, b in pairwise(labels))


@pytest.mark.parametrize(
    "name",
    ["forgotten-depths.txt", "alpine-30x10.txt", "smale-20x10.txt", "smale-104x4-dotted.txt"],
)
def test_only_hexes_with_no_landscape_are_unknown(name):
    world = formats.read_text_mapper((SAMPLES / "text-mapper" / name).read_bytes())
    assert {place.words for place in world.unknown} <= {"fin", "tower"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "start", "end"),
    [
        ("text-mapper/forgotten-depths.txt", "0101", "1008"),
        ("text-mapper/alpine-30x10.txt", "0101", "3010"),
        ("csv/barbarianbracken.csv", "Ogon", "Aeravir Castle"),
    ],
)
def test_the_first_journey_crosses_real_maps(name, start, end, tmp_path):
    command = [sys.executable, EXAMPLES / "first_journey.py", SAMPLES / name, start, end]
    out = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert all(part in out for part in ("BILL", "ITINERARY", "has arrived"))


def test_every_settlement_is_a_site():
    text = (SAMPLES / "text-mapper" / "alpine-30x10.txt").read_text(encoding="utf-8")
    written = dict(re.findall(r"(?m)^(\d{4}) .*\b(thorp|village|town)\b", text))
    assert {str(it.at): it.site for it in formats.read_map(text) if it.site} == written
    assert len(written) == 36


def blocks(name):
    return json.loads((SAMPLES / "stat-blocks" / f"{name}.json").read_text(encoding="utf-8"))


def test_real_stat_blocks():
    singles = [
        "open5e-v2-guard",
        "open5e-v2-goblin",
        "foundry-v4-griffon",
        "foundry-v4-mule",
        "foundry-v5-guard",
        "foundry-v5-riding-horse",
    ]
    every = [
        *blocks("5e-bits-monsters"),
        *blocks("open5e-v1-monsters")["results"],
        *map(blocks, singles),
    ]
    read = {
        (u.name, u.cr, u.hp, u.ac, u.walk, u.fly, u.swim, u.survival)
        for u in (formats.read_unit(b, "npc") for b in every)
    }
    assert {
        it
        for it in read
        if it[0] in ("Griffon", "Guard", "Scout", "Killer Whale", "Goblin", "Acolyte")
    } == {
        ("Griffon", 2, 59, 12, 30, 80, 0, 1),
        ("Guard", Fraction(1, 8), 11, 16, 30, 0, 0, 0),
        ("Scout", 0.5, 16, 13, 30, 0, 0, 5),
        ("Killer Whale", 3, 90, 12, 0, 0, 60, 1),
        ("Goblin", 0.25, 7, 15, 30, 0, 0, -1),
        ("Acolyte", 0.25, 9, 10, 30, 0, 0, 2),
    }
    pc = formats.read_unit(blocks("foundry-v5-character"), "pc")
    assert (pc.walk, pc.hp, pc.modifier("constitution"), pc.modifier("athletics")) == (35, 14, 4, 5)
    goblin = blocks("open5e-v2-goblin")
    worked_out = goblin["saving_throws_all"] | goblin["skill_bonuses_all"]
    unit = formats.read_unit(goblin, "npc")
    assert {name: unit.modifier(name.replace("_", " ")) for name in worked_out} == worked_out
    ship = formats.read_vehicle(blocks("foundry-v5-sailing-ship"))
    assert (ship.kind, ship.mph, ship.hp, ship.ac, ship.cargo_tons) == ("ship", 2, 300, 15, 100)


def test_real_roll_tables():
    (forest,) = formats.read_tables((SAMPLES / "tables/foundry-forest.json").read_bytes()).values()
    assert (forest.name, len(forest.rows)) == ("Forest Encounters", 100)
    assert set(forest.odds.values()) == {Fraction(1, 100)} and "101" in forest.notes[0]
    tables = formats.read_tables((SAMPLES / "tables/mausritter-running.md").read_bytes())
    assert list(tables) == ["Spring", "Summer", "Autumn", "Winter", "Reactions"]
    for table in tables.values():
        assert [36 * chance for chance in table.odds.values()] == [1, 9, 16, 9, 1]
        assert not table.notes
