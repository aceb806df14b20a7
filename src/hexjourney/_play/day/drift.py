"""Moving a lost party off its course, in secret."""

from functools import lru_cache
from typing import Any

from hexjourney._model.checks import listing, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import Coord, Layout, compass_point, is_label
from hexjourney._model.world.hexes import NO_WAY, Hex, Ways
from hexjourney._model.world.route import Route, spliced
from hexjourney._play.day.asking import ask
from hexjourney._play.day.journey import Belief
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Drifted, GotLost
from hexjourney._play.house_rules.blame import blamed
from hexjourney._play.house_rules.moments import Drift

_PROMPT = "The party is lost. Give a neighbouring Hex to move it there in secret."


def go_astray(today: Today, drift: Drift | None) -> None:
    """The GM has the last word, and a house rule's drift is the default."""
    around = today.resolver.look_around(today.journey.hex)
    step = None if drift is None else _as_ruled(today, drift, around)
    if today.resolver.asks:
        if around is None:
            options = _labels_around(today.journey.hex.at, today.journey.route.layout)
        else:
            options = tuple(it.hexes[1].at.label for it in around if not _obstacle(today, it))
        event = GotLost(today.progress.watch, today.journey.hex)
        decision = Decision("drift", "GM", _PROMPT, options + ("stay",) * bool(step), step, event)
        step = ask(today, decision, lambda choice: _read(today, choice, around or ()))
    if step is not None:
        today.journey.belief = today.journey.belief or Belief(
            today.journey.route, today.journey.position
        )
        here = today.journey.here
        today.journey.route = spliced(
            today.journey.route, here, _there_and_back(today, step), rejoin=True
        )
        today.journey.stand_at(here + 1)
        today.log(Drifted(today.journey.hex))


def _as_ruled(today: Today, drift: Drift, around: tuple[Route, ...] | None) -> Route | None:
    """Off the map or impassable, a house rule's drift leaves the party where it is."""
    with blamed(drift.rule, "lost"):
        if around is None:
            raise HexjourneyError("A drift needs the map. Pass world=.")
        target = today.journey.hex.at.towards(drift.direction, today.journey.route.layout)
    step = _step_to(target, around)
    return None if step is None or _obstacle(today, step) else step


def _step_to(at: Coord, around: tuple[Route, ...]) -> Route | None:
    return next((step for step in around if step.hexes[1].at == at), None)


@lru_cache(maxsize=1024)
def _labels_around(at: Coord, layout: Layout) -> tuple[str, ...]:
    return tuple(near.label for near in at.neighbours(layout))


def _read(today: Today, choice: Any, around: tuple[Route, ...]) -> Route | None:
    if choice is None or choice == "stay":
        return None
    here, layout = today.journey.hex, today.journey.route.layout
    near = here.at.neighbours(layout)
    step = choice
    if isinstance(choice, Hex) and choice.at in near:
        step = Route([here, choice], [_ways_to(today, choice.at)], layout)
    elif isinstance(choice, str) and (compass_point(choice) or is_label(choice)):
        at = here.at.towards(choice, layout) if compass_point(choice) else Coord.of(choice)
        step = _step_to(at, around)
    if not isinstance(step, Route) or step.steps != 1 or step.hexes[0].at != here.at:
        raise HexjourneyError(
            f"The GM cannot drift the party to {show(choice)}. Give the Hex at one of "
            f"{listing(near)}, or pass world= and give its label or direction. "
            "None leaves the party where it is."
        )
    if obstacle := _obstacle(today, step):
        raise HexjourneyError(
            f"The party cannot drift to {step.hexes[1]} and come back: {obstacle}. "
            "Choose another neighbour, or None."
        )
    return step


def _ways_to(today: Today, at: Coord) -> Ways:
    """With no map, only the route itself knows of any way to a neighbour."""
    route, here = today.journey.route, today.journey.here
    for step, other in ((here, here + 1), (here - 1, here - 1)):
        if 0 <= step < route.steps and route.hexes[other].at == at:
            return route.ways[step]
    return NO_WAY


def _there_and_back(today: Today, step: Route) -> Route:
    return Route(
        [today.journey.hex, step.hexes[1], today.journey.hex],
        step.ways * 2,
        today.journey.route.layout,
    )


def _obstacle(today: Today, step: Route) -> str:
    loop = _there_and_back(today, step)
    return (
        today.journey.profile.leg_of(loop, 0).obstacle
        or today.journey.profile.leg_of(loop, 1).obstacle
    )
