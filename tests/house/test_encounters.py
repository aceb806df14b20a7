import pytest
from helpers import party, play, refuses
from house.scenes import FUNGAL, notes, ruled

import hexjourney as hj
from hexjourney import formats, render
from hexjourney.house import Encounters


def always(what):
    return hj.RollTable("Met", "d20", {"1-20": what})


def met(rule, land, watch=1):
    checks = [1] * (watch - 1) + [20]
    return notes(play(ruled(f"{land} " * 5, rule), encounter=checks))


@pytest.mark.parametrize(
    "name", ["mountains", " MOUNTAINS", "Mountain", "Random Mountain Encounters", "mountain_table"]
)
def test_a_name_finds_its_terrain(name):
    assert met(Encounters({name: always("ogre"), "Loot": always("gem")}), "mountains") == [
        "Met: ogre"
    ]


@pytest.mark.parametrize(
    ("land", "watch", "what"),
    [
        ("forest", 3, "deer"),
        ("forest", 4, "owl"),
        ("hills", 3, "goat"),
        ("hills", 4, "wight"),
        ("swamp", 6, "frog"),
        ("desert", 1, "pedlar"),
        ("desert", 6, "ghost"),
    ],
)
def test_terrain_comes_before_the_time_of_day(land, watch, what):
    day = {"Forest": "deer", "Forest (night)": "owl", "Hills by day": "goat", "swamp": "frog"}
    tables = {name: always(it) for name, it in (day | {"default": "pedlar"}).items()}
    rule = Encounters(tables, night={"hills": always("wight"), "default": always("ghost")})
    assert met(rule, land, watch) == [f"Met: {what}"]


def test_the_gm_has_it_in_the_decision_and_players_never_do():
    tables = formats.read_tables("## Forest\n| d4 | What |\n|-|-|\n| 1-4 | 2d6 wolves |\n")
    asked = []
    dice = hj.ScriptedDice(encounter=[20], default=3)
    day = hj.travel_day(ruled("forest " * 5, Encounters(tables)), dice, decide=asked.append)
    assert "6 wolves" in asked[0].prompt
    assert [note.text for note in asked[0].events] == ["Forest: 6 wolves"]
    assert "wolves" not in render.log([day], audience="players") + repr(hj.players_view(day))


@pytest.mark.parametrize(("level", "what"), [(2, "rats"), (9, "a giant")])
def test_rows_go_by_the_total_cr(level, what):
    rows = [hj.TableRow("rats", 1, 3, max_cr=4), hj.TableRow("a giant", 4, 6, min_cr=5)]
    who = hj.Party([hj.Unit.pc("Mira", level, survival=10)])
    expedition = ruled("hills " * 5, Encounters(hj.RollTable("Met", "d6", rows)), who=who)
    day = hj.travel_day(expedition, hj.ScriptedDice(encounter=[20], default=1))
    assert notes(day) == [f"Met: {what}"]


@pytest.mark.parametrize("key", [FUNGAL, "Fungal"])
def test_a_terrain_of_the_gms_own(key):
    rules = hj.Rules(house=[Encounters({key: always("spores")})])
    expedition = hj.Expedition(party(), hj.Route.from_terrains([FUNGAL] * 5), 9, rules)
    assert notes(play(expedition, encounter=[20])) == ["Met: spores"]


def test_a_name_that_fits_nothing_is_never_silent():
    with refuses(r"'forrest'.*Did you mean 'forest'\?"):
        Encounters({"Forrest": always("deer")})
    rule = Encounters({"Fortress": always("guards")}, terrains=["Fortress"])
    assert met(rule, "forest") == ["No encounter table is for forest by day."]
    assert notes(play(ruled("forest " * 5, rule), encounter=[20]), "players") == []


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({}, "no tables"),
        ({"hills": "goats"}, "RollTable, not 'goats'"),
        ([always("goat")], "must be a dict"),
        ({"hills": always("goat"), "Hills": always("ram")}, "'hills' twice"),
        ({"hills": always("goat"), "Hill encounters": always("ram")}, "same place and time"),
    ],
)
def test_bad_tables(tables, message):
    with refuses(message):
        Encounters(tables)


def test_a_large_table_costs_a_forecast_no_branches():
    rule = Encounters(hj.RollTable.weighted("Met", [f"thing {i}" for i in range(5000)]))
    odds = hj.forecast(ruled("hills " * 4, rule), budget=2000)
    assert odds.encounters == pytest.approx(8 * 3 / 20)
