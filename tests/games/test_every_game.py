"""What all four games do alike."""

import json

import pytest
from attrs import evolve
from helpers import EXAMPLES, finish, refuses
from playing import GAMES, JUNGLE, across, pcs

import hexjourney as hj
from hexjourney import formats, games, house, render, saves, strategies

each_game = pytest.mark.parametrize("rules", [games.by_name(name) for name in GAMES], ids=GAMES)
VALE = formats.read_map((EXAMPLES / "vale.txt").read_bytes())


@pytest.mark.many_cases
@each_game
def test_it_keeps_a_house_rules_promises(rules):
    strategies.check_house_rule(rules, examples=3)


@pytest.mark.slow
@each_game
def test_it_keeps_them_on_many_journeys(rules):
    strategies.check_house_rule(rules, examples=40, seed=1, marks={"season": "winter"})


@each_game
def test_a_newcomer_plans_outfits_and_plays_with_no_seed(rules):
    party = pcs(2)
    route = hj.plan_route(party, VALE, "Saltmouth", "Dunwell", rules=rules)
    trip, bill = hj.outfit(party, route, rules=rules)
    assert f"not those of {rules.game}" in str(bill)
    assert "leaves out days of rest" in str(hj.itinerary(trip)[-1])
    days = list(hj.travel(trip, hj.RandomDice(), world=VALE))
    assert "Secret" not in render.log(days, audience="players")
    # Only in fifth edition can a party that is unlucky enough starve on the way.
    ends = ("arrived", "collapsed") if rules.collapse_level else ("arrived",)
    assert days[-1].expedition.status in ends


@each_game
def test_a_day_saved_at_every_pause_needs_no_registering(rules):
    trip = across("hills", rules, pcs(2), food=1, marks={"season": "winter"})
    step = finish(
        hj.begin_day(trip), hj.SeededDice(3), between=lambda it: saves.loads(saves.dumps(it))
    )
    unbroken = hj.travel_day(trip, hj.SeededDice(3))
    assert (step.expedition, step.events) == (unbroken.expedition, unbroken.events)


@each_game
def test_explorers_roam_for_a_week(rules):
    def wander(decision):
        if decision.purpose != "heading":
            return None
        return next(it for it in VALE.neighbours(decision.about) if "land" in it.terrain.admits)

    trip = hj.Expedition(pcs(2), VALE.route(["Crossing"]), 30, rules, exploring=True)
    dice = hj.SeededDice(2)
    for _ in range(7):
        trip = hj.travel_day(trip, dice, decide=wander, world=VALE).expedition
    assert trip.day == 7 and trip.position >= 2


@pytest.mark.parametrize("name", GAMES[1:])
def test_the_log_has_nothing_of_the_standard_game(name):
    trip = across("forest", games.by_name(name), pcs(2), steps=30, food=1)
    log = render.log(hj.travel(trip, hj.SeededDice(1)), audience="gm")
    assert [
        it for it in ("DC", "Survival", "Watch ", "exhaustion 1", "navigation") if it in log
    ] == []


@pytest.mark.parametrize("name", games.NAMES)
def test_more_house_rules_come_after_the_games_own(name):
    water = house.Water()
    assert games.by_name(name, house=[water]).house == (*games.by_name(name).house, water)


def test_a_wrong_name_or_tag_is_refused_with_the_right_one():
    with refuses("The game.*'cairn'"):
        games.by_name("carin")
    text = saves.dumps(games.cairn())
    assert json.loads(text)["value"]["house"][0] == {"type": "games.CairnWatches"}
    with refuses("games.CairnWatches", hj.SaveError):
        saves.loads(text.replace("CairnWatches", "CairnWatch"))


def test_food_is_dealt_one_day_at_a_time_to_whoever_has_least():
    for had in ([0, 0, 0], [5, 0, 2], [1, 9, 1], [3, 2, 2]):
        party = hj.Party([hj.Unit.pc(str(n), 1, rations=it) for n, it in enumerate(had)])
        dealt = list(had)
        for days in range(25):
            gains = {str(n): {"rations": it - had[n]} for n, it in enumerate(dealt) if it > had[n]}
            assert party.share_rations(days) == gains
            dealt[dealt.index(min(dealt))] += 1
    guards = hj.Party([hj.Unit.npc("Guards", 1, 3)], leader="Guards")
    assert guards.share_rations(2) == {"Guards": {"rations": 2}}


def test_the_nearest_terrain():
    listed = ["grassland", "coastal", "mountains"]
    nearest = [hj.TERRAINS[it].nearest(listed).name for it in ("urban", "ocean", "arctic")]
    assert nearest == listed
    assert hj.Terrain("coastal", 30, 30).nearest(listed).name == "coastal"
    with refuses("among none"):
        JUNGLE.nearest([])


def test_rules_can_lend_an_unlisted_terrain_the_checks_of_the_nearest():
    listed = [
        evolve(hj.TERRAINS["swamp"], forage_dc=3, encounter_threshold=5),
        hj.TERRAINS["urban"],
    ]
    lent = evolve(JUNGLE, forage_dc=3, navigation_dc=13, encounter_threshold=5)
    assert hj.Rules(terrains=listed, nearest_terrains=True).terrain(JUNGLE) == lent
    assert hj.Rules(terrains=listed).terrain(JUNGLE) == JUNGLE
