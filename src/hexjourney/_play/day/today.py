"""The state of a day under way. Play changes it in place, and a forecast saves and restores it."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

from attrs import frozen

from hexjourney._model.deck import Campsite
from hexjourney._model.effect import Setting
from hexjourney._model.party.party import Party
from hexjourney._model.values import amended
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route, uncovered
from hexjourney._play.cards.order import Challenge
from hexjourney._play.day.marks import marks_of
from hexjourney._play.events import Camped, FoundWay
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.profile import Footing, Going, Leg
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import DiceTable

Ticks = int | Fraction
"""Whole, unless the pace changed partway through a step."""
Bellies = tuple[tuple[int, int], ...]
"""Each unit's exhaustion and own rations."""

# What a day has depended on besides its own course. A forecast reuses the odds of a day
# wherever those things are the same, so whatever reads one must say so in `Today.read`.
DATE, PLACE, STOCK, BELLIES, MARKS, SOME_MARKS, RIVER, SUPPLIES = (1 << bit for bit in range(8))


@frozen(eq=False)
class Belief:
    """The route as a party that has drifted knows it, and where on it the party thinks it is."""

    route: Route
    position: Fraction

    @property
    def hex(self) -> Hex:
        return self.route.hexes[math.ceil(self.position)]


class Today:
    # The day's own course, as against the things above and what never changes.
    COURSE = (
        *("going", "footing", "done", "lost", "belief", "collapsed", "recover", "setback"),
        *("watch", "clock", "began", "limit", "moving", "camped", "halted", "stuck", "arrived"),
        *("over", "underway", "checked", "guided", "sighted", "dealt"),
    )
    __slots__ = (
        *COURSE,
        *("day", "route", "step", "stock", "bellies", "marks", "mapped", "found"),
        *("table", "trip", "rules", "house", "resting", "exploring", "true_checks"),
        *("moves", "challenges", "campsite", "called_off", "reason", "memo", "_party"),
        *("read", "looked", "least_stock", "marks_read", "marks_set"),
        *("ran_out", "hungry", "days_lost", "encounters", "challenged"),
    )

    def __init__(
        self, table: DiceTable, trip: Expedition, resting: bool = False, true_checks: bool = False
    ) -> None:
        self.table, self.trip, self.rules = table, trip, trip.rules
        self.resting, self.exploring, self.true_checks = resting, trip.exploring, true_checks
        self.going = trip._going
        self.house = self.going.house
        self.day, self.stock = trip.day, trip.provision_days
        self.marks = marks_of(trip.marks, trip.shown)
        self.mapped, self.found = trip.mapped, trip.found
        self.feed(bellies_of(trip.party))
        self._party = self.going, self.bellies, trip.party
        self.memo: dict[Any, Any] = {}

        self.route = trip.route
        self.stand_at(trip.position)
        self.lost = trip.lost_at is not None
        astray = self.lost and (trip.believed_route or trip.lost_at != trip.position)
        self.belief = Belief(*trip._belief) if astray else None

        # For a forecast: what was read, the farthest step looked at, and the food counted on.
        self.read, self.looked, self.least_stock = 0, -1, self.stock
        self.marks_read: set[str] = set()
        self.marks_set: tuple[Setting, ...] = ()
        # For a forecast too: how the journey has gone since this state was made.
        self.ran_out = self.hungry = False
        self.days_lost = self.encounters = self.challenged = 0
        self.wake()

    def wake(self) -> None:
        """Forget all that lasts only for a day."""
        self.watch = self.dealt = self.moves = 0
        # The time spent travelling, the same as this watch began, and the most there will be.
        self.clock: Ticks = 0
        self.began: Ticks = 0
        self.limit: Ticks = self.going.day_ticks
        self.moving, self.camped, self.recover = not self.resting, self.resting, True
        self.halted = self.stuck = self.arrived = self.over = self.called_off = False
        # Whether the course is set for this step, a check made, and navigators leading the way.
        self.underway = self.checked = self.guided = False
        # Whether any encounter check has been positive.
        self.sighted = False
        # The steps gained and the place at dawn, if getting lost would forfeit the day.
        self.setback: tuple[int, Ticks, Footing] | None = None
        self.challenges: tuple[Challenge, ...] = ()
        self.campsite: Campsite | None = None
        self.reason = ""

    def restore(self, course: tuple[Any, ...]) -> None:
        """Take up the values of `COURSE`, in its order."""
        (
            self.going, self.footing, self.done, self.lost, self.belief, self.collapsed,
            self.recover, self.setback, self.watch, self.clock, self.began, self.limit,
            self.moving, self.camped, self.halted, self.stuck, self.arrived, self.over,
            self.underway, self.checked, self.guided, self.sighted, self.dealt,
        ) = course  # fmt: skip

    def stand_at(self, position: Fraction | int) -> None:
        top, bottom = position.as_integer_ratio()
        self.step, part = divmod(top, bottom)
        self.done = part and ratio(part * self.going.leg_of(self.route, self.step).ticks, bottom)
        self.footing = self.going.footing_at(self.route, self.here)

    @property
    def here(self) -> int:
        """Partway through a step, the party is in the hex that it is entering."""
        return self.step + 1 if self.done else self.step

    @property
    def hex(self) -> Hex:
        return self.route.hexes[self.step + 1 if self.done else self.step]

    @property
    def position(self) -> Fraction:
        if not self.done:
            return _whole(self.step)
        ticks = self.going.leg_of(self.route, self.step).ticks
        return Fraction(self.step * ticks + self.done, ticks)

    @property
    def travelling(self) -> bool:
        """Whether this watch is spent on the way, as it still is for a party that is lost."""
        due = (self.watch - 1) * self.going.watch_ticks < self.limit
        return self.clock > self.began or (due and not self.camped)

    def believed_place(self) -> tuple[Route, int, Footing]:
        """Where the party thinks it is: the route, its hex on that, and what is underfoot."""
        if self.belief is None or self.true_checks:
            return self.route, self.step + 1 if self.done else self.step, self.footing
        route, here = self.belief.route, math.ceil(self.belief.position)
        return route, here, self.going.footing_at(route, here)

    def believed_step(self) -> tuple[Route, int]:
        """The step that the party thinks it is taking. Its checks are those of this step."""
        self.looked = self.step
        if self.belief is None or self.true_checks:
            return self.route, self.step
        return self.belief.route, int(self.belief.position)

    def set_out(self) -> Leg:
        """Start on the believed step, which brings a secret hex's terrain to light."""
        self.looked = self.step
        route, step = self.believed_step() if self.belief else (self.route, self.step)
        if (ahead := route.hexes[step + 1]).secret and self.table.real:
            self.route = uncovered(self.route, ahead)
            if self.belief:
                self.belief = Belief(uncovered(self.belief.route, ahead), self.belief.position)
        return self.going.leg_of(route, step)

    def get_bearings(self) -> None:
        self.lost, self.belief = False, None
        self.table.log(FoundWay(self.hex))

    def camp(self) -> None:
        if not self.camped:
            self.camped, self.moving = True, False
            self.table.log(Camped(self.watch or 1))

    def halt(self) -> None:
        self.halted, self.moving, self.over = True, False, True

    def feed(self, bellies: Bellies) -> None:
        self.bellies, self.collapsed = bellies, max(bellies)[0] >= self.rules.collapse_level

    def stop_if_collapsed(self) -> None:
        if self.collapsed:
            self.moving, self.over = False, True

    def has_food(self, days: int) -> bool:
        if self.stock - days < self.least_stock:
            self.least_stock = self.stock - days
        return self.stock >= days

    def party_of(self, going: Going, bellies: Bellies) -> Party:
        """`Going` has the party as it once was, so its hunger is brought up to date here."""
        if self._party[0] is not going or self._party[1] is not bellies:
            self._party = going, bellies, fed(going.party, bellies)
        return self._party[2]

    @property
    def ending(self) -> Status | None:
        """Why the expedition goes no farther after today, if it does not."""
        if self.arrived or self.collapsed:
            return Status.ARRIVED if self.arrived else Status.COLLAPSED
        return Status.STUCK if self.stuck else Status.HALTED if self.halted else None

    def expedition(self, day: int, status: Status, reason: str = "") -> Expedition:
        """The expedition as it stands."""
        before, going, position = self.trip, self.going, self.position
        trip = amended(before)
        now = trip.__dict__
        now["day"], now["status"], now["reason"] = day, status, reason
        now["party"], now["provision_days"] = self.party_of(going, self.bellies), self.stock
        now["route"], now["position"], now["exploring"] = self.route, position, self.exploring
        now["marks"], now["shown"] = self.marks.values, self.marks.shown
        now["dawn_at"] = math.ceil(before._belief[1])
        if going.tasks or going is not before._going:
            now.update(_going=going, tasks=going.tasks, stealth=going.stealth)
            now.update(mapped=self.mapped, found=self.found)
        if belief := self.belief:
            now["lost_at"] = belief.position
            now["believed_route"] = None if belief.route is self.route else belief.route
        else:
            now["lost_at"], now["believed_route"] = position if self.lost else None, None
        return trip


_whole = lru_cache(maxsize=4096)(Fraction)


def ratio(top: Ticks, bottom: int) -> Ticks:
    return Fraction(top, bottom) if top % bottom else top // bottom


def bellies_of(party: Party) -> Bellies:
    return tuple([(unit.exhaustion, unit.rations) for unit in party.units])


def fed(party: Party, bellies: Bellies) -> Party:
    if bellies == bellies_of(party):
        return party
    units = [
        amended(unit, exhaustion=exhaustion, rations=rations)
        for unit, (exhaustion, rations) in zip(party.units, bellies, strict=True)
    ]
    return amended(party, units=tuple(units))
