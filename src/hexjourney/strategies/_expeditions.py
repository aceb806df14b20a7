"""Expeditions, setting out or under way."""

from itertools import islice
from typing import Any, get_args

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from hexjourney._model.deck import Holding
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import NO_WAY, Hex
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS
from hexjourney._play.expedition import Expedition
from hexjourney._play.pace import OVERLAND, Pace, obstacle
from hexjourney._play.status import Status
from hexjourney._play.travel import travel
from hexjourney.strategies._given import Given, rarely, take
from hexjourney.strategies._luck import dice
from hexjourney.strategies._parties import SURVIVAL, parties
from hexjourney.strategies._places import bars, routes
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
) -> Expedition:
    """Expeditions that are still travelling.

    Those that are `underway` have played up to four days, so may be lost, drifted or hungry.
    A `route` with no `party` gets one that can take it. `pace=None` keeps to the hex table.
    """
    law = take(draw, rules, st.one_of(st.just(STANDARD), any_rules()))
    way = None if route is None else take(draw, route, st.nothing())
    company = take(draw, party, parties() if way is None else _parties_for(way, law))
    way = way or draw(routes(party=company, rules=law, max_steps=max_steps))
    speed = draw(pace) if isinstance(pace, SearchStrategy) else pace
    overland = company.carrier in OVERLAND
    may_hide = speed is None and overland and company.is_small_team(law)
    with_cards = take(draw, cards, st.integers(0, 5).map(lambda n: n == 5))
    trip = Expedition(
        company,
        way,
        take(draw, provision_days, st.integers(0, 20)),
        law,
        stealth=may_hide and law.foot_hexes > law.stealth_hexes and rarely(draw),
        pace=speed,
        darkness=speed is not None and rarely(draw),
        tasks=_tasks(draw, company) if speed == "careful" and overland else (),
        cards=with_cards,
        assets=[Holding(it.name) for it in law.assets if with_cards and draw(st.booleans())],
    )
    return _set_out(draw, trip) if take(draw, underway, st.booleans()) else trip


def _parties_for(route: Route, law: Rules) -> SearchStrategy[Party]:
    steps = list(zip(route.terrains[1:], route.ways, strict=True))
    return parties().filter(lambda party: not any(bars(party, law, land, on) for land, on in steps))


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
    # Open to every carrier, and the way back must be too.
    shore = TERRAINS["coastal"]

    def gm(decision: Any) -> Hex | None:
        if decision.purpose != "drift" or not draw(st.booleans()):
            return None
        around = decision.about.hex.at.neighbours(trip.route.layout)
        free = [at for at in around if all(at != place.at for place in trip.route.hexes)]
        known = next((land for land in trip.route.terrains if land.name == shore.name), shore)
        lands = (trip.rules.terrain(land) for land in (known, decision.about.hex.terrain))
        if not free or any(obstacle(trip.party, land, NO_WAY, in_miles=True) for land in lands):
            return None
        return Hex(free[0], known)

    days = travel(trip, draw(dice()), decide=gm)
    going = [day.expedition for day in islice(days, draw(st.integers(1, 4)))]
    return [trip, *(later for later in going if later.status is Status.TRAVELLING)][-1]
