"""Roll tables from CSV, Markdown or Foundry."""

import json
import re
from collections.abc import Mapping
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.dice.notation import table_dice
from hexjourney._model.dice.roll_table import RollTable
from hexjourney._model.errors import FormatError, HexjourneyError
from hexjourney.formats._files.intake import to_text
from hexjourney.formats._files.kinds import not_a
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.sheets import joined, read_sheets
from hexjourney.formats._tables import foundry, shapes
from hexjourney.formats._tables.draft import Draft
from hexjourney.formats._tables.grids import grids_of, is_figure
from hexjourney.formats._tables.links import Linker, Rows

MOST_TABLES = 5000
MOST_ROWS_IN_A_FILE = 100_000


def read_tables(
    data: str | bytes | Mapping[str, Any] | list[Any], *, encoding: str | None = None
) -> dict[str, RollTable]:
    r"""Read the roll tables of a CSV file, a Markdown note or a Foundry export.

    >>> from hexjourney import formats
    >>> tables = formats.read_tables("d6,Forest,Hills\n1-4,2d6 wolves,--\n5-6,a bear,an ogre")
    >>> tables["Hills"].odds
    {'': Fraction(2, 3), 'an ogre': Fraction(1, 3)}

    Args:
        data: The file's contents, or Foundry's JSON already parsed.
        encoding: For bytes that are not UTF-8, UTF-16 or Windows-1252.

    Returns:
        The tables by name, in the file's order. Each has its typos in `.notes`, and the first
        also has whatever else in the file was skipped.

    Raises:
        FormatError: The file has no table, a range has become a date, or a limit is passed.
    """
    skipped, text = Notes(), "{}"
    if isinstance(data, Mapping | list):
        drafts = list(foundry.drafts_of([data]))
        # Its keys are enough to name its kind in a refusal.
        text = json.dumps(dict.fromkeys(map(str, data)) if isinstance(data, Mapping) else [])
    elif re.match(r"\s*(\{|\[\s*\{)", text := to_text(data, encoding, "read_tables")):
        drafts = list(foundry.drafts_of(foundry.parse(text)))
    else:
        drafts = _from_sheets(text, skipped)
    if len(drafts) > MOST_TABLES or sum(len(it.entries) for it in drafts) > MOST_ROWS_IN_A_FILE:
        raise FormatError(
            f"The file passes the limit of {MOST_TABLES:,} tables or {MOST_ROWS_IN_A_FILE:,} rows. "
            "Split it."
        )
    rows = {draft: its for draft in drafts if (its := _rows(draft, skipped))}
    if not rows:
        expected = "It needs a column of totals such as 1-3 under dice such as d20, and results."
        if drafts:
            raise FormatError(f"No table in the file can be read. {' '.join(skipped)}")
        raise not_a("read_tables", text, expected)
    for note in skipped:
        next(iter(rows)).notes.add(note)
    return Linker(rows).tables()


def _from_sheets(text: str, skipped: Notes) -> list[Draft]:
    drafts = []
    for grid in grids_of(read_sheets(text, is_figure)):
        drafts += (found := shapes.drafts_of(grid))
        if found:
            found[0].id = grid.id
        else:
            said = joined(grid.header) or joined(grid.rows[0])
            skipped.add("Tables with no dice, ranges or weights are skipped.", grid.lines[0], said)
    return drafts


def _rows(draft: Draft, skipped: Notes) -> Rows:
    try:
        if draft.dice:
            table_dice(draft.dice)
    except HexjourneyError as error:
        skipped.add("Tables whose dice cannot be read are skipped.", f"{show(draft.name)}: {error}")
        return []
    try:
        rows = draft.rows()
    except FormatError:
        raise
    except HexjourneyError as error:
        raise FormatError(f"The table {show(draft.name)} cannot be read. {error}") from None
    if not rows:
        skipped.add("Tables with no row that can come up are skipped.", show(draft.name))
    return rows
