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
        expedition: The expedition as it stood at dawn.
        resting: Whether it is a day of rest.
    """

    expedition: Expedition = field(validator=field_is(instance, Expedition))
    resting: bool = False


@frozen
class Deal:
    """The procedure of dealing a row of cards.

    Attributes:
        hours: How many cards.
        rules: The rules in force.
    """

    hours: int = field(default=8, validator=field_is(whole, 1, LONGEST_ROW))
    rules: Rules = field(default=STANDARD, validator=field_is(instance, Rules))


@frozen
class TryPlay:
    """The procedure of trying one play in the card game, with its asset's check.

    Attributes:
        game: The game as it stood before the play.
        play: The swap or move.
    """

    game: Game = field(validator=field_is(instance, Game))
    play: Play = field(validator=field_is(instance, Play))


@frozen
class ReturnHome:
    """The procedure of making the roll to return for one or more PCs.

    Attributes:
        ways: Each PC's way home, in the order in which they roll.
    """

    ways: tuple[WayHome, ...]


Procedure = TravelDay | Deal | TryPlay | ReturnHome
"""Anything that can be begun and paused."""


@frozen
class Answer:
    """The recorded answer to one request.

    Attributes:
        faces: What the dice showed, for a roll.
        total: A roll's total, given in place of faces.
        choice: The choice, for a decision.
        auto: Whether it came from `auto_answer`. `undo` does not stop at such an answer.
        around: The hexes that the map showed next to a lost party, recorded so that a replay needs
            no map. An entry with `around` or `looked_up` records a map lookup and does not answer a
            request.
        looked_up: Anything else that was read from the map, as a pair of its purpose and a route.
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
    """The start of a procedure and its answers so far, from which it can be replayed.

    Attributes:
        procedure: The procedure that was started.
        answers: The answers so far, in order.
        label: Text that keeps request ids distinct between otherwise identical games.
        version: The save format version that the procedure was started under. It follows that
            version's rules until it ends, so that its answers keep their meaning.
    """

    procedure: Procedure
    answers: tuple[Answer, ...] = ()
    label: str = field(default="", validator=NOTE)
    version: int = field(default=VERSION, validator=field_is(whole, 1, VERSION), eq=False)
