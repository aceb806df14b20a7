"""One day on the move: progress, navigation, getting lost and drifting."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from hexjourney._model.checks import listing, show
from hexjourney._model.dice.rolls import GM, Roll, can_succeed
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import NO_WAY, Hex
from hexjourney._model.world.route import Route, spliced
from hexjourney._play.cards.order import Challenge
from hexjourney._play.decisions import Decision
from hexjourney._play.events import (
    Challenged,
    Drifted,
    FoundWay,
    GotLost,
    Moved,
    Navigated,
    Skipped,
)
from hexjourney._play.legs import Going, Leg
from hexjourney._play.table import Table
from hexjourney._play.tasks import Survey

Ticks = int | Fraction
"""Whole, unless the pace changed partway through a step."""

_ON_A_ROAD = Skipped("navigation", "road")
_GUIDED = Skipped("navigation", "guided")


def split_position(going: Going, route: Route, position: Fraction) -> tuple[int, Ticks]:
    """A position as whole steps, and ticks into the next."""
    top, bottom = position.as_integer_ratio()
    step, part = divmod(top, bottom)
    if not part:
        return step, 0
    part *= going.leg_of(route, step).ticks
    return step, Fraction(part, bottom) if part % bottom else part // bottom


def join_position(going: Going, route: Route, step: int, done: Ticks) -> Fraction:
    return step + Fraction(done, going.leg_of(route, step).ticks) if done else Fraction(step)


@lru_cache(maxsize=1024)
def _labels_around(at: Coord, layout: Layout) -> tuple[str, ...]:
    return tuple(near.label for near in at.neighbours(layout))


class March:
    """The state of a day's march. It knows where the party is, but not the date or the food."""

    def __init__(
        self, table: Table, going: Going, route: Route, step: int, done: Ticks, lost: bool
    ) -> None:
        self.table, self.going, self.route = table, going, route
        self.dawn = (step, done)
        self._stand_at(step, done)
        self.clock: Ticks = 0
        self.watch = 1
        self.moving = True
        self.arrived = self.checked = self.guided = self.failed = False
        self.stuck = ""
        self.lost = lost
        # Where the party believes it is, if it had its bearings at some time today and lost them.
        self.lost_at: Fraction | None = None
        # The leg whose navigation is settled for today, while the party is on it.
        self.underway: Leg | None = None
        self.challenges: tuple[Challenge, ...] = ()
        self.survey: Survey | None = None

    def _stand_at(self, step: int, done: Ticks) -> None:
        self.step, self.done = step, done
        self.here = step + 1 if done else step
        self.leg = self.going.leg_at(self.route, self.here)

    @property
    def hex(self) -> Hex:
        return self.route.hexes[self.here]

    @property
    def position(self) -> Fraction:
        return join_position(self.going, self.route, self.step, self.done)

    def consult_navigators(self, navigators: tuple[Roll, ...]) -> int:
        """The successes that stand. One of them ends being lost, and sets the day's course."""
        critical = self.going.rules.critical_failure
        moves = max(0, sum(self.table.grade(roll, critical) for roll in navigators))
        self.table.log(Navigated(moves))
        if moves and self.lost:
            self.guided = True
            self.find_way()
        return moves

    def find_way(self) -> None:
        self.lost = False
        self.table.log(FoundWay(self.hex))

    def watches(self) -> Iterator[tuple[Roll, bool]]:
        """Make each watch's movement, then give its encounter check and whether the party is
        sheltered by a road or tradewinds. Arrival ends the day."""
        going = self.going
        for watch, until in enumerate(going.watch_ends):
            self.watch = watch + 1
            if self.moving:
                if self.challenges:
                    self._meet_challenges(until)
                self._walk(until)
            leg = self.leg
            yield leg.country.encounter_checks[watch], leg.sheltered and not self.lost
            if self.arrived:
                return

    def finish(self) -> None:
        """Make all of the day's movement, with no checks between."""
        self._walk(self.going.day_ticks)

    def _meet_challenges(self, until: int) -> None:
        hour_ticks = self.going.hour_ticks
        while self.challenges and self.challenges[0].hour * hour_ticks <= until:
            challenge, self.challenges = self.challenges[0], self.challenges[1:]
            self._walk(challenge.hour * hour_ticks)
            if self.clock > (challenge.hour - 1) * hour_ticks:
                self.table.log(Challenged(challenge.hour, challenge.card, challenge.kind, self.hex))

    def _walk(self, until: int) -> None:
        """Travel until that tick of the day. Unfinished progress carries over."""
        route = self.route
        while self.moving and self.clock < until:
            leg = self.underway
            if leg is None:
                leg = self.going.leg_of(route, self.step)
                if not self._keeps_course(leg):
                    self._get_lost(leg)
                    return
                self.leg = self.underway = leg
                self.here = self.step + 1
                if self.survey:
                    self.survey.explore(self.hex)
            ahead = leg.ticks - self.done
            crossed = self.clock + ahead <= until
            if crossed:
                self.clock += ahead
                self.step, self.done, self.underway = self.here, 0, None
                if self.step == len(route.ways):
                    self.arrived, self.moving = True, False
            else:
                self.done += until - self.clock
                self.clock = until
            self.table.log(Moved(self.watch, route.hexes[self.here], crossed))
        if until == self.going.day_ticks:
            self.moving = False

    def _keeps_course(self, leg: Leg) -> bool:
        """A check is due at the day's first off-road step, and at each into new terrain."""
        if leg.road:
            if leg.new_terrain or not self.clock:
                self.table.log(_ON_A_ROAD)
        elif leg.new_terrain or not self.checked:
            check = _GUIDED if self.guided and not self.checked else leg.country.navigation
            self.checked = True
            if isinstance(check, Skipped):
                self.table.log(check)
            elif not self.table.check(check):
                return False
        if self.lost:
            self.find_way()
        return True

    def _get_lost(self, leg: Leg) -> None:
        self.moving, self.failed = False, True
        check = leg.country.navigation
        if isinstance(check, Roll) and not any(map(can_succeed, (check, *leg.country.navigators))):
            self.stuck = (
                f"The way into {self.route.hexes[self.step + 1].at} has Navigation DC {check.dc}, "
                f"and the leader can roll {check.sides + check.modifier} at most. "
                "Change the route or the leader."
            )
        if self.going.rules.lost_forfeits_day:
            self._stand_at(*self.dawn)
        if not self.lost:
            self.lost, self.lost_at = True, self.position
        event = GotLost(self.watch, self.hex)
        self.table.log(event)
        if self.table.asks:
            self._offer_drift(event)

    def _offer_drift(self, event: GotLost) -> None:
        around = _labels_around(self.hex.at, self.route.layout)
        prompt = "The party is lost. Give a neighbouring Hex to move it there in secret."
        detour = self.table.decide(
            Decision("drift", "GM", prompt, around, None, event), self._detour
        )
        if detour is not None:
            self.route = detour
            self._stand_at(self.here + 1, 0)
            self.table.log(Drifted(self.hex))

    def _detour(self, astray: Any) -> Route | None:
        """The route with a step to the GM's hex and the way back."""
        if astray is None:
            return None
        route, here = self.route, self.here
        around = self.hex.at.neighbours(route.layout)
        if not isinstance(astray, Hex) or astray.at not in around:
            raise HexjourneyError(
                f"The {GM} cannot drift the party to {show(astray)}. Give the Hex itself, as "
                f"world[label], at one of {listing(around)}, or None to leave it where it is."
            )
        ways = NO_WAY
        for step, other in ((here - 1, here - 1), (here, here + 1)):
            if 0 <= step < route.steps and route.hexes[other].at == astray.at:
                ways = route.ways[step]
        loop = Route([self.hex, astray, self.hex], [ways, ways], route.layout)
        detour = spliced(route, here, loop, rejoin=True)
        for step in (here, here + 1):
            if obstacle := self.going.leg_of(detour, step).obstacle:
                raise HexjourneyError(
                    f"The party cannot drift to {astray} and come back: {obstacle}. "
                    "Choose another neighbour, or None."
                )
        return detour
