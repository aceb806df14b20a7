"""What a house rule, or the GM after an encounter, can do to a day."""

from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from hexjourney._model.checks import (
    EMPTY,
    MOST,
    instance,
    mapping,
    one_of,
    show,
    text,
    to_tuple,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.units import OWN_NUMBERS
from hexjourney._model.values import short_repr
from hexjourney._model.world.coords import compass_point

Mark = str | int | bool
"""A value that an expedition stores for house rules: text, a whole number or a bool."""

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


def _numbers(given: Mapping[str, Any], name: str, least: int, most: int) -> Mapping[str, int]:
    return mapping(given, name, lambda number, at: whole(_int_if_whole(number), at, least, most))


def _exhaustion(levels: Mapping[str, int]) -> Mapping[str, int]:
    return levels if levels is EMPTY else _numbers(levels, "exhaustion", -100, 100)


def _lingering(levels: Mapping[str, int]) -> Mapping[str, int]:
    return levels if levels is EMPTY else _numbers(levels, "lingering", 0, 100)


def _additions(
    given: Mapping[str, Mapping[str, int | None]],
) -> Mapping[str, Mapping[str, int | None]]:
    def change(number: Any, at: str) -> int | None:
        return None if number is None else whole(_int_if_whole(number), at, -MOST)

    def count(name: Any, at: str) -> str:
        own = text(name, at).strip().lower()
        if own == "exhaustion":
            raise HexjourneyError("add= does not take exhaustion. Use Effect(exhaustion=...).")
        return own if own in OWN_NUMBERS else str(name)

    return (
        given
        if given is EMPTY
        else mapping(given, "add", lambda it, at: mapping(it, at, change, count))
    )


def _features(find: bool | int | str | Iterable[str] | None) -> bool | int | tuple[str, ...] | None:
    if find is None or isinstance(find, bool):
        return find or None
    if isinstance(find, int):
        return whole(find, "Effect.find")
    names = (find,) if isinstance(find, str) else to_tuple(find)
    return tuple(text(name, "Each of Effect.find") for name in names)


@frozen(repr=False, kw_only=True)
class Effect:
    """A change to the day. A house rule returns one, and the GM can answer an encounter with one.

    Attributes:
        marks: Named values to keep from day to day. Every house rule can read them, and players
            never see them.
        shown: Marks that players can see too.
        today: Secret marks that are forgotten after dusk. Use them for whatever holds for one
            day, such as a storm's hindrance, so that it never affects a plan.
        hours: Hours to add to today's travel, or to remove if negative. The total stays within 0 to
            24, and extra hours never restart a party that has camped or is lost.
        travel: Whether the party travels in this watch. Only `before_watch` can set it. `False`
            keeps the party in place, and any hours of travel in the watch are lost. `True` makes it
            travel for the whole watch, even outside the usual hours.
        provisions: Days of food gained, or lost if below 0.
        exhaustion: Levels to add or remove, by unit name. The day ends at once if a unit collapses.
        add: Changes to units' numbers, as in `{"Mira": {"rations": -1, "Fatigue": 1}}`. A name
            other than `"rations"` or `"hp"` is kept in `Unit.counts`. No number goes below 0, and
            `None` clears one. A change to `"hp"` is ignored if the unit has no `hp`.
        recover: `False` stops today's meal from removing exhaustion. Only `dawn` can set it.
        lingering: The levels of exhaustion that today's meal cannot remove, by unit name. Only
            `dawn` can set it.
        party: The new roster, which you should build from `now.party`. The stock of food is shared
            out again, and any tasks or stealth that the new party cannot do are dropped.
        encounter: Whether to cause an encounter here and now. That encounter cannot cause another.
        lost: Whether the party gets lost, as if it had failed a navigation check. This does nothing
            to a party that is standing still, has camped or has already got lost today.
        drift: The compass direction in which a party that has just got lost strays, unless the
            GM says otherwise. It needs `world=`.
        find: Maps the hex and finds its hidden features. Pass `True` for all of them, their names
            for particular ones, or a number for that many of those not yet found. A lost party
            finds nothing.
        then: `"camp"` stops travel for the rest of the day, and `"halt"` stops the journey. At an
            encounter, this becomes the default of the GM's decision.
    """

    marks: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)
    shown: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)
    today: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)
    hours: int = field(default=0, converter=_int_if_whole)
    travel: bool | None = None
    provisions: int = field(default=0, converter=_int_if_whole)
    exhaustion: Mapping[str, int] = field(default=EMPTY, converter=_exhaustion)
    add: Mapping[str, Mapping[str, int | None]] = field(default=EMPTY, converter=_additions)
    recover: bool = True
    lingering: Mapping[str, int] = field(default=EMPTY, converter=_lingering)
    party: Party | None = None
    encounter: bool = False
    lost: bool = False
    drift: str | None = None
    find: bool | int | tuple[str, ...] | None = field(default=None, converter=_features)
    then: Literal["camp", "halt"] | None = None
    # The lasting marks and the day's own, in the form that the day keeps them in.
    _lasting: tuple[Setting, ...] = field(default=(), init=False, eq=False, repr=False)
    _passing: tuple[Setting, ...] = field(default=(), init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.marks is not EMPTY or self.shown is not EMPTY:
            settings = settings_of(self.marks, ()) + settings_of(self.shown, self.shown)
            object.__setattr__(self, "_lasting", settings)
        if self.today is not EMPTY:
            object.__setattr__(self, "_passing", settings_of(self.today, ()))
        whole(self.hours, "Effect.hours", -MOST)
        whole(self.provisions, "Effect.provisions", -MOST)
        instance(self.recover, "Effect.recover", bool)
        instance(self.encounter, "Effect.encounter", bool)
        instance(self.lost, "Effect.lost", bool)
        if self.travel is not None:
            instance(self.travel, "Effect.travel", bool)
        if self.party is not None:
            instance(self.party, "Effect.party", Party)
        if self.then is not None:
            one_of(self.then, "Effect.then", ("camp", "halt"))
        if self.drift is not None and not compass_point(self.drift):
            raise HexjourneyError(
                f"Effect.drift must be a compass direction such as 'NE', not {show(self.drift)}."
            )

    def check_for(self, moment: str) -> None:
        """Raise an error if this effect is not allowed at a moment, such as `"watch"`."""
        if moment != "dawn" and (not self.recover or self.lingering is not EMPTY):
            what = "lingering=" if self.recover else "recover=False"
            raise HexjourneyError(f"{what} comes too late for the meal. Give it at dawn.")
        if self.drift and moment != "lost":
            raise HexjourneyError(
                "Only a party that has just got lost can drift. Give it in `lost`."
            )
        if self.travel is not None and moment != "before_watch":
            raise HexjourneyError("travel= is for the watch to come. Give it in `before_watch`.")

    __repr__ = short_repr
