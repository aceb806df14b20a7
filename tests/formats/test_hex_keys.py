"""Spreadsheets and notes that are easy to misread."""

import re

import pytest
from helpers import refuses
from reading import joins, noted, shown, terrains

import hexjourney as hj
from hexjourney.formats import read_csv


def sheet(lines, **options):
    return read_csv(lines.replace(" / ", "\n"), **options)


def labels(lines, **options):
    return list(terrains(sheet(lines, **options)))


YES = ["Yes!", "WAHR", "VRAI", "VERDADERO", "☑", "✔️", "x", "1", "Sí", "yes (until dawn)"]
NO = ["FALSCH", "FAUX", "FALSO", "☐", "✗", "No.", "0", "—", "no (for now)", "n/a"]


@pytest.mark.parametrize("heading", ["Secret", "GM only", "Hidden?", "DM", "gm_only", "Geheim"])
@pytest.mark.parametrize("mark", [*YES, "?", "Jawohl", "hidden"])
def test_a_yes_hides_the_hex(heading, mark):
    world = sheet(f"Hex,Terrain,Name,{heading} / 101,fen / 102,Forest,Lich lair,{mark}")
    assert world["0102"].secret and "Lich" not in shown(world)


@pytest.mark.parametrize("mark", NO)
def test_a_no_is_neither_road_nor_secret(mark):
    world = sheet(f"Hex,Terrain,Road,Secret / 101,fen,{mark},{mark} / 102,fen,{mark},{mark}")
    assert world == hj.HexMap([hj.Hex("0101", "swamp"), hj.Hex("0102", "swamp")])
    assert not world.notes


@pytest.mark.parametrize(
    ("said", "road", "note"),
    [
        *((mark, True, False) for mark in YES),
        ("No road", False, False),
        ("keine Straße", False, False),
        ("King's Road", True, False),
        ("N-S", True, True),
        ("secret road", False, True),
    ],
)
def test_what_makes_a_road(said, road, note):
    world = sheet(f"Hex,Terrain,Road / 101,fen,{said} / 102,fen,{said}")
    assert (bool(world.roads), bool(world.notes)) == (road, note)


def test_a_column_about_roads_is_not_a_road():
    world = sheet("Hex,Terrain,Distance to road / 101,fen,2 / 102,fen,3")
    assert not world.roads and noted(world, "not read.*Column 2: 'Distance to road'")


def test_a_column_of_what_is_visible():
    world = sheet("Hex,Terrain,Visible to players / 101,fen,TRUE / 102,fen,FALSE / 103,fen,")
    assert [place.secret for place in world] == [False, True, True]


@pytest.mark.parametrize(
    "lines",
    [
        "0101,forest,Ashby / 0102,hills,The reeve is a ghoul",
        "Hex,Terrain,Name,GM only / 0102,hills,Ashby,The reeve is a ghoul",
        "Hex,Terrain,Notes,Name / 0102,hills,Beware, a ghoul,Ashby",
        "Hex,Terrain,Name / 0102,hills,Ghoul den (secret)",
        "Hex,Terrain / 0102,hills (hidden shrine) / 0103,hills (ghoul lair)",
        "Hex,Terrain / 0102,hills / Hex,Who,Truth / 0102,Reeve,Ghoul",
        "|Hex|Terrain|Name| / |-|-|-| / |0102|hills|Ashby %%ghoul%% <!-- ghoul -->| / |x|",
        "|Hex|Terrain| / |-|-| / |0102|hills| / ## Secrets / |Hex|Terrain|Name| / |-|-|-| / "
        "|0102|hills|Ghoul|",
    ],
)
def test_the_gms_text_never_reaches_players(lines):
    world = sheet(lines)
    assert world["0102"].terrain.name == "hills" and world.notes
    assert not re.search("(?i)ghoul|shrine|lair", shown(world))


@pytest.mark.parametrize(
    "lines",
    [
        "0101,forest,Ashby / 0102,hills,",
        "My map / 101,Ashby,forest / 102,,hills",
        "1,1,forest,Ashby / 1,2,hills,",
        "A1,forest,Ashby / A2,hills,",
    ],
)
def test_with_no_header_text_still_finds_the_hex(lines):
    world = sheet(lines)
    assert terrains(world) == {"0101": "forest", "0102": "hills"}
    assert (world["Ashby"].at, world["Ashby"].name) == ((1, 1), "")
    (advice,) = re.findall(r"columns=\{'name': (\d)\}", " ".join(world.notes))
    assert sheet(lines, columns={"name": int(advice)})["0101"].name == "Ashby"


