"""Pausing at any roll, by replay.

A paused procedure is its start plus the answers so far. To go on, run it again from the start
until an answer is missing. Undo drops answers. Nothing else is stored, so nothing can fall
out of step, and the rules need no notion of being paused.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from hexjourney._model.checks import show, to_tuple
from hexjourney._model.deck import Card, Play
from hexjourney._model.dice.dice import Dice, ScriptedDice
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces, from_total
from hexjourney._model.errors import HexjourneyError, StaleAnswer
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._play.cards.dealing import deal_row
from hexjourney._play.cards.game import Game, attempt
from hexjourney._play.day import Day, play_day
from hexjourney._play.decisions import Choice, Decide, Decision, Request
from hexjourney._play.events import Event
from hexjourney._play.expedition import Expedition
from hexjourney._play.homecoming import Homecoming, WayHome
from hexjourney._play.scripts import Answer, Deal, ReturnHome, Script, TravelDay, TryPlay
from hexjourney._play.table import Table
from hexjourney._play.way_home import all_go_home, to_ways_home
from hexjourney._replay.ids import request_id

T = TypeVar("T")


@frozen(repr=False)
class Paused:
    """A procedure that waits for an answer. It holds the GM's secrets.

    Attributes:
        script: The start and the answers so far, which is all that a save holds.
        request: The `Roll` or `Decision` that it waits for.
        events: What has happened so far.
    """

    script: Script
    request: Request
    events: tuple[Event, ...]

    def __repr__(self) -> str:
        if self.request.secret:
            return "<Paused for the GM>"
        return f"<Paused for {self.request.who}: {self.request.purpose}>"


@frozen(repr=False)
class Finished:
    """The end of a paused deal, play or roll to return. A paused day ends in a `Day`.

    Attributes:
        result: The row, the `Game`, or a `Homecoming` for each PC.
        events: All that happened.
        script: The answers that led here.
    """

    result: tuple[Card, ...] | Game | tuple[Homecoming, ...]
    events: tuple[Event, ...]
    script: Script = field(eq=False)

    def __repr__(self) -> str:
        return f"<Finished: {self.result!r}>"


Step = Paused | Day | Finished
"""A procedure, waiting or done."""


def begin_day(expedition: Expedition, *, resting: bool = False, label: str | int = "") -> Step:
    """Start a day, with its tasks and cards, and stop at the first request.

    A `label`, such as a channel's id, keeps request ids apart between like games.
    """
    return replay(Script(TravelDay(expedition, bool(resting)), label=str(label)))


def begin_deal(hours: int = 8, rules: Rules = STANDARD, *, label: str | int = "") -> Step:
    """Start a deal that pauses for each card. Give each deal its own `label`."""
    return replay(Script(Deal(hours, rules), label=str(label)))


def begin_play(game: Game, play: Play, *, label: str | int = "") -> Step:
    """Start a play that pauses for its asset's check, if it has one."""
    return replay(Script(TryPlay(game, play), label=str(label)))


def begin_return(ways: Iterable[WayHome], *, label: str | int = "") -> Step:
    """Start the roll to return. Give each session's its own `label`."""
    return replay(Script(ReturnHome(to_ways_home(ways)), label=str(label)))


def answer(step: Step, request_id: str, value: Any = None, *, total: int | None = None) -> Step:
    """Answer the open request, and run on to the next.

    Args:
        step: The paused procedure. It is not changed.
        request_id: The `id` of the request being answered.
        value: The faces for a `Roll`, or the choice for a `Decision`.
        total: For a `Roll`, the total with its modifier, in place of faces.

    Raises:
        StaleAnswer: That request is not the open one.
        HexjourneyError: The answer is impossible.
    """
    step = to_step(step)
    if not isinstance(request_id, str):
        raise HexjourneyError(
            f"{show(request_id)} is not an id. Call answer(step, step.request.id, value)."
        )
    if not isinstance(step, Paused):
        raise StaleAnswer(f"Request {show(request_id)} is not open: all is answered. Begin anew.")
    if request_id != step.request.id:
        raise StaleAnswer(
            f"Request {show(request_id)} is not the open one, and may be answered already. "
            "Answer the latest request."
        )
    if isinstance(step.request, Decision):
        given = Answer(total=total, choice=_recordable(value))
    elif value is None:
        given = Answer(total=total)
    else:
        given = Answer(from_faces(step.request, value).faces, total)
    return replay(evolve(step.script, answers=(*step.script.answers, given)))


