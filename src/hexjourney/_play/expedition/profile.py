"""How one party travels: how long each kind of step takes, and what checks it calls for.

All of this is worked out once and then looked up, so a day costs the same on any route. Time is
counted in ticks, which are chosen so that every hour and every step is a whole number of them.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Literal, get_args

from attrs import frozen

from hexjourney._model.dice.rolls import Roll, as_made, can_succeed
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import House, HouseRule
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task, TaskKind
from hexjourney._model.party.units import Unit
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import NO_WAY, Ways
from hexjourney._model.world.route import Route, StepKind
from hexjourney._model.world.terrain import TERRAINS, Terrain
from hexjourney._play.events import Skipped
from hexjourney._play.expedition.pace import (
    OVERLAND,
    Ground,
    Pace,
    docks,
    ground_of,
    hexes_per_day,
    miles_per_day,
    obstacle,
)
from hexjourney._play.house_rules.blame import blamed

# Ticks are this much finer under a `pace` rule, so that its usual factors leave whole numbers.
_FINER = 3600


def passive_survival(
    unit: Unit, *, advantage: bool = False, disadvantage: bool = False, rules: Rules = STANDARD
) -> int:
    """Return a unit's passive Survival, with any extra advantage or disadvantage that you pass.

    >>> import hexjourney as hj
    >>> hj.passive_survival(hj.Unit.pc("Mira", level=3, survival=4), advantage=True)
    19
    """
    return _passive(_survival("passive", unit, None, advantage, disadvantage), rules)


def _passive(roll: Roll, rules: Rules) -> int:
    swing = roll.advantage - roll.disadvantage
    return rules.passive_base + roll.modifier + swing * rules.passive_swing


def _survival(
    purpose: str, unit: Unit, dc: int | None, advantage: bool = False, disadvantage: bool = False
) -> Roll:
    edges = bool(advantage or unit.advantage), bool(disadvantage or unit.disadvantage)
    return Roll(purpose, unit.name, 20, 1, unit.survival, dc, *edges)


@frozen(eq=False)
class Check:
    """A check that the leader makes.

    Attributes:
        purpose: What it is for.
        asked: The roll as house rules are shown it.
        plain: The roll to make if no rule changes it, or the reason that none is needed.
        within_reach: Whether that roll can succeed at all.
    """

    purpose: Literal["forage", "navigation"]
    asked: Roll
    plain: Roll | Skipped
    within_reach: bool


def unless_passive(
    purpose: Literal["forage", "navigation"], roll: Roll, rules: Rules
) -> Roll | Skipped:
    """The roll, or the reason that there is none. Only a check on one d20 has a passive score."""
    one_d20 = (
        roll.sides == 20
        and not roll.hits
        and (roll.count == 1 or roll.advantage or roll.disadvantage)
    )
    if one_d20 and not roll.under and roll.dc is not None and _passive(roll, rules) >= roll.dc:
        return Skipped(purpose, "passive", roll.dc)
    return roll


@frozen(eq=False)
class TerrainChecks:
    """The checks that this party makes in one terrain."""

    terrain: Terrain
    forage: Check
    navigation: Check
    foragers: tuple[Roll, ...]
    navigators: tuple[Roll, ...]
    encounter_checks: tuple[Roll, ...]


@frozen(eq=False)
class Surroundings:
    """All that the rules need to know of a hex and the step into it, except which hex it is.

    Attributes:
        checks: The terrain, with its checks.
        ways: The ways that the step follows.
        river: Whether a river runs through the hex.
        sheltered: Whether the day's first positive encounter check is ignored here.
    """

    checks: TerrainChecks
    ways: Ways
    river: bool
    sheltered: bool


@frozen(eq=False)
class Leg:
    """One kind of step.

    Attributes:
        surroundings: Where it leads.
        ticks: How long it takes.
        new_terrain: Whether it enters a terrain other than the one that it leaves.
        road: Whether it follows a road.
        obstacle: Why the party cannot take it, or `""` if it can.
        docks: Whether it takes a ship from the water to a port or a beach.
    """

    surroundings: Surroundings
    ticks: int
    new_terrain: bool
    road: bool
    obstacle: str
    docks: bool

    @property
    def is_landing(self) -> bool:
        """Whether it takes a ship to land that it could not sail through."""
        return self.docks and bool(self.obstacle)


class _Adjusters(dict[str, tuple[HouseRule, ...]]):
    """The house rules that want to see the rolls of each purpose."""

    def __init__(self, house: House) -> None:
        self.rules = house.adjust

    def __missing__(self, purpose: str) -> tuple[HouseRule, ...]:
        rules = []
        for rule in self.rules:
            with blamed(rule, "adjusts"):
                rules += [rule] if rule.adjusts(purpose) else []
        return self.setdefault(purpose, tuple(rules))


class Profile:
    """How a party travels under its rules and orders.

    Threads can share one, because its caches only gain entries that any thread would work out
    alike. Its `party` may have out-of-date exhaustion, rations, hit points and counts, none of
    which affect it.
    """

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
        self.party, self.rules, self.house = party, rules, House.of(rules.house)
        self.stealth, self.darkness, self.tasks, self.cards = stealth, darkness, tasks, cards
        self.hex_miles = hex_miles or rules.hex_miles
        self.asked_pace, self.pace = pace, pace if party.carrier in OVERLAND else None
        self.hurried = self.pace == "fast"
        self.names = frozenset(unit.name for unit in party.units)
        self.total_cr = party.total_cr(rules)
        self.small_team = party.is_small_team(rules)
        forages = rules.foraging and rules.meals
        self.hunters = tuple(task.who for task in tasks if task.kind == "forage" and forages)
        self.scouts = self._task_rolls("sneak", "stealth", None)
        self.explorers = self._task_rolls("explore", "explore", None)

        self.in_miles = self.pace is not None and rules.pace_tables
        self.one_step_a_watch = rules.one_step_a_watch and not party.crewed
        self.hours = rules.vehicle_hours if party.crewed else rules.creature_hours
        paces = self._paces()
        ticks = math.lcm(self.hours, *(hexes.numerator for hexes in paces.values()))
        self.day_ticks = ticks * _FINER if self.house.pace else ticks
        self.hour_ticks = self.day_ticks // self.hours
        self.watch_ticks = 24 // rules.watches * self.hour_ticks
        self._ticks = {key: int(self.day_ticks / hexes) for key, hexes in paces.items()}
        self._checks: dict[str, TerrainChecks] = {}
        self._places: dict[tuple[str, Ways, bool], Surroundings] = {}
        self._legs: dict[StepKind, Leg] = {}
        self.adjusters = _Adjusters(self.house)

    def regrouped(self, party: Party) -> "Profile":
        """The profile of another party, with the orders that it can still follow."""
        overland, pcs = party.carrier in OVERLAND, {pc.name for pc in party.pcs}
        stealth = self.stealth and overland and party.is_small_team(self.rules)
        tasks = tuple(task for task in self.tasks if overland and task.who in pcs)
        orders = (stealth, self.asked_pace, self.darkness, tasks, self.cards)
        return Profile(party, self.rules, self.hex_miles, *orders)

    def _paces(self) -> dict[Ground | bool, Fraction]:
        """Hexes a day: by ground in the miles table, otherwise on and off a road."""
        party, rules = self.party, self.rules
        if not self.in_miles or self.pace is None:
            return {
                road: hexes_per_day(
                    party, road=road, stealth=self.stealth, hex_miles=self.hex_miles, rules=rules
                )
                for road in (False, True)
            }
        if self.stealth:
            raise HexjourneyError(
                f"stealth=True belongs to the hex table and pace={self.pace!r} to the miles "
                "table, and the two never mix. Drop one, or sneak as a careful task."
            )
        burdens = {
            "mounted": party.carrier == "mounted",
            "darkness": self.darkness,
            "encumbered": any(unit.encumbered for unit in party.units),
        }
        return {
            ground: miles_per_day(self.pace, ground, rules=rules, **burdens) / self.hex_miles
            for ground in get_args(Ground)
        }

    def leg_of(self, route: Route, step: int) -> Leg:
        kind = route._kinds[step]
        return self._legs.get(kind) or self.leg(
            route.terrains[step], route.terrains[step + 1], kind[2], kind[3]
        )

    def surroundings_at(self, route: Route, index: int) -> Surroundings:
        if index:
            return self.leg_of(route, index - 1).surroundings
        return self._surroundings(route.terrains[0], NO_WAY, route.hexes[0].river)

    def leg(self, left: Terrain, entered: Terrain, ways: Ways, river: bool = False) -> Leg:
        kind = (left.name, entered.name, ways, river)
        return self._legs.get(kind) or self._legs.setdefault(
            kind, self._leg(left, entered, ways, river)
        )

    def _leg(self, left: Terrain, entered: Terrain, ways: Ways, river: bool) -> Leg:
        before, place = self.checks_in(left), self._surroundings(entered, ways, river)
        road = "road" in ways
        key = ground_of(before.terrain, place.checks.terrain, ways) if self.in_miles else road
        left, entered = self.rules.terrain(left), self.rules.terrain(entered)
        return Leg(
            place,
            self._ticks[key],
            new_terrain=before is not place.checks,
            road=road,
            obstacle=obstacle(self.party, entered, ways, in_miles=self.in_miles),
            docks=docks(self.party, left, entered),
        )

    def barrier(self, route: Route, step: int) -> str:
        """Why the party cannot take this step of this route, or nothing if it can."""
        leg = self.leg_of(route, step)
        return "" if leg.docks and step + 1 == route.steps else leg.obstacle

    def first_barred(self, route: Route, position: Fraction) -> int | None:
        """The first step still to come that the party cannot take."""
        first = int(position)
        samples = dict(zip(route._kinds[first:], range(first, route.steps), strict=True))
        if not any(self.leg_of(route, step).obstacle for step in samples.values()):
            return None
        if position > first and self.leg_of(route, first).docks:
            first += 1
        return next((i for i in range(first, route.steps) if self.barrier(route, i)), None)

    def refusal(self, route: Route, position: Fraction) -> str:
        """Why the party cannot finish this route, in a sentence, or `""` if it can."""
        if (step := self.first_barred(route, position)) is None:
            return ""
        return (
            f"The party cannot step from {route.hexes[step].at} into "
            f"{route.hexes[step + 1].at}: {self.barrier(route, step)}. "
            "Change the route or the transport."
        )

    def _surroundings(self, terrain: Terrain, ways: Ways, river: bool) -> Surroundings:
        sheltered = self.rules.road_ignores_first and bool(ways & {"road", "tradewind"})
        place = Surroundings(self.checks_in(terrain), ways, river or "river" in ways, sheltered)
        return self._places.setdefault((terrain.name, ways, river), place)

    def checks_in(self, terrain: Terrain) -> TerrainChecks:
        if self.rules.flyers_use_sky and self.party.medium == "air":
            terrain = TERRAINS["sky"]
        return self._checks.get(terrain.name) or self._checks.setdefault(
            terrain.name, self._checks_of(self.rules.terrain(terrain))
        )

    def _checks_of(self, terrain: Terrain) -> TerrainChecks:
        rules, dc = self.rules, terrain.navigation_dc
        aloft = rules.flyer_advantage and self.party.medium == "air"
        hasty = rules.fast_hinders_navigation and self.hurried
        die, threshold = terrain.encounter_die or rules.encounter_die, terrain.encounter_threshold
        if threshold is None:
            threshold = rules.encounter_threshold
            if die < threshold <= rules.encounter_die and rules.encounter_checks:
                raise HexjourneyError(
                    f"The d{die} of {terrain.name} never reaches the encounter threshold of "
                    f"{threshold}. Set its encounter_threshold too."
                )
        return TerrainChecks(
            terrain,
            self._leaders_check("forage", terrain.forage_dc),
            self._leaders_check("navigation", dc, aloft, hasty),
            self._task_rolls("forage", "forage", terrain.forage_dc),
            self._task_rolls("navigate", "navigation", dc) if rules.navigation else (),
            _encounter_checks(die, threshold, rules.watches),
        )

    def _leaders_check(
        self, purpose: Literal["forage", "navigation"], dc: int, *edges: bool
    ) -> Check:
        asked = _survival(purpose, self.party.lead, dc, *edges)
        plain = unless_passive(purpose, as_made(asked), self.rules)
        return Check(purpose, asked, plain, can_succeed(asked))

    def _task_rolls(self, kind: TaskKind, purpose: str, dc: int | None) -> tuple[Roll, ...]:
        return tuple(
            _survival(purpose, self.party.unit(task.who), dc)
            if task.modifier is None
            else Roll(purpose, task.who, modifier=task.modifier, dc=dc)
            for task in self.tasks
            if task.kind == kind
        )


@lru_cache(maxsize=64)
def _encounter_checks(die: int, threshold: int, watches: int) -> tuple[Roll, ...]:
    return tuple(
        Roll("encounter", sides=die, dc=threshold, secret=True, watch=watch)
        for watch in range(1, watches + 1)
    )
