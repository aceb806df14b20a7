"""A lost party strays where the dice say."""

from functools import cached_property

from attrs import frozen

import hexjourney as hj
from hexjourney import checks


@frozen
class RolledDrift(hj.HouseRule):
    """A secret `"drift"` roll picks the direction in which a lost party strays.

    Faces 1 to 6 go clockwise from the north. Play and the odds both need `world=`.

    Attributes:
        sides: The size of the die. On a face above 6 the party stays where it is.
    """

    sides: int = 6

    def __attrs_post_init__(self) -> None:
        checks.whole(self.sides, "RolledDrift.sides", 6, 1000)

    @cached_property
    def _roll(self) -> hj.Roll:
        return hj.Roll("drift", sides=self.sides, secret=True)

    def lost(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        face = table.roll(self._roll)
        return hj.Effect(drift=now.directions[face - 1]) if 1 <= face <= 6 else None
