"""What each kind of step costs a party, for the planner."""

import math
from typing import Literal

from hexjourney._model.dice.rolls import Roll
from hexjourney._model.world.hexes import Ways
from hexjourney._model.world.terrain import Terrain
from hexjourney._odds.marches import Marches
from hexjourney._play.legs import Going, Leg

Objective = Literal["expected", "shortest", "forage"]


class Tariff:
    """Costs in days, between terrains numbered as a map's `Grid` numbers them."""

    def __init__(self, going: Going, objective: Objective, terrains: tuple[Terrain, ...]) -> None:
        self.going, self.objective, self.terrains = going, objective, terrains
        self.marches = Marches(going, encounters=False)
        self._rows: dict[tuple[int, Ways], list[float]] = {}
        self._passing = {land.name: self._chance_to_pass(land) for land in terrains}
        self.certain = objective == "shortest" or all(p in (0, 1) for p in self._passing.values())

    def _chance_to_pass(self, terrain: Terrain) -> float:
        check, table = self.going.country(terrain).navigation, self.marches.table
        if self.objective == "shortest" or not isinstance(check, Roll):
            return 1
        return table.follow(lambda: table.check(check)).get(True, 0)

    def leg(self, left: int, entered: int, ways: Ways) -> Leg:
        return self.going.leg(self.terrains[left - 1], self.terrains[entered - 1], ways)

    def row(self, left: int, ways: Ways) -> list[float]:
        """The cost of leaving one terrain for each of the others."""
        if (left, ways) not in self._rows:
            legs = [self.leg(left, entered + 1, ways) for entered in range(len(self.terrains))]
            self._rows[left, ways] = [math.inf, *map(self._cost, legs)]
        return self._rows[left, ways]

    def refusal(self, leg: Leg) -> str:
        """Why the planner will not take a step, or nothing."""
        if leg.obstacle:
            return leg.obstacle
        if self.objective == "forage" and isinstance(leg.country.forage, Roll):
            return f"the party cannot live off {leg.entered.name}"
        if not leg.road and not self._passing[leg.entered.name]:
            return f"the leader cannot reach the Navigation DC of {leg.entered.name}"
        return ""

    def _cost(self, leg: Leg) -> float:
        """The days that a step adds to a long route, when it may begin at any hour."""
        if self.refusal(leg):
            return math.inf
        days = leg.ticks / self.going.day_ticks
        passes = 1 if leg.road else self._passing[leg.entered.name]
        # A check at dawn costs a day for each failure before its success.
        retries = (1 - passes) / passes
        if not leg.new_terrain:
            return days * (1 + retries)
        # A check later in the day costs the rest of that day, and then the retries.
        later = 1 - min(days, 1)
        wasted = 1 if self.going.rules.lost_forfeits_day else 0.5
        return days * (1 + retries) + later * (1 - passes) * (wasted + retries)
