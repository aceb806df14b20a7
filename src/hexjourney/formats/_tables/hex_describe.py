"""Hex Describe's tables: a line such as `;forest`, and then a weight and a result on each line."""

import re
from fractions import Fraction

from hexjourney.formats._files.html import from_html
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._tables.draft import Draft, Entry
from hexjourney.formats._tables.results import Insert, Result, dice_insert
from hexjourney.formats._tables.secrets import without_asides

_OPENS_A_TABLE = re.compile(r"^;[^;,\n]+\n+\d+,", re.MULTILINE)
_ROW = re.compile(r"(\d{1,6}),(.*)")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")


def is_hex_describe(text: str) -> bool:
    return _OPENS_A_TABLE.search(text) is not None


def drafts_of(text: str, skipped: Notes) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    draft = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if name := line.startswith(";") and tidy(line[1:], 200):
            draft = drafts.setdefault(name, Draft(name, "", "", [], id=name))
        elif draft and (row := _ROW.fullmatch(line)):
            draft.entries.append(Entry(number, Fraction(int(row[1])), _result(row[2])))
        elif line and not line.startswith("#"):
            skipped.add("Lines with no weight are skipped.", number, line)
    return list(drafts.values())


def _result(source: str) -> Result:
    """Square brackets hold dice, or the name of another table."""
    text, secret = without_asides(from_html(source))
    result = Result([], tidy(secret, None))
    for index, said in enumerate(_BRACKETED.split(text)):
        if not index % 2:
            result.pieces.append(said)
        elif re.match(r"\d*d\d", said):
            result.pieces.append(dice_insert(said, result))
        else:
            result.pieces.append(Insert(f"[{said}]", links=(said,)))
    return result
