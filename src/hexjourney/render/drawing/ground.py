"""The hexes themselves: their shapes, their outlines and the signs of their terrain."""

from collections.abc import Iterator
from itertools import pairwise

from hexjourney._model.world.coords import DIRECTIONS, from_axial, to_axial
from hexjourney._model.world.hexes import Hex
from hexjourney.render.drawing.sheet import Sheet, box, ring
from hexjourney.render.drawing.terrains import Look, look_of
from hexjourney.render.scene import Scene
from hexjourney.render.svg import Point, group, moved, path, pen, shape, stroke, xy

SECRET = f'{pen("#6a2c91", 1.8)} stroke-dasharray="5 4"'
_GRID = f'{pen("#6b6152", 0.7)} stroke-opacity=".3"'
_COAST, _BORDER = pen("#4a7fa3", 1.6), pen("#6b6152", 1.5)
_INSIDE = 66 + 56j
_SMALL = 0.72
_NOOKS = (*ring(27, 12, 1j), *ring(22, 12, 1j), *ring(14, 6, 1j))


def tiles(scene: Scene, sheet: Sheet) -> str:
    """The shapes that take a click."""
    shapes = (
        f'<polygon data-hex="{at}" points="{" ".join(map(xy, _hexagon(sheet, sheet.middle(at))))}" '
        f'fill="{look_of(place).colour}"/>'
        for at, place in scene.hexes.items()
    )
    return group(_GRID, shapes)


def swatch(sheet: Sheet, colour: str, style: str = _GRID) -> str:
    return shape(path(_hexagon(sheet, 0, 0.33)) + "Z", colour, style)


def outlines(scene: Scene, sheet: Sheet) -> Iterator[str]:
    """The coasts, the edge of what is known, and a mark on each secret hex."""
    edges: dict[str, list[list[Point]]] = {_COAST: [], _BORDER: [], SECRET: []}
    for at, place in scene.hexes.items():
        if place is None:
            continue
        middle, (q, r), sea = sheet.middle(at), to_axial(at, scene.layout), _is_sea(place)
        for dq, dr in DIRECTIONS:
            other = scene.hexes.get(near := from_axial(q + dq, r + dr, scene.layout))
            if other is None or (sea and not _is_sea(other)):
                out = (sheet.middle(near) - middle) / 2
                ends = [middle + out * complex(1, side * 3**-0.5) for side in (-1, 1)]
                edges[_COAST if other else _BORDER].append(ends)
        if place.secret:
            corners = _hexagon(sheet, middle, 0.92)
            edges[SECRET] += map(list, pairwise([*corners, corners[0]]))
    return (stroke(path(*lines), style) for style, lines in edges.items())


def scenery(scene: Scene, sheet: Sheet) -> Iterator[str]:
    """Each terrain's signs, in the room that all else has left."""
    for at, place in scene.hexes.items():
        look, middle = look_of(place), sheet.middle(at)
        if not look.sign:
            continue
        if sheet.crowding(box(middle + 4j, _INSIDE)):
            yield from _squeezed(sheet, look, middle)
        else:
            yield sheet.stamp("".join(sheet.stamp(look.sign, spot) for spot in look.spots), middle)


def _squeezed(sheet: Sheet, look: Look, middle: Point) -> Iterator[str]:
    spots = [middle + spot for spot in look.spots]
    clear = [spot for spot in spots if not sheet.crowding(box(spot, look.size))]
    for spot in clear:
        sheet.take(box(spot, look.size))
        yield sheet.stamp(look.sign, spot)
    small, size, count = moved(0, look.sign, _SMALL), look.size * _SMALL, len(clear)
    nooks = [middle + nook for nook in sheet.within(size, _NOOKS)]
    for nook in nooks:
        if count < len(spots) and not sheet.crowding(box(nook, size + 2 + 2j)):
            count += 1
            yield sheet.stamp(small, sheet.settle(size, [nook]))
    if not count:
        yield sheet.stamp(small, sheet.settle(size, nooks))


def _hexagon(sheet: Sheet, middle: Point, scale: float = 1) -> list[Point]:
    return [middle + corner * scale for corner in sheet.corners]


def _is_sea(place: Hex) -> bool:
    admits = place.terrain.admits if place.terrain else ()
    return "sea" in admits and "land" not in admits
