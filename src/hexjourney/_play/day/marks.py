"""An expedition's marks during a day. The same few sets recur, so each is built once."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from immutabledict import immutabledict

from hexjourney._model.effect import Mark, Setting, settings_of


class Marks(NamedTuple):
    """`values` and `shown` are as an expedition keeps them, and `view` is quicker to read."""

    settings: tuple[Setting, ...]
    values: Mapping[str, Mark]
    shown: tuple[str, ...]
    view: Mapping[str, Mark]


@lru_cache(maxsize=1024)
def marked(before: tuple[Setting, ...], changes: tuple[Setting, ...]) -> Marks:
    settings = tuple(sorted({it.name: it for it in before + changes}.values()))
    values = {it.name: it.value for it in settings}
    shown = tuple(it.name for it in settings if it.shown)
    return Marks(settings, immutabledict(values), shown, MappingProxyType(values))


NO_MARKS = marked((), ())


def marks_of(values: Mapping[str, Mark], shown: tuple[str, ...]) -> Marks:
    return marked((), settings_of(values, shown)) if values else NO_MARKS
