import math
from collections import Counter
from fractions import Fraction

import attrs
import pytest
from attrs import evolve
from benchmarks import inputs, peers
from helpers import deciding, party, play, refuses, trip
from hypothesis import given

import hexjourney as hj
from hexjourney import srd, strategies


def test_42_mountain_hexes():
    assert hj.forecast(trip("mountains " * 42, party(survival=5))).arrival == {21: 1}
    odds = hj.forecast(trip("mountains " * 42, party(survival=4), food=999))
    for day, chance in odds.arrival.items():
        assert chance == pytest.approx(math.comb(day - 1, 20) / 2**day, abs=1e-13)
    assert (odds.median, odds.percentile(90), odds.percentile(100)) == (41, 51, None)
    assert (odds.mean, odds.days_lost) == pytest.approx((42, 21), abs=1e-6)
    assert odds.encounters == pytest.approx((41 * 6 + 2) * 0.15, abs=1e-6)
    assert 0 < odds.unresolved < 1e-9
    with refuses("such as 90"):
        odds.percentile(0.9)


def test_exact_fractions():
    odds = hj.forecast(trip("hills hills", food=2), exact=True)
    miss = Fraction(11, 20)
    assert [odds.arrival[day] for day in (1, 2, 3)] == [miss**n * (1 - miss) for n in range(3)]
    assert odds.out_of_provisions == miss**2
    assert odds.arrives + odds.collapse + odds.unresolved == 1


def test_hunger_and_collapse_in_closed_form():
    # Navigation is passive. Each of the six days has a 3 in 4 chance of no food.
    odds = hj.forecast(trip("desert " * 12, party(survival=3), food=0), exact=True)
    assert (odds.hungry, odds.collapse) == (1 - Fraction(1, 4) ** 6, Fraction(3, 4) ** 6)
    rationed = hj.forecast(trip("desert " * 4, party(survival=3, rations=1), food=0), exact=True)
    assert (rationed.out_of_provisions, rationed.hungry) == (1, Fraction(9, 16))


def test_the_first_positive_on_a_road_is_not_counted():
    odds = hj.forecast(trip("hills " * 8, ways="road"), exact=True)
    hit = Fraction(3, 20)
    assert odds.encounters == sum(n * hit - 1 + (1 - hit) ** n for n in (6, 2))


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_icepool(seed):
    journey = inputs.trip(15, seed=seed)
    dcs = [(land.name, land.navigation_dc) for land in journey.route.terrains]
    theirs = peers.icepool_arrival(dcs, inputs.SURVIVAL, 40)
    expected = {day: theirs.probability((at, day)) for at, day in theirs if at == 15}
    ours = hj.forecast(journey, exact=True).arrival
    assert {day: ours[day] for day in ours if day < 40} == {
        day: expected[day] for day in ours if day < 40
    }


LAND = "hills swamp swamp mountains forest desert hills"
WAYS = [None, None, "road", None, "trail", None, "tradewind"]
OSK = hj.Unit.pc("Osk", 1, survival=2, rations=1)
TASKS = [hj.Task(who, kind) for who in ("Mira", "Osk") for kind in ("navigate", "forage")]
SWITCHES = [f.name for f in attrs.fields(hj.Rules) if f.type is bool]
CASES = {
    "foot": trip(LAND, party(OSK), ways=WAYS, food=3),
    "large": trip(LAND, party(srd.GUARD.times(12), survival=1), food=4),
    "stealth": trip(LAND, party(survival=2), ways=WAYS, food=2, stealth=True),
    "mounted": trip(LAND, party(srd.RIDING_HORSE), ways=WAYS, food=2),
    "wagon": trip(LAND, party(vehicles=[srd.WAGON]), ways=WAYS),
    "swimming": trip("ocean coastal ocean " * 3, party(walk=0, swim=30), food=1),
    "ship": trip(
        "ocean coastal ocean " * 2, party(vehicles=[srd.ROWBOAT]), ways="tradewind", food=2
    ),
    "airship": trip(LAND, party(survival=-3, vehicles=[srd.AIRSHIP]), food=1),
    "landship": trip(LAND, party(vehicles=[hj.Vehicle("Crawler", "landship", 1, 9)]), ways=WAYS),
    "fast": trip(LAND, party(survival=4), ways=WAYS, food=5, pace="fast"),
    "tasks": trip(
        "swamp mountains hills", party(OSK, survival=-2), food=2, pace="careful", tasks=TASKS
    ),
    "drifted": play(
        trip(LAND, food=5), deciding(drift=hj.Hex("0102", "arctic")), navigation=[1]
    ).expedition,
}
for switch in SWITCHES:
    rules = hj.Rules(**{switch: not getattr(hj.Rules(), switch)})
    if "fly" in switch:
        CASES[switch] = trip(LAND, party(srd.GRIFFON, survival=-2), food=1, rules=rules)
    else:
        who = party(srd.MULE.times(10 if switch == "animals_count" else 1), survival=3)
        CASES[switch] = trip(
            "swamp mountains mountains forest", who, ways=WAYS[:4], food=2, pace="fast", rules=rules
        )


