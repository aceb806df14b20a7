"""The map: hexes, and the ways between them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from operator import attrgetter
from typing import Unpack

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    FLAG,
    POSITIVE,
    each_is,
    field_is,
    instance,
    listing,
    one_of,
    show,
    suggest,
    to_optional_fraction,
    to_tuple,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import counted, revised
from hexjourney._model.world.coords import (
    Coord,
    Layout,
    Place,
    from_letters,
    is_label,
    line,
    steps_between,
)
from hexjourney._model.world.grid import Grid
from hexjourney._model.world.hexes import NO_WAY, Hex, HexFields, Way, Ways, shared
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import by_name

Join = tuple[Coord, Coord]
"""Two neighbouring hexes that a way links."""
Step = tuple[int, int]
FIELD_OF_WAY: dict[Way, str] = {
    "road": "roads",
    "trail": "trails",
    "river": "rivers",
    "tradewind": "tradewinds",
}
_ANY_ROUTE = Route.from_terrains(["grassland"])

# What parts the names in "Tulith / Crossroads" or "Ashby (ruined)".
_BETWEEN_NAMES = re.compile(r"[/|,;:()\[\]]| [-\u2013\u2014] ")


def steps_by_parity(layout: Layout) -> dict[Step, list[Step]]:
    """The changes of column and row to each neighbour, by `(column % 2, row % 2)`."""
    return {
        (column, row): [(c - column, r - row) for c, r in Coord(column, row).neighbours(layout)]
        for column, row in product((0, 1), repeat=2)
    }


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _hexes(hexes: Iterable[Hex]) -> tuple[Hex, ...]:
    checked = (instance(place, "Each of HexMap.hexes", Hex) for place in to_tuple(hexes))
    return tuple(sorted(checked, key=attrgetter("at")))


def _joins(paths: Iterable[Iterable[Place]]) -> tuple[Join, ...]:
    joins: list[Join] = []
    for path in to_tuple(paths):
        # A large map has a million pairs that are already as they are kept.
        if type(path) is tuple and len(path) == 2 and type(path[0]) is type(path[1]) is Coord:
            joins.append(path if path[0] < path[1] else path[::-1])
        else:
            pairs = pairwise(map(Coord.of, _path(path)))
            joins += [(a, b) if a < b else (b, a) for a, b in pairs]
    return tuple(sorted(dict.fromkeys(joins)))


def _path(path: Iterable[Place]) -> tuple[Place, ...]:
    places = () if isinstance(path, str) else to_tuple(path)
    if len(places) < 2:
        raise HexjourneyError(
            f"A way must join two hexes or more, not {show(path)}. "
            "Give a list of paths, such as [['0101', '0201']]."
        )
    return places


@frozen(repr=False, slots=False)
class HexMap:
    """A hex map. Index it by label, by `(column, row)` or by the name of a place.

    If no whole name matches, part of a name will do, so `"Tulith"` finds `"Tulith / Crossroads"`. A
    label can use letters for its column, so `"B3"` and `"B03"` both mean `"0203"`.

    Attributes:
        hexes: Every hex, by column and then row.
        roads: The roads. Pass them as paths of neighbouring hexes. They are stored as pairs.
        trails: The trails, in the same form as `roads`.
        rivers: The rivers, in the same form as `roads`.
        tradewinds: The tradewinds, in the same form as `roads`.
        layout: `"even-q"`, `"odd-q"`, `"even-r"` or `"odd-r"`.
        hex_miles: The width of a hex. `None` leaves it to `Rules.hex_miles`.
        notes: Anything that the file reader skipped or found contradictory, for the GM to check.
        from_atlas: Whether it is the map of an `Atlas`, which has none of the GM's secrets.
    """

    hexes: tuple[Hex, ...] = field(converter=_hexes)
    roads: tuple[Join, ...] = field(default=(), converter=_joins)
    trails: tuple[Join, ...] = field(default=(), converter=_joins)
    rivers: tuple[Join, ...] = field(default=(), converter=_joins)
    tradewinds: tuple[Join, ...] = field(default=(), converter=_joins)
    layout: Layout = field(default="even-q", validator=field_is(one_of, Layout))
    hex_miles: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(POSITIVE)
    )
    notes: tuple[str, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, str), eq=False
    )
    from_atlas: bool = field(default=False, validator=FLAG, eq=False)

    def __attrs_post_init__(self) -> None:
        if len(self._at) < len(self.hexes):
            twice = {a.at: None for a, b in pairwise(self.hexes) if a.at == b.at}
            raise HexjourneyError(f"The map has two hexes at {listing(twice)}. Keep one of each.")
        by_name(place.terrain for place in self.hexes if place.terrain)
        for way, name in FIELD_OF_WAY.items():
            if joins := getattr(self, name):
                self._check_joins(way, joins)
        if bare := [place for place in self.hexes if place.secret and not place.cover]:
            self._at.update({place.at: self._covered(place) for place in bare})
            object.__setattr__(self, "hexes", tuple(self._at.values()))

    def _check_joins(self, way: Way, joins: tuple[Join, ...]) -> None:
        known, steps = self._at, steps_by_parity(self.layout)
        for a, b in joins:
            if a not in known or b not in known:
                raise HexjourneyError(
                    f"The {way} from {a} to {b} runs off the map. "
                    "Add the missing hex, or end the way sooner."
                )
            column, row = a
            if (b[0] - column, b[1] - row) not in steps[column % 2, row % 2]:
                raise HexjourneyError(
                    f"The {way} joins {a} and {b}, which are not neighbours in the "
                    f"{self.layout} layout. List each hex that it passes through."
                )

    def _covered(self, place: Hex) -> Hex:
        """A secret hex takes the commonest terrain among its open neighbours as its cover."""
        lands = [it.terrain for it in self.neighbours(place) if it.terrain and not it.secret]
        cover = min(lands, key=lambda land: (-lands.count(land), land.name), default=None)
        return evolve(place, cover=cover)

    @cached_property
    def _at(self) -> dict[Coord, Hex]:
        return {place.at: place for place in self.hexes}

    @cached_property
    def _ways(self) -> dict[Join, Ways]:
        ways: dict[Join, Ways] = {}
        for way, name in FIELD_OF_WAY.items():
            added = dict.fromkeys(getattr(self, name), shared(frozenset([way])))
            for join in added.keys() & ways.keys():
                added[join] = shared(ways[join] | {way})
            ways |= added
        return ways

    @cached_property
    def _named(self) -> dict[str, dict[Coord, Hex]]:
        return self._index(lambda name: [name])

    @cached_property
    def _partly_named(self) -> dict[str, dict[Coord, Hex]]:
        return self._index(_BETWEEN_NAMES.split)

    def _index(self, parts: Callable[[str], list[str]]) -> dict[str, dict[Coord, Hex]]:
        """Hexes by name. What players may see comes first, so the GM's text cannot change it."""
        public: dict[str, dict[Coord, Hex]] = {}
        private: dict[str, dict[Coord, Hex]] = {}
        for place in self.hexes:
            for number, name in enumerate((place.name, *place.aliases)):
                named = private if number or place.secret else public
                for part in filter(None, map(_folded, parts(name) if name else ())):
                    named.setdefault(part, {})[place.at] = place
        return private | public

    def _find(self, name: str) -> dict[Coord, Hex]:
        """A whole name wins over a label such as `A02`, and that over part of a name."""
        if whole := self._named.get(_folded(name)):
            return whole
        if (at := from_letters(name)) and at in self._at:
            return {at: self._at[at]}
        return self._partly_named.get(_folded(name), {})

    @cached_property
    def _river_hexes(self) -> frozenset[Coord]:
        return frozenset(at for join in self.rivers for at in join)

    @cached_property
    def _grid_with_rivers(self) -> Grid:
        """For house rules that may price a hex by its river."""
        wet = [place for place in self.hexes if place.river or place.at in self._river_hexes]
        return Grid(self.hexes, self._ways, self.layout, wet) if wet else self._grid

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self.hexes, self._ways, self.layout)

    @property
    def unknown(self) -> tuple[Hex, ...]:
        """The hexes whose terrain is unknown. Their `words` say what the map file called them."""
        return tuple(place for place in self.hexes if place.terrain is None)

    def __len__(self) -> int:
        return len(self.hexes)

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.hexes)

    def __contains__(self, place: Place | Hex) -> bool:
        if isinstance(place, str) and not is_label(place):
            return bool(self._find(place))
        return (place.at if isinstance(place, Hex) else Coord.of(place)) in self._at

    def __getitem__(self, place: Place | Hex) -> Hex:
        if isinstance(place, str) and not is_label(place):
            return self._called(place)
        at = place.at if isinstance(place, Hex) else Coord.of(place)
        if at not in self._at:
            span = f"{self.hexes[0].at} to {self.hexes[-1].at}" if self.hexes else "no hexes"
            raise HexjourneyError(f"Hex {at} is off the map. Choose one that it has ({span}).")
        return self._at[at]

    def _called(self, name: str) -> Hex:
        found = self._find(name)
        if len(found) > 1:
            # A bot shows its errors to players, so they tell nothing that is the GM's.
            seen = all(_folded(name) in _folded(it.name) and not it.secret for it in found.values())
            which = listing(found) if seen else "several hexes"
            raise HexjourneyError(f"{show(name)} names {which}. Give the label of one.")
        if not found:
            public = [place.name for place in self.hexes if place.name and not place.secret]
            hint = f" {suggest(name, public)}" if public else ""
            raise HexjourneyError(
                f"{show(name)} is not a label such as '0101', nor a place on the map.{hint}"
            )
        return next(iter(found.values()))

    def neighbours(self, place: Place | Hex) -> tuple[Hex, ...]:
        """Return the hexes on the map that touch this one."""
        around = self[place].at.neighbours(self.layout)
        return tuple(self._at[at] for at in around if at in self._at)

    def distance(self, a: Place | Hex, b: Place | Hex) -> int:
        """Return the fewest steps between two hexes, ignoring what lies between them."""
        return steps_between(self[a].at, self[b].at, self.layout)

    def ways(self, a: Place | Hex, b: Place | Hex) -> Ways:
        """Return the ways that join two hexes, such as `{"road", "river"}`."""
        return self._joining(self[a].at, self[b].at)

    def _joining(self, a: Coord, b: Coord) -> Ways:
        return self._ways.get((a, b) if a < b else (b, a), NO_WAY)

    def _ways_out(self, places: Iterable[Coord]) -> dict[Join, Ways]:
        """The ways that lead out of these hexes, each by the hex left and the hex entered."""
        joins = ((at, near) for at in places for near in at.neighbours(self.layout))
        return {join: on for join in joins if (on := self._joining(*join))} if self._ways else {}

    def route(self, places: Iterable[Place | Hex]) -> Route:
        """Return the route through exactly these hexes. Each must touch the one before."""
        return self._route([self[place] for place in to_tuple(places)])

    def _route(self, hexes: list[Hex]) -> Route:
        # `evolve` goes through the constructor, which checks the route.
        return evolve(self._unchecked_route(hexes))

    def _unchecked_route(self, hexes: list[Hex]) -> Route:
        """The route through hexes that are known to be neighbours and to have a terrain.

        It skips the constructor, whose checks would be a tenth of the time of a short plan.
        """
        return revised(
            _ANY_ROUTE,
            hexes=tuple(self._with_rivers(hexes)),
            ways=tuple([self._joining(a.at, b.at) for a, b in pairwise(hexes)]),
            layout=self.layout,
            hex_miles=self.hex_miles,
            from_atlas=self.from_atlas,
        )

    def _with_rivers(self, hexes: list[Hex]) -> list[Hex]:
        wet = self._river_hexes
        return [evolve(it, river=True) if it.at in wet else it for it in hexes] if wet else hexes

    def trace(self, waypoints: Iterable[Place | Hex]) -> Route:
        """Return the route that runs in a straight line from each waypoint to the next."""
        marks = [self[place].at for place in to_tuple(waypoints)]
        path = marks[:1]
        for start, end in pairwise(marks):
            path += self._straight(start, end)
        return self.route(path)

    def _straight(self, start: Coord, end: Coord) -> list[Coord]:
        path = line(start, end, self.layout)
        # A line along the map's edge can be drawn on either side, so keep to the side we have.
        for i, at in enumerate(path[:-1]):
            if at not in self._at:
                before = (path[i - 1] if i else start).neighbours(self.layout)
                after = path[i + 1].neighbours(self.layout)
                path[i] = next((c for c in before if c in after and c in self._at), at)
        return path

    def with_key(self, key: Mapping[str, str]) -> "HexMap":
        """Return a copy of the map with the GM's text set as the `key` of these hexes.

        Args:
            key: The GM's text by label or name, as `formats.read_key` gives it.

        Raises:
            HexjourneyError: The map lacks one of the places.
        """
        if not isinstance(key, Mapping):
            raise HexjourneyError(
                f"The key must be a dict of text by place, not {show(key)}. "
                "formats.read_key makes one from a file's text."
            )
        if missing := [place for place in key if place not in self]:
            raise HexjourneyError(
                f"The key has entries for {listing(missing)}, which the map lacks. "
                "Add those hexes to the map, or leave them out of the key."
            )
        return self._with_hexes([evolve(self[place], key=words) for place, words in key.items()])

    def edit(self, place: Place | Hex, **fields: Unpack[HexFields]) -> "HexMap":
        """Return a copy with one hex changed, as in `world.edit("0403", name="Ruins")`."""
        for name in fields:
            one_of(name, "A field to edit", tuple(HexFields.__annotations__))
        new = evolve(self[place], **fields)
        if "terrain" in fields:
            by_name(it.terrain for it in (new, *self.hexes) if it.terrain)
        return self._with_hexes([self._covered(new) if new.secret and not new.cover else new])

    def _with_hexes(self, changed: Iterable[Hex]) -> "HexMap":
        hexes = self._at | {place.at: place for place in changed}
        return revised(self, hexes=tuple(hexes.values()), _at=hexes)

    def with_way(self, way: Way, path: Iterable[Place | Hex]) -> "HexMap":
        """Return a copy of the map with a road, trail, river or tradewind along these hexes.

        Raises:
            HexjourneyError: A hex of the path is not next to the one before.
        """
        name, joins = self._joins_along(way, path)
        return revised(self, **{name: _joins([*getattr(self, name), *joins])}, _at=self._at)

    def without_way(self, way: Way, path: Iterable[Place | Hex]) -> "HexMap":
        """Return a copy of the map with a way removed along these hexes. See `with_way`."""
        name, joins = self._joins_along(way, path)
        gone = set(joins)
        left = tuple(join for join in getattr(self, name) if join not in gone)
        return revised(self, **{name: left}, _at=self._at)

    def _joins_along(self, way: Way, path: Iterable[Place | Hex]) -> tuple[str, tuple[Join, ...]]:
        """The field that holds ways of this kind, and the joins that the path makes."""
        name = FIELD_OF_WAY[one_of(way, "way", Way)]
        joins = _joins([[self[place].at for place in to_tuple(path)]])
        self._check_joins(way, joins)
        return name, joins

    def __repr__(self) -> str:
        return f"<HexMap of {counted(len(self), 'hex', 'hexes')}, {self.layout}>"

    def _repr_svg_(self) -> str:
        from hexjourney.render import map_svg

        return map_svg(self, audience="players", known=self)
