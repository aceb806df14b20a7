"""Worldographer's .wxx maps."""

import gzip
import io
import math
import zlib
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from hexjourney._model.checks import Number, instance, show
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout, flat_topped, line, nearest
from hexjourney._model.world.hexes import Way
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.terrain import Terrain
from hexjourney.formats._files.intake import LARGEST_UNPACKED, limit_hexes, not_a, within_size
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.vocabulary import SETTLEMENT, Vocabulary, Words, ways_in

Point = tuple[float, float]

_WANTED = "a Worldographer map"
_LAYOUTS: dict[str, Layout] = {"COLUMNS": "odd-q", "ROWS": "odd-r"}
_TAGS: dict[str, Way] = {"road": "road", "highway": "road", "trail": "trail", "river": "river"}
MOST_ELEMENTS = 1_000_000
DEEPEST = 100
# A hex is 300 units wide, so no hex that a path crosses in earnest falls between two samples.
_STRIDE = 50


def read_worldographer(
    data: bytes | str,
    *,
    words: Words | None = None,
    default: Terrain | str | None = None,
    gm_ways: bool = False,
    hex_miles: Number | None = None,
) -> HexMap:
    """Read a .wxx file, or the XML inside one. Columns and rows count from 0.

    A GM-only tile becomes a secret hex, and a GM-only feature or label a hidden feature.

    Args:
        data: The file's contents.
        words: More words for terrains, as in `{"fungal": "swamp"}`. `None` silences a word.
        default: The terrain of a hex that names none.
        gm_ways: Read GM-only roads, trails and rivers too. Players' maps will then show them.
        hex_miles: The width of a hex.
    """
    root = _parse(within_size(data))
    orientation = root.get("hexOrientation", "")
    if orientation not in _LAYOUTS:
        raise FormatError(
            f"The map's hexOrientation is {show(orientation)}, so it is not a hex map. "
            "Only COLUMNS and ROWS can be read."
        )
    layout, draft = _LAYOUTS[orientation], Draft(Vocabulary(words, default))
    level = _read_tiles(root, draft)
    for marker in (*root.iterfind("features/feature"), *root.iterfind("labels/label")):
        _read_marker(marker, draft, layout, level)
    for shape in root.iterfind("shapes/shape"):
        _read_shape(shape, draft, layout, level, instance(gm_ways, "gm_ways", bool))
    if extra := len(root.findall("extraTerrain//terrainAndLocation")):
        draft.notes.append(f"Terrain on extra layers is not read ({extra} tiles).")
    return draft.build(layout, hex_miles)


class _Builder(TreeBuilder):
    elements = depth = 0

    def start(self, tag: str, attrs: dict[str, str]) -> Element:
        self.elements += 1
        self.depth += 1
        if self.elements > MOST_ELEMENTS or self.depth > DEEPEST:
            raise FormatError(
                f"The XML passes the limit of {MOST_ELEMENTS:,} elements, {DEEPEST} deep. "
                "Save the map again from Worldographer."
            )
        return super().start(tag, attrs)

    def end(self, tag: str) -> Element:
        self.depth -= 1
        return super().end(tag)

    def doctype(self, *_: object) -> None:
        raise FormatError(f"This is not {_WANTED}: it has a DOCTYPE, as HTML and SVG do.")


def _parse(data: str | bytes) -> Element:
    if isinstance(data, bytes) and data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_UNPACKED + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise FormatError(f"The file is damaged or cut off ({error}). Save it again.") from None
        if len(data) > LARGEST_UNPACKED:
            raise FormatError(
                f"The map unpacks to over {LARGEST_UNPACKED:,} bytes, which is the limit. Split it."
            )
    parser = XMLParser(target=_Builder())
    try:
        parser.feed(data)
        root: Element = parser.close()
    except FormatError:
        raise
    except (ParseError, ValueError, LookupError) as error:
        raise not_a(_WANTED, data, f"Its XML is damaged ({error}). Save it again.") from None
    if root.tag != "map":
        raise FormatError(f"This is not {_WANTED}. It looks like XML of a {show(root.tag)}.")
    return root


