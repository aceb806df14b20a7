import json
import random
from fractions import Fraction as F

import pytest
from helpers import refuses
from reading import markdown, noted, odds, read

import hexjourney as hj
from hexjourney.formats import read_tables

DASH, LONG = "\u2013", "\u2014"


FOREST = {"2d6 wolves": F(1, 2), "a bear": F(1, 3), "": F(1, 6)}
HILLS = {"2d6 wolves": F(1, 6), "an ogre": F(5, 6)}


@pytest.mark.parametrize(
    "dress",
    [str, markdown, lambda it: it.replace(",", ";"), lambda it: f"My tables,, /  / {it} / ,,"],
)
@pytest.mark.parametrize(
    "lines",
    [
        f"d6,Forest,Hills / 1,2d6 wolves,2d6 wolves / 2{DASH}3,2d6 wolves,an ogre / "
        "4-5,a bear,an ogre / 6+,--,an ogre",
        "D6 Roll,Forest,d6,Hills / 1-3,2d6 wolves,1,2d6 wolves / 4-5,a bear,2-6,an ogre / 6,-,,",
        f"Met,Forest,Hills / 2d6 wolves,1-3,1 / a bear,4-5,{LONG} / an ogre,{LONG},2-6 / -,6,-",
        "Forest,d6,Hills,Notes / 2d6 wolves,1,2d6 wolves,x / 2d6 wolves,2-3,an ogre / "
        "a bear,4-5,an ogre / -,6,an ogre",
        "Forest (d6),Hills (d6),Met / 1-3,1,2d6 wolves / 4-5,,a bear / ,2-6,an ogre",
        "Terrain,d6,Met / Forest,1-3,2d6 wolves / ,4-5,a bear / Hills,1,2d6 wolves / ,2-6,an ogre",
        "d6,1,2-3,4-5,6 / Forest,2d6 wolves,2d6 wolves,a bear,- / "
        "Hills,2d6 wolves,an ogre,an ogre,an ogre",
    ],
)
def test_each_shape_gives_the_same_tables(lines, dress):
    assert list(odds(dress(lines)).items()) == [("Forest", FOREST), ("Hills", HILLS)]


@pytest.mark.parametrize("header", ["d4,Result,d4,Result / ", "Roll,Result,Roll,Result / ", ""])
def test_a_folded_table_is_one(header):
    (table,) = read(f"{header}1,a,3,c / 2,b,4,a").values()
    assert table.odds == {"a": F(1, 2), "b": F(1, 4), "c": F(1, 4)}


def test_a_turned_table_with_no_header():
    tables = read(f"wolf,01-40,{LONG} / bear,41-00,01{DASH}05 / ogre,{LONG},06-00")
    assert [table.odds for table in tables.values()] == [
        {"wolf": F(2, 5), "bear": F(3, 5)},
        {"bear": F(1, 20), "ogre": F(19, 20)},
    ]
    assert noted(tables["Column 2"], "names no dice, so d100")


@pytest.mark.parametrize(
    "lines",
    [
        "Today,Clear,Rain / Clear,3,1 / Rain,1,1",
        ",Clear,Rain,Total / Clear,75%,25%,100% / Rain,50%,50%,100%",
        ";Clear;Rain / Clear;0,75;0,25 / Rain;0,5;0,5",
        "Clear,Rain,Today / 7.5E-01,\u00bc,Clear / \uff11,1,Rain / 1.75,1.25,Total",
        "d4,Clear,Rain / Clear,1-3,4 / Rain,1-2,3-4",
        markdown("From \\ To,Clear,Rain / **Clear**,3/4,1/4 / **Rain**,.5,.5"),
    ],
)
def test_each_row_of_a_matrix_is_a_table(lines):
    assert odds(lines) == {
        "Clear": {"Clear": F(3, 4), "Rain": F(1, 4)},
        "Rain": {"Clear": F(1, 2), "Rain": F(1, 2)},
    }


