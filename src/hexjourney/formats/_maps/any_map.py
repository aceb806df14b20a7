"""A map in any format that can be read."""

import re
from typing import Any

from attrs import evolve

from hexjourney._model.checks import Number
from hexjourney._model.world.coords import Layout
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.terrain import Terrain
from hexjourney.formats._files.intake import to_text, within_size
from hexjourney.formats._files.kinds import GZIP, not_a
from hexjourney.formats._maps.headings import Columns
from hexjourney.formats._maps.spreadsheet import read_csv
from hexjourney.formats._maps.text_mapper import is_text_mapper, read_text_mapper
from hexjourney.formats._maps.vocabulary import Words
from hexjourney.formats._maps.worldographer import read_worldographer

_WORLDOGRAPHER = re.compile(r"\s*(<\?xml[^<>]*>\s*)?<map\s[^<>]*\bhexOrientation=")
_NO_SHEET = re.compile(r'\s*(\{|\[\s*[{\["\d]|<(?!!--)|Hexographer\s+\d)')


def read_map(
    data: str | bytes,
    *,
    words: Words | None = None,
    default: Terrain | str | None = None,
    hex_miles: Number | None = None,
    layout: Layout | None = None,
    columns: Columns | None = None,
    level: int | None = None,
    block: int | None = None,
    gm_ways: bool | None = None,
    encoding: str | None = None,
) -> HexMap:
    """Read a Text Mapper, Worldographer, CSV or Markdown map, whichever the contents are.

    An option that the file's format has no use for is left aside, with a note.

    >>> from hexjourney import formats
    >>> formats.read_map('0403 forest town "Ashby"')["Ashby"].site
    'town'

    Args:
        data: The file's contents.
        words: More words for terrains, as in `{"fin": "coastal"}`. `None` silences a word.
        default: The terrain of a hex that names none.
        hex_miles: The width of a hex.
        layout: As for `read_csv`.
        columns: As for `read_csv`.
        level: As for `read_text_mapper`.
        block: As for `read_text_mapper`.
        gm_ways: As for `read_worldographer`.
        encoding: For bytes that are not UTF-8, UTF-16 or Windows-1252.

    Raises:
        FormatError: The file is of another kind, which the message names, or its reader refuses it.
    """
    data = within_size(data)
    if not (isinstance(data, bytes) and data.startswith(GZIP)):
        data = to_text(data, encoding, "read_map")
    reader: Any
    if isinstance(data, bytes) or _WORLDOGRAPHER.match(data):
        reader, own = read_worldographer, ["gm_ways"]
    elif is_text_mapper(data):
        reader, own = read_text_mapper, ["level", "block"]
    elif _NO_SHEET.match(data) or not re.search("[,;\t|]", data):
        raise not_a("read_map", data, "Give a Text Mapper, Worldographer, CSV or Markdown file.")
    else:
        reader, own = read_csv, ["layout", "columns"]
    options = dict(layout=layout, columns=columns, level=level, block=block, gm_ways=gm_ways)  # noqa: C408
    given = {name: value for name, value in options.items() if value is not None}
    used = {name: given.pop(name) for name in own if name in given}
    world: HexMap = reader(data, words=words, default=default, hex_miles=hex_miles, **used)
    idle = [
        f"{name}= is not used: the file was read by {reader.__name__}."
        for name, value in given.items()
        if value not in (False, world.layout)
    ]
    return evolve(world, notes=[*world.notes, *idle]) if idle else world
