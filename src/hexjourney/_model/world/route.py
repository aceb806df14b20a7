"""The planned way from one hex to another."""

from collections.abc import Container, Iterable
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    FLAG,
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
from hexjourney._model.values import amended, counted, revised
from hexjourney._model.world.coords import DIRECTIONS, Coord, Layout, Place, steps_between, to_axial
from hexjourney._model.world.hexes import NO_WAY, Hex, Way, Ways, terrain_of, to_ways
from hexjourney._model.world.terrain import Terrain, by_name

StepKind = tuple[str, str, Ways, bool]
"""All that the rules need of a step: the terrains left and entered, the ways, and any river."""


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
        from_atlas: Whether it was planned on an `Atlas`. Such a route has none of the GM's
            secrets, so it can be played only with `world=`.
    """

    hexes: tuple[Hex, ...] = field(converter=to_tuple, validator=each_is(instance, Hex))
    ways: tuple[Ways, ...] = field(default=(), converter=_ways)
    layout: Layout = field(default="even-q", validator=field_is(one_of, Layout))
    hex_miles: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(POSITIVE)
    )
    from_atlas: bool = field(default=False, validator=FLAG, eq=False)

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
        """Build a route without a map. The first terrain is the start, and the hexes run east.

        `ways` is either one way for the whole route, such as `"road"`, or a list with an entry for
        each step.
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
    def _kinds(self) -> tuple[StepKind, ...]:
        return _kinds(self.hexes, self.ways)

    @cached_property
    def _lands(self) -> tuple[Terrain, ...]:
        return tuple(by_name(self.terrains).values())

    def __repr__(self) -> str:
        return f"<Route {self.hexes[0].at} to {self.hexes[-1].at}, {counted(self.steps, 'step')}>"

    def _repr_svg_(self) -> str:
        from hexjourney.render import map_svg

        return map_svg(None, self, audience="players")


def _kinds(hexes: tuple[Hex, ...], ways: tuple[Ways, ...]) -> tuple[StepKind, ...]:
    names, rivers = [terrain_of(it).name for it in hexes], [it.river for it in hexes[1:]]
    return tuple(zip(names, names[1:], ways, rivers, strict=False))


def spliced(route: Route, at: int, detour: Route, *, rejoin: bool) -> Route:
    """`route` as far as its hex `at`, then `detour`, then the rest if it is to rejoin."""
    rest = at if rejoin else route.steps
    kinds = _kinds((route.hexes[at], *detour.hexes[1:]), detour.ways)
    return amended(
        route,
        hexes=route.hexes[: at + 1] + detour.hexes[1:] + route.hexes[rest + 1 :],
        terrains=route.terrains[: at + 1] + detour.terrains[1:] + route.terrains[rest + 1 :],
        ways=route.ways[:at] + detour.ways + route.ways[rest:],
        from_atlas=detour.from_atlas or (route.from_atlas and rejoin),
        _kinds=route._kinds[:at] + kinds + route._kinds[rest:],
        _lands=tuple(by_name(route._lands + detour._lands).values()),
    )


def overlaid(route: Route, at: int, part: Route) -> Route:
    """`route` with `part` in the place of the same hexes, which start at its hex `at`."""
    end = at + part.steps
    hexes = route.hexes[:at] + part.hexes + route.hexes[end + 1 :]
    ways = route.ways[:at] + part.ways + route.ways[end:]
    # The steps into and out of the part change too.
    first, last = max(at - 1, 0), end + 1
    kinds = _kinds(hexes[first : last + 1], ways[first:last])
    return amended(
        route,
        hexes=hexes,
        terrains=route.terrains[:at] + part.terrains + route.terrains[end + 1 :],
        ways=ways,
        _kinds=route._kinds[:first] + kinds + route._kinds[last:],
        _lands=tuple(by_name(route._lands + part._lands).values()),
    )


def cut(route: Route, at: int) -> Route:
    """`route` as far as its hex `at`."""
    return spliced(route, at, Route(route.hexes[at : at + 1]), rejoin=False)


def tail_of(route: Route, at: int) -> Route:
    """`route` from its hex `at` on."""
    return revised(route, hexes=route.hexes[at:], ways=route.ways[at:])


def rerouted(
    route: Route, here: int, believed: Route, known: int, onward: Route
) -> tuple[Route, Route]:
    """The true and the believed route of a party that has drifted, once it plans to go `onward`
    from where it thinks it is. The true one leads back there first."""
    back = retraced(route, here, known)
    whole_way = spliced(back, back.steps, onward, rejoin=False)
    return spliced(route, here, whole_way, rejoin=False), spliced(
        believed, known, onward, rejoin=False
    )


def check_same_map(old: Route, new: Route) -> None:
    if (new.layout, new.hex_miles) != (old.layout, old.hex_miles):
        raise HexjourneyError(
            f"The new route is {new.layout} with hex_miles={new.hex_miles}, and the old "
            f"is {old.layout} with {old.hex_miles}. Take both from one map."
        )


def uncovered(route: Route, places: Container[Coord]) -> Route:
    """The route once the terrain of these secret hexes has come to light, and so is their cover."""
    hexes = [evolve(it, cover=it.terrain) if it.at in places else it for it in route.hexes]
    return amended(route, hexes=tuple(hexes))


def retraced(route: Route, start: int, end: int) -> Route:
    """The way back from hex `start` of a route to its earlier hex `end`, without its loops."""
    first_visit = {route.hexes[i].at: i for i in range(start, end - 1, -1)}
    hexes, ways = [route.hexes[start]], []
    while (start := first_visit[route.hexes[start].at]) > end:
        start -= 1
        hexes.append(route.hexes[start])
        ways.append(route.ways[start])
    return Route(hexes, ways, route.layout, route.hex_miles)
