"""Careful ways into someone else's parsed JSON."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

_LEADING_NUMBER = re.compile(r"\s*([+-]?\d{1,9}(\.\d{1,9})?)(?![\d.]*d\d)", re.ASCII)


def at(data: object, *paths: str) -> Any:
    """The first value found at one of these dotted paths."""
    for path in paths:
        value = data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is not None:
            return value
    return None


def listed(value: object) -> list[Any]:
    """The items of a list. Newer Foundry files keep some lists as dicts by id."""
    if isinstance(value, Mapping):
        return list(value.values())
    return value if isinstance(value, list) else []


def number(value: object) -> Fraction | None:
    """`60`, `"60"` and `"60 ft."` are all 60. Dice are no number."""
    if type(value) in (int, float) and abs(value) < 1e9:  # type: ignore[arg-type]
        value = f"{value:f}"
    match = _LEADING_NUMBER.match(value) if isinstance(value, str) else None
    return Fraction(match[1]) if match else None


def integer(value: object) -> int | None:
    exact = number(value)
    return None if exact is None else int(exact)
