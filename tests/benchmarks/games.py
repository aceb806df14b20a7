"""A day and a default forecast of each game, for four PCs on 10 hexes."""

import time
from functools import partial

import inputs
import peers
from timing import race, timed

import hexjourney as hj

PARTY = hj.Party(
    [hj.Unit.pc(name, 3, survival=inputs.SURVIVAL) for name in ("Mira", "Osk", "Tam", "Wren")]
)
# A forecast should take no longer than this many of the script's journeys of 30 hexes.
JOURNEYS = 2500


def cpu(job):
    """Seconds for one job that is too long to repeat."""
    start = time.process_time()
    job()
    return time.process_time() - start


def days_travelled(trip, dice):
    return len(list(hj.travel(trip, dice)))


def race_games():
    dcs = [(land.name, land.navigation_dc) for land in inputs.trip(30).route.terrains]
    script = partial(peers.d20_journey, dcs, inputs.SURVIVAL)
    for name in hj.games.NAMES[1:]:
        trip = hj.Expedition(PARTY, inputs.trip(10).route, 30, hj.games.by_name(name))
        ours = partial(days_travelled, trip, hj.SeededDice(1))
        race(
            f"`travel` under `{name}`, 4 PCs, 10 hexes, a day",
            "d20",
            ours,
            lambda: script()[0],
            timed,
        )
        race(
            f"`forecast` under `{name}`, 4 PCs, 10 hexes",
            f"{JOURNEYS:,} d20 journeys",
            partial(cpu, partial(hj.forecast, trip)),
            lambda: cpu(lambda: [script() for _ in range(JOURNEYS // 25)]) * 25,
            lambda measured: measured(),
        )
