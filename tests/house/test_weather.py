from fractions import Fraction

import pytest
from helpers import party, play, refuses, rolls
from house.scenes import notes, ruled

import hexjourney as hj
from hexjourney import render
from hexjourney.house import Weather, WeatherKind

SKY = hj.RollTable.weighted("The GM's sky", {"Sun": 2, "Gale": 1})
HALTING = {"gale": WeatherKind(pace=0)}


def test_days_of_no_progress_make_a_negative_binomial():
    odds = hj.forecast(ruled("hills " * 4, Weather(SKY, kinds=HALTING)), exact=True)
    for day in range(2, 12):
        assert odds.arrival[day] == (day - 1) * Fraction(2, 3) ** 2 * Fraction(1, 3) ** (day - 2)


def test_weather_follows_from_yesterdays():
    after = {"Gale": hj.RollTable.weighted("Then", {"sun": 1, "gale": 3})}
    expedition = ruled("hills hills", Weather(SKY, after=after, kinds=HALTING))
    odds = hj.forecast(expedition, exact=True).arrival
    assert [odds[1], odds[2], odds[3]] == [Fraction(2, 3), Fraction(1, 12), Fraction(1, 16)]
    assert hj.forecast(expedition.with_marks({"weather": "gale"})).arrival[1] == 0.25


@pytest.mark.parametrize(
    ("marks", "faces"), [({}, 18), ({"season": "Summer"}, 18), ({"season": "winter"}, 11)]
)
def test_the_temperate_seasons(marks, faces):
    odds = hj.forecast(ruled("grassland grassland", Weather(), marks=marks), exact=True)
    assert odds.arrival[1] == Fraction(faces, 20)


def test_players_see_the_weather_and_no_more():
    day = play(ruled("hills", Weather({"Doom": SKY}), marks={"season": "doom"}), weather=[3])
    assert notes(day, "players") == ["Weather: Gale"]
    assert dict(hj.players_view(day).expedition.marks) == {"weather": "Gale"}
    assert "GM's sky" not in render.log([day], audience="players")


def test_it_changes_only_the_rolls_that_it_names():
    gale = WeatherKind(modifiers={"Navigation": -2, "encounter": 1}, disadvantage=["navigation"])
    expedition = ruled("hills " * 3, Weather(SKY, kinds={"gale": gale}), who=party(), food=0)
    for face, changed in ((1, [(0, 1), (0, 1), (0, 1)]), (3, [(0, 1), (-2, 2), (1, 1)])):
        day = play(expedition, weather=[face])
        made = [rolls(day, purpose)[0].roll for purpose in ("forage", "navigation", "encounter")]
        assert [(roll.modifier, roll.count) for roll in made] == changed


def test_a_season_with_no_table():
    with refuses("'wintr'.*Did you mean 'winter'", hj.HouseRuleError):
        play(ruled("hills", Weather(), marks={"season": "wintr"}))
    day = play(ruled("hills", Weather(SKY), marks={"season": "monsoon"}), weather=[1])
    assert day.expedition.marks["weather"] == "Sun"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Weather({}), "no tables"),
        (lambda: Weather(SKY, kinds={"gail": WeatherKind()}), "Did you mean 'gale'"),
        (lambda: Weather(SKY, after={"snow": SKY}), "Weather.after.*'snow'"),
        (lambda: Weather(SKY, kinds={"gale": 0.5}), "WeatherKind, not 0.5"),
        (lambda: WeatherKind(pace=-1), "WeatherKind.pace"),
        (lambda: WeatherKind(water=1.5), "WeatherKind.water"),
        (lambda: WeatherKind(modifiers={"navigate": -2}), "Did you mean 'navigation'"),
        (lambda: WeatherKind(disadvantage="forage"), "Expected a list"),
    ],
)
def test_bad_weather(build, message):
    with refuses(message):
        build()
