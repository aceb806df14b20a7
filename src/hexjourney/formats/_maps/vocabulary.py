"""From a map's own words to a terrain and ways."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import TypeVar

from hexjourney._model.checks import instance, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Way, Ways, to_ways
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney.formats._maps import words as known

T = TypeVar("T")
Words = Mapping[str, Terrain | str | None]
Phrase = tuple[str, ...]
Meaning = tuple[int, Terrain | None]

# A stronger kind of word silences the weaker kinds in the same hex.
NOUN, DESCRIBER, SETTLEMENT, BACKGROUND = 4, 3, 2, 1

_WORD = re.compile(r"[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_DENIED = re.compile(r"\b(?:no|without|off)[ -]\w+", re.IGNORECASE)
_PLURAL = re.compile(r"(?<=sh|ch|ss)es$|(?<=..o)es$|(?<=[^s])s$")


def phrase(text: str) -> Phrase:
    """Words in lower case and in the singular, whatever was between them."""
    found = _WORD.findall(_HUMP.sub(" ", unicodedata.normalize("NFKC", text)).casefold())
    return tuple(_PLURAL.sub("", re.sub(r"ies$|ie$", "y", word)) for word in found)


def _table(lists: Mapping[str, str]) -> Iterator[tuple[Phrase, str]]:
    return ((phrase(word), name) for name, words in lists.items() for word in words.split())


@cache
def _standard() -> dict[Phrase, Meaning]:
    kinds = {SETTLEMENT: known.SETTLEMENTS, DESCRIBER: known.DESCRIBERS, NOUN: known.NOUNS}
    return {
        words: (strength, TERRAINS[name])
        for strength, lists in kinds.items()
        for words, name in _table(lists)
    }


@cache
def _ways() -> dict[Phrase, str]:
    return dict(_table(known.WAYS))


def _matches(words: Phrase, table: Mapping[Phrase, T], longest: int) -> Iterator[T]:
    """What the table has for these words, taking the longest phrase at each place."""
    start = 0
    while start < len(words):
        size = min(longest, len(words) - start)
        while size > 1 and words[start : start + size] not in table:
            size -= 1
        if words[start : start + size] in table:
            yield table[words[start : start + size]]
        start += size


@lru_cache(maxsize=1024)
def ways_in(text: str) -> Ways:
    named: list[Way] = list(_matches(phrase(_DENIED.sub(" ", text)), _ways(), 2))  # type: ignore[arg-type]
    return to_ways(named)


class Vocabulary:
    def __init__(
        self,
        words: Words | None,
        default: Terrain | str | None,
        dialect: Mapping[str, Meaning] | None = None,
    ) -> None:
        self.default = None if default is None else to_terrain(default)
        self._table = _standard() | {phrase(word): it for word, it in (dialect or {}).items()}
        if not isinstance(words, Mapping | None):
            raise HexjourneyError(f"words= must be a dict of word to terrain, not {show(words)}.")
        # A cell that is only a code or a sign, such as "7" or "~", is matched whole.
        self._codes: dict[str, Terrain | None] = {}
        for word, terrain in (words or {}).items():
            meant = None if terrain is None else to_terrain(terrain)
            if said := phrase(instance(word, "Each key of words=", str)):
                self._table[said] = (NOUN, meant)
            self._codes[word.strip().casefold()] = meant
        self._longest = max(map(len, self._table))
        self._said: dict[str, Meaning] = {}

    def meaning(self, text: str) -> Meaning:
        """Among the strongest words, the terrain with the highest Navigation DC."""
        if text not in self._said:
            found = _matches(phrase(text), self._table, self._longest)
            if exact := self._codes.get(text.strip().casefold()):
                found = iter([(NOUN, exact)])
            self._said[text] = max((it for it in found if it[1]), key=weight, default=(0, None))
        return self._said[text]


def weight(meaning: Meaning) -> tuple[int, int, int, str]:
    strength, terrain = meaning
    if terrain is None:
        return 0, 0, 0, ""
    return strength, terrain.navigation_dc, terrain.forage_dc, terrain.name
