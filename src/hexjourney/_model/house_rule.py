"""The base of a table's own rules."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import fields_dict, frozen

from hexjourney._model.dice.rolls import Roll

if TYPE_CHECKING:
    from hexjourney import Effect, Moment, Table


class HouseRule:
    """A rule of your own, as a frozen attrs class. Define any of these methods.

    Its fields are saved with the game. It must take all its luck from the `table` and keep all
    its memory in marks, because pausing and forecasting run it again and again.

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
        """Before the heading and the meal, on a day of rest too."""

    def before_watch(self, table: "Table", now: "Moment") -> "Effect | None":
        """At the start of each watch, before any movement. The first comes after the meal."""

    def enter(self, table: "Table", now: "Moment") -> "Effect | None":
        """When a step into a hex is finished."""

    def watch(self, table: "Table", now: "Moment") -> "Effect | None":
        """At the end of each watch, before its encounter check, and when travel is cut short."""

    def encounter(self, table: "Table", now: "Moment") -> "Effect | None":
        """At each encounter that counts, before the GM decides what follows."""

    def lost(self, table: "Table", now: "Moment") -> "Effect | None":
        """When the party gets lost, before the GM decides on a drift."""

    def dusk(self, table: "Table", now: "Moment") -> "Effect | None":
        """After the day's last check, also on a day that is cut short."""

    def pace(self, now: "Moment") -> Fraction | int:
        """A factor on the speed of the step under way. 0 means no progress."""
        return 1

    def adjust(self, roll: Roll, now: "Moment") -> Roll | bool:
        """Give a roll back before it is made, changed or not, or settle it as `True` or `False`.

        Set `advantage` or `disadvantage` alone: the day then sets the number of dice.
        """
        return roll

    def adjusts(self, purpose: str) -> bool:
        """Whether `adjust` need see rolls of this purpose. Saying no only saves time."""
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
