"""What the rules ask when they need a roll or a decision.

A rule never touches dice. It asks a resolver for the least that it needs to know, such as passed
or failed, and so the same rule serves every way of running a day. The resolver here rolls real
dice. Its subclasses give recorded answers, follow every outcome, or let every check pass.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from hexjourney._model.checks import instance, show
from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.roll_table import Pick, RollTable, roll_on
from hexjourney._model.dice.rolls import Roll, Rolled, from_faces
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._play.events import Event

if TYPE_CHECKING:
    from hexjourney._play.decisions import Decide, Decision

T = TypeVar("T")

Locate = Callable[[Any, HexMap], Any]
"""Turns a choice such as a direction into hexes and ways, so that a replay needs no map."""


class Resolver:
    """Rolls the dice, asks the caller's `decide` function, and keeps the log.

    Attributes:
        in_full: Whether the day is played in full, with a log. See `Today.in_full`.
        asks: Whether anyone is there to decide. If not, the rules take each default.
        mishaps: Whether the party can meet anything, or find its way barred. A plan has neither.
    """

    in_full = mishaps = True

    def __init__(
        self, dice: Dice, decide: "Decide | None" = None, world: HexMap | None = None
    ) -> None:
        if isinstance(dice, type) or not hasattr(dice, "roll"):
            raise HexjourneyError(
                f"{show(dice)} cannot roll. Pass dice such as SeededDice(7) or RandomDice()."
            )
        if decide is not None and not callable(decide):
            raise HexjourneyError(f"decide= must be a function of a Decision, not {show(decide)}.")
        self.dice, self.decider, self.asks = dice, decide, decide is not None
        self.world = None if world is None else instance(world, "world", HexMap)
        self.events: list[Event] = []
        self.log = self.events.append

    @property
    def may_have_map(self) -> bool:
        """Whether `look_up` can find anything."""
        return self.world is not None

    def roll(self, request: Roll) -> Rolled:
        self.events.append(rolled := from_faces(request, self.dice.roll(request)))
        return rolled

    def check(self, request: Roll) -> bool | None:
        """Whether the roll meets its DC. Most rolls are checks, so it takes its own shortcut."""
        faces = self.dice.roll(request)
        try:
            (face,) = faces
            rolled = request._seen[face if type(face) is int else None]
        except (KeyError, TypeError, ValueError):
            rolled = from_faces(request, faces)
        self.events.append(rolled)
        return rolled.success

    def total(self, request: Roll) -> int:
        return self.roll(request).total

    def result(self, request: Roll) -> Rolled:
        """The roll with its faces, for a rule that needs more than the total."""
        return self.roll(request)

    def expect(self, requests: Sequence[Roll]) -> None:
        """Take notice that these rolls are about to be asked for, together and in this order."""

    def grade(self, request: Roll, critical: int) -> int:
        """1 for a success, 0 for a failure, and -1 for a natural roll of `critical` or less."""
        return grade(request, self.total(request), critical)

    def pick(self, rows: RollTable, purpose: str) -> Pick:
        return roll_on(rows, purpose, self.roll)

    def decide(
        self, decision: "Decision", read: Callable[[Any], T], locate: Locate | None = None
    ) -> T:
        """Ask for a choice. `read` refuses one that is not allowed, and `None` is the default."""
        choice = self.decider(decision) if self.decider else None
        return read(decision.default if choice is None else self.located(choice, locate))

    def located(self, choice: Any, locate: Locate | None) -> Any:
        return choice if locate is None or self.world is None else locate(choice, self.world)

    def look_around(self, place: Hex) -> tuple[Route, ...] | None:
        """The steps that lead out of a hex, if there is a map to see them on."""
        if (world := self.world) is None:
            return None
        return tuple(world.route([place, near]) for near in world.neighbours(place) if near.terrain)

    def look_up(
        self, topic: str, start: Hex, read: Callable[[HexMap], Route | None]
    ) -> Route | None:
        """A route from `start` that `read` finds on the map, or `None` with no map."""
        return None if self.world is None else read(self.world)


class SilentResolver(Resolver):
    """The base of those that have no dice, keep no log and take every default."""

    in_full = False

    def __init__(self, world: HexMap | None = None) -> None:
        self.world, self.asks, self.events, self.log = world, False, [], _discard


class SureResolver(SilentResolver):
    """Lets every check pass, for a plan."""

    mishaps = False

    def check(self, request: Roll) -> bool:
        return True

    def grade(self, request: Roll, critical: int) -> int:
        return 1


def _discard(event: Event) -> None:
    pass


def grade(roll: Roll, total: int, critical: int) -> int:
    fumbled = not roll.under and total - roll.modifier <= critical
    return -1 if fumbled else int(bool(roll.is_met_by(total)))
