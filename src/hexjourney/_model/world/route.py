"""The planned way from one hex to another."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    POSITIVE,
    Number,
    each_is,
    field_is,
    instance,
    one_of,
    to_optional_fraction,
    to_tuple,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import amended, counted
from hexjourney._model.world.coords import DIRECTIONS, Coord, Layout, Place, steps_between, to_axial
from hexjourney._model.world.hexes import NO_WAY, Hex, Way, Ways, terrain_of, to_ways
from hexjourney._model.world.terrain import Terrain, by_name

StepKind = tuple[str, str, Ways]
"""All that the rules need of a step: the terrains left and entered, and the ways."""


def _ways(steps: Iterable[Any]) -> tuple[Ways, ...]:
    return tuple(map(to_ways, to_tuple(steps)))


@frozen(repr=False, slots=False)
class Route:
    """A chain of neighbouring hexes, start first.

    Get one from `plan_route`, `HexMap.route`, `HexMap.trace` or `Route.from_terrains`.

    Attributes:
        hexes: Every hex, the start included.
        ways: For each step, the set of ways that join its two hexes.
        layout: How the map's columns or rows are shifted.
        hex_miles: The width of a hex. `None` leaves it to `Rules.hex_miles`.
    """

    hexes: tuple[Hex, ...] = field(converter=to_tuple, validator=each_is(instance, Hex))
    ways: tuple[Ways, ...] = field(default=(), converter=_ways)
    layout: Layout = field(default="even-q", validator=field_is(one_of, Layout))
    hex_miles: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(POSITIVE)
    )

    def __attrs_post_init__(self) -> None:
        if not self.hexes:
            raise HexjourneyError("The route is empty. Give it at least its starting hex.")
        steps = len(self.hexes) - 1
        if not self.ways:
            object.__setattr__(self, "ways", (NO_WAY,) * steps)
        if len(self.ways) != steps:
            raise HexjourneyError(
                f"The route has {counted(steps, 'step')} and ways for {len(self.ways)}. "
                "Give one entry for each step, with None where there is no way."
            )
        by_name(self.terrains)
        axial = [to_axial(place.at, self.layout) for place in self.hexes]
        for step, ((aq, ar), (bq, br)) in enumerate(pairwise(axial)):
            if (bq - aq, br - ar) not in DIRECTIONS:
                left, entered = self.hexes[step : step + 2]
                apart = steps_between(left.at, entered.at, self.layout)
                raise HexjourneyError(
                    f"The route has a gap: {left.at} and {entered.at} are {apart} steps apart "
                    f"in the {self.layout} layout. List each hex between them, or let "
                    "HexMap.trace or plan_route fill them in."
                    if apart
                    else f"The route names {left.at} twice running. Leave one out."
                )

    @classmethod
    def from_terrains(
        cls,
        terrains: Iterable[Terrain | str],
        *,
        ways: Way | Iterable[Way | Iterable[Way] | None] | None = None,
        hex_miles: Number | None = None,
        start: Place = "0101",
    ) -> "Route":
        """A route with no map. The first terrain is the start, and the hexes run east.

        `ways` is one way for every step, such as `"road"`, or an entry for each step.
        """
        column, row = Coord.of(start)
        hexes = [Hex((column + i, row), terrain) for i, terrain in enumerate(to_tuple(terrains))]
        steps = [ways] * (len(hexes) - 1) if ways is None or isinstance(ways, str) else ways
        return cls(hexes, steps, hex_miles=hex_miles)

    @property
    def steps(self) -> int:
        """How many hexes the route enters."""
        return len(self.ways)

    @cached_property
    def terrains(self) -> tuple[Terrain, ...]:
        """The terrain of each hex."""
        return tuple(map(terrain_of, self.hexes))

    @cached_property
    def _last_of_each_kind(self) -> dict[StepKind, int]:
        names = [terrain.name for terrain in self.terrains]
        kinds = zip(names, names[1:], self.ways, strict=False)
        return {kind: step for step, kind in enumerate(kinds)}

    def __repr__(self) -> str:
        return f"<Route {self.hexes[0].at} to {self.hexes[-1].at}, {counted(self.steps, 'step')}>"

    def _repr_svg_(self) -> str:
        from hexjourney.render import map_svg

        return map_svg(None, self, audience="players")


def sample_steps(route: Route, first: int) -> list[int]:
    """One step of each kind from `first` on, so that checking a long route stays cheap."""
    return sorted(step for step in route._last_of_each_kind.values() if step >= first)


def spliced(route: Route, at: int, detour: Route, *, rejoin: bool) -> Route:
    """`route` as far as its hex `at`, then `detour`, then the rest if it is to rejoin."""
    by_name([*detour.terrains, *(route.terrains[i] for i in _one_of_each_terrain(route))])
    rest = at if rejoin else route.steps
    joined = amended(
        route,
        hexes=route.hexes[: at + 1] + detour.hexes[1:] + route.hexes[rest + 1 :],
        terrains=route.terrains[: at + 1] + detour.terrains[1:] + route.terrains[rest + 1 :],
        ways=route.ways[:at] + detour.ways + route.ways[rest:],
    )
    if rejoin:
        kinds = {kind: step + at for kind, step in detour._last_of_each_kind.items()}
        for kind, step in route._last_of_each_kind.items():
            kinds[kind] = max(step + detour.steps * (step >= at), kinds.get(kind, 0))
        joined.__dict__["_last_of_each_kind"] = kinds
    else:
        joined.__dict__.pop("_last_of_each_kind", None)
    return joined


def _one_of_each_terrain(route: Route) -> list[int]:
    return [0, *(step + 1 for step in route._last_of_each_kind.values())]


def retraced(route: Route, start: int, end: int) -> Route:
    """The way back from hex `start` of a route to its earlier hex `end`, without its loops."""
    first_visit = {route.hexes[i].at: i for i in range(start, end - 1, -1)}
    hexes, ways = [route.hexes[start]], []
    while (start := first_visit[route.hexes[start].at]) > end:
        start -= 1
        hexes.append(route.hexes[start])
        ways.append(route.ways[start])
    return Route(hexes, ways, route.layout, route.hex_miles)
