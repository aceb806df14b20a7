"""Time hexjourney beside its peers in one run: python tests/benchmarks/run.py [word ...]

With words, only the groups whose names have one of them are run.
"""

import compileall
import json
import math
import random
import subprocess
import sys
import tracemalloc
from functools import partial

import attrs
import inputs
import peers
from games import race_games
from odds import FOUR_RULES, dcs_of, forecast_scaling, race_forecast, race_sampled_forecast, under
from planning import first_plan, race_planning
from timing import clock, each, print_heading, race, timed

import hexjourney as hj
from hexjourney import cards, formats, host, house, render, saves


def script_for(trip):
    dcs = dcs_of(trip)
    return lambda: peers.d20_journey(dcs, inputs.SURVIVAL)[0]


def weather_script_for(trip, met=None):
    return partial(peers.d20_weather_journey, dcs_of(trip), inputs.SURVIVAL, inputs.SKIES, met)


def days_travelled(trip, dice):
    return len(list(hj.travel(trip, dice)))


def days_simulated(trip, runs, **options):
    return round(hj.simulate(trip, runs, **options).mean * runs)


def race_travel():
    for steps in (30, 1500):
        trip = inputs.trip(steps)
        ours = partial(days_travelled, trip, hj.SeededDice(1))
        race(f"`travel`, {steps:,} hexes, a day", "d20", ours, script_for(trip))
    for steps in (30, 1500):
        trip = inputs.weathered(steps, inputs.encounters())
        ours = partial(days_travelled, trip, hj.SeededDice(1))
        job = f"`travel` with weather and an encounter table, {steps:,} hexes, a day"
        race(job, "d20", ours, weather_script_for(trip, inputs.MET))


def race_simulate():
    for steps, runs in ((30, 10_000), (1500, 200)):
        trip = inputs.trip(steps)
        ours = partial(days_simulated, trip, runs)
        race(f"`simulate`, {steps:,} hexes, a day", "d20", ours, script_for(trip))
    trip = inputs.trip(30)
    ours = partial(days_simulated, trip, 100, decide=lambda decision: None)
    race("`simulate` with `decide`, 30 hexes, a day", "d20", ours, script_for(trip))
    stormy = inputs.weathered(30)
    ours = partial(days_simulated, stormy, 10_000)
    race("`simulate` with weather, 30 hexes, a day", "d20", ours, weather_script_for(stormy))
    marching = under(inputs.trip(20), *FOUR_RULES, house.ForcedMarch(2))
    job = "`simulate` with four ready-made rules and a forced march, 20 hexes, a day"
    script = weather_script_for(marching, inputs.MET)
    race(job, "d20, with weather only", partial(days_simulated, marching, 1000), script)
    carded = attrs.evolve(trip, cards=True)
    script = partial(peers.d20_card_journey, 30)
    race(
        "`simulate` with cards, 30 hexes, a day",
        "d20",
        partial(days_simulated, carded, 10_000),
        script,
    )
    ours = partial(days_simulated, carded, 50, decide=lambda decision: None)
    race("`simulate` with cards and `decide`, 30 hexes, a day", "d20", ours, script)


def race_hint():
    dice = hj.SeededDice(1)
    rows = [cards.deal(dice) for _ in range(12)]
    games = [(cards.Game(row, [asset.name for asset in hj.Rules().assets]),) for row in rows]
    ranks = [([card.rank for card in row], 1, 2, 1) for row in rows]
    race(
        "`hint`, 8 cards, 4 plays",
        "breadth-first",
        each(cards.hint, games),
        each(peers.breadth_first, ranks),
    )


def in_new_process(code):
    timer = f"import time; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", timer]))


def race_import():
    # An installed package has its bytecode, as the peer does.
    compileall.compile_dir(hj.__path__[0], quiet=1)
    first_day = (
        "import hexjourney as hj; hj.travel_day(hj.Expedition(hj.Party([hj.Unit.pc('A', 1)]), "
        "hj.Route.from_terrains(['urban', 'hills'])), hj.SeededDice(1))"
    )
    race(
        "import and first day, or first roll",
        "d20",
        first_day,
        "import d20; d20.roll('1d20')",
        in_new_process,
    )


