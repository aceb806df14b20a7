"""Whether an expedition is still going."""

from enum import StrEnum


class Status(StrEnum):
    """The state of an expedition between days."""

    TRAVELLING = "travelling"
    """It can go on. A lost or hungry party is still travelling."""
    ARRIVED = "arrived"
    """It is at the end of its route."""
    HALTED = "halted"
    """The GM stopped it at an encounter."""
    COLLAPSED = "collapsed"
    """A unit is too exhausted to go on."""
    STUCK = "stuck"
    """It cannot get any nearer, as with a DC that nobody can reach."""

    def __repr__(self) -> str:
        return repr(self.value)
