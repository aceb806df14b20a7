"""Maps and routes."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any, get_args

from attrs import evolve
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.units import Unit
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import NO_WAY, Feature, Hex, Way, Ways, terrain_of, to_ways
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.pace import obstacle
from hexjourney._play.expedition.profile import Profile
from hexjourney.strategies._given import Given, rarely, take

_EASIEST_FIRST = sorted(
    TERRAINS.values(), key=lambda land: (land.name != "grassland", land.navigation_dc)
)


_PLACE_NAMES = ("Ashby", "Brock Hollow", "Caer Dun", "Kastan-ür", "Mill & <Weir>")
_SITES = ("village", "town", "castle", "ruin")
_ANYONE = Party([Unit.pc("Anyone", 1)])


def _hex(draw: DrawFn, lands: Sequence[Terrain], names: bool, secrets: bool) -> Hex:
    features = (Feature("Hidden shrine", draw(st.integers(5, 20))),) if rarely(draw) else ()
    place = Hex(Coord(1, 1), draw(st.sampled_from(lands)), features=features)
    if names and draw(st.booleans()):
        name = draw(st.sampled_from(_PLACE_NAMES))
        place = evolve(place, name=name, site=draw(st.sampled_from(("", *_SITES))))
    if secrets and draw(st.integers(0, 2)) == 2:
        place = evolve(place, secret=True, cover=draw(st.none() | st.sampled_from(lands)))
    return place


def _placed(place: Hex, at: Coord) -> Hex:
    """The label makes it the only hex of its name, so that a map can be indexed by that."""
    return evolve(place, at=at, name=place.name and f"{place.name} {at}")


def _lands(terrains: Sequence[Terrain | str] | None) -> list[Terrain]:
    return _EASIEST_FIRST if terrains is None else [to_terrain(land) for land in terrains]


@st.composite
def maps(
    draw: DrawFn,
    *,
    max_columns: int = 5,
    max_rows: int = 5,
    terrains: Sequence[Terrain | str] | None = None,
    layout: Given[Layout] | None = None,
    names: bool = False,
    secrets: bool = False,
) -> HexMap:
    """Generate rectangular maps that start at 0101, with some ways and hidden features.

    With `names`, some hexes have a name and a site. With `secrets`, some are secret.
    """
    shape: Any = take(draw, layout, st.sampled_from(get_args(Layout)))
    columns, rows = draw(st.integers(1, max_columns)), draw(st.integers(1, max_rows))
    coords = [Coord(c + 1, r + 1) for c in range(columns) for r in range(rows)]
    hexes = [_placed(_hex(draw, _lands(terrains), names, secrets), at) for at in coords]
    pairs = [(a, b) for a in coords for b in a.neighbours(shape) if a < b and b in coords]
    joins = st.lists(st.sampled_from(pairs), max_size=len(coords)) if pairs else st.just([])
    ways: dict[str, Any] = {name: draw(joins) for name in FIELD_OF_WAY.values()}
    return HexMap(hexes, **ways, layout=shape)


@st.composite
def routes(
    draw: DrawFn,
    *,
    party: Party | None = None,
    rules: Rules = STANDARD,
    terrains: Sequence[Terrain | str] | None = None,
    min_steps: int = 1,
    max_steps: int = 12,
    names: bool = False,
    secrets: bool = False,
) -> Route:
    """Generate routes that wander eastwards, along and across rivers.

    If you pass a `party`, it can take every route at any pace under the given `rules`. `names` and
    `secrets` are the same as for `maps`.
    """
    layout = draw(st.sampled_from(get_args(Layout)))
    lands = [it for it in _lands(terrains) if has_checks(party or _ANYONE, rules, it)]
    # Each choice of way with the terrains that it opens, so that no draw is thrown away.
    opened = {
        on: [it for it in lands if not (party and bars(party, rules, it, on))]
        for on in (NO_WAY, *map(to_ways, get_args(Way)))
    }
    usable = [on for on, open_lands in opened.items() if open_lands]
    assume(usable)
    hexes = [_placed(_hex(draw, lands, names, secrets=False), Coord(1, 1))]
    # Steps are drawn as a list, so that shrinking can take one out of the middle.
    step = _steps(opened, usable[:1] * 3 + usable, names, secrets)
    steps = draw(st.lists(step, min_size=min_steps, max_size=max_steps))
    ways: list[Ways] = []
    for on, place, turn, crosses_river in steps:
        here = hexes[-1].at
        # A bridge has two ends, so that the party can come back the same way.
        if party and ways and bars(party, rules, terrain_of(hexes[-1]), on):
            on |= ways[-1]
        ways.append(on)
        onward = [at for at in here.neighbours(layout) if at.column > here.column]
        hexes.append(_placed(evolve(place, river=crosses_river), onward[turn % len(onward)]))
        if "river" in on:
            hexes[-2:] = [evolve(it, river=True) for it in hexes[-2:]]
    return Route(hexes, ways, layout)


@st.composite
def _steps(
    draw: DrawFn, opened: dict[Ways, list[Terrain]], ways: list[Ways], names: bool, secrets: bool
) -> tuple[Ways, Hex, int, bool]:
    on = draw(st.sampled_from(ways))
    return on, _hex(draw, opened[on], names, secrets), draw(st.integers(0, 5)), rarely(draw)


def bars(party: Party, rules: Rules, land: Terrain, ways: Ways) -> bool:
    return bool(obstacle(party, rules.terrain(land), ways, in_miles=True))


def has_checks(party: Party, rules: Rules, land: Terrain) -> bool:
    """Rules can give a terrain an encounter die that is too small, and then nobody can be there."""
    if not (rules.terrains or land.encounter_die):
        return True
    profile = Profile(party, evolve(rules, cr_by_level=()), None, False, None, False)
    try:
        profile.checks_in(land)
    except HexjourneyError:
        return False
    return True


def map_around(trip: Expedition, lands: Iterable[Terrain], like: Hex | None = None) -> HexMap:
    """The trip's route, and a ring to drift into that has each of those terrains in turn."""
    route = trip.route
    own = {land.name: land for land in route.terrains}
    usable = [own.get(it.name, it) for it in lands]
    usable = [it for it in usable if has_checks(trip.party, trip.rules, it)] or [route.terrains[0]]
    hexes = {place.at: place for place in route.hexes}
    ring = {near for at in hexes for near in at.neighbours(route.layout)} - hexes.keys()
    for at, land in zip(sorted(ring), cycle(usable)):
        hexes[at] = evolve(like, at=at, terrain=land) if like else Hex(at, land)
    return HexMap(hexes.values(), layout=route.layout, hex_miles=route.hex_miles)
