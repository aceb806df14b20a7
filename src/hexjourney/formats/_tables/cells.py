"""What one cell of a roll table says: dice, totals, a weight or nothing."""

import re
import unicodedata
from fractions import Fraction
from itertools import islice

from hexjourney._model.dice.notation import span

WEIGHTS = re.compile(r"weight|chance|probability|odds|frequency|percent|%", re.IGNORECASE)
# These take in more than can be rolled, so that a refusal can name the whole of the dice.
_DIE = (
    r"(?:\d{0,3}(?:d(?:\d{1,7}|%)|w(?:4|66?|8|10|100|12|20))|\d{1,2}df)"
    r"(?:(?:k[hl]?|d[hl]|r[or]?|c[sf]|min|max|!|x(?!\d))[<>=]{0,2}\d{0,3}){0,3}"
)
_SIGN = r" ?[-+\u2212\u2013x\u00d7*/] ?"
_SUM = rf"{_DIE}(?:{_SIGN}(?:{_DIE}|\d{{1,7}}(?:,000)?)){{0,5}}"
_KEEPING = (
    r"[ ,(]{1,3}(?:(?:keep|drop|take|use)\w* (?:the )?(?:high|low|best|worst)\w*"
    r"|with (?:dis)?advantage)\)?"
)
_DICE = re.compile(
    rf"(?<![\w#])(?:\({_SUM}\) ?[x\u00d7*] ?\d{{1,7}}|{_SUM})(?:{_KEEPING})?(?!\w)", re.IGNORECASE
)
_SIGNS = str.maketrans("\u2212\u2013\u00d7*", "--xx")
_BEFORE_OWN_DICE = re.compile(r"^\W*$|([(\[]|\broll( an?)?:?| [-\u2013\u2014]) ?$", re.IGNORECASE)
_BEFORE_A_COUNT = re.compile(
    r"\b(number|no\.|appearing|how many|distance|duration)[\w ]{0,15}: ?$", re.IGNORECASE
)
_ROLL_WORDS = re.compile(
    r"\b(rolls?|rolled|die|dice|range|total|score|result|on|an?|wurf|jet|tirada)\b|[\W_]",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"[-\u2010-\u2015\u2212\s]*")
_WEIGHT = re.compile(
    r"((?:\d{1,6}(?:[.,]\d{1,20})?|[.,]\d{1,20})(?:[eE][-+]?0?\d)?|\d{1,6}/[1-9]\d{0,5}) ?%?"
)
_FOOTNOTES = "*\u2020\u2021\u00b9\u00b2\u00b3 "
_BEYOND = re.compile(r"([<>]) ?(\d{1,7})")
_MONTH = "jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d\d?[-. /]+({_MONTH})\w*\.?|({_MONTH})\w*[-. /]+\d\d?"
    r"|\d\d?([-./])\d\d?\3\d{4}|\d{4}-\d\d-\d\d.{0,9}",
    re.IGNORECASE,
)


def as_notation(written: str) -> str:
    """Dice in the one spelling. A Fudge die is a d3 less 2."""
    dice = re.sub(r"\s*([-+x()])\s*", r"\1", written.strip().lower().translate(_SIGNS))
    if fudge := re.fullmatch(r"(\d{1,2})df", dice):
        return f"{fudge[1]}d3-{2 * int(fudge[1])}"
    return re.sub(r"(?<![a-z])w(?=\d)", "d", dice)


def dice_in(heading: str) -> str:
    """The dice that a heading such as `D12 Roll` names, or `""`."""
    found = _DICE.search(heading[:200])
    return as_notation(found[0]) if found else ""


def dice_mentioned(line: str) -> list[tuple[str, bool]]:
    """The dice in a title or a sentence, and whether each is set out as the table's own."""
    return [
        (as_notation(found[0]), _BEFORE_OWN_DICE.search(line[: found.start()]) is not None)
        for found in islice(_DICE.finditer(line[:300]), 4)
        if not _BEFORE_A_COUNT.search(line[: found.start()])
    ]


def without_dice(heading: str) -> str:
    """`Forest (d12)` names the table Forest."""
    bare = re.sub(r"[(\[] ?(roll )?[)\]]", "", _DICE.sub("", heading), flags=re.IGNORECASE)
    bare = re.sub(r"^[^\w(\[]+ ", "", " ".join(bare.split()))
    return bare.strip(" :,-\u2013\u2014") or heading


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
    said = cell.strip("'=\" ").rstrip(_FOOTNOTES)
    if len(said) > 60 or not (said[:1].isdigit() or said[:1] in "-+\u2212<>\u2264\u2265"):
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
