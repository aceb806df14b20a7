"""The commands that play a game. Each is a function, and its parameters are its fields."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, TypedDict, Unpack

from hexjourney._model.checks import EMPTY
from hexjourney._model.deck import Holding
from hexjourney._model.dice.dice import RandomDice, SeededDice
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.effect import Mark
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.values import amended
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._planner import outfitting
from hexjourney._planner.planning import plan_route
from hexjourney._play.day.result import Day
from hexjourney._play.decisions import Choice, Request
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.scripts import Procedure, Script
from hexjourney._replay import pausing
from hexjourney._replay.replaying import replay
from hexjourney._replay.steps import Step, to_step
from hexjourney.formats import read_text_mapper
from hexjourney.host.arguments import CommandError, Signature
from hexjourney.host.large_maps import MOST_KEPT
from hexjourney.host.replies import Outcome

State = Expedition | Step

_map_in = lru_cache(MOST_KEPT)(read_text_mapper)


class Orders(TypedDict, total=False):
    """The fields of an expedition that `Change` sets."""

    pace: Pace | None
    tasks: tuple[Task, ...]
    darkness: bool
    stealth: bool
    rules: Rules
    cards: bool | None
    assets: tuple[Holding, ...] | None
    exploring: bool
    marks: Mapping[str, Mark]


class Rolling(TypedDict, total=False):
    """`auto` lists the rolls to make for the host, where "secret" is every roll of the GM's, and
    `defaults` the decisions to leave alone. `world` is the map, for headings and drifts."""

    auto: tuple[str, ...]
    defaults: tuple[str, ...]
    dice: SeededDice | None
    world: HexMap | str | None


def outfit(
    party: Party,
    map: HexMap | str,
    start: str,
    end: str,
    via: tuple[str, ...] = (),
    spare_days: int = 0,
    rules: Rules = STANDARD,
    stealth: bool = False,
    pace: Pace | None = None,
    marks: Mapping[str, Mark] = EMPTY,
) -> Outcome:
    """Plan a route on a map, given whole or as Text Mapper text, and buy provisions for it."""
    world = _map_in(map) if isinstance(map, str) else map
    manner: dict[str, Any] = {"rules": rules, "stealth": stealth, "pace": pace, "marks": marks}
    route = plan_route(party, world, start, end, via=via, **manner)
    trip, bill = outfitting.outfit(party, route, spare_days=spare_days, world=world, **manner)
    return Outcome(trip, bill=bill, world=world, new_game=True)


def change(
    state: State,
    party: Party | None = None,
    route: Route | None = None,
    resupply: int = 0,
    resume: bool = False,
    **orders: Unpack[Orders],
) -> Outcome:
    """Change an expedition between days. A `pace` resets `tasks` and `darkness`, unless given."""
    trip = before = _between_days(state)
    changes = {key: it for key, it in orders.items() if it is not None or key == "pace"}
    if "pace" in changes:
        changes = {"tasks": (), "darkness": False} | changes
    if "marks" in orders:
        changes["marks"] = {**trip.marks, **orders["marks"]}
    if changes or party or route:
        # The draft is not checked, so that only the whole change has to make sense.
        draft = amended(trip, **changes)
        trip = draft.reroute(route, party=party) if route else draft.with_party(party or trip.party)
    trip = trip.resupply(resupply)
    return Outcome(trip.resume() if resume else trip, before)


def begin_day(
    state: State, resting: bool = False, label: str = "", **rolling: Unpack[Rolling]
) -> Outcome:
    """Start a day from an expedition or a finished day."""
    trip, world = _between_days(state), _world(rolling)
    step = pausing.begin_day(trip, resting=resting, label=label, world=world)
    return _rolled(step, rolling, trip)


def begin(procedure: Procedure, label: str = "", **rolling: Unpack[Rolling]) -> Outcome:
    """Start a deal, a play or a roll to return."""
    return _rolled(replay(Script(procedure, label=label), _world(rolling), beginning=True), rolling)


def respond(
    state: State,
    id: str,
    faces: tuple[int, ...] | None = None,
    total: int | None = None,
    choice: Choice = None,
    **rolling: Unpack[Rolling],
) -> Outcome:
    """Answer an open request."""
    if faces is not None and choice is not None:
        raise CommandError("The answer has both faces and a choice. Give just one.")
    before, value = to_step(state), choice if faces is None else faces
    step = pausing.answer(before, id, value, total=total, world=_world(rolling))
    return _rolled(step, rolling, before)


def undo(state: State) -> Outcome:
    """Take back the last answer."""
    return Outcome(pausing.undo(to_step(state)))


def look(state: State) -> Outcome:
    """Show a state without changing it."""
    return Outcome(state)


def _between_days(state: State) -> Expedition:
    trip = state.expedition if isinstance(state, Day) else state
    if not isinstance(trip, Expedition):
        raise HexjourneyError(
            f"The state is a {type(trip).__name__}, not an expedition between days. "
            "Answer its requests first."
        )
    return trip


def _world(rolling: Rolling) -> HexMap | None:
    world = rolling.get("world")
    return _map_in(world) if isinstance(world, str) else world


def _rolled(step: Step, rolling: Rolling, before: State | None = None) -> Outcome:
    dice, world = rolling.get("dice"), _world(rolling)
    purposes = (*rolling.get("auto", ("encounter", "deal")), *rolling.get("defaults", ()))

    def is_automatic(request: Request) -> bool:
        secret_roll = isinstance(request, Roll) and request.secret
        return request.purpose in purposes or (secret_roll and "secret" in purposes)

    step = pausing.auto_answer(step, dice or RandomDice(), is_automatic, world=world)
    return Outcome(step, before, dice, world=world)


COMMANDS = MappingProxyType(
    {
        command.__name__.title().replace("_", ""): Signature.of(command)
        for command in (outfit, change, begin_day, begin, respond, undo, look)
    }
)
