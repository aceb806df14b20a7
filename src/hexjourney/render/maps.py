"""The hex map as SVG."""

import math
import textwrap
from collections.abc import Iterable, Iterator
from fractions import Fraction
from hashlib import blake2b

from attrs import evolve

from hexjourney._model.world.coords import Coord, Place, centre, flat_topped
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.expedition import Expedition
from hexjourney._replay.views import Audience
from hexjourney.render.scene import Journey, Scene, Track, set_scene
from hexjourney.render.svg import INK, PAPER, RED, document, label, path, stroke
from hexjourney.render.symbols import PLANNED, ROAD_MIDDLE, TRAVELLED, WAYS, terrain_symbol

Point = tuple[float, float]

_RADIUS = 34
_MARGIN = _RADIUS + 16
_KEY_WIDTH, _KEY_HEIGHT = 150, 38
_FOG, _UNKNOWN = "unexplored", "unknown terrain"


def map_svg(
    world: HexMap | None,
    journey: Journey | None = None,
    *,
    audience: Audience,
    plan: Expedition | None = None,
    known: Iterable[Place | Hex] | None = None,
    crop: bool = True,
) -> str:
    """Draw a map, with the way travelled, the route ahead and each day's expected stop.

    Args:
        world: The map. With `None`, only the journey's own hexes are drawn.
        journey: An expedition, a bare route, a day, a paused day or a list of days.
        audience: `"gm"` sees everything. `"players"` never see a secret hex, an unfound feature
            or a drift. With an expedition they see only its route and what explorers saw.
        plan: The expedition as it set out, to draw its route and stops beside the way travelled.
        known: Other hexes that the players know. Pass the map itself for all that is not secret.
        crop: `False` draws the whole map.
    """
    return _Drawing(set_scene(world, journey, audience, plan, known, crop)).svg()


