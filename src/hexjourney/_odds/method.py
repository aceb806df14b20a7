"""Choosing between computing and sampling. Every question about the odds makes the choice here."""

import random
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from hexjourney._model.checks import instance
from hexjourney._model.values import amended
from hexjourney._model.world.hexmap import HexMap
from hexjourney._odds.chain import Chain
from hexjourney._odds.challenges import Challenges, sampled_challenges
from hexjourney._odds.planned_route import as_planned
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.result import Chance, Forecast
from hexjourney._odds.samplers import Drawer, LuckResolver, Player, Sampler
from hexjourney._odds.work import CannotCompute, Progress, Work
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status

T = TypeVar("T")

# The work to spend on computing before turning to sampling. The standard rules get more, because
# they nearly always finish.
BUDGET, HOUSE_BUDGET, _RESERVE = 3_000_000, 400_000, 800_000


class Question:
    """One journey whose odds are wanted.

    Args:
        trip: The expedition. One that is halted is taken to go on.
        world: The map, if there is one.
        drifts: With `False`, a party that a house rule would drift stays where it is.
        seed: The seed for any sampling.
        progress: The caller's function for reports.
    """

    def __init__(
        self,
        trip: Expedition,
        world: HexMap | None = None,
        *,
        drifts: bool = True,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> None:
        self.world = world
        self.trip = set_going(as_planned(instance(trip, "expedition", Expedition), world))
        self.drifts, self.luck = drifts, random.Random(str(seed))
        self.work = Work(HOUSE_BUDGET if trip.rules.house else BUDGET, progress)
        self.challenges: Challenges | None = None

    def count_challenges(self, days: int) -> None:
        self.challenges = sampled_challenges(self.trip.rules, self.luck, days)

    def chain(self, exact: bool = False) -> Chain:
        can_drift = self.drifts and self.world is not None
        resolver = OddsResolver(exact, self.work, None if self.drifts else (), can_drift)
        return Chain(self.trip, resolver, self.challenges)

    def answer(self, compute: Callable[[Chain], T], from_samples: Callable[[Sampler], T]) -> T:
        """Compute if that fits the budget, and otherwise sample."""
        chain, self.work.reserve = self.chain(), _RESERVE
        with suppress(CannotCompute):
            return compute(chain)
        # If the work went on carrying states forward, the days recur and are worth drawing. So
        # drawing may spend as much on working out new days as that carrying has cost.
        self.work.budget = self.work.spent + chain.carried
        return self.sample(chain, from_samples)

    def sample(self, chain: Chain, from_samples: Callable[[Sampler], T]) -> T:
        """Draw the days from the chain while the budget lasts, or else start again and play."""
        with suppress(CannotCompute):
            return from_samples(Drawer(chain, self.trip.day, self.luck))
        resolver = LuckResolver(self.luck, self.world, self.drifts)
        return from_samples(Player(self.trip, resolver, self.challenges))


def set_going(trip: Expedition) -> Expedition:
    return amended(trip, status=Status.TRAVELLING) if trip.status is Status.HALTED else trip


def already_over(trip: Expedition, exact: bool = False) -> Forecast | None:
    """The forecast of a journey that has ended."""
    if trip.status is Status.TRAVELLING:
        return None
    number: Callable[[int], Chance] = Fraction if exact else float
    return Forecast(
        ((trip.day, number(1)),) if trip.status is Status.ARRIVED else (),
        collapse=number(trip.status is Status.COLLAPSED),
        stuck=number(trip.status is Status.STUCK),
    )
