"""Numbers, text, dates and fixed choices."""

import math
import re
from collections.abc import Callable
from datetime import date, datetime
from enum import Enum
from fractions import Fraction
from types import NoneType
from typing import Any, get_args

from hexjourney._model.checks import show, suggest
from hexjourney._model.errors import SaveError
from hexjourney.saves.codecs.base import Codec, Find, expect, held
from hexjourney.saves.kinds import SAFE_INTEGER

FRACTION = r"-?[0-9]{1,4000}(/[1-9][0-9]{0,3999})?"
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def _int(data: Any) -> int:
    if type(data) is not int or abs(data) > SAFE_INTEGER:
        raise SaveError(f"Expected a whole number of up to 53 bits, not {show(data)}.")
    return data


def _float(data: Any) -> float:
    whole = type(data) is int and data.bit_length() < 1000
    if not (whole or (isinstance(data, float) and math.isfinite(data))):
        raise SaveError(f"Expected a number, not {show(data)}.")
    return float(data)


def _bool(data: Any) -> bool:
    return data if type(data) is bool else bool(expect(data, bool))


def _text(data: Any) -> str:
    if type(data) is not str:
        data = str.__str__(data) if isinstance(data, str) else expect(data, str)
    if not data.isascii() and _SURROGATE.search(data):
        raise SaveError(f"{show(data)} has half of a character (a lone surrogate). Remove it.")
    return data  # type: ignore[no-any-return]


def _read_fraction(data: Any) -> Fraction:
    if type(data) is int:
        return Fraction(_int(data))
    if type(data) is not str or not re.fullmatch(FRACTION, data):
        raise SaveError(f"Expected a fraction such as '3' or '1/8', not {show(data)}.")
    return Fraction(data)


def _write_fraction(number: Fraction) -> str:
    held(number, Fraction, int)
    if max(abs(number.numerator), number.denominator).bit_length() > 13_000:
        raise SaveError("A number here has thousands of digits. Save it without exact=True.")
    return str(number)


def _dated(kind: type[date]) -> Codec:
    return Codec(
        lambda data: kind.fromisoformat(_text(data)),
        lambda day: held(day, kind).isoformat(),
        (str,),
        (kind,),
    )


def literal(kind: Any, _: Find) -> Codec:
    choices = get_args(kind)
    return _choice([(word_for(it) if isinstance(it, Enum) else it, it) for it in choices])


def enum(kind: type[Enum], _: Find) -> Codec:
    return _choice([(word_for(member), member) for member in kind])


def word_for(member: Enum) -> str:
    """A member is written as its value if all the values are text, and otherwise as its name."""
    return member.value if all(type(it.value) is str for it in type(member)) else member.name


def _choice(pairs: list[tuple[Any, Any]]) -> Codec:
    def look_up(table: list[tuple[Any, Any]]) -> Callable[[Any], Any]:
        # The type is part of the key, since True equals 1.
        typed = {(type(key), key): value for key, value in table}

        def find(given: Any) -> Any:
            try:
                return typed[type(given), given]
            except (KeyError, TypeError):
                words = [str(word) for word, _ in pairs]
                raise SaveError(f"It cannot be {show(given)}. {suggest(given, words)}") from None

        return find

    # The text of a StrEnum's member equals the member, so it may stand for it.
    as_text = [(word, word) for word, value in pairs if word == value]
    written = [(value, word) for word, value in pairs] + as_text
    json, python = (tuple({type(key) for key, _ in table}) for table in (pairs, written))
    return Codec(look_up(pairs), look_up(written), json, python)


CODECS: dict[Any, Codec] = {
    NoneType: _choice([(None, None)]),
    bool: Codec(_bool, _bool, (bool,), (bool,)),
    int: Codec(_int, _int, (int,), (int,)),
    float: Codec(_float, _float, (float, int), (float, int)),
    str: Codec(_text, _text, (str,), (str,)),
    Fraction: Codec(_read_fraction, _write_fraction, (str, int), (Fraction, int)),
    date: _dated(date),
    datetime: _dated(datetime),
}
