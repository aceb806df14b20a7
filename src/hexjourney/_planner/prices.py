"""What each step costs a party, for the planner."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from hexjourney._model.effect import Mark
from hexjourney._model.house_rule import House
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import Rules
from hexjourney._model.values import amended
from hexjourney._model.world.hexes import Hex, Ways
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.tracking import PLACE, track
from hexjourney._play.day.today import Today
from hexjourney._play.events import Skipped
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.profile import Leg, TerrainChecks
from hexjourney._play.house_rules.questions import each_grade, leader_passes, speed

Objective = Literal["expected", "shortest", "forage"]
"""What `plan_route` optimises for."""

_NOWHERE = Route.from_terrains(["grassland"])


class Terms(NamedTuple):
    """Who travels and how: all of an expedition but its route."""

    party: Party
    rules: Rules
    hex_miles: Fraction | None
    stealth: bool
    pace: Pace | None
    darkness: bool
    tasks: tuple[Task, ...]
    marks: Mapping[str, Mark]

    def expedition(self) -> Expedition:
        route = amended(_NOWHERE, hex_miles=self.hex_miles)
        orders = (self.stealth, self.pace, self.darkness, self.tasks)
        return Expedition(self.party, route, 1, self.rules, *orders, marks=self.marks)


class Price(NamedTuple):
    """The days that a step adds, or why it cannot be taken. `sure` if no roll can delay it."""

    days: float
    refusal: str = ""
    sure: bool = True


class Pricer:
    """Asks the day's own rules about one step at a time."""

    def __init__(self, terms: Terms, objective: Objective) -> None:
        self.objective, self.resolver = objective, OddsResolver()
        self.today = Today(self.resolver, terms.expedition())
        self.tracker = track(self.today)
        self.tracker.journey.day = 1
        self.profile, self.ruled = (
            self.today.journey.profile,
            self.today.house.questions() != House(),
        )
        self._chances: dict[TerrainChecks, tuple[float, float]] = {}

    def of_kind(self, left: Terrain, entered: Terrain, ways: Ways, river: bool) -> Price:
        leg = self.profile.leg(left, entered, ways, river)
        if self.ruled or leg.surroundings.checks not in self._chances:
            return self.of_step(_one_step(left, entered, ways, river))
        return self._price(leg, entered)

    def of_step(self, step: Route, *, last: bool = False) -> Price:
        self.tracker.journey.route = step
        return self._price(self.profile.leg_of(step, 0), step.terrains[1], last)

    def _price(self, leg: Leg, entered: Terrain, last: bool = False) -> Price:
        """The days that a step adds to a long route, when it may begin at any hour."""
        checks = leg.surroundings.checks
        if leg.obstacle and not (last and leg.docks):
            return Price(math.inf, leg.obstacle)
        if self.ruled or checks not in self._chances:
            self._chances[checks] = self._navigation(checks)
        if self.objective == "forage" and not self._lives_off(checks):
            return Price(math.inf, f"the party cannot live off {entered.name}")
        faster, slower = speed(self.today) if self.ruled else (1, 1)
        if not faster:
            return Price(math.inf, f"a house rule allows no progress in {entered.name}")
        passes, recovers = (1, 1) if leg.road else self._chances[checks]
        if not recovers:
            return Price(math.inf, f"the leader cannot reach the Navigation DC of {entered.name}")
        days = leg.ticks * slower / (self.profile.day_ticks * faster)
        if self.profile.one_step_a_watch:
            watch = self.profile.watch_ticks / self.profile.day_ticks
            days = math.ceil(days / watch - 1e-9) * watch
        # A check at dawn costs a day for each failure before its success.
        cost = days * (1 + (1 - passes) / recovers)
        if leg.new_terrain:
            # A check later in the day costs the rest of that day, and then the retries.
            wasted = 1 if self.profile.rules.lost_forfeits_day else 0.5
            cost += (1 - min(days, 1)) * (1 - passes) * (wasted + (1 - recovers) / recovers)
        return Price(cost, sure=passes == 1)

    def _navigation(self, checks: TerrainChecks) -> tuple[float, float]:
        """The chance of keeping the course, and each day's chance of finding it once lost."""
        if self.objective == "shortest" or not self.profile.rules.navigation:
            return 1, 1
        today, follow = self.today, self.resolver.follow
        passes = follow(lambda: leader_passes(today, checks.navigation, of_step=True)).get(True, 0)
        net = {0: 1.0}
        for roll in checks.navigators:
            before, net = net, {}
            for grade, chance in follow(lambda: each_grade(today, [roll])[0]).items():  # noqa: B023
                for moves, share in before.items():
                    net[moves + grade] = net.get(moves + grade, 0) + share * chance
        guided = sum(chance for moves, chance in net.items() if moves > 0)
        return passes, guided + (1 - guided) * passes

    def _lives_off(self, checks: TerrainChecks) -> bool:
        if not (self.profile.rules.meals and self.profile.rules.foraging):
            return not self.profile.rules.meals
        if not self.ruled:
            return isinstance(checks.forage.plain, Skipped)
        return all(
            self.resolver.follow(lambda: leader_passes(self.today, checks.forage, of_step=True))
        )


def _one_step(left: Terrain, entered: Terrain, ways: Ways, river: bool) -> Route:
    return Route([Hex((0, 0), left), Hex((0, 1), entered, river=river)], [ways])


class PriceList(NamedTuple):
    """Costs by the terrain left and the ways, then by the terrain entered, as a `Grid` numbers
    them. `local` says that a house rule looks at the hex itself, so that these do not hold."""

    rows: Mapping[tuple[int, Ways], tuple[float, ...]]
    least: float
    sure: bool
    local: bool


def price_list(
    terms: Terms,
    objective: Objective,
    terrains: tuple[Terrain, ...],
    rivers: tuple[bool, ...],
    ways: frozenset[Ways],
) -> PriceList:
    pricer = Pricer(terms, objective)
    prices = {
        (number, on): [
            pricer.of_kind(left, entered, on, river)
            for entered, river in zip(terrains, rivers, strict=True)
        ]
        for number, left in enumerate(terrains, 1)
        for on in ways
    }
    rows = {key: (math.inf, *(price.days for price in row)) for key, row in prices.items()}
    sure = all(price.sure for row in prices.values() for price in row)
    local = bool(pricer.tracker.read & PLACE)
    return PriceList(MappingProxyType(rows), min(map(min, rows.values())), sure, local)


# House rules need not be hashable, so only plans without them are remembered.
standard_price_list = lru_cache(maxsize=16)(price_list)
