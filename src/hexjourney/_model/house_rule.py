"""The base of a table's own rules."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import fields_dict, frozen

from hexjourney._model.dice.rolls import Roll

if TYPE_CHECKING:
    from hexjourney import Effect, Moment, Table


class HouseRule:
    """The base class for your own rules. Subclass it as a frozen attrs class.

    Override any of the methods below. The rule's fields are saved with the game. Pausing and
    forecasting run a rule many times over, so it must make every roll through `table` and keep
    anything that it needs to remember in marks.

    >>> import attrs, hexjourney as hj
    >>> @attrs.frozen
    ... class Rats(hj.HouseRule):
    ...     def dusk(self, table, now):
    ...         if table.check(hj.Roll("rats", sides=6, dc=1, under=True, secret=True)):
    ...             table.note("rats", "Rats have been at the food.")
    ...             return hj.Effect(provisions=-1)
    >>> hj.Rules(house=[Rats()])
    Rules(house=(Rats(),))
    """

    __slots__ = ()

    @property
    def _called(self) -> str:
        """What errors call it."""
        return type(self).__name__

    def dawn(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called before the heading and the meal, including on a day of rest."""

    def before_watch(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called at the start of each watch, before any movement and after the day's meal."""

    def enter(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called when the party finishes a step into a hex."""

    def watch(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called at the end of each watch, before its encounter check.

        It is also called for a watch whose travel is cut short.
        """

    def encounter(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called at each encounter that is not ignored, before the GM decides what follows."""

    def lost(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called when the party gets lost, before the GM decides on a drift."""

    def dusk(self, table: "Table", now: "Moment") -> "Effect | None":
        """Called after the day's last check, even if the day is cut short."""

    def pace(self, now: "Moment") -> Fraction | int:
        """Return a factor to multiply the speed of the current step by. 0 means no progress."""
        return 1

    def adjust(self, roll: Roll, now: "Moment") -> Roll | bool:
        """Return the roll to make, changed or not, or `True` or `False` to settle it unrolled.

        If you set `advantage` or `disadvantage`, leave `count` alone. The library sets the number
        of dice afterwards.
        """
        return roll

    def adjusts(self, purpose: str) -> bool:
        """Return whether `adjust` needs to see rolls of this purpose. This only affects speed."""
        return True


@frozen
class House:
    """The rules that have something to say at each moment, and to each question."""

    dawn: tuple[HouseRule, ...] = ()
    before_watch: tuple[HouseRule, ...] = ()
    enter: tuple[HouseRule, ...] = ()
    watch: tuple[HouseRule, ...] = ()
    encounter: tuple[HouseRule, ...] = ()
    lost: tuple[HouseRule, ...] = ()
    dusk: tuple[HouseRule, ...] = ()
    pace: tuple[HouseRule, ...] = ()
    adjust: tuple[HouseRule, ...] = ()

    @classmethod
    def of(cls, rules: Iterable[HouseRule]) -> "House":
        return cls(*(tuple(it for it in rules if _defines(it, name)) for name in fields_dict(cls)))

    def questions(self) -> "House":
        """Only what needs no dice, which is all that a plan goes by."""
        return House(pace=self.pace, adjust=self.adjust)


def _defines(rule: HouseRule, name: str) -> bool:
    # A field may share a moment's name, and is then no method.
    method = getattr(type(rule), name)
    return callable(method) and method is not getattr(HouseRule, name)
