"""How the going is for one party: what each kind of step takes and asks of it.

All of this is worked out once and looked up afterwards, so a day costs the same on any route.
Time is counted in ticks, chosen so that every hour and every step is a whole number of them.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import get_args

from attrs import define

from hexjourney._model.dice.rolls import Roll, RollPurpose, d20, meets
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task, TaskKind
from hexjourney._model.party.units import Unit
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import NO_WAY, Ways
from hexjourney._model.world.route import Route, StepKind
from hexjourney._model.world.terrain import TERRAINS, Terrain
from hexjourney._play.events import Skipped
from hexjourney._play.pace import (
    OVERLAND,
    Ground,
    Pace,
    ground_of,
    hexes_per_day,
    miles_per_day,
    obstacle,
)


def passive_survival(
    unit: Unit, *, advantage: bool = False, disadvantage: bool = False, rules: Rules = STANDARD
) -> int:
    """A unit's passive Survival, with any advantage or disadvantage besides its own."""
    swing = (advantage or unit.advantage) - (disadvantage or unit.disadvantage)
    return rules.passive_base + unit.survival + swing * rules.passive_swing


@define(eq=False)
class Country:
    """What one terrain asks of the party. A check is a roll, or the reason that there is none."""

    terrain: Terrain
    forage: Roll | Skipped
    navigation: Roll | Skipped
    foragers: tuple[Roll, ...]
    navigators: tuple[Roll, ...]
    encounter_checks: tuple[Roll, ...]


@define(eq=False)
class Leg:
    """One kind of step."""

    left: Terrain
    entered: Terrain
    ways: Ways
    country: Country
    ticks: int
    new_terrain: bool
    road: bool
    sheltered: bool
    obstacle: str


