"""Small helpers for showing and copying frozen values."""

from fractions import Fraction
from types import ModuleType
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def publish(namespace: dict[str, Any]) -> None:
    """Give a public module its `__all__`, and have tracebacks show its errors under its name."""
    public = (name for name, value in namespace.items() if not isinstance(value, ModuleType))
    for name in namespace.setdefault("__all__", sorted(n for n in public if n[0] != "_")):
        value = namespace[name]
        if isinstance(value, type) and issubclass(value, Exception):
            value.__module__ = namespace["__name__"]


def short_repr(value: Any) -> str:
    """A repr that leaves out the fields that are at their defaults."""
    parts = []
    for field in attrs.fields(type(value)):
        held = getattr(value, field.name)
        if field.repr and held != field.default:
            shown = str(held) if isinstance(held, Fraction) else repr(held)
            parts.append(shown if field.default is attrs.NOTHING else f"{field.name}={shown}")
    return f"{type(value).__name__}({', '.join(parts)})"


def short_pretty(value: Any, printer: Any, _cycle: bool) -> None:
    """For Hypothesis, which would otherwise print every field of a failing example."""
    printer.text(short_repr(value))


def amended(value: T, **changes: Any) -> T:
    """Copy a value with changes that the rules made, so that nothing is validated again.

    Cached properties carry over, so the changes must leave them true.
    """
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", value.__dict__ | changes)
    return copy


def revised(value: T, **changes: Any) -> T:
    """Like `amended`, but the copy starts with no cached properties."""
    copy = object.__new__(type(value))
    held = {it.name: value.__dict__[it.name] for it in attrs.fields(type(value))}  # type: ignore[arg-type]
    object.__setattr__(copy, "__dict__", held | changes)
    return copy


def figure(number: Fraction | float) -> str:
    """A number for people to read. Eighths are exact, and the rest have two decimals at most."""
    return f"{float(number):,.{2 if number * 8 % 1 else 3}f}".rstrip("0").rstrip(".")


def counted(number: Fraction | float, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def columns(rows: list[tuple[str, str]]) -> str:
    """Labels and their figures as a plain-text table."""
    width = max((len(label) for label, _ in rows), default=0)
    return "\n".join(f"{label:<{width}}  {value}" for label, value in rows)
