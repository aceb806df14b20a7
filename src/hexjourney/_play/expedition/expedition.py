"""An expedition between days, and the changes that can be made to it there."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    COUNT,
    EMPTY,
    FLAG,
    NAME,
    NOTE,
    each_is,
    field_is,
    instance,
    one_of,
    text,
    to_fraction,
    to_optional_fraction,
    to_tuple,
    whole,
)
from hexjourney._model.deck import Holding, to_holdings
from hexjourney._model.effect import Mark, to_marks
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party, shared_out
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Coord, to_coord, to_coords
from hexjourney._model.world.hexes import NO_WAY, Hex
from hexjourney._model.world.route import Route, check_same_map, rerouted, retraced, spliced
from hexjourney._model.world.seen import known_route
from hexjourney._play.cards.game import check_holdings
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.profile import Profile
from hexjourney._play.expedition.status import Status


@frozen
class Find:
    """A hidden feature that explorers have found.

    Attributes:
        at: Its hex.
        name: The feature's name.
    """

    at: Coord = field(converter=to_coord)
    name: str = field(validator=NAME)


def _status(status: str) -> Status:
    return Status(one_of(status, "Expedition.status", tuple(Status)))


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({text(name, "Each of Expedition.shown") for name in to_tuple(names)}))


@frozen(repr=False, slots=False)
class Expedition:
    """A party on a route. It contains the GM's secrets, so show players a `players_view`.

    You do not normally set the fields from `day` to `found`, or those from `dawn_at` on. Playing a
    day updates them.

    Attributes:
        party: Who travels.
        route: The whole route, with the part already travelled.
        provision_days: Days of food in stock for the whole party.
        rules: The rules in force.
        stealth: Whether the party travels with stealth. This applies to the hex table.
        pace: `"careful"`, `"normal"` or `"fast"` uses the miles table. `None` uses the hex table.
        darkness: Whether the party travels in the dark. This applies to the miles table.
        tasks: What PCs do each day at a careful pace.
        cards: Whether to play the card game each day in place of navigation rolls.
        assets: The assets in hand for the card game.
        day: Days travelled so far.
        position: How many steps along the route the party is, as an exact fraction.
        status: Whether it is still going.
        reason: Why it is stuck, if it is.
        lost_at: The position at which a lost party believes that it is.
        believed_route: The route as a lost party knows it, if a drift has changed the real one.
        mapped: The hexes that explorers have mapped, in order.
        found: The hidden features found.
        exploring: Whether the party has no destination. If so, the players choose a heading
            whenever it reaches the end of its route.
        marks: Named values that house rules keep from day to day. Pass any that they should start
            with, such as the season.
        shown: The names of the marks that players see.
        dawn_at: The index in the route of the hex where the players stood at the last dawn. An
            `Atlas` uses it to tell that day's hexes from earlier ones.
        rejoin_limit: After a drift, the farthest hex at which the party may rejoin its route,
            counted in steps before the route's end. It is `None` if there is no such limit.
        reconsidering: Whether explorers have spent a watch in place since they chose their
            heading, and so are asked again before they go on.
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
    mapped: tuple[Coord, ...] = field(default=(), converter=to_coords)
    found: tuple[Find, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Find)
    )
    exploring: bool = field(default=False, validator=FLAG)
    marks: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)
    shown: tuple[str, ...] = field(default=(), converter=_names)
    dawn_at: int | None = field(default=None, validator=optional(COUNT), eq=False)
    rejoin_limit: int | None = field(default=None, validator=optional(COUNT))
    reconsidering: bool = field(default=False, validator=FLAG)

    def __attrs_post_init__(self) -> None:
        self._check_progress()
        self._check_tasks()
        check_holdings(self.assets, self.rules)
        self._check_route()
        object.__setattr__(self, "shown", tuple(it for it in self.shown if it in self.marks))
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

    def _check_route(self) -> None:
        profile = self._profile
        # Explorers walk up to what they cannot pass, and are then asked for another heading.
        if self.exploring or not (refusal := profile.refusal(self.route, self.position)):
            return
        # A player may have given the order, so the message goes by the route that they know.
        believed, position = self._belief
        known = profile.refusal(known_route(believed, math.ceil(position), False), position)
        vague = "The party cannot finish its route like that. Change the route or the transport."
        raise HexjourneyError(known or vague, for_gm=refusal)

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
        if len(self._profile.scouts) > 1:
            raise HexjourneyError("Only one scout's Stealth can stand for the group. Choose one.")
        if self._profile.pace != "careful":
            raise HexjourneyError(
                f"Tasks need a careful pace overland, and this party has pace={self.pace!r} and "
                f"carrier {self.party.carrier!r}. Set pace='careful', or drop the tasks."
            )

    def _true_status(self) -> Status:
        if self.position == self.route.steps and not self.exploring:
            return Status.ARRIVED
        if any(self.rules._collapses_at(unit.exhaustion) for unit in self.party.units):
            return Status.COLLAPSED
        return self.status if self.status in (Status.HALTED, Status.STUCK) else Status.TRAVELLING

    @cached_property
    def _profile(self) -> Profile:
        orders = (self.stealth, self.pace, self.darkness, self.tasks, self.cards)
        return Profile(self.party, self.rules, self.route.hex_miles, *orders)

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
        """Return the expedition with more days of provisions."""
        return evolve(self, provision_days=self.provision_days + whole(days, "days"))

    def with_party(self, party: Party, *, provision_days: int | None = None) -> "Expedition":
        """Return the expedition with a new roster or transport. The pace changes at once.

        Unless you pass `provision_days`, the stock of food is shared out again, so 10 days for 4
        people become 8 days for 5.
        """
        return self._fresh_start(**self._manned(party, provision_days))

    def _manned(self, party: Party, days: int | None) -> dict[str, Any]:
        stock = shared_out(self.provision_days, self.party, instance(party, "party", Party))
        return {"party": party, "provision_days": stock if days is None else days}

    def with_marks(self, marks: Mapping[str, Mark]) -> "Expedition":
        """Return the expedition with these marks added or changed, as in `{"season": "spring"}`."""
        return self._fresh_start(marks={**self.marks, **to_marks(marks)})

    def with_pace(
        self, pace: Pace | None, *, tasks: Iterable[Task] = (), darkness: bool = False
    ) -> "Expedition":
        """Return the expedition with a new pace, tasks and darkness for the days that follow."""
        return self._fresh_start(pace=pace, tasks=tasks, darkness=darkness)

    def reroute(
        self,
        route: Route,
        *,
        party: Party | None = None,
        provision_days: int | None = None,
        exploring: bool | None = None,
    ) -> "Expedition":
        """Return the expedition with a new route from here on.

        The route normally starts at `believed_hex`, and a party that has drifted joins it once it
        finds its way. The GM can also give a route from the party's real `hex`, which stays secret
        until then.

        Args:
            route: The new route.
            party: A new roster or transport, as when boarding a ship. See `with_party`.
            provision_days: As for `with_party`.
            exploring: Pass `False` to make the end of the route an exploring party's destination.

        Raises:
            HexjourneyError: The route starts elsewhere, or has a step that cannot be taken.
        """
        start, here = instance(route, "route", Route).hexes[0].at, math.ceil(self.position)
        check_same_map(self.route, route)
        if start not in (self.believed_hex.at, self.hex.at):
            raise HexjourneyError(
                f"The new route starts at {start}, not at {self.believed_hex.at}. Plan it from "
                "expedition.believed_hex, or give Route.from_terrains that start=."
            )
        if self.lost_at is not None and not route.steps:
            raise HexjourneyError("A lost party cannot end its journey. Give a longer route.")
        believed = self.believed_route
        if believed and self.lost_at is not None and start == self.believed_hex.at:
            route, believed = rerouted(self.route, here, believed, math.ceil(self.lost_at), route)
        else:
            route = spliced(self.route, here, route, rejoin=False)
        return self._fresh_start(
            route=route,
            believed_route=believed,
            rejoin_limit=None,
            reconsidering=False,
            exploring=self.exploring if exploring is None else exploring,
            **self._manned(party or self.party, provision_days),
        )

    def explore(self) -> "Expedition":
        """Return the expedition set to explore. It asks for a heading at its route's end."""
        return self._fresh_start(exploring=True)

    def trimmed(self) -> "Expedition":
        """Return the expedition without the loops in its past route, to keep saves small.

        The way home does not change. Call `Atlas.learn` first, because the hexes in those loops,
        and what was seen from them, are forgotten.
        """
        believed, position = self._belief
        back = retraced(believed, kept := int(position), 0)
        behind, ways = back.hexes[:0:-1], back.ways[::-1]
        if position == kept and kept and self._needs_last_step(believed, kept, back):
            behind += (believed.hexes[kept], believed.hexes[kept - 1])
            ways += (believed.ways[kept - 1],) * 2

        def shortened(route: Route) -> Route:
            return evolve(route, hexes=behind + route.hexes[kept:], ways=ways + route.ways[kept:])

        return evolve(
            self,
            route=shortened(self.route),
            believed_route=self.believed_route and shortened(believed),
            position=self.position - kept + len(ways),
            lost_at=None if self.lost_at is None else self.lost_at - kept + len(ways),
            mapped=self.mapped[-1:],
            dawn_at=None,
        )

    def _needs_last_step(self, route: Route, here: int, back: Route) -> bool:
        """The last step says what way is underfoot, and by what water a ship may leave port."""
        last = self._profile.leg_of(route, here - 1)
        if back.steps and back.hexes[1].at == route.hexes[here - 1].at:
            return False
        return last.is_landing or route.ways[here - 1] != (back.ways[0] if back.steps else NO_WAY)

    def resume(self) -> "Expedition":
        """Return a halted expedition ready to travel again."""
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


# Players cannot tell these two apart, since being stuck would tell them of a DC.
_STOPPED = (
    "was halted, or is stuck. Call .resume() to set out again, and if it stops again, change the "
    "route or the leader"
)


def cannot_travel(trip: Expedition) -> HexjourneyError:
    fix = {
        Status.ARRIVED: "has arrived. Give it a new route with .reroute(), or .explore()",
        Status.HALTED: _STOPPED,
        Status.COLLAPSED: "has collapsed from exhaustion. Resupply it and give it a rest_day",
        Status.STUCK: _STOPPED,
    }
    message = f"The expedition {fix[trip.status]}."
    return HexjourneyError(message, for_gm=f"{message} {trip.reason}".strip())


def needs_the_map() -> HexjourneyError:
    return HexjourneyError(
        "The route was planned on an atlas, so it lacks whatever the players do not know. "
        "Pass world= with the GM's map."
    )


def ready_to_travel(trip: Expedition, world: object) -> Expedition:
    """The expedition, unless it has a route from an atlas to follow and there is no map."""
    route, position = instance(trip, "expedition", Expedition)._belief
    if world is None and route.from_atlas and position < route.steps:
        raise needs_the_map()
    return trip
