"""A request to roll dice, and its result."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AT_LEAST_ONE,
    DIE,
    FLAG,
    MODIFIER,
    NAME,
    NOTE,
    field_is,
    one_of,
    show,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import short_repr

RollPurpose = Literal[
    "forage", "navigation", "encounter", "stealth", "explore", "deal", "asset", "return", "damage"
]
GM = "GM"


@frozen(repr=False)
class Roll:
    """A request for `count` dice of `sides` sides.

    Attributes:
        purpose: Why it is rolled.
        who: The name of the unit that rolls, or `"GM"`.
        sides: The size of the die.
        count: How many faces to give. It is 2 with advantage or disadvantage.
        modifier: Added to the dice.
        dc: The total that succeeds, if the roll has one and the reader may know it.
        advantage: The higher face counts.
        disadvantage: The lower face counts.
        secret: It is for the GM's eyes only.
        watch: The watch that an encounter check is for.
        id: What `answer` needs. Only the request of a `Paused` has one.
    """

    purpose: RollPurpose = field(validator=field_is(one_of, RollPurpose))
    who: str = field(default=GM, validator=NAME)
    sides: int = field(default=20, validator=DIE)
    count: int = field(default=1, validator=AT_LEAST_ONE)
    modifier: int = field(default=0, validator=MODIFIER)
    dc: int | None = field(default=None, validator=optional(MODIFIER))
    advantage: bool = field(default=False, validator=FLAG)
    disadvantage: bool = field(default=False, validator=FLAG)
    secret: bool = field(default=False, validator=FLAG)
    watch: int | None = field(default=None, validator=optional(AT_LEAST_ONE))
    id: str = field(default="", validator=NOTE)
    # The same few rolls recur all journey, so each keeps the results that it has checked.
    _seen: dict[Any, "Rolled"] = field(factory=dict, init=False, eq=False, repr=False)

    @property
    def notation(self) -> str:
        """The roll as dice bots write it, such as `2d20kh1+3`."""
        keep = "kh1" if self.advantage else "kl1" if self.disadvantage else ""
        return f"{self.count}d{self.sides}{keep}{f'{self.modifier:+}' if self.modifier else ''}"

    __repr__ = short_repr


@frozen(repr=False)
class Rolled:
    """A roll was made.

    Attributes:
        roll: The request.
        faces: What the dice showed. Empty if several dice were answered with a total.
        total: The dice that count, plus the modifier.
        success: Whether the total met the DC. `None` for a roll with no DC.
    """

    roll: Roll
    faces: tuple[int, ...]
    total: int
    success: bool | None

    def __repr__(self) -> str:
        verdict = {None: "", True: ", met", False: ", missed"}[self.success]
        return f"<Rolled {self.roll.purpose} by {self.roll.who}: {self.total}{verdict}>"


def d20(
    purpose: RollPurpose,
    who: str,
    modifier: int,
    dc: int | None,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
) -> Roll:
    """An ability check. Advantage and disadvantage cancel."""
    if advantage == disadvantage:
        return Roll(purpose, who, modifier=modifier, dc=dc)
    return Roll(purpose, who, 20, 2, modifier, dc, advantage, disadvantage)


def from_faces(roll: Roll, faces: Sequence[int]) -> Rolled:
    """Check the faces against the request and total them."""
    try:
        (face,) = faces
        if type(face) is int:
            return roll._seen[face]
    except (KeyError, TypeError, ValueError):
        pass
    if not isinstance(faces, Sequence) or isinstance(faces, str) or len(faces) != roll.count:
        raise HexjourneyError(
            f"The {roll.purpose} roll is {roll.notation}, so it takes a list of {roll.count} "
            f"face{'s' * (roll.count > 1)}, not {show(faces)}."
        )
    for face in faces:
        whole(face, f"A face of the d{roll.sides} for {roll.purpose}", 1, roll.sides)
    natural = max(faces) if roll.advantage else min(faces) if roll.disadvantage else sum(faces)
    rolled = _rolled(roll, tuple(faces), natural + roll.modifier)
    if roll.count == 1:
        roll._seen[natural] = rolled
    return rolled


def from_total(roll: Roll, total: int) -> Rolled:
    """Check a total that already includes the modifier."""
    kept = 1 if roll.advantage or roll.disadvantage else roll.count
    least, most = kept + roll.modifier, kept * roll.sides + roll.modifier
    whole(total, f"The total of {roll.notation}", least, most)
    return _rolled(roll, (total - roll.modifier,) if roll.count == 1 else (), total)


def _rolled(roll: Roll, faces: tuple[int, ...], total: int) -> Rolled:
    return Rolled(roll, faces, total, None if roll.dc is None else meets(total, roll.dc))


def meets(total: int, dc: int) -> bool:
    return total >= dc


def can_succeed(roll: Roll) -> bool:
    return roll.dc is None or meets(roll.sides + roll.modifier, roll.dc)
