"""Running a procedure again on its recorded answers, until one is missing."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from hexjourney._model.deck import Card
from hexjourney._model.dice.dice import Dice, ScriptedDice
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces, from_total
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._play.bearings import on_the_map
from hexjourney._play.cards.dealing import deal_row
from hexjourney._play.cards.game import attempt
from hexjourney._play.day.result import Day, expedition_so_far
from hexjourney._play.day.today import Today
from hexjourney._play.day.travel import play_day
from hexjourney._play.decisions import Choice, Decide, Decision, Request
from hexjourney._play.home.way_home import all_go_home
from hexjourney._play.resolver import Resolver
from hexjourney._play.scripts import Answer, Deal, ReturnHome, Script, TravelDay, TryPlay
from hexjourney._play.versions import QUIRKS
from hexjourney._replay.ids import Ids
from hexjourney._replay.steps import Finished, Paused, Result, Step

T = TypeVar("T")


def replay(
    script: Script,
    world: HexMap | None = None,
    dice: Dice | None = None,
    when: Callable[[Request], bool] | None = None,
    decide: Decide | None = None,
) -> Step:
    """After the recorded answers, the dice and `decide` give those that `when` asks for."""
    resolver = _ReplayResolver(
        script, world, ScriptedDice() if when is None else dice, when, decide
    )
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
    """Not an `Exception`, so that no house rule catches it."""

    def __init__(self, request: Request) -> None:
        self.request = request


class _ReplayResolver(Resolver):
    def __init__(
        self,
        script: Script,
        world: HexMap | None,
        dice: Any,
        when: Callable[[Request], bool] | None,
        decide: Decide | None,
    ) -> None:
        super().__init__(dice, decide, world)
        self.script, self.when, self.asks = script, when, True
        self.answers, self.used, self.ids = list(script.answers), 0, Ids(script)
        self.today: Today | None = None

    def perform(self) -> Day | Result:
        match self.script.procedure:
            case TravelDay(expedition, resting):
                self.today = Today(self, expedition, resting, QUIRKS[self.script.version])
                return play_day(self.today)
            case Deal(hours, rules):
                return deal_row(self, hours, rules)
            case TryPlay(game, play):
                return attempt(self, game, play)
            case ReturnHome(ways):
                return all_go_home(self, ways)

    def script_so_far(self) -> Script:
        return evolve(self.script, answers=tuple(self.answers))

    def _answer_to(self, request: Request) -> Answer:
        if self.used == len(self.answers):
            self.answers.append(self._automatic_answer(evolve(request, id=self.ids.of(request))))
        given = self.answers[self.used]
        if given.around is not None:
            raise HexjourneyError(f"The {request.purpose} request has no answer in its place.")
        self.used += 1
        self.ids.answered(request, given)
        return given

    def _automatic_answer(self, request: Request) -> Answer:
        if not (self.when and self.when(request)):
            raise _Unanswered(request)
        if isinstance(request, Roll):
            return Answer(from_faces(request, self.throw(request)).faces, auto=True)
        choice = self.decider(request) if self.decider else None
        return Answer(choice=recordable(request, choice, self.world), auto=True)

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

    def look_around(self, place: Hex) -> tuple[Route, ...] | None:
        if self.used == len(self.answers) and self.world is not None:
            self.answers.append(Answer(auto=True, around=super().look_around(place)))
        around = self.answers[self.used].around if self.used < len(self.answers) else None
        self.used += around is not None
        if around and any(step.steps != 1 or step.hexes[0].at != place.at for step in around):
            raise HexjourneyError(f"The steps recorded around {place.at} do not lead from there.")
        return around


def recordable(decision: Decision, choice: Any, world: HexMap | None) -> Choice:
    """In a form that a script can hash and save, and replay with no map."""
    choice = on_the_map(decision, choice, world)
    if isinstance(choice, list | tuple):
        cards = choice and all(isinstance(item, Card) for item in choice)
        return " ".join(map(repr, choice)) if cards else tuple(choice)
    return str(choice) if type(choice) is int else choice
