"""Whether an expedition is still going."""

from enum import StrEnum


class Status(StrEnum):
    """The state of an expedition between days."""

    TRAVELLING = "travelling"
    """It can go on. A lost or hungry party is still travelling."""
    ARRIVED = "arrived"
    """It is at the end of its route."""
    HALTED = "halted"
    """The GM or a house rule stopped it, or its next step can no longer be taken."""
    COLLAPSED = "collapsed"
    """A unit is too exhausted to go on."""
    STUCK = "stuck"
    """It can make no more progress, for example because nobody can meet a navigation DC."""

    def __repr__(self) -> str:
        return repr(self.value)
