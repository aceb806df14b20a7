"""Choosing among near-best paths by their forecasts.

The search prices each step alone, but on a short route it matters where each day ends.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from attrs import evolve, frozen

from hexjourney._model.values import amended
from hexjourney._model.world.hexes import Hex, Ways
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain
from hexjourney._odds.chain import Chain
from hexjourney._odds.resolver import OddsResolver
from hexjourney._planner.prices import Terms
from hexjourney._planner.search import Kind, Search
from hexjourney._play.day.progress import Ticks, ratio
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status

# Past these, the ends of days even out, and there would be too many paths to forecast.
_LONGEST_DAYS, _LONGEST_STEPS, _MOST_NAVIGATORS = 30, 24, 3


@frozen(eq=False)
class _Ground:
    """A party's terms on one map's terrains, with the ticks that a day and each step take."""

    trip: Expedition
    terrains: tuple[Terrain, ...]
    day: int
    ticks: Mapping[Kind, int]


class _Dusk(NamedTuple):
    chance: float
    gained: int
    done: Ticks
    lost: bool


def polish(
    terms: Terms, searches: list[Search], paths: list[list[int]], slack: float, effort: int
) -> None:
    """Replace each path by the runner-up that makes the whole route quickest on average."""
    grid = searches[0].grid
    ground = _ground(terms, grid.terrains, grid.way_sets)
    parts = [search.kinds(path) for search, path in zip(searches, paths, strict=True)]
    steps = sum(parts, ())
    navigators = sum(task.kind == "navigate" for task in terms.tasks)
    days = _least_days(ground, steps)
    if len(steps) > _LONGEST_STEPS or days > _LONGEST_DAYS or navigators > _MOST_NAVIGATORS:
        return
    best = _mean_days(ground, steps)
    for i, search in enumerate(searches):
        before, after = sum(parts[:i], ()), sum(parts[i + 1 :], ())
        for path, part in search.runners_up(slack, max(effort // len(searches) ** 2, 8)):
            steps = before + part + after
            if _least_days(ground, steps) >= best:
                continue
            if (mean := _mean_days(ground, steps)) < best - 1e-9:
                best, paths[i], parts[i] = mean, list(path), part


@lru_cache(maxsize=16)
def _ground(terms: Terms, terrains: tuple[Terrain, ...], way_sets: frozenset[Ways]) -> _Ground:
    # Neither food nor encounters change how long a route takes a party that does not go hungry.
    rules = evolve(terms.rules, meals=False, encounter_checks=False)
    trip, numbered = terms._replace(rules=rules).expedition(), list(enumerate(terrains, 1))
    ticks = {
        (a, b, ways): trip._profile.leg(left, entered, ways).ticks
        for a, left in numbered
        for b, entered in numbered
        for ways in way_sets
    }
    return _Ground(trip, terrains, trip._profile.day_ticks, MappingProxyType(ticks))


def _least_days(ground: _Ground, steps: tuple[Kind, ...]) -> int:
    return math.ceil(sum(map(ground.ticks.__getitem__, steps)) / ground.day)


def _mean_days(ground: _Ground, steps: tuple[Kind, ...]) -> float:
    """For a party that does not go hungry."""
    ticks = [ground.ticks[kind] for kind in steps]
    known: dict[tuple[int, Ticks, bool], float] = {(len(steps), 0, False): 0.0}

    def mean(step: int, done: Ticks, lost: bool) -> float:
        if (step, done, lost) not in known:
            end, reach = step, ground.day + done
            while reach > 0 and end < len(steps):
                reach, end = reach - ticks[end], end + 1
            days, leaving = 1.0, 0.0
            for chance, gained, *there in _dusks(ground, steps[step:end], done, lost):
                if gained or there != [done, lost]:
                    days += chance * mean(step + gained, *there)  # type: ignore[arg-type]
                    leaving += chance
            known[step, done, lost] = days / leaving if leaving else math.inf
        return known[step, done, lost]

    return mean(0, 0, False)


@lru_cache(maxsize=4096)
def _dusks(ground: _Ground, steps: tuple[Kind, ...], done: Ticks, lost: bool) -> tuple[_Dusk, ...]:
    """How a day can end on the steps within its reach, but for being stuck."""
    lands = [ground.terrains[number - 1] for number in (steps[0][0], *(it[1] for it in steps))]
    route = Route([Hex((0, i), land) for i, land in enumerate(lands)], [it[2] for it in steps])
    position = ratio(done, ground.ticks[steps[0]])
    trip = amended(
        ground.trip,
        route=route,
        position=position,
        lost_at=position if lost else None,
        status=Status.TRAVELLING,
    )
    chain = Chain(trip, OddsResolver())
    return tuple(
        _Dusk(chance, len(steps), 0, False)
        if end.ending
        else _Dusk(chance, *end.place, end.checkpoint.journey_field("lost"))
        for _, _, ends in chain.transitions(chain.first, 1, 0).groups
        for end, chance in ends
        if end.ending in (None, Status.ARRIVED)
    )
