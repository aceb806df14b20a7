"""The last few large maps, known by their JSON text, so that one sent again is not even parsed."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import field, frozen

from hexjourney._model.world.hexmap import HexMap
from hexjourney.saves.reading import LONGEST_SAVE, parse, without_repeats

LARGE = 1_000
MOST_KEPT = 4

_GAP = r"[ \t\r\n]*"
_FIRST_KEY, _NEXT_KEY = (re.compile(rf'{_GAP}{mark}{_GAP}"(\w+)"{_GAP}:{_GAP}') for mark in "{,")
_END = re.compile(rf"{_GAP}}}{_GAP}")
_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)


class _Kept(NamedTuple):
    text: str
    kind: Any
    world: HexMap


# It is replaced whole and never changed, so a race between threads can only forget a map.
_kept: tuple[_Kept, ...] = ()


@frozen
class Large:
    """A large object in a command. It has no `data` if its text is that of a kept map."""

    text: str = field(repr=False)
    data: Any = field(default=None, repr=False)

    def read(self, kind: Any, read: Callable[[Any], Any]) -> Any:
        global _kept
        same = next((it for it in _kept if (it.kind, it.text) == (kind, self.text)), None)
        value = same.world if same else read(self.data or parse(self.text, "command"))
        if isinstance(value, HexMap):
            others = (it for it in _kept if it is not same)
            _kept = (same or _Kept(self.text, kind, value), *others)[:MOST_KEPT]
        return value


def parse_command(text: str) -> Any:
    """A command as plain data, with a `Large` for each field or argument that is one."""
    if isinstance(text, str) and LARGE < len(text) <= LONGEST_SAVE:
        try:
            data, end = _members(text, 0)
            if end == len(text):
                return data
        except (ValueError, RecursionError):
            pass  # `parse` has the words for what is wrong.
    return parse(text, "command")


def _members(text: str, at: int) -> tuple[dict[str, Any], int]:
    pairs: list[tuple[str, Any]] = []
    outermost = at == 0
    while key := (_NEXT_KEY if pairs else _FIRST_KEY).match(text, at):
        is_args = outermost and key[1] == "args"
        value, at = _members(text, key.end()) if is_args else _value(text, key.end())
        pairs.append((key[1], value))
    if not pairs or not (end := _END.match(text, at)):
        raise ValueError
    return without_repeats(pairs), end.end()


def _value(text: str, start: int) -> tuple[Any, int]:
    for kept in _kept:
        if text.startswith(kept.text, start):
            return Large(kept.text), start + len(kept.text)
    data, end = _DECODER.raw_decode(text, start)
    large = type(data) is dict and end - start > LARGE
    return Large(text[start:end], data) if large else data, end
