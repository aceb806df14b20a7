"""Two ways to sample one journey: draw each day from its odds, or play it."""

import random
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple, Protocol

from hexjourney._model.dice.roll_table import Pick, RollTable
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._odds.chain import Chain
from hexjourney._odds.challenges import Challenges
from hexjourney._odds.day_odds import shortages_in
from hexjourney._play.day.today import Today
from hexjourney._play.day.travel import PATIENCE_DAYS, days
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import Resolver, SilentResolver

# The work of playing a day, and of each roll in it. Drawing a day is one unit.
_DAY_COST, _ROLL_COST = 100, 5


class Run(NamedTuple):
    """How one journey ended, and the least food that it had in stock at any dusk."""

    status: Status
    day: int
    shortages: int
    least_stock: int


class Sampler(Protocol):
    """Gives one journey after another.

    Attributes:
        work: The work done so far.
    """

    work: int

    def run(self, stock: int) -> Run:
        """A journey that starts with this many days of food."""

    def totals(self) -> list[float]:
        """The encounters, days lost and challenges of all the journeys so far."""


class Drawer:
    """Draws each day from the chain. That is far quicker than play, if the days recur."""

    def __init__(self, chain: Chain, day: int, luck: random.Random) -> None:
        self.chain, self.day, self.random, self.work = chain, day, luck.random, 0
        chain.forget_use()

    def run(self, stock: int) -> Run:
        chain, random, day = self.chain, self.random, self.day
        state, shortages, least = chain.first, 0, stock
        place, patience = None, day + PATIENCE_DAYS
        while not state.ending:
            transitions = (
                state.well_stocked
                if stock >= state.enough
                else chain.transitions(state, stock, day)
            )
            transitions.times_used += 1
            totals, outcomes = transitions.for_drawing
            state, food, new_shortages = outcomes[bisect_right(totals, random())]
            stock, shortages, day = stock + food, shortages | new_shortages, day + 1
            if stock < least:
                least = stock
            if day >= patience and not state.ending:
                if (place or chain.first.place) == state.place:
                    break
                place, patience = state.place, day + PATIENCE_DAYS
        self.work += day - self.day
        return Run(state.ending or Status.STUCK, day, shortages, least)

    def totals(self) -> list[float]:
        return self.chain.expected()


class Player:
    """Plays each day in full."""

    def __init__(self, trip: Expedition, resolver: Resolver, challenges: Challenges | None) -> None:
        self.trip, self.resolver, self.challenges, self.work = trip, resolver, challenges, 0
        self._totals: list[float] = [0, 0, 0]
        self._cache: dict[object, object] = {}

    def run(self, stock: int) -> Run:
        self.resolver.events.clear()
        today = Today(self.resolver, self.trip)
        journey, tally, least, challenges = today.journey, today.tally, stock, 0.0
        journey.stock, today.cache = stock, self._cache
        for _ in days(today):
            least = min(least, journey.stock)
            if self.challenges and today.progress.dealt:
                challenges += self.challenges(today.progress.dealt, today.hours_begun)
        counts = tally.encounters, tally.days_lost, tally.challenges + challenges
        self._totals = [total + count for total, count in zip(self._totals, counts, strict=True)]
        self.work += _DAY_COST * (journey.day - self.trip.day)
        if isinstance(self.resolver, LuckResolver):
            self.work += _ROLL_COST * self.resolver.rolls
            self.resolver.rolls = 0
        return Run(today.ending() or Status.STUCK, journey.day, shortages_in(tally), least)

    def totals(self) -> list[float]:
        return self._totals


class LuckResolver(SilentResolver):
    """Rolls quickly and keeps no log. Unless `drifts`, a party that would drift stays put."""

    def __init__(self, luck: random.Random, world: HexMap | None, drifts: bool) -> None:
        super().__init__(world)
        self.luck, self.drifts, self.rolls = luck, drifts, 0
        self._picks: dict[RollTable, tuple[list[float], list[Pick]]] = {}

    @property
    def may_have_map(self) -> bool:
        """The route has been read from the map already."""
        return False

    def roll(self, request: Roll) -> Rolled:
        self.rolls += 1
        if request.count > 1:
            return from_faces(
                request, self.luck.choices(range(1, request.sides + 1), k=request.count)
            )
        face = int(self.luck.random() * request.sides) + 1
        return request._seen.get(face) or from_faces(request, [face])

    def check(self, request: Roll) -> bool | None:
        return self.roll(request).success

    def pick(self, rows: RollTable, purpose: str) -> Pick:
        if rows not in self._picks:
            totals = [*accumulate(map(float, rows.odds.values()))][:-1]
            self._picks[rows] = totals, [*map(Pick, rows.odds)]
        totals, picks = self._picks[rows]
        return picks[bisect_right(totals, self.luck.random())]

    def look_around(self, place: Hex) -> tuple[Route, ...] | None:
        return super().look_around(place) if self.drifts else ()
