"""Lists, pasted text, and grids whose dice or weights are easy to misread."""

from fractions import Fraction as F

import pytest
from helpers import refuses
from reading import markdown, noted, odds, read

import hexjourney as hj
from hexjourney.formats import read_tables

EVEN = {"a wolf": F(1, 3), "2 bears, asleep": F(1, 3), "1d4 crows": F(1, 3)}


@pytest.mark.parametrize(
    "lines",
    [
        "## Forest / 1. a wolf / 2. 2 bears, asleep / 3. 1d4 crows",
        "Forest /  / 1) a wolf /  / 2) 2 bears, asleep /  / 3) 1d4 crows",
        "**Forest** / 1. a wolf / 1. **2 bears**, asleep / 1. 1d4 crows",
        "Forest (d3): / 1 a wolf / 2 2 bears, / asleep / 3 1d4 crows",
        "d3 Forest / 1 - a wolf / 2 - 2 bears, asleep / 3 - 1d4 crows",
        "    Forest /     1: a wolf /     2: 2 bears, asleep /     3: 1d4 crows",
        "Forest / 1\ta wolf / 2\t2 bears, asleep / 3\t1d4 crows",
        "# Forest / Roll once a day. /  / ``` / 1 a wolf / 2 2 bears, asleep / 3 1d4 crows / ```",
        "# Forest / - **1** a wolf / - **2** 2 bears, asleep / - **3** 1d4 crows",
        "# Forest / **d3 Result** / 1.a wolf / 2. 2 bears, asleep / 3. 1d4 crows",
        "> [!note] Forest / > 1. a wolf / > 2. 2 bears, / >    asleep / > 3. 1d4 crows",
        "--- / tags: [a, b] / --- / [[Index]] /  / # Forest / - a wolf / - 2 bears, asleep / "
        "- 1d4 crows",
        "Forest: / \u2022 a wolf / \u2022 2 bears, asleep / \u2022 1d4 crows",
        "Forest / a wolf / 2 bears, asleep / 1d4 crows",
        'Forest / a wolf / "2 bears, asleep" / 1d4 crows',
        "# Forest /  / a wolf /  / 2 bears, asleep /  / 1d4 crows",
        "| Forest | / |---| / | a wolf | / | 2 bears, asleep | / | 1d4 crows |",
        "<h2>Forest</h2><table><tr><th>d3</th><th>Result</th></tr> /  / <tr><td>1</td><td>a "
        "<b>wolf</b></td></tr><tr><td>2</td><td>2 bears, asleep</td></tr> / "
        "<tr><td>3</td><td>1d4 crows</td></tr></table>",
    ],
)
def test_a_list_however_it_is_typed(lines):
    assert odds(lines) == {"Forest": EVEN}


def test_text_pasted_from_a_book():
    tables = read(
        "2d6 Weather / 2-4 gale, or snow in winter / 5 \u2013 9 fog that hides all beyond / "
        "30 feet / 10+ clear / Marsh / d4 Encounter / 1-3 leeches / 4 a hag"
    )
    assert tables["Weather"].odds == {
        "gale, or snow in winter": F(6, 36),
        "fog that hides all beyond 30 feet": F(24, 36),
        "clear": F(6, 36),
    }
    assert tables["Marsh"].odds == {"leeches": F(3, 4), "a hag": F(1, 4)}
    assert not any(table.notes for table in tables.values())


def test_pasted_columns():
    assert odds("d4  Spring  Winter / 1-3  light rain  deep snow / 4  sun  ice") == {
        "Spring": {"light rain": F(3, 4), "sun": F(1, 4)},
        "Winter": {"deep snow": F(3, 4), "ice": F(1, 4)},
    }


def test_a_note_mixes_tables_lists_and_prose():
    tables = read(
        f"# Hills / {markdown('d2,Result / 1,a / 2,b')} /  / # Advice / Be fair. Some ways to do "
        "it are: / - listen / - wait /  / # Fen / 1. eels /    - hungry / 2. a hag /  / "
        "# Moor / - hounds / - mist / # Sea / - By day /   1. gulls /   2. seals"
    )
    assert list(tables) == ["Hills", "Fen", "Moor", "By day"]
    assert list(tables["Fen"].odds) == ["eels hungry", "a hag"]


def test_numbers_that_count_creatures_are_no_totals():
    (table,) = read("3 wolves / 2 bandits / 12 crows / 1 ogre").values()
    assert table.odds == dict.fromkeys(["3 wolves", "2 bandits", "12 crows", "1 ogre"], F(1, 4))
    assert noted(table, "each line is as likely")


def test_bullets_take_the_dice_that_have_a_total_for_each():
    assert odds("## Sky (2d2) / - rain / - cloud / - sun")["Sky"]["cloud"] == F(1, 2)


def test_columns_of_words_have_equal_rows():
    expected = {"Fen": {"eels": F(1, 2), "a hag": F(1, 2)}, "Moor": {"hounds": 1}}
    assert odds("Fen,Moor / eels,hounds / a hag,") == expected
    assert odds("Region,Encounter / Fen,eels / Fen,a hag / Moor,hounds") == expected


