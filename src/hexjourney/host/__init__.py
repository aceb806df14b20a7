"""One JSON-in, JSON-out function, for a host written in another language.

A command is an object whose `"type"` names one of the classes here and whose other keys are its
fields. Nothing is kept between calls: pass the reply's `gm.state` and `gm.dice` to the next.
"""

import json
from collections.abc import Iterable
from typing import Any

from attrs import evolve, frozen

from hexjourney import render
from hexjourney._model.deck import Holding
from hexjourney._model.dice.dice import RandomDice, SeededDice
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._planner.outfitting import outfit
from hexjourney._planner.planning import plan_route
from hexjourney._play.day import Day
from hexjourney._play.decisions import Choice, Request
from hexjourney._play.events import Event
from hexjourney._play.expedition import Expedition
from hexjourney._play.pace import Pace
from hexjourney._play.provisions import Bill
from hexjourney._play.scripts import Procedure, Script
from hexjourney._replay import pausing
from hexjourney._replay.replaying import replay
from hexjourney._replay.steps import Paused, Step, to_step
from hexjourney._replay.views import PlayersView, events_for, players_view
from hexjourney.formats import read_text_mapper
from hexjourney.saves.annotations import resolved
from hexjourney.saves.codecs import codec_for
from hexjourney.saves.codecs.house_rules import knowing
from hexjourney.saves.kinds import VERSION, Save
from hexjourney.saves.problems import explained
from hexjourney.saves.reading import parse
from hexjourney.saves.schemas import Definitions

__all__ = ["call", "schema"]


@frozen
class Outfit:
    """Plan a route on a map, given whole or as Text Mapper text, and buy provisions for it."""

    party: Party
    map: HexMap | str
    start: str
    end: str
    via: tuple[str, ...] = ()
    spare_days: int = 0
    rules: Rules = STANDARD
    stealth: bool = False
    pace: Pace | None = None


@frozen
class Change:
    """Change an expedition between days. `tasks` and `darkness` go with a `pace`."""

    state: Save
    party: Party | None = None
    route: Route | None = None
    resupply: int = 0
    pace: Pace | None = None
    tasks: tuple[Task, ...] = ()
    darkness: bool = False
    cards: bool | None = None
    assets: tuple[Holding, ...] | None = None
    resume: bool = False


@frozen(kw_only=True)
class _Rolling:
    """`auto` lists the rolls to make for the host, and `defaults` the decisions to leave alone."""

    auto: tuple[str, ...] = ("encounter", "deal")
    defaults: tuple[str, ...] = ()
    dice: SeededDice | None = None


@frozen
class BeginDay(_Rolling):
    """Start a day from an expedition or a finished day."""

    state: Save
    resting: bool = False
    label: str = ""


@frozen
class Begin(_Rolling):
    """Start a deal, a play or a roll to return."""

    procedure: Procedure
    label: str = ""


@frozen
class Respond(_Rolling):
    """Answer the open request."""

    state: Save
    id: str
    faces: tuple[int, ...] | None = None
    total: int | None = None
    choice: Choice = None


@frozen
class Undo:
    """Take back the last answer."""

    state: Save


@frozen
class Look:
    """Show a state without changing it."""

    state: Save


Command = Outfit | Change | BeginDay | Begin | Respond | Undo | Look


@frozen
class ForGM:
    """The state to keep, and the GM's side of what is new. Never send it to players."""

    state: Save
    dice: SeededDice | None
    request: Request | None
    events: tuple[Event, ...]
    text: str
    bill: Bill | None


@frozen
class ForPlayers:
    """The players' whole view, and their side of what is new."""

    view: PlayersView
    events: tuple[Event, ...]
    text: str


@frozen
class Reply:
    """On failure, `error` is the name of the error's class, and nothing has changed."""

    ok: bool
    gm: ForGM | None = None
    players: ForPlayers | None = None
    error: str | None = None
    message: str | None = None


