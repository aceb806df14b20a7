"""What a host is told."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, Literal, NamedTuple

from attrs import evolve, frozen

from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.cards.game import Game
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import Audience
from hexjourney._play.expedition.provisions import Bill
from hexjourney._replay.atlas.revealed import revealed
from hexjourney._replay.steps import Finished, Paused, Result, Step
from hexjourney._replay.views import PlayersView, events_for, not_yet_told, players_view
from hexjourney.render.plain import text_of
from hexjourney.saves.annotations import is_record
from hexjourney.saves.codecs import codec_for
from hexjourney.saves.codecs.records import tagged
from hexjourney.saves.kinds import VERSION, Save, is_rule
from hexjourney.saves.problems import explained


class Outcome(NamedTuple):
    """Where a command left the game.

    What `before` holds has been told already. Without it all events are told, and no hex counts as
    revealed unless this is a `new_game`.
    """

    state: Expedition | Step
    before: Expedition | Step | None = None
    dice: SeededDice | None = None
    bill: Bill | None = None
    world: HexMap | None = None
    new_game: bool = False


@frozen
class ForGM:
    """The state to keep, and the GM's side of what is new. Never send it to players."""

    state: Save
    dice: SeededDice | None
    request: Request | None
    requests: tuple[Request, ...]
    events: tuple[Event, ...]
    text: str
    result: Result | None
    bill: Bill | None


@frozen
class ForPlayers:
    """The players' whole view, and their side of what is new."""

    view: PlayersView
    events: tuple[Event, ...]
    text: str
    result: Result | None
    revealed: tuple[Hex, ...]


@frozen
class GameReply:
    """The reply to any command but `Call`."""

    ok: Literal[True]
    gm: ForGM
    players: ForPlayers
    error: Literal[None]
    message: Literal[None]


@frozen
class Reason:
    """The whole reason for a failure, which may hold secrets. Never send it to players."""

    message: str


@frozen
class Failure:
    """Nothing has changed. `error` is the name of the error's class.

    Where a player's choice was refused, `message` is fit to show them, and `gm` has any more.
    """

    ok: Literal[False]
    gm: Reason | None
    players: Literal[None]
    error: str
    message: str


def failure(error: Exception) -> Any:
    message, reason = (
        words.encode(errors="backslashreplace").decode()
        for words in (str(error), getattr(error, "for_gm", str(error)))
    )
    reply = Failure(
        False, Reason(reason) if reason != message else None, None, type(error).__name__, message
    )
    return codec_for(Failure).write(reply)


def written(outcome: Outcome) -> Any:
    state, before, dice, bill, world, new_game = outcome
    view = players_view(state)

    def news(audience: Audience) -> tuple[tuple[Event, ...], str]:
        if isinstance(state, Expedition):
            return (), ""
        told = events_for(before, audience=audience) if isinstance(before, Step) else ()
        events = not_yet_told(state.events if audience == "gm" else view.events, told)
        return events, text_of(events, state, audience)

    requests = state.requests if isinstance(state, Paused) else ()
    result = state.result if isinstance(state, Finished) else None
    # A house rule's fields, such as its encounter tables, are for the GM.
    shown = evolve(result, rules=result.rules._without_house) if type(result) is Game else result
    save = Save("hexjourney", VERSION, state)  # type: ignore[arg-type]
    for_gm = ForGM(save, dice, next(iter(requests), None), requests, *news("gm"), result, bill)
    events, text = news("players")
    hexes = revealed(before, state, events, world) if before or new_game else ()
    reply = GameReply(True, for_gm, ForPlayers(view, events, text, shown, hexes), None, None)
    with explained("the reply"):
        return codec_for(GameReply).write(reply)


def plain(value: Any) -> Any:
    """A function's value. Each outermost record says its type, so that it can be sent back."""
    kind: Any = type(value)
    if is_record(kind) and kind is not Coord and not is_rule(kind):
        return tagged(kind, codec_for).write(value)
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | Coord):
        items = list(map(plain, value))
        return sorted(items, key=str) if isinstance(value, Set) else items
    return codec_for(kind).write(value)
