"""Computed odds: every outcome followed, day by day, with equal states merged."""

from collections import defaultdict

from hexjourney._odds.chain import Chain, State, Transitions
from hexjourney._odds.day_odds import HUNGRY, RAN_OUT
from hexjourney._odds.result import Forecast
from hexjourney._play.expedition.status import Status

# The sum stops when the journeys still going are this unlikely. As much again may be dropped along
# the way, in states that are each too unlikely to matter.
PRECISE, ROUGH = 5e-10, 5e-5
# A state is dropped if its probability is below this share of what is left of that tolerance.
_NEGLIGIBLE = 2e-4
# Under house rules, the tolerance becomes ROUGH after this much work.
_COSTLY = 40_000

Distribution = dict[tuple[int, int], dict[State, float]]
"""The chance of each state, by the stock of food and the shortages suffered so far."""


class Sums:
    """Carries the probability forward a day at a time, and keeps the totals.

    Attributes:
        arrival: The chance of arriving on each day.
        ended: Chances by how the journey ended, if it has, and the shortages suffered on it.
        unresolved: The probability that was not followed to its end.
    """

    def __init__(self, chain: Chain, day: int, stock: int, tolerance_if_costly: float) -> None:
        self.chain, resolver, work = chain, chain.resolver, chain.resolver.work
        self.zero = self.unresolved = zero = resolver.certain * 0
        self.arrival: dict[int, float] = defaultdict(int)
        self.ended: dict[tuple[Status | None, int], float] = defaultdict(int)

        states: Distribution = {(stock, 0): {chain.first: zero + 1}}
        first_day, left, tolerance = day, zero + 1, PRECISE
        while left > tolerance:
            # A fraction's digits grow with the days, and so does the cost of each state.
            weight = 20 + (day - first_day) // 4 if resolver.exact else 1
            states = self._next_day(states, day, weight, 0 if resolver.exact else tolerance)
            day += 1
            left = sum((sum(chances.values()) for chances in states.values()), zero)
            tolerance = tolerance_if_costly if work.spent > _COSTLY else PRECISE
            work.report(float(1 - left) / 2)
            if left < 0.5:
                work.use_reserve()
        self.unresolved += left
        for (_, shortages), chances in states.items():
            self.ended[None, shortages] += sum(chances.values())

    def _next_day(
        self, states: Distribution, day: int, weight: int, tolerance: float
    ) -> Distribution:
        chain = self.chain
        # The less of the tolerance is left, the smaller a state must be to be dropped.
        negligible = (tolerance - self.unresolved) * _NEGLIGIBLE
        tomorrow: Distribution = defaultdict(dict)
        for (stock, shortages), chances in states.items():
            work = 5 + len(chances) // 2
            played: dict[Transitions, float] = {}
            for state, chance in chances.items():
                if chance < negligible and self.unresolved + chance < tolerance:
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
            chain.resolver.work.spend(weight * work)
            chain.carried += work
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
