"""Moving a lost party off its course, in secret."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from hexjourney._model.checks import listing, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import NO_WAY, Hex, Ways
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route, spliced
from hexjourney._play.day.asking import ask
from hexjourney._play.day.bearings import coord_of, on_the_map, word_in
from hexjourney._play.day.journey import Belief, Journey
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Drifted, GotLost
from hexjourney._play.house_rules.blame import blamed

_PROMPT = "The party is lost. Give a neighbouring Hex to move it there in secret."


class Drift(NamedTuple):
    """A drift that a house rule has given."""

    rule: HouseRule
    direction: str


def go_astray(today: Today, drift: Drift | None) -> None:
    """The GM has the last word, and a house rule's drift is the default."""
    journey = today.journey
    around = today.resolver.look_around(journey.hex)
    step = None if drift is None else _as_ruled(journey, drift, around)
    if today.resolver.asks:
        if around is None:
            options = _labels_around(journey.hex.at, journey.route.layout)
        else:
            options = tuple(it.hexes[1].at.label for it in around if not _obstacle(journey, it))
        event = GotLost(today.progress.watch or 1, journey.hex)
        decision = Decision("drift", "GM", _PROMPT, options + ("stay",) * bool(step), step, event)
        read, locate = partial(_read, journey, around or ()), partial(_locate, journey.hex)
        step = ask(today, decision, read, locate)
    if step is not None:
        journey.belief = journey.belief or Belief(journey.route, journey.position)
        # The way back stays in the route until the party finds its way and can take a better one.
        here, loop = journey.here, _there_and_back(journey, step)
        journey.route = spliced(journey.route, here, loop, rejoin=True)
        journey.stand_at(here + 1)
        today.log(Drifted(journey.hex))


def _as_ruled(journey: Journey, drift: Drift, around: tuple[Route, ...] | None) -> Route | None:
    """Off the map or impassable, a house rule's drift leaves the party where it is."""
    with blamed(drift.rule, "lost"):
        if around is None:
            raise HexjourneyError("A drift needs the map. Pass world=.")
        target = journey.hex.at.towards(drift.direction, journey.route.layout)
    step = _step_to(target, around)
    return None if step is None or _obstacle(journey, step) else step


def _step_to(at: Coord | None, around: tuple[Route, ...]) -> Route | None:
    return next((step for step in around if step.hexes[1].at == at), None)


@lru_cache(maxsize=1024)
def _labels_around(at: Coord, layout: Layout) -> tuple[str, ...]:
    return tuple(near.label for near in at.neighbours(layout))


def _locate(here: Hex, choice: Any, world: HexMap) -> Any:
    if word_in(choice, "stay") or not isinstance(choice, Route | Hex | str | tuple | list):
        return choice
    if isinstance(choice, str) and not coord_of(choice, here.at, world.layout) and choice in world:
        choice = world[choice]
    return on_the_map(choice, here, world, lambda _, reason: HexjourneyError(reason))


def _read(journey: Journey, around: tuple[Route, ...], choice: Any) -> Route | None:
    if choice is None or word_in(choice, "stay"):
        return None
    here, layout = journey.hex, journey.route.layout
    near = here.at.neighbours(layout)
    step = choice
    if isinstance(choice, Hex) and choice.at in near:
        step = Route([here, choice], [_ways_to(journey, choice.at)], layout)
    elif isinstance(choice, str):
        step = _step_to(coord_of(choice, here.at, layout), around)
    if not isinstance(step, Route) or step.steps != 1 or step.hexes[0].at != here.at:
        raise HexjourneyError(
            f"The GM cannot drift the party to {show(choice)}. Give the Hex at one of "
            f"{listing(near)}, or pass world= and give its label or direction. "
            "None leaves the party where it is."
        )
    if obstacle := _obstacle(journey, step):
        raise HexjourneyError(
            f"The party cannot drift to {step.hexes[1]} and come back: {obstacle}. "
            "Choose another neighbour, or None."
        )
    return step


def _ways_to(journey: Journey, at: Coord) -> Ways:
    """With no map, only the route itself knows of any way to a neighbour."""
    route, here = journey.route, journey.here
    for step, other in ((here, here + 1), (here - 1, here - 1)):
        if 0 <= step < route.steps and route.hexes[other].at == at:
            return route.ways[step]
    return NO_WAY


def _there_and_back(journey: Journey, step: Route) -> Route:
    return Route([journey.hex, step.hexes[1], journey.hex], step.ways * 2, journey.route.layout)


def _obstacle(journey: Journey, step: Route) -> str:
    loop, profile = _there_and_back(journey, step), journey.profile
    return profile.leg_of(loop, 0).obstacle or profile.leg_of(loop, 1).obstacle
