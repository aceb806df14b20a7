"""The sampled forecast, for journeys whose outcomes cannot all be followed."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from hexjourney._model.checks import instance, whole
from hexjourney._model.deck import JOKER, SUITED
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.errors import HexjourneyError, TooManyStates
from hexjourney._model.rules import Rules
from hexjourney._model.world.hexmap import HexMap
from hexjourney._odds.chain import Chain
from hexjourney._odds.day_odds import HUNGRY, RAN_OUT, shortages_in
from hexjourney._odds.forecast import Progress, already_over
from hexjourney._odds.planned_route import as_planned
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.result import Forecast
from hexjourney._odds.watching import EVERYTHING
from hexjourney._play.cards.order import better_direction, out_of_order
from hexjourney._play.day.today import Today
from hexjourney._play.day.travel import PATIENCE_DAYS, days
from hexjourney._play.decisions import Decide
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import Resolver

# Journeys this many times as long as their route, with this many days in all, are refused.
_HOPELESS, _MOST_DRAWN, _MOST_PLAYED = 50, 3_000_000, 200_000
_MOST_DEALS = 10_000


class Run(NamedTuple):
    """How one journey ended, and its stock of food by then."""

    status: Status
    day: int
    shortages: int
    stock: int


class Sample(NamedTuple):
    """How often each end came, and the encounters, days lost and challenges of them all."""

    runs: Counter[Run]
    totals: list[float]
    read: int


def simulate(
    expedition: Expedition,
    runs: int = 10_000,
    *,
    seed: int = 0,
    decide: Decide | None = None,
    world: HexMap | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Estimate the odds by playing the rest of the journey many times.

    Each day is drawn from the odds that `forecast` works out. With a `decide` function, or where
    those odds are too many, it is played in full, which takes some tens of times as long.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["grassland"] * 7), provision_days=7)
    >>> hj.simulate(trip, runs=100).arrival
    {3: 1.0}

    Args:
        expedition: At any point of its journey.
        runs: How many journeys to play.
        seed: The same seed gives the same result.
        decide: The GM's policy and the players' choices, as for `travel`.
        world: The map, for drifts and headings.
        progress: Called about a hundred times, with the share of the runs that are done.

    Raises:
        HouseRuleError: A house rule failed.
        HexjourneyError: The journeys hardly ever end, so that so many would take minutes.
    """
    trip = instance(expedition, "expedition", Expedition)
    trip = trip if decide else as_planned(trip)
    whole(runs, "runs", 1, 10**9)
    SeededDice(seed)
    if over := already_over(trip, exact=False):
        return over
    ends, (encounters, days_lost, challenges), _ = sample(trip, runs, seed, decide, world, progress)

    def share(counts: Callable[[Run], object]) -> float:
        return sum(count for run, count in ends.items() if counts(run)) / runs

    arrival: Counter[int] = Counter()
    for run, count in ends.items():
        arrival[run.day] += count * (run.status is Status.ARRIVED)
    return Forecast(
        tuple((day, count / runs) for day, count in sorted(arrival.items()) if count),
        out_of_provisions=share(lambda run: run.shortages & RAN_OUT),
        hungry=share(lambda run: run.shortages & HUNGRY),
        collapse=share(lambda run: run.status is Status.COLLAPSED),
        stuck=share(lambda run: run.status is Status.STUCK),
        halted=share(lambda run: run.status is Status.HALTED),
        days_lost=days_lost / runs,
        encounters=encounters / runs,
        challenges=challenges / runs if trip.cards else None,
        runs=runs,
    )