def test_errors_keep_the_gms_text_to_themselves():
    world = sheet("0101,forest,Ghoul den / 0102,hills,Spy / 0103,hills,Spy")
    for asked in ("Ghoul dem", "Spy"):
        with pytest.raises(hj.HexjourneyError) as error:
            world[asked]
        assert not re.search("den|0102|0103", str(error.value))
    hexes = [hj.Hex("0101", "hills", "Tor"), hj.Hex("0102", "hills", "Tor", secret=True)]
    assert hj.HexMap(hexes)["Tor"].at == (1, 1)


def test_part_of_a_name_serves_when_nothing_else_matches():
    world = read_csv("Hex,Terrain,Name\n101,fen,TULITH / CROSSROADS\n102,fen,Crossroads")
    assert (world["Tulith"].at, world["crossroads"].at) == ((1, 1), (1, 2))
    assert "Tulith" in world and "Tul" not in world and "" not in world


@pytest.mark.parametrize(
    "lines",
    [
        "0101,,MOUNT ASH,1400000001 / 0102,,ASHBY,1400000002",
        "Hex,Name,GM notes / 0102,,Crown hidden under the sea",
        "Hex,Name,Description / 0102,Dark Forest,Sea hag",
        "0102,Crown hidden under the sea",
    ],
)
def test_terrain_never_comes_from_names_or_prose(lines):
    with refuses("No column.*terrains.*columns=", hj.FormatError):
        sheet(lines)
    world = sheet(lines, default="grassland")
    assert set(terrains(world).values()) == {"grassland"}
    assert "1400000001" not in world and "14000" not in shown(world)


@pytest.mark.parametrize(
    ("rest", "line"),
    [
        ('0101,Town,"Old Mill / 0102,Forest,Owlwood', 2),
        ('0101,Town,"Old Mill / 0102,Forest,"Owlwood"', 2),
        ('0101,Town,"Old Mill / 0102,Forest,Owlwood"', 2),
        ('0101,Town,"Old / Mill" / 0102,Forest,"Owlwood', 4),
        ('0101,"Big / town","Old Mill / 0102,Forest,Owlwood', 3),
    ],
)
def test_an_open_quote_is_refused_with_its_line(rest, line):
    with refuses(f"Line {line} opens a quote", hj.FormatError):
        sheet(f"Hex,Terrain,Name / {rest}")


def test_closed_quotes_are_read():
    world = sheet('Hex,Terrain,Name / 101,fen,"Old / Mill"  / 102,fen,"Owl" Wood')
    assert [place.name for place in world] == ["Old Mill", "Owl Wood"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("id,q,r,terrain / 1000,0,0,forest / 1001,1,0,hills", "0000 0100"),
        ("hex_id,q,r,terrain / 1000,0,0,forest / 1001,1,0,hills", "0000 0100"),
        ("q,r,s,terrain / 0,0,0,fen / 1,0,-1,fen / 2,0,-2,fen", "0000 0101 0201"),
        ("x,y,z,terrain / 0,0,0,fen / 1,-1,0,fen / 2,-3,1,fen", "0000 0101 0202"),
        ('Hex,Terrain / 101,fen / "1,001",hills', "0101 1001"),
        ("Hex;Terrain / 101;fen / 1.001;hills / 1.110;hills", "0101 1001 1110"),
        ("Hex;Terrain / 101,00;fen / 1.001,00;hills", "0101 1001"),
        ("Hex;Terrain / 1.99;fen / 1.100;hills", "0199 01.100"),
        ("Hex;Terrain / 001.001;fen / 001.002;hills", "0101 0102"),
        ("Hex,Terrain / A1,fen / b12,fen / AA3,fen", "0101 0212 2703"),
        ("Hex,Terrain / 0101,fen / 0102,fen / v2,draft", "0101 0102"),
        ('Hex,Terrain / 3_4,fen / "(3, 5)",fen', "0304 0305"),
    ],
)
def test_keys(lines, expected):
    assert labels(lines) == expected.split()


@pytest.mark.parametrize("layout", ["even-q", "odd-q", "even-r", "odd-r"])
def test_cube_neighbours_stay_neighbours(layout):
    ring = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
    rows = " / ".join(f"{q + 3},{r + 2},{-q - r - 5},fen" for q, r in ring)
    world = sheet(f"q,r,s,terrain / 3,2,-5,hills / {rows}", layout=layout)
    (middle,) = (place for place in world if place.terrain.name == "hills")
    assert len(world.neighbours(middle)) == 6


