"""A procedure as data: what was begun, and the answers so far."""

from attrs import field, frozen

from hexjourney._model.checks import NOTE, field_is, instance, whole
from hexjourney._model.deck import LONGEST_ROW, Play
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.route import Route
from hexjourney._play.cards.game import Game
from hexjourney._play.decisions import Choice
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.home.homecoming import WayHome
from hexjourney._play.versions import VERSION


@frozen
class TravelDay:
    """A day of travel, or of rest.

    Attributes:
        expedition: As it stood at dawn.
        resting: It is a day of rest.
    """

    expedition: Expedition = field(validator=field_is(instance, Expedition))
    resting: bool = False


@frozen
class Deal:
    """The deal of a row.

    Attributes:
        hours: How many cards.
        rules: The rules in force.
    """

    hours: int = field(default=8, validator=field_is(whole, 1, LONGEST_ROW))
    rules: Rules = field(default=STANDARD, validator=field_is(instance, Rules))


@frozen
class TryPlay:
    """One play, with its asset's check.

    Attributes:
        game: As it stood before the play.
        play: The swap or move.
    """

    game: Game = field(validator=field_is(instance, Game))
    play: Play = field(validator=field_is(instance, Play))


@frozen
class ReturnHome:
    """The roll to return, for each of some PCs.

    Attributes:
        ways: One for each PC, in the order in which they roll.
    """

    ways: tuple[WayHome, ...]


Procedure = TravelDay | Deal | TryPlay | ReturnHome
"""Anything that can be begun and paused."""


@frozen
class Answer:
    """What one request was answered with.

    Attributes:
        faces: What the dice showed, for a roll.
        total: A roll's total, given in place of faces.
        choice: The choice, for a decision.
        auto: It came from `auto_answer`, so `undo` does not stop at it.
        around: What the map showed next to a lost party, kept so that a replay needs no map. An
            answer that has this or `looked_up` answers no request.
        looked_up: Something else that was read from the map, as what it was for and its route.
        slot: Which of the rolls that were open together it answers, counted from 0.
    """

    faces: tuple[int, ...] | None = None
    total: int | None = None
    choice: Choice = None
    auto: bool = False
    around: tuple[Route, ...] | None = None
    looked_up: tuple[str, Route] | None = None
    slot: int = 0


@frozen
class Script:
    """All that is needed to run a procedure again as far as it has got.

    Attributes:
        procedure: What was begun.
        answers: The answers so far, in order.
        label: Keeps request ids apart between like games.
        version: The version of the save format under which it began. It follows that version's
            rules to its end, so that its answers keep their meaning.
    """

    procedure: Procedure
    answers: tuple[Answer, ...] = ()
    label: str = field(default="", validator=NOTE)
    version: int = field(default=VERSION, validator=field_is(whole, 1, VERSION), eq=False)
