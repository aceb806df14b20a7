"""Rows of cells, from a CSV file or from the tables of a Markdown note."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from attrs import define

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.markup import from_markdown, uncommented, unlinked

Row = tuple[int, list[str]]
"""A line number, and the cells that begin there."""

MOST_COLUMNS = 1000
_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-|:> \t]+$", re.MULTILINE)
_BAR = re.compile(r"(\[\[[^\[\]]*\]\]|\\.)|\|")
_HEADING = re.compile(r"#{1,6}\s+(.*)|(\*\*[^*]+\*\*):?|\[!\w+\][-+]?\s+(.+)|Table: (.+)")


@define
class Sheet:
    """Rows that are not blank. A Markdown table has a title if it is under a heading.

    Obsidian's links find a table by the `^block-id` on a line below it.
    """

    rows: list[Row]
    title: str = ""
    markdown: bool = False
    block_id: str = ""

    def plain(self, cell: str) -> str:
        return from_markdown(cell) if self.markdown else unlinked(cell)


def padded(row: list[str], width: int) -> list[str]:
    return row if len(row) >= width else row + [""] * (width - len(row))


def joined(row: list[str]) -> str:
    return ", ".join(filter(None, row))


def read_sheets(text: str, is_key: Callable[[str], object]) -> list[Sheet]:
    """`is_key` knows a cell that the right separator leaves whole."""
    if text.lstrip().startswith(("{", "[{", "<?xml", "<map", "<svg", "<html", "<!DOCTYPE")):
        return []
    if _RULE.search(text) and (tables := _markdown_tables(text)):
        return tables

    def keyed(separator: str) -> int:
        rows = _csv_rows(text[:100_000], separator, 200)
        return sum(len(row) > 1 and any(map(is_key, row)) for _, row in rows)

    return [Sheet(_csv_rows(text, max("\t;,|", key=keyed), None))]


def _markdown_tables(text: str) -> list[Sheet]:
    tables: list[Sheet] = []
    title, before, inside = "", "", False
    for number, line in enumerate(uncommented(text).split("\n"), 1):
        line = line.lstrip("> \t").rstrip()
        if "|" in before and _RULE.match(line):
            if inside and tables[-1].rows[-1][0] == number - 1 and len(tables[-1].rows) > 1:
                tables[-1].rows.pop()
            tables.append(Sheet([(number - 1, _cells(before))], title, markdown=True))
            inside, line = True, ""
        elif inside and "|" in line and not re.match("#+ ", line):
            if any(cells := _cells(line)):
                tables[-1].rows.append((number, cells))
        elif line[:1] == "|" and tables and title == tables[-1].title:
            # A blank line or a comment has broken the table, unless this is a new header.
            inside = True
            tables[-1].rows.append((number, _cells(line)))
        else:
            inside = False
            if tables and line[:1] == "^" and number - tables[-1].rows[-1][0] <= 2:
                tables[-1].block_id = line[1:]
            elif heading := _HEADING.fullmatch(line):
                title = from_markdown(heading[heading.lastindex or 0].rstrip("# ")).rstrip(":")
            elif before and re.fullmatch("={3,}|-{3,}", line) and not re.search("[:|]", before):
                title = from_markdown(before)
        before = line
    return tables


def _cells(line: str) -> list[str]:
    if "\\" in line or "[[" in line:
        line = _BAR.sub(lambda it: it[1].replace("\\|", "|") if it[1] else "\0", line)
    else:
        line = line.replace("|", "\0")
    cells = line.removeprefix("\0").removesuffix("\0").split("\0")
    return [cell.strip() for cell in cells[:MOST_COLUMNS]]


def _csv_rows(text: str, separator: str, sample: int | None) -> list[Row]:
    # With the blank line, even a quote left open on the last line runs over two.
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
    rows, start = [], 1
    lines: list[str] = []
    try:
        for cells in islice(reader, sample):
            if reader.line_num > start and not sample:
                lines = lines or text.split("\n")
                _check_quotes(start, lines[start - 1 : reader.line_num], cells, separator)
            if any(trimmed := [cell.strip() for cell in cells[:MOST_COLUMNS]]):
                rows.append((start, trimmed))
            start = reader.line_num + 1
    except csv.Error as error:
        if not sample:
            raise FormatError(
                f"Line {start} cannot be split into cells ({error}). Look for a stray quote."
            ) from None
    return rows


def _check_quotes(start: int, lines: list[str], cells: list[str], separator: str) -> None:
    """Refuse a row of several lines whose quote never closes, or has swallowed other rows."""
    row_like = re.compile(rf"[A-Z]?\d[-\d.]{{0,12}}{re.escape(separator)}(?! |\d{{3}}\b)")
    swallowed = any(
        row_like.match(line) and line.count(separator) >= len(cells) - 1 for line in lines[1:]
    )
    try:
        closed = [re.sub(r'" +', '"', line) + "\n" for line in lines]
        list(csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        swallowed = True
    if swallowed:
        *earlier, _ = (cell.count("\n") for cell in cells if "\n" in cell)
        raise FormatError(
            f"Line {start + sum(earlier)} opens a quote that is not closed where its cell ends. "
            "Close the quote or remove it."
        )
