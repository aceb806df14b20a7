"""Sampled odds: how many journeys to play, and what they come to."""

from collections import Counter
from collections.abc import Callable

from hexjourney._odds.day_odds import HUNGRY, RAN_OUT
from hexjourney._odds.result import Forecast
from hexjourney._odds.samplers import Run, Sampler
from hexjourney._odds.work import Work
from hexjourney._play.expedition.status import Status

# Unless the caller gives a number, a few journeys are played first to see what each one costs.
_FIRST_RUNS = 10
# Then there are as many as this much work buys, within these bounds. 300 give a margin of 0.057.
_ALLOWANCE, _FEWEST, _MOST = 600_000, 300, 10_000
# Fewer than that are played only where they would pass this, which takes about a minute.
_UTMOST = 30_000_000


def sample(
    sampler: Sampler, one_run: Callable[[int], Run], runs: int | None, work: Work
) -> list[Run]:
    """Play the journeys, and report what is left of the progress. `one_run` gets each number."""
    ends = [] if runs else [*map(one_run, range(_FIRST_RUNS))]
    runs, done = runs or _affordable(max(sampler.work // _FIRST_RUNS, 1)), work.done
    stride = max(runs // 100, 1)
    while len(ends) < runs:
        ends += map(one_run, range(len(ends), min(len(ends) + stride, runs)))
        if len(ends) < runs:
            work.report(done + (1 - done) * len(ends) / runs)
    return ends


def _affordable(cost: int) -> int:
    runs = min(max(_ALLOWANCE // cost // 100 * 100, _FEWEST), _MOST)
    return max(min(runs, _UTMOST // cost), _FIRST_RUNS)


def summary(ends: list[Run], totals: list[float], cards: bool) -> Forecast:
    runs, (encounters, days_lost, challenges) = len(ends), totals
    arrival = Counter(run.day for run in ends if run.status is Status.ARRIVED)
    status, shortages = Counter(run.status for run in ends), Counter(run.shortages for run in ends)

    def suffering(shortage: int) -> float:
        return sum(count for suffered, count in shortages.items() if suffered & shortage) / runs

    return Forecast(
        tuple((day, count / runs) for day, count in sorted(arrival.items())),
        out_of_provisions=suffering(RAN_OUT),
        hungry=suffering(HUNGRY),
        collapse=status[Status.COLLAPSED] / runs,
        stuck=status[Status.STUCK] / runs,
        halted=status[Status.HALTED] / runs,
        days_lost=days_lost / runs,
        encounters=encounters / runs,
        challenges=challenges / runs if cards else None,
        runs=runs,
    )
