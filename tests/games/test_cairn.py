from fractions import Fraction

import pytest
from helpers import only, rolls
from playing import (
    FLYERS,
    JUNGLE,
    RIDERS,
    SAILORS,
    across,
    choosing,
    counts,
    first_day,
    pcs,
    rations,
    told,
)

import hexjourney as hj
from hexjourney import games

RULES = games.cairn()


def day_of(trip, actions="", cost="", world=None, headings="", weather=1, **faces):
    """A 4 is not lost and no encounter. A 1 is weather that does nothing."""
    dice = hj.ScriptedDice(default=4, weather=[weather], **faces)
    decide = choosing(action=actions, weather_cost=cost, heading=headings)
    return hj.travel_day(trip, dice, decide=decide, world=world)


@pytest.mark.parametrize(("way", "path"), [("road", 0), ("trail", 1), (None, 2), ("river", 2)])
@pytest.mark.parametrize(
    ("land", "terrain"),
    [
        *((land, 0) for land in ("grassland", "urban", "coastal")),
        *((land, 1) for land in ("forest", "desert", "hills")),
        *((land, 2) for land in ("mountains", "swamp", "underdark", JUNGLE)),
    ],
)
def test_a_step_takes_a_watch_and_its_penalties(way, path, land, terrain):
    assert first_day(across(land, RULES, ways=way)) == Fraction(2, 1 + path + terrain)


def test_mounts_and_ships():
    assert first_day(across("grassland", RULES, RIDERS, ways="trail")) == 1
    flown = day_of(across("swamp", RULES, FLYERS))
    assert (flown.expedition.position, rolls(flown, "lost")) == (2, [])
    sailors = SAILORS.edit("Mira", counts={"Fatigue": 1})
    sailed = day_of(across("ocean", RULES, sailors, hex_miles=6), weather=6)
    assert (sailed.expedition.position, counts(sailed)) == (4, [{}])
    assert day_of(sailed.expedition, weather=6).expedition.position == 4


@pytest.mark.parametrize(("way", "chance"), [("trail", 2), (None, 3)])
def test_getting_lost_spends_the_watch_and_the_check_is_made_again(way, chance):
    trip = across("mountains", RULES, ways=way)
    day = day_of(trip, lost=[chance, chance + 1])
    assert [it.success for it in rolls(day, "lost")] == [True, False]
    assert day.expedition.position == first_day(trip) / 2
    assert not rolls(day_of(day.expedition), "lost")


def test_explorers_check_for_the_path_that_they_really_take():
    lands = [hj.Hex(at, "grassland") for at in ("0101", "0102", "0103")]
    world = hj.HexMap(lands, roads=[["0102", "0101"]])
    trip = hj.Expedition(pcs(), world.route(["0102"]), 5, RULES, exploring=True)
    day = day_of(trip, "explore travel", world=world, headings="N S")
    assert [it.roll.dc for it in rolls(day, "lost")] == [3]


@pytest.mark.parametrize(
    ("season", "row"),
    [
        ("spring", "nice fair fair unpleasant inclement extreme"),
        ("summer", "nice nice fair unpleasant inclement extreme"),
        ("autumn", "fair fair unpleasant inclement inclement extreme"),
        ("winter", "fair unpleasant inclement inclement extreme extreme"),
    ],
)
def test_the_weather_of_each_season(season, row):
    trip = across("grassland", RULES, marks={"season": season})
    days = [day_of(trip, weather=face) for face in range(1, 7)]
    assert [day.expedition.marks["weather"] for day in days] == row.split()


@pytest.mark.parametrize(
    ("face", "cost", "steps", "fatigue"),
    [
        (3, "", 2, 0),
        (4, "", 1, 0),
        (4, "fatigue", 2, 1),
        (5, "", 0.5, 0),
        (5, "fatigue", 1, 1),
        (6, "", 0.5, 1),
    ],
)
def test_what_bad_weather_costs(face, cost, steps, fatigue):
    day = day_of(across("grassland", RULES, ways="road"), "camp travel travel", cost, weather=face)
    assert (day.expedition.position, counts(day)[0].get("Fatigue", 0)) == (steps, fatigue)
    assert first_day(day.expedition) >= Fraction(3, 2)


def test_extreme_weather_twice_running_stops_travel_until_it_breaks():
    day = day_of(across("grassland", RULES, ways="road"), weather=6)
    for _ in range(2):
        day = day_of(day.expedition, weather=6)
        assert (day.expedition.marks["weather"], day.expedition.position) == ("catastrophic", 0.5)
    assert day_of(day.expedition).expedition.position == 2


def test_a_day_without_camp_tires_and_makes_the_next_days_terrain_harder():
    day = day_of(
        across("grassland", RULES, ways="road"), "travel travel travel", event=[2, 3, 1, 1]
    )
    assert (day.expedition.position, counts(day)) == (3, [{"Fatigue": 1}])
    assert [it.watch for it in only(day, hj.Encounter)] == [3, 3]
    after = day_of(day.expedition)
    assert (after.expedition.position, counts(after)) == (4, [{}])
    assert day_of(after.expedition).expedition.position == 6


def test_nothing_is_harder_than_perilous():
    trip = across("forest", RULES, ways="road", marks={"missed_camp": True})
    assert day_of(trip, cost="fatigue", weather=5).expedition.position == Fraction(2, 3)


def test_camp_clears_no_fatigue_on_a_day_without_food():
    day = day_of(across("grassland", RULES, pcs(counts={"Fatigue": 2}), food=0))
    assert (counts(day), rations(day)) == ([{"Fatigue": 3}], [12])


@pytest.mark.parametrize(("count", "sides"), [(1, 4), (2, 6), (4, 10), (5, 12), (6, 12)])
def test_the_supply_die_grows_with_the_party(count, sides):
    who = hj.Party([hj.Unit.pc(f"PC {n}", 1) for n in range(count)])
    day = day_of(across("grassland", RULES, who), "supply", rations=[2])
    assert (rolls(day, "rations")[0].roll.sides, sum(rations(day))) == (sides, 6)


def test_exploring_finds_one_feature_a_watch():
    features = [hj.Feature(name, 30) for name in ("a cave", "a well", "a tomb")]
    route = hj.Route([hj.Hex("0101", "hills", features=features), hj.Hex("0102", "hills")])
    day = day_of(hj.Expedition(pcs(), route, 5, RULES), "explore explore")
    assert [it.name for it in day.expedition.found] == ["a cave", "a well"]


def test_only_the_gm_hears_of_events():
    day = day_of(across("grassland", RULES), event=[2, 6, 4])
    assert [line for line in told(day, "gm") if "Event" in line] == [
        f"Secret: Event: {word}." for word in ("sign", "discovery", "loss")
    ]
    assert not {"sign", "discovery", "loss", "event"} & set(" ".join(told(day)).lower().split())


def test_the_odds_of_one_step():
    odds = hj.forecast(across("grassland", RULES, steps=1, ways="road"))
    # In spring, half of days arrive in the morning and a sixth in the afternoon. The rest get half
    # way, and finish on any later day that is not catastrophic, which follows 1 in 36 first days.
    assert odds.arrival[1] == pytest.approx(2 / 3)
    assert odds.arrival[2] == pytest.approx(1 / 3 - 1 / 36)
    trail = hj.forecast(across("grassland", RULES, steps=1, ways="trail"))
    assert trail.arrival[1] == pytest.approx(1 / 2 * 4 / 6)
