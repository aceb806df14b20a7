"""Foundry's RollTable JSON."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.html import from_html
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.markdown import Line
from hexjourney.formats._files.parsed import at, integer, listed, number
from hexjourney.formats._tables.cells import as_notation
from hexjourney.formats._tables.draft import Draft, Entry, limit_rows
from hexjourney.formats._tables.results import Insert, Result, result_of, together


def parse(text: str) -> list[Any]:
    """One JSON value, or one on each line as in Foundry's older packs."""
    decoder, values, end = json.JSONDecoder(), [], 0
    visible = re.compile(r"\S")
    try:
        while start := visible.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except ValueError as error:
        raise FormatError(f"The JSON is damaged ({error}). Export the table again.") from None
    except RecursionError:
        raise FormatError("The JSON is nested too deeply. Export the table again.") from None
    return values


def drafts_in_fences(lines: list[Line]) -> Iterator[Draft]:
    """Wikis and chats share a table as a fenced block of JSON."""
    for fenced, block in groupby(lines, lambda line: line.kind == "code"):
        text = "\n".join(line.text for line in block).strip() if fenced else ""
        if text.startswith(("{", "[")) and '"results"' in text and '"range"' in text:
            yield from drafts_of(parse(text))


def drafts_of(values: list[Any]) -> Iterator[Draft]:
    for value in values:
        packed = value if isinstance(value, list) else listed(at(value, "tables", "items"))
        for table in packed or [value]:
            results = listed(at(table, "results"))
            if any(at(result, "range", "weight") is not None for result in results):
                yield _draft(table, results)


def _draft(table: Any, results: list[Any]) -> Draft:
    name = tidy(str(at(table, "name") or ""), 200) or "Table"
    limit_rows(name, len(results))
    ranges = [list(map(integer, listed(at(result, "range")))) for result in results]
    dice = as_notation(re.sub(r"\[[^\[\]]*\]", "", str(at(table, "formula") or "")))
    # With no formula, Foundry shares one die out by weight.
    ranged = bool(dice) and any(len(pair) == 2 and None not in pair for pair in ranges)
    # It has no dice that are read as digits.
    dice = f"1{dice}" if re.fullmatch("d(44|66|666|88)", dice) else dice
    draft = Draft(name, "", dice, [], id=str(at(table, "_id") or ""), foundry=True)
    for position, (result, pair) in enumerate(zip(results, ranges, strict=True), 1):
        roll: str | tuple[int, int] | Fraction
        match pair:
            case [int(low), int(high)] if ranged:
                roll = low, high
            case _:
                share = number(at(result, "weight"))
                roll = "" if ranged else Fraction(1) if share is None else share
        draft.entries.append(Entry(f"Result {position}", roll, _result(result)))
    if at(table, "replacement") is False or any(at(result, "drawn") for result in results):
        draft.notes.add("Foundry draws each result only once, and here they can come up again.")
    return draft


def _result(result: Any) -> Result:
    fields = ("text",) if at(result, "text") else ("name", "description")
    sources = (str(it) for key in fields if isinstance(it := at(result, key), str | int))
    parts = [result_of(source, from_html) for source in sources]
    # A description often only repeats the name.
    read = together(list({part.text: part for part in parts}.values()), ": ")
    if home := str(at(result, "documentUuid", "documentCollection", "collection") or ""):
        target = str(at(result, "documentId", "resultId") or home.rpartition(".")[2])
        if "RollTable" in home:
            # Foundry gives the other table's result in place of this one.
            name = tidy(str(at(result, "text", "name") or ""))
            read.pieces = [Insert(name or target, links=(target, name))]
        else:
            # A compendium's name does not say whether it holds tables.
            read.links += (target,)
    return read
