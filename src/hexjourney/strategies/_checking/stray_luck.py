"""Seeing a house rule take luck that is not the table's, however rarely that luck tells."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from attrs import fields_dict

from hexjourney._model.house_rule import House, HouseRule

_SEEDING = random.Random.seed.__code__
_SHARED = random.random.__self__  # type: ignore[attr-defined]


@contextmanager
def stray_luck() -> Iterator[list[str]]:
    """Gives a list that gains the rule and the moment of each such draw.

    A profile function sees this thread alone, which the state of `random` would not. A generator
    that a rule makes and seeds for itself gives the same numbers every time, so it is let be.
    """
    culprits: list[str] = []
    seeded: set[random.Random] = set()

    def watch(frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call":
            source = called.__self__
            if isinstance(source, random.Random) or called.__name__ == "urandom":
                if frame.f_code is _SEEDING and frame.f_locals["a"] is not None:
                    seeded.update({source} - {_SHARED})
                elif source not in seeded:
                    culprits.extend(_rules_running(frame))

    # Someone else's profiler cannot be put back, so then only playing twice tells.
    if sys.getprofile() is not None:
        yield culprits
        return
    sys.setprofile(watch)
    try:
        yield culprits
    finally:
        sys.setprofile(None)


def _rules_running(frame: FrameType | None) -> Iterator[str]:
    while frame:
        code = frame.f_code
        if code.co_name in fields_dict(House) and code.co_argcount:
            rule = frame.f_locals.get(code.co_varnames[0])
            if isinstance(rule, HouseRule):
                yield f"{type(rule).__name__}.{code.co_name}"
        frame = frame.f_back