@pytest.mark.parametrize(
    "lines",
    [
        "Region,Chance,Encounter / Fen,30,leeches / Fen,10,a hag / Moor,20,hounds",
        "Encounter,Terrain,Weight / leeches,Fen,3 / hounds,Moor,1 / a hag,Fen,1",
        "Where,Met,% / Fen,leeches,75 / ,a hag,25 / Moor,hounds,100",
        "d4,Terrain,Result / 1-3,Fen,leeches / 4,Fen,a hag / 1-4,Moor,hounds",
    ],
)
def test_a_table_for_each_region(lines):
    assert odds(lines) == {"Fen": {"leeches": F(3, 4), "a hag": F(1, 4)}, "Moor": {"hounds": 1}}


def test_chances_that_do_not_add_up_get_a_note():
    assert noted(read("Sky,Chance / sun,30 / fog,10")["Sky"], "add up to 40")


def test_a_blank_header_gives_way_to_the_first_row():
    (table,) = read(markdown(", / **2d6**,**Spring** / 2-6,rain / 7-12,sun")).values()
    assert (table.name, table.dice, table.odds["rain"]) == ("Spring", "2d6", F(15, 36))
    assert odds(markdown(", / 1-3,rain / 4,sun")) == {"Table": {"rain": F(3, 4), "sun": F(1, 4)}}


D88 = " / ".join(f"{a}{b},{'a' if a == 1 else 'b'}" for a in range(1, 9) for b in range(1, 9))
EIGHT = " / ".join(f"{n},{'a' if n == 8 else 'b'}" for n in range(1, 9))


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        ("1d6 \u00d7 10,T / 10-20,a / 30-60,b", F(1, 3)),
        ("d6 \u2212 1,T / 0,a / 1-5,b", F(1, 6)),
        ("d6\u20133,T / \u22122 to \u22121,a / 0-3,b", F(1, 3)),
        ("2W6,T / 2-3,a / 4-12,b", F(3, 36)),
        ("2dF,T / -2,a / -1 to +2,b", F(1, 9)),
        (f"Roll,T / {D88}", F(1, 8)),
        (f"1d88,T / {D88}", F(1, 8)),
        ("Roll,T / 11-18,a / 21-48,b", F(1, 4)),
        (f"Number met: 1d4, / Roll,T / {EIGHT}", F(1, 8)),
        (f"Number met: 1d12, / Roll,T / {EIGHT}", F(1, 8)),
        (f"## T / Number met: 1d4 / {EIGHT.replace(',', '. ')}", F(1, 8)),
        (f"## T / Number met: 1d4 /  / {markdown(f'#,Result / {EIGHT}')}", F(1, 8)),
        ("## T / Roll d8+d12 for this. / 2-3 a / 4-20 b", F(3, 96)),
        ("d100,T / 1-99,b / 0,a", F(1, 100)),
        ("d100,T / 1-90,b / 91-0,a", F(1, 10)),
        ("Roll,T / 1-90,b / 91-0,a", F(1, 10)),
        ("d10,T / 0,c / 1-9,b / 10,a", F(1, 10)),
        ("d4,T / 1,b / 2*,a / 3-4\u2020,b", F(1, 4)),
        ("d4,T,Weight / 1-3,a,3 / 4,b,1", F(3, 4)),
        ("Weight,Roll,T / 2,1-2,a / 1,3,b", F(2, 3)),
        ("Min,Max,T / 1,5,a / 6,6,b", F(5, 6)),
        (";T / 1,a / 2,b", F(1, 3)),
    ],
)
def test_the_right_dice(lines, chance):
    assert [table.odds for table in read(lines).values()] == [{"a": chance, "b": 1 - chance}]


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        ("4d6kh3,T / 3-10,a / 11-18,b", "4d6kh3"),
        ("d6!,T / 1-5,a / 7+,b", "d6!"),
        ("2d20 (keep highest),T / 1-10,a / 11-20,b", "keep highest"),
        ("4d6kh3 Strength / 3-10 a / 11-18 b", "4d6kh3"),
        ("Roll,T / 1,a / 2,b / 19,c", "names no dice"),
    ],
)
def test_dice_that_cannot_be_counted_are_refused_by_name(lines, dice):
    with refuses(dice, hj.FormatError):
        read(lines)


