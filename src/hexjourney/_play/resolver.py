"""The table that the rules ask for rolls and decisions.

A rule never touches dice. It asks the table, and learns the least that it needs: passed or
failed where that is enough. So one rule serves every way of running it. This table rolls,
the one in `_replay` gives recorded answers, and those in `_odds` only suppose.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from hexjourney._model.checks import instance, show
from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.roll_table import Pick, RollTable, roll_on
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._play.bearings import on_the_map, steps_from
from hexjourney._play.events import Event

if TYPE_CHECKING:
    from hexjourney._play.decisions import Decide, Decision

T = TypeVar("T")


class DiceTable:
    # A table that only supposes skips whatever is rolled just to be told.
    real = True

    def __init__(
        self, dice: Dice, decide: "Decide | None" = None, world: HexMap | None = None
    ) -> None:
        if isinstance(dice, type) or not hasattr(dice, "roll"):
            raise HexjourneyError(
                f"{show(dice)} cannot roll. Pass dice such as SeededDice(7) or RandomDice()."
            )
        self.throw = dice.roll
        if decide is not None and not callable(decide):
            raise HexjourneyError(f"decide= must be a function of a Decision, not {show(decide)}.")
        self.decider = decide
        self.world = None if world is None else instance(world, "world", HexMap)
        # When nobody is there to decide, a rule need not word the question.
        self.asks = decide is not None
        self.events: list[Event] = []
        self.log = self.events.append

    def roll(self, request: Roll) -> Rolled:
        faces = self.throw(request)
        try:
            (face,) = faces
            rolled = request._seen[face] if type(face) is int else None
        except (KeyError, TypeError, ValueError):
            rolled = None
        self.log(rolled := rolled or from_faces(request, faces))
        return rolled

    def check(self, request: Roll) -> bool | None:
        """Whether the roll meets its DC."""
        return self.roll(request).success

    def total(self, request: Roll) -> int:
        return self.roll(request).total

    def grade(self, request: Roll, critical: int) -> int:
        """1 for a success, 0 for a failure, and -1 for a natural roll of `critical` or less."""
        return grade(request, self.total(request), critical)

    def pick(self, rows: RollTable, purpose: str) -> Pick:
        return roll_on(rows, purpose, self.roll)

    def decide(self, decision: "Decision", read: Callable[[Any], T]) -> T:
        """Ask for a choice. `read` refuses one that is not allowed, and `None` is the default."""
        choice = self.decider(decision) if self.decider else None
        if choice is None:
            return read(decision.default)
        return read(on_the_map(decision, choice, self.world))

    def look_around(self, place: Hex) -> tuple[Route, ...] | None:
        """The steps that lead out of a hex, if there is a map to see them on."""
        return None if self.world is None else steps_from(place, self.world)


def grade(roll: Roll, total: int, critical: int) -> int:
    fumbled = not roll.under and total - roll.modifier <= critical
    return -1 if fumbled else int(bool(roll.is_met_by(total)))
