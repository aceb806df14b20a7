"""Find the tables in a text file, whether it is a spreadsheet or a note."""

import re
from collections.abc import Callable

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.kinds import is_xml, looks_like
from hexjourney.formats._files.markdown import lines_of
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.sheets import (
    SAMPLE,
    Sheet,
    best_separator,
    csv_sheet,
    has_tables,
    joined,
    sheets_in,
)
from hexjourney.formats._tables import foundry, hex_describe, lists, shapes
from hexjourney.formats._tables.draft import Draft
from hexjourney.formats._tables.grids import MOST_CELLS, Grid, grids_of, is_figure
from hexjourney.formats._tables.rows import start_of

MOST_LINES = 120_000


def drafts_in(text: str, skipped: Notes) -> list[Draft]:
    filled = [line for line in map(str.strip, text.split("\n")) if line]
    if len(filled) > MOST_LINES or text.count("|") > MOST_CELLS + MOST_LINES:
        raise FormatError(
            f"The file has over {MOST_LINES:,} lines or {MOST_CELLS:,} cells, which is the limit. "
            "Split it."
        )
    if hex_describe.is_hex_describe(text):
        return hex_describe.drafts_of(text, skipped)
    if '"results"' in text and (fenced := list(foundry.drafts_in_fences(lines_of(text)))):
        return fenced + _in_a_note(text, skipped, bare=False)
    if has_tables(text):
        return _in_a_note(text, skipped, bare=False)
    if is_xml(text):
        return []
    # Pasted text has commas too, as in "2-4 gale, or snow", so the commoner kind of line decides.
    separator, keyed = best_separator(text, is_figure)
    listed = sum(bool(start_of(it.lstrip("-*+ "))) and "\t" not in it for it in filled[:SAMPLE])
    if keyed and keyed >= listed:
        drafts = _in_grids(list(grids_of([csv_sheet(text, separator)])), shapes.drafts_of, skipped)
        return drafts or _in_a_note(text, Notes(), bare=False)
    if sheet := _sheet_of_words(text, filled):
        return _in_grids(list(grids_of([sheet])), shapes.equal_rows, skipped)
    return _in_a_note(text, skipped, bare=True)


def _sheet_of_words(text: str, lines: list[str]) -> Sheet | None:
    """A spreadsheet with no figures. Unlike a list, it has no space after its separators."""
    sample = lines[:SAMPLE]
    for separator in "\t;,":
        parted = [it for it in sample if re.search(f"{separator}(?! )", it)]
        headed = len(sample) > 2 and re.search(f"{separator}[^ {separator}]", sample[0])
        if headed and 4 * len(parted) > 3 * len(sample):
            return Sheet(csv_sheet(text, separator).rows, markdown=True)
    return None


def _in_grids(
    grids: list[Grid], read: Callable[[Grid], list[Draft]], skipped: Notes
) -> list[Draft]:
    drafts = []
    for grid in grids:
        drafts += (found := read(grid))
        if not found:
            said = joined(grid.header) or joined(grid.rows[0])
            skipped.add("Tables with no dice, ranges or weights are skipped.", grid.lines[0], said)
    return drafts


def _in_a_note(text: str, skipped: Notes, *, bare: bool) -> list[Draft]:
    """What may be only prose is read as a table when the note has nothing surer."""
    lines = lines_of(text)
    grids = list(grids_of(sheets_in(lines, is_figure)))
    listings = list(lists.listings_in(lines, skipped))
    sure = [draft for it in listings if it.is_sure() for draft in lists.drafts_of(it)]
    kind = looks_like(text)
    other_kind = bool(kind) and not kind.endswith("read_tables")
    if other_kind:
        # A key's bullets are its fields.
        sure = [it for it in sure if it.id or it.dice or isinstance(it.entries[0].roll, str)]
    if drafts := sure + _in_grids(grids, shapes.drafts_of, skipped):
        return sorted(drafts, key=lambda it: int(it.entries[0].where) if it.entries else 0)
    if other_kind:
        return []
    listings = listings or (list(lists.bare_listings(lines)) if bare else [])
    drafts = [draft for grid in grids for draft in shapes.equal_rows(grid)]
    return drafts + [draft for listing in listings for draft in lists.drafts_of(listing)]