def test_other_weights():
    sky = {"sun": F(3, 4), "fog": F(1, 4)}
    assert odds("Sky,Weight / sun,3 / fog,1 / hail,0") == {"Sky": sky}
    assert odds("Sky,May,June / sun,75,100 / fog,25,-") == {"May": sky, "June": {"sun": 1}}
    assert odds("Month,sun,fog / May,75,25 / June,100,0") == {"May": sky, "June": {"sun": 1}}


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        ("d100,T / 01-95,b / 96-00,a", F(1, 20)),
        ("d%,T / 00-04,a / 05-99,b", F(1, 20)),
        ("d10,T / 1-8,b / 9-0,a", F(1, 5)),
        ("2d6,T / 2-10,b / 11+,a", F(1, 12)),
        ('Roll (2d6),T / "2, 12",a / 3 to 11,b', F(1, 18)),
        ("d8 + d12,T / <3,a / 3-20,b", F(1, 96)),
        ("D66,T / 11-16,a / 21-66,b", F(1, 6)),
        ("Roll,T / 2,a / 3-11,b / 12,b", F(1, 36)),
        ("d2,T / 1.0,a / 2.0,b", F(1, 2)),
        ("T,d4 / a,1 / b,2-4", F(1, 4)),
        ("## T (d4) /  / |Roll|Result| / |-|-| / |**1**|*a*| / |2-4|b|", F(1, 4)),
        ("|`dice: d4`|T| / |-|-| / |1|[[Page\\|a]]| / |2-4|b|", F(1, 4)),
    ],
)
def test_dice_and_ranges(lines, chance):
    assert odds(lines) == {"T": {"a": chance, "b": 1 - chance}}


def test_typos_get_notes():
    (table,) = read("d10,T / 1-3,a / 3-5,b / l-7,c / 8-9,d / 12,e").values()
    assert table.odds == {"a": F(3, 10), "b": F(1, 5), "d": F(1, 5), "": F(3, 10)}
    assert len(table.notes) == 4
    for pattern in ("first wins.*Line 3", "no range.*Line 4", "never gives.*Line 6", "6-7; 10"):
        assert noted(table, pattern)


def test_tables_are_named_by_their_headings():
    weather = markdown("d2,May,June / 1,a,b / 2,c,d")
    note = f"# Forest\n{markdown('d2,Encounter,CR / 1,a,1 / 2,b,2')}\n\nProse, with 1-3 commas.\n"
    note += f"\n**Prices**\n\n{markdown('Item,Cost,Weight / rope,1,10 / pole,2,7')}\n"
    note += f"## North\n{weather}\n\nSouth\n-----\n{weather}\n"
    note += f"## Levels\n{markdown('Level,Feature / 1,a / 2,b')}"
    tables = read_tables(note)
    assert list(tables) == [
        *("Forest", "Forest: CR"),
        *("North: May", "North: June", "South: May", "South: June"),
    ]
    assert noted(tables["Forest"], "skipped. 2 in all.*Item, Cost.*Level, Feature")


def test_tables_stacked_in_a_spreadsheet():
    assert odds(
        "Forest, / d6,Result / 1-3,2d6 wolves / 4-5,a bear / , / "
        "Hills, / d6,Result / 1,2d6 wolves / 2-6,an ogre"
    ) == {"Forest": FOREST, "Hills": HILLS}


def linked(**tables):
    return read_tables(
        "\n".join(
            f"# {name}\n"
            + markdown(
                f"d{len(rows)},Result / "
                + " / ".join(f"{i},{row}" for i, row in enumerate(rows, 1))
            )
            for name, rows in tables.items()
        )
    )


@pytest.mark.parametrize(
    "link",
    ["[[#Undead]]", "[ghouls](#undead)", "Roll on the Undead table twice", "(see Undead)"],
)
def test_a_link_leads_on(link):
    tables = linked(Night=[link, "Undead", "You see undead birds", "Roll on Gems"], Undead="ab")
    assert [row.then for row in tables["Night"].rows] == [tables["Undead"], None, None, None]
    assert noted(tables["Night"], "not in the file. 1 in all.*Gems")


def test_obsidians_dice_links():
    note = markdown("d2,Night / 1,`dice: [[Lists^ab1]]` / 2,`dice: [[Lists^gone]]`")
    tables = read_tables(f"{note}\n\n{markdown('d2,Undead / 1,a / 2,b')}\n\n^ab1")
    assert [row.then for row in tables["Night"].rows] == [tables["Undead"], None]
    assert noted(tables["Night"], "not in the file")


def test_a_link_finds_a_table_by_its_column():
    note = f"## \u2693 Sea (d2)\n{markdown('Roll,Result / 1,roll on Ship Encounters table / 2,a')}"
    note += f"\n## Pirate Ship Encounters\n{markdown('d2,Ship Encounter,Mood / 1,a,b / 2,c,d')}"
    sea, ships, moods = read_tables(note).values()
    assert (sea.name, sea.rows[0].then) == ("Sea", ships)
    assert (ships.name, moods.name) == ("Pirate Ship Encounters", "Pirate Ship Encounters: Mood")