def _read_tiles(root: Element, draft: Draft) -> str:
    """Read each hex, and give the view level that the tiles are on."""
    listed = [cell.strip() for cell in root.findtext("terrainmap", "").strip().split("\t")]
    names = dict(zip(listed[1::2], listed[::2], strict=False))
    tiles = root.find("tiles")
    columns = (
        [] if tiles is None else [(row.text or "").strip() for row in tiles.iterfind("tilerow")]
    )
    if tiles is None or not any(columns):
        raise FormatError("The map has no tiles. Save it again from Worldographer.")
    limit_hexes(sum(column.count("\n") + 1 for column in columns))
    for column, lines in enumerate(columns):
        for row, tile in enumerate(filter(None, map(str.split, lines.splitlines()))):
            at = Coord(column, row)
            if len(tile) < 4 or tile[0] not in names:
                raise FormatError(
                    f"Hex {at} is {show(' '.join(tile))}, which names no terrain of this map. "
                    "The file is damaged: save it again."
                )
            name = names[tile[0]]
            meant = draft.vocabulary.meaning(name)[1]
            frozen = tile[2] == "1" and meant is not None and "land" in meant.admits
            draft.describe(at, "arctic" if frozen else name)
            if tile[3] == "1":
                draft.secret.add(at)
    return tiles.get("viewLevel", "WORLD")


def _point(element: Element, x: str = "x", y: str = "y") -> Point:
    given = element.get(x, ""), element.get(y, "")
    try:
        point = float(given[0]), float(given[1])
    except ValueError:
        point = math.nan, math.nan
    if not (abs(point[0]) < 1e8 and abs(point[1]) < 1e8):
        raise FormatError(
            f"A <{element.tag}> is at {show(given)}, which is no place. Save the map again."
        )
    return point


def _hex_at(point: Point, layout: Layout) -> Coord:
    across, along = point if flat_topped(layout) else point[::-1]
    q = (across - 150) / 225
    return nearest(q, (along - 150) / 300 - q / 2, layout)


def _gm_only(element: Element) -> bool:
    return element.get("isGMOnly") == "true"


def _read_marker(marker: Element, draft: Draft, layout: Layout, level: str) -> None:
    """A feature or a free label gives a hex its name."""
    label = marker if marker.tag == "label" else marker.find("label")
    location, kind = marker.find("location"), marker.get("type", "").rpartition("/")[2]
    if location is None:
        return
    name = "" if label is None else "".join(label.itertext())
    if location.get("viewLevel", level) != level:
        draft.notes.append(
            f"{show(name.strip() or kind)} is on another view level, and is skipped."
        )
    elif (at := _hex_at(_point(location), layout)) in draft.words:
        if _gm_only(marker):
            draft.name(at, name.strip() or kind, hidden=True)
            return
        draft.name(at, name, hidden=label is not None and _gm_only(label))
        if draft.vocabulary.meaning(kind)[0] == SETTLEMENT:
            draft.describe(at, kind)


def _read_shape(shape: Element, draft: Draft, layout: Layout, level: str, gm_ways: bool) -> None:
    tags = shape.get("tags", "").lower()
    ways = {way for word, way in _TAGS.items() if word in tags} | ways_in(tags)
    if not ways or shape.get("type") != "Path":
        return
    if _gm_only(shape) and not gm_ways:
        draft.notes.append(f"A GM-only {min(ways)} is left out. Pass gm_ways=True to read it.")
    elif shape.get("currentShapeViewLevel", level) != level:
        draft.notes.append(f"A {min(ways)} is on another view level, and is skipped.")
    else:
        for stroke in _strokes(shape, draft):
            samples = [_hex_at(point, layout) for point in stroke]
            path = samples[:1] + [
                at for a, b in pairwise(samples) if a != b for at in line(a, b, layout)
            ]
            for way in ways:
                draft.join(way, path)


def _strokes(shape: Element, draft: Draft) -> Iterator[list[Point]]:
    """Each unbroken part of a drawing, as points close together."""
    stroke: list[Point] = []
    for node in shape.iterfind("p"):
        end = _point(node)
        if node.get("type") == "m" or not stroke:
            yield stroke
            stroke = [end]
            continue
        curved = node.get("type") == "c"
        pulls = [_point(node, "cx1", "cy1"), _point(node, "cx2", "cy2")] if curved else []
        controls = [stroke[-1], *pulls, end]
        count = int(sum(math.dist(a, b) for a, b in pairwise(controls)) // _STRIDE) + 1
        draft.spend_steps(count)
        stroke += [_on_curve(controls, i / count) for i in range(1, count + 1)]
    yield stroke


def _on_curve(controls: list[Point], t: float) -> Point:
    while len(controls) > 1:
        controls = [
            (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(controls)
        ]
    return controls[0]
