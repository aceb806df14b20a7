"""Reading a heading that the players give, and refusing one that cannot be taken."""

from functools import partial
from typing import Any

from hexjourney._model.checks import listing, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import Coord, bearing
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route, check_same_map, spliced, tail_of
from hexjourney._play.day.bearings import coord_of, not_a_neighbour, on_the_map, word_in
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.expedition import needs_the_map

STAYING = ("camp", "finish")


def barrier_to(today: Today, route: Route, step: int) -> str:
    """Why explorers cannot take a step. A ship may not use a port to cross the land."""
    profile = today.journey.profile
    in_port = step and profile.leg_of(route, step - 1).is_landing
    if in_port and not today.quirks.sails_across_land:
        came_from, heading_for = route.hexes[step - 1].at, route.hexes[step + 1].at
        if came_from.distance(heading_for, route.layout) > 1:
            return f"a ship leaves a port by the water that it came in by, at {came_from}"
    return profile.barrier(route, step)


def locate_heading(route: Route, here: int, choice: Any, world: HexMap) -> Any:
    if word_in(choice, "onward", *STAYING) or not isinstance(
        choice, Route | Hex | str | tuple | list
    ):
        return choice
    place = route.hexes[here]
    if isinstance(choice, str) and not coord_of(choice, place.at, world.layout):
        choice = _named(choice, route.hexes[: here + 1], world)
    return on_the_map(choice, place, world, partial(_refusal, route, here))


def _named(name: str, been: tuple[Hex, ...], world: HexMap) -> Hex:
    """The neighbour that players know by this name. One that they have not learnt is refused."""
    wanted, here = name.strip().casefold(), been[-1]
    for place in reversed(been):
        called = place.name and place.name.casefold() == wanted
        if called and here.at.distance(place.at, world.layout) <= 1:
            return place
    places = listing(world._find(name))
    raise not_a_neighbour(name, here, places and f"The map has that name at {places}.")


def _refusal(route: Route, here: int, to: Coord, reason: str) -> HexjourneyError:
    """Players get the same words whatever is in the way, since they may not be able to see it."""
    at = route.hexes[here].at
    way = f"go {bearing(at, to, route.layout)}" if to != at else "set out"
    return HexjourneyError(
        f"The party cannot {way} from {at}. Go another way.",
        for_gm=f"The party cannot head for {to}: {reason.rstrip('.')}.",
    )


def read_heading(today: Today, route: Route, here: int, keeps_on: bool, choice: Any) -> Route | str:
    if keeps_on and word_in(choice, "onward"):
        return tail_of(route, here)
    if word := word_in(choice, *STAYING):
        return word
    place = route.hexes[here]
    hexes = choice.hexes if isinstance(choice, Route) else [choice] * isinstance(choice, Hex)
    if [it.at for it in hexes] == [place.at]:
        # A party that got lost partway into a hex can simply go on into it.
        if today.journey.begun:
            return Route([place], (), route.layout, route.hex_miles)
        raise HexjourneyError(f"The party is in {place.at} already. Go on, or 'camp' or 'finish'.")
    if isinstance(choice, Hex) and choice.at in place.at.neighbours(route.layout):
        choice = Route([place, choice], (), route.layout, route.hex_miles)
    if not isinstance(choice, Route) or not choice.steps or choice.hexes[0].at != place.at:
        raise HexjourneyError(
            f"{show(choice)} is no heading from {place.at}. Give a neighbouring Hex, a Route from "
            "there, 'camp' or 'finish'. For a direction or a label, pass world=."
        )
    if choice.from_atlas:
        raise needs_the_map()
    check_same_map(route, choice)
    if obstacle := barrier_to(today, spliced(route, here, choice, rejoin=False), here):
        raise _refusal(route, here, choice.hexes[1].at, obstacle)
    return choice
