"""The computed forecast: every outcome followed, day by day, with equal states merged."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from hexjourney._model.checks import instance, whole
from hexjourney._odds.chain import Chain, State, Transitions
from hexjourney._odds.day_odds import HUNGRY, RAN_OUT
from hexjourney._odds.planned_route import as_planned
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.result import Chance, Forecast
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status

Progress = Callable[[float], object]
"""Told from time to time what share of the work is done, from 0 to 1."""

BUDGET = 3_000_000
UNRESOLVED = 5e-10
# Drop states below this probability, until the total dropped reaches UNRESOLVED.
NEGLIGIBLE = 1e-13

Distribution = dict[tuple[int, int], dict[State, float]]
"""The chance of each state, by the stock of food and the shortages suffered so far."""


def forecast(
    expedition: Expedition,
    *,
    exact: bool = False,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> Forecast:
    """Compute the odds of the rest of a journey, house rules and all.

    Every decision takes its default. An exploring party arrives at the end of the route that it
    has chosen so far.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3, survival=1)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=9)
    >>> hj.forecast(trip, exact=True).arrival[2]
    Fraction(1, 4)

    Args:
        expedition: At any point of its journey. A lost party's real position is used.
        exact: Give fractions in place of floats, more slowly.
        budget: The most work to do, counted in states followed for a day.
        progress: Called each day with the share of the probability that is resolved.

    Raises:
        TooManyStates: Past the budget, or if a house rule can cause a drift. Use `simulate`.
        HouseRuleError: A house rule fails on some branch.
    """
    trip = as_planned(instance(expedition, "expedition", Expedition))
    resolver = OddsResolver(exact, whole(budget, "budget", 1, 10**12))
    return already_over(trip, exact) or Sums(Chain(trip, resolver), trip, progress).forecast()


def already_over(trip: Expedition, exact: bool) -> Forecast | None:
    """The forecast of a journey that has ended. One that is only halted will go on."""
    if trip.status in (Status.TRAVELLING, Status.HALTED):
        return None
    number: Callable[[int], Chance] = Fraction if exact else float
    return Forecast(
        ((trip.day, number(1)),) if trip.status is Status.ARRIVED else (),
        collapse=number(trip.status is Status.COLLAPSED),
        stuck=number(trip.status is Status.STUCK),
    )


class Sums:
    """Carries the probability forward a day at a time, and keeps the totals."""

    def __init__(self, chain: Chain, trip: Expedition, progress: Progress | None = None) -> None:
        self.chain, resolver = chain, chain.resolver
        self.zero = self.unresolved = zero = resolver.certain * 0
        self.arrival: dict[int, float] = defaultdict(int)
        # By how the journey ended, if it has, and the shortages suffered on it.
        self.ended: dict[tuple[Status | None, int], float] = defaultdict(int)

        states: Distribution = {(trip.provision_days, 0): {chain.first: zero + 1}}
        day, left = trip.day, zero + 1
        while left > UNRESOLVED:
            # A fraction's digits grow with the days, and so does the cost of each state.
            weight = 20 + (day - trip.day) // 4 if resolver.exact else 1
            states = self._next_day(states, day, weight)
            day += 1
            left = sum((sum(chances.values()) for chances in states.values()), zero)
            if progress:
                progress(float(1 - left) if left > UNRESOLVED else 1.0)
        self.unresolved += left
        for (_, shortages), chances in states.items():
            self.ended[None, shortages] += sum(chances.values())

    def _next_day(self, states: Distribution, day: int, weight: int) -> Distribution:
        chain = self.chain
        tomorrow: Distribution = defaultdict(dict)
        for (stock, shortages), chances in states.items():
            spare = (
                not chain.resolver.exact
                and self.unresolved + NEGLIGIBLE * len(chances) < UNRESOLVED
            )
            negligible, work = NEGLIGIBLE if spare else 0, 5 + len(chances) // 2
            played: dict[Transitions, float] = {}
            for state, chance in chances.items():
                if chance < negligible:
                    self.unresolved += chance
                    continue
                transitions = (
                    state.well_stocked
                    if stock >= state.enough
                    else chain.transitions(state, stock, day)
                )
                played[transitions] = played.get(transitions, 0) + chance
            for transitions, chance in played.items():
                transitions.times_used += chance
                work += transitions.work
                for food, new_shortages, ends in transitions.groups:
                    dusk = tomorrow[stock + food, shortages | new_shortages]
                    for end, share in ends:
                        dusk[end] = dusk.get(end, 0) + chance * share
            chain.resolver.spend(weight * work)
        for (_, shortages), chances in tomorrow.items():
            for status, end in chain.ends.items():
                if chance := chances.pop(end, 0):
                    self.ended[status, shortages] += chance
                    if status is Status.ARRIVED:
                        self.arrival[day + 1] += chance
        return {key: chances for key, chances in tomorrow.items() if chances}

    def _ending(self, status: Status) -> float:
        return sum((it for (end, _), it in self.ended.items() if end is status), self.zero)

    def _suffering(self, shortage: int) -> float:
        return sum(
            (it for (_, shortages), it in self.ended.items() if shortages & shortage), self.zero
        )

    def forecast(self) -> Forecast:
        encounters, days_lost, _ = self.chain.expected()
        return Forecast(
            tuple(self.arrival.items()),
            out_of_provisions=self._suffering(RAN_OUT),
            hungry=self._suffering(HUNGRY),
            collapse=self._ending(Status.COLLAPSED),
            stuck=self._ending(Status.STUCK),
            halted=self._ending(Status.HALTED),
            days_lost=days_lost,
            encounters=encounters,
            unresolved=self.unresolved,
        )
