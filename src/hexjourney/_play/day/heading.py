"""Exploring: the players choose where to go next."""

import math
from functools import partial
from typing import Any

from hexjourney._model.checks import listing, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import Coord, bearing, compass
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route, check_same_map, cut, rerouted, spliced, tail_of
from hexjourney._play.day.activity import ARRIVING
from hexjourney._play.day.bearings import coord_of, not_a_neighbour, on_the_map, word_in
from hexjourney._play.day.journey import Belief
from hexjourney._play.day.map_reading import read_step_ahead
from hexjourney._play.day.progress import Ticks
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import FoundWay, Headed, Note
from hexjourney._play.expedition.expedition import needs_the_map

_STAYING = ("camp", "finish")


def choose_heading(today: Today) -> None:
    """This comes before the meal, because foraging goes by the day's first step."""
    journey = today.journey
    if journey.exploring and today.moving and (journey.reconsidering or needs_heading(today)):
        ask_heading(today)
        if today.progress.activity is ARRIVING:
            today.journey.day -= 1
            today.progress.report("calls off")


def needs_heading(today: Today) -> bool:
    """When lost, at the end of the route, or before a step that cannot be taken."""
    journey = today.journey
    if journey.lost or journey.done:
        return journey.lost
    return not journey.has_step_ahead() or bool(_barrier(today, *journey.believed_step()))


def wait_in_place(today: Today, until: Ticks) -> None:
    """Stand still until that time. Explorers who do so between steps get to think again."""
    today.progress.stand_still(until)
    journey = today.journey
    if journey.exploring and not journey.done and not today.quirks.keeps_heading:
        journey.reconsidering = True


def reconsider(today: Today) -> bool:
    """Ask explorers who have stood still for their heading again, and say whether it did."""
    if asked := today.journey.reconsidering and today.journey.exploring:
        ask_heading(today)
    today.journey.reconsidering = False
    return asked


def _barrier(today: Today, route: Route, step: int) -> str:
    """Why explorers cannot take a step. A ship may not use a port to cross the land."""
    profile = today.journey.profile
    in_port = step and profile.leg_of(route, step - 1).is_landing
    if in_port and not today.quirks.sails_across_land:
        came_from, heading_for = route.hexes[step - 1].at, route.hexes[step + 1].at
        if came_from.distance(heading_for, route.layout) > 1:
            return f"a ship leaves a port by the water that it came in by, at {came_from}"
    return profile.barrier(route, step)


def turn_back(today: Today, barrier: str) -> None:
    """The map has changed, and the next step can no longer be taken."""
    journey = today.journey
    if today.logging:
        route, step = journey.believed_step()
        left, barred = route.hexes[step : step + 2]
        way = bearing(left.at, barred.at, route.layout)
        today.log(Note("route", f"The party cannot go {way} from {left.at}."))
        today.log(Note("route", f"The way into {barred} is barred: {barrier}.", secret=True))
    if journey.exploring:
        ask_heading(today)
    else:
        today.halt()


def ask_heading(today: Today) -> None:
    """Ask the players which way to go, and put their choice into effect."""
    journey = today.journey
    route, here = journey.believed_place()
    # Those who are only thinking again keep to their route unless they say otherwise.
    keeps_on = journey.reconsidering and not needs_heading(today)
    choice: Route | str = tail_of(route, here) if keeps_on else "camp"
    journey.reconsidering = False
    if today.resolver.asks:
        place, options = (
            route.hexes[here],
            (*compass(route.layout), *_STAYING, *["onward"] * keeps_on),
        )
        when = "" if today.moving and today.progress.marched < today.progress.limit else " tomorrow"
        onward = "go onward as planned, or " * keeps_on
        prompt = f"Which way from {place.at}{when}? Or {onward}camp, or finish the journey here."
        decision = Decision(
            "heading", "players", prompt, options, "onward" if keeps_on else choice, place
        )
        read, locate = partial(_read, today, route, here, keeps_on), partial(_locate, route, here)
        choice = today.resolver.decide(decision, read, locate)
    if isinstance(choice, Route):
        left, entered = (choice.hexes if choice.steps else route.hexes[here - 1 :])[:2]
        direction = bearing(left.at, entered.at, route.layout)
        today.log(Headed(today.progress.watch or 1, direction, choice.hexes[-1].at))
        _take(today, choice)
        if today.reads_map:
            read_step_ahead(today)
    elif choice == "finish":
        _finish(today)
    else:
        journey.reconsidering = keeps_on
        today.camp()


def _locate(route: Route, here: int, choice: Any, world: HexMap) -> Any:
    if word_in(choice, "onward", *_STAYING) or not isinstance(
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


def _read(today: Today, route: Route, here: int, keeps_on: bool, choice: Any) -> Route | str:
    if keeps_on and word_in(choice, "onward"):
        return tail_of(route, here)
    if word := word_in(choice, *_STAYING):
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
    if obstacle := _barrier(today, spliced(route, here, choice, rejoin=False), here):
        raise _refusal(route, here, choice.hexes[1].at, obstacle)
    return choice


def _take(today: Today, onward: Route) -> None:
    journey = today.journey
    if (belief := journey.belief) is None:
        journey.route = spliced(journey.route, journey.here, onward, rejoin=False)
    else:
        known = math.ceil(belief.position)
        journey.route, believed = rerouted(journey.route, journey.here, belief.route, known, onward)
        journey.belief = Belief(believed, belief.position)
    journey.rejoin_limit = None


def _finish(today: Today) -> None:
    """Arrive here. A party partway through a step must still finish it."""
    journey = today.journey
    route, here = journey.believed_place()
    journey.exploring = False
    if journey.begun:
        _take(today, Route([route.hexes[here]], (), route.layout, route.hex_miles))
        return
    if journey.lost:
        get_bearings(today)
    journey.route = cut(journey.route, journey.here)
    today.progress.report("arrives")


def get_bearings(today: Today) -> None:
    """A lost party learns where it is."""
    today.journey.lost, today.journey.belief = False, None
    if today.logging:
        today.log(FoundWay(today.journey.hex))
