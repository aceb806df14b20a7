"""What a PC carries home."""

from fractions import Fraction

from attrs import field, frozen

from hexjourney._model.checks import AMOUNT, FLAG, NAME, to_fraction
from hexjourney._model.values import short_repr


@frozen(repr=False)
class Item:
    """Something that a PC carries, and may have to drop on an arduous way home.

    Attributes:
        name: What it is.
        load: How much load it counts as.
        value_gp: Its value in gold. Cheaper items are dropped first.
        secured: Whether it is secured. Of two items of equal value, the loose one is dropped first.
        arms: Whether it is a weapon or armour. These are dropped last.
    """

    name: str = field(validator=NAME)
    load: Fraction = field(default=Fraction(1), converter=to_fraction, validator=AMOUNT)
    value_gp: Fraction = field(default=Fraction(0), converter=to_fraction, validator=AMOUNT)
    secured: bool = field(default=False, validator=FLAG)
    arms: bool = field(default=False, validator=FLAG)

    __repr__ = short_repr