def sample(
    trip: Expedition,
    runs: int,
    seed: int,
    decide: Decide | None = None,
    world: HexMap | None = None,
    progress: Progress | None = None,
) -> Sample:
    days_ahead = _days_ahead(trip)
    repeat = _Repeater(trip, runs, days_ahead, progress)
    if decide is None:
        luck = random.Random(str(seed))
        # Working out the odds is given up once it has cost about as much as playing would.
        resolver = OddsResolver(budget=20_000 + min(12 * runs * days_ahead, 2_000_000))
        chain = Chain(trip, resolver, challenges=_challenges(trip.rules, luck, runs * days_ahead))
        try:
            ends = repeat(lambda: _draw(chain, trip, luck.random), _MOST_DRAWN)
        except TooManyStates:
            pass
        else:
            return Sample(ends, chain.expected(), chain.read)
    player = _Player(trip.resume(), Resolver(SeededDice(seed), decide, world))
    return Sample(repeat(player.play, _MOST_PLAYED), player.totals, EVERYTHING)


def _days_ahead(trip: Expedition) -> int:
    profile, route = trip._profile, trip.route
    ticks = sum(
        profile.leg_of(route, step).ticks for step in range(int(trip.position), route.steps)
    )
    return ticks // profile.day_ticks + 1


class _Repeater:
    def __init__(self, trip: Expedition, runs: int, days: int, progress: Progress | None) -> None:
        self.start, self.runs, self.progress = trip.day, runs, progress
        self.too_long = PATIENCE_DAYS // 2 if trip.exploring else _HOPELESS * days
        self.told = 0

    def __call__(self, one_run: Callable[[], Run], most_days: int) -> Counter[Run]:
        ends: Counter[Run] = Counter()
        runs, spent, stride = self.runs, 0, max(self.runs // 100, 1)
        for done in range(1, runs + 1):
            ends[run := one_run()] += 1
            spent += run.day - self.start
            mean = spent // done
            if spent > most_days // 10 and mean > self.too_long and mean * runs > most_days:
                raise HexjourneyError(
                    f"These journeys take about {mean:,} days each, so {runs:,} of them are too "
                    f"many. Ask for runs={max(most_days // 2 // mean, 1)}, or change what holds "
                    "the party back."
                )
            if self.progress and done > self.told and (done % stride == 0 or done == runs):
                self.progress(done / runs)
                self.told = done
        return ends


class _Player:
    def __init__(self, trip: Expedition, resolver: Resolver) -> None:
        self.trip, self.resolver = trip, resolver
        self.totals: list[float] = [0, 0, 0]

    def play(self) -> Run:
        self.resolver.events.clear()
        today = Today(self.resolver, self.trip)
        journey, tally = today.journey, today.tally
        for _ in days(today):
            pass
        for i, count in enumerate((tally.encounters, tally.days_lost, tally.challenges)):
            self.totals[i] += count
        return Run(today.ending or Status.STUCK, journey.day, shortages_in(tally), journey.stock)


def _draw(chain: Chain, trip: Expedition, luck: Callable[[], float]) -> Run:
    state, stock, day, shortages = chain.first, trip.provision_days, trip.day, 0
    place, patience = None, day + PATIENCE_DAYS
    while not state.ending:
        transitions = (
            state.well_stocked if stock >= state.enough else chain.transitions(state, stock, day)
        )
        transitions.times_used += 1
        totals, outcomes = transitions.for_drawing
        state, food, new_shortages = outcomes[bisect_right(totals, luck())]
        stock, shortages, day = stock + food, shortages | new_shortages, day + 1
        if day >= patience and not state.ending:
            if (place or chain.first.place) == state.place:
                return Run(Status.STUCK, day, shortages, stock)
            place, patience = state.place, day + PATIENCE_DAYS
    return Run(state.ending, day, shortages, stock)


def _challenges(rules: Rules, luck: random.Random, days: int) -> Callable[[int, int], float]:
    """With nobody to play them the cards change nothing else, so one pool of deals serves."""
    deck, deals = [*SUITED, *[JOKER] * rules.jokers], min(days, _MOST_DEALS)

    @cache
    def by_the_hour(cards: int) -> list[int]:
        rows = (tuple(luck.sample(deck, cards)) for _ in range(deals))
        met = (out_of_order(row, better_direction(row, rules), rules) for row in rows)
        hours = Counter(challenge.hour for some in met for challenge in some)
        return list(accumulate(hours[hour] for hour in range(cards + 1)))

    return lambda cards, hours: by_the_hour(cards)[min(hours, cards)] / deals
