"""The creatures of an expedition."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, TypedDict, Unpack

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    AT_LEAST_ONE,
    COUNT,
    EMPTY,
    FLAG,
    MODIFIER,
    NAME,
    Number,
    each_is,
    field_is,
    instance,
    mapping,
    one_of,
    text,
    to_optional_fraction,
    to_tuple,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import short_pretty

Role = Literal["pc", "npc", "mount", "pack_animal", "beast"]
"""The part that a unit plays in the party."""
OWN_NUMBERS = ("rations", "hp", "exhaustion")
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class Stats(TypedDict, total=False):
    """The keyword arguments of `Unit.pc` and its siblings: `Unit`'s fields from `survival` on."""

    survival: int
    advantage: bool
    disadvantage: bool
    hp: int | None
    ac: int | None
    walk: int
    fly: int
    swim: int
    seats: int
    rations: int
    exhaustion: int
    encumbered: bool
    modifiers: Mapping[str, int]
    counts: Mapping[str, int]


def _modifiers(given: Mapping[str, int]) -> Mapping[str, int]:
    return mapping(
        given,
        "Unit.modifiers",
        lambda modifier, name: whole(modifier, name, -1000, 1000),
        key=lambda name, what: text(name, what).strip().lower(),
    )


def _counts(given: Mapping[str, int]) -> Mapping[str, int]:
    counts = mapping(given, "Unit.counts", whole)
    for name in counts:
        if name.strip().lower() in OWN_NUMBERS:
            raise HexjourneyError(f"{name!r} is no name for a count. Use the unit's own field.")
    return mapping({name: count for name, count in counts.items() if count}, "Unit.counts", whole)


@frozen(repr=False, slots=False)
class Unit:
    """A PC, or a group of identical creatures. Build one with a class method such as `Unit.pc`.

    Attributes:
        name: What the log calls it.
        role: PCs and NPCs are people. Mounts, pack animals and beasts are animals.
        level: A PC's level.
        cr: The challenge rating of one creature. PCs have a level instead.
        count: How many there are.
        survival: The Wisdom (Survival) modifier.
        advantage: Advantage on Survival.
        disadvantage: Disadvantage on Survival.
        hp: Hit points.
        ac: Armour class.
        walk: Walking speed in feet.
        fly: Flying speed in feet.
        swim: Swimming speed in feet.
        seats: How many people one mount carries.
        rations: Days of the unit's own food, which it eats only when the party has no other food.
        exhaustion: Levels of exhaustion.
        encumbered: Whether it is encumbered, which halves the party's pace in the miles table.
        modifiers: Named modifiers for house rules, stored in lower case. Name a saving throw by its
            ability, as in `{"constitution": 2}`, and a skill by its own name. A `"survival"` entry
            is moved to the `survival` field.
        counts: Numbers that house rules keep by name, such as `{"Fatigue": 2}`. Players see them.
            A count of 0 is dropped, so read one as `unit.counts.get(name, 0)`.
        notes: Anything that the stat block reader could not work out, for the GM to check.
    """

    name: str = field(validator=NAME)
    role: Role = field(validator=field_is(one_of, Role))
    level: int | None = field(default=None, validator=optional(field_is(whole, 0, 100)))
    cr: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(AMOUNT)
    )
    count: int = field(default=1, validator=AT_LEAST_ONE)
    survival: int = field(default=0, validator=MODIFIER)
    advantage: bool = field(default=False, validator=FLAG)
    disadvantage: bool = field(default=False, validator=FLAG)
    hp: int | None = field(default=None, validator=optional(COUNT))
    ac: int | None = field(default=None, validator=optional(COUNT))
    walk: int = field(default=30, validator=COUNT)
    fly: int = field(default=0, validator=COUNT)
    swim: int = field(default=0, validator=COUNT)
    seats: int = field(default=1, validator=COUNT)
    rations: int = field(default=0, validator=COUNT)
    exhaustion: int = field(default=0, validator=field_is(whole, 0, 100))
    encumbered: bool = field(default=False, validator=FLAG)
    modifiers: Mapping[str, int] = field(default=EMPTY, converter=_modifiers)
    counts: Mapping[str, int] = field(default=EMPTY, converter=_counts)
    notes: tuple[str, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, str), eq=False, kw_only=True
    )

    def __attrs_post_init__(self) -> None:
        if "survival" in self.modifiers:
            self._take_survival_from_modifiers()
        if self.role == "pc" and (self.level is None or self.cr is not None or self.count != 1):
            raise HexjourneyError(
                f"{self.name} is a PC, so is one creature with a level and no CR. "
                "Use Unit.pc(name, level) for each PC."
            )
        if self.role != "pc" and (self.cr is None or self.level is not None):
            raise HexjourneyError(f"{self.name} is not a PC. Give it a cr and no level.")

    def _take_survival_from_modifiers(self) -> None:
        others = dict(self.modifiers)
        survival = others.pop("survival")
        if self.survival not in (0, survival):
            raise HexjourneyError(
                f"{self.name} has survival={self.survival} but {survival} for Survival in "
                "modifiers. Give just one of them."
            )
        object.__setattr__(self, "survival", survival)
        object.__setattr__(self, "modifiers", _modifiers(others))

    @classmethod
    def pc(cls, name: str, level: int, **stats: Unpack[Stats]) -> "Unit":
        """Create a player character."""
        return cls(name, "pc", level=level, **stats)

    @classmethod
    def npc(cls, name: str, cr: Number, count: int = 1, **stats: Unpack[Stats]) -> "Unit":
        """Create NPCs who travel with the party."""
        return cls(name, "npc", cr=cr, count=count, **stats)

    @classmethod
    def mount(cls, name: str, cr: Number, count: int = 1, **stats: Unpack[Stats]) -> "Unit":
        """Create animals that are ridden. Pass `fly=` or `swim=` for air or sea mounts."""
        return cls(name, "mount", cr=cr, count=count, **stats)

    @classmethod
    def pack_animal(cls, name: str, cr: Number, count: int = 1, **stats: Unpack[Stats]) -> "Unit":
        """Create animals that carry provisions."""
        return cls(name, "pack_animal", cr=cr, count=count, **stats)

    @classmethod
    def beast(cls, name: str, cr: Number, count: int = 1, **stats: Unpack[Stats]) -> "Unit":
        """Create animals that carry nothing, such as hounds."""
        return cls(name, "beast", cr=cr, count=count, **stats)

    def times(self, count: int) -> "Unit":
        """Return a unit of this many of the same creature, as in `srd.MULE.times(4)`."""
        return evolve(self, count=count)

    def modifier(self, name: str) -> int:
        """Return the modifier with this name, in any letter case, or 0 if there is none.

        An ability's modifier is also found under its short name, such as `"con"`.
        """
        name, known = name.lower(), self.modifiers
        if name == "survival":
            return self.survival
        if name in known:
            return known[name]
        return known.get(name[:3], 0) if name in _ABILITIES else 0

    @property
    def is_person(self) -> bool:
        """Whether it is a PC or an NPC."""
        return self.role in ("pc", "npc")

    _repr_pretty_ = short_pretty

    def __repr__(self) -> str:
        rank = f"level {self.level}" if self.role == "pc" else f"CR {self.cr}"
        many = f" x{self.count}" if self.count > 1 else ""
        tired = f", exhaustion {self.exhaustion}" if self.exhaustion else ""
        return f"<Unit {self.name}{many}: {self.role}, {rank}{tired}>"
