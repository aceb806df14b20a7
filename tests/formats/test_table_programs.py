"""Tables from Foundry, Obsidian's Dice Roller and Hex Describe behave as they do there."""

import json
from fractions import Fraction as F

import pytest
from helpers import refuses
from reading import markdown, noted, read, said

import hexjourney as hj
from hexjourney import house, render, saves
from hexjourney.formats import read_tables


def foundry(formula, *rows, name="T", **more):
    results = [{"range": [low, high], "text": text} for low, high, text in rows]
    return {"name": name, "formula": formula, "results": results, **more}


def one(text):
    return read_tables(foundry("1d2", (1, 2, text)))["T"]


def test_only_the_gm_reads_a_secret_section():
    fog = '<p>Fog</p><section class="secret" id="s1"><p>A <b>lich</b> sent it.</p></section>'
    rules = hj.Rules(house=[house.Weather(one(fog))])
    party = hj.Party([hj.Unit.pc("Mira", 3)])
    trip = hj.Expedition(party, hj.Route.from_terrains(["forest"] * 5), 9, rules)
    day = hj.travel_day(trip, hj.SeededDice(1))
    assert "A lich sent it." in render.text(day, audience="gm")
    assert "Fog" in render.text(day, audience="players")
    assert "lich" not in render.text(day, audience="players")
    assert "lich" not in saves.dumps(hj.players_view(day))


@pytest.mark.parametrize(
    ("html", "text", "secret"),
    [
        (
            "Fog<section class='x secret'>a<section>b</section>c</section>lifts",
            "Fog lifts",
            "a b c",
        ),
        ("Fog<SECTION CLASS=secret>never closed", "Fog", "never closed"),
        ('Fog<section class="secret revealed">and rain</section>', "Fog and rain", ""),
        ("Fog<!-- lich --><script>lich</script> &amp; rain", "Fog & rain", ""),
    ],
)
def test_html(html, text, secret):
    (row,) = one(html).rows
    assert (row.text, row.secret) == (text, secret)


def test_foundry_rolls_again_on_a_gap():
    table = read_tables(foundry("2d6", (2, 2, "a"), (7, 7, "b"), (11, 12, "c")))["T"]
    assert table.odds == {"a": F(1, 10), "b": F(6, 10), "c": F(3, 10)}
    assert noted(table, "rolls again.*3-6; 8-10")


def test_foundry_draws_every_row_that_holds_the_total():
    table = read_tables(foundry("1d4", (1, 3, "rain"), (3, 4, "[[1d4]] crows"), (3, 3, "wind")))[
        "T"
    ]
    assert table.odds == {"rain": F(1, 2), "rain; 1d4 crows; wind": F(1, 4), "1d4 crows": F(1, 4)}
    assert said(table, 3, 2) == "rain; 2 crows; wind"
    with refuses("overlap to make over 100,000 rows", hj.FormatError):
        read_tables(foundry("1d1000", *((n, 1000, "a") for n in range(1, 1001))))


@pytest.mark.parametrize(
    ("markup", "totals", "wording"),
    [
        ("[[/r 1d6 - 1]] wolves", [3], "2 wolves"),
        ("[[/r 1d4 - 2]] asleep", [3], "1 asleep"),
        ("[[/r 1d6[fire]]] damage", [4], "4 damage"),
        ("[[/roll (1d4 + 1) * 10 # gold]] gp", [2], "30 gp"),
        ("[[/r 2d6]]{a few} orcs, and roll a [[/r d6]]", [], "a few orcs, and roll a d6"),
        ("[[/damage 2d6 + 1 type=fire average=true]]", [7], "8 fire"),
        ("a [[/save ability=con dc=15]]", [], "a DC 15 Constitution saving throw"),
        ("a [[/save dex 12]] saving throw", [], "a DC 12 Dexterity saving throw"),
        ("[[/check skill=sur dc=10]]", [], "DC 10 Survival check"),
        ("&amp;Reference[Poisoned] or &Reference[condition=prone]", [], "Poisoned or prone"),
        ("@UUID[Actor.a1B2c3D4e5F6g7H8]{a wolf} and @Actor[Ogre]", [], "a wolf and Ogre"),
    ],
)
def test_foundrys_markup(markup, totals, wording):
    table = one(markup)
    assert (said(table, 1, *totals), table.notes) == (wording, ())


