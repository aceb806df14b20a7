"""The map that the players have made."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from attrs import evolve, field, frozen

from hexjourney._model.checks import field_is, instance, listing, show, to_tuple
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import counted
from hexjourney._model.world.coords import Coord, Layout, Place, ring, to_coords
from hexjourney._model.world.hexes import Feature, Hex, Ways
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap, Join
from hexjourney._model.world.route import Route
from hexjourney._play.day.result import Day
from hexjourney._play.events import Moved
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import as_known, entered, glimpsed
from hexjourney._replay.steps import Paused
from hexjourney._replay.views import events_for


def _coords(places: Iterable[Place]) -> frozenset[Coord]:
    return frozenset(to_coords(places))


@frozen(repr=False)
class Atlas:
    """What players know of the world. It outlives an expedition, and `|` merges two.

    It holds no secret, so it can be saved for players and planned on by them.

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
    """

    map: HexMap = field(default=HexMap(()), validator=field_is(instance, HexMap))
    visited: frozenset[Coord] = field(default=frozenset(), converter=_coords)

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
        """The atlas with all that players know at this point of a journey.

        An expedition holds its whole way so far, so the last day teaches as much as them all.

        Args:
            step: An expedition, or a paused or finished day.
            world: The map, for the ways out of each hex and what can be seen from it.

        Raises:
            HexjourneyError: The atlas is of a map with another layout or scale.
        """
        true = step.expedition if isinstance(step, Day | Paused) else step
        if not isinstance(true, Expedition):
            raise HexjourneyError(
                f"An atlas cannot learn from {show(step)}. Give an Expedition, or a day."
            )
        trip = as_known(true)
        route, here = trip.route, math.ceil(trip.position)
        # Ground that a lost party has forfeited is in the day's events, and not behind it.
        events = () if isinstance(step, Expedition) else events_for(step, audience="players")
        been = [*route.hexes[: here + 1], *(it.hex for it in events if isinstance(it, Moved))]
        visited = {place.at for place in been}
        steps = zip(pairwise(route.hexes), route.ways, strict=True)
        ways = {(a.at, b.at): on for (a, b), on in steps if on}
        afar = list(route.hexes[here + 1 :])
        if world is not None:
            ways |= instance(world, "world", HexMap)._ways_out(visited)
            sight = _within(visited, trip.rules.sight, route.layout)
            sight |= _within(trip.mapped, trip.rules.explorer_sight, route.layout)
            afar = [glimpsed(world._at[at]) for at in sight if at in world._at] + afar

        # What is near may put right a cover that they took for true. What is far may not.
        near = {place.at: place for place in (*route.hexes[here + 1 : here + 2], *been)}
        for find in trip.found:
            if place := near.get(find.at) or self.map._at.get(find.at):
                near[find.at] = evolve(place, features=(*place.features, Feature(find.name)))
        pages = [_Page(afar), _Page.of(self), _Page(near.values(), visited, ways)]
        return _bound(pages, _same_map(self.map, route))

    def tell(
        self, places: Iterable[Place | Hex], world: HexMap, *, secrets: bool = False
    ) -> "Atlas":
        """The atlas with what the GM tells: each hex's terrain, name and site, and the ways
        between hexes that are known.

        Args:
            places: The hexes. Pass the map itself for all of it.
            world: The map.
            secrets: Tell the truth of any secret hex among them, in place of its cover.
        """
        told = [instance(world, "world", HexMap)[place] for place in to_tuple(places)]
        hexes = [glimpsed(it) if it.secret and not secrets else entered(it) for it in told]
        known = {place.at for place in (*told, *(it for it in self.map if it.terrain))}
        out = world._ways_out(place.at for place in told)
        ways = {join: on for join, on in out.items() if join[1] in known}
        pages = [_Page(hexes, ways=ways), _Page.of(self)]
        return _bound(pages[::-1] if secrets else pages, _same_map(self.map, world))

    def __or__(self, other: "Atlas") -> "Atlas":
        if not isinstance(other, Atlas):
            return NotImplemented
        if not other.map.hexes:
            return self
        pages = [_Page.of(self), _Page.of(other)]
        return _bound(pages, _same_map(self.map, other.map), _in_no_order)

    def merge(self, other: "Atlas") -> "Atlas":
        """All that either atlas knows. It is the same as `|`."""
        return self | instance(other, "other", Atlas)

    def __repr__(self) -> str:
        visited = counted(len(self.visited), "hex", "hexes")
        return f"<Atlas of {visited} visited and {len(self.seen):,} seen>"


class _Page:
    """Some knowledge, before it is bound into an atlas."""

    def __init__(
        self,
        hexes: Iterable[Hex],
        visited: Iterable[Coord] = (),
        ways: dict[Join, Ways] | None = None,
    ) -> None:
        self.hexes, self.visited, self.ways = hexes, frozenset(visited), ways or {}

    @classmethod
    def of(cls, atlas: Atlas) -> "_Page":
        return cls(atlas.map.hexes, atlas.visited, atlas.map._ways)


def _in_no_order(place: Hex) -> tuple[str, ...]:
    return place.terrain.name if place.terrain else "", place.name, place.site


def _bound(
    pages: list[_Page], like: HexMap | Route, tie: Callable[[Hex], Any] | None = None
) -> Atlas:
    """The fuller account of a hex wins. Among equals it is the later, or as `tie` has it."""
    best: dict[Coord, tuple[Any, Hex]] = {}
    found: dict[Coord, set[Feature]] = {}
    joins: dict[str, list[Join]] = {name: [] for name in FIELD_OF_WAY.values()}
    for page in pages:
        for place in page.hexes:
            at, named = place.at, bool(place.name or place.site)
            rank = at in page.visited, named, bool(place.terrain), tie(place) if tie else ()
            if at not in best or rank >= best[at][0]:
                best[at] = rank, place
            if place.features:
                found.setdefault(at, set()).update(place.features)
        for join, ways in page.ways.items():
            for way in ways:
                joins[FIELD_OF_WAY[way]].append(join)
    hexes = {at: place for at, (_, place) in best.items()}
    for at, features in found.items():
        hexes[at] = evolve(hexes[at], features=tuple(sorted(features, key=lambda it: it.name)))
    for at in {at for some in joins.values() for join in some for at in join} - hexes.keys():
        hexes[at] = Hex(at, None)
    world = HexMap(
        hexes.values(), **joins, layout=like.layout, hex_miles=like.hex_miles, from_atlas=False
    )
    return Atlas(world, frozenset().union(*(page.visited for page in pages)))


def _same_map(ours: HexMap, theirs: HexMap | Route) -> HexMap | Route:
    if ours.hexes and (ours.layout, ours.hex_miles) != (theirs.layout, theirs.hex_miles):
        raise HexjourneyError(
            f"The atlas is {ours.layout} with hex_miles={ours.hex_miles}, and this is "
            f"{theirs.layout} with {theirs.hex_miles}. Keep one atlas for each map."
        )
    return theirs


def _within(places: Iterable[Coord], steps: int, layout: Layout) -> set[Coord]:
    seen = edge = set(places) if steps else set()
    for _ in range(steps):
        edge = ring(edge, layout) - seen
        seen = seen | edge
    return seen
