"""Turning a direction or a label into hexes and ways, so that a save never needs the map."""

from typing import TYPE_CHECKING, Any

from hexjourney._model.checks import show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import compass_point
from hexjourney._model.world.hexes import Hex, terrain_of
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.events import GotLost

if TYPE_CHECKING:
    from hexjourney._play.decisions import Decision

STAYING = ("camp", "finish", "stay")
_UNMAPPED = Terrain("unmapped country", 0, 0, admits=())


def on_the_map(decision: "Decision", choice: Any, world: HexMap | None) -> Any:
    """A heading or a drift as a route on the map. Any other choice is left as it is."""
    here = decision.about.hex if isinstance(decision.about, GotLost) else decision.about
    if world is None or not isinstance(here, Hex) or choice in STAYING:
        return choice
    if isinstance(choice, Route):
        return _read_again(choice, world)
    if not isinstance(choice, str | tuple | list | Hex):
        return choice
    place: Any = choice
    if point := compass_point(choice):
        place = here.at.towards(point, world.layout)
        if place not in world:
            raise HexjourneyError(
                f"{show(choice)} leads off the map from {here.at}. Go another way."
            )
    # One message for both, so that trying a name does not tell players whether it is on the map.
    if place not in world or world.distance(here, place) > 1:
        raise HexjourneyError(
            f"{show(choice)} is not next to {here.at} on the map. "
            "Give a direction, a neighbour or a Route."
        )
    return world.route([here, place] if world.distance(here, place) else [here])


def _read_again(route: Route, world: HexMap) -> Route:
    """The true hexes of a route. Its first step must be on the map, and the rest is found out by
    walking, so a hex that the map lacks stays in the route as one that nobody can enter."""
    for place in route.hexes[:2]:
        terrain_of(world[place])
    known = [world._at.get(place.at) for place in route.hexes]
    pairs = zip(route.hexes, known, strict=True)
    return world._route([it if it and it.terrain else Hex(own.at, _UNMAPPED) for own, it in pairs])


def steps_from(place: Hex, world: HexMap) -> tuple[Route, ...]:
    return tuple(world.route([place, near]) for near in world.neighbours(place) if near.terrain)
