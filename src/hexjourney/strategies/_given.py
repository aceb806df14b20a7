"""Arguments that take a value or another strategy."""

from typing import TypeAlias, TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

T = TypeVar("T")
Given: TypeAlias = T | SearchStrategy[T]
"""A value, or a strategy that gives one."""


def take(draw: DrawFn, given: Given[T] | None, otherwise: SearchStrategy[T]) -> T:
    if given is None:
        return draw(otherwise)
    return draw(given) if isinstance(given, SearchStrategy) else given


def rarely(draw: DrawFn) -> bool:
    return draw(st.integers(0, 5)) == 5
