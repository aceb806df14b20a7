"""Running a procedure again on its recorded answers, until one is missing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from hexjourney._model.deck import Card
from hexjourney._model.dice.dice import Dice, ScriptedDice
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces, from_total
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._play.cards.dealing import deal_row
from hexjourney._play.cards.game import attempt
from hexjourney._play.day.result import Day, expedition_so_far
from hexjourney._play.day.today import Today
from hexjourney._play.day.travel import play_day
from hexjourney._play.decisions import Choice, Decide, Decision, Request
from hexjourney._play.home.homecoming import go_home
from hexjourney._play.resolver import Locate, Resolver
from hexjourney._play.scripts import Answer, Deal, ReturnHome, Script, TravelDay, TryPlay
from hexjourney._play.versions import QUIRKS
from hexjourney._replay.ids import Ids
from hexjourney._replay.steps import Finished, Paused, Result, Step

T = TypeVar("T")


class ByHand(NamedTuple):
    """What `answer` was given, for the open request with this id."""

    id: str
    answer: Answer


class Automatic(NamedTuple):
    """How `auto_answer` answers: which requests, and with what dice and decisions."""

    when: Callable[[Request], bool]
    dice: Dice
    decide: Decide | None


def replay(
    script: Script,
    world: HexMap | None = None,
    *,
    new: ByHand | Automatic | None = None,
    beginning: bool = False,
) -> Step:
    """Run a script, and then go on with what is new.

    Args:
        script: The procedure and its recorded answers.
        world: The map. It is read only past the point that the script had reached.
        new: The answer to an open request, or the means to answer some automatically.
        beginning: The procedure has not been run before, so the map is read from the start.
    """
    resolver = _ReplayResolver(script, world, new, beginning)
    try:
        result = resolver.perform()
    except _Unanswered as wait:
        now = expedition_so_far(resolver.today) if resolver.today else None
        events = tuple(resolver.events)
        return Paused(resolver.script_so_far(), wait.requests[0], events, now, wait.requests)
    if spare := len(resolver.answers) - resolver.used:
        raise HexjourneyError(f"The procedure is over, with {spare} of its answers left unused.")
    if isinstance(result, Day):
        return Day(result.expedition, result.events, resolver.script_so_far())
    return Finished(result, tuple(resolver.events), resolver.script_so_far())


class _Unanswered(BaseException):
    """Stops the procedure at an open request. It is not an `Exception`, so no rule catches it."""

    def __init__(self, requests: tuple[Request, ...]) -> None:
        self.requests = requests


class _ReplayResolver(Resolver):
    """Gives the recorded answers in turn, and records each new one.

    Attributes:
        answers: The script's answers, followed by the new ones.
        used: How many of them have been given out.
        expected: The answers to rolls made together, which the rules have yet to ask for.
        on_new_ground: Whether the procedure has gone past the point that the script had reached.
    """

    def __init__(
        self, script: Script, world: HexMap | None, new: ByHand | Automatic | None, beginning: bool
    ) -> None:
        dice, decide = (
            (new.dice, new.decide) if isinstance(new, Automatic) else (ScriptedDice(), None)
        )
        super().__init__(dice, decide, world)
        self.script, self.new, self.on_new_ground, self.asks = script, new, beginning, True
        self.answers, self.used, self.ids = list(script.answers), 0, Ids(script)
        self.quirks = QUIRKS[script.version]
        self.today: Today | None = None
        self.expected: list[Answer] = []

    def perform(self) -> Day | Result:
        match self.script.procedure:
            case TravelDay(expedition, resting):
                self.today = Today(self, expedition, resting, self.quirks)
                return play_day(self.today)
            case Deal(hours, rules):
                return deal_row(self, hours, rules)
            case TryPlay(game, play):
                return attempt(self, game, play)
            case ReturnHome(ways):
                return tuple(go_home(self, way, self.quirks) for way in ways)

    def script_so_far(self) -> Script:
        script = self.script
        return Script(script.procedure, tuple(self.answers), script.label, script.version)

    def _answers_to(
        self, requests: Sequence[Request], locate: Locate | None = None
    ) -> list[Answer]:
        """The answers to requests that are open together, in the order of the requests."""
        given: dict[int, Answer] = {}
        while len(given) < len(requests):
            if self.used == len(self.answers):
                self.answers.append(self._new_answer(requests, given, locate))
            answer = self.answers[self.used]
            is_open = answer.slot in range(len(requests)) and answer.slot not in given
            if not is_open or answer.around is not None or answer.looked_up is not None:
                raise HexjourneyError(
                    f"The {requests[0].purpose} request has no answer in its place."
                )
            self.used += 1
            given[answer.slot] = answer
        in_order = [given[slot] for slot in range(len(requests))]
        for request, answer in zip(requests, in_order, strict=True):
            self.ids.answered(request, answer)
        return in_order

    def _new_answer(
        self, requests: Sequence[Request], given: dict[int, Answer], locate: Locate | None
    ) -> Answer:
        """An answer to one of the requests that are still open. With none, the procedure pauses."""
        self.on_new_ground, new, waiting = True, self.new, []
        for slot, id in enumerate(self.ids.of(requests)):
            if slot in given:
                continue
            if isinstance(new, ByHand) and new.id == id:
                self.new = None
                return self._placed(new.answer, slot, locate)
            waiting.append(request := evolve(requests[slot], id=id))
            if isinstance(new, Automatic) and new.when(request):
                return self._placed(self._automatic_answer(request), slot, locate)
        for slot, answer in sorted(given.items()):
            self.log(_rolled(requests[slot], answer))
        raise _Unanswered(tuple(waiting))

    def _placed(self, answer: Answer, slot: int, locate: Locate | None) -> Answer:
        """A new answer as it is recorded, with its slot and with any direction put on the map."""
        if answer.choice is not None:
            answer = evolve(answer, choice=self.located(answer.choice, locate))
        return evolve(answer, slot=slot) if slot else answer

    def _automatic_answer(self, request: Request) -> Answer:
        if isinstance(request, Roll):
            return Answer(from_faces(request, self.dice.roll(request)).faces, auto=True)
        return Answer(choice=recordable(self.decider and self.decider(request)), auto=True)

    def expect(self, requests: Sequence[Roll]) -> None:
        self.expected = self._answers_to(requests)

    def roll(self, request: Roll) -> Rolled:
        answer = self.expected.pop(0) if self.expected else self._answers_to([request])[0]
        self.log(rolled := _rolled(request, answer))
        return rolled

    def check(self, request: Roll) -> bool | None:
        return self.roll(request).success

    def result(self, request: Roll) -> Rolled:
        if not (rolled := self.roll(request)).faces:
            raise HexjourneyError(f"The {request.purpose} roll needs its faces, and not a total.")
        return rolled

    def decide(
        self, decision: Decision, read: Callable[[Any], T], locate: Locate | None = None
    ) -> T:
        (given,) = self._answers_to([decision], locate)
        if given.faces is not None or given.total is not None:
            raise HexjourneyError(f"The {decision.purpose} decision takes a choice, not a roll.")
        return read(decision.default if given.choice is None else given.choice)

    # What is read from the map is recorded among the answers, so that a replay needs no map.

    @property
    def may_have_map(self) -> bool:
        return self.world is not None or any(answer.looked_up for answer in self.answers)

    @property
    def _may_read_map(self) -> bool:
        return self.world is not None and self.on_new_ground and self.used == len(self.answers)

    def _next_recorded(self) -> Answer:
        return self.answers[self.used] if self.used < len(self.answers) else Answer()

    def look_around(self, place: Hex) -> tuple[Route, ...] | None:
        if self._may_read_map:
            self.answers.append(Answer(auto=True, around=super().look_around(place)))
        around = self._next_recorded().around
        self.used += around is not None
        if around and any(step.steps != 1 or step.hexes[0].at != place.at for step in around):
            raise HexjourneyError(f"The steps recorded around {place.at} do not lead from there.")
        return around

    def look_up(
        self, topic: str, start: Hex, read: Callable[[HexMap], Route | None]
    ) -> Route | None:
        if self._may_read_map and (route := super().look_up(topic, start, read)):
            self.answers.append(Answer(auto=True, looked_up=(topic, route)))
        recorded = self._next_recorded().looked_up
        if not recorded or recorded[0] != topic or recorded[1].hexes[0].at != start.at:
            return None
        self.used += 1
        return recorded[1]


def _rolled(request: Request, answer: Answer) -> Rolled:
    match request, answer:
        case Roll(), Answer(tuple(faces), None, None):
            return from_faces(request, faces)
        case Roll(), Answer(None, total, None) if total is not None:
            return from_total(request, total)
    raise HexjourneyError(
        f"The {request.purpose} roll takes a list of faces or total=. Give just one."
    )


def recordable(choice: Any) -> Choice:
    """A choice in a form that a script can hash and save."""
    if isinstance(choice, list | tuple):
        cards = choice and all(isinstance(item, Card) for item in choice)
        return " ".join(map(repr, choice)) if cards else tuple(choice)
    return str(choice) if type(choice) is int else choice