class _Drawing:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene = evolve(scene, hexes=dict(sorted(scene.hexes.items())))
        ends = [at for join in scene.ways for at in join]
        raw = {at: centre(at, scene.layout) for at in (*sorted(scene.hexes), *ends)}
        left, top = min(x for x, _ in raw.values()), min(y for _, y in raw.values())
        self.at = {
            at: ((x - left) * _RADIUS + _MARGIN, (y - top) * _RADIUS + _MARGIN)
            for at, (x, y) in raw.items()
        }
        self.width = max(max(x for x, _ in self.at.values()) + _MARGIN, 2 * _KEY_WIDTH + 20)
        self.height = max(y for _, y in self.at.values()) + _MARGIN
        # Pictures on one web page share their ids, so an id says what it draws.
        self.tiles = {
            name: f"hex-{blake2b(f'{scene.layout}{name}'.encode(), digest_size=4).hexdigest()}"
            for name in sorted({_tile(place) for place in scene.hexes.values()})
        }

    def svg(self) -> str:
        scene, keys = self.scene, list(self._keys())
        across = int((self.width - 20) // _KEY_WIDTH)
        parts = [f"<defs>{''.join(map(self._definition, self.tiles))}</defs>"]
        parts += [self._use(_tile(place), at) for at, place in scene.hexes.items()]
        # The way travelled goes under the roads and the plan over them, so that all three show.
        parts.append(stroke(self._line(scene.behind, onward=False), TRAVELLED))
        for way in WAYS:
            joins = [(self.at[a], self.at[b]) for (a, b), on in scene.ways.items() if way in on]
            parts.append(_way(way, path(*joins)))
        parts.append(stroke(self._line(scene.ahead, onward=True), PLANNED))
        parts += [
            self._use(_tile(place), at, "-mark") for at, place in scene.hexes.items() if place
        ]
        parts.append('<g fill="#4d463c">')
        parts += [label(self.at[at][0], self.at[at][1] - 18, at, 7.5) for at in scene.hexes]
        parts.append("</g>")
        parts += [name for place in scene.hexes.values() if place for name in self._names(place)]
        parts += self._markers()
        for i, (drawing, words) in enumerate(keys):
            x, y = 36 + i % across * _KEY_WIDTH, self.height + 14 + i // across * _KEY_HEIGHT
            parts.append(f'<g transform="translate({x:.0f} {y:.0f})">{drawing}</g>')
            parts.append(label(x + 24, y + 4, _clipped(words, 17), 11, anchor="start"))
        height = self.height + math.ceil(len(keys) / across) * _KEY_HEIGHT + 4
        return document(self.width, height, "Hex map", filter(None, parts))

    def _definition(self, name: str) -> str:
        turn = 0 if flat_topped(self.scene.layout) else 0.5
        angles = [math.pi / 3 * (corner + turn) for corner in range(6)]
        outline = path((_RADIUS * math.cos(a), _RADIUS * math.sin(a)) for a in angles)
        blank = {_FOG: (PAPER, ""), _UNKNOWN: ("#ffffff", label(0, 6, "?", 16))}
        colour, mark = blank.get(name) or terrain_symbol(name)
        tile = self.tiles[name]
        return (
            f'<path id="{tile}" d="{outline}Z" fill="{colour}" stroke="#8d8472" stroke-width=".8"/>'
            f'<g id="{tile}-mark" opacity=".78">{mark}</g>'
        )

    def _use(self, name: str, at: Coord, part: str = "") -> str:
        x, y = self.at[at]
        return f'<use href="#{self.tiles[name]}{part}" x="{x:.1f}" y="{y:.1f}"/>'

    def _along(self, hexes: list[Coord], position: Fraction) -> Point:
        (ax, ay), (bx, by) = self.at[hexes[int(position)]], self.at[hexes[math.ceil(position)]]
        part = float(position % 1)
        return ax + (bx - ax) * part, ay + (by - ay) * part

    def _line(self, track: Track | None, *, onward: bool) -> str:
        if track is None:
            return ""
        hexes, position = track
        beyond = hexes[int(position) + 1 :] if onward else hexes[: math.ceil(position)][::-1]
        points = [self._along(hexes, position), *(self.at[at] for at in beyond)]
        return path(points) if beyond else ""

    def _markers(self) -> Iterator[str]:
        scene = self.scene
        crowded = any(stop.steps < 1 for stop in scene.stops[:-1])
        planned = scene.ahead[0] if scene.ahead else []
        for stop in scene.stops:
            x, y = self._along(planned, stop.position)
            # Beside a hex's centre, so that its terrain can still be read.
            central = stop.position.denominator == 1 and not crowded
            yield _badge(x + 20 * central, y - 3 * central, stop.day)
        if scene.behind:
            x, y = self._along(*scene.behind)
            yield _flag(x - 23, y + 7)

    def _names(self, place: Hex) -> Iterator[str]:
        if not (place.name or place.features or place.secret):
            return
        x, y = self.at[place.at]
        lines = [(line, 'font-weight="bold"') for line in _wrapped(place.name, 2)]
        hidden = ["secret hex"] * place.secret + [feature.name for feature in place.features]
        lines += [(line, 'font-style="italic"') for line in _wrapped(", ".join(hidden), 2)]
        for i, (line, style) in enumerate(lines):
            halo = f'{style} stroke="{PAPER}" stroke-width="2.5" paint-order="stroke"'
            yield label(x, y + (21 if len(lines) == 1 else 17) + 8.5 * i, line, 8, halo)

    def _keys(self) -> Iterator[tuple[str, str]]:
        scene, sample = self.scene, "M-16 0h32"
        for name, tile in self.tiles.items():
            drawing = f'<use href="#{tile}" transform="scale(.5)"/>'
            yield f'{drawing}<use href="#{tile}-mark" transform="scale(.8)"/>', name
        for way in WAYS:
            if any(way in on for on in scene.ways.values()):
                yield _way(way, sample), way
        if scene.ahead and scene.ahead[1] < len(scene.ahead[0]) - 1:
            yield stroke(sample, PLANNED), "planned route"
        if scene.stops:
            yield _badge(0, 0, scene.stops[0].day), "end of day"
        if scene.behind:
            if scene.behind[1]:
                yield stroke(sample, TRAVELLED), "way travelled"
            yield _flag(-3, 8), "the party"


def _tile(place: Hex | None) -> str:
    return _FOG if place is None else place.terrain.name if place.terrain else _UNKNOWN


def _way(way: str, outline: str) -> str:
    return stroke(outline, WAYS[way]) + (stroke(outline, ROAD_MIDDLE) if way == "road" else "")


def _badge(x: float, y: float, day: int) -> str:
    disc = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="8.5" fill="{RED}" stroke="#fff"/>'
    return disc + label(x, y + 3.2, day, 9 if day < 100 else 7, 'fill="#fff" font-weight="bold"')


def _flag(x: float, y: float) -> str:
    shape = f"M{x:.1f} {y:.1f}v-19l12 4.5l-12 4.5"
    return f'<path d="{shape}" fill="#f2b705" stroke="{INK}" stroke-width="1.5"/>'


def _wrapped(words: str, most: int) -> list[str]:
    lines = textwrap.wrap(words, 12)
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1][:11] + "…"]


def _clipped(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"
