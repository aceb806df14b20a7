"""Wagons, ships and airships."""

from fractions import Fraction
from typing import Literal

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    AT_LEAST_ONE,
    COUNT,
    NAME,
    field_is,
    one_of,
    to_fraction,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import figure

VehicleKind = Literal["wagon", "ship", "airship", "landship"]
"""A kind of vehicle. A wagon goes at a walk, and the others have a crew and a speed."""


@frozen(repr=False)
class Vehicle:
    """A vehicle, or a group of identical vehicles.

    Attributes:
        name: What the bill calls it.
        kind: A `"wagon"` (or cart) is drawn at a walk. A `"ship"`, `"airship"` or `"landship"`
            has a rotating crew, travels day and night, and takes the whole party aboard.
        mph: The speed of a crewed vehicle.
        hp: Hull hit points, which set the ship cost.
        ac: Armour class.
        cargo_tons: The hold of a crewed vehicle.
        crew: The size of its crew. This is for reference, and is not checked against the party.
        passengers: How many passengers it takes. This is also only for reference.
        count: How many there are. The other figures are for one.
    """

    name: str = field(validator=NAME)
    kind: VehicleKind = field(validator=field_is(one_of, VehicleKind))
    mph: Fraction = field(default=Fraction(0), converter=to_fraction, validator=AMOUNT)
    hp: int = field(default=0, validator=COUNT)
    ac: int | None = field(default=None, validator=optional(COUNT))
    cargo_tons: Fraction = field(default=Fraction(0), converter=to_fraction, validator=AMOUNT)
    crew: int = field(default=0, validator=COUNT)
    passengers: int = field(default=0, validator=COUNT)
    count: int = field(default=1, validator=AT_LEAST_ONE)

    def __attrs_post_init__(self) -> None:
        if self.crewed and not (self.mph and self.hp):
            raise HexjourneyError(
                f"{self.name} has mph={self.mph} and hp={self.hp}, but the pace and cost of a "
                f"{self.kind} come from them. Give both above 0."
            )

    def times(self, count: int) -> "Vehicle":
        """Return this many of the same vehicle, as in `srd.WAGON.times(6)`."""
        return evolve(self, count=count)

    @property
    def crewed(self) -> bool:
        """Whether it travels day and night."""
        return self.kind != "wagon"

    def __repr__(self) -> str:
        speed = f", {figure(self.mph)} mph" if self.crewed else ""
        many = f" x{self.count}" if self.count > 1 else ""
        return f"<Vehicle {self.name}{many}: {self.kind}{speed}>"
