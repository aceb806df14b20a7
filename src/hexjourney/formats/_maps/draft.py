"""A map being read: what each reader has found, until it is built."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from hexjourney._model.checks import LONGEST_TEXT, UNPRINTABLE, Number
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import Feature, Hex, Way
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap, Join
from hexjourney.formats._files.intake import MOST_PATH_STEPS
from hexjourney.formats._maps.vocabulary import Vocabulary, weight

_MOST_NOTES = 200


def tidy(text: str) -> str:
    """Someone's text as one printable line."""
    return " ".join(UNPRINTABLE.sub(" ", text).split())[:LONGEST_TEXT]


def _feature(said: str) -> Feature:
    """A hidden thing, with its DC if it ends in one, as `Lair (DC 20)` does."""
    match = re.fullmatch(r"(.*[^ ,(])[ ,(]{1,3}DC ?(\d{1,3})\)?", said, re.IGNORECASE)
    return Feature(match[1], int(match[2])) if match else Feature(said)


class Draft:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.words: dict[Coord, list[str]] = {}
        self.names: dict[Coord, dict[str, None]] = defaultdict(dict)
        self.hidden: dict[Coord, dict[str, None]] = defaultdict(dict)
        self.secret: set[Coord] = set()
        self.joins: dict[Way, set[Join]] = defaultdict(set)
        self.notes: list[str] = []
        self._steps = 0

    def describe(self, at: Coord, words: str) -> None:
        self.words.setdefault(at, []).append(words)

    def name(self, at: Coord, name: str, *, hidden: bool = False) -> None:
        if name := tidy(name):
            (self.hidden if hidden else self.names)[at][name] = None

    def join(self, way: Way, path: Iterable[Coord]) -> None:
        self.joins[way].update(pairwise(path))

    def spend_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_PATH_STEPS:
            raise FormatError(
                f"The map's paths run to over {MOST_PATH_STEPS:,} steps, which is the limit. "
                "Look for a mistyped waypoint, or split the map."
            )

    def build(self, layout: Layout, hex_miles: Number | None) -> HexMap:
        ways = {
            FIELD_OF_WAY[way]: [(a, b) for a, b in joins if a in self.words and b in self.words]
            for way, joins in self.joins.items()
        }
        notes = self.notes[:_MOST_NOTES]
        if len(self.notes) > _MOST_NOTES:
            notes.append(f"...and {len(self.notes) - _MOST_NOTES:,} more notes.")
        hexes = [self._hex(at, said) for at, said in self.words.items()]
        return HexMap(hexes, **ways, layout=layout, hex_miles=hex_miles, notes=notes)

    def _hex(self, at: Coord, said: list[str]) -> Hex:
        meaning = self.vocabulary.meaning
        _, terrain = meaning(said[0]) if len(said) == 1 else max(map(meaning, said), key=weight)
        terrain = terrain or self.vocabulary.default
        if terrain and not (at in self.names or at in self.hidden or at in self.secret):
            return Hex(at, terrain)
        name, *aliases = self.names.get(at) or [""]
        features = tuple(map(_feature, self.hidden.get(at, ())))
        words = "" if terrain else tidy(" / ".join(filter(None, dict.fromkeys(map(tidy, said)))))
        return Hex(at, terrain, name, features, at in self.secret, tuple(aliases), words)
