"""What the party is doing at any point of a day, as a state machine.

A day begins in MOVING, or in CAMPED if it is a day of rest. The rules never set the state. They
report what has happened, and the table below gives the next state. Something that a state does not
list leaves it as it is, which is how an arrival outranks a halt, for example.

The watches go on in the first five states. The others are in `OVER`, and go straight to dusk.
"""

from enum import StrEnum, auto
from typing import Literal

from hexjourney._play.expedition.status import Status


class Activity(StrEnum):
    # The party travels for as long as it has hours left.
    MOVING = auto()
    # It got lost today, and goes no farther until tomorrow.
    LOST = auto()
    # It can get no nearer, as at a DC that nobody can meet, so the journey ends tonight.
    STUCK = auto()
    CAMPED = auto()
    # It has reached the end of its route, and this watch is its last.
    ARRIVING = auto()

    ARRIVED = auto()
    HALTED = auto()
    # A unit collapsed. The journey still goes on if a house rule revives it at dusk.
    COLLAPSED = auto()
    # It was stuck, and then halted or collapsed too.
    STRANDED = auto()
    # Explorers chose to finish at dawn, so the day does not count and has no dusk.
    CALLED_OFF = auto()


MOVING, LOST, STUCK, CAMPED, ARRIVING, ARRIVED, HALTED, COLLAPSED, STRANDED, CALLED_OFF = Activity

Happening = Literal[
    "gets lost", "sticks", "camps", "arrives", "ends the watch", "halts", "collapses", "calls off"
]

TRANSITIONS: dict[Activity, dict[Happening, Activity]] = {
    MOVING: {
        "gets lost": LOST,
        "sticks": STUCK,
        "camps": CAMPED,
        "arrives": ARRIVING,
        "halts": HALTED,
        "collapses": COLLAPSED,
    },
    LOST: {"sticks": STUCK, "camps": CAMPED, "halts": HALTED, "collapses": COLLAPSED},
    STUCK: {"halts": STRANDED, "collapses": STRANDED},
    CAMPED: {"sticks": STUCK, "arrives": ARRIVING, "halts": HALTED, "collapses": COLLAPSED},
    ARRIVING: {
        "ends the watch": ARRIVED,
        "halts": ARRIVED,
        "collapses": ARRIVED,
        "calls off": CALLED_OFF,
    },
    ARRIVED: {},
    HALTED: {},
    COLLAPSED: {"sticks": STRANDED, "halts": HALTED},
    STRANDED: {},
    CALLED_OFF: {},
}

OVER = frozenset({ARRIVED, HALTED, COLLAPSED, STRANDED, CALLED_OFF})
# The states of a day that has ended early, or will at the end of this watch.
CUT_SHORT = OVER | {ARRIVING}

# The states that end the journey, with the status that each gives the expedition.
ENDINGS = {
    ARRIVING: Status.ARRIVED,
    ARRIVED: Status.ARRIVED,
    CALLED_OFF: Status.ARRIVED,
    HALTED: Status.HALTED,
    STUCK: Status.STUCK,
    STRANDED: Status.STUCK,
}
