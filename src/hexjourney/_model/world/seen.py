"""Hexes and routes as players know them."""

from hexjourney._model.values import revised
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS, Terrain


def known_route(route: Route, here: int, exploring: bool) -> Route:
    """Players know each terrain ahead and the destination's name. Explorers know neither."""
    end = here if exploring else route.steps
    named = {place.at for place in route.hexes[: here + 1]}
    if not route.hexes[end].secret:
        named.add(route.hexes[end].at)
    hexes, last_open = [], None
    for place in route.hexes[: end + 1]:
        hexes.append(entered(place) if place.at in named else glimpsed(place, last_open))
        last_open = last_open if place.secret else place.terrain
    # It is as sound as the true route, so it is not checked again.
    return revised(route, hexes=tuple(hexes), ways=route.ways[:end])


def entered(place: Hex) -> Hex:
    """A hex as those who have been there know it."""
    hidden = place.features or place.secret or place.aliases or place.words or place.key
    if hidden or place.cover or place.river:
        return Hex(place.at, place.terrain, place.name, site=place.site)
    return place


def glimpsed(place: Hex, otherwise: Terrain | None = None) -> Hex:
    """A hex as it looks from afar: its terrain, or a secret one's cover."""
    if place.secret:
        return Hex(place.at, place.cover or otherwise or TERRAINS["grassland"])
    return Hex(place.at, place.terrain) if place.name or place.site else entered(place)
