"""A map being read: what each reader has found, until it is built."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Any

from hexjourney._model.checks import LONGEST_PROSE, LONGEST_TEXT, UNPRINTABLE, Number, listing, show
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import Feature, Hex, Way
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap, Join, steps_by_parity
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._maps.vocabulary import COMPOUND, Vocabulary, first_site, weight

MOST_STEPS = 1_000_000
# A small map with very long paths has a mistyped waypoint.
STEPS_FOR_ANY_MAP, STEPS_PER_HEX = 50_000, 50


def _feature(said: str) -> Feature:
    """A hidden thing, with its DC if it ends in one, as `Lair (DC 20)` does."""
    match = re.fullmatch(r"(.*[^ ,(])[ ,(]{1,3}DC ?(\d{1,3})\)?", said, re.IGNORECASE)
    return Feature(match[1], int(match[2])) if match else Feature(said)


class Draft:
    def __init__(self, vocabulary: Vocabulary, notes: Notes | None = None) -> None:
        self.vocabulary, self.notes = vocabulary, notes or Notes()
        self.words: dict[Coord, tuple[str, ...] | list[str]] = {}
        self.secret: set[Coord] = set()
        self._line: dict[Coord, int] = {}
        self._later_lines: dict[Coord, list[int]] = defaultdict(list)
        self._names: dict[Coord, dict[str, None]] = defaultdict(dict)
        self._aliases: dict[Coord, dict[str, None]] = defaultdict(dict)
        self._hidden: dict[Coord, dict[str, None]] = defaultdict(dict)
        self._keys: dict[Coord, dict[str, None]] = defaultdict(dict)
        self._sites: dict[Coord, str] = {}
        self._joins: dict[Way, list[Join]] = defaultdict(list)
        self._steps = 0

    def describe(self, at: Coord, words: str, line: int = 0) -> None:
        if (said := self.words.get(at)) is None:
            self.words[at], self._line[at] = (words,), line
            return
        if isinstance(said, tuple):
            said = self.words[at] = list(said)
        said.append(words)
        if line:
            self._later_lines[at].append(line)

    def name(self, at: Coord, name: str) -> None:
        """Text that the file marks as public."""
        self._keep(self._names, at, name)

    def alias(self, at: Coord, name: str) -> None:
        """The GM's text, which finds the hex and is never shown."""
        self._keep(self._aliases, at, name)

    def hide(self, at: Coord, name: str) -> None:
        """Something that explorers can find."""
        self._keep(self._hidden, at, name)

    def _keep(self, kept: dict[Coord, dict[str, None]], at: Coord, text: str) -> None:
        if text := tidy(text, None):
            if len(text) > LONGEST_TEXT:
                self.notes.add(f"Text is cut to {LONGEST_TEXT:,} characters.", at)
            kept[at][text[:LONGEST_TEXT]] = None

    def add_key(self, at: Coord, text: str) -> None:
        """The GM's own account of the hex."""
        if text := "\n".join(UNPRINTABLE.sub(" ", it).rstrip() for it in text.splitlines()).strip():
            self._keys[at][text] = None

    def keys(self) -> dict[Coord, str]:
        keys = {at: "\n\n".join(texts) for at, texts in self._keys.items()}
        for at, text in keys.items():
            if len(text) > LONGEST_PROSE:
                raise FormatError(
                    f"The key of {at} has {len(text):,} characters, and the limit is "
                    f"{LONGEST_PROSE:,}. Shorten it, or check that the next hex has its label."
                )
        return keys

    def place_site(self, at: Coord, site: str) -> None:
        if site:
            self._sites[at] = first_site({site, self._sites.get(at, site)})

    def join(self, way: Way, path: Iterable[Coord]) -> None:
        strayed = None
        for a, b in pairwise(path):
            if a in self.words and b in self.words:
                self._joins[way].append((a, b))
            else:
                strayed = strayed or (b if a in self.words else a)
        if strayed:
            self.notes.add("The parts of ways that run off the map are dropped.", strayed)

    def join_neighbours(self, way: Way, hexes: set[Coord], layout: Layout) -> None:
        onward = {
            parity: sorted(step for step in steps if step > (0, 0))
            for parity, steps in steps_by_parity(layout).items()
        }
        known: dict[tuple[int, int], Coord] = {at: at for at in hexes}
        for at in sorted(hexes):
            column, row = at
            for right, down in onward[column % 2, row % 2]:
                if near := known.get((column + right, row + down)):
                    self._joins[way].append((at, near))
        for at in sorted(hexes.difference(chain.from_iterable(self._joins[way]))):
            self.notes.add(f"A {way} with none in a neighbouring hex joins nothing.", at)

    def spend_steps(self, steps: int) -> None:
        self._steps += steps
        most = min(MOST_STEPS, STEPS_FOR_ANY_MAP + STEPS_PER_HEX * len(self.words))
        if self._steps > most:
            raise FormatError(
                f"The map's paths run to over {most:,} steps, which is the limit for a map of "
                "this size. Look for a mistyped waypoint, or split the map."
            )

    def build(self, layout: Layout, hex_miles: Number | None) -> HexMap:
        self._note_conflicts()
        marked = {*self._names, *self._aliases, *self._hidden, *self._sites, *self.secret}
        keys = self.keys()
        for at in sorted(keys.keys() - self.words.keys()):
            self.notes.add("Text about hexes that are not on the map is skipped.", at)
        hexes = [self._hex(at, at in marked, keys.get(at, "")) for at in self.words]
        ways: dict[str, Any] = {FIELD_OF_WAY[way]: joins for way, joins in self._joins.items()}
        return HexMap(hexes, **ways, layout=layout, hex_miles=hex_miles, notes=self.notes)

    def _note_conflicts(self) -> None:
        for at, lines in self._later_lines.items():
            said = dict.fromkeys(filter(None, self.words[at]))
            if len({self.vocabulary.meaning(text)[1] or text.lower() for text in said}) > 1:
                numbers = listing([self._line[at], *lines])
                self.notes.add(
                    "Where lines disagree on a hex, the highest Navigation DC is used.",
                    f"Lines {numbers} on {at}: {listing(map(show, said))}",
                )

    def _hex(self, at: Coord, marked: bool, key: str) -> Hex:
        said, meaning = self.words[at], self.vocabulary.meaning
        best = meaning(said[0]) if len(said) == 1 else max(map(meaning, said), key=weight)
        terrain, words = best[1] or self.vocabulary.default, ""
        if terrain is None:
            words = tidy(" / ".join(filter(None, dict.fromkeys(map(tidy, said)))))
            self.notes.add("Some hexes have no known terrain. Pass words= or default=.", at, words)
        elif best[0] == COMPOUND:
            self.notes.add("Some terrains are told from the end of a word.", at, " / ".join(said))
        if not marked:
            return Hex(at, terrain, words=words, key=key)
        name, *others = self._names.get(at) or [""]
        aliases = tuple(dict.fromkeys((*others, *self._aliases.get(at, ()))))
        features = tuple(map(_feature, self._hidden.get(at, ())))
        site = self._sites.get(at, "")
        return Hex(at, terrain, name, features, at in self.secret, aliases, words, site, key=key)
