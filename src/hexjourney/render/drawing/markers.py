"""The party, each day's stop, the encounters and the players' notes."""

from collections import Counter
from collections.abc import Iterator
from html import escape

from hexjourney._model.world.coords import Coord
from hexjourney.render.drawing.curves import Trace
from hexjourney.render.drawing.sheet import Sheet, box, ring
from hexjourney.render.scene import Scene
from hexjourney.render.svg import (
    INK,
    PAPER,
    RED,
    Point,
    disc,
    group,
    label,
    moved,
    pen,
    shape,
    stroke,
)

FLAG = (
    stroke("M-6,11V-12", pen(PAPER, 4))
    + shape("M-6,-12H9L5,-7L9,-2H-6Z", "#f7c31c", pen(INK, 1.2))
    + stroke("M-6,11V-12", pen(INK, 1.8))
    + disc(-6 + 11j, 3.2, INK, pen(PAPER))
)
_FOOT = -6 + 11j
_SWORDS = [
    shape(
        f"M{-5.5 * x},2.5L{5.5 * x},-8.5L{9 * x},-9L{8.5 * x},-5.5L{-2.5 * x},5.5Z",
        "#fff",
        pen(INK),
    )
    + stroke(f"M{-8 * x},8L{-4 * x},4M{-7 * x},1L{-x},7", pen(INK, 2))
    for x in (1, -1)
]
ENCOUNTER = disc(0, 9.5, "#f0913a", pen(PAPER, 1.2)) + "".join(_SWORDS)
NOTE = shape("M-6,-8H2L6,-4V8H-6Z", "#fff3b0", pen(INK)) + stroke(
    "M2,-8V-4H6M-3.5,-1H3.5M-3.5,2H3.5M-3.5,5H1", pen(INK, 0.8)
)
_BADGE = 17 + 17j
_BESIDE = (0, *ring(18, 8, 1), *ring(26, 12, 1))
_ASIDE = (*ring(20, 12, 1), *ring(27, 12, 1))


def badge(day: int) -> str:
    size = min(9.5, 22 / len(str(day)))
    number = label(0, size * 0.36, day, round(size, 1), 'fill="#fff" font-weight="bold"')
    return disc(0, 8.5, RED, pen(PAPER, 1.2)) + number


def party(sheet: Sheet, at: Point) -> str:
    return moved(sheet.settle(20 + 28j, (at - _FOOT + step for step in _BESIDE)), FLAG)


def stops(scene: Scene, sheet: Sheet, route: Trace) -> Iterator[str]:
    """Where days are too short for a badge each, some are left out, but never the last."""
    last = None
    for stop in reversed(scene.stops):
        at = route.at(stop.position)
        if last is None or abs(at - last) > _BADGE.real:
            last = at
            spots = [at + step for step in _BESIDE]
            if stop is scene.stops[-1] or not all(sheet.crowding(box(s, _BADGE)) for s in spots):
                yield moved(sheet.settle(_BADGE, spots), badge(stop.day))


def encounters(scene: Scene, sheet: Sheet) -> Iterator[str]:
    for at, count in sorted(Counter(scene.encounters).items()):
        size, drawing = 21 + 21j, ENCOUNTER
        if count > 1:
            tally = disc(9, 6, PAPER, pen(INK)) + label(9, 2.7, count, 7.5)
            size, drawing = 31 + 21j, moved(-5, drawing) + tally
        yield _set_aside(sheet, at, size, drawing)


def notes(scene: Scene, sheet: Sheet) -> Iterator[str]:
    """Each mark has the whole note as its title, for screen readers and for a page's scripts."""
    for at, note in scene.notes:
        mark = group(f'data-note="{at.label}"', [f"<title>{escape(note)}</title>", NOTE])
        yield _set_aside(sheet, at, 14 + 18j, mark)


def _set_aside(sheet: Sheet, at: Coord, size: Point, drawing: str) -> str:
    """A drawing in the clearest spot near the edge of a hex."""
    spots = (sheet.middle(at) + step for step in sheet.within(size * 0.6, _ASIDE))
    return moved(sheet.settle(size, spots), drawing)
