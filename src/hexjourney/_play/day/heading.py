"""Exploring: the players choose where to go next."""

import math
from functools import partial

from hexjourney._model.world.coords import bearing, compass
from hexjourney._model.world.route import Route, cut, rerouted, spliced, tail_of
from hexjourney._play.day.activity import ARRIVING
from hexjourney._play.day.heading_choices import STAYING, barrier_to, locate_heading, read_heading
from hexjourney._play.day.journey import Belief
from hexjourney._play.day.map_reading import read_step_ahead
from hexjourney._play.day.progress import Ticks
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import FoundWay, Headed, Note


def choose_heading(today: Today) -> None:
    """This comes before the meal, because foraging goes by the day's first step."""
    journey = today.journey
    if journey.exploring and today.moving and (journey.reconsidering or needs_heading(today)):
        ask_heading(today)
        if today.progress.activity is ARRIVING:
            # They chose "finish", which at dawn costs no day. The date has already moved on.
            today.journey.day -= 1
            today.progress.report("calls off")


def needs_heading(today: Today) -> bool:
    """When lost, at the end of the route, or before a step that cannot be taken."""
    journey = today.journey
    if journey.lost:
        return True
    if journey.ticks_into_step:
        return False
    return not journey.has_step_ahead() or bool(barrier_to(today, *journey.believed_step()))


def wait_in_place(today: Today, until: Ticks) -> None:
    """Stand still until that time. Explorers who do so between steps get to think again."""
    today.progress.stand_still(until)
    journey = today.journey
    if journey.exploring and not journey.ticks_into_step and not today.quirks.keeps_heading:
        journey.reconsidering = True


def reconsider(today: Today) -> bool:
    """Ask explorers who have stood still for their heading again, and say whether it did."""
    journey = today.journey
    journey.reconsidering = asks = journey.reconsidering and journey.exploring
    if asks:
        ask_heading(today)
    return asks


def turn_back(today: Today, barrier: str) -> None:
    """The map has changed, and the next step can no longer be taken."""
    journey = today.journey
    if today.in_full:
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
    journey.reconsidering = False
    choice = _choice(today, route, here, keeps_on)
    if isinstance(choice, Route):
        # A route of no steps goes on into the hex that the party is partway into.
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


def _choice(today: Today, route: Route, here: int, keeps_on: bool) -> Route | str:
    """The route to take from hex `here`, or `"camp"` or `"finish"`."""
    if not today.resolver.asks:
        return tail_of(route, here) if keeps_on else "camp"
    place, progress = route.hexes[here], today.progress
    options, default, onward = (*compass(route.layout), *STAYING), "camp", ""
    if keeps_on:
        options, default, onward = (*options, "onward"), "onward", "go onward as planned, or "
    when = "" if today.moving and progress.marched < progress.allowance else " tomorrow"
    prompt = f"Which way from {place.at}{when}? Or {onward}camp, or finish the journey here."
    return today.resolver.decide(
        Decision("heading", "players", prompt, options, default, place),
        partial(read_heading, today, route, here, keeps_on),
        partial(locate_heading, route, here),
    )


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
    if today.in_full:
        today.log(FoundWay(today.journey.hex))