@pytest.mark.parametrize(
    "lines",
    ["d4,Clear,Rain / Clear,1-3,1-2 / Rain,4,3-4", ",Clear,Rain / Clear,75,50 / Rain,25,50"],
)
def test_a_matrix_whose_columns_are_the_tables(lines):
    assert odds(lines) == {
        "Clear": {"Clear": F(3, 4), "Rain": F(1, 4)},
        "Rain": {"Clear": F(1, 2), "Rain": F(1, 2)},
    }
    assert noted(read(lines)["Clear"], "Each column")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lines", ["d6,Météo / 1-3,Été / 4-6,Grêle", "d6 Météo / 1-3 Été / 4-6 Grêle"]
)
def test_however_the_file_was_saved(lines, line_end, encoding):
    tables = read_tables(lines.replace(" / ", line_end).encode(encoding))
    assert {name: it.odds for name, it in tables.items()} == {
        "Météo": {"Été": F(1, 2), "Grêle": F(1, 2)}
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear players,\nwe meet on Friday.", "numbered or bulleted list"),
        ("It rained all week.\nThe ford is shut.\nGo by the bridge.", "numbered or bulleted list"),
        ("0101 forest\n0102 hills\n0103 swamp", "read_text_mapper"),
        ("0101 Hills. A hermit.\n0102 Forest. Wolves.\n0103 Fen. Eels.", "read_key"),
        ("### Hex 0101\n- Terrain: fen\n- Eels\n### Hex 0102\n- Terrain: fen\n- Hag", "read_key"),
        ("".join(f"{n}. a\n" for n in range(1, 120_002)), "120,000 lines"),
    ],
    ids=lambda it: it[:20],
)
def test_what_is_no_table_is_refused(text, message):
    with refuses(message, hj.FormatError):
        read_tables(text)


@pytest.mark.parametrize("again", ["FE\u00c9", "Fee\u0301", "Fe\u00e9.", "\uff26e\u00e9"])
def test_a_region_is_one_however_it_is_typed(again):
    lines = f"Region,Chance,Met / Fe\u00e9,75,eels / {again},25,a hag / Total,100,"
    assert odds(lines) == {"Fe\u00e9": {"eels": F(3, 4), "a hag": F(1, 4)}}


def test_a_typo_in_the_first_row_does_not_make_it_the_header():
    (fen,) = read("Region,Chance,Met / Fen,n/a,eels / Fen,3,a hag / Fen,1,mist").values()
    assert fen.odds == {"a hag": F(3, 4), "mist": F(1, 4)} and noted(fen, "Line 2: 'n/a'")
    sky = read("d4,Sky,Hours / l,fog,1d6 / 2-4,sun,1d8")["Sky"]
    assert sky.odds == {"sun": F(3, 4), "": F(1, 4)} and noted(sky, "no range.*Line 2")


def test_a_setting_above_the_header():
    table = read("Checks a day,3, / Beast,d%,Notes / elk,1-40, / owl,41-00,")["Beast"]
    assert table.odds == {"elk": F(2, 5), "owl": F(3, 5)} and noted(table, "Checks a day")


def test_columns_with_dice_of_their_own():
    assert odds("Roll,Sky (d4),Secret (d2) / 1,fog,a hag / 2,fog,a lich / 3,fog, / 4,sun,") == {
        "Sky": {"fog": F(3, 4), "sun": F(1, 4)},
        "Secret": {"a hag": F(1, 2), "a lich": F(1, 2)},
    }


@pytest.mark.parametrize(
    "lines",
    [
        "Fen,Chance / eels,.2 / mist,.7 / a hag,1",
        "Fen,% / eels,20 / mist,70 / a hag,100",
        "Fen,Weight / eels,40 / mist,100 / a hag,60",
        "# Fen / - eels (20%) / - mist (50%) / - a hag (30%)",
        "# Fen / - **20%** eels / - **50%** mist / - **30%** a hag",
        "Fen: / 20% - eels / 50% - mist / 30% - a hag",
        "# Fen / eels: 20 % / mist: 50 % / a hag: 30 %",
    ],
)
def test_percentages_and_running_totals(lines):
    assert odds(lines) == {"Fen": {"eels": F(1, 5), "mist": F(1, 2), "a hag": F(3, 10)}}


def test_percentages_that_make_no_whole_are_only_words():
    assert odds("# Fen / - fog 50% / - rain 90%") == {
        "Fen": {"fog 50%": F(1, 2), "rain 90%": F(1, 2)}
    }


def test_a_folded_table_pasted_from_a_book():
    assert odds("d8 Fen d8 Fen / 1 eels 4-7 mist / 2-3 a hag 8 2 trolls") == {
        "Fen": {"eels": F(1, 8), "a hag": F(1, 4), "mist": F(1, 2), "2 trolls": F(1, 8)}
    }
    assert list(odds("d2 Fen / 1 nest of 3 eels / 2 gang of 4 imps")["Fen"]) == [
        "nest of 3 eels",
        "gang of 4 imps",
    ]


def test_dice_for_how_many_are_met_are_not_the_lists():
    assert odds("# Fen / Number met: 2d2 / - eels / - mist / - imps")["Fen"]["mist"] == F(1, 3)


@pytest.mark.parametrize(
    "steps",
    [
        "# Encounters / - Roll 1d20 each day. / - If it is 18 or more, roll below.",
        "Follow these steps: / 1. Choose a hex. / 2. Roll a d6 for it. / 3. Mark it.",
    ],
)
def test_a_list_of_instructions_is_no_table(steps):
    tables = read(f"{steps} /  / # Loot (d2) / 1. Roll 1d6 for gems / 2. Roll 2d6 for coins")
    assert list(tables) == ["Loot"] and noted(tables["Loot"], "instructions")


def test_a_sentence_in_bold_is_no_title():
    assert list(read("# Fen / **Roll a d2 at each dawn.** /  / 1. eels / 2. mist")) == ["Fen"]
