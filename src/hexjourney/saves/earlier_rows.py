"""Rows of roll tables, as saves before version 3 meant them.

Those releases rolled everything in a row's text that looked like dice, even the `D7` of `hex D7`.
A paused day holds an answer for each such roll, so its rows must go on asking for the same ones.
"""

import re
from typing import Any

from hexjourney._model.checks import LONGEST_TEXT
from hexjourney._model.dice.wording import literal, template_of
from hexjourney._model.errors import HexjourneyError

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d)"
_DIE = rf"\d{{0,9}}d(?:[1-9]\d{{0,8}}(?!\d)|%)(?:\s?[x\u00d7*]\s?{_NUMBER}|(?!\w))"
_DICE = re.compile(
    rf"(?<!\w){_DIE}(?:(?:\s?[+\u2212]\s?|-)(?:{_DIE}|{_NUMBER}(?!d\d)))*", re.IGNORECASE
)


def with_its_dice(row: dict[str, Any]) -> dict[str, Any]:
    """The row, with a template if today's reading of its text would roll other dice."""
    text = row["text"]
    if len(text) > LONGEST_TEXT:
        return row
    template = _DICE.sub(r"{\g<0>}", literal(text))
    try:
        if template == template_of(text):
            return row
    except HexjourneyError:
        pass  # Today's reading finds dice past the limits where the earlier one found none.
    return {**row, "template": template}