@pytest.mark.many_cases
@pytest.mark.parametrize("name", CASES)
def test_it_agrees_with_played_journeys_and_so_does_sampling(name):
    journey, runs, dice = CASES[name], 400, hj.SeededDice(1)
    odds = hj.forecast(journey)
    played = [list(hj.travel(journey, dice)) for _ in range(runs)]
    ends = Counter((days[-1].expedition.status, days[-1].expedition.day) for days in played)

    def near(chance, seen, runs=runs):
        assert abs(chance - seen) <= 4.5 * math.sqrt(abs(chance * (1 - chance)) / runs) + 2 / runs

    for day, chance in odds.arrival.items():
        near(chance, ends["arrived", day] / runs)
    for kind, expected in ((hj.Encounter, odds.encounters), (hj.events.GotLost, odds.days_lost)):
        counts = [sum(isinstance(e, kind) for day in days for e in day.events) for days in played]
        mean = sum(counts) / runs
        spread = math.sqrt(sum((n - mean) ** 2 for n in counts) / runs)
        assert abs(mean - expected) <= 4.5 * spread / math.sqrt(runs) + 0.01
    for sampled in (hj.simulate(journey, 4000), hj.simulate(journey, 200, decide=deciding())):
        for chance in ("arrives", "out_of_provisions", "hungry", "collapse", "stuck"):
            near(getattr(odds, chance), getattr(sampled, chance), sampled.runs)
        assert abs(sampled.mean - odds.mean) <= 4.5 * sampled.mean_error + 0.02
        assert sampled.encounters == pytest.approx(odds.encounters, rel=0.25)
        assert sampled.days_lost == pytest.approx(odds.days_lost, rel=0.3, abs=0.05)


@given(strategies.expeditions(max_steps=4, party=strategies.parties(survival=3)))
def test_all_the_probability_is_accounted_for(journey):
    odds = hj.forecast(journey)
    assert odds.arrives + odds.collapse + odds.stuck + odds.unresolved == pytest.approx(
        1, abs=1e-12
    )
    assert odds.unresolved < 1e-9
    assert odds.collapse <= odds.hungry + 1e-12 <= odds.out_of_provisions + 2e-12
    assert min(odds.arrival, default=10**9) >= hj.itinerary(journey)[-1].day


def test_journeys_that_are_over_or_cannot_end():
    arrived = play(trip("hills")).expedition
    assert hj.forecast(arrived).arrival == hj.simulate(arrived).arrival == {1: 1}
    hopeless = trip("hills mountains", party(survival=-6))
    assert hj.forecast(hopeless).stuck == pytest.approx(1, abs=1e-2)
    assert (hj.forecast(hopeless).mean, hj.forecast(hopeless).median) == (None, None)
    assert hj.forecast(trip("hills", party(exhaustion=6))).collapse == 1
    halted = play(
        trip("grassland " * 4), deciding(after_encounter="halt"), encounter=[20]
    ).expedition
    assert hj.forecast(halted).arrival == {3: 1}


def test_provisions_for_a_confidence():
    journey = trip("mountains " * 42, party(survival=4), food=0)
    bill = hj.provisions_for(journey, 0.9)
    assert (bill.days, bill.cost_gp, bill.weight_lb) == (51, 8 * 15, 8 * 70)
    risks = [hj.forecast(journey.resupply(days)).out_of_provisions for days in (50, 51)]
    assert risks[0] > 0.1 > risks[1]
    assert hj.provisions_for(trip("grassland " * 4), 1).days == 2
    foraging = trip(
        "grassland", party(survival=9), pace="careful", tasks=[hj.Task("Mira", "forage")]
    )
    assert [hj.provisions_for(foraging, sure).days for sure in (0.81, 0.99, 1)] == [0, 1, 2]
    for bad in (1, 0, 95):
        with refuses("confidence"):
            hj.provisions_for(journey, bad)


def test_past_a_callers_budget_it_says_how_to_sample():
    with refuses("Leave out exact= and budget=", hj.TooManyStates):
        hj.forecast(trip("mountains " * 60), budget=500)


def test_simulating_cards_and_a_policy():
    done = []
    journey = trip("grassland " * 4, cards=True)
    odds = hj.simulate(journey, 200, seed=3, progress=done.append)
    assert (odds.arrival, done[-1], len(done)) == ({2: 1}, 1, 100)
    assert 5 < odds.challenges < 9
    assert odds == hj.simulate(journey, 200, seed=3) != hj.simulate(journey, 200, seed=4)
    timid = hj.simulate(evolve(journey, cards=False), 1000, decide=deciding(after_encounter="halt"))
    assert timid.halted == pytest.approx(1 - 0.85**7, abs=4 * timid.error(timid.halted))
    assert timid.error(0.5) == pytest.approx(math.sqrt(0.25 / 1000))


def test_it_prints_as_a_short_table():
    lines = str(hj.forecast(trip("mountains " * 42, party(survival=4), food=99))).splitlines()
    assert [" ".join(line.split()) for line in lines[:4]] == [
        "Arrives 100.0%",
        "Mean arrival day 42.0",
        "50% arrive by day 41",
        "90% arrive by day 51",
    ]
    assert len(lines) == 10


def test_the_chance_of_arriving_is_never_above_1():
    journey = trip("hills " * 9)
    assert all(hj.simulate(journey, 300, seed=seed).arrives <= 1 for seed in range(20))
