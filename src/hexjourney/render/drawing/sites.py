"""Icons for settlements and landmarks."""

from hexjourney.render.svg import INK, RED, Point, disc, pen, shape, stroke

SIZE: Point = 32 + 28j
LANDMARK = "landmark"

_EDGE = pen(INK, 1.1)
_WALL, _STONE, _ROOF, _SLATE, _GOLD = "#fffaf0", "#ddd6c8", "#b5523b", "#55708c", "#e3b23c"


def _door(x: float, foot: float, width: float = 4, height: float = 6) -> str:
    arch = f"c0,{-width * 0.7:g} {width:g},{-width * 0.7:g} {width:g},0"
    return shape(f"M{x - width / 2:g},{foot:g}v{width / 2 - height:g}{arch}V{foot:g}Z", INK)


def _house(x: float, foot: float, width: float = 11, wall: float = 7, roof: float = 7) -> str:
    left, eaves = x - width / 2, foot - wall
    gable = f"M{left - 1.5:g},{eaves:g}L{x:g},{eaves - roof:g}L{left + width + 1.5:g},{eaves:g}Z"
    walls = shape(f"M{left:g},{foot:g}V{eaves:g}h{width:g}V{foot:g}Z", _WALL, _EDGE)
    return walls + shape(gable, _ROOF, _EDGE) + _door(x, foot, 3, 4.5)


def _battlements(x: float, top: float, merlons: int, foot: float = 12) -> str:
    teeth = "h3v2.5h2v-2.5" * (merlons - 1)
    return shape(f"M{x - merlons * 2.5 + 1:g},{foot:g}V{top:g}{teeth}h3V{foot:g}Z", _STONE, _EDGE)


def _spire(x: float, tip: float, eaves: float, width: float = 7) -> str:
    left = x - width / 2
    cone = f"M{left - 1:g},{eaves:g}L{x:g},{tip:g}L{left + width + 1:g},{eaves:g}Z"
    walls = shape(f"M{left:g},12V{eaves:g}h{width:g}V12Z", _WALL, _EDGE)
    return walls + shape(cone, _SLATE, _EDGE) + _door(x, eaves + 6, 2, 3.5)


def _pennant(x: float, top: float) -> str:
    return shape(f"M{x:g},{top + 8:g}V{top:g}l7,2.2l-7,2.2", RED, pen(INK, 0.9))


_PICK = stroke("M-8,11L7,-7", pen(INK, 3.6)) + stroke("M-8,11L7,-7", pen("#b98a52", 1.6))
_PICK += shape("M-3,-12Q9,-11 14,1Q6,-7 -3,-12Z", _STONE, _EDGE)
_ANCHOR = "M0,-5V9M-4.5,-2H4.5M-8,3Q-6,9 0,9Q6,9 8,3M-8.5,6L-8,3L-5,4M8.5,6L8,3L5,4"

_ICONS = {
    "thorp": _house(0, 8, 12, 8),
    "village": _house(6, 4) + _house(-6, 10),
    "town": _spire(0, -14, -4) + _house(-9, 12, 10) + _house(9, 12, 10),
    "city": _spire(-9, -11, -4, 6)
    + _spire(9, -12, -5, 6)
    + _spire(0, -16, -7)
    + _battlements(0, 2, 7)
    + _door(0, 12, 6, 6.5),
    "castle": _pennant(0, -14)
    + _battlements(0, -5, 2)
    + _battlements(0, 1, 3)
    + _battlements(-11, -7, 2)
    + _battlements(11, -7, 2)
    + _door(0, 12, 6, 7),
    "keep": _pennant(0, -15)
    + _battlements(0, -6, 4)
    + _door(0, 12, 5, 7)
    + _door(-4.5, 2, 2, 3.5)
    + _door(4.5, 2, 2, 3.5),
    "tower": shape("M-6,12L-4.5,-6H4.5L6,12Z", _STONE, _EDGE)
    + _battlements(0, -13, 3, -6)
    + _door(0, 12)
    + _door(0, 1, 2, 4),
    "ruin": shape("M-13,11V-9L-9,-11L-7,-6L-3,-5L-2,1L3,3L4,11Z", _STONE, _EDGE)
    + shape("M8,11V-2L10,0L13,-4V11Z", _STONE, _EDGE)
    + _door(-7.5, 4, 3.5, 7)
    + stroke("M-15,11H15", _EDGE),
    "shrine": shape("M-7,11V8H7V11ZM-4.5,8V-3H4.5V8Z", _WALL, _EDGE)
    + shape("M-9,-3Q-3,-5 0,-11Q3,-5 9,-3Z", _GOLD, _EDGE)
    + _door(0, 6, 3.5, 6),
    "temple": shape("M-10,8V-4H10V8Z", "#6b6152")
    + shape("".join(f"M{x},8V-4h3V8Z" for x in (-10.5, -4.5, 1.5, 7.5)), _WALL, pen(INK, 0.8))
    + shape("M-13,12V8H13V12Z", _WALL, _EDGE)
    + shape("M-13,-4L0,-12L13,-4Z", _GOLD, _EDGE),
    "cave": shape("M-15,10L-11,-2L-5,-9L3,-10L10,-4L15,10Z", "#a89d8c", _EDGE)
    + shape("M-7,10L-5,1L0,-3L5,0L7,10Z", INK),
    "mine": _PICK + f'<g transform="scale(-1,1)">{_PICK}</g>',
    "inn": stroke("M5,-3H9Q12,1.5 9,6H5", pen(INK, 2))
    + shape("M-8,-6L-7,11H5L6,-6Z", _GOLD, _EDGE)
    + stroke("M-3.2,-1V8M1.2,-1V8", pen(INK, 0.8))
    + shape("M-8,-4C-13,-7 -8,-12 -5,-10C-3,-14 2,-13 3,-10C8,-12 10,-6 6,-4Z", _WALL, _EDGE),
    "port": disc(0, 13, _SLATE, _EDGE)
    + stroke(_ANCHOR, pen(_WALL, 1.6))
    + disc(-7.3j, 2.1, "none", pen(_WALL, 1.4)),
    LANDMARK: shape("M-4.5,8L-3,-8L0,-13L3,-8L4.5,8ZM-8,12V8H8V12Z", _WALL, _EDGE)
    + shape("M0,-13L3,-8L4.5,8H0Z", "#a89d8c", _EDGE),
}
_ALIKE = {
    "thorp": "cottage farm hamlet house hut manor thorpe",
    "village": "settlement",
    "town": "borough township",
    "city": "capital metropolis",
    "castle": "citadel fortress palace stronghold",
    "keep": "fort outpost",
    "tower": "lighthouse watchtower",
    "ruin": "ruins",
    "shrine": "chapel",
    "temple": "abbey cathedral church monastery",
    "cave": "cavern dungeon lair",
    "mine": "quarry",
    "inn": "tavern",
    "port": "harbor harbour",
}
_KINDS = {word: kind for kind in _ICONS for word in (kind, *_ALIKE.get(kind, "").split())}


def icon(site: str) -> tuple[str, str]:
    """A site's word for the key, and its drawing."""
    word = site.strip().lower()
    return (word, _ICONS[_KINDS[word]]) if word in _KINDS else (LANDMARK, _ICONS[LANDMARK])
