"""How much food a journey needs."""

import math
from bisect import bisect_left
from collections.abc import Callable, Container
from fractions import Fraction
from functools import cache, partial
from heapq import heappop, heappush
from typing import NamedTuple

from attrs import evolve

from hexjourney._model.checks import MOST, show, whole
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexmap import HexMap
from hexjourney._odds.chain import Chain, State
from hexjourney._odds.computed import PRECISE, ROUGH, Sums
from hexjourney._odds.day_odds import RAN_OUT
from hexjourney._odds.method import Question
from hexjourney._odds.result import first_to_reach
from hexjourney._odds.sampled import sample
from hexjourney._odds.samplers import Run, Sampler
from hexjourney._odds.tracking import DATE, STOCK, SUPPLIES
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.provisions import Bill, provisions
from hexjourney._play.expedition.status import Status

_PLENTY = MOST // 2
_NEGLIGIBLE = 1e-17
_LONGEST_SEARCH = 4096
# With any of these read, a journey with little food may go differently from one with plenty.
_FOOD_MATTERS = DATE | STOCK | SUPPLIES


class Goal(NamedTuple):
    """The chance that is wanted of coming to one of these endings without running out."""

    confidence: float
    endings: Container[Status | None] = (Status.ARRIVED,)

    def is_met_by(self, status: Status | None, shortages: int) -> bool:
        return status in self.endings and not shortages & RAN_OUT


class Advice(NamedTuple):
    """The days of food, or `None` if no stock will do, and the journeys sampled to find that."""

    days: int | None
    runs: int | None = None


def provisions_for(
    expedition: Expedition,
    confidence: float = 0.95,
    *,
    standard: bool = False,
    runs: int | None = None,
    seed: int = 0,
    world: HexMap | None = None,
) -> Bill:
    """Return the bill for the smallest stock of provisions that is likely to last the journey.

    The bill's `days` is the whole stock needed from here, including what the expedition already
    has. Like `forecast`, this computes the odds when that is quick and samples otherwise. The bill
    says when it was sampled.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3, survival=1)])
    >>> hj.provisions_for(hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]))).days
    5

    Args:
        expedition: The expedition, at any point of its journey.
        confidence: The required chance of arriving without running out, above 0 and up to 1.
        standard: As for `provisions`.
        runs: Sample this many journeys, and do not try to compute.
        seed: The seed for any sampling.
        world: The GM's map, as for `forecast`.

    Raises:
        HexjourneyError: No amount of food makes the party that likely to arrive.
    """
    if type(confidence) not in (int, float, Fraction) or not 0 < confidence <= 1:
        raise HexjourneyError(f"confidence must be above 0 and up to 1, not {show(confidence)}.")
    question = Question(expedition, world, seed=SeededDice(seed).seed)
    advice = advise(question, Goal(confidence), runs)
    if advice.days is None:
        raise HexjourneyError(
            f"No stock of provisions makes arrival {float(confidence):.4%} sure. "
            "Ask for less confidence, or see forecast() for what stops the party."
        )
    return bill_for(expedition, advice.days, advice.runs, standard)


def bill_for(trip: Expedition, days: int, runs: int | None, standard: bool) -> Bill:
    rules = evolve(trip.rules, muster_weeks=0) if trip.day else trip.rules
    bill = provisions(trip.party, days, standard=standard, rules=rules)
    sampled = [("Sampled", f"from {runs:,} journeys")] if runs else []
    return evolve(bill, working=(*bill.working, *sampled))


def advise(question: Question, goal: Goal, runs: int | None = None) -> Advice:
    if (status := question.trip.status) is not Status.TRAVELLING:
        return Advice(0 if status in goal.endings else None)
    if runs is None:
        return question.answer(
            partial(_computed, question, goal), partial(_sampled, question, goal, None)
        )
    sampled = partial(_sampled, question, goal, whole(runs, "runs", 1, 10**9))
    return question.sample(question.chain(), sampled)


