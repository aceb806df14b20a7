"""What a PC carries home."""

from fractions import Fraction

from attrs import field, frozen

from hexjourney._model.checks import AMOUNT, FLAG, NAME, to_fraction
from hexjourney._model.values import short_repr


@frozen(repr=False)
class Item:
    """Something that an arduous way home can cost.

    Attributes:
        name: What it is.
        load: How much load it counts as.
        value_gp: Cheaper things go first.
        secured: Of two things of equal value, the loose one goes first.
        arms: Weapons and armour go last.
    """

    name: str = field(validator=NAME)
    load: Fraction = field(default=Fraction(1), converter=to_fraction, validator=AMOUNT)
    value_gp: Fraction = field(default=Fraction(0), converter=to_fraction, validator=AMOUNT)
    secured: bool = field(default=False, validator=FLAG)
    arms: bool = field(default=False, validator=FLAG)

    __repr__ = short_repr
