"""A forecast is right or it refuses, whatever a house rule reads or does."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve
from benchmarks import inputs, peers
from helpers import party, refuses, trip
from own_rules import Storms, giving, house, rule

import hexjourney as hj
from hexjourney import srd

COIN = hj.Roll("coin", sides=2, dc=2, secret=True)
SKY = hj.RollTable.weighted("Sky", {"clear": 2, "rain": 1})
RIDERS = party(hj.Unit.pc("Osk", 1), srd.RIDING_HORSE.times(2))


def by_chance(moment, effect):
    return rule(**{moment: lambda table, now: effect(now) if table.check(COIN) else None})


def remount(now):
    unit = now.party.lead
    return hj.Effect(party=evolve(RIDERS, units=[unit, *RIDERS.units[1:]]))


RULES = {
    "storms": Storms(dc=4),
    "date": rule(pace=lambda now: Fraction(1, 2) if now.day == 2 else 1),
    "hex": rule(
        enter=lambda table, now: hj.Effect(then="camp") if now.hex.at.column == 4 else None
    ),
    "stock": rule(pace=lambda now: 1 if now.provision_days > 1 else Fraction(1, 2)),
    "weariness": rule(pace=lambda now: Fraction(1, 1 + now.party.lead.exhaustion)),
    "longer": by_chance("dawn", lambda now: hj.Effect(hours=12)),
    "late": by_chance("watch", lambda now: hj.Effect(hours=2)),
    "spoils": by_chance("dusk", lambda now: hj.Effect(provisions=-2)),
    "hunts": by_chance("enter", lambda now: hj.Effect(provisions=1)),
    "tires": by_chance("enter", lambda now: hj.Effect(exhaustion={"Mira": 2})),
    "restless": by_chance("dawn", lambda now: hj.Effect(recover=False)),
    "remounts": by_chance("enter", remount),
    "ambush": by_chance("lost", lambda now: hj.Effect(encounter=True, provisions=-1)),
    "flees": by_chance("encounter", lambda now: hj.Effect(then="halt")),
    "shelters": giving("encounter", then="camp"),
    "flags": rule(
        dawn=lambda table, now: hj.Effect(marks={"one": True if table.check(COIN) else 1}),
        pace=lambda now: 1 if now.marks.get("one") is True else 2,
    ),
    "sky": rule(
        dawn=lambda table, now: hj.Effect(shown={"sky": table.pick(SKY)}),
        pace=lambda now: 0 if now.marks.get("sky") == "rain" else 1,
    ),
    "streak": rule(
        dusk=lambda table, now: hj.Effect(marks={"old": now.marks.get("new", 0)}),
        dawn=lambda table, now: hj.Effect(marks={"new": int(table.check(COIN))}),
        pace=lambda now: 1 + ("old" in now.marks and now.marks["old"]),
    ),
    "all marks": rule(
        enter=lambda table, now: hj.Effect(marks={"ab"[table.check(COIN)]: 1}),
        pace=lambda now: 1 + sum(now.marks.values()),
    ),
    "lost": rule(adjust=lambda roll, now: True if now.lost and roll.dc == 2 else roll),
}


class EveryFace:
    """Dice that, run after run, go through every way that the faces can fall."""

    def __init__(self):
        self.untried = [[]]

    def __iter__(self):
        while self.untried:
            self.faces, self.used, self.chance = self.untried.pop(), 0, Fraction(1)
            yield self

    def roll(self, request):
        if self.used == len(self.faces):
            self.untried += [[*self.faces, face] for face in range(2, request.sides + 1)]
            self.faces.append(1)
        self.used, self.chance = self.used + 1, self.chance / request.sides
        return [self.faces[self.used - 1]]


def on_a_coin(roll, now):
    return evolve(roll, sides=2, modifier=0, dc=2) if roll.sides == 20 else roll


@pytest.mark.many_cases
@pytest.mark.parametrize("forfeits", [False, True])
@pytest.mark.parametrize("name", RULES)
def test_it_equals_every_way_that_play_can_go(name, forfeits):
    """With coins for dice, each day can be played every way, and its ends merged by value."""
    rules = house(
        rule(adjust=on_a_coin),
        RULES[name],
        watches=2,
        creature_hours=16,
        collapse_level=3,
        lost_forfeits_day=forfeits,
    )
    journey = trip("hills hills hills swamp hills", ways=[None] * 4 + ["road"], food=3, rules=rules)
    going, ends = {(journey, ""): Fraction(1)}, Counter()
    for _ in range(5):
        dawns, going = going, Counter()
        for (dawn, _), chance in dawns.items():
            for dice in EveryFace():
                dusk = hj.travel_day(dawn, dice).expedition
                if dusk.status == "travelling":
                    going[dusk, repr(dusk.marks)] += chance * dice.chance
                else:
                    ends[dusk.status, dusk.day] += chance * dice.chance
    odds = hj.forecast(journey)
    for day in range(1, 6):
        assert odds.arrival.get(day, 0) == pytest.approx(ends["arrived", day], abs=1e-12)
    for status, chance in (("collapsed", odds.collapse), ("halted", odds.halted)):
        so_far = sum(ends[status, day] for day in range(1, 6))
        assert so_far - 1e-12 <= chance <= so_far + sum(going.values()) + 1e-12


@pytest.mark.many_cases
@pytest.mark.parametrize("name", RULES)
def test_its_tallies_agree_with_play_and_with_sampling(name):
    journey = trip("hills hills swamp hills", food=3, rules=house(RULES[name]))
    odds = hj.forecast(journey)
    for runs, decide in ((4000, None), (600, lambda decision: None)):
        seen = hj.simulate(journey, runs, decide=decide)
        for chance in ("arrives", "out_of_provisions", "hungry", "collapse", "halted"):
            expected = getattr(odds, chance)
            assert abs(getattr(seen, chance) - expected) <= 4.5 * seen.error(expected) + 2 / runs
        assert (seen.encounters, seen.days_lost) == pytest.approx(
            (odds.encounters, odds.days_lost), rel=0.15
        )


@pytest.mark.many_cases
@pytest.mark.parametrize("name", ["storms", "date", "stock", "spoils", "hunts", "remounts", "sky"])
def test_the_stock_asked_for_is_the_least_that_is_sure_enough(name):
    journey = trip("hills hills swamp hills", party(survival=1), rules=house(RULES[name]))
    days = hj.provisions_for(journey, 0.9).days
    risks = [hj.forecast(evolve(journey, provision_days=it)) for it in (days - 1, days)]
    assert risks[0].out_of_provisions > 0.1 >= risks[1].out_of_provisions
    sampled = hj.provisions_for(journey, 0.9, runs=2000)
    assert (abs(sampled.days - days) <= 1, sampled.working[-1][0]) == (True, "Sampled")


@pytest.mark.parametrize(
    "dice",
    [
        {"sides": 6, "count": 2, "dc": 7},
        {"sides": 4, "count": 3, "modifier": -1, "dc": 5, "under": True},
        {"sides": 6, "dc": 2, "under": True, "advantage": True},
        {"sides": 8, "dc": 4, "disadvantage": True},
    ],
    ids=str,
)
def test_the_odds_of_any_dice(dice):
    roll = hj.Roll("omen", **dice)
    edge = roll.advantage or roll.disadvantage
    throws = list(product(range(1, roll.sides + 1), repeat=2 if edge else roll.count))
    totals = [(min if edge else sum)(faces) + roll.modifier for faces in throws]
    hits = sum(total <= roll.dc if roll.under else total >= roll.dc for total in totals)
    omen = rule(dawn=lambda table, now: hj.Effect(then="halt") if table.check(roll) else None)
    odds = hj.forecast(trip("grassland", rules=house(omen)), exact=True)
    assert odds.halted == Fraction(hits, len(throws))


def test_a_row_that_is_only_told_makes_no_branch():
    hundred = hj.RollTable.weighted("Omens", [f"2d6 omens of kind {n}" for n in range(100)])
    journey = trip("hills " * 4, rules=house(rule(watch=lambda table, now: table.tell(hundred))))
    plain = hj.forecast(trip("hills " * 4))
    assert hj.forecast(journey, budget=6000).arrival == pytest.approx(plain.arrival)


def test_too_many_rolls_are_sampled():
    def dusk(table, now):
        return hj.Effect(marks={"heads": sum(table.check(COIN) for _ in range(30))})

    journey = trip("grassland " * 4, rules=house(rule(dusk=dusk)))
    odds = hj.forecast(journey)
    assert (odds.arrival, odds.runs >= 300) == ({2: 1}, True)
    assert hj.simulate(journey, 20).arrival == {2: 1}
    assert hj.provisions_for(journey).days == 2


def test_a_forager_on_a_long_route():
    tasks = [hj.Task("Mira", "forage")]
    journey = trip("hills " * 70, party(survival=2), pace="careful", tasks=tasks)
    # It takes 140 days, and each eats from the stock on a roll under 11.
    eaten = [Fraction(1)]
    for _ in range(140):
        eaten = [(a + b) / 2 for a, b in zip([*eaten, 0], [0, *eaten], strict=True)]
    expected = next(days for days in range(141) if sum(eaten[: days + 1]) >= 0.95)
    bill = hj.provisions_for(journey)
    assert (bill.days, "Sampled" in str(bill)) == (expected, False)


def test_journeys_that_hardly_ever_end_are_refused():
    rules = hj.Rules(lost_forfeits_day=True)
    hopeless = trip("mountains swamp " * 3, party(srd.PONY, survival=-5), food=10**6, rules=rules)
    with refuses("Ask for runs="):
        hj.simulate(hopeless)


def test_the_budget_stops_a_day_of_many_steps():
    with refuses("budget", hj.TooManyStates):
        hj.forecast(trip("hills swamp " * 200, rules=hj.Rules(foot_hexes=1000)), budget=50_000)


def test_sampled_challenges_agree_with_cards_that_are_played():
    journey = trip("grassland " * 3, cards=True)
    played = hj.simulate(journey, 500, decide=lambda decision: None)
    assert hj.simulate(journey, 2000).challenges == pytest.approx(played.challenges, abs=0.3)


def test_weather_that_follows_from_yesterdays_agrees_with_icepool():
    journey = inputs.weathered(8)
    dcs = [(land.name, land.navigation_dc) for land in journey.route.terrains]
    theirs = peers.icepool_weather_arrival(dcs, inputs.SURVIVAL, inputs.SKIES, 13)
    ours = hj.forecast(journey, exact=True).arrival
    for day in range(1, 13):
        assert ours.get(day, 0) == theirs.probability(((16, "clear"), day))
