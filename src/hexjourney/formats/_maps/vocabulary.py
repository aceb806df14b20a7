"""From a map's own words to a terrain and ways."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import TypeVar

from hexjourney._model.checks import instance, show
from hexjourney._model.checks import text as some_text
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexes import Way, Ways, to_ways
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney.formats._maps import words as known

T = TypeVar("T")
Words = Mapping[str, Terrain | str | None]
"""A file's own words for terrains. `None` silences a word."""
Phrase = tuple[str, ...]
Meaning = tuple[int, Terrain | None]

# A stronger kind of word silences the weaker kinds in the same hex.
NOUN, COMPOUND, BELOW, DESCRIBER, SETTLEMENT, BACKGROUND = 6, 5, 4, 3, 2, 1

_WORD = re.compile(r"[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_DENIED = re.compile(r"\b(?:no|not|without|off)[ -](?:an? |any )?\w+", re.IGNORECASE)
_PLURAL = re.compile(r"(?<=sh|ch|ss)es$|(?<=..o)es$|(?<=[^s])s$")


def phrase(text: str) -> Phrase:
    """Words in lower case and in the singular, whatever was between them."""
    found = _WORD.findall(_HUMP.sub(" ", unicodedata.normalize("NFKC", text)).casefold())
    return tuple(
        _PLURAL.sub("", re.sub(r"ies$|ie$", "y", word)) if word[-1] in "se" else word
        for word in found
    )


def _table(lists: Mapping[str, str]) -> Iterator[tuple[Phrase, str]]:
    return ((phrase(word), name) for name, words in lists.items() for word in words.split())


_STANDARD: Mapping[Phrase, Meaning] = {
    words: (BELOW if (strength, name) == (NOUN, "underdark") else strength, TERRAINS[name])
    for strength, lists in (
        (SETTLEMENT, {"urban": f"urban {known.SETTLEMENTS}"}),
        (DESCRIBER, known.DESCRIBERS),
        (NOUN, known.NOUNS),
    )
    for words, name in _table(lists)
}
_WAYS: Mapping[Phrase, str] = dict(_table(known.WAYS))
_SITES: Mapping[Phrase, str] = {
    phrase(word): known.SAME_SITE.get(word, word).replace("_", " ")
    for word in f"{known.RUINS} {known.SETTLEMENTS} {known.LANDMARKS}".split()
}
_ENDING = re.compile(rf"\w{{3,40}}?({'|'.join(known.ENDINGS.split())})|(\w{{3,40}})land")
_LINKS = phrase("and or with")
_OF_PROSE = phrase("the a an of is are was in on at to by under near from has")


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


def _affirmed(text: str) -> Phrase:
    return phrase(_DENIED.sub(" ", text))


def ways_in(text: str) -> Ways:
    named: list[Way] = list(_matches(_affirmed(text), _WAYS, 2))  # type: ignore[arg-type]
    return to_ways(named)


def first_site(sites: Collection[str]) -> str:
    return next(site for site in _SITES.values() if site in sites) if sites else ""


class Vocabulary:
    def __init__(
        self,
        words: Words | None,
        default: Terrain | str | None,
        dialect: Mapping[str, Meaning] | None = None,
    ) -> None:
        self.default = None if default is None else to_terrain(default)
        self._table = {**_STANDARD, **{phrase(word): it for word, it in (dialect or {}).items()}}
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
        self._sites: dict[str, str] = {}

    def meaning(self, text: str) -> Meaning:
        """Among the strongest words, the terrain with the highest Navigation DC."""
        if text not in self._said:
            words = _affirmed(text)
            found = [*_matches(words, self._table, self._longest), *map(self._by_ending, words)]
            if exact := self._codes.get(text.strip().casefold()):
                found = [(NOUN, exact)]
            self._said[text] = max((it for it in found if it[1]), key=weight, default=(0, None))
        return self._said[text]

    def _by_ending(self, word: str) -> Meaning:
        if (word,) in self._table or (word,) in _SITES or not (match := _ENDING.fullmatch(word)):
            return 0, None
        return COMPOUND, self._table.get(phrase(match[1] or match[2]), (0, None))[1]

    def site(self, text: str) -> str:
        """The kind of settlement or landmark that the words name, or `""`."""
        if text not in self._sites:
            self._sites[text] = first_site({*_matches(_affirmed(text), _SITES, 2)})
        return self._sites[text]

    def is_label(self, text: str, *, bare: bool = False) -> bool:
        """Whether a cell is a terrain's label, as `Dark forest` is and `Under the sea` is not.

        A `bare` label has only words that are known.
        """
        if len(text) > 60 or not self.meaning(text)[1]:
            return False
        words = phrase(text)
        sure = [
            any((w,) in it for it in (self._table, _WAYS, _SITES)) or w in _LINKS for w in words
        ]
        if all(sure) or words in self._table or text.strip().casefold() in self._codes:
            return True
        return not bare and len(words) <= 4 and sure[-1] and not {*words} & {*_OF_PROSE}


def read_terrain(words: str) -> Terrain | None:
    """The terrain that a map reader would take these words for, if any.

    >>> from hexjourney import formats
    >>> formats.read_terrain("Salt marshes")
    <Terrain swamp: forage 15, navigation 13>
    """
    return Vocabulary(None, None).meaning(some_text(words, "words", blank=True))[1]


def weight(meaning: Meaning) -> tuple[int, int, int, str]:
    strength, terrain = meaning
    if terrain is None:
        return 0, 0, 0, ""
    return strength, terrain.navigation_dc, terrain.forage_dc, terrain.name
