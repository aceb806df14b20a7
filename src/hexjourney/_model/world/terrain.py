"""Terrains, and the table of the twelve standard ones."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Literal

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import DC, DIE, FLAG, NAME, one_of, show, suggest, to_tuple
from hexjourney._model.errors import HexjourneyError

Medium = Literal["land", "sea", "air"]
"""What a party travels on or through."""


def _lower(name: str) -> str:
    return name.strip().lower() if isinstance(name, str) else name


def _media(media: Iterable[Medium]) -> tuple[Medium, ...]:
    return tuple(sorted({one_of(medium, "Terrain.admits", Medium) for medium in to_tuple(media)}))


@frozen(repr=False, cache_hash=True)
class Terrain:
    """A kind of country. Build one to add a terrain of your own.

    Attributes:
        name: The terrain's name, stored in lower case.
        forage_dc: The Survival DC to find food.
        navigation_dc: The Survival DC to stay on course.
        admits: The kinds of travel that can enter without a road, trail or river: any of `"land"`,
            `"sea"` and `"air"`.
        difficult: Whether it is difficult ground in the miles table, unless there is a way to
            follow.
        flat: Whether carts can enter off a road, in the miles table.
        shore: Whether it lies by water. A step between two such hexes counts as running along
            water.
        encounter_die: Overrides `Rules.encounter_die` in this terrain.
        encounter_threshold: Overrides `Rules.encounter_threshold` in this terrain.
    """

    name: str = field(converter=_lower, validator=NAME)
    forage_dc: int = field(validator=DC)
    navigation_dc: int = field(validator=DC)
    admits: tuple[Medium, ...] = field(default=("air", "land"), converter=_media)
    difficult: bool = field(default=False, validator=FLAG)
    flat: bool = field(default=True, validator=FLAG)
    shore: bool = field(default=False, validator=FLAG)
    encounter_die: int | None = field(default=None, validator=optional(DIE))
    encounter_threshold: int | None = field(default=None, validator=optional(DC))

    def nearest(self, among: Iterable["Terrain | str"]) -> "Terrain":
        """Return the most similar terrain in `among`, for a game whose tables lack this one.

        A terrain with the same name always wins. Otherwise water is matched with water, and then
        the DCs and the kind of ground are compared. In a tie, the first one wins.

        >>> import hexjourney as hj
        >>> hj.Terrain("jungle", 11, 14, difficult=True).nearest(["grassland", "forest"]).name
        'forest'

        Raises:
            HexjourneyError: `among` is empty, or has a name that is not a standard terrain's.
        """
        if not (listed := tuple(map(to_terrain, to_tuple(among)))):
            raise HexjourneyError(f"No terrain is nearest to {self.name} among none. Give some.")
        return min(listed, key=lambda other: _unlikeness(self, other))

    def __repr__(self) -> str:
        return f"<Terrain {self.name}: forage {self.forage_dc}, navigation {self.navigation_dc}>"


TERRAINS = MappingProxyType(
    {
        terrain.name: terrain
        for terrain in (
            Terrain("arctic", 19, 15, difficult=True),
            Terrain("coastal", 12, 9, admits=("land", "sea", "air"), shore=True),
            Terrain("desert", 19, 13),
            Terrain("forest", 13, 11, difficult=True),
            Terrain("grassland", 12, 10),
            Terrain("hills", 13, 12, flat=False),
            Terrain("mountains", 16, 15, difficult=True, flat=False),
            Terrain("swamp", 15, 13, difficult=True, flat=False),
            Terrain("underdark", 19, 17, admits=("land",), difficult=True),
            Terrain("urban", 14, 10),
            Terrain("ocean", 16, 14, admits=("sea", "air")),
            Terrain("sky", 20, 16, admits=("air",)),
        )
    }
)
"""The standard terrains by name."""


def _unlikeness(one: Terrain, other: Terrain) -> tuple[bool, bool, int]:
    # A standard terrain goes by its standard figures, whatever DCs a game has given it.
    one, other = TERRAINS.get(one.name, one), TERRAINS.get(other.name, other)
    dcs = abs(one.forage_dc - other.forage_dc) + abs(one.navigation_dc - other.navigation_dc)
    ground = 4 * (one.difficult != other.difficult) + (one.flat != other.flat)
    return one.name != other.name, ("sea" in one.admits) != ("sea" in other.admits), dcs + ground


def to_terrain(terrain: Terrain | str) -> Terrain:
    """Return the standard terrain with this name. A `Terrain` is returned unchanged."""
    if isinstance(terrain, Terrain):
        return terrain
    if isinstance(terrain, str) and (known := TERRAINS.get(_lower(terrain))):
        return known
    raise HexjourneyError(
        f"{show(terrain)} is not a terrain. {suggest(terrain, TERRAINS)} "
        "For one of your own, pass Terrain(name, forage_dc, navigation_dc)."
    )


def by_name(terrains: Iterable[Terrain]) -> dict[str, Terrain]:
    """The distinct terrains. The rules tell them apart by name, so a name has one meaning."""
    named: dict[str, Terrain] = {}
    for terrain in terrains:
        first = named.setdefault(terrain.name, terrain)
        if first is not terrain and first != terrain:
            raise HexjourneyError(
                f"Two different terrains are named {terrain.name!r}. Rename one of them."
            )
    return named
