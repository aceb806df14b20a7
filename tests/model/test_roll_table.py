import pickle
import random
from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from hexjourney import HexjourneyError, RollTable, TableRow
from hexjourney._model.dice.roll_table import roll_on
from hexjourney.events import Rolled

UNDEAD = RollTable.weighted("Undead", ["d4+1 ghouls", "a wight"])


def rolled(table, *totals):
    """The result of these totals, and the dice that were asked for."""
    script, asked = list(totals), []

    def make(roll):
        asked.append((roll.count, roll.sides))
        return Rolled(roll, (), script.pop(0), None)

    result = roll_on(table, "test", make)[:2]
    assert not script
    return result, asked


@pytest.mark.parametrize(
    ("dice", "sides", "total"),
    [
        ("d100", [100], lambda a: a),
        ("d%", [100], lambda a: a),
        ("2D6", [6, 6], lambda a, b: a + b),
        ("1d8 + 1d12", [8, 12], lambda a, b: a + b),
        ("1d20+2", [20], lambda a: a + 2),
        ("2d4-1d6-1", [4, 4, 6], lambda a, b, c: a + b - c - 1),
        ("d66", [6, 6], lambda a, b: 10 * a + b),
        ("1d6*10+1d6", [6, 6], lambda a, b: 10 * a + b),
        ("1d6x5", [6], lambda a: 5 * a),
        ("(1d4 + 1) \u00d7 10 \u2212 2W6", [4, 6, 6], lambda a, b, c: (a + 1) * 10 - b - c),
        ("20 - (1d6 - 1d4)", [6, 4], lambda a, b: 20 - a + b),
        ("1d66", [66], lambda a: a),
    ],
)
def test_odds_match_a_count_of_every_fall(dice, sides, total):
    totals = [total(*faces) for faces in product(*(range(1, n + 1) for n in sides))]
    chance = random.Random(dice)
    for _ in range(20):
        ends = [sorted(chance.sample(totals, 2)) for _ in range(4)]
        rows = [TableRow(chance.choice("abc"), low, high) for low, high in ends]
        table = RollTable("T", dice, rows)
        first = [next((r for r in rows if r.low <= t <= r.high), None) for t in totals]
        counts = Counter(row.text if row else "" for row in first)
        assert table.odds == {said: F(n, len(totals)) for said, n in counts.items()}
        assert [table.row_for(t) for t in totals] == first
        assert table.row_for(-99) is table.row_for(999) is None


def test_ranges_as_books_print_them():
    table = RollTable("T", "d100", {"01-10": "a", "11\u201312": None, 13: UNDEAD, "96-00": "b"})
    assert table.odds == {"a": F(1, 10), "": F(84, 100), "Undead": F(1, 100), "b": F(1, 20)}
    table = RollTable("T", "2d6", {"3 or less": "a", "11+": "b"})
    assert table.odds == {"a": F(1, 12), "b": F(1, 12), "": F(5, 6)}


def test_weights_make_one_die():
    table = RollTable.weighted("Sky", {"rain": 2, "snow": 0, "clear": 64})
    assert (table.dice, table.odds) == ("1d66", {"rain": F(1, 33), "clear": F(32, 33)})
    assert RollTable.weighted("T", {"a": 0.3, "b": "7/10"}).odds == {"a": F(3, 10), "b": F(7, 10)}
    assert RollTable.weighted("T", ["a", "b", "a"]).odds == {"a": F(2, 3), "b": F(1, 3)}


@pytest.mark.parametrize(
    ("text", "totals", "asked", "wording"),
    [
        ("2d6 wolves", [7], [(2, 6)], "7 wolves"),
        ("d4+1 orcs and 1d4 + 2 rats", [2, 1], [(1, 4), (1, 4)], "3 orcs and 3 rats"),
        ("1d6x10 gp, 1d4 \u00d7 1,000 cp", [3, 2], [(1, 6), (1, 4)], "30 gp, 2000 cp"),
        ("1d4 - 2 asleep (1d6-1 hurt)", [4, 1], [(1, 4), (1, 6)], "4 - 2 asleep (0 hurt)"),
        ("1d6\u20131", [3], [(1, 6)], "2"),
        ("1d6 - 1 wolves (1d4 \u2013 2)", [3, 4], [(1, 6), (1, 4)], "2 wolves (2)"),
        ("(1d4 + 1) \u00d7 10 gp", [2], [(1, 4)], "30 gp"),
        ("10 x (2d4-1) feet, 1d100gp", [5, 7], [(2, 4), (1, 100)], "40 feet, 7gp"),
        ("2 + 1d4 {big} rats", [3], [(1, 4)], "5 {big} rats"),
        ("D6 orcs in D4 hours", [5, 2], [(1, 6), (1, 4)], "5 orcs in 2 hours"),
        ("a 2d6 foot pit, a d4-day wait", [7, 1], [(2, 6), (1, 4)], "a 7 foot pit, a 1-day wait"),
        ("2W6 Orks", [9], [(2, 6)], "9 Orks"),
    ],
)
def test_dice_in_a_row_are_rolled(text, totals, asked, wording):
    table = RollTable("T", "d6", {"1-6": text})
    assert rolled(table, 1, *totals) == ((text, wording), [(1, 6), *asked])