def call(command: str, *, house: Iterable[type[HouseRule]] = ()) -> str:
    """Carry out one JSON command and give a JSON reply. Bad input is a reply, never a raise."""
    write = codec_for(Reply).write
    try:
        with knowing(house):
            data = parse(command)
            with explained():
                order = codec_for(resolved(Command)).read(data)
            reply = write(_carry_out(order))
    except HexjourneyError as error:
        reply = write(Reply(False, error=type(error).__name__, message=str(error)))
    return json.dumps(reply, separators=(",", ":"))


def schema() -> dict[str, Any]:
    """A JSON Schema (2020-12) for commands. Its `$defs` include `Reply`."""
    definitions = Definitions(Reply=Reply)
    return definitions.document(definitions.of(resolved(Command), given=True))


def _carry_out(order: Command) -> Reply:
    state: Expedition | Step
    bill = dice = None
    match order:
        case Outfit():
            state, bill = _outfit(order)
        case Change():
            state = _change(order)
        case BeginDay():
            state = pausing.begin_day(_trip(order.state), resting=order.resting, label=order.label)
        case Begin():
            state = replay(Script(order.procedure, label=order.label))
        case Respond():
            if order.faces is not None and order.choice is not None:
                raise HexjourneyError("The answer has both faces and a choice. Give just one.")
            value = order.choice if order.faces is None else order.faces
            state = pausing.answer(to_step(order.state.value), order.id, value, total=order.total)
        case Undo():
            state = pausing.undo(to_step(order.state.value))
        case Look():
            held = order.state.value
            state = held if isinstance(held, Expedition) else to_step(held)
    if isinstance(order, _Rolling):
        dice, purposes = order.dice, (*order.auto, *order.defaults)
        state = pausing.auto_answer(
            to_step(state), dice or RandomDice(), lambda request: request.purpose in purposes
        )
    return _reply(state, dice, bill, new=isinstance(order, Respond))


def _outfit(order: Outfit) -> tuple[Expedition, Bill]:
    world = read_text_mapper(order.map) if isinstance(order.map, str) else order.map
    manner: dict[str, Any] = {"rules": order.rules, "stealth": order.stealth, "pace": order.pace}
    route = plan_route(order.party, world, order.start, order.end, via=order.via, **manner)
    return outfit(order.party, route, spare_days=order.spare_days, **manner)


def _change(order: Change) -> Expedition:
    trip = _trip(order.state).resupply(order.resupply)
    if order.pace:
        trip = trip.with_pace(order.pace, tasks=order.tasks, darkness=order.darkness)
    elif order.tasks or order.darkness:
        trip = evolve(trip, tasks=order.tasks, darkness=order.darkness)
    if order.cards is not None:
        trip = evolve(trip, cards=order.cards)
    if order.assets is not None:
        trip = evolve(trip, assets=order.assets)
    if order.route:
        trip = trip.reroute(order.route, party=order.party)
    elif order.party:
        trip = trip.with_party(order.party)
    return trip.resume() if order.resume else trip


def _trip(state: Save) -> Expedition:
    trip = state.value.expedition if isinstance(state.value, Day) else state.value
    if not isinstance(trip, Expedition):
        raise HexjourneyError(
            f"The state is a {type(trip).__name__}, not an expedition between days. "
            "Answer its requests first."
        )
    return trip


def _reply(
    state: Expedition | Step, dice: SeededDice | None, bill: Bill | None, *, new: bool
) -> Reply:
    def news(audience: render.Audience) -> tuple[tuple[Event, ...], str]:
        if isinstance(state, Expedition):
            return (), ""
        events = events_for(state, audience=audience, new=new)
        return events, render.text(state, audience=audience, new=new)

    request = state.request if isinstance(state, Paused) else None
    for_gm = ForGM(Save("hexjourney", VERSION, state), dice, request, *news("gm"), bill)  # type: ignore[arg-type]
    return Reply(True, for_gm, ForPlayers(players_view(state), *news("players")))
