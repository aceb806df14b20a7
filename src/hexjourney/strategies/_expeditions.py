"""Expeditions, setting out or under way."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, get_args

from attrs import evolve
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from hexjourney._model.checks import EMPTY
from hexjourney._model.deck import Holding
from hexjourney._model.effect import Mark
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import NO_WAY, Hex, terrain_of
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS
from hexjourney._play.day.travel import travel
from hexjourney._play.decisions import Decision
from hexjourney._play.events import GotLost
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.pace import OVERLAND, Pace, hexes_per_day
from hexjourney._play.expedition.status import Status
from hexjourney.strategies._given import Given, rarely, take
from hexjourney.strategies._luck import dice
from hexjourney.strategies._parties import SURVIVAL, parties
from hexjourney.strategies._places import bars, has_checks, map_around, routes
from hexjourney.strategies._rules import rules as any_rules


@st.composite
def expeditions(
    draw: DrawFn,
    *,
    party: Given[Party] | None = None,
    route: Given[Route] | None = None,
    rules: Given[Rules] | None = None,
    provision_days: Given[int] | None = None,
    pace: Given[Pace | None] = st.sampled_from([None, None, *get_args(Pace)]),  # noqa: B008
    cards: Given[bool] | None = None,
    underway: Given[bool] | None = None,
    max_steps: int = 12,
    exploring: Given[bool] = False,
    marks: Given[Mapping[str, Mark]] = EMPTY,
    names: bool = False,
    secrets: bool = False,
) -> Expedition:
    """Generate expeditions that are still travelling.

    Those that are `underway` have played up to four days, so they may be lost, drifted or hungry.
    If you pass a `route` and no `party`, the party is one that can take it. `pace=None` uses only
    the hex table. Those that are `exploring` may have no route ahead. `names` and `secrets` are the
    same as for `routes`.
    """
    law = take(draw, rules, st.one_of(st.just(STANDARD), any_rules()))
    explores = take(draw, exploring, st.nothing())
    way = None if route is None else take(draw, route, st.nothing())
    company = take(draw, party, _parties_for(way, law))
    if way is None:
        reach: dict[str, Any] = {"min_steps": int(not explores), "max_steps": max_steps}
        way = draw(routes(party=company, rules=law, names=names, secrets=secrets, **reach))
    speed = draw(pace) if isinstance(pace, SearchStrategy) else pace
    # What was drawn may not suit the rest. Values that can never suit are left to be refused.
    if any(isinstance(it, SearchStrategy) for it in (party, route, rules)) or (
        isinstance(pace, SearchStrategy) and _can_set_out(company, way, law, None, explores)
    ):
        assume(_can_set_out(company, way, law, speed, explores))
    with_cards = take(draw, cards, st.integers(0, 5).map(lambda n: n == 5))
    trip = Expedition(
        company,
        way,
        take(draw, provision_days, st.integers(0, 20)),
        law,
        stealth=rarely(draw) and speed is None and _can_hide(company, law),
        pace=speed,
        darkness=rarely(draw) and speed is not None,
        tasks=_tasks(draw, company) if speed == "careful" and company.carrier in OVERLAND else (),
        cards=with_cards,
        assets=[Holding(it.name) for it in law.assets if with_cards and draw(st.booleans())],
        exploring=explores,
        marks=take(draw, marks, st.nothing()),
    )
    return _set_out(draw, trip) if take(draw, underway, st.booleans()) else trip


def _parties_for(route: Route | None, law: Rules) -> SearchStrategy[Party]:
    rated = parties().map(lambda party: _with_rated_levels(party, law))
    if route is None:
        return rated
    steps = list(zip(route.terrains[1:], route.ways, strict=True))
    return rated.filter(lambda party: not any(bars(party, law, land, on) for land, on in steps))


def _with_rated_levels(party: Party, law: Rules) -> Party:
    """Each PC takes the nearest level that the rules have a CR for."""
    levels = [level for level, _ in law.cr_by_level]
    if not levels:
        return party

    def nearest(level: int) -> int:
        return min(levels, key=lambda it: abs(it - level))

    units = [evolve(it, level=nearest(it.level)) if it.level else it for it in party.units]
    return evolve(party, units=units)


def _can_set_out(party: Party, route: Route, law: Rules, pace: Pace | None, explores: bool) -> bool:
    try:
        Expedition(party, route, rules=law, pace=pace, exploring=explores)
    except HexjourneyError:
        return False
    return all(has_checks(party, law, land) for land in route._lands)


def _can_hide(party: Party, law: Rules) -> bool:
    try:
        return all(hexes_per_day(party, road=on, stealth=True, rules=law) for on in (False, True))
    except HexjourneyError:
        return False


def _tasks(draw: DrawFn, party: Party) -> list[Task]:
    tasks = []
    for pc in party.pcs:
        if pc is party.pcs[-1] and rarely(draw):
            tasks.append(Task(pc.name, "sneak", draw(SURVIVAL)))
            continue
        for kind in draw(st.lists(st.sampled_from(["forage", "navigate", "explore"]), unique=True)):
            tasks.append(Task(pc.name, kind, draw(SURVIVAL) if kind == "explore" else None))  # type: ignore[arg-type]
    return tasks


def _set_out(draw: DrawFn, trip: Expedition) -> Expedition:
    """The expedition some days on, under a GM who sometimes drifts it."""
    # The standard coast is open to every carrier.
    world = map_around(trip, [TERRAINS["coastal"]])
    on_route = {place.at for place in trip.route.hexes}

    def gm(decision: Decision) -> Hex | None:
        if not isinstance(decision.about, GotLost) or not draw(st.booleans()):
            return None
        here = decision.about.hex
        for near in (world[it] for it in decision.options if it != "stay"):
            # The way back must be open at any pace, as the route is.
            lands = terrain_of(here), terrain_of(near)
            if near.at not in on_route and not any(
                bars(trip.party, trip.rules, land, NO_WAY) for land in lands
            ):
                return near
        return None

    days = travel(trip, draw(dice()), decide=gm, world=world)
    going = [day.expedition for day in islice(days, draw(st.integers(1, 4)))]
    return [trip, *(later for later in going if later.status is Status.TRAVELLING)][-1]
