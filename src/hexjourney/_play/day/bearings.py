"""Putting a direction, a label or a name on the map, for a heading or a drift."""

from collections.abc import Callable
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import Coord, Layout, compass_point, is_label
from hexjourney._model.world.hexes import Hex, terrain_of
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain

_UNMAPPED = Terrain("unmapped country", 0, 0, admits=())


def word_in(choice: Any, *words: str) -> str:
    """The one of these words that a choice is, in any letter case, or `""`."""
    word = choice.strip().casefold() if isinstance(choice, str) else ""
    return word if word in words else ""


def coord_of(choice: Any, here: Coord, layout: Layout) -> Coord | None:
    """Where a direction, a label, a pair or a `Hex` points. `None` for anything else."""
    if isinstance(choice, Hex):
        return choice.at
    if point := compass_point(choice):
        return here.towards(point, layout)
    is_place = isinstance(choice, tuple | list) or (isinstance(choice, str) and is_label(choice))
    return Coord.of(choice) if is_place else None


def on_the_map(
    choice: Any, here: Hex, world: HexMap, refusal: Callable[[Coord, str], HexjourneyError]
) -> Route:
    """A choice as the route that the map has for it.

    Args:
        choice: A route, or anything that `coord_of` takes.
        here: Where it starts.
        world: The map.
        refusal: Makes the error for a neighbour that the map lacks, from the GM's reason.
    """
    if isinstance(choice, Route):
        hexes = choice.hexes
    else:
        at = coord_of(choice, here.at, world.layout)
        if at is None or here.at.distance(at, world.layout) > 1:
            raise not_a_neighbour(choice, here)
        hexes = (here,) if at == here.at else (here, Hex(at, _UNMAPPED))
    if hexes[0].at != here.at:
        return choice  # type: ignore[no-any-return]
    for place in hexes[:2]:
        try:
            terrain_of(world[place])
        except HexjourneyError as error:
            raise refusal(place.at, str(error)) from None
    # The rest is found out by walking, so a hex that the map lacks is one that nobody can enter.
    pairs = ((own, world._at.get(own.at)) for own in hexes)
    return world._route([it if it and it.terrain else Hex(own.at, _UNMAPPED) for own, it in pairs])


def not_a_neighbour(choice: Any, here: Hex, for_gm: str = "") -> HexjourneyError:
    message = f"{show(choice)} is not next to {here.at}. Give a direction, a neighbour or a Route."
    return HexjourneyError(message, for_gm=f"{message} {for_gm}".strip())