def _computed(question: Question, goal: Goal, chain: Chain) -> Advice:
    """Follow a party with plenty from meal to meal, and see how much it has eaten at the end."""
    states, eaten, ended = {chain.first: 1.0}, 0, 0.0
    while sum(states.values()) > PRECISE:
        more, states = _until_a_meal(chain, states, goal)
        if chain.read & _FOOD_MATTERS:
            return Advice(_computed_by_search(question.trip.day, goal, chain))
        if (ended := ended + more) >= goal.confidence - 1e-12:
            return Advice(eaten)
        eaten += 1
    return Advice(None)


def _until_a_meal(
    chain: Chain, states: dict[State, float], goal: Goal
) -> tuple[float, dict[State, float]]:
    """The chance of ending with no more eaten from the stock, and the states after one more.

    The days that this takes do not matter. So states go in the order of the route, and days that
    lead back to the same state are summed as a series.
    """
    waiting = sorted((state.step, ticket, state) for ticket, state in enumerate(states))
    chances, ticket, after_a_meal, ended = dict(states), len(states), dict[State, float](), 0.0
    while waiting and not chain.read & _FOOD_MATTERS:
        state = heappop(waiting)[2]
        chance = chances.pop(state)
        if state.ending or chance < _NEGLIGIBLE:
            ended += chance * (state.ending in goal.endings)
            continue
        transitions = chain.transitions(state, _PLENTY, 0)
        chain.resolver.work.spend(4 * transitions.work)
        moves = [(food, end, share) for food, _, ends in transitions.groups for end, share in ends]
        moves = [move for move in moves if move[0] or move[1] is not state]
        # Dividing by the chance of leaving the state sums the series of days that stay in it.
        leaving = sum(share for _, _, share in moves)
        for food, end, share in moves:
            if not food and end not in chances:
                heappush(waiting, (end.step, ticket := ticket + 1, end))
            onward = after_a_meal if food else chances
            onward[end] = onward.get(end, 0) + chance * share / leaving
    return ended, after_a_meal


def _computed_by_search(day: int, goal: Goal, chain: Chain) -> int | None:
    limit = max(min(ROUGH, (1 - goal.confidence) / 1000), PRECISE)

    def lasts(stock: int) -> bool:
        ended = Sums(chain, day, stock, limit).ended
        return (
            sum(it for end, it in ended.items() if goal.is_met_by(*end)) >= goal.confidence - 1e-12
        )

    with_plenty = Sums(chain, day, _PLENTY, limit).arrival
    arrives_by = first_to_reach(tuple(with_plenty.items()), goal.confidence)
    return _least(lasts, arrives_by - day if arrives_by else 0)


def _sampled(question: Question, goal: Goal, runs: int | None, sampler: Sampler) -> Advice:
    """Guess from what journeys with plenty eat, and then try the same luck with less food."""
    first_seed = question.luck.getrandbits(64)

    def run(stock: int, number: int) -> Run:
        question.luck.seed(first_seed + number)
        return sampler.run(stock)

    ends = sample(sampler, partial(run, _PLENTY), runs, question.work)
    needs = [_PLENTY - it.least_stock if it.status in goal.endings else _PLENTY for it in ends]
    # The hungriest journeys go first, so that too small a stock is soon found out.
    order = sorted(range(len(ends)), key=needs.__getitem__, reverse=True)
    may_fail = len(ends) - max(math.ceil(goal.confidence * len(ends) - 1e-9), 1)

    def lasts(stock: int) -> bool:
        failures = 0
        for number in order:
            end = run(stock, number)
            if (failures := failures + (not goal.is_met_by(end.status, end.shortages))) > may_fail:
                return False
        return True

    guess = needs[order[may_fail]]
    return Advice(_least(lasts, guess if guess < _PLENTY else 0), len(ends))


def _least(lasts: Callable[[int], bool], guess: int) -> int | None:
    """The least stock that lasts, found by ever longer strides from a guess and then by halving."""
    lasts, low, high, stride = cache(lasts), guess, guess, 1
    while not lasts(high):
        if stride > _LONGEST_SEARCH:
            return None
        low, high, stride = high + 1, high + stride, stride * 4
    while low and lasts(low - 1):
        low, high, stride = max(low - stride, 0), low - 1, stride * 4
    return bisect_left(range(high), True, low, key=lasts)
