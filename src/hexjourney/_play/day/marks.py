"""An expedition's marks during a day. The same few sets recur, so each is built once."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from attrs import define
from immutabledict import immutabledict

from hexjourney._model.effect import Mark, Setting, settings_of


@define(eq=False)
class Marks:
    """`values` and `shown` are as an expedition keeps them, and `view` is quicker to read."""

    settings: tuple[Setting, ...]
    values: Mapping[str, Mark]
    shown: tuple[str, ...]
    view: Mapping[str, Mark]
    # The last answer of `under`, which rules ask for many times a day.
    _last: "tuple[object, Mapping[str, Mark]] | None" = None

    def under(self, todays: tuple[Setting, ...]) -> Mapping[str, Mark]:
        """These marks, with today's over them."""
        if not (last := self._last) or last[0] is not todays:
            self._last = last = todays, marked(self.settings, todays).view
        return last[1]


@lru_cache(maxsize=1024)
def marked(before: tuple[Setting, ...], changes: tuple[Setting, ...]) -> Marks:
    settings = tuple(sorted({it.name: it for it in before + changes}.values()))
    values = {it.name: it.value for it in settings}
    shown = tuple(it.name for it in settings if it.shown)
    return Marks(settings, immutabledict(values), shown, MappingProxyType(values))


NO_MARKS = marked((), ())


def marks_of(values: Mapping[str, Mark], shown: tuple[str, ...]) -> Marks:
    return marked((), settings_of(values, shown)) if values else NO_MARKS
