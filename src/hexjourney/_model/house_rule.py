"""The base of a table's own rules."""


class HouseRule:
    """A rule of your own, as a frozen attrs class. Its fields are saved with the game."""

    __slots__ = ()