@pytest.mark.parametrize(
    ("markup", "wording"),
    [
        ("[[/r 1d6 + @mod]] eels", "1d6 + @mod eels"),
        ("@UUID[Compendium.dnd5e.monsters.Actor.a1B2c3D4e5F6g7H8]", "(Actor)"),
    ],
)
def test_markup_that_is_not_worked_out_gets_a_note(markup, wording):
    assert said(one(markup), 1) == wording and noted(one(markup), "not worked out")


def test_a_foundry_table_gives_the_results_of_those_that_it_draws():
    inner = [foundry("1d2", (1, 2, text), name=text.title(), _id=text) for text in ("fog", "elk")]
    links = [
        {"range": [1, 2], "name": it, "documentUuid": f"RollTable.{it}"} for it in ("fog", "elk")
    ]
    tables = read_tables([{"name": "Day", "formula": "1d2", "results": links}, *inner])
    assert said(tables["Day"], 1, 1, 1) == "fog; elk"


LISTS = f"""
{markdown("dice: 1d2,Beast,Mood / 1,wolf,calm / 2,bear,angry")}
^beasts

Some places.

- a ford
- a cave

^places

{markdown("First,Last / Ann,Ash / Bo,Birch")}

^names
"""


@pytest.mark.parametrize(
    ("cell", "totals", "wording"),
    [
        ("`dice: [[Note#^beasts]]`", [1], "wolf"),
        ("A **`dice: [[Note^Beasts]]`** at `dice: [[Note^places]]`", [2, 1], "A bear at a ford"),
        ("`dice: 1d4[[Note^beasts]]`", [3, 1, 2, 1], "wolf, bear, wolf"),
        ("`dice: 2d[[Note^beasts]]`", [2, 2], "bear, bear"),
        ("`dice: [[Note^beasts]]\\|nodice`", [2], "bear"),
        ("`dice: [[Note^beasts]]|Mood|noform`", [2], "angry"),
        ("`dice: [Note](My%20Note.md#^places)`", [2], "a cave"),
        ("`dice: [[Note^names]]` or `dice: [[Note^names]]\\|Last`", [1, 2], "Ann, Ash or Birch"),
        ("`dice: 1d4 - 2\\|form` asleep", [3], "1 asleep"),
    ],
)
def test_obsidians_links_give_the_result_alone(cell, totals, wording):
    night = read_tables(f"|d2|Night|\n|-|-|\n|1-2|{cell}|\n{LISTS}")["Night"]
    assert said(night, 1, *totals) == wording
    assert saves.loads(saves.dumps(night)) == night


def test_hex_describes_references():
    tables = read(
        "# mine / ;forest / 1,[1d4] [beast] by a [lost well] / 3,birds /  / ;beast / 1,elk"
    )
    assert tables["forest"].odds["birds"] == F(3, 4)
    assert said(tables["forest"], 1, 2) == "2 elk by a [lost well]"
    assert noted(tables["forest"], "not in the file")


def test_foundrys_json_in_a_note():
    block = json.dumps(foundry("1d4", (1, 3, "fog"), (4, 4, "sun"), name="Sky"), indent=2)
    tables = read_tables(f"# Shared\nImport this.\n```json\n{block}\n```\n# Fen\n1. eels\n2. mist")
    assert (list(tables), tables["Sky"].odds["fog"]) == (["Sky", "Fen"], F(3, 4))


def test_dice_in_braces_lose_their_braces():
    assert said(read("d2,T / 1-2,{2d6*10} gp in a {box}")["T"], 1, 7) == "70 gp in a {box}"


@pytest.mark.parametrize("text", ["Tomb in hex D7", "Each hour roll a d6", "Violet (#9400D3)"])
def test_labels_and_instructions_in_a_file_are_left_as_written(text):
    assert said(read(f"d2,T / 1-2,{text}")["T"], 1) == said(one(text), 1) == text
