"""The table that the rules ask for rolls and decisions.

A rule never touches dice. It asks the table, and learns the least that it needs: passed or
failed where that is enough. So one rule serves every way of running it. This table rolls,
the one in `running.pausing` replays answers, and the one in `running.outcomes` follows every
branch with its probability.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from hexjourney._model.checks import show
from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.events import Event

if TYPE_CHECKING:
    from hexjourney._play.decisions import Decide, Decision

T = TypeVar("T")


class Table:
    def __init__(self, dice: Dice, decide: "Decide | None" = None) -> None:
        if isinstance(dice, type) or not hasattr(dice, "roll"):
            raise HexjourneyError(
                f"{show(dice)} cannot roll. Pass dice such as SeededDice(7) or RandomDice()."
            )
        self.throw = dice.roll
        if decide is not None and not callable(decide):
            raise HexjourneyError(f"decide= must be a function of a Decision, not {show(decide)}.")
        self.decider = decide
        # When nobody is there to decide, a rule need not word the question.
        self.asks = decide is not None
        self.events: list[Event] = []
        self.log = self.events.append

    def roll(self, request: Roll) -> Rolled:
        rolled = from_faces(request, self.throw(request))
        self.log(rolled)
        return rolled

    def check(self, request: Roll) -> bool | None:
        """Whether the roll meets its DC."""
        return self.roll(request).success

    def grade(self, request: Roll, critical: int) -> int:
        """1 for a success, 0 for a failure, and -1 for a natural roll of `critical` or less."""
        return grade(self.roll(request), critical)

    def decide(self, decision: "Decision", read: Callable[[Any], T]) -> T:
        """Ask for a choice. `read` refuses one that is not allowed, and `None` is the default."""
        choice = self.decider(decision) if self.decider else None
        return read(decision.default if choice is None else choice)


def grade(rolled: Rolled, critical: int) -> int:
    return -1 if rolled.total - rolled.roll.modifier <= critical else int(bool(rolled.success))
