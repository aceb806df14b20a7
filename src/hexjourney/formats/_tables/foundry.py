"""Foundry's RollTable JSON."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.html import from_html
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.parsed import at, integer, listed, number
from hexjourney.formats._tables.draft import Draft, Entry

_DOCUMENT = re.compile(r"@(\w{1,30})\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]*)(?:#[^\[\]]*)?\]\](?:\{([^{}]*)\})?")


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


def drafts_of(values: list[Any]) -> Iterator[Draft]:
    for value in values:
        packed = value if isinstance(value, list) else listed(at(value, "tables", "items"))
        for table in packed or [value]:
            results = listed(at(table, "results"))
            if any(at(result, "range", "weight") is not None for result in results):
                yield _draft(table, results)


def _draft(table: Any, results: list[Any]) -> Draft:
    name = tidy(str(at(table, "name") or ""), 200) or "Table"
    ranges = [list(map(integer, listed(at(result, "range")))) for result in results]
    dice = str(at(table, "formula") or "").strip()
    # With no formula, Foundry shares one die out by weight.
    ranged = bool(dice) and any(len(pair) == 2 and None not in pair for pair in ranges)
    draft = Draft(name, "", dice, [], id=str(at(table, "_id") or ""))
    for position, (result, pair) in enumerate(zip(results, ranges, strict=True), 1):
        share = number(at(result, "weight"))
        roll = "-".join(map(str, pair)) if ranged else Fraction(1) if share is None else share
        draft.entries.append(Entry(f"Result {position}", roll, *_wording(result)))
    if at(table, "replacement") is False:
        draft.notes.add("Foundry draws each result only once, and here they can come up again.")
    return draft


def _wording(result: Any) -> tuple[str, tuple[str, ...], bool]:
    """The text of a result, what it links to, and whether that is surely a table."""
    links = []

    def label(found: re.Match[str]) -> str:
        target = found[2].rpartition(".")[2]
        if "RollTable" in found[1] + found[2]:
            links.extend([target, found[3] or target])
        return found[3] or target

    def roll(found: re.Match[str]) -> str:
        return found[2] or found[1].strip()

    said = (
        [at(result, "text")]
        if at(result, "text")
        else [at(result, "name"), at(result, "description")]
    )
    parts = [
        tidy(_INLINE_ROLL.sub(roll, _DOCUMENT.sub(label, from_html(str(it)).text)), None)
        for it in said
        if isinstance(it, str | int)
    ]
    home = str(at(result, "documentUuid", "documentCollection", "collection") or "")
    sure = bool(links) or "RollTable" in home
    if home:
        target = str(at(result, "documentId", "resultId") or home.rpartition(".")[2])
        links += [target, *parts[:1]] if "RollTable" in home else [target]
    return ": ".join(dict.fromkeys(filter(None, parts))), tuple(links), sure
