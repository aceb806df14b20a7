"""Checks on what callers pass in, usable in a function or as attrs validators."""

import math
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeVar, get_args

from immutabledict import immutabledict

from hexjourney._model.errors import HexjourneyError

T = TypeVar("T")
Number = int | float | str | Fraction
"""A number that is stored exactly. It can also be given as text, such as `"1/8"`."""
Validator = Callable[[Any, Any, Any], None]

EMPTY: Mapping[str, Any] = immutabledict()
MOST = 1_000_000
LONGEST_TEXT = 1000
LONGEST_PROSE = 200_000

_NUMBER = re.compile(r"\s*-?\d{1,30}(\.\d{1,30}|/0*[1-9]\d{0,30})?\s*")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def show(value: object) -> str:
    """A repr that is short enough for an error message."""
    if isinstance(value, int) and value.bit_length() > 1000:
        return "a number with hundreds of digits"
    return str(value) if isinstance(value, Fraction) else _brief.repr(value)


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists some."""
    import difflib  # Only errors need it.

    by_fold = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(str(word)[:100].casefold(), by_fold, n=1)
    if near:
        return f"Did you mean {by_fold[near[0]]!r}?"
    return f"Choose from: {listing(map(repr, by_fold.values())) or 'nothing'}."


def listing(words: Iterable[object], most: int = 12) -> str:
    """Words joined by commas, with a long tail counted."""
    every = [str(word) for word in words]
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest


def whole(value: Any, name: str, least: int = 0, most: int = MOST) -> int:
    """Check for a whole number from `least` to `most`. An error refers to it by `name`."""
    if type(value) is not int or not least <= value <= most:
        raise HexjourneyError(
            f"{name} must be a whole number from {least:,} to {most:,}, not {show(value)}."
        )
    return value


def to_fraction(value: Number) -> Fraction:
    """Make a number exact. Anything else passes through, for `amount` to refuse by name."""
    if type(value) is int or (isinstance(value, str) and _NUMBER.fullmatch(value)):
        return Fraction(value)
    if isinstance(value, float) and math.isfinite(value):
        return Fraction(value).limit_denominator(MOST)
    return value  # type: ignore[return-value]


def to_optional_fraction(value: Number | None) -> Fraction | None:
    return None if value is None else to_fraction(value)


def amount(value: Any, name: str, *, positive: bool = False, most: int = MOST) -> Fraction:
    """Check for a number from 0 to `most`, such as `0.5` or `"1/8"`, and make it exact."""
    exact: object = to_fraction(value)
    if not isinstance(exact, Fraction) or not 0 <= exact <= most or (positive and not exact):
        least = "above 0 and up" if positive else "from 0"
        raise HexjourneyError(
            f"{name} must be a number {least} to {most:,}, such as 2, 0.5 or '1/8', "
            f"not {show(value)}."
        )
    return exact


def text(value: Any, name: str, *, blank: bool = False) -> str:
    """Check that a value is one line of printable text."""
    if not isinstance(value, str) or not (blank or value.strip()):
        raise HexjourneyError(f"{name} must be some text, not {show(value)}.")
    if len(value) > LONGEST_TEXT or UNPRINTABLE.search(value):
        raise HexjourneyError(
            f"{name} must be one printable line of at most {LONGEST_TEXT:,} characters, "
            f"not {show(value)}."
        )
    return value


def printable(words: Any, name: str) -> str:
    """Text of any length that can be encoded."""
    if not isinstance(words, str) or _SURROGATE.search(words):
        raise HexjourneyError(f"{name} must be text with no lone surrogate, not {show(words)}.")
    return words


def paragraphs(words: Any, name: str) -> str:
    """Text of any number of lines, with plain line breaks and no control characters."""
    if len(printable(words, name)) > LONGEST_PROSE:
        raise HexjourneyError(
            f"{name} has {len(words):,} characters. Shorten it to {LONGEST_PROSE:,} or fewer."
        )
    lines = (UNPRINTABLE.sub(" ", line).rstrip() for line in words.splitlines())
    return "\n".join(lines).strip()


def one_of(value: T, name: str, choices: Any) -> T:
    """Check that a value is one of `choices`, which is a `Literal` type or a tuple of words."""
    words = choices if isinstance(choices, tuple) else get_args(choices)
    if not isinstance(value, str) or value not in words:
        raise HexjourneyError(f"{name} cannot be {show(value)}. {suggest(value, words)}")
    return value


def instance(value: Any, name: str, kind: type[T]) -> T:
    """Check that a value is an instance of the class `kind`."""
    if not isinstance(value, kind):
        wanted = "True or False" if kind is bool else f"a value of type {kind.__name__}"
        inside = kind.__name__.lower().removeprefix("hex") or "hex"
        hint = f" Pass its .{inside}." if isinstance(getattr(value, inside, None), kind) else ""
        # A class may know what is often passed in its place.
        if hint_for := getattr(kind, "_hint_for", None):
            hint = hint_for(value) or hint
        raise HexjourneyError(f"{name} must be {wanted}, not {show(value)}.{hint}")
    return value


def to_tuple(values: Iterable[Any]) -> tuple[Any, ...]:
    """Convert an iterable to a tuple, so that it can be hashed. Text and dicts are refused."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise HexjourneyError(f"Expected a list, not {show(values)}. Put the items in [...].")
    return tuple(values)


def mapping(
    given: Any, name: str, value: Callable[[Any, str], T], key: Callable[[Any, str], str] = text
) -> Mapping[str, T]:
    """Check a dict's keys and values, and return a hashable copy for use in a frozen class."""
    if not isinstance(given, Mapping):
        raise HexjourneyError(f"{name} must be a dict by name, not {show(given)}.")
    if not given:
        return EMPTY
    pairs = {key(k, f"A key of {name}"): value(v, f"{name}[{k!r}]") for k, v in given.items()}
    # Sorted, so that equal values print and save alike.
    return immutabledict(sorted(pairs.items()))


def field_is(check: Callable[..., object], *args: Any, **options: Any) -> Validator:
    """One of the checks above as a validator, which names the field."""

    def validate(owner: Any, attribute: Any, value: Any) -> None:
        check(value, f"{type(owner).__name__}.{attribute.name}", *args, **options)

    return validate


def each_is(check: Callable[..., object], *args: Any) -> Validator:
    """A validator that checks every item of a tuple."""

    def validate(owner: Any, attribute: Any, values: Any) -> None:
        name = f"Each of {type(owner).__name__}.{attribute.name}"
        for value in values:
            check(value, name, *args)

    return validate


FLAG = field_is(instance, bool)
NAME = field_is(text)
NOTE = field_is(text, blank=True)
COUNT = field_is(whole)
AT_LEAST_ONE = field_is(whole, 1)
MODIFIER = field_is(whole, -1000, 1000)
DC = field_is(whole, 0, 1000)
DIE = field_is(whole, 1, 1000)
AMOUNT = field_is(amount)
POSITIVE = field_is(amount, positive=True)
