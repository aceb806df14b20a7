"""Names and hex numbers, each set where no line or icon crosses it."""

import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple
from unicodedata import east_asian_width

from hexjourney._model.world.hexes import Hex
from hexjourney.render.drawing import sites
from hexjourney.render.drawing.sheet import Sheet, box, ring
from hexjourney.render.scene import Scene
from hexjourney.render.svg import PAPER, SERIF, Point, group, label, pen

_NUMBER_SIZE = 8
_NUMBER_SPOTS = (*ring(30, 36), *ring(26, 24), *ring(20, 12))
_HALO = f'fill="{PAPER}" {pen(PAPER, 3)} aria-hidden="true"'


class _Line(NamedTuple):
    words: str
    size: float
    style: str


def width_of(words: str, size: float) -> float:
    """Enough for the widest of our fonts, since we cannot know which one will be used."""
    return size * sum(map(_ems, words))


def _ems(letter: str) -> float:
    if letter in "mwMW@%…" or east_asian_width(letter) in "WF":
        return 1.08
    return 0.4 if letter in "fijlI.,:;'!| " else 0.84 if letter.isupper() else 0.66


def clipped(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"


def names(scene: Scene, sheet: Sheet) -> str:
    notes = dict(scene.notes)
    places = [
        place or Hex(at, None)
        for at, place in scene.hexes.items()
        if at in notes or (place and (place.name or place.features))
    ]
    # A site's name must stay by its icon, so it chooses first.
    places.sort(key=lambda place: not place.site)
    placed = (it for place in places for it in _set(sheet, place, notes.get(place.at, "")))
    lines = [label(at.real, at.imag, *line) for at, line in placed]
    # Drawn twice, since CairoSVG would paint an outline over the letters.
    return group(SERIF, [group(_HALO, lines), *lines])


def _set(sheet: Sheet, place: Hex, note: str) -> Iterator[tuple[Point, _Line]]:
    middle = sheet.middle(place.at)
    tried = []
    for letters, scale in ((12, 1), (9, 1), (9, 0.85)):
        lines = _lines(place, note, letters, scale)
        widest = max((width_of(line.words, line.size) for line in lines), default=0)
        size = complex(widest + 3, sum(line.size + 1 for line in lines) + 2)
        spots = [middle + spot for spot in _name_spots(size, bool(place.site))]
        tried.append((min(sheet.crowding(box(spot, size)) for spot in spots), lines, size, spots))
        if not tried[-1][0]:
            break
    _, lines, size, spots = min(tried, key=lambda it: it[0])
    top = sheet.settle(size, spots) - size.imag / 2 * 1j
    for line in lines:
        top += (line.size + 1) * 1j
        yield top - 1.5j, line


def _lines(place: Hex, note: str, letters: int, scale: float) -> list[_Line]:
    features = ", ".join(feature.name for feature in place.features)
    parts = (
        (place.name, 10.5, 'font-weight="bold"'),
        (features, 9, 'font-style="italic"'),
        (note, 8, 'font-style="italic"'),
    )
    return [
        _Line(clipped(line, 18), round(size * scale, 1), style)
        for words, size, style in parts
        for line in textwrap.wrap(clipped(words, 40), letters, break_long_words=False)
    ]


def _name_spots(size: Point, by_icon: bool) -> list[Point]:
    """Offsets from a hex's middle, best first: below, above, and then to either side."""
    clear = (size + sites.SIZE) / 2 + 0.1 + 0.1j
    rows = [clear.imag, -clear.imag] if by_icon else [0, 10, 18, 26, -10, -18]
    shifts = [0, *chain(*((x, -x) for x in range(6, int(size.real / 2) + 18, 4)))]
    spots = [complex(x, y) for x in shifts for y in rows]
    if by_icon:
        spots += [complex(x, y) for y in (0, 7, -7, 13, -13) for x in (clear.real, -clear.real)]
    return sorted(spots, key=lambda spot: abs(spot.real) + abs(spot.imag) / 2 + 9 * (spot.imag < 0))


def numbers(scene: Scene, sheet: Sheet) -> str:
    known, blank = list[str](), list[str]()
    spots = cache(lambda size: sheet.within(size - 2j, _NUMBER_SPOTS))
    for at, place in scene.hexes.items():
        middle, words = sheet.middle(at), at.label
        size = complex(len(words) * _NUMBER_SIZE * 0.66, _NUMBER_SIZE)
        spot = sheet.settle(size, (middle + spot for spot in spots(size)))
        (known if place else blank).append(label(spot.real, spot.imag + 3, words, _NUMBER_SIZE))
    return group('fill="#524a3e"', known) + group('fill="#8f8570"', blank)
