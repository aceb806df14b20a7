"""A map in any format that can be read."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from hexjourney._model.checks import Number, one_of
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Layout
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.terrain import Terrain
from hexjourney.formats._files.intake import to_text, within_size
from hexjourney.formats._files.kinds import GZIP, not_a
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.sheets import has_tables, read_sheets
from hexjourney.formats._maps.columns import has_hexes_and_terrains
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.headings import Columns
from hexjourney.formats._maps.hex_key import (
    is_spreadsheet,
    no_hex_in_notes,
    prose_entries,
    texts_of,
)
from hexjourney.formats._maps.keys import is_key
from hexjourney.formats._maps.spreadsheet import read_sheet
from hexjourney.formats._maps.text_mapper import is_text_mapper, read_text_mapper
from hexjourney.formats._maps.vocabulary import Vocabulary, Words
from hexjourney.formats._maps.worldographer import read_worldographer

_WORLDOGRAPHER = re.compile(r"\s*(<\?xml[^<>]*>\s*)?<map\s[^<>]*\bhexOrientation=")
_EXPECTED = (
    "Give a Text Mapper or Worldographer map, a spreadsheet with a hex such as 0101 and a terrain "
    "in each row, or a key that states each hex's terrain."
)


def read_map(
    data: str | bytes | Mapping[str, Any],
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

    A key in prose is a map too, if it gives its hexes fields such as `Terrain: forest`.

    An option that the file's format has no use for is left aside, with a note.

    >>> from hexjourney import formats
    >>> formats.read_map('0403 forest town "Ashby"')["Ashby"].site
    'town'

    Args:
        data: The file's contents, or a folder of notes as for `read_key`.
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
    if not isinstance(data, Mapping):
        data = within_size(data)
        if not (isinstance(data, bytes) and data.startswith(GZIP)):
            data = to_text(data, encoding, "read_map")
    reader: Any
    source: Any = data
    if isinstance(data, bytes) or (isinstance(data, str) and _WORLDOGRAPHER.match(data)):
        reader, kind, own = read_worldographer, "a Worldographer map", ["gm_ways"]
    elif isinstance(data, str) and is_text_mapper(data):
        reader, kind, own = read_text_mapper, "a Text Mapper map", ["level", "block"]
    else:
        reader, kind, own = _read_keyed, "a key", ["layout", "columns"]
        source = [("", data)] if isinstance(data, str) else texts_of(data, encoding, "read_map")
    options = dict(layout=layout, columns=columns, level=level, block=block, gm_ways=gm_ways)  # noqa: C408
    given = {name: value for name, value in options.items() if value is not None}
    used = {name: given.pop(name) for name in own if name in given}
    world: HexMap | None = reader(source, words=words, default=default, hex_miles=hex_miles, **used)
    if world is None:
        raise (
            no_hex_in_notes(data)
            if isinstance(data, Mapping)
            else not_a("read_map", data, _EXPECTED)
        )
    idle = [
        f"{name}= is not used: the file is {kind}."
        for name, value in given.items()
        if value not in (False, world.layout)
    ]
    return evolve(world, notes=[*world.notes, *idle]) if idle else world


def _read_keyed(
    texts: list[tuple[str, str]],
    *,
    words: Words | None,
    default: Terrain | str | None,
    hex_miles: Number | None,
    layout: Layout = "even-q",
    columns: Columns | None = None,
) -> HexMap | None:
    """A spreadsheet, a key in prose, or a note that has both. `None` if nothing names a hex."""
    draft = Draft(Vocabulary(words, default))
    # Only a lone file is looked at for tables.
    text = texts[0][1] if len(texts) == 1 and not texts[0][0] else ""
    prose_notes = Notes()
    entries = [] if is_spreadsheet(text) else prose_entries(texts, prose_notes)
    if not entries or (has_tables(text) and has_hexes_and_terrains(read_sheets(text, is_key))):
        if not read_sheet(text, draft, layout, columns):
            return None
    elif not (draft.vocabulary.default or any(entry.terrain for entry in entries)):
        raise FormatError(
            "This is a key in prose that states no hex's terrain, and terrain is never guessed "
            "from prose. Add it to a map with world.with_key(formats.read_key(...)). Or give each "
            "hex a line such as 'Terrain: forest', or pass default=."
        )
    else:
        draft.notes = prose_notes
    for entry in entries:
        if entry.terrain or entry.at not in draft.words:
            draft.describe(entry.at, entry.terrain, entry.line)
        for name in entry.names:
            draft.alias(entry.at, name)
        draft.add_key(entry.at, entry.text)
    return draft.build(one_of(layout, "layout", Layout), hex_miles)
