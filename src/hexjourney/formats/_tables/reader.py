"""Roll tables from a spreadsheet, a note, pasted text, Foundry or Hex Describe."""

import json
from collections.abc import Mapping
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.dice.roll_table import RollTable
from hexjourney._model.errors import FormatError, HexjourneyError
from hexjourney.formats._files.intake import to_text
from hexjourney.formats._files.kinds import is_json, not_a
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._tables import foundry
from hexjourney.formats._tables.draft import Draft, Placed
from hexjourney.formats._tables.links import Linker
from hexjourney.formats._tables.text import drafts_in

MOST_TABLES = 5000
MOST_ROWS_IN_A_FILE = 100_000


def read_tables(
    data: str | bytes | Mapping[str, Any] | list[Any], *, encoding: str | None = None
) -> dict[str, RollTable]:
    r"""Read the roll tables of a CSV file, a Markdown note, pasted text or a Foundry export.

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
    elif is_json(text := to_text(data, encoding, "read_tables")):
        drafts = list(foundry.drafts_of(foundry.parse(text)))
    else:
        drafts = drafts_in(text, skipped)
    if len(drafts) > MOST_TABLES or sum(len(it.entries) for it in drafts) > MOST_ROWS_IN_A_FILE:
        raise FormatError(
            f"The file passes the limit of {MOST_TABLES:,} tables or {MOST_ROWS_IN_A_FILE:,} rows. "
            "Split it."
        )
    rows = {draft: its for draft in drafts if (its := _rows(draft, skipped))}
    if not rows:
        expected = (
            "It needs a column of totals such as 1-3 under dice such as d20, and results. "
            "A numbered or bulleted list will do too."
        )
        if drafts:
            raise FormatError(f"No table in the file can be read. {' '.join(skipped)}")
        raise not_a("read_tables", text, expected)
    for note in skipped:
        next(iter(rows)).notes.add(note)
    return Linker(rows).tables()


def _rows(draft: Draft, skipped: Notes) -> list[Placed]:
    try:
        rows = draft.rows()
    except FormatError:
        raise
    except HexjourneyError as error:
        skipped.add("Tables whose odds cannot be read are skipped.", f"{show(draft.name)}: {error}")
        return []
    if not rows:
        skipped.add("Tables with no row that can come up are skipped.", show(draft.name))
    return rows
