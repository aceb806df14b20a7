"""An expedition between days, and the changes that can be made to it there."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    COUNT,
    FLAG,
    NAME,
    NOTE,
    each_is,
    field_is,
    instance,
    one_of,
    to_fraction,
    to_optional_fraction,
    to_tuple,
    whole,
)
from hexjourney._model.deck import Holding, to_holdings
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Coord, Place, to_coord
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route, retraced, sample_steps, spliced
from hexjourney._play.cards.game import check_holdings
from hexjourney._play.forage import bellies_of, has_collapsed
from hexjourney._play.legs import Going
from hexjourney._play.pace import Pace
from hexjourney._play.status import Status


@frozen
class Find:
    """A hidden feature that explorers have found."""

    at: Coord = field(converter=to_coord)
    name: str = field(validator=NAME)


def _status(status: str) -> Status:
    return Status(one_of(status, "Expedition.status", tuple(Status)))


def _coords(places: Iterable[Place]) -> tuple[Coord, ...]:
    return tuple(at if type(at) is Coord else Coord.of(at) for at in to_tuple(places))


@frozen(repr=False, slots=False)
class Expedition:
    """A party on a route. It holds the GM's secrets, so show players a `players_view`.

    The fields from `day` on are kept by the rules.

    Attributes:
        party: Who travels.
        route: The whole route, with the part already travelled.
        provision_days: Days of food in stock for the whole party.
        rules: The rules in force.
        stealth: Travel with stealth, in the hex table.
        pace: `"careful"`, `"normal"` or `"fast"` uses the miles table. `None` uses the hex table.
        darkness: Travel in the dark, in the miles table.
        tasks: What PCs do each day at a careful pace.
        cards: Play the card game each day, in place of navigation rolls.
        assets: The assets in hand for the card game.
        day: Days travelled so far.
        position: Steps along the route, exactly.
        status: Whether it is still going.
        reason: Why it is stuck, if it is.
        lost_at: The position at which a lost party believes that it is.
        believed_route: The route as a lost party knows it, if a drift has changed the real one.
        mapped: The hexes that explorers have mapped, in order.
        found: The hidden features found.
    """

    party: Party = field(validator=field_is(instance, Party))
    route: Route = field(validator=field_is(instance, Route))
    provision_days: int = field(default=0, validator=COUNT)
    rules: Rules = field(default=STANDARD, validator=field_is(instance, Rules))
    stealth: bool = field(default=False, validator=FLAG)
    pace: Pace | None = field(default=None, validator=optional(field_is(one_of, Pace)))
    darkness: bool = field(default=False, validator=FLAG)
    tasks: tuple[Task, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Task)
    )
    cards: bool = field(default=False, validator=FLAG)
    assets: tuple[Holding, ...] = field(default=(), converter=to_holdings)
    day: int = field(default=0, validator=field_is(whole, 0, 10**12))
    position: Fraction = field(default=Fraction(0), converter=to_fraction, validator=AMOUNT)
    status: Status = field(default=Status.TRAVELLING, converter=_status)
    reason: str = field(default="", validator=NOTE)
    lost_at: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(AMOUNT)
    )
    believed_route: Route | None = field(
        default=None, validator=optional(field_is(instance, Route))
    )
    mapped: tuple[Coord, ...] = field(default=(), converter=_coords)
    found: tuple[Find, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Find)
    )

    def __attrs_post_init__(self) -> None:
        self._check_progress()
        self._check_tasks()
        check_holdings(self.assets, self.rules)
        going = self._going
        for step in sample_steps(self.route, int(self.position)):
            if obstacle := going.leg_of(self.route, step).obstacle:
                raise HexjourneyError(
                    f"The party cannot step from {self.route.hexes[step].at} into "
                    f"{self.route.hexes[step + 1].at}: {obstacle}. "
                    "Change the route or the transport."
                )
        object.__setattr__(self, "status", self._true_status())
        if self.status != Status.STUCK:
            object.__setattr__(self, "reason", "")

    def _check_progress(self) -> None:
        if self.position > self.route.steps:
            raise HexjourneyError(
                f"Position {self.position} is past the end of a route of {self.route.steps} "
                "steps. To change the route, use Expedition.reroute."
            )
        believed, _ = self._belief
        if self.lost_at is None:
            if self.believed_route:
                raise HexjourneyError("Only a lost party has a believed_route. Leave it out.")
        elif self.lost_at > self.position or self.lost_at > believed.steps:
            raise HexjourneyError(f"lost_at={self.lost_at} is a place not yet reached. Lower it.")

    def _check_tasks(self) -> None:
        if not self.tasks:
            return
        for task in self.tasks:
            if self.party.unit(task.who).role != "pc":
                raise HexjourneyError(f"{task.who} is not a PC. Give the {task.kind} task to one.")
            kinds = [other.kind for other in self.tasks if other.who == task.who]
            if len(kinds) > 1 and (task.kind == "sneak" or kinds.count(task.kind) > 1):
                raise HexjourneyError(
                    f"{task.who} has the tasks {', '.join(kinds)}. A PC does each task once, "
                    "and one who sneaks does nothing else. Drop a task."
                )
        if len(self._going.tasks["sneak"]) > 1:
            raise HexjourneyError("Only one scout's Stealth can stand for the group. Choose one.")
        if self._going.pace != "careful":
            raise HexjourneyError(
                f"Tasks need a careful pace overland, and this party has pace={self.pace!r} and "
                f"carrier {self.party.carrier!r}. Set pace='careful', or drop the tasks."
            )

    def _true_status(self) -> Status:
        if self.position == self.route.steps:
            return Status.ARRIVED
        if has_collapsed(bellies_of(self.party), self.rules):
            return Status.COLLAPSED
        return self.status if self.status in (Status.HALTED, Status.STUCK) else Status.TRAVELLING

    @cached_property
    def _going(self) -> Going:
        orders = (self.stealth, self.pace, self.darkness, self.tasks, self.cards)
        return Going(self.party, self.rules, self.route.hex_miles, *orders)

    @property
    def hex(self) -> Hex:
        """Where the party really is. Partway through a step, that is the hex being crossed."""
        return self.route.hexes[math.ceil(self.position)]

    @property
    def lost(self) -> bool:
        """Whether it has failed a navigation check and not yet found its way."""
        return self.lost_at is not None

    @property
    def believed_hex(self) -> Hex:
        """Where the players think that they are."""
        route, position = self._belief
        return route.hexes[math.ceil(position)]

    @property
    def _belief(self) -> tuple[Route, Fraction]:
        """The route and the position on it, as the players know them."""
        position = self.position if self.lost_at is None else self.lost_at
        return self.believed_route or self.route, position

    def resupply(self, days: int) -> "Expedition":
        """Add days of provisions."""
        return evolve(self, provision_days=self.provision_days + whole(days, "days"))

    def with_party(self, party: Party) -> "Expedition":
        """Change the roster or the transport. The pace follows at once."""
        return self._fresh_start(party=party)

    def with_pace(
        self, pace: Pace | None, *, tasks: Iterable[Task] = (), darkness: bool = False
    ) -> "Expedition":
        """Set the pace, tasks and light for the days that follow."""
        return self._fresh_start(pace=pace, tasks=tasks, darkness=darkness)

    def reroute(self, route: Route, *, party: Party | None = None) -> "Expedition":
        """Go on by a route that starts at `believed_hex`, or for the GM's own ends at `hex`.

        A party that has drifted walks back to where it believes it is before it takes a route
        from there. A route from its real hex stays secret until it finds its way.
        Give `party` too when the new route needs new transport, as on boarding a ship.
        """
        start, here = instance(route, "route", Route).hexes[0].at, math.ceil(self.position)
        if (route.layout, route.hex_miles) != (self.route.layout, self.route.hex_miles):
            raise HexjourneyError(
                f"The new route is {route.layout} with hex_miles={route.hex_miles}, and the old "
                f"is {self.route.layout} with {self.route.hex_miles}. Take both from one map."
            )
        if start not in (self.believed_hex.at, self.hex.at):
            raise HexjourneyError(
                f"The new route starts at {start}, not at {self.believed_hex.at}. Plan it from "
                "expedition.believed_hex, or give Route.from_terrains that start=."
            )
        if self.lost_at is not None and not route.steps:
            raise HexjourneyError("A lost party cannot end its journey. Give a longer route.")
        believed = self.believed_route
        if believed and self.lost_at is not None and start == self.believed_hex.at:
            known = math.ceil(self.lost_at)
            believed = spliced(believed, known, route, rejoin=False)
            back = retraced(self.route, here, known)
            route = spliced(back, back.steps, route, rejoin=False)
        whole_route = spliced(self.route, here, route, rejoin=False)
        return self._fresh_start(
            route=whole_route, believed_route=believed, party=party or self.party
        )

    def resume(self) -> "Expedition":
        """Set out again after a halt."""
        if self.status in (Status.ARRIVED, Status.COLLAPSED):
            raise cannot_travel(self)
        return evolve(self, status=Status.TRAVELLING)

    def _fresh_start(self, **changes: Any) -> "Expedition":
        """A change that may free a stuck party."""
        status = Status.TRAVELLING if self.status == Status.STUCK else self.status
        return evolve(self, status=status, **changes)

    def __repr__(self) -> str:
        # A repr ends up in logs, so it keeps a drift secret.
        where = f"{'lost near' if self.lost else 'at'} {self.believed_hex.at}"
        return f"<Expedition after day {self.day}, {where}, {self.status}>"


def cannot_travel(trip: Expedition) -> HexjourneyError:
    fix = {
        Status.ARRIVED: "has arrived. Give it a new route with .reroute()",
        Status.HALTED: "was halted. Call .resume() to set out again",
        Status.COLLAPSED: "has collapsed from exhaustion. Resupply it and give it a rest_day",
        Status.STUCK: "is stuck, as its .reason says. Change the route or the leader",
    }
    return HexjourneyError(f"The expedition {fix[trip.status]}.")
