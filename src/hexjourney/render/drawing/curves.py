"""Ways and tracks as curves.

A line crosses each edge at a gate, and its spokes meet at a hub in each hex. A hub lies halfway
between two spokes' control points, which makes them one smooth curve.
"""

import cmath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple
from zlib import crc32

from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Way
from hexjourney.render.drawing.sheet import STEP, Sheet, box
from hexjourney.render.scene import Scene
from hexjourney.render.svg import Point, xy

# How far along the edge a way keeps from the others that share a step with it.
_LANES: dict[Way, float] = {"road": 0, "trail": -7, "river": 11, "tradewind": -7}


class Curve(NamedTuple):
    """A quadratic Bézier curve."""

    start: Point
    control: Point
    end: Point

    def at(self, part: float) -> Point:
        return self.until(part).end

    def until(self, part: float) -> "Curve":
        near, far = (a + (b - a) * part for a, b in pairwise(self))
        return Curve(self.start, near, near + (far - near) * part)

    def backwards(self) -> "Curve":
        return Curve(self.end, self.control, self.start)


class _Gate(NamedTuple):
    point: Point
    control: Point


def outline(curves: Sequence[Curve]) -> str:
    ends = [None, *(curve.end for curve in curves)]
    return "".join(
        f"{'' if start == last else 'M' + xy(start)}Q{xy(control)} {xy(end)}"
        for (start, control, end), last in zip(curves, ends, strict=False)
    )


def take_room(sheet: Sheet, curves: Iterable[Curve], width: float) -> None:
    for curve in dict.fromkeys(curves):
        for a, b in pairwise(curve.at(i / 6) for i in range(7)):
            size = complex(abs((b - a).real) + width, abs((b - a).imag) + width)
            sheet.take(box((a + b) / 2, size), weight=1)


def way_curves(scene: Scene, sheet: Sheet, way: Way) -> list[Curve]:
    """Every stretch of one kind of way. It stops at the edge of a hex that is not known."""
    joins = sorted(join for join, ways in scene.ways.items() if way in ways)
    gates: dict[Coord, dict[Coord, _Gate]] = defaultdict(dict)
    for a, b in joins:
        lane = _LANES[way] if len(scene.ways[a, b]) > 1 else 0
        gates[a][b], gates[b][a] = _gates(sheet, a, b, lane, winding=way == "river")

    spokes: dict[tuple[Coord, Coord], Curve] = {}
    for at, leaving in gates.items():
        if not (place := scene.hexes.get(at)):
            continue
        if way == "river" and place.terrain and "land" not in place.terrain.admits:
            continue
        hub = _hub(sheet.middle(at), [*leaving.values()], bool(place.site) and way != "river")
        spokes |= {(at, to): Curve(hub, gate.control, gate.point) for to, gate in leaving.items()}
    curves = []
    for a, b in joins:
        curves += [spokes[a, b]] if (a, b) in spokes else []
        curves += [spokes[b, a].backwards()] if (b, a) in spokes else []
    return curves


class Trace:
    """A route as two curves for each step, which lie on a road where it follows one."""

    def __init__(self, scene: Scene, sheet: Sheet, hexes: list[Coord]) -> None:
        steps = [_gates(sheet, a, b, 0, winding=False) for a, b in pairwise(hexes)]
        self._hubs = [sheet.middle(at) for at in hexes]
        for i, ((_, entry), (leave, _)) in enumerate(pairwise(steps), 1):
            place = scene.hexes.get(hexes[i])
            central = bool(place and place.site) or hexes[i - 1] == hexes[i + 1]
            self._hubs[i] = _hub(self._hubs[i], [entry, leave], central)
        self._curves: list[Curve] = []
        for (here, there), (leave, entry) in zip(pairwise(self._hubs), steps, strict=True):
            self._curves += [Curve(here, leave.control, leave.point), Curve(*entry, there)]

    def at(self, position: Fraction) -> Point:
        if position.denominator == 1:
            return self._hubs[int(position)]
        half, part = divmod(position * 2, 1)
        return self._curves[half].at(float(part))

    def before(self, position: Fraction) -> list[Curve]:
        return _first(self._curves, position * 2)

    def after(self, position: Fraction) -> list[Curve]:
        back = [curve.backwards() for curve in reversed(self._curves)]
        return _first(back, len(back) - position * 2)


def _first(curves: list[Curve], count: Fraction) -> list[Curve]:
    whole, part = divmod(count, 1)
    return curves[:whole] + ([curves[whole].until(float(part))] if part else [])


def _gates(sheet: Sheet, a: Coord, b: Coord, lane: float, *, winding: bool) -> tuple[_Gate, _Gate]:
    """The crossing from `a` to `b`, as each of them sees it."""
    here, there = sheet.middle(a), sheet.middle(b)
    heading = (there - here) / STEP
    # Lanes keep to one side whichever way the step is taken, so that they seldom cross.
    along = heading * 1j if (heading * (1j + 0.2)).real > 0 else heading * -1j
    # The wander comes of the labels alone, so it is the same on every picture of the map.
    chance = crc32(f"{min(a, b)} {max(a, b)} {winding}".encode())
    slide, twist = chance % 101 / 50 - 1, chance % 103 / 51 - 1
    point = (here + there) / 2 + along * (lane + slide * (5 if winding and not lane else 1.5))
    reach = heading * cmath.rect(STEP / 4, twist * (0.6 if winding and not lane else 0.22))
    return _Gate(point, point - reach), _Gate(point, point + reach)


def _hub(middle: Point, gates: list[_Gate], central: bool) -> Point:
    if central or len(gates) == 1:
        return middle
    # The straightest pair runs through, and the rest join it.
    a, b = max(combinations(gates, 2), key=lambda pair: round(abs(pair[0].point - pair[1].point)))
    return (a.control + b.control) / 2
