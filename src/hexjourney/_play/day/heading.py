"""Exploring: the players choose where to go next."""

import math
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import bearing, compass
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route, check_same_map, cut, rerouted, spliced
from hexjourney._play.day.activity import ARRIVING
from hexjourney._play.day.journey import Belief
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import FoundWay, Headed


def choose_heading(today: Today) -> None:
    """This comes before the meal, because foraging goes by the day's first step."""
    if today.journey.exploring and today.moving and needs_heading(today):
        head_on(today)
        if today.progress.activity is ARRIVING:
            today.journey.day -= 1
            today.progress.report("calls off")


def needs_heading(today: Today) -> bool:
    """When lost, at the end of the route, or before a step that cannot be taken."""
    if today.journey.lost or today.journey.done:
        return today.journey.lost
    return today.journey.step == today.journey.route.steps or bool(
        today.journey.profile.barrier(today.journey.route, today.journey.step)
    )


def head_on(today: Today, *, afresh: bool = False) -> None:
    if afresh:
        today.journey.route = cut(today.journey.route, today.journey.here)
    route, here = today.journey.believed_place()
    choice: Route | str = "camp"
    if today.resolver.asks:
        place, options = route.hexes[here], (*compass(route.layout), "camp", "finish")
        when = "" if today.moving and today.progress.marched < today.progress.limit else " tomorrow"
        prompt = f"Which way from {place.at}{when}? Or camp, or finish the journey here."
        decision = Decision("heading", "players", prompt, options, "camp", place)
        choice = today.resolver.decide(decision, lambda it: _read(today, it, route, here))
    if isinstance(choice, Route):
        left, entered = (choice.hexes if choice.steps else route.hexes[here - 1 :])[:2]
        direction = bearing(left.at, entered.at, route.layout)
        today.log(Headed(today.progress.watch or 1, direction, choice.hexes[-1].at))
        _take(today, choice)
    elif choice == "finish":
        _finish(today)
    else:
        today.camp()


def _read(today: Today, choice: Any, route: Route, here: int) -> Route | str:
    if choice in ("camp", "finish"):
        return str(choice)
    place = route.hexes[here]
    hexes = choice.hexes if isinstance(choice, Route) else [choice] * isinstance(choice, Hex)
    if [it.at for it in hexes] == [place.at]:
        # A party that got lost partway into a hex can simply go on into it.
        if _partway(today):
            return Route([place], (), route.layout, route.hex_miles)
        raise HexjourneyError(f"The party is in {place.at} already. Go on, or 'camp' or 'finish'.")
    if isinstance(choice, Hex) and choice.at in place.at.neighbours(route.layout):
        choice = Route([place, choice], (), route.layout, route.hex_miles)
    if not isinstance(choice, Route) or not choice.steps or choice.hexes[0].at != place.at:
        raise HexjourneyError(
            f"{show(choice)} is no heading from {place.at}. Give a neighbouring Hex, a Route from "
            "there, 'camp' or 'finish'. For a direction or a label, pass world=."
        )
    check_same_map(route, choice)
    onward = spliced(Route([place]), 0, choice, rejoin=False)
    if obstacle := today.journey.profile.barrier(onward, 0):
        raise HexjourneyError(
            f"The party cannot head for {choice.hexes[1].at}: {obstacle}. Go another way."
        )
    return choice


def _partway(today: Today) -> bool:
    return bool(today.journey.belief.position % 1 if today.journey.belief else today.journey.done)


def _take(today: Today, onward: Route) -> None:
    if today.journey.belief is None:
        today.journey.route = spliced(today.journey.route, today.journey.here, onward, rejoin=False)
    else:
        belief = today.journey.belief
        known = math.ceil(belief.position)
        today.journey.route, believed = rerouted(
            today.journey.route, today.journey.here, belief.route, known, onward
        )
        today.journey.belief = Belief(believed, belief.position)


def _finish(today: Today) -> None:
    """Arrive here. A party partway through a step must still finish it."""
    route, here = today.journey.believed_place()
    today.journey.exploring = False
    if _partway(today):
        _take(today, Route([route.hexes[here]], (), route.layout, route.hex_miles))
        return
    if today.journey.lost:
        get_bearings(today)
    today.journey.route = cut(today.journey.route, today.journey.here)
    today.progress.report("arrives")


def get_bearings(today: Today) -> None:
    """A lost party learns where it is."""
    today.journey.lost, today.journey.belief = False, None
    if today.logging:
        today.log(FoundWay(today.journey.hex))
