"""How terrains look. Each has a sign of its own, so none depends on colour."""

from typing import NamedTuple
from zlib import crc32

from hexjourney._model.world.hexes import Hex
from hexjourney.render.svg import PAPER, SERIF, Point, label, pen, shape, stroke

# Where the signs stand in a hex that has room for all of them, from the back to the front.
_MANY = (-12 - 12j, 13 - 11j, -25 + 4j, 1 + 3j, 25 + 5j, -12 + 20j, 12 + 21j)
_SOME = (-13 - 9j, 16 - 5j, -14 + 13j, 11 + 19j)
_FEW = (3 - 8j, -14 + 7j, 9 + 17j)


class Look(NamedTuple):
    name: str
    colour: str
    sign: str = ""
    size: Point = 16 + 14j
    spots: tuple[Point, ...] = _FEW


_PEAK = "M-17,11L-8,-3L-5.5,-1.5L0,-13L6,-3L8,-4L17,11"
_LOOKS = (
    Look(
        "arctic",
        "#eef5f8",
        stroke(
            "M0,-6V6M-5.2,-3L5.2,3M-5.2,3L5.2,-3M-2,-5.5L0,-3.5L2,-5.5M-2,5.5L0,3.5L2,5.5",
            pen("#6f9bb8"),
        ),
        13 + 13j,
    ),
    Look(
        "coastal",
        "#d9e8d0",
        stroke("M-9,3Q-6,0 -3,3Q0,6 3,3Q6,0 9,3", pen("#4f8fa8", 1.2))
        + stroke("M-6,-3h.1M-2,-5h.1M2,-2.5h.1M6,-4.5h.1", pen("#a08a4f", 1.7)),
        20 + 12j,
        _SOME,
    ),
    Look(
        "desert",
        "#f3e0a8",
        shape("M2,-5Q0,1 6,4L12,4Q7,0 2,-5", "#dcbb6e")
        + stroke("M-12,4Q-4,1 2,-5Q7,0 12,4", pen("#a17c32", 1.1)),
        25 + 11j,
    ),
    Look(
        "forest",
        "#aecb92",
        stroke("M0,5V9", pen("#4d3a22", 1.6))
        + shape("M0,-9L4.5,-2H2.5L6.5,5.5H-6.5L-2.5,-2H-4.5Z", "#5c8d55", pen("#345a36", 0.9)),
        13 + 18j,
        _MANY,
    ),
    Look(
        "grassland",
        "#dfe8b2",
        stroke("M0,4V-4M-2,4Q-2.5,0 -5,-2M2,4Q2.5,0 5,-2", pen("#7f9a48", 1.1)),
        12 + 10j,
        _SOME,
    ),
    Look(
        "hills",
        "#e0d0a0",
        shape("M-14,6C-7,-10 5,-10 14,6", "#d2b97f", pen("#7d6334", 1.1))
        + stroke("M3,-2L5.5,3M6.5,0L8.5,4", pen("#7d6334", 0.8)),
        28 + 13j,
    ),
    Look(
        "mountains",
        "#cdc4b6",
        shape(_PEAK, "#ece6da")
        + shape("M0,-13L6,-3L8,-4L17,11H4L0,4L2,-2L-1,-6Z", "#8f8577")
        + stroke(_PEAK, pen("#4f473d", 1.1)),
        32 + 24j,
    ),
    Look(
        "swamp",
        "#b9c7ab",
        stroke("M-9,5H9M-4,8H5", pen("#54808a"))
        + stroke("M0,5V-4M-3,5L-6,-1M3,5L5,-1", pen("#4c6139"))
        + stroke("M0,-7V-3.5M5.2,-1.5L6,-4", pen("#5d452a", 2.2)),
        19 + 17j,
        _SOME,
    ),
    Look(
        "underdark",
        "#b7adc4",
        shape("M-1.5,0L-2,7H2L1.5,0Z", "#ebe5f0", pen("#4a3d5e", 0.9))
        + shape("M-7,0C-6,-9 6,-9 7,0Z", "#7d6899", pen("#4a3d5e", 0.9)),
        15 + 15j,
        _SOME,
    ),
    Look(
        "urban",
        "#e9d3be",
        shape("M-4.5,-1V5H4.5V-1Z", "#f6ecdc", pen("#8a6a52", 0.9))
        + shape("M-6,-1L0,-6L6,-1Z", "#c79b7d", pen("#8a6a52", 0.9)),
        13 + 12j,
        _MANY,
    ),
    Look(
        "ocean",
        "#aed2e6",
        stroke("M-10,2Q-6,2 -4,-2Q0,5 4,-2Q6,2 10,2", pen("#5f9ac2", 1.1)),
        21 + 7j,
    ),
    Look(
        "sky",
        "#dcebfa",
        shape(
            "M-7,5C-13,5 -13,-2 -6,-2C-5,-9 4,-9 5,-2C12,-3 13,5 7,5Z", "#fff", pen("#8aa9c9", 0.9)
        ),
        23 + 13j,
    ),
)
_BY_NAME = {look.name: look for look in _LOOKS}
_SPARE_COLOURS = ("#e3c4c0", "#c2dad3", "#d8cbe0", "#e6d9b8", "#c9d2e3", "#d3d6b4", "#e8c9a6")
_LETTERS = f'{SERIF} font-style="italic" fill="#6b6152"'
_BLANK = Look("unexplored", "#f5efdf", spots=())
_UNKNOWN = Look("unknown terrain", PAPER, label(0, 6, "?", 17, _LETTERS), 12 + 16j, (0j,))


def look_of(place: Hex | None) -> Look:
    """A terrain of the GM's own has the start of its name for a sign."""
    if place is None or place.terrain is None:
        return _UNKNOWN if place else _BLANK
    name = place.terrain.name
    if name in _BY_NAME:
        return _BY_NAME[name]
    colour = _SPARE_COLOURS[crc32(name.encode()) % len(_SPARE_COLOURS)]
    return Look(name, colour, label(0, 4, name[:3].title(), 12, _LETTERS), 26 + 12j, (0j,))
