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
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.terrain import Terrain
from hexjourney.formats._files.intake import LARGEST_UNPACKED, limit_hexes, within_size
from hexjourney.formats._files.kinds import GZIP, not_a
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.marks import GMS_ALONE, SECRECY
from hexjourney.formats._maps.vocabulary import SETTLEMENT, Vocabulary, Words, ways_in

Point = tuple[float, float]

_READER = "read_worldographer"
_LAYOUTS: dict[str, Layout] = {"COLUMNS": "odd-q", "ROWS": "odd-r"}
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
    A label on a hidden layer finds its hex, and is never shown to players.

    Args:
        data: The file's contents.
        words: More words for terrains, as in `{"fungal": "swamp"}`. `None` silences a word.
        default: The terrain of a hex that names none.
        gm_ways: Read GM-only roads, trails and rivers too. Players' maps will then show them.
        hex_miles: The width of a hex.

    Raises:
        FormatError: The file is damaged, its grid is square, or a limit is passed.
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
    unseen = _unseen_layers(root)
    for marker in (*root.iterfind("features/feature"), *root.iterfind("labels/label")):
        _read_marker(marker, draft, layout, level, unseen)
    instance(gm_ways, "gm_ways", bool)
    for shape in root.iterfind("shapes/shape"):
        withheld = not gm_ways and (_gm_only(shape) or _unseen(shape, unseen))
        _read_shape(shape, draft, layout, level, withheld)
    if extra := len(root.findall("extraTerrain//terrainAndLocation")):
        draft.notes.add(f"Terrain on extra layers is not read ({extra} tiles).")
    if pinned := len(root.findall("notes/note")):
        draft.notes.add(f"The map's own notes are not read ({pinned} of them).")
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
        raise FormatError("This is not a Worldographer map: it has a DOCTYPE, as HTML and SVG do.")


def _parse(data: str | bytes) -> Element:
    if isinstance(data, bytes) and data.startswith(GZIP):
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
        raise not_a(_READER, data, f"Its XML is damaged ({error}). Save it again.") from None
    if root.tag != "map" or "tilewidth" in root.attrib:
        raise not_a(_READER, data, f"It is XML of a {show(root.tag)}.")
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


def _unseen_layers(root: Element) -> set[str | None]:
    return {
        layer.get("name")
        for layer in root.iterfind("maplayer")
        if layer.get("isVisible") == "false" or layer.get("opacity") in ("0", "0.0")
    }


def _unseen(element: Element, layers: set[str | None]) -> bool:
    """Whether it is on a hidden layer, or its layer or tags call it the GM's."""
    layer = element.get("mapLayer", "")
    said = (layer, *element.get("tags", "").split(","))
    return layer in layers or any(SECRECY.search(it) or GMS_ALONE.search(it) for it in said)


def _read_marker(
    marker: Element, draft: Draft, layout: Layout, level: str, unseen: set[str | None]
) -> None:
    """A feature gives a hex its site, and its label or a free one gives the name."""
    label = marker if marker.tag == "label" else marker.find("label")
    location, kind = marker.find("location"), marker.get("type", "").rpartition("/")[2]
    name = "" if label is None else "".join(label.itertext()).strip()
    at = None if location is None else _hex_at(_point(location), layout)
    if location is not None and location.get("viewLevel", level) != level:
        draft.notes.add("Features and labels on other view levels are skipped.", show(name or kind))
    elif at is None or at not in draft.words:
        draft.notes.add("Features and labels off the map are skipped.", show(name or kind))
    elif _gm_only(marker):
        draft.hide(at, name or kind)
    elif _unseen(marker, unseen):
        _withhold(draft, at, name, kind)
    else:
        if label is not None and _gm_only(label):
            draft.hide(at, name)
        elif label is not None and name and _unseen(label, unseen):
            _withhold(draft, at, name, kind)
        else:
            draft.name(at, name)
        draft.place_site(at, site := draft.vocabulary.site(kind))
        if kind and not site:
            draft.notes.add("Features of no known kind give no site.", at, kind)
        if draft.vocabulary.meaning(kind)[0] == SETTLEMENT:
            draft.describe(at, kind)


def _withhold(draft: Draft, at: Coord, name: str, kind: str) -> None:
    draft.alias(at, name)
    draft.notes.add(
        "What is on a hidden layer is the GM's, and kept from players.", at, name or kind
    )


def _read_shape(shape: Element, draft: Draft, layout: Layout, level: str, withheld: bool) -> None:
    tags, form = shape.get("tags", ""), shape.get("type", "")
    ways = ways_in(tags)
    if form != "Path":
        draft.notes.add("Drawings other than paths are skipped.", form or "Shape", tags)
    elif not ways:
        draft.notes.add("Paths with no tag of road, trail or river are skipped.", show(tags))
    elif withheld:
        kind = "GM-only and hidden ways are left out. Pass gm_ways=True to read them."
        draft.notes.add(kind, show(tags))
    elif shape.get("currentShapeViewLevel", level) != level:
        draft.notes.add("Ways on other view levels are skipped.", show(tags))
    else:
        for stroke in _strokes(shape, draft):
            samples = [_hex_at(point, layout) for point in stroke]
            path = samples[:1] + [
                at for a, b in pairwise(samples) if a != b for at in line(a, b, layout)
            ]
            for way in sorted(ways):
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