def auto_answer(
    step: Step,
    dice: Dice,
    when: Callable[[Request], bool] | None = None,
    *,
    decide: Decide | None = None,
) -> Step:
    """Have requests answered for the host, up to the first that it wants to answer itself.

    Args:
        step: Any step. A finished one comes back as it is.
        dice: Rolls what is answered.
        when: Says whether to answer a request. Without it, the GM's secret rolls are answered,
            and the GM's decisions too if there is a `decide`.
        decide: Makes the decisions that are answered. Without it they take their defaults.
    """
    step = to_step(step)
    when = when or (lambda request: request.secret and (isinstance(request, Roll) or bool(decide)))
    if isinstance(step, Paused) and when(step.request):
        return _run(_ReplayTable(step.script, dice, when, decide))
    return step


def undo(step: Step) -> Step:
    """Take back the last `answer`, with any that `auto_answer` gave after it."""
    script = to_step(step).script
    by_hand = [i for i, given in enumerate(script.answers) if not given.auto] if script else []
    if script is None or not by_hand:
        raise HexjourneyError("Nothing has been answered here, so there is nothing to undo.")
    return replay(evolve(script, answers=script.answers[: by_hand[-1]]))


def to_step(step: Any) -> Step:
    if not isinstance(step, Paused | Day | Finished):
        raise HexjourneyError(
            f"Expected one Paused, Day or Finished, as begin_day gives, not {show(step)}."
        )
    return step


def replay(script: Script) -> Step:
    return _run(_ReplayTable(script, ScriptedDice(), lambda request: False, None))


def _run(table: "_ReplayTable") -> Step:
    try:
        result = _perform(table)
    except _Unanswered as wait:
        request = evolve(wait.request, id=request_id(table.script, table.asked, wait.request))
        return Paused(table.script_so_far(), request, tuple(table.events))
    if spare := len(table.answers) - len(table.asked):
        raise HexjourneyError(f"The procedure is over, with {spare} of its answers left unused.")
    if isinstance(result, Day):
        return evolve(result, script=table.script_so_far())
    return Finished(result, tuple(table.events), table.script_so_far())


def _perform(table: "_ReplayTable") -> Day | Game | tuple[Card, ...] | tuple[Homecoming, ...]:
    match table.script.procedure:
        case TravelDay(expedition, resting):
            return play_day(table, expedition, resting)
        case Deal(hours, rules):
            return deal_row(table, hours, rules)
        case TryPlay(game, play):
            return attempt(table, game, play)
        case ReturnHome(ways):
            return all_go_home(table, ways)


class _Unanswered(Exception):
    def __init__(self, request: Request) -> None:
        self.request = request


class _ReplayTable(Table):
    """Gives the recorded answers, then those that the host wants given for it, then stops."""

    def __init__(
        self, script: Script, dice: Dice, when: Callable[[Request], bool], decide: Decide | None
    ) -> None:
        super().__init__(dice, decide)
        self.script, self.when, self.asks = script, when, True
        self.answers = list(script.answers)
        self.asked: list[tuple[Request, Answer]] = []

    def script_so_far(self) -> Script:
        return Script(self.script.procedure, tuple(self.answers), self.script.label)

    def _answer_to(self, request: Request) -> Answer:
        if len(self.asked) == len(self.answers):
            if not self.when(request):
                raise _Unanswered(request)
            if isinstance(request, Roll):
                faces = from_faces(request, self.throw(request)).faces
                self.answers.append(Answer(faces, auto=True))
            else:
                choice = self.decider(request) if self.decider else None
                self.answers.append(Answer(choice=_recordable(choice), auto=True))
        given = self.answers[len(self.asked)]
        self.asked.append((request, given))
        return given

    def roll(self, request: Roll) -> Rolled:
        match self._answer_to(request):
            case Answer(tuple(faces), None, None):
                rolled = from_faces(request, faces)
            case Answer(None, total, None) if total is not None:
                rolled = from_total(request, total)
            case _:
                raise HexjourneyError(
                    f"The {request.purpose} roll takes a list of faces or total=. Give just one."
                )
        self.log(rolled)
        return rolled

    def decide(self, decision: Decision, read: Callable[[Any], T]) -> T:
        given = self._answer_to(decision)
        if given.faces is not None or given.total is not None:
            raise HexjourneyError(f"The {decision.purpose} decision takes a choice, not a roll.")
        return read(decision.default if given.choice is None else given.choice)


def _recordable(choice: Any) -> Choice:
    """Lists become tuples and cards become text, so that a script can be hashed and saved."""
    if isinstance(choice, list | tuple):
        items = to_tuple(choice)
        if items and all(isinstance(item, Card) for item in items):
            return " ".join(map(repr, items))
        return items
    return choice  # type: ignore[no-any-return]