def test_a_loop_is_cut():
    tables = linked(A=["[[B]]", "Roll again"], B=["[[A]]", "[[B]]"])
    assert [row.then for row in tables["A"].rows] == [tables["B"], None]
    assert not any(row.then for row in tables["B"].rows)
    assert noted(tables["A"], "loop.* 1 in all") and noted(tables["B"], "loop.* 2 in all")


def test_a_web_of_links_stops_at_the_limits():
    tables = linked(**{f"T{i}": [f"[[T{(i + n) % 40}]]" for n in range(1, 7)] for i in range(40)})
    assert len(tables) == 40 and tables["T0"].rows[0].then
    assert any(noted(table, "past the limit") for table in tables.values())


FOUNDRY = [
    {
        "name": "Forest",
        "formula": "1d6",
        "results": [
            {"range": [1, 3], "weight": 1, "text": "[[/r 2d6 # pack]] @Actor[x1]{wolves}"},
            {"range": [4, 5], "name": "", "description": "<p>a <b>bear</b></p>"},
        ],
    },
    {
        "name": "Hills",
        "_id": "h1",
        "results": [{"weight": 1, "name": "2d6 wolves"}, {"weight": 5, "text": "an ogre"}],
    },
    {
        "name": "Wilds",
        "formula": "d3",
        "results": [
            {"range": [1, 1], "name": "Uplands", "documentUuid": "RollTable.h1"},
            {"range": [2, 2], "text": "Forest", "collection": "RollTable", "resultId": "old"},
            {"range": [3, 3], "text": "@UUID[RollTable.gone]{Sea}"},
        ],
    },
    {"name": "Odd", "formula": "2d20kh", "results": [{"range": [1, 20], "text": "a"}]},
]


@pytest.mark.parametrize(
    "data", [FOUNDRY, json.dumps(FOUNDRY).encode(), "\n".join(map(json.dumps, FOUNDRY))], ids=type
)
def test_foundry(data):
    tables = read_tables(data)
    assert tables["Forest"].odds == {"2d6 wolves": F(3, 5), "a bear": F(2, 5)}
    assert tables["Hills"].odds == HILLS
    assert [row.then for row in tables["Wilds"].rows] == [tables["Hills"], tables["Forest"], None]
    assert noted(tables["Wilds"], "not in the file.*Sea")
    assert "Odd" not in tables and noted(tables["Forest"], "'Odd': '2d20kh' is not dice")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("Hex,Terrain\n0101,fen\n0102,fen", "read_csv"),
        ("Some prose", "column of totals"),
        ({"name": "Mule", "cr": 1}, "read_unit"),
        (FOUNDRY[3], "not dice"),
        ('{"results": [', "damaged"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("d6,T\n3-Jan,a\n4-6,b", "Line 2.*turned into a date"),
        ('d6,T\n1-3,"a\n4-6,b', "Line 2 opens a quote"),
        ("d6,T\n1,5000d6 bees", "1,000 dice"),
        ("d6,T\n" + "1,a\n" * 10_001, "10,000 rows"),
        ("d6" + ",T" * 999 + "\n1,a" * 400, "300,000 cells"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_refusals(data, message):
    with refuses(message, hj.FormatError):
        read_tables(data)


@pytest.mark.slow
def test_a_damaged_file_raises_only_our_error():
    wholes = [
        json.dumps(FOUNDRY),
        "T,\nd6,A,d6,B\n1-3,[[B]],4-5,2d6 c\n6+,-,00,d\n\n,x,y\nx,1,2%\ny,0.5,-",
        "# A\n" + markdown("C,F,H / a,1-3,1 / b,4-00,-") + "\n\n" + markdown("d4,1,2-4 / r,s,t"),
        "Terrain,d6,Met,Weight\nA,1-3,x,1\n,4-5,y,2\nB,1,z,3",
    ]
    rng, outcomes = random.Random(3), set()
    for _ in range(2500):
        text = whole = rng.choice(wholes)
        for _ in range(rng.randint(1, 4)):
            at, donor = rng.randrange(len(text) + 1), rng.randrange(len(whole))
            patch = rng.choice(["", whole[donor : donor + 6], *"0-,|\n9d%"])
            text = text[:at] + patch + text[at + rng.choice([0, 1, 1, 8]) :]
        try:
            outcomes |= {sum(table.odds.values()) for table in read_tables(text).values()}
        except hj.FormatError:
            outcomes.add(None)
    assert outcomes == {1, None}
