"""Pausing at any roll, by replay.

A paused procedure is its start plus the answers so far. To go on, run it again from the start
until an answer is missing. Undo drops answers. Nothing else is stored, so nothing can fall
out of step, and the rules need no notion of being paused.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import evolve

from hexjourney._model.checks import show
from hexjourney._model.deck import Card, Play
from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.rolls import Roll, from_faces
from hexjourney._model.errors import HexjourneyError, StaleAnswer
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.cards.game import Game
from hexjourney._play.day.result import Day
from hexjourney._play.decisions import Decide, Decision, Request
from hexjourney._play.expedition.expedition import Expedition, ready_to_travel
from hexjourney._play.home.homecoming import Homecoming, WayHome
from hexjourney._play.home.way_home import to_ways_home
from hexjourney._play.scripts import Answer, Deal, Procedure, ReturnHome, Script, TravelDay, TryPlay
from hexjourney._replay.replaying import Automatic, ByHand, recordable, replay
from hexjourney._replay.steps import Finished, Paused, to_step

End = TypeVar("End", bound=Day | Finished)
"""What a procedure ends in."""


def begin_day(
    expedition: Expedition,
    *,
    resting: bool = False,
    label: str | int = "",
    world: HexMap | None = None,
) -> Paused[Day] | Day:
    """Start a day, with its tasks, cards and house rules, and stop at the first request.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> step = hj.begin_day(trip)
    >>> step, hj.answer(step, step.request.id, 14)
    (<Paused for Mira: navigation>, <Paused for the GM>)

    Args:
        expedition: An expedition that is travelling. For a day of rest, it can have any status.
        resting: Whether to rest for the day instead of travelling.
        label: Keeps request ids distinct between otherwise identical games. A channel's id works
            well.
        world: As for `answer`.

    Raises:
        HexjourneyError: The expedition has stopped, or its route was planned on an atlas and
            there is no `world`.
    """
    trip = expedition if resting else ready_to_travel(expedition, world)
    return _begin(TravelDay(trip, bool(resting)), label, world)


def begin_deal(
    hours: int = 8, rules: Rules = STANDARD, *, label: str | int = ""
) -> Paused[Finished[tuple[Card, ...]]] | Finished[tuple[Card, ...]]:
    """Start a deal that pauses for each card. Give each deal its own `label`.

    Raises:
        HexjourneyError: `hours` is not from 1 to 24.
    """
    return _begin(Deal(hours, rules), label)


def begin_play(
    game: Game, play: Play, *, label: str | int = ""
) -> Paused[Finished[Game]] | Finished[Game]:
    """Start a play that pauses for its asset's check, if it has one.

    Raises:
        IllegalPlay: The game does not allow that play.
    """
    return _begin(TryPlay(game, play), label)


def begin_return(
    ways: Iterable[WayHome], *, label: str | int = ""
) -> Paused[Finished[tuple[Homecoming, ...]]] | Finished[tuple[Homecoming, ...]]:
    """Start a roll to return that pauses for each PC's roll. Give each one its own `label`.

    >>> import hexjourney as hj
    >>> way = hj.WayHome(hj.Unit.pc("Mira", 3), modifier=5, miles=24, days=1, path="arduous")
    >>> step = hj.begin_return([way])
    >>> while isinstance(step, hj.Paused):
    ...     step = hj.answer(step, step.request.id, 12)
    >>> step.result
    (<Homecoming of Mira: safe, 72 gp>,)

    Raises:
        HexjourneyError: `ways` is not a list of `WayHome`s, such as `ways_home` returns.
    """
    return _begin(ReturnHome(to_ways_home(ways)), label)


def _begin(
    procedure: Procedure, label: str | int, world: HexMap | None = None
) -> Paused[End] | End:
    return _typed(replay(Script(procedure, label=str(label)), world, beginning=True))


def _typed(step: Any) -> Paused[End] | End:
    """A script's end follows from its procedure, which a type checker cannot see."""
    return step  # type: ignore[no-any-return]


