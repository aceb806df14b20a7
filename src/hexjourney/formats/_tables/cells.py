"""What one cell of a roll table says: dice, totals, a weight or nothing."""

import re
import unicodedata
from fractions import Fraction

from hexjourney._model.dice.notation import span

_DICE = re.compile(
    r"(?<!\w)\d{0,3}d(?:\d{1,7}|%)(?: ?[-+x*] ?\d{0,7}d?\d{1,7}){0,5}(?!\w)", re.IGNORECASE
)
_ROLL_WORDS = re.compile(
    r"\b(rolls?|rolled|die|dice|range|total|score|result|on|an?|wurf|jet|tirada)\b|[\W_]",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"[-\u2010-\u2015\u2212\s]*")
_WEIGHT = re.compile(
    r"((?:\d{1,6}(?:[.,]\d{1,20})?|[.,]\d{1,20})(?:[eE][-+]?0?\d)?|\d{1,6}/[1-9]\d{0,5}) ?%?"
)
_BEYOND = re.compile(r"([<>]) ?(\d{1,7})")
_MONTH = "jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d\d?[-. /]+({_MONTH})\w*\.?|({_MONTH})\w*[-. /]+\d\d?"
    r"|\d\d?([-./])\d\d?\3\d{4}|\d{4}-\d\d-\d\d.{0,9}",
    re.IGNORECASE,
)


def dice_in(heading: str) -> str:
    """The dice that a heading such as `D12 Roll` names, or `""`."""
    found = _DICE.search(heading[:200])
    return found[0].lower().replace(" ", "") if found else ""


def without_dice(heading: str) -> str:
    """`Forest (d12)` names the table Forest."""
    bare = re.sub(r"[(\[] ?(roll )?[)\]]", "", _DICE.sub("", heading), flags=re.IGNORECASE)
    bare = re.sub(r"^[^\w(\[]+ ", "", " ".join(bare.split()))
    return bare.strip(" :,-\u2013\u2014") or heading


def key_of(name: str) -> tuple[str, ...]:
    """A table's name as links and headings are compared: `Ship Encounters table` has two words."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", name.casefold()))
    return tuple(word for word in words if word not in ("table", "subtable", "chart"))


def heads_totals(heading: str) -> bool:
    """Whether a heading is only dice or a word for a roll."""
    said = heading.strip().casefold()
    if said in ("#", "%"):
        return True
    return (
        0 < len(said) < 40
        and said != "result"
        and not (is_nothing(said) or _ROLL_WORDS.sub("", _DICE.sub("", said)))
    )


def is_nothing(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def totals(cell: str, least: int = 1, most: int = 0) -> list[tuple[int, int]]:
    """The ranges in a cell such as `01-10`, `7.` or `2, 11-12`. None, if it is something else."""
    said = cell.strip("'=\" ")
    if len(said) > 60 or not (said[:1].isdigit() or said[:1] in "-<>\u2264\u2265"):
        return []
    said = re.sub(r"(?<=\d)(\.0*|,0|[):%])$", "", said)
    if beyond := _BEYOND.fullmatch(said):
        said = f"<={max(int(beyond[2]) - 1, 0)}" if beyond[1] == "<" else f">={int(beyond[2]) + 1}"
    if one := span(said, least, most):
        return [one]
    parts = [span(part, least, most) for part in re.split(r",|;|&| or | and ", said)]
    return [part for part in parts if part] if all(parts) else []


def weight(cell: str) -> Fraction | None:
    if is_nothing(cell):
        return Fraction(0)
    found = _WEIGHT.fullmatch(unicodedata.normalize("NFKC", cell).replace("\u2044", "/"))
    return Fraction(found[1].replace(",", ".")).limit_denominator(10**4) if found else None
