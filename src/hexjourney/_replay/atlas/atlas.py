"""The map that the players have made."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import evolve, field, frozen

from hexjourney._model.checks import (
    EMPTY,
    instance,
    listing,
    mapping,
    paragraphs,
    show,
    to_tuple,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import amended, counted
from hexjourney._model.world.coords import Coord, Place, is_label, to_coords
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._play.day.result import Day
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._replay.atlas import learning
from hexjourney._replay.atlas.draft import Draft
from hexjourney._replay.atlas.merging import merged
from hexjourney._replay.atlas.notes import to_notes
from hexjourney._replay.steps import Paused


def _coords(places: Iterable[Place]) -> frozenset[Coord]:
    return frozenset(to_coords(places))


def _players_map(given: HexMap) -> HexMap:
    """A map that is marked as an atlas's, and that has none of the GM's keys."""
    world = instance(given, "Atlas.map", HexMap)
    if keyed := [evolve(place, key="") for place in world if place.key]:
        world = world._with_hexes(keyed)
    # The mark changes nothing that the map has worked out about itself.
    return world if world.from_atlas else amended(world, from_atlas=True)


def _counts(given: Mapping[str, int]) -> Mapping[str, int]:
    return mapping(given, "Atlas.dropped", whole)


@frozen(repr=False)
class Atlas:
    """What the players know of the world. It lasts across expeditions, and `|` merges two.

    It contains none of the GM's secrets, so you can give it to players and let them plan on it.

    >>> import hexjourney as hj
    >>> world = hj.HexMap([hj.Hex("0101", "urban", "Crossing"), hj.Hex("0201", "forest", "Lair")])
    >>> party = hj.Party([hj.Unit.pc("Mira", 3)])
    >>> trip = hj.Expedition(party, world.route(["0101"]), exploring=True)
    >>> list(hj.Atlas().learn(trip, world).map)
    [Hex('0101', 'urban', 'Crossing')]

    Attributes:
        map: The hexes and ways that they know, with the features found. Where a way leads on
            into the unknown, the hex at its far end is there with no terrain.
        visited: The coordinates of the hexes that they have stood in.
        notes: The players' own text by hex label, as in `atlas.notes["0507"]`.
        told: The hexes known only from what the GM has told. This field and the next two are used
            for merging, and are ignored by `==`.
        confirmed: The hexes that the GM has told of with `secrets=True`.
        dropped: How many times each earlier fact was replaced, keyed by a digest of the fact.
    """

    map: HexMap = field(default=HexMap(()), converter=_players_map)
    visited: frozenset[Coord] = field(default=frozenset(), converter=_coords)
    notes: Mapping[str, str] = field(default=EMPTY, converter=to_notes)
    told: frozenset[Coord] = field(default=frozenset(), converter=_coords, eq=False)
    confirmed: frozenset[Coord] = field(default=frozenset(), converter=_coords, eq=False)
    dropped: Mapping[str, int] = field(default=EMPTY, converter=_counts, eq=False)

    def __attrs_post_init__(self) -> None:
        if missing := self.visited - self.map._at.keys():
            raise HexjourneyError(
                f"The atlas has {listing(sorted(missing))} as visited but not on its map. Add them."
            )

    @property
    def seen(self) -> frozenset[Coord]:
        """The hexes whose terrain they know without having been there."""
        return frozenset(place.at for place in self.map if place.terrain) - self.visited

    def learn(self, step: Expedition | Day | Paused, world: HexMap | None = None) -> "Atlas":
        """Return the atlas updated with all that the players know at this point of a journey.

        The hexes that the party stood in on its latest day replace what the atlas had. Hexes from
        earlier days are added only if they are not yet marked as visited.

        Args:
            step: An expedition, or a paused or finished day.
            world: The map as it was on that day, for the ways out of each hex and what can be
                seen from it.

        Raises:
            HexjourneyError: The atlas is of a map with another layout or scale.
        """
        true = step.expedition if isinstance(step, Day | Paused) else step
        if not isinstance(true, Expedition):
            raise HexjourneyError(
                f"An atlas cannot learn from {show(step)}. Give an Expedition, or a day."
            )
        if world is not None:
            instance(world, "world", HexMap)
        draft = self._draft()
        learning.KnownJourney(true, None if isinstance(step, Expedition) else step, world).teach(
            draft
        )
        return self._finished(draft, true.route)

    def tell(
        self, places: Iterable[Place | Hex], world: HexMap, *, secrets: bool = False
    ) -> "Atlas":
        """Return the atlas updated with what the GM tells the players about some hexes.

        They learn each hex's terrain, name and site, and the ways between hexes that they know.
        This replaces what the atlas had, except that a secret hex's cover never replaces the truth.

        Args:
            places: The hexes. Pass the map itself for all of it.
            world: The map.
            secrets: Whether to reveal what any secret hexes really are, instead of their covers.
        """
        instance(world, "world", HexMap)
        draft, hexes = self._draft(), [world[place] for place in to_tuple(places)]
        learning.tell(draft, hexes, world, secrets=instance(secrets, "secrets", bool))
        return self._finished(draft, world)

    def note(self, place: Place | Hex, text: str) -> "Atlas":
        """Return the atlas with a players' note at a hex, replacing any note that was there.

        A note may be false, and has no effect on the rules. It is marked on the players' map.

        >>> import hexjourney as hj
        >>> hj.Atlas().note("0507", "A dragon, they say.").notes["0507"]
        'A dragon, they say.'

        Args:
            place: Any coordinate, explored or not, or the name of a place in the atlas.
            text: The note, in any number of paragraphs. An empty one removes the note.

        Raises:
            HexjourneyError: The place is neither a coordinate nor a name in the atlas.
        """
        if isinstance(place, str) and not is_label(place):
            place = self.map[place]
        at = place.at if isinstance(place, Hex) else Coord.of(place)
        draft = self._draft()
        draft.put_note(at, paragraphs(text, f"The note at {at}"))
        return evolve(self, notes=_labelled(draft.notes), dropped=draft.dropped)

    def __or__(self, other: "Atlas") -> "Atlas":
        if not isinstance(other, Atlas):
            return NotImplemented
        like = other.map if other.map.hexes else self.map
        return self._finished(merged(self._draft(), other._draft()), like)

    def merge(self, other: "Atlas") -> "Atlas":
        """Return an atlas with everything that either atlas knows. This is the same as `|`.

        If they disagree about a hex and one version is an update of the other, the update wins.
        Otherwise a hex that was visited, or whose secret was told, wins. Failing that, `other`
        wins. A note that replaced the other one wins too, and two unrelated notes are both kept.
        """
        return self | instance(other, "other", Atlas)

    def _draft(self) -> Draft:
        return Draft(
            hexes=dict(self.map._at),
            ways=dict(self.map._ways),
            visited=set(self.visited),
            notes={Coord.of(label): note for label, note in self.notes.items()},
            told=set(self.told),
            confirmed=set(self.confirmed),
            dropped=Counter(self.dropped),
        )

    def _finished(self, draft: Draft, like: HexMap | Route) -> "Atlas":
        """The draft as an atlas, with the layout and scale of what it was drawn from."""
        ours = self.map
        if ours.hexes and (ours.layout, ours.hex_miles) != (like.layout, like.hex_miles):
            raise HexjourneyError(
                f"The atlas is {ours.layout} with hex_miles={ours.hex_miles}, and this is "
                f"{like.layout} with {like.hex_miles}. Keep one atlas for each map."
            )
        notes = _labelled(draft.notes)
        told = draft.told - draft.visited - draft.confirmed
        return Atlas(draft.to_map(like), draft.visited, notes, told, draft.confirmed, draft.dropped)

    def __repr__(self) -> str:
        visited = counted(len(self.visited), "hex", "hexes")
        return f"<Atlas of {visited} visited and {len(self.seen):,} seen>"


def _labelled(notes: Mapping[Coord, str]) -> dict[str, str]:
    return {at.label: note for at, note in notes.items()}
