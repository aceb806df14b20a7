"""An atlas while it is being changed.

An atlas has no dates, so it tells new from old by counting. It holds facts: each hex's terrain,
name and site, each way, and each paragraph of a note. Whenever a fact is dropped, its count goes up
by one. If one atlas holds a fact that another has dropped more often, the other one is the newer.
"""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

from attrs import Factory, define, evolve

from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import NO_WAY, Feature, Hex, Way, Ways
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap, Join
from hexjourney._model.world.route import Route
from hexjourney._model.world.seen import glimpsed
from hexjourney._replay.atlas.notes import paragraphs_of


def _digest(*parts: str) -> str:
    return blake2b("\n".join(parts).encode(), digest_size=6).hexdigest()


def hex_fact(place: Hex) -> str:
    terrain = place.terrain.name if place.terrain else ""
    return _digest("hex", place.at.label, terrain, place.name, place.site)


def way_fact(join: Join, way: Way) -> str:
    return _digest(way, min(join).label, max(join).label)


def note_fact(at: Coord, paragraph: str) -> str:
    return _digest("note", at.label, paragraph)


def is_named(place: Hex) -> bool:
    return bool(place.name or place.site)


def is_blank(place: Hex) -> bool:
    return not (place.terrain or is_named(place) or place.features)


def _in_order(join: Join) -> Join:
    return join if join[0] < join[1] else (join[1], join[0])


@define
class Draft:
    """The fields of an `Atlas` in a form that can be changed. Each join has its lower end first."""

    hexes: dict[Coord, Hex] = Factory(dict)
    ways: dict[Join, Ways] = Factory(dict)
    visited: set[Coord] = Factory(set)
    notes: dict[Coord, str] = Factory(dict)
    told: set[Coord] = Factory(set)
    confirmed: set[Coord] = Factory(set)
    dropped: Counter[str] = Factory(Counter)
    # The ends of the ways that were just dropped. A blank hex there goes with its last way.
    loose_ends: set[Coord] = Factory(set)

    def hex(self, at: Coord) -> Hex:
        """What is known of a hex, which may be nothing."""
        return self.hexes.get(at) or Hex(at, None)

    def has_terrain(self, at: Coord) -> bool:
        return at in self.hexes and self.hexes[at].terrain is not None

    def is_sure(self, at: Coord) -> bool:
        """Whether the players know that what they have of a hex is no cover."""
        return at in self.visited or at in self.confirmed

    def only_seen(self, place: Hex) -> bool:
        """Whether the players have its terrain alone, and so cannot tell if it has a name."""
        return not (is_named(place) or self.is_sure(place.at) or place.at in self.told)

    def has_dropped(self, place: Hex) -> bool:
        """Whether the atlas once held this account of a hex, and has replaced it."""
        return bool(self.dropped) and hex_fact(place) in self.dropped

    def put(self, place: Hex) -> None:
        """Replace a hex's terrain, name and site. The features found there are kept."""
        old = self.hexes.get(place.at)
        if old and not is_blank(old):
            # A name for a hex that was only seen from afar contradicts nothing.
            renamed = (old.name, old.site) != (place.name, place.site) and not self.only_seen(old)
            if renamed or old.terrain != place.terrain:
                self.dropped[hex_fact(old)] += 1
            if old.features:
                place = evolve(place, features=old.features)
        self.hexes[place.at] = place

    def see(self, place: Hex) -> None:
        """Take the terrain that a hex of the GM's map shows from afar, and keep the rest."""
        known = self.hexes.get(place.at)
        if known is None:
            self.hexes[place.at] = glimpsed(place)
            return
        if place.secret and known.terrain:
            knows_better = self.is_sure(place.at) or known.terrain == place.terrain
            if knows_better or not place.cover:
                return
        terrain = glimpsed(place).terrain
        if terrain and terrain != known.terrain:
            self.put(evolve(known, terrain=terrain))

    def add_features(self, at: Coord, found: Iterable[Feature]) -> None:
        place = self.hexes[at]
        features = sorted({*place.features, *found}, key=lambda it: (it.name, it.dc))
        self.hexes[at] = evolve(place, features=features)

    def joining(self, join: Join) -> Ways:
        return self.ways.get(_in_order(join), NO_WAY)

    def put_ways(self, join: Join, ways: Ways) -> None:
        """Replace the ways between two hexes."""
        old = self.joining(join)
        if ways != old:
            self.dropped.update(way_fact(join, way) for way in old - ways)
            self.loose_ends.update(join)
            self.ways[_in_order(join)] = ways

    def add_ways(self, join: Join, ways: Ways) -> None:
        """Add ways from a source that may be out of date, except those known to have gone."""
        old = self.joining(join)
        if new := {way for way in ways - old if way_fact(join, way) not in self.dropped}:
            self.ways[_in_order(join)] = old | new

    def put_note(self, at: Coord, note: str) -> None:
        gone = {*paragraphs_of(self.notes.get(at, ""))} - {*paragraphs_of(note)}
        self.dropped.update(note_fact(at, paragraph) for paragraph in gone)
        self.notes[at] = note

    def to_map(self, like: HexMap | Route) -> HexMap:
        """The hexes and ways, with a blank hex wherever a way leads into the unknown."""
        joins: dict[str, list[Join]] = {name: [] for name in FIELD_OF_WAY.values()}
        for join, ways in self.ways.items():
            for way in ways:
                joins[FIELD_OF_WAY[way]].append(join)
        ends = {at for some in joins.values() for join in some for at in join}
        unused = {at for at in self.loose_ends - ends - self.visited if is_blank(self.hex(at))}
        hexes = [self.hex(at) for at in (self.hexes.keys() | ends) - unused]
        return HexMap(hexes, **joins, layout=like.layout, hex_miles=like.hex_miles, from_atlas=True)
