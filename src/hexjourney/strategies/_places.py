"""Maps and routes."""

from collections.abc import Sequence
from typing import Any, get_args

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import NO_WAY, Feature, Hex, Way, Ways, to_ways
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney._play.pace import obstacle
from hexjourney.strategies._given import Given, rarely, take

_EASIEST_FIRST = sorted(
    TERRAINS.values(), key=lambda land: (land.name != "grassland", land.navigation_dc)
)


def _hex(draw: DrawFn, at: Coord, lands: Sequence[Terrain]) -> Hex:
    features = (Feature("Hidden shrine", draw(st.integers(5, 20))),) if rarely(draw) else ()
    return Hex(at, draw(st.sampled_from(lands)), features=features)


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
) -> HexMap:
    """Whole rectangular maps from 0101, with some ways."""
    shape: Any = take(draw, layout, st.sampled_from(get_args(Layout)))
    columns, rows = draw(st.integers(1, max_columns)), draw(st.integers(1, max_rows))
    coords = [Coord(c + 1, r + 1) for c in range(columns) for r in range(rows)]
    hexes = [_hex(draw, at, _lands(terrains)) for at in coords]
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
) -> Route:
    """Routes that wander eastwards. With a `party`, only ones that it can take at any pace
    under those `rules`.
    """
    layout = draw(st.sampled_from(get_args(Layout)))
    lands = _lands(terrains)
    hexes, ways = [_hex(draw, Coord(1, 1), lands)], []
    # Each choice of way with the terrains that it opens, so that no draw is thrown away.
    opened = {
        on: [it for it in lands if not (party and bars(party, rules, it, on))]
        for on in (NO_WAY, *map(to_ways, get_args(Way)))
    }
    usable = [on for on, open_lands in opened.items() if open_lands]
    assume(usable)
    for _ in range(draw(st.integers(min_steps, max_steps))):
        here = hexes[-1].at
        onward = [at for at in here.neighbours(layout) if at.column > here.column]
        ways.append(draw(st.sampled_from(usable[:1] * 3 + usable)))
        hexes.append(_hex(draw, draw(st.sampled_from(onward)), opened[ways[-1]]))
    return Route(hexes, ways, layout)


def bars(party: Party, rules: Rules, land: Terrain, ways: Ways) -> bool:
    return bool(obstacle(party, rules.terrain(land), ways, in_miles=True))
