"""The sampled forecast, for journeys whose outcomes cannot all be followed."""

import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from hexjourney._model.checks import instance, whole
from hexjourney._model.dice.dice import SeededDice
from hexjourney._odds.chain import Chain
from hexjourney._odds.forecast import Progress, already_over, can_enumerate
from hexjourney._odds.result import Forecast
from hexjourney._play.day import PATIENCE_DAYS, travel
from hexjourney._play.decisions import Decide
from hexjourney._play.events import AteRations, Challenged, Encounter, GotLost, Meal
from hexjourney._play.expedition import Expedition
from hexjourney._play.status import Status


class _Run(NamedTuple):
    status: Status
    day: int
    ran_out: bool
    hungry: bool
    days_lost: int
    encounters: float
    challenges: int = 0


def simulate(
    expedition: Expedition,
    runs: int = 10_000,
    *,
    seed: int = 0,
    decide: Decide | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Estimate the odds by playing the rest of the journey many times.

    With cards or a `decide` function, each day is played in full. Otherwise each is drawn
    from the odds that `forecast` works out, which is several times as fast.

    Args:
        expedition: At any point of its journey.
        runs: How many journeys to play.
        seed: The same seed gives the same result.
        decide: The GM's policy and the players' plays, as for `travel`.
        progress: Called about a hundred times, with the share of the runs that are done.
    """
    trip = instance(expedition, "expedition", Expedition)
    whole(runs, "runs", 1, 10**9)
    dice = SeededDice(seed)
    if over := already_over(trip, exact=False):
        return over
    if decide or trip.cards or not can_enumerate(trip):
        one_run = _player(trip.resume(), dice, decide)
    else:
        one_run = _sampler(Chain(trip), random.Random(str(seed)).random)

    ends: Counter[Status] = Counter()
    arrival: Counter[int] = Counter()
    ran_out = hungry = days_lost = challenges = 0
    encounters, stride = 0.0, max(runs // 100, 1)
    for done in range(1, runs + 1):
        run = one_run()
        ends[run.status] += 1
        if run.status is Status.ARRIVED:
            arrival[run.day] += 1
        ran_out += run.ran_out
        hungry += run.hungry
        days_lost += run.days_lost
        encounters += run.encounters
        challenges += run.challenges
        if progress and (done % stride == 0 or done == runs):
            progress(done / runs)
    return Forecast(
        tuple((day, count / runs) for day, count in sorted(arrival.items())),
        out_of_provisions=ran_out / runs,
        hungry=hungry / runs,
        collapse=ends[Status.COLLAPSED] / runs,
        stuck=ends[Status.STUCK] / runs,
        halted=ends[Status.HALTED] / runs,
        days_lost=days_lost / runs,
        encounters=encounters / runs,
        challenges=challenges / runs if trip.cards else None,
        runs=runs,
    )


def _player(trip: Expedition, dice: SeededDice, decide: Decide | None) -> Callable[[], _Run]:
    def play() -> _Run:
        kinds: list[type] = []
        ran_out = hungry = False
        for day in travel(trip, dice, decide=decide):
            today = list(map(type, day.events))
            meal = day.events[today.index(Meal)]
            if isinstance(meal, Meal) and meal.food in ("land", "none"):
                ran_out = True
                hungry |= meal.food == "none" and today.count(AteRations) < len(trip.party.units)
            kinds += today
        end = day.expedition
        counts = map(kinds.count, (GotLost, Encounter, Challenged))
        return _Run(end.status, end.day, ran_out, hungry, *counts)

    return play


def _sampler(chain: Chain, draw: Callable[[], float]) -> Callable[[], _Run]:
    sure, arrived, stuck = chain.sure_food, chain.arrived, chain.stuck

    def sample() -> _Run:
        larder, spot, day = chain.first_larder, chain.first_spot, chain.trip.day
        days_lost, encounters, gained_on = 0, 0.0, day
        while spot is not arrived and spot is not stuck:
            day += 1
            food = sure[larder.stock > 0]
            if food is None:
                luck = draw()
                for food, chance in spot.foods[larder.stock > 0].items():  # noqa: B007
                    if (luck := luck - chance) < 0:
                        break
                assert food
            larder = larder.after(food)
            if larder.collapsed:
                break
            luck, branch = draw(), -1
            for dusk in spot.dusks:
                branch += 1
                if (luck := luck - dusk.chance) < 0:
                    break
            days_lost += dusk.failed
            encounters += dusk.encounters
            spot = spot.exits[branch][0]
            if dusk.gained or not dusk.failed:
                gained_on = day
            elif day - gained_on >= PATIENCE_DAYS:
                spot = stuck
        stopped = Status.STUCK if spot is stuck else Status.COLLAPSED
        status = Status.ARRIVED if spot is arrived else stopped
        return _Run(status, day, larder.ran_out, larder.hungry, days_lost, encounters)

    return sample
