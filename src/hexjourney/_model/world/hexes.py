"""One hex, and the ways that can join it to its neighbours."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, TypedDict

from attrs import field, frozen

from hexjourney._model.checks import DC, NAME, instance, one_of, paragraphs, text, to_tuple
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import short_pretty
from hexjourney._model.world.coords import Coord, to_coord
from hexjourney._model.world.terrain import Terrain, to_terrain

Way = Literal["road", "trail", "river", "tradewind"]
"""A kind of link between two hexes, such as a road or a river."""
Ways = frozenset[Way]
"""All the links that one step follows."""


@cache
def shared(ways: Ways) -> Ways:
    """One set for each combination, since a large map has very many joins."""
    return ways


NO_WAY = shared(frozenset())


def to_ways(ways: Way | Iterable[Way] | None) -> Ways:
    if not ways:
        return NO_WAY
    words = (ways,) if isinstance(ways, str) else to_tuple(ways)
    return shared(frozenset(one_of(word, "A way", Way) for word in words))


@frozen
class Feature:
    """Something hidden in a hex.

    Attributes:
        name: What it is.
        dc: The check that an explorer must meet to find it.
    """

    name: str = field(validator=NAME)
    dc: int = field(default=15, validator=DC)


def _features(given: Iterable[Feature]) -> tuple[Feature, ...]:
    if given == ():
        return ()
    return tuple(instance(feature, "A hidden feature", Feature) for feature in to_tuple(given))


def _aliases(given: Iterable[str]) -> tuple[str, ...]:
    return () if given == () else tuple(text(alias, "An alias") for alias in to_tuple(given))


def _terrain(terrain: Terrain | str | None) -> Terrain | None:
    return None if terrain is None else to_terrain(terrain)


@frozen(repr=False)
class Hex:
    """One hex of a map.

    Attributes:
        at: Its coordinate, given as a label or as `(column, row)`.
        terrain: Its terrain, given as a name or a `Terrain`. It is `None` if the terrain is
            unknown.
        name: The name of the place, which players may see.
        features: What is hidden here until an explorer finds it.
        secret: Whether the hex is secret. Players see only its `cover` until they set out for it.
            They learn its terrain then, and everything else when they enter.
        aliases: Other names that you can look it up by on the map.
        words: The map file's description of a hex whose terrain was not recognised.
        site: The kind of settlement or landmark, such as `"town"`, or `""`.
        cover: The terrain that a secret hex appears to have. If you give none, the map uses the
            most common terrain among its neighbours that are not secret. It is ignored by `==`.
        river: Whether a river runs through it. A map sets this on the hexes of its routes. It is
            ignored by `==`.
        key: The GM's own text about the hex, in any number of paragraphs. The GM's log shows it
            when the party enters, and players never see it.
    """

    at: Coord = field(converter=to_coord)
    terrain: Terrain | None = field(converter=_terrain)
    name: str = ""
    features: tuple[Feature, ...] = field(default=(), converter=_features)
    secret: bool = False
    aliases: tuple[str, ...] = field(default=(), converter=_aliases)
    words: str = ""
    site: str = ""
    cover: Terrain | None = field(default=None, converter=_terrain, eq=False)
    river: bool = field(default=False, eq=False)
    key: str = ""

    def __attrs_post_init__(self) -> None:
        # Most hexes of a large map are bare, so only what was given is checked.
        if self.name != "" or self.words != "" or self.site != "" or self.secret is not False:
            text(self.site, "Hex.site", blank=True)
            text(self.name, "Hex.name", blank=True)
            text(self.words, "Hex.words", blank=True)
            instance(self.secret, "Hex.secret", bool)
        if self.river is not False:
            instance(self.river, "Hex.river", bool)
        if self.key != "":
            object.__setattr__(self, "key", paragraphs(self.key, f"The key of {self.at}"))

    _repr_pretty_ = short_pretty

    def __repr__(self) -> str:
        name = f", {self.name!r}" if self.name else ""
        return f"Hex({self.at.label!r}, {self.terrain and self.terrain.name!r}{name})"

    def __str__(self) -> str:
        about = ", ".join(filter(None, [self.name, self.terrain.name if self.terrain else ""]))
        return f"{self.at} ({about})" if about else str(self.at)


class HexFields(TypedDict, total=False):
    """The keywords that `HexMap.edit` takes, which are fields of `Hex`."""

    terrain: Terrain | str | None
    name: str
    features: Iterable[Feature]
    secret: bool
    aliases: Iterable[str]
    site: str
    cover: Terrain | str | None
    key: str


def terrain_of(place: Hex) -> Terrain:
    """The terrain of a hex that a party is to enter."""
    if place.terrain is None:
        said, key = (f"only {place.words!r}", place.words) if place.words else ("nothing", "word")
        raise HexjourneyError(
            f"Hex {place.at} has no known terrain: the map says {said}. Go round it, or read "
            f"the map with words={{{key!r}: 'a terrain'}} or default='grassland'."
        )
    return place.terrain