def answer(
    step: Paused[End] | End,
    request_id: str,
    value: Any = None,
    *,
    total: int | None = None,
    world: HexMap | None = None,
) -> Paused[End] | End:
    """Answer an open request, and play on until the next request or the end.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> step = hj.begin_day(trip)
    >>> while isinstance(step, hj.Paused):
    ...     step = hj.answer(step, step.request.id, 14)
    >>> step.expedition.status is hj.Status.ARRIVED
    True

    Args:
        step: The paused procedure. It is not changed.
        request_id: The `id` of the request being answered, which is any of `step.requests`.
        value: The faces for a `Roll`, or just the face of one die. For a `Decision`, the choice.
        total: For a `Roll`, the total with its modifier, in place of faces.
        world: The GM's map, as for `travel_day`. Pass it with every answer, because it is not
            kept. What is read from it is recorded, so a save never needs it.

    Raises:
        StaleAnswer: That request is not open.
        HexjourneyError: The answer is impossible.
    """
    paused = to_step(step)
    if not isinstance(request_id, str):
        raise HexjourneyError(
            f"{show(request_id)} is not an id. Call answer(step, step.request.id, value)."
        )
    if not isinstance(paused, Paused):
        raise StaleAnswer(f"Request {show(request_id)} is not open: all is answered. Begin anew.")
    request = next((it for it in paused.requests if it.id == request_id), None)
    if request is None:
        raise StaleAnswer(
            f"Request {show(request_id)} is not the open one, and may be answered already. "
            "Answer one of step.requests, by answer(step, request.id, value)."
        )
    if isinstance(request, Decision):
        given = Answer(total=total, choice=recordable(value))
    elif value is None:
        given = Answer(total=total)
    elif isinstance(value, str):
        raise HexjourneyError(
            f"The {request.purpose} roll takes numbers, and {show(value)} is text. Pass each face "
            "through int()."
        )
    else:
        one_die = type(value) is int and request.count == 1
        given = Answer(from_faces(request, [value] if one_die else value).faces, total)
    return _typed(replay(paused.script, world, new=ByHand(request_id, given)))


def auto_answer(
    step: Paused[End] | End,
    dice: Dice,
    when: Callable[[Request], bool] | None = None,
    *,
    decide: Decide | None = None,
    world: HexMap | None = None,
) -> Paused[End] | End:
    """Answer requests automatically, until only those that you want to answer yourself are open.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> step = hj.begin_day(trip)
    >>> hj.auto_answer(step, hj.SeededDice(7))
    <Paused for Mira: navigation>
    >>> isinstance(hj.auto_answer(step, hj.SeededDice(7), when=lambda request: True), hj.Day)
    True

    Args:
        step: A paused or finished procedure. A finished one is returned unchanged.
        dice: The dice for the rolls that are answered.
        when: A function that returns whether to answer a request. By default the GM's secret rolls
            are answered, and so are the GM's decisions if you pass `decide`.
        decide: Makes the decisions that are answered. Without it they take their defaults.
        world: As for `answer`.

    Raises:
        HouseRuleError: A house rule raised an exception or returned an invalid effect.
        HexjourneyError: A face or a choice is impossible.
    """
    if not isinstance(paused := to_step(step), Paused):
        return step
    wanted = when or (lambda it: it.secret and (isinstance(it, Roll) or bool(decide)))
    verdicts: dict[str, bool] = {}

    def is_wanted(request: Request) -> bool:
        # `when` is asked only once about each request.
        if request.id not in verdicts:
            verdicts[request.id] = wanted(request)
        return verdicts[request.id]

    automatic = Automatic(is_wanted, dice, decide)
    if not any(map(automatic.when, paused.requests)):
        return step
    return _typed(replay(paused.script, world, new=automatic))


def undo(step: Paused[End] | End) -> Paused[End] | End:
    """Take back the last `answer`, along with any answers that `auto_answer` gave after it.

    >>> import hexjourney as hj
    >>> way = hj.WayHome(hj.Unit.pc("Mira", 3), modifier=5, miles=24, days=1, path="arduous")
    >>> step = hj.begin_return([way])
    >>> while isinstance(step, hj.Paused):
    ...     step = hj.answer(step, step.request.id, 4)
    >>> hj.undo(step)
    <Paused for Mira: return>

    Raises:
        HexjourneyError: Nothing has been answered, or the earlier answers no longer replay because
            a rule has changed.
    """
    script = to_step(step).script
    by_hand = [i for i, given in enumerate(script.answers) if not given.auto] if script else []
    if script is None or not by_hand:
        raise HexjourneyError("Nothing has been answered here, so there is nothing to undo.")
    try:
        return _typed(replay(evolve(script, answers=script.answers[: by_hand[-1]])))
    except HexjourneyError as error:
        raise HexjourneyError(
            "The earlier answers no longer replay, as when a rule has changed since they were "
            f"given, so nothing can be undone. {error}"
        ) from error
