"""What is rolled in the text of a table's row.

A template says so outright, in braces: `{2d6} wolves near {0}`. Plain text is first turned into
one, by finding the dice that stand for a number and leaving those that are names or instructions.
"""

import re
from string import Formatter
from typing import NamedTuple

from hexjourney._model.checks import show
from hexjourney._model.dice.notation import DIE, NUMBER, SCALED, TERM, Formula, formula
from hexjourney._model.dice.patterns import lazy_pattern
from hexjourney._model.errors import HexjourneyError

_ANY_DIE = lazy_pattern(r"[dw][\d%]", re.IGNORECASE)
_SUM = lazy_pattern(
    rf"(?<![\w#])(?:(?<![.,/-]){NUMBER} ?\+ ?)?(?:{SCALED}|(?!w){DIE})"
    rf"(?:\s?[-+\u2212\u2013]\s?{TERM})*",
    re.IGNORECASE,
)
_DASH = lazy_pattern(r" [-\u2013]|[-\u2013] ")
_STANDARD_DIE = lazy_pattern(r"D(2|3|4|6|8|10|12|20|30|100|%)(?!\d)")
_COLOUR = lazy_pattern(r"0|\d{3,}[DW]")
# Before or after any dice, these make them something for a person to roll.
_ASKS = lazy_pattern(
    r"\b((re-?)?roll(s|ed|ing)?( (an?|another|one|the|of|on|with|under))*:?|on an?|\d (on|in an?))"
    r" \(?$",
    re.IGNORECASE,
)
_ASKED = lazy_pattern(r"\)? (tables?|charts?|die|dice|roll|check)\b", re.IGNORECASE)
# Before dice with no count, these make them the die itself or the label of a place.
_NAMES = lazy_pattern(
    r"\b(an?|the|each|per|one|another|hex|hexes|room|area|square|cell|location|map|grid|zone):? $",
    re.IGNORECASE,
)
_LEADS_TO_A_PLACE = lazy_pattern(r"\b(at|(?<!up )to|towards?|from|near|see|in) $", re.IGNORECASE)
_TIME = lazy_pattern(
    r" (round|turn|minute|hour|watche|day|night|week|month|year)s\b", re.IGNORECASE
)
_A_THING = lazy_pattern(r"\)|[ -](?!(and|or|is|has|for|to|in|on|at|of|with|by)\b)[^\W\d]")


class Part(NamedTuple):
    """Some words, and then dice, or a table by its position and the dice for how many times."""

    words: str
    dice: Formula | None = None
    table: int | None = None


def literal(text: str) -> str:
    """The template in which nothing is rolled."""
    return text.replace("{", "{{").replace("}", "}}")


def template_of(text: str) -> str:
    template, done = "", 0
    for found in _SUM.finditer(text) if _ANY_DIE.search(text) else ():
        start, dice = found.start(), found[0]
        before, after = text[max(start - 30, 0) : start], text[found.end() : found.end() + 30]
        if not _stands_for_a_number(dice, before, after):
            continue
        # Nothing is counted below zero, so in "1d4 - 2 asleep" the dash is punctuation.
        if (dash := _DASH.search(dice)) and "(" not in dice and _A_THING.match(after.rstrip(")")):
            dice = dice[: dash.start()] if formula(dice).least < 0 else dice
        template += f"{literal(text[done:start])}{{{dice}}}"
        done = start + len(dice)
    return template + literal(text[done:])


def _stands_for_a_number(dice: str, before: str, after: str) -> bool:
    if not _ANY_DIE.search(dice) or _COLOUR.match(dice):
        return False
    if _ASKS.search(before) or _ASKED.match(after):
        return False
    if dice[0] not in "dD":
        return True
    if _NAMES.search(before) and not after.startswith("-"):
        return False
    if dice[0] == "d" or not dice[1:].isdigit():
        return True
    # A capital is how some books print dice, and how many maps label their hexes.
    place = _LEADS_TO_A_PLACE.search(before) and not _TIME.match(after)
    return bool(_STANDARD_DIE.match(dice) and (_A_THING.match(after) or not before) and not place)


def parts_of(template: str, tables: int) -> tuple[Part, ...]:
    """Read a template for a row that leads to this many tables."""
    if "{" not in template and "}" not in template:
        return (Part(template),)
    try:
        fields = list(Formatter().parse(template))
    except ValueError:
        raise HexjourneyError(
            f"The template {show(template)} has a stray brace. Write a plain one twice, as {{{{."
        ) from None
    parts = []
    for words, name, count, _ in fields:
        if name is None:
            parts.append(Part(words))
        elif not (name.isdecimal() and len(name) < 9):
            parts.append(Part(words, formula(name)))
        elif int(name) < tables:
            parts.append(Part(words, formula(count) if count else None, int(name)))
        else:
            raise HexjourneyError(
                f"The template {show(template)} uses table {name}, and the row leads to {tables}. "
                "Count from 0, which is `then`, and list the others in `also`."
            )
    return tuple(parts)
