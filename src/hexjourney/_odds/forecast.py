"""The computed forecast: every outcome followed, day by day, with equal states merged."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from attrs import evolve

from hexjourney._model.checks import MOST, instance, show, whole
from hexjourney._model.errors import HexjourneyError, TooManyStates
from hexjourney._odds.chain import Chain, Larder, Spot
from hexjourney._odds.result import Chance, Forecast, first_to_reach
from hexjourney._play.events import Food
from hexjourney._play.expedition import Expedition
from hexjourney._play.provisions import Bill, provisions
from hexjourney._play.status import Status

Progress = Callable[[float], object]
"""Told from time to time what share of the work is done, from 0 to 1."""

BUDGET = 1_500_000
_UNRESOLVED = 5e-10
# States this unlikely are set aside as unresolved. A whole budget of them is under 1e-10.
_NEGLIGIBLE = 1e-17
_MOST_FORAGERS = 12
Spots = dict[Spot, float]


def forecast(
    expedition: Expedition,
    *,
    exact: bool = False,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> Forecast:
    """Compute the odds of the rest of a journey, with a GM who never drifts and carries on.

    Args:
        expedition: At any point of its journey. A lost party's real position is used.
        exact: Give fractions in place of floats, more slowly.
        budget: The most states to follow, summed over the days.
        progress: Called each day with the share of the probability that is resolved.

    Raises:
        TooManyStates: Past the budget. Use `simulate`.
    """
    trip = instance(expedition, "expedition", Expedition)
    whole(budget, "budget", 1, 10**12)
    return already_over(trip, exact) or _Sums(trip, exact, budget, progress).forecast()


def provisions_for(
    expedition: Expedition, confidence: float = 0.95, *, standard: bool = False
) -> Bill:
    """The bill for the fewest days of provisions that last the journey with that confidence.

    Its `.days` is the whole stock needed from here, whatever the expedition already has.
    """
    if type(confidence) not in (int, float, Fraction) or not 0 < confidence <= 1:
        raise HexjourneyError(f"confidence must be above 0 and up to 1, not {show(confidence)}.")
    trip = evolve(instance(expedition, "expedition", Expedition), provision_days=MOST)
    days: int | None = 0 if trip.status is Status.ARRIVED else None
    if not already_over(trip, False):
        eaten = _Sums(trip, False, BUDGET, None).eaten
        days = first_to_reach(tuple(sorted(eaten.items())), confidence)
    if days is None:
        raise HexjourneyError(
            f"No stock of provisions makes arrival {float(confidence):.4%} sure. "
            "Ask for less confidence, or see forecast() for what stops the party."
        )
    rules = evolve(trip.rules, muster_weeks=0) if trip.day else trip.rules
    return provisions(trip.party, days, standard=standard, rules=rules)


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


def can_enumerate(trip: Expedition) -> bool:
    """Each forager doubles the branches of a meal, and each navigator trebles a march's."""
    tasks = trip._going.tasks
    return len(tasks["forage"]) <= _MOST_FORAGERS and len(tasks["navigate"]) <= _MOST_FORAGERS // 2


class _Sums:
    """Carries the probability forward a day at a time, and keeps the totals."""

    def __init__(self, trip: Expedition, exact: bool, budget: int, progress: Progress | None):
        if not can_enumerate(trip):
            raise TooManyStates(
                "So many PCs have tasks that there are too many outcomes. Use simulate."
            )
        self.chain = chain = Chain(trip, exact=exact)
        self.zero = zero = chain.marches.table.certain * 0
        self.negligible = 0 if exact else _NEGLIGIBLE
        self.ran_out = self.hungry = self.collapse = self.stuck = self.unresolved = zero
        self.arrival: dict[int, float] = defaultdict(int)
        self.eaten: dict[int, float] = defaultdict(int)
        self.marched: Spots = defaultdict(int)

        states = {chain.first_larder: {chain.first_spot: zero + 1}}
        day, left, spent = trip.day, zero + 1, 0
        while left > _UNRESOLVED:
            day += 1
            # A fraction's digits grow with the days, and so does the cost of each state.
            weight = 20 + (day - trip.day) // 4 if exact else 1
            spent += weight * (sum(map(len, states.values())) + 5 * len(states))
            if spent > budget:
                raise TooManyStates(
                    f"After {day - trip.day:,} days the forecast has passed its budget of "
                    f"{budget:,} states. Use simulate(expedition), or raise budget=."
                )
            states = self._next_day(states, day)
            left = sum((sum(spots.values()) for spots in states.values()), zero)
            if progress:
                progress(float(1 - left) if left > _UNRESOLVED else 1.0)
        self.unresolved += left

    def _next_day(self, states: dict[Larder, Spots], day: int) -> dict[Larder, Spots]:
        tomorrow: dict[Larder, Spots] = {}
        for larder, spots in states.items():
            for food, fed in self._meals(larder, spots).items():
                after = larder.after(food)
                if after.collapsed or (after.ran_out, after.hungry) != (
                    larder.ran_out,
                    larder.hungry,
                ):
                    chance = sum(fed.values())
                    self.ran_out += chance * (after.ran_out and not larder.ran_out)
                    self.hungry += chance * (after.hungry and not larder.hungry)
                    self.collapse += chance * after.collapsed
                if not after.collapsed:
                    self._march(fed, tomorrow.setdefault(after, {}))
        for larder, spots in tomorrow.items():
            self.stuck += spots.pop(self.chain.stuck, 0)
            if arrived := spots.pop(self.chain.arrived, 0):
                self.arrival[day] += arrived
                self.eaten[self.chain.first_larder.stock - larder.stock] += arrived
        return {larder: spots for larder, spots in tomorrow.items() if spots}

    def _meals(self, larder: Larder, spots: Spots) -> dict[Food, Spots]:
        stocked = larder.stock > 0
        if food := self.chain.sure_food[stocked]:
            return {food: spots}
        meals: dict[Food, Spots] = defaultdict(dict)
        for spot, chance in spots.items():
            for food, share in spot.foods[stocked].items():
                meals[food][spot] = chance * share
        return meals

    def _march(self, spots: Spots, dusk: Spots) -> None:
        marched, negligible, so_far = self.marched, self.negligible, dusk.get
        for spot, chance in spots.items():
            if chance < negligible:
                self.unresolved += chance
                continue
            marched[spot] += chance
            for end, share in spot.exits:
                dusk[end] = so_far(end, 0) + chance * share

    def forecast(self) -> Forecast:
        days_lost = encounters = self.zero
        for spot, days in self.marched.items():
            for dusk in spot.dusks:
                days_lost += days * dusk.chance * dusk.failed
                encounters += days * dusk.chance * dusk.encounters
        return Forecast(
            tuple(self.arrival.items()),
            out_of_provisions=self.ran_out,
            hungry=self.hungry,
            collapse=self.collapse,
            stuck=self.stuck,
            halted=self.zero,
            days_lost=days_lost,
            encounters=encounters,
            unresolved=self.unresolved,
        )