@pytest.mark.parametrize("other", ["1.02", "2.001"])
def test_a_key_with_two_meanings_is_refused(other):
    with refuses("Line 2: '1.001' may be hex 1001, or hex 0101", hj.FormatError):
        sheet(f"Hex,Terrain / 1.001,fen / {other},hills")


NOTE = r"""# The vale

| d6 | Terrain |
|---|---|
| 1-3 | Forest |

| **Hex** | Terrain | Name |
|:--|---|--:|
| 0101 | *Forest* village | **Ashby** |
| [[0102]] | Hills | [[Old Mill\|Mill]] |

| Hex | Who | Truth |
|---|---|---|
| 0101 | The reeve | A ghoul |
| 0909 | Nobody | Sunk in the sea |

> Name | Terrain | Hex
> --- | --- | ---
> [The Pit](pit.md) \| East | Swamp | 0103
"""


def test_only_a_notes_tables_with_terrain_make_the_map():
    world = read_csv(NOTE)
    assert world.hexes == (
        hj.Hex("0101", "forest", "Ashby", site="village"),
        hj.Hex("0102", "hills", "Mill"),
        hj.Hex("0103", "swamp", "The Pit | East"),
    )
    assert noted(world, "not read. 2 in all. Line 3: .*Line 12: 'Hex, Who, Truth'")


def test_markup_in_a_spreadsheet():
    world = sheet(
        "Hex,Terrain,Name / 101,fen,**Ashby** / 102,fen,[[Old Mill|Mill]] / 103,fen,a_b_c"
    )
    assert [place.name for place in world] == ["Ashby", "Mill", "a_b_c"]


def test_sites():
    world = sheet(
        "Hex,Terrain,Settlement,Site type / 101,Town,Ogon, / 102,Forest,Village, / "
        "103,Hills,Tower Hill, / 104,Hills,Dun,Ruined keep"
    )
    assert [place.site for place in world] == ["town", "village", "", "ruin"]


@pytest.mark.parametrize(
    "columns",
    [
        {"hex": "Feld", "terrain": "boden", "name": "Ort", "road": "Weg", "secret": "SL"},
        {"hex": 0, "terrain": 1, "name": [2], "road": 3, "secret": 4},
        ["hex", "terrain", "name", "road", "secret"],
    ],
)
def test_the_caller_says_which_column_is_which(columns):
    world = sheet("Feld;Boden;Ort;Weg;SL / 101;fen;Au;ja; / 102;fen;;ja;ja", columns=columns)
    assert world.hexes == (hj.Hex("0101", "swamp", "Au"), hj.Hex("0102", "swamp", secret=True))
    assert joins(world.roads) == {"0101-0102"}


def test_the_caller_overrules_a_heading():
    lines = "Hex,Terrain,Feature / 101,fen,Ghoul"
    assert sheet(lines, columns={"alias": None, "key": None})["0101"] == hj.Hex("0101", "swamp")
    assert sheet(lines, columns={"alias": "Feature"})["Ghoul"].name == ""
    for columns, message in (
        ({"name": "Featur"}, "Did you mean 'Feature'"),
        ({"nmae": 2}, "Did you mean 'name'"),
        ({"name": -1}, "whole number"),
        ({"name": 7}, "column 7.* 3 columns"),
    ):
        with refuses(message):
            sheet(lines, columns=columns)


def test_one_note_for_each_kind():
    (note,) = read_csv("Hex,Terrain\n0101,fen\n" + "junk,row\n" * 500).notes
    assert "500 in all. Line 3: 'junk, row'; Line 4" in note and len(note) < 400


def test_a_map_keyed_by_letters_is_indexed_by_them():
    world = sheet("Hex,Terrain,Name / A01,fen,B1 / A02,hills, / B01,forest, / AA3,desert,")
    assert world["A02"] == world["a2"] == world["0102"] == hj.Hex("0102", "hills")
    assert (world["AA03"].at, world["B1"].at, world["B01"].at) == ((27, 3), (1, 1), (2, 1))
    assert "A02" in world and "C7" not in world
    assert [str(place.at) for place in world.route(["A01", "A02"]).hexes] == ["0101", "0102"]
