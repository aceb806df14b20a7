"""The GM's own text about each hex, in prose, in a folder of notes or in a column."""

import re

import pytest
from helpers import refuses
from reading import noted, shown, terrains

import hexjourney as hj
from hexjourney import formats
from hexjourney.formats import read_csv, read_key, read_map

HERMIT, WOLVES = 'A hermit, who is really "the Lost King".', "Wolves flee to the mountains."
KEY = {"0101": HERMIT, "0102": WOLVES}


def typed(lines):
    return lines.replace(" / ", "\n").replace("HERMIT", HERMIT).replace("WOLVES", WOLVES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "lines",
    [
        "0101 HERMIT / 0102 WOLVES",
        "[[Index]] /  / Written in / 2024 for us. /  / 0101: HERMIT /  / 0102 \u2013 WOLVES",
        "0101. HERMIT / 0102. WOLVES",
        "Hex 0101 / HERMIT /  / Hex 0102 / WOLVES",
        "- 01.01 HERMIT / - 01.02 WOLVES",
        "**0101** /  / HERMIT /  / **0102:** WOLVES",
        "# 2024 campaign / ### Hex 0101 / HERMIT / ### [[0102]] / WOLVES / ## Appendix / Rules.",
        "## A1 / HERMIT / ## A02 / WOLVES",
        "## Hex 1,1 / HERMIT / ## Hex (1, 2) / WOLVES <!-- ## Hex 1,3 -->",
        "Hex;Description / 101;HERMIT / 102;WOLVES",
        "x\ty\tKey / 1\t1\tHERMIT / 1\t2\tWOLVES",
        "0101\tHERMIT / 0102\tWOLVES",
        "Hex,Terrain,Name,GM notes / 0101,hills,Tor,HERMIT / 0102,forest,,WOLVES / 0103,fen,,",
        "Some prose. /  / |Hex|What is here| / |-|-| / |0101|HERMIT| / |0102|*WOLVES*|",
    ],
)
def test_each_shape_gives_the_same_key(lines, encoding):
    assert read_key(typed(lines)) == KEY
    assert read_key(typed(lines).replace("\n", "\r\n").encode(encoding)) == KEY


def test_an_entry_keeps_its_paragraphs_and_lists():
    key = read_key(
        typed(
            "## 01.01 The Old Mill / The **miller** owes / [[Ashby|the reeve]]. /  / - sacks / "
            "- rats / ### The road (0102) / 0102 is near. / ## 0103-0105, 0201 / Reeds."
        )
    )
    assert key.pop("0101") == (
        "The Old Mill\n\nThe miller owes\nthe reeve.\n- sacks\n- rats\n\nThe road (0102)\n\n"
        "0102 is near."
    )
    assert key == dict.fromkeys(["0103", "0104", "0105", "0201"], "Reeds.")


def test_a_number_inside_a_paragraph_starts_no_entry():
    first = "A trail leads to\n0102. It hides\n1200 Gold Crowns.\n\n1500 years have passed."
    assert read_key(f"0101 {first}\n\n0102 Wolves.\n\n0103 Eels.") == {
        "0101": first,
        "0102": "Wolves.",
        "0103": "Eels.",
    }


def test_prose_is_a_key_and_gives_no_name_or_terrain():
    text = typed("0101 Hills. HERMIT / 0102 Forest. WOLVES")
    for reader in (read_map, formats.read_text_mapper, read_csv):
        with refuses("read_key", hj.FormatError):
            reader(text)
    world = read_map(text, default="swamp")
    assert terrains(world) == {"0101": "swamp", "0102": "swamp"}
    assert "Lost King" not in shown(world) and world["0102"].key == f"Forest. {WOLVES}"


def test_a_line_of_prose_in_a_text_mapper_map():
    world = read_map(typed("0101 hill / 0102 forest / 0101 HERMIT / 0102 WOLVES / 0101-0102 road"))
    assert world.hexes == (
        hj.Hex("0101", "hills", key=HERMIT),
        hj.Hex("0102", "forest", key=WOLVES),
    )
    assert noted(world, "Prose goes in the key.*Line 3")


@pytest.mark.parametrize(
    "lines",
    [
        "## 0101 Lost King / - **Terrain:** hills / - HERMIT / ## 0102 / "
        "**Terrain**: Woods / WOLVES",
        "**0101 Lost King.** Terrain: hills. HERMIT /  / **0102** (biome: forest) WOLVES",
        "# Lost King (0101) / terrain:: hills | Danger: sea hag / # Den (0102) / ## Terrain / "
        "Forest / ## Notes / WOLVES",
        "|Hex|Terrain| / |-|-| / |0101|hills| / |0102|forest| / ## 0101 Lost King / HERMIT / "
        "## 0102 / WOLVES",
    ],
)
def test_a_key_that_states_its_terrains_is_a_map(lines):
    world = read_map(typed(lines), layout="odd-r")
    assert (terrains(world), world.layout) == ({"0101": "hills", "0102": "forest"}, "odd-r")
    assert world["Lost King"].at == (1, 1) and WOLVES in world["0102"].key
    assert not re.search("King|Wolves", shown(world))


