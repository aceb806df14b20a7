"""Whatever plans or prices a journey goes by the house rules, as play does."""

import math
import random
from collections import Counter

import attrs
import pytest
from helpers import only, party, words_in
from ready_made import any_marks, any_party, any_rules, any_world

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import house, render

WINTER = {"rules": hj.Rules(house=[house.Weather()]), "marks": {"season": "winter"}}


def fields(steps):
    return hj.Route.from_terrains(["grassland"] * (steps + 1))


def played(trip, runs, world=None):
    dice = hj.SeededDice(1)
    return [list(hj.travel(trip, dice, world=world)) for _ in range(runs)]


def winter_days(steps, confidence):
    """Of 20 winter days, 11 cover two hexes, 7 of snow cover one and 2 of blizzard cover none."""
    on, days = Counter({0: 1.0}), 0
    while on[steps] < confidence:
        before, on, days = on, Counter(), days + 1
        for done, chance in before.items():
            for gained, share in ((2, 11), (1, 7), (0, 2)):
                on[min(done + gained, steps)] += chance * share / 20
    return days


def test_outfit_buys_for_a_winter_what_provisions_for_advises():
    assert winter_days(28, 0.95) == 23
    company = party(hj.Unit.npc("Guard", 0, 12), survival=5)
    trip, bill = hj.outfit(company, fields(28), **WINTER)
    assert (bill.days, trip.provision_days) == (23, 28)
    assert hj.provisions_for(trip).days == 23
    assert hj.outfit(company, fields(28), spare_days=2, **WINTER)[1].days == 25
    assert hj.outfit(company, fields(28))[1].days == 14


def test_a_team_cannot_live_off_the_land_in_weather_that_can_starve_it():
    team = party(survival=2)
    assert hj.live_off_the_land(team, fields(28))
    living = hj.live_off_the_land(team, fields(28), **WINTER)
    assert not living and living.hungry > 0.9
    assert "chance of going hungry" in str(living)
    # Passive Survival 17 meets DC 12 even with disadvantage.
    assert hj.live_off_the_land(party(survival=7), fields(28), **WINTER)


class FairDice:
    """The weather is clear, nothing is met, and every check passes."""

    def roll(self, request):
        return [1 if request.purpose in ("weather", "encounter") else request.sides] * request.count


def with_fair_luck(trip):
    """The days of a journey on which nothing goes wrong and nobody marches late."""
    usual_hours = {"forced_march": "0"}
    return list(hj.travel(trip, FairDice(), decide=lambda it: usual_hours.get(it.purpose)))


def days_taken(trip):
    """The days with fair luck, of which the last counts for as much of it as was travelled."""
    days = with_fair_luck(trip)
    return len(days) - 1 + only(days[-1], ev.Moved)[-1].hour / 8


def walks(world, path, end, steps):
    if path[-1] == end:
        yield path
    elif steps >= world.distance(path[-1], end):
        for near in world.neighbours(path[-1]):
            if near.at not in path:
                yield from walks(world, [*path, near.at], end, steps - 1)


def hold_against_play(seed, runs):
    luck = random.Random(seed)
    world, who = any_world(luck), any_party(luck, luck.randint(2, 7))
    terms = {
        "rules": any_rules(luck, water=99),
        "marks": any_marks(luck),
        "pace": luck.choice([None, None, "normal"]),
    }
    start, end = hj.Coord(1, luck.randint(1, 3)), hj.Coord(4, luck.randint(1, 3))
    route = hj.plan_route(who, world, start, end, objective="shortest", **terms)
    trip = hj.Expedition(who, route, 99, **terms)

    # A plan is what play comes to with fair luck.
    days = with_fair_luck(trip)
    stops = hj.itinerary(trip)
    assert [(it.day, it.position) for it in stops] == [
        (it.expedition.day, it.expedition.position) for it in days
    ]
    # Short days may go without a badge, but the last never does.
    assert max(badges(world, trip)) == len(days)
    if not who.lead.exhaustion:
        others = [attrs.evolve(trip, route=world.route(it)) for it in walks(world, [start], end, 4)]
        assert days_taken(trip) <= min(map(days_taken, others)) + 1e-9
    there = days[-1].expedition
    back = there.reroute(world.route(route.hexes[::-1]))
    modifiers = {pc.name: 0 for pc in who.pcs}
    assert hj.ways_home(there, modifiers=modifiers, path="arduous")[0].days == len(
        with_fair_luck(back)
    )

    # The odds and the stock are what play comes to with any luck.
    slack = 4 * math.sqrt(0.25 / runs)
    outfitted, bill = hj.outfit(who, route, world=world, **terms)
    odds = hj.forecast(trip, world=world)
    journeys = played(trip, runs, world)
    ends = [journey[-1].expedition for journey in journeys]
    for day in odds.arrival:
        share = sum(it.status == "arrived" and it.day <= day for it in ends) / runs
        foretold = sum(chance for when, chance in odds.days if when <= day)
        assert abs(share - foretold) <= slack + odds.margin
    if odds.arrives > 0.99:
        advised = hj.provisions_for(trip, world=world).days
        rolls_dice = any(
            not isinstance(it, house.Ground | house.Exhaustion) for it in trip.rules.house
        )
        assert bill.days == (advised if rolls_dice else len(days))
        assert outfitted.provision_days >= bill.days
        # The least that each journey had in stock shows how much of the 99 days it needed.
        needs = [
            99 - min(it.provision_days for day in journey for it in only(day, ev.Meal))
            for journey in journeys
        ]
        assert sum(need <= advised for need in needs) / runs >= 0.95 - 4 * math.sqrt(0.0475 / runs)
        assert sum(need < advised for need in needs) / runs <= 0.95 + 4 * math.sqrt(0.0475 / runs)
    living = hj.live_off_the_land(who, route, rules=terms["rules"], marks=terms["marks"])
    if living:
        unstocked = hj.Expedition(who, route, 0, terms["rules"], marks=terms["marks"])
        meals = [
            it.food
            for journey in played(unstocked, runs // 4, hj.HexMap(route.hexes[:1]))
            for day in journey
            for it in only(day, ev.Meal)
        ]
        assert "none" not in meals


def badges(world, trip):
    """The words that an expedition's map has and its bare route's lacks."""
    bare, marked = (
        Counter(words_in(render.map_svg(world, it, audience="gm"))) for it in (trip.route, trip)
    )
    return [int(words) for words in marked - bare if words.isdigit()]


@pytest.mark.many_cases
@pytest.mark.parametrize("seed", [0, 3, 4])
def test_every_plan_and_price_agrees_with_play(seed):
    hold_against_play(seed, runs=60)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_every_plan_and_price_agrees_with_much_play(seed):
    hold_against_play(seed, runs=400)