def sized_jobs(scale):
    hexes, trip = 400 * scale, inputs.trip(30 * scale)
    world, paused = inputs.world(hexes), hj.begin_day(trip)
    saved, saved_map = saves.dumps(paused), saves.dumps(world)
    days = list(hj.travel(trip, hj.SeededDice(1)))
    crossing = hj.Expedition(inputs.PARTY, first_plan(world, world.hexes[0], world.hexes[-1]))
    cells, ways = inputs.cells(hexes), inputs.roads(hexes)
    return {
        "build a map": lambda: hj.HexMap([hj.Hex(*cell) for cell in cells], roads=ways),
        "`read_text_mapper`": partial(formats.read_text_mapper, inputs.text_mapper(hexes)),
        "`read_csv`": partial(formats.read_csv, inputs.spreadsheet(hexes)),
        "`read_worldographer`": partial(formats.read_worldographer, inputs.worldographer(hexes)),
        "save a map": partial(saves.dumps, world),
        "load a map": partial(saves.loads, saved_map),
        "`map_svg`": partial(render.map_svg, world, crossing, audience="gm"),
        "save a paused day": partial(saves.dumps, paused),
        "load a paused day": partial(saves.loads, saved),
        "`answer`": partial(hj.answer, paused, paused.request.id, [14]),
        "`players_view`": partial(hj.players_view, paused),
        "`day_markdown`": partial(render.day_markdown, days[-2], audience="players"),
        "a late `travel_day`": partial(hj.travel_day, days[-3].expedition, hj.SeededDice(1)),
        "a foraging party's `forecast`": partial(hj.forecast, attrs.evolve(trip, provision_days=0)),
    }


def campaign():
    """A party roams a map of 400 hexes at random, keeping its whole way or trimming it daily."""
    print("\n| Day | Way | Paused day's save | Host's reply | A heading | Through the host |")
    print("|---|---|---|---|---|---|")
    world = inputs.world(400)
    for way in ("kept", "trimmed"):
        rng, dice = random.Random(1), hj.SeededDice(1)

        def wander(decision, rng=rng):
            heading = decision.purpose == "heading"
            return rng.choice(world.neighbours(decision.about)) if heading else None

        trip = hj.Expedition(inputs.PARTY, world.route(["1010"]), 9999, exploring=True)
        for day in range(1, 1001):
            if day in (10, 1000):
                print(f"| {day:,} | {way} | {' | '.join(weigh_a_heading(trip, world))} |")
            trip = hj.travel_day(trip, dice, decide=wander, world=world).expedition
            trip = trip.trimmed() if way == "trimmed" else trip


def weigh_a_heading(trip, world):
    lucky = hj.ScriptedDice(default=17)
    step = hj.auto_answer(hj.begin_day(trip), lucky, lambda it: it.purpose != "heading")
    choice = world.neighbours(step.request.about)[0].at.label
    state, chart = saves.to_dict(step), saves.to_dict(world)["value"]
    command = {"type": "Respond", "state": state, "id": step.request.id, "choice": choice}
    send = partial(host.call, json.dumps({**command, "world": chart, "auto": []}))
    assert json.loads(send())["ok"]
    jobs = partial(hj.answer, step, step.request.id, choice, world=world), send
    sizes = [f"{len(text) / 1000:.1f} kB" for text in (saves.dumps(step), send())]
    return *sizes, *(clock(min(timed(job) for _ in range(3))) for job in jobs)


def scaling():
    print("\n| Job | Usual size | Ten times that |\n|---|---|---|")
    small, large = sized_jobs(1), sized_jobs(10)
    for name in small:
        times = [min(timed(jobs[name]) for _ in range(3)) for jobs in (small, large)]
        print(f"| {name} | {clock(times[0])} | {clock(times[1])} |", flush=True)
    tracemalloc.start()
    world = inputs.world(100_000)
    first_plan(world, world.hexes[0], world.hexes[-1])
    held, peak = (math.ceil(size / 1e6) for size in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    print(f"\nA map of {len(world):,} hexes with its index: {held} MB, and {peak} MB at the peak.")


if __name__ == "__main__":
    print_heading()
    races = (
        race_travel,
        race_simulate,
        race_forecast,
        race_sampled_forecast,
        race_planning,
        race_hint,
        race_import,
    )
    for group in (*races, race_games, campaign, scaling, forecast_scaling):
        if not sys.argv[1:] or any(word in group.__name__ for word in sys.argv[1:]):
            group()
