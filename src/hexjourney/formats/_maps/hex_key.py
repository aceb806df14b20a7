"""The GM's text for each hex, from a key in prose, a folder of notes or a spreadsheet."""

import re
from collections.abc import Mapping
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.intake import LARGEST_FILE, limit_hexes, to_text, within_size
from hexjourney.formats._files.kinds import is_json, is_xml, not_a
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.sheets import SAMPLE, best_separator, has_tables, read_sheets
from hexjourney.formats._maps.columns import tables_of_text
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.entry_starts import start_of
from hexjourney.formats._maps.headings import Columns, checked
from hexjourney.formats._maps.keys import is_key
from hexjourney.formats._maps.prose import Entry, entries_in
from hexjourney.formats._maps.spreadsheet import read_rows
from hexjourney.formats._maps.text_mapper import has_text_mappers_own_lines
from hexjourney.formats._maps.vocabulary import Vocabulary

EXPECTED = "Begin each heading or paragraph with its hex, as in '0102 Wolves hunt here.'"
_TEXT_FILES = re.compile(
    r"(.*?)(?:\.(md|markdown|txt|text|csv|tsv)|(\.[a-z]\w{0,7}))?", re.I | re.S
)


def read_key(
    data: str | bytes | Mapping[str, Any],
    *,
    columns: Columns | None = None,
    encoding: str | None = None,
) -> dict[str, str]:
    r"""Read the GM's text for each hex, to give to `HexMap.with_key`.

    >>> from hexjourney import formats
    >>> formats.read_key("0101 A hermit lives here.\n0102 Wolves hunt here.")
    {'0101': 'A hermit lives here.', '0102': 'Wolves hunt here.'}

    Args:
        data: A file with a heading, a paragraph or a spreadsheet's row for each hex. Or a folder
            of notes, as `{file name: contents}`.
        columns: As for `read_csv`, as in `{"key": "What is here"}`.
        encoding: For bytes that are not UTF-8, UTF-16 or Windows-1252.

    Returns:
        The text as it displays, by label, in the file's order. Text that is under no hex, such as
        an introduction, is left out.

    Raises:
        FormatError: No text is under a hex, or a limit is passed.
    """
    draft, wanted = Draft(Vocabulary(None, "grassland")), checked(columns)
    texts = texts_of(data, encoding, "read_key")
    for name, text in texts:
        if has_text_mappers_own_lines(text):
            continue
        if (in_rows := is_spreadsheet(text)) or has_tables(text):
            tables = tables_of_text(read_sheets(text, is_key), wanted, guess=in_rows)
            read_rows(tables, draft, "even-q")
        for entry in [] if in_rows else prose_entries([(name, text)], draft.notes):
            draft.add_key(entry.at, entry.text)
    if key := draft.keys():
        return {at.label: text for at, text in key.items()}
    if isinstance(data, Mapping):
        raise no_hex_in_notes(data)
    expected = f"{EXPECTED} In a spreadsheet, head a column Description, or pass columns=."
    raise not_a("read_key", texts[0][1], expected)


def texts_of(data: object, encoding: str | None, reader: str) -> list[tuple[str, str]]:
    """The bare name and the text of each note, leaving out pictures and the like."""
    if not isinstance(data, Mapping):
        return [("", to_text(data, encoding, reader))]
    texts = []
    size = lines = 0
    for path, contents in data.items():
        name = _TEXT_FILES.fullmatch(re.split(r"[/\\]", str(path))[-1])
        if not name or name[3] or name[0].startswith("."):
            continue
        try:
            size += len(contents := within_size(contents))
            text = to_text(contents, encoding, reader)
        except FormatError as error:
            raise FormatError(f"{show(str(path))} cannot be read. {error}") from None
        if size > LARGEST_FILE:
            raise FormatError(f"The notes pass the limit of {LARGEST_FILE:,} bytes. Split them.")
        limit_hexes(lines := lines + text.count("\n") + 1)
        texts.append((name[1], text))
    return texts


def no_hex_in_notes(files: Mapping[str, object]) -> FormatError:
    return FormatError(
        f"None of the {len(files):,} files is a note with text about a hex. Name each like "
        f"'0101.md' or 'Hex 0101 - Old Mill.md', and not {show(str(next(iter(files), '')))}."
    )


def is_spreadsheet(text: str) -> bool:
    """Whether more of its first lines are rows of cells with a hex than open entries in prose."""
    if is_json(text) or has_tables(text):
        return False
    separator, rows = best_separator(text, is_key)
    sample = text[:100_000].replace('"', "").split("\n")[:SAMPLE]
    lines = (line.lstrip("#*-> ") for line in sample)
    starts = (start for line in lines if (start := start_of(line.replace(separator, ",", 1))))
    return rows > sum(start.rest[:1] != "," for start in starts)


def prose_entries(texts: list[tuple[str, str]], notes: Notes) -> list[Entry]:
    entries = []
    for name, text in texts:
        found = [] if is_json(text) or is_xml(text) else entries_in(text, notes, name)
        if name and not found:
            notes.add("Notes that are about no hex are skipped.", show(name))
        entries += found
    return entries