class Going:
    def __init__(
        self,
        party: Party,
        rules: Rules,
        hex_miles: Fraction | None,
        stealth: bool,
        pace: Pace | None,
        darkness: bool,
        tasks: tuple[Task, ...] = (),
        cards: bool = False,
    ) -> None:
        self.party, self.rules, self.cards = party, rules, cards
        self.hex_miles = hex_miles or rules.hex_miles
        self.pace = pace if party.carrier in OVERLAND else None
        self.hurried = self.pace == "fast"
        self.total_cr = party.total_cr(rules)
        self.small_team = party.is_small_team(rules)
        self.tasks = {kind: [t for t in tasks if t.kind == kind] for kind in get_args(TaskKind)}
        self.hunters = tuple(task.who for task in self.tasks["forage"])
        self.scout = next(iter(self._task_rolls("sneak", "stealth", None)), None)
        self.explorers = self._task_rolls("explore", "explore", None)

        crewed = any(vehicle.crewed for vehicle in party.vehicles)
        self.hours = rules.vehicle_hours if crewed else rules.creature_hours
        self.watch_hours = 24 // rules.watches
        paces = self._paces(stealth, darkness)
        self.day_ticks = math.lcm(self.hours, *(hexes.numerator for hexes in paces.values()))
        self.hour_ticks = self.day_ticks // self.hours
        ends = range(self.watch_hours, 25, self.watch_hours)
        self.watch_ends = [min(hour, self.hours) * self.hour_ticks for hour in ends]
        self._ticks = {key: int(self.day_ticks / hexes) for key, hexes in paces.items()}
        self._countries: dict[str, Country] = {}
        self._legs: dict[StepKind, Leg] = {}

    def _paces(self, stealth: bool, darkness: bool) -> dict[Ground | bool, Fraction]:
        """Hexes a day: by ground in the miles table, otherwise on and off a road."""
        party, rules = self.party, self.rules
        if self.pace is None:
            return {
                road: hexes_per_day(
                    party, road=road, stealth=stealth, hex_miles=self.hex_miles, rules=rules
                )
                for road in (False, True)
            }
        if stealth:
            raise HexjourneyError(
                f"stealth=True belongs to the hex table and pace={self.pace!r} to the miles "
                "table, and the two never mix. Drop one, or sneak as a careful task."
            )
        burdens = {
            "mounted": party.carrier == "mounted",
            "darkness": darkness,
            "encumbered": any(unit.encumbered for unit in party.units),
        }
        return {
            ground: miles_per_day(self.pace, ground, rules=rules, **burdens) / self.hex_miles
            for ground in get_args(Ground)
        }

    def leg_of(self, route: Route, step: int) -> Leg:
        terrains = route.terrains
        left, entered, ways = terrains[step], terrains[step + 1], route.ways[step]
        return self._legs.get((left.name, entered.name, ways)) or self.leg(left, entered, ways)

    def leg_at(self, route: Route, index: int) -> Leg:
        """The step that entered a hex of the route. The start has one that leads nowhere."""
        if index:
            return self.leg_of(route, index - 1)
        return self.leg(route.terrains[0], route.terrains[0], NO_WAY)

    def leg(self, left: Terrain, entered: Terrain, ways: Ways) -> Leg:
        kind = (left.name, entered.name, ways)
        if kind not in self._legs:
            self._legs[kind] = self._leg(left, entered, ways)
        return self._legs[kind]

    def _leg(self, left: Terrain, entered: Terrain, ways: Ways) -> Leg:
        before, country = self.country(left), self.country(entered)
        road = "road" in ways
        key = ground_of(before.terrain, country.terrain, ways) if self.pace else road
        return Leg(
            left,
            entered,
            ways,
            country,
            self._ticks[key],
            new_terrain=before is not country,
            road=road,
            sheltered=self.rules.road_ignores_first and (road or "tradewind" in ways),
            obstacle=obstacle(
                self.party, self.rules.terrain(entered), ways, in_miles=self.pace is not None
            ),
        )

    def country(self, terrain: Terrain) -> Country:
        if self.rules.flyers_use_sky and self.party.medium == "air":
            terrain = TERRAINS["sky"]
        if terrain.name not in self._countries:
            self._countries[terrain.name] = self._country(self.rules.terrain(terrain))
        return self._countries[terrain.name]

    def _country(self, terrain: Terrain) -> Country:
        rules, dc = self.rules, terrain.navigation_dc
        aloft = rules.flyer_advantage and self.party.medium == "air"
        hasty = rules.fast_hinders_navigation and self.hurried
        forage = self._leaders_check("forage", terrain.forage_dc)
        navigation = self._leaders_check("navigation", dc, aloft, hasty)
        die, threshold = terrain.encounter_die or rules.encounter_die, terrain.encounter_threshold
        if threshold is None:
            threshold = rules.encounter_threshold
            if die < threshold <= rules.encounter_die:
                raise HexjourneyError(
                    f"The d{die} of {terrain.name} never reaches the encounter threshold of "
                    f"{threshold}. Set its encounter_threshold too."
                )
        return Country(
            terrain,
            forage if self.small_team else Skipped("forage", "too_many"),
            Skipped("navigation", "cards") if self.cards else navigation,
            self._task_rolls("forage", "forage", terrain.forage_dc),
            self._task_rolls("navigate", "navigation", dc),
            _encounter_checks(die, threshold, rules.watches),
        )

    def _leaders_check(
        self, purpose: RollPurpose, dc: int, advantage: bool = False, disadvantage: bool = False
    ) -> Roll | Skipped:
        lead = self.party.lead
        edge = {
            "advantage": advantage or lead.advantage,
            "disadvantage": disadvantage or lead.disadvantage,
        }
        if meets(passive_survival(lead, rules=self.rules, **edge), dc):
            return Skipped("forage" if purpose == "forage" else "navigation", "passive", dc)
        return d20(purpose, lead.name, lead.survival, dc, **edge)

    def _task_rolls(self, kind: TaskKind, purpose: RollPurpose, dc: int | None) -> tuple[Roll, ...]:
        rolls = []
        for task in self.tasks[kind]:
            if task.modifier is None:
                pc = self.party.unit(task.who)
                edge = {"advantage": pc.advantage, "disadvantage": pc.disadvantage}
                rolls.append(d20(purpose, pc.name, pc.survival, dc, **edge))
            else:
                rolls.append(d20(purpose, task.who, task.modifier, dc))
        return tuple(rolls)


@lru_cache(maxsize=64)
def _encounter_checks(die: int, threshold: int, watches: int) -> tuple[Roll, ...]:
    return tuple(
        Roll("encounter", sides=die, dc=threshold, secret=True, watch=watch)
        for watch in range(1, watches + 1)
    )
