"""A file's tables just work, and a rule that could use none of them is refused when it is made."""

import pytest
from helpers import play, refuses
from house.scenes import notes, ruled

import hexjourney as hj
from hexjourney import formats, house


def file_of(**rows):
    parts = [f"## {name}\n| d20 | What |\n|-|-|\n| 1-20 | {row} |\n" for name, row in rows.items()]
    return formats.read_tables("\n".join(parts).replace("_", " "))


def weather(rule, **marks):
    return play(ruled("hills " * 4, rule, marks=marks)).expedition.marks["weather"]


def met(rule, land="hills"):
    return notes(play(ruled(f"{land} " * 4, rule), encounter=[20]))


@pytest.mark.parametrize("name", ["Weather", "Skies_over_the_Fen", "Winter"])
@pytest.mark.parametrize("marks", [{}, {"season": "summer"}, {"season": "monsoon"}])
def test_one_weather_table_is_for_every_season(name, marks):
    assert weather(house.Weather(file_of(**{name: "drizzle"})), **marks) == "drizzle"


@pytest.mark.parametrize("name", ["Fall", "Autumn", "Fall_weather", "Weather_(autumn)"])
@pytest.mark.parametrize("season", ["autumn", "Fall"])
def test_fall_is_autumn(name, season):
    tables = file_of(Spring="showers", **{name: "gales"})
    assert weather(house.Weather(tables), season=season) == "gales"
    assert weather(house.Weather(tables, season=season)) == "gales"
    assert weather(house.Weather(), season=season) in ("clear", "rain", "fog", "storm")


def test_weather_with_no_table_for_a_season_is_refused():
    tables = file_of(Dry="dust", Wet="floods")
    with refuses("'dry', 'wet' is for a season.*season="):
        house.Weather(tables)
    assert weather(house.Weather(tables, season="Dry")) == "dust"
    assert weather(house.Weather(tables, season="Dry"), season="wet") == "floods"


def test_a_season_with_no_table_is_named():
    with refuses("season.*'winter'", hj.HouseRuleError):
        weather(house.Weather(file_of(Spring="showers", Fall="gales")), season="winter")


@pytest.mark.parametrize(
    "name",
    [
        "Wilderness",
        "Random_encounters",
        "Things_on_the_Old_Road",
        "Monsters",
        "Beasts",
        "Forests_of_Doom",
    ],
)
def test_one_encounter_table_is_for_anywhere(name):
    assert met(house.Encounters(file_of(**{name: "wolves"})))[0].endswith(": wolves")


@pytest.mark.parametrize("text", ["1. wolves\n2. wolves\n", "d4,What\n1-4,wolves\n"])
def test_so_is_one_with_no_name(text):
    rule = house.Encounters(formats.read_tables(text))
    day = hj.travel_day(ruled("hills " * 4, rule), hj.ScriptedDice(encounter=[20], default=1))
    assert notes(day)[0].endswith(": wolves")


def test_one_that_is_named_for_a_terrain_keeps_to_it():
    rule = house.Encounters(file_of(Forest="wolves"))
    assert met(rule, "forest") == ["Forest: wolves"]
    assert met(rule, "hills") == ["No encounter table is for hills by day."]


def test_a_pair_for_day_and_night_with_no_place_is_for_anywhere():
    rule = house.Encounters(file_of(Wilderness_by_day="deer", Wilderness_by_night="owls"))
    day = play(ruled("hills " * 4, rule), encounter=[20, 1, 1, 20])
    assert [note.split(": ")[1] for note in notes(day)] == ["deer", "owls"]


def test_several_encounter_tables_that_are_for_no_place_are_refused():
    with refuses("'loot', 'rumours' is for a terrain.*terrains="):
        house.Encounters(file_of(Loot="gems", Rumours="lies"))
