"""What a house rule promises. Each function says how a trial breaks its promise, if it does."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any, TypeVar

from attrs import fields

from hexjourney import saves
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HouseRuleError, TooManyStates
from hexjourney._model.house_rule import HouseRule
from hexjourney._odds.forecast import forecast
from hexjourney._odds.planned_route import as_planned
from hexjourney._odds.result import Forecast
from hexjourney._odds.simulate import simulate
from hexjourney._play.day.result import Day
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._replay.pausing import answer, auto_answer, begin_day
from hexjourney._replay.steps import Paused
from hexjourney.strategies._checking.stray_luck import stray_luck
from hexjourney.strategies._checking.trial import Trial, choosing

T = TypeVar("T")

_DAYS, _RELOADS = 15, 5
_BUDGET, _WATCHED_BUDGET = 20_000, 3_000
_MOST_RUNS, _DAYS_TO_PLAY = 100, 300
# A sound rule's plays stray this far from one of its chances less than once in e ** 30.
_SURPRISE = 30

_USE_MARKS = "Take all luck from the table, and keep all memory in marks."


def reloaded(value: T, house: Sequence[HouseRule]) -> T:
    return saves.loads(saves.dumps(value), house={type(rule) for rule in house})  # type: ignore[no-any-return]


def same_day(trial: Trial) -> str | None:
    before = [repr(_state(rule)) for rule in trial.house]
    with stray_luck() as culprits:
        first = [day for _, day in trial.days(_DAYS)]
        # This goes down the branches that the dice seldom take.
        with suppress(TooManyStates):
            forecast(trial.trip, world=trial.world, budget=_WATCHED_BUDGET)
    if culprits:
        return f"{culprits[0]} uses `random`. Roll with table.check, table.roll or table.pick."
    for rule, was in zip(trial.house, before, strict=True):
        if (now := repr(_state(rule))) != was:
            return f"{type(rule).__name__} keeps state on itself: {was} became {now}. {_USE_MARKS}"
    for day, (_, again) in zip(first, trial.days(_DAYS), strict=True):
        if day != again:
            return f"Played twice, {_difference(day, again)} {_USE_MARKS}"
    return None


def _state(rule: Any) -> dict[str, Any]:
    """A field that is neither saved nor compared may be a cache, so it is judged by its deeds."""
    return {it.name: getattr(rule, it.name) for it in fields(type(rule)) if it.init or it.eq}


def same_when_paused(trial: Trial) -> str | None:
    days = list(trial.days(_DAYS))
    going = [it for it in days[1:] if not trial.rests(it[0])] or days[1:]
    for trip, day in (days[0], going[trial.seed % len(going)]):
        if (paused := _with_pauses(trial, trip)) != day:
            return f"Unbroken and then paused, {_difference(day, paused)} {_USE_MARKS}"
    return None


def _with_pauses(trial: Trial, trip: Expedition) -> Day:
    dice, world = trial.dice(trip.day), trial.world
    decide = choosing(dice)
    step = begin_day(trip, resting=trial.rests(trip), world=world)
    for _ in range(_RELOADS):
        if isinstance(step := reloaded(step, trial.house), Paused):
            request = step.request
            value = dice.roll(request) if isinstance(request, Roll) else decide(request)
            step = answer(step, request.id, value, world=world)
        else:
            return step
    step = auto_answer(step, dice, lambda request: True, decide=decide, world=world)
    day = reloaded(step, trial.house)
    if not isinstance(day, Day):
        raise HouseRuleError("A finished day was still waiting for an answer once reloaded.")
    return day


def _difference(one: Day, other: Day) -> str:
    pairs: list[tuple[object, object]] = [*zip_longest(one.events, other.events)]
    pairs += [(dict(one.expedition.marks), dict(other.expedition.marks))]
    pairs += [(f"position {one.expedition.position}", f"position {other.expedition.position}")]
    a, b = next((pair for pair in pairs if pair[0] != pair[1]), (one, other))
    return f"day {one.expedition.day} gave {a!r} and {b!r}."


def forecast_agrees(trial: Trial) -> str | None:
    """It raises `TooManyStates` if there is no computed forecast to compare."""
    trip = as_planned(trial.trip, trial.world)
    odds = forecast(trip, world=trial.world, budget=_BUDGET)
    runs = min(_MOST_RUNS, math.ceil(_DAYS_TO_PLAY / max((odds.mean or 0) - trip.day, 1)))
    # With a `decide`, each day is really played and not drawn from the forecast's own odds.
    played = simulate(trip, runs, seed=trial.seed, decide=lambda _: None, world=trial.world)
    days = sorted(odds.arrival.keys() | played.arrival.keys())
    for (what, chance), (_, share) in zip(
        _chances(odds, days), _chances(played, days), strict=True
    ):
        if _is_beyond_luck(share, chance, runs):
            return (
                f"The forecast gives {chance:.1%} for {what}, and {runs} journeys gave "
                f"{share:.1%}. A rule may go only by its fields, `now` and the table."
            )
    return None


def _chances(odds: Forecast, days: list[int]) -> Iterator[tuple[str, float]]:
    for name in ("out_of_provisions", "hungry", "collapse", "stuck", "halted"):
        yield f"`{name}`", getattr(odds, name)
    arrival, so_far = odds.arrival, 0.0
    for day in days:
        yield f"arriving on day {day}", float(arrival.get(day, 0))
        yield f"arriving by day {day}", (so_far := so_far + arrival.get(day, 0))


def _is_beyond_luck(share: float, chance: float, runs: int) -> bool:
    """By Chernoff's bound. No chance is quite certain, since a forecast leaves some unresolved."""
    chance = min(max(chance, 1e-9), 1 - 1e-9)
    sides = (share, chance), (1 - share, 1 - chance)
    return runs * sum(seen * math.log(seen / due) for seen, due in sides if seen > 0) > _SURPRISE
