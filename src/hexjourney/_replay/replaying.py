"""Running a procedure again on its recorded answers, until one is missing."""

from collections.abc import Callable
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


class Automatic(NamedTuple):
    """How `auto_answer` answers: which requests, and with what dice and decisions."""

    when: Callable[[Request], bool]
    dice: Dice
    decide: Decide | None


def replay(
    script: Script,
    world: HexMap | None = None,
    *,
    new: Answer | Automatic | None = None,
    beginning: bool = False,
) -> Step:
    """Run a script, and then go on with what is new.

    Args:
        script: The procedure and its recorded answers.
        world: The map. It is read only past the point that the script had reached.
        new: The answer to the open request, or the means to answer some automatically.
        beginning: The procedure has not been run before, so the map is read from the start.
    """
    resolver = _ReplayResolver(script, world, new, beginning)
    try:
        result = resolver.perform()
    except _Unanswered as wait:
        now = expedition_so_far(resolver.today) if resolver.today else None
        return Paused(resolver.script_so_far(), wait.request, tuple(resolver.events), now)
    if spare := len(resolver.answers) - resolver.used:
        raise HexjourneyError(f"The procedure is over, with {spare} of its answers left unused.")
    if isinstance(result, Day):
        return Day(result.expedition, result.events, resolver.script_so_far())
    return Finished(result, tuple(resolver.events), resolver.script_so_far())


class _Unanswered(BaseException):
    """Stops the procedure at an open request. It is not an `Exception`, so no rule catches it."""

    def __init__(self, request: Request) -> None:
        self.request = request


class _ReplayResolver(Resolver):
    """Gives the recorded answers in turn, and records each new one.

    Attributes:
        answers: The script's answers, followed by the new ones.
        used: How many of them have been given out.
        on_new_ground: Whether the procedure has gone past the point that the script had reached.
    """

    def __init__(
        self, script: Script, world: HexMap | None, new: Answer | Automatic | None, beginning: bool
    ) -> None:
        dice, decide = (
            (new.dice, new.decide) if isinstance(new, Automatic) else (ScriptedDice(), None)
        )
        super().__init__(dice, decide, world)
        self.script, self.new, self.on_new_ground, self.asks = script, new, beginning, True
        self.answers, self.used, self.ids = list(script.answers), 0, Ids(script)
        self.quirks = QUIRKS[script.version]
        self.today: Today | None = None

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
        return evolve(self.script, answers=tuple(self.answers))

    def _answer_to(self, request: Request, locate: Locate | None = None) -> Answer:
        if self.used == len(self.answers):
            given = self._new_answer(evolve(request, id=self.ids.of(request)))
            if given.choice is not None:
                given = evolve(given, choice=self.located(given.choice, locate))
            self.answers.append(given)
        given = self.answers[self.used]
        if given.around is not None or given.looked_up is not None:
            raise HexjourneyError(f"The {request.purpose} request has no answer in its place.")
        self.used += 1
        self.ids.answered(request, given)
        return given

    def _new_answer(self, request: Request) -> Answer:
        new, self.on_new_ground = self.new, True
        if isinstance(new, Answer):
            self.new = None
            return new
        if new is None or not new.when(request):
            raise _Unanswered(request)
        if isinstance(request, Roll):
            return Answer(from_faces(request, self.throw(request)).faces, auto=True)
        return Answer(choice=recordable(new.decide and new.decide(request)), auto=True)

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

    def decide(
        self, decision: Decision, read: Callable[[Any], T], locate: Locate | None = None
    ) -> T:
        given = self._answer_to(decision, locate)
        if given.faces is not None or given.total is not None:
            raise HexjourneyError(f"The {decision.purpose} decision takes a choice, not a roll.")
        return read(decision.default if given.choice is None else given.choice)

    # What is read from the map is recorded among the answers, so that a replay needs no map.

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


def recordable(choice: Any) -> Choice:
    """A choice in a form that a script can hash and save."""
    if isinstance(choice, list | tuple):
        cards = choice and all(isinstance(item, Card) for item in choice)
        return " ".join(map(repr, choice)) if cards else tuple(choice)
    return str(choice) if type(choice) is int else choice