@pytest.mark.parametrize(
    "text",
    [
        "R2d2 and a 3d map",
        "Tomb in hex D7",
        "Tomb in hex d6",
        "The road from D4 leads to D12, and W6 is flooded",
        "Each hour roll a d6",
        "Roll 2d6 on the d20 table",
        "Lost on a 1 on 1d6",
        "Violet (#9400D3)",
        "Violet, or 9400D3",
        "Cave (level 3)",
    ],
)
def test_labels_and_instructions_are_left_as_written(text):
    assert rolled(RollTable("T", "d6", {"1-6": text}), 1) == ((text, text), [(1, 6)])


def test_a_template_says_what_is_rolled():
    gems = RollTable("Gems", "d2", [TableRow("jet", 1, 1, secret="Glass."), TableRow("opal", 2, 2)])
    row = TableRow("loot", 1, 2, UNDEAD, also=[gems], template="{0} on {{d6}} with {1:d3}, {d8} gp")
    totals = [1, 2, 2, 1, 2, 5]
    assert rolled(RollTable("T", "d2", [row]), *totals)[0] == (
        "loot",
        "a wight on {d6} with jet, opal, 5 gp",
    )
    table = RollTable("T", "d2", [TableRow("Loot", 1, 2, gems, also=[gems], secret="Cursed.")])
    ones = lambda roll: Rolled(roll, (), 1, None)  # noqa: E731
    assert roll_on(table, "test", ones) == ("Loot", "Loot: jet, jet", "Cursed. Glass. Glass.")


def test_a_row_leads_on():
    table = RollTable("T", "d66", {"21-26": UNDEAD})
    dice = [(1, 6), (1, 6), (1, 2), (1, 4)]
    assert rolled(table, 2, 5, 1, 3) == (("Undead", "Undead: 4 ghouls"), dice)
    assert rolled(table, 5, 2)[0] == ("", "")


def test_rows_are_bound_to_a_cr():
    dragons = RollTable("Dragons", "d2", [TableRow("red", 1, 2, min_cr=10)])
    rows = [TableRow("rats", 2, 6, max_cr=2), TableRow("ogre", 7, 7), TableRow("", 8, 9, dragons)]
    table = RollTable("T", "2d6", rows)
    assert table.for_cr(2).odds == {"rats": F(15, 27), "ogre": F(6, 27), "": F(6, 27)}
    assert table.for_cr(10).odds == {"ogre": F(6, 21), "Dragons": F(9, 21), "": F(6, 21)}
    assert dragons.for_cr(10) is dragons
    both = RollTable(
        "T", "d2", [TableRow("rats", 1, 1), TableRow("", 2, 2, UNDEAD, also=[dragons])]
    )
    assert (both.for_cr(2).odds, both.for_cr(10)) == ({"rats": 1}, both)
    assert dragons.for_cr("1/2").odds == {"": 1}


def test_a_table_is_a_value():
    table = RollTable("T", "d6", {1: UNDEAD}, notes=["a typo"])
    table.odds.clear()
    twin = RollTable("T", "d6", [TableRow("Undead", 1, 1, UNDEAD)])
    assert {table} == {twin} == {pickle.loads(pickle.dumps(table))}
    assert sum(table.odds.values()) == 1


def nested(depth, width):
    table = UNDEAD
    for _ in range(depth):
        table = RollTable.weighted("T", [table] * width)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: RollTable("T", "six", {1: "a"}), "'six' is not dice"),
        (lambda: RollTable("T", "6", {1: "a"}), "has no dice"),
        (lambda: RollTable("T", "d6", {"rain": 2}), "RollTable.weighted"),
        (lambda: RollTable("T", "d6", {7: "a"}), "never gives"),
        (lambda: RollTable("T", "d6", {"4-2": "a"}), "lower number first"),
        (lambda: RollTable("T", "d6", ["a"]), "TableRow"),
        (lambda: RollTable("T", "d6", {}), "0 rows"),
        (lambda: RollTable("T", "101d6", {200: "a"}), "at most 100 dice"),
        (lambda: RollTable("T", "d1000001", {1: "a"}), "1,000,000 sides"),
        (lambda: RollTable("T", "9d6", [TableRow("a", 9, 9, min_cr=1)]), "bound to a CR"),
        (lambda: TableRow("5000d6 bees", 1, 1), "1,000 dice"),
        (lambda: TableRow("a", 1, 1, template="{"), "stray brace"),
        (lambda: TableRow("a", 1, 1, template="{six}"), "'six' is not dice"),
        (lambda: TableRow("a", 1, 1, UNDEAD, template="{1}"), "uses table 1"),
        (lambda: TableRow("a", 1, 1, also=[UNDEAD]), "no then="),
        (lambda: RollTable("T", "d2", [TableRow("", 1, 1, UNDEAD, template="{0:d2000}")]), "1,000"),
        (lambda: RollTable.weighted("T", {"a": 0}), "above 0"),
        (lambda: RollTable.weighted("T", {"a": 10**6, "b": 1}), "Round them"),
        (lambda: nested(10, 1), "11 tables deep"),
        (lambda: nested(5, 10), "rows in all"),
    ],
)
def test_bad_tables_are_refused(build, message):
    with pytest.raises(HexjourneyError, match=message):
        build()