FOLDER = {
    "hexes/Hex 0101 - Old Mill.md": f"---\nterrain: hills\ntags: [hex]\n---\n# Old Mill\n{HERMIT}",
    "0102.md": f'---\r\nbiome:\r\n  - "[[Forest]]"\r\n---\r\n{WOLVES}'.encode("utf-8-sig"),
    "The ford.md": "---\nhex: 0103\n---\n0102 is north.",
    "README.md": "My notes.",
    "0101.png": b"\x89PNG",
}


def test_a_folder_of_notes():
    key = {"0101": f"Old Mill\n\n{HERMIT}", "0102": WOLVES, "0103": "0102 is north."}
    assert read_key(FOLDER) == key
    world = read_map(FOLDER)
    assert terrains(world) == {"0101": "hills", "0102": "forest", "0103": None}
    assert {str(place.at): place.key for place in world} == key
    assert world["Old Mill"].name == "" and noted(world, "about no hex.*README")


@pytest.mark.parametrize("heading", ["Feature", "POI", "Point of interest"])
def test_a_feature_is_the_gms_until_the_caller_says_otherwise(heading):
    text = f"Hex,Terrain,{heading}\n0101,fen,Fey encounter\n0102,fen,HIDDEN MOUNTAIN VILLAGE"
    world = read_csv(text)
    assert not re.search("(?i)fey|village", shown(world))
    assert world["fey encounter"].key == "Fey encounter"
    assert noted(world, re.escape(f"columns={{'name': '{heading}'}}"))
    world = read_csv(text, columns={"name": heading})
    assert (world["0101"], world.notes) == (hj.Hex("0101", "swamp", "Fey encounter"), ())


def test_columns_of_text_become_the_key():
    text = (
        'Hex,Terrain,Description,Notes\n0101,fen,"Reeds.\n\nEels.",No one knows why.\n0102,fen,-,'
    )
    assert [place.key for place in read_csv(text)] == ["Reeds.\n\nEels.\n\nNo one knows why.", ""]
    assert read_key("Feld,Was\n0101,Aale", columns={"hex": "Feld", "key": "Was"}) == {
        "0101": "Aale"
    }
    note = "|Hex|Terrain|\n|-|-|\n|0101|fen|\n\n|Hex|Name|Notes|\n|-|-|-|\n|0101|Spy|Eels.|"
    assert read_csv(note).hexes == (hj.Hex("0101", "swamp", key="Eels."),)


def test_a_key_joins_a_map_and_only_the_gm_reads_it():
    world = read_map("0101 hill\n0102 forest").with_key(
        read_key(typed("0101 HERMIT / 0102 WOLVES"))
    )
    assert world["0102"].key == WOLVES
    assert "Wolves" not in shown(world)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("Some prose about 1200 gold.", "Begin each heading or paragraph with its hex"),
        ("d6,Forest\n1-3,wolves\n4-6,a bear", "read_tables"),
        ("0101 hill\n0102 hill\n0101-0102 road", "read_text_mapper"),
        ("Hex,Terrain\n0101,fen", "head a column Description"),
        ({"README.md": "Hello."}, "None of the 1 files.*'README.md'"),
        ({"0101.md": b"%PDF"}, "'0101.md' cannot be read.*a PDF"),
        ("0101 " + "Long. " * 40_000, "limit is 200,000"),
        ("0101 A.\n" * 300_001, "300,000"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_refusals(data, message):
    with refuses(message, hj.FormatError):
        read_key(data)


def test_a_spreadsheet_that_quotes_every_cell():
    text = '"Hex","Terrain","Notes"\n"0101","fen","Eels, many."\n"0102","hills","Goats."'
    assert read_key(text) == {"0101": "Eels, many.", "0102": "Goats."}
    assert terrains(read_map(text)) == {"0101": "swamp", "0102": "hills"}


def test_one_section_may_have_paragraphs_and_another_bullets():
    text = "# Towns / **B1:** Mulk. / - C1 Inn /  / # Wilds / - **A1** HERMIT / - **A2** WOLVES"
    assert read_key(typed(text)) == {"0201": "Mulk.\n- C1 Inn", **KEY}


def test_no_break_spaces_are_spaces():
    def pasted(lines):
        return typed(lines).replace(" ", "\xa0")

    assert read_key(pasted("## 0101 / HERMIT / ## 0102 / WOLVES")) == KEY
    assert read_map(pasted('0101 hill "Old Tor"'))["0101"] == hj.Hex("0101", "hills", "Old Tor")
    assert list(formats.read_tables(pasted("# Fen / - eels / - a hag"))["Fen"].odds) == [
        "eels",
        "a hag",
    ]
