"""The layers of a map: the order in which they take their room, and in which they are painted."""

from collections.abc import Iterator

from attrs import evolve

from hexjourney._model.world.hexes import Way
from hexjourney.render.drawing import ground, lettering, margins, markers, sites
from hexjourney.render.drawing.curves import Curve, Trace, outline, take_room, way_curves
from hexjourney.render.drawing.sheet import Sheet, box
from hexjourney.render.drawing.terrains import look_of
from hexjourney.render.scene import Scene
from hexjourney.render.svg import RED, document, group, moved, pen, stroke

_TRAVELLED, _PLANNED = "way travelled", "planned route"
_WAYS: tuple[Way, ...] = ("river", "tradewind", "trail", "road")
# Each line's width and strokes, from the lowest up. A road shows between the two tracks.
_LINES = {
    _TRAVELLED: (10, [f'{pen("#8e2fc2", 10)} stroke-opacity=".4"']),
    "river": (6, [pen("#4a7fa3", 5), pen("#9ccae6", 3)]),
    "tradewind": (4, [f'{pen("#1d5f73", 1.5)} stroke-dasharray="9 4 1 4"']),
    "trail": (4, [f'{pen("#5c3d1c", 1.8)} stroke-dasharray="3 4.5"']),
    "road": (6, [pen("#5c3d1c", 5.4), pen("#f6e7c1", 3.4)]),
    _PLANNED: (4, [f'{pen(RED, 2.6)} stroke-dasharray="6 6"']),
}


def draw(scene: Scene, title: str = "") -> str:
    # In order, so that the picture tells nothing by how the scene was put together.
    scene = evolve(scene, hexes=dict(sorted(scene.hexes.items())))
    sheet = Sheet(scene, margins.LEAST_WIDTH)
    lines: dict[str, list[Curve]] = {way: way_curves(scene, sheet, way) for way in _WAYS}

    icons = list(_icons(scene, sheet))
    if scene.behind:
        track, position = Trace(scene, sheet, scene.behind[0]), scene.behind[1]
        lines[_TRAVELLED] = track.before(position)
        icons.append(markers.party(sheet, track.at(position)))
    if scene.ahead:
        track = Trace(scene, sheet, scene.ahead[0])
        lines[_PLANNED] = track.after(scene.ahead[1])
        icons += markers.stops(scene, sheet, track)
    lines = {name: lines[name] for name in _LINES if lines.get(name)}
    for name, curves in lines.items():
        take_room(sheet, curves, _LINES[name][0])
    names = lettering.names(scene, sheet)
    icons += markers.encounters(scene, sheet)
    icons += markers.notes(scene, sheet)
    numbers = lettering.numbers(scene, sheet)
    scenery = list(ground.scenery(scene, sheet))

    strokes = (_line(name, outline(curves)) for name, curves in lines.items())
    layers = [*scenery, *ground.outlines(scene, sheet), *strokes, numbers, *icons, names]
    body = ground.tiles(scene, sheet) + group('pointer-events="none"', layers)
    heading, top = margins.heading(title, sheet.width)
    key, foot = margins.key(_key(scene, sheet, list(lines)), scene.hex_miles, sheet.width)
    height = top + sheet.height + foot - 10
    parts = [
        sheet.definitions(),
        margins.frame(sheet.width, height),
        heading,
        moved(top * 1j, body),
        moved((top + sheet.height - 10) * 1j, key),
    ]
    return document(sheet.width, height, title or "Hex map", parts)


def _icons(scene: Scene, sheet: Sheet) -> Iterator[str]:
    for at, place in scene.hexes.items():
        if place and place.site:
            sheet.take(box(sheet.middle(at), sites.SIZE))
            yield sheet.stamp(sites.icon(place.site)[1], sheet.middle(at))


def _line(name: str, course: str) -> str:
    return "".join(stroke(course, style) for style in _LINES[name][1])


def _key(scene: Scene, sheet: Sheet, lines: list[str]) -> Iterator[tuple[str, str]]:
    places = [place for place in scene.hexes.values() if place]
    looks = {look.name: look for look in map(look_of, scene.hexes.values())}
    for name, look in sorted(looks.items()):
        scale = round(min(20 / look.size.real, 1), 2)
        yield name, ground.swatch(sheet, look.colour) + moved(0, look.sign, scale)
    if any(place.secret for place in places):
        yield "secret hex", ground.swatch(sheet, "none", ground.SECRET)
    for word, drawing in sorted({sites.icon(place.site) for place in places if place.site}):
        yield word, moved(0, sheet.stamp(drawing, 0), 0.85)
    for name in lines:
        yield name, _line(name, "M-13,2Q-6,-4 0,0Q6,4 13,-2")
    if scene.stops:
        yield "end of day", markers.badge(scene.stops[-1].day)
    if scene.encounters:
        yield "encounter", markers.ENCOUNTER
    if scene.notes:
        yield "note", markers.NOTE
    if scene.behind:
        yield "the party", markers.FLAG
