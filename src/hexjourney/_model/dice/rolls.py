"""A request to roll dice, and its result."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AT_LEAST_ONE,
    FLAG,
    MODIFIER,
    NAME,
    NOTE,
    show,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import short_repr

GM = "GM"


@frozen(repr=False, cache_hash=True)
class Roll:
    """A request for `count` dice of `sides` sides.

    Attributes:
        purpose: Why it is rolled, in any words. The standard rules use `"forage"`, `"navigation"`,
            `"encounter"`, `"stealth"`, `"explore"`, `"deal"`, `"asset"`, `"return"` and `"damage"`.
        who: The name of the unit that rolls, or `"GM"`.
        sides: The size of the die.
        count: The number of dice. They are summed, except with advantage or disadvantage.
        modifier: The number added to the dice.
        dc: The total needed to succeed. It is `None` if the roll has no DC, or if the DC is hidden
            from the players.
        advantage: Whether only the better face counts.
        disadvantage: Whether only the worse face counts.
        secret: Whether the roll is hidden from the players.
        watch: The watch that an encounter check is for.
        id: The id to pass to `answer`. Only the open requests of a `Paused` have one.
        under: Whether the roll succeeds at or under `dc`, as for "an encounter on a 1".
        hits: If set, the roll is a dice pool, and its total is the number of dice that show this
            face or higher. Advantage has no effect on a pool.
    """

    purpose: str = field(validator=NAME)
    who: str = field(default=GM, validator=NAME)
    sides: int = field(default=20, validator=AT_LEAST_ONE)
    count: int = field(default=1, validator=AT_LEAST_ONE)
    modifier: int = field(default=0, validator=MODIFIER)
    dc: int | None = field(default=None, validator=optional(MODIFIER))
    advantage: bool = field(default=False, validator=FLAG)
    disadvantage: bool = field(default=False, validator=FLAG)
    secret: bool = field(default=False, validator=FLAG)
    watch: int | None = field(default=None, validator=optional(AT_LEAST_ONE))
    id: str = field(default="", validator=NOTE)
    under: bool = field(default=False, validator=FLAG)
    hits: int | None = field(default=None, validator=optional(AT_LEAST_ONE))
    # The same few rolls recur all journey, so each keeps the results that it has checked.
    _seen: dict[Any, "Rolled"] = field(factory=dict, init=False, eq=False, repr=False)

    @property
    def notation(self) -> str:
        """The roll as dice bots write it, such as `2d20kh1+3`, or `5d6cs>=6` for a pool."""
        keep = f"cs>={self.hits}" if self.hits else ("", "kh1", "kl1")[self._keeps]
        return f"{self.count}d{self.sides}{keep}{f'{self.modifier:+}' if self.modifier else ''}"

    @property
    def _keeps(self) -> int:
        """1 if the highest face counts, -1 if the lowest does, and 0 if they all do."""
        edge = 0 if self.hits else 1 if self.advantage else -1 if self.disadvantage else 0
        return -edge if self.under else edge

    def is_met_by(self, total: int) -> bool | None:
        """Return whether a total succeeds, or `None` if the roll has no DC."""
        return None if self.dc is None else total <= self.dc if self.under else total >= self.dc

    __repr__ = short_repr


@frozen(repr=False)
class Rolled:
    """A roll was made.

    Attributes:
        roll: The request.
        faces: What the dice showed. It is empty if several dice were answered with a total, or if
            a house rule settled the roll.
        total: The sum of the dice that count, plus the modifier.
        success: Whether the total met the DC. `None` for a roll with no DC.
    """

    roll: Roll
    faces: tuple[int, ...]
    total: int
    success: bool | None

    def __repr__(self) -> str:
        verdict = {None: "", True: ", met", False: ", missed"}[self.success]
        return f"<Rolled {self.roll.purpose} by {self.roll.who}: {self.total}{verdict}>"


@lru_cache(maxsize=1024)
def as_made(roll: Roll) -> Roll:
    """With the dice that its advantage needs. Both edges cancel, and a sum of dice has neither."""
    if not (roll.advantage or roll.disadvantage):
        return roll
    if roll.hits or (roll.count > 1 and roll.sides != 20):
        return evolve(roll, advantage=False, disadvantage=False)
    if roll.advantage and roll.disadvantage:
        return evolve(roll, count=1, advantage=False, disadvantage=False)
    return evolve(roll, count=max(roll.count, 2))


def from_faces(roll: Roll, faces: Sequence[int]) -> Rolled:
    """Check the faces against the request and total them."""
    if type(faces) is tuple and len(faces) == 1 and type(face := faces[0]) is int:  # noqa: SIM102
        if seen := roll._seen.get(face):
            return seen
    listed = type(faces) in (list, tuple) or (
        isinstance(faces, Sequence) and not isinstance(faces, str)
    )
    if not listed or len(faces) != roll.count:
        raise HexjourneyError(
            f"The {roll.purpose} roll is {roll.notation}, so it takes a list of {roll.count} "
            f"face{'s' * (roll.count > 1)}, not {show(faces)}."
        )
    for face in faces:
        if type(face) is not int or not 1 <= face <= roll.sides:
            whole(face, f"A face of the d{roll.sides} for {roll.purpose}", 1, roll.sides)
    if roll.hits:
        natural = sum(map(roll.hits.__le__, faces))
    else:
        natural = max(faces) if roll._keeps > 0 else min(faces) if roll._keeps else sum(faces)
    rolled = _rolled(roll, tuple(faces), natural + roll.modifier)
    if roll.count == 1 and roll.sides <= 100:
        roll._seen[faces[0]] = rolled
    return rolled


def from_total(roll: Roll, total: int) -> Rolled:
    """Check a total that already includes the modifier."""
    whole(total, f"The total of {roll.notation}", *_span(roll))
    return _rolled(
        roll, (total - roll.modifier,) if roll.count == 1 and not roll.hits else (), total
    )


def _rolled(roll: Roll, faces: tuple[int, ...], total: int) -> Rolled:
    return Rolled(roll, faces, total, roll.is_met_by(total))


def _span(roll: Roll) -> tuple[int, int]:
    if roll.hits:
        return roll.modifier, roll.modifier + roll.count * (roll.hits <= roll.sides)
    kept = 1 if roll._keeps else roll.count
    return kept + roll.modifier, kept * roll.sides + roll.modifier


def can_succeed(roll: Roll) -> bool:
    return roll.dc is None or any(map(roll.is_met_by, _span(roll)))
