"""Forecasts beside their peers, and at ten times the usual size."""

import tracemalloc
from fractions import Fraction
from functools import partial

import attrs
import inputs
import peers
from timing import clock, race, timed

import hexjourney as hj
from hexjourney import house

GROUND = house.Ground(pace={"mountains": "1/2", "swamp": "1/2"})
FOUR_RULES = house.Weather(), GROUND, inputs.encounters(), house.Exhaustion()
PLAIN_SKIES = {"clear": {"clear": 11, "rain": 6, "storm": 3}}


@attrs.frozen
class PlainWeather(hj.HouseRule):
    """`PLAIN_SKIES` as a caller would first write it."""

    def dawn(self, table, now):
        face = table.roll(hj.Roll("weather", secret=True))
        return hj.Effect(today={"sky": "storm" if face > 17 else "rain" if face > 11 else "clear"})

    def pace(self, now):
        return Fraction(1, 2) if now.marks.get("sky") == "storm" else 1

    def adjust(self, roll, now):
        wet = roll.purpose == "navigation" and now.marks.get("sky") == "rain"
        return attrs.evolve(roll, modifier=roll.modifier - 2) if wet else roll


@attrs.frozen
class ColdNights(hj.HouseRule):
    def dusk(self, table, now):
        pcs = now.party.pcs
        saves = [hj.Roll("cold", pc.name, modifier=pc.modifier("con"), dc=10) for pc in pcs]
        passed = zip(pcs, table.checks(saves), strict=True)
        return hj.Effect(exhaustion={pc.name: 1 for pc, warm in passed if not warm})


def dcs_of(trip):
    return [(land.name, land.navigation_dc) for land in trip.route.terrains]


def under(trip, *rules, **changes):
    return attrs.evolve(trip, rules=hj.Rules(house=rules), **changes)


def party_of(count):
    return hj.Party(
        [hj.Unit.pc(f"PC {n}", 3, survival=2, modifiers={"con": n % 5}) for n in range(count)]
    )


def d20_journeys(count):
    dcs = dcs_of(inputs.trip(30))
    return lambda: [peers.d20_journey(dcs, inputs.SURVIVAL) for _ in range(count)]


def race_forecast():
    for steps in (30, 120):
        trip = inputs.trip(steps)
        # The peer is told how many days reach the same precision, which it could not know.
        days = max(hj.forecast(trip).arrival)
        theirs = partial(peers.icepool_arrival, dcs_of(trip), inputs.SURVIVAL, days)
        race(f"`forecast`, {steps} hexes", "icepool", partial(hj.forecast, trip), theirs)
    for kind, trip, skies in (
        ("`Weather`", inputs.weathered(30), inputs.SKIES),
        ("a caller's weather", under(inputs.trip(30), PlainWeather()), PLAIN_SKIES),
    ):
        days = max(hj.forecast(trip).arrival)
        theirs = partial(peers.icepool_weather_arrival, dcs_of(trip), inputs.SURVIVAL, skies, days)
        race(f"`forecast` with {kind}, 30 hexes", "icepool", partial(hj.forecast, trip), theirs)
    for food in (1000, 60):
        ours = partial(hj.forecast, under(inputs.trip(30), *FOUR_RULES, provision_days=food))
        job = f"`forecast` with four ready-made rules, 30 hexes, food for {food:,} days"
        race(job, "300 d20 journeys", ours, d20_journeys(300))


def race_sampled_forecast():
    world = inputs.world(400)
    trip = hj.Expedition(party_of(5), world.trace(["0505", "1505"]), 21)
    for kind, rule in (
        ("a forced march", house.ForcedMarch(2)),
        ("a drift", house.RolledDrift()),
        ("nightly saves", ColdNights()),
    ):
        ruled = under(trip, house.Weather(), GROUND, house.Exhaustion(), rule)
        ours = partial(hj.forecast, ruled, world=world)
        margin = ours().margin
        job = f"`forecast` with three rules and {kind}, five PCs, 10 hexes, margin {margin:.3f}"
        race(job, "2,500 d20 journeys", ours, d20_journeys(2500))


def forecast_scaling():
    print(
        "\n| `forecast` with | Usual size | Ten times that | Peak memory then |\n|---|---|---|---|"
    )
    marching = house.Weather(), house.Exhaustion(), house.ForcedMarch(2)

    def skies(rows):
        return house.Weather(hj.RollTable.weighted("Weather", [f"sky {n}" for n in range(rows)]))

    for name, trip_of in {
        "four ready-made rules, on 30 hexes": lambda scale: under(
            inputs.trip(30 * scale, 60 * scale), *FOUR_RULES
        ),
        "a forced march, on 30 hexes": lambda scale: under(inputs.trip(30 * scale), *marching),
        "a forced march, for 4 units": lambda scale: under(
            inputs.trip(10), *marching, party=party_of(4 * scale)
        ),
        "a weather table of 1,000 rows": lambda scale: under(inputs.trip(30), skies(1000 * scale)),
    }.items():
        small, large = (partial(hj.forecast, trip_of(scale)) for scale in (1, 10))
        times = clock(timed(small)), clock(timed(large))
        tracemalloc.start()
        large()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"| {name} | {times[0]} | {times[1]} | {peak:.0f} MB |", flush=True)
