"""What a house rule, or the GM after an encounter, can do to a day."""

from collections.abc import Container, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from hexjourney._model.checks import EMPTY, MOST, instance, mapping, one_of, show, text, whole
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.values import short_repr
from hexjourney._model.world.coords import compass_point

Mark = str | int | bool
"""What an expedition can remember for house rules: text, a whole number or a flag."""

_LARGEST_MARK = 2**53 - 1


def _mark(value: Any, name: str) -> Mark:
    if type(value) is str:
        return text(value, name, blank=True)
    if type(value) is bool or (type(value) is int and abs(value) <= _LARGEST_MARK):
        return value
    raise HexjourneyError(f"{name} must be text, a whole number, True or False, not {show(value)}.")


def to_marks(marks: Mapping[str, Mark]) -> Mapping[str, Mark]:
    return marks if marks is EMPTY else mapping(marks, "marks", _mark)


class Setting(NamedTuple):
    """One mark. `flag` keeps `True` apart from 1, which Python holds equal."""

    name: str
    value: Mark
    flag: bool
    shown: bool


def settings_of(marks: Mapping[str, Mark], shown: Container[str]) -> tuple[Setting, ...]:
    return tuple([Setting(name, it, type(it) is bool, name in shown) for name, it in marks.items()])


def _int_if_whole(number: int | Fraction) -> int:
    """`now.hours` is a fraction, and so is any sum with it. Anything else is refused later."""
    is_whole = isinstance(number, Fraction) and number.denominator == 1
    return int(number) if is_whole else number  # type: ignore[return-value]


def _levels(levels: Mapping[str, int]) -> Mapping[str, int]:
    if levels is EMPTY:
        return levels
    return mapping(
        levels, "exhaustion", lambda change, name: whole(_int_if_whole(change), name, -100, 100)
    )


@frozen(repr=False, kw_only=True, slots=False)
class Effect:
    """A change to the day. A house rule returns one, and the GM can answer an encounter with one.

    Attributes:
        marks: Named values to keep from day to day. All rules read them, and players never do.
        shown: Marks that players see too.
        hours: Added to today's hours of travel, within 0 to 24. It never restarts a party that
            has camped or is lost.
        provisions: Days of food gained, or lost if below 0.
        exhaustion: Levels gained or shed, by unit name. Reaching collapse stops the day there.
        recover: `False` keeps today's meal from removing exhaustion. It is for dawn only.
        party: The new roster, best made from `now.party`. The stock of food is shared out anew,
            and tasks or stealth that the new party cannot keep up are dropped.
        encounter: Causes an encounter here and now, which cannot cause another.
        drift: The compass direction in which a party that has just got lost strays, unless the
            GM says otherwise. It needs `world=`.
        then: `"camp"` for the rest of the day, or `"halt"`. At an encounter it is the GM's default.
    """

    marks: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)
    shown: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)
    hours: int = field(default=0, converter=_int_if_whole)
    provisions: int = field(default=0, converter=_int_if_whole)
    exhaustion: Mapping[str, int] = field(default=EMPTY, converter=_levels)
    recover: bool = True
    party: Party | None = None
    encounter: bool = False
    drift: str | None = None
    then: Literal["camp", "halt"] | None = None
    _settings: tuple[Setting, ...] = field(default=(), init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.marks is not EMPTY or self.shown is not EMPTY:
            settings = settings_of(self.marks, ()) + settings_of(self.shown, self.shown)
            object.__setattr__(self, "_settings", settings)
        whole(self.hours, "Effect.hours", -MOST)
        whole(self.provisions, "Effect.provisions", -MOST)
        instance(self.recover, "Effect.recover", bool)
        instance(self.encounter, "Effect.encounter", bool)
        if self.party is not None:
            instance(self.party, "Effect.party", Party)
        if self.then is not None:
            one_of(self.then, "Effect.then", ("camp", "halt"))
        if self.drift is not None and not compass_point(self.drift):
            raise HexjourneyError(
                f"Effect.drift must be a compass direction such as 'NE', not {show(self.drift)}."
            )

    __repr__ = short_repr
