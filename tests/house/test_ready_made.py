"""What holds for every ready-made rule."""

import json
import pickle

import attrs
import jsonschema
import pytest
from helpers import party, trip
from house.scenes import FUNGAL, ruled

import hexjourney as hj
from hexjourney import host, house, saves, strategies

MET = hj.RollTable("Met", "d6", {"1-4": "2d6 wolves", 5: "a bear"})
SKY = hj.RollTable.weighted("Sky", {"Sun": 2, "Hail": 1})
RULES = [
    house.Encounters({"Forest": MET, FUNGAL: MET}, night=MET),
    house.Weather(),
    house.Weather(SKY, after={"hail": SKY}, kinds={"hail": house.WeatherKind(pace=0.5, water=0)}),
    house.Ground(),
    house.Ground({"hills": "1/2", FUNGAL: 2}, unless=["road"], darkness=0, encumbered=1, speed=30),
    house.ForcedMarch(),
    house.ForcedMarch(hours=2),
    house.Exhaustion(),
    house.Exhaustion(2014),
    house.Water(),
    house.Water(1, sources=["Forest", FUNGAL], rivers=False),
    house.RolledDrift(),
]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: type(rule).__name__)


@pytest.mark.many_cases
@each_rule
def test_it_is_a_value_that_saves_with_no_registering(rule):
    text = saves.dumps(rule)
    jsonschema.validate(json.loads(text), saves.schema())
    copies = saves.loads(text), attrs.evolve(rule), pickle.loads(pickle.dumps(rule))
    assert {rule, *copies} == {rule}


def test_a_host_gives_them_as_plain_json():
    given = [
        {"type": "house.Weather"},
        {"type": "house.Ground", "pace": {"hills": "1/2"}},
        {"type": "house.Exhaustion", "edition": 2014},
        {"type": "house.Water", "days": 3, "sources": ["forest"]},
        {"type": "house.ForcedMarch", "hours": 1},
    ]
    rules = [
        house.Weather(),
        house.Ground(pace={"hills": "1/2"}),
        house.Exhaustion(2014),
        house.Water(3, sources=["forest"]),
        house.ForcedMarch(1),
    ]
    plain = trip("hills forest", party(survival=5))
    state = saves.to_dict(plain)["value"] | {"rules": {"house": given}}
    command = {"type": "Call", "function": "forecast", "args": {"expedition": state}}
    reply = json.loads(host.call(json.dumps(command)))
    odds = hj.forecast(attrs.evolve(plain, rules=hj.Rules(house=rules)))
    assert reply["ok"], reply
    assert dict(map(tuple, reply["value"]["days"])) == odds.arrival != hj.forecast(plain).arrival


@pytest.mark.slow
@each_rule
def test_it_keeps_a_house_rules_promises(rule):
    strategies.check_house_rule(rule, examples=12)


@pytest.mark.slow
def test_with_six_on_the_forecast_agrees_with_play():
    rules = [
        house.Water(1),
        house.Weather(),
        house.Ground({"hills": "1/2"}),
        house.Encounters(MET),
        house.ForcedMarch(1),
        house.Exhaustion(2014),
    ]
    expedition = ruled("hills hills", *rules, who=party(), food=3, marks={"season": "summer"})
    odds = hj.forecast(expedition)
    # With a decide function, every day is played in full.
    played = hj.simulate(expedition, 1500, decide=lambda decision: None)
    assert 0.05 < odds.collapse < 0.95
    assert played.collapse == pytest.approx(odds.collapse, abs=4 * played.error(odds.collapse))
    assert played.mean == pytest.approx(odds.mean, abs=4 * played.mean_error)


def test_an_encounter_table_goes_by_the_words_that_maps_use():
    def met(land, *names):
        tables = {name: hj.RollTable.weighted(name, ["something"]) for name in names}
        route = hj.Route.from_terrains([land, land])
        rules = hj.Rules(house=[house.Encounters(tables)])
        trip = hj.Expedition(hj.Party([hj.Unit.pc("Mira", 1, survival=9)]), route, 1, rules)
        day = hj.travel_day(trip, hj.ScriptedDice(default=20))
        return next(event.topic for event in day.events if isinstance(event, hj.events.Note))

    assert met("swamp", "Default", "Marshes") == "Marshes"
    assert met("coastal", "Coast encounters") == "Coast encounters"
    assert met("forest", "Woods", "Forest") == "Forest"
    assert met("hills", "Default", "Hill giants") == "Default"
    with pytest.raises(hj.HexjourneyError, match="could both be for forest"):
        met("forest", "Woods", "Jungle")
