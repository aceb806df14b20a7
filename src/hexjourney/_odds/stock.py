"""How much food a journey needs."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from heapq import heappop, heappush

from attrs import evolve

from hexjourney._model.checks import MOST, instance, show, whole
from hexjourney._model.errors import HexjourneyError, TooManyStates
from hexjourney._model.world.hexmap import HexMap
from hexjourney._odds.chain import Chain, State
from hexjourney._odds.day_odds import RAN_OUT
from hexjourney._odds.forecast import BUDGET, UNRESOLVED, Sums, already_over
from hexjourney._odds.planned_route import as_planned
from hexjourney._odds.resolver import OddsResolver
from hexjourney._odds.result import first_to_reach
from hexjourney._odds.simulate import sample
from hexjourney._odds.watching import DATE, STOCK, SUPPLIES
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.provisions import Bill, provisions
from hexjourney._play.expedition.status import Status

_PLENTY = MOST // 2
_RUNS = 1000
_NEGLIGIBLE = 1e-17
_LONGEST_SEARCH = 4096


def provisions_for(
    expedition: Expedition,
    confidence: float = 0.95,
    *,
    standard: bool = False,
    runs: int | None = None,
    seed: int = 0,
    world: HexMap | None = None,
) -> Bill:
    """The bill for the fewest days of provisions that last the journey with that confidence.

    Its `.days` is the whole stock needed from here, whatever the expedition already has. Where
    there are too many outcomes to follow it samples 1,000 journeys, and the bill says so.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3, survival=1)])
    >>> hj.provisions_for(hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]))).days
    5

    Args:
        expedition: At any point of its journey.
        confidence: The chance of arriving without running out, above 0 and up to 1.
        standard: As for `provisions`.
        runs: Sample this many journeys, in place of computing.
        seed: As for `simulate`.
        world: Likewise.

    Raises:
        HexjourneyError: No stock makes arrival that sure.
    """
    if type(confidence) not in (int, float, Fraction) or not 0 < confidence <= 1:
        raise HexjourneyError(f"confidence must be above 0 and up to 1, not {show(confidence)}.")
    trip = as_planned(instance(expedition, "expedition", Expedition))
    days: int | None = 0 if trip.status is Status.ARRIVED else None
    if not already_over(trip, False):
        if runs is None:
            try:
                days = _computed(trip, confidence)
            except TooManyStates:
                runs = _RUNS
        if runs is not None:
            days = _sampled(trip, confidence, whole(runs, "runs", 1, 10**9), seed, world)
    if days is None:
        raise HexjourneyError(
            f"No stock of provisions makes arrival {float(confidence):.4%} sure. "
            "Ask for less confidence, or see forecast() for what stops the party."
        )
    rules = evolve(trip.rules, muster_weeks=0) if trip.day else trip.rules
    bill = provisions(trip.party, days, standard=standard, rules=rules)
    sampled = [("Sampled", f"from {runs:,} journeys")] if runs else []
    return evolve(bill, working=(*bill.working, *sampled))


def _computed(trip: Expedition, confidence: float) -> int | None:
    """Follow a party with plenty from meal to meal, and see how much it has eaten on arriving."""
    chain = Chain(trip, OddsResolver(budget=BUDGET))
    states, eaten, arrived = {chain.first: 1.0}, 0, 0.0
    while sum(states.values()) > UNRESOLVED:
        ended, states = _until_a_meal(chain, states)
        if chain.read & (DATE | STOCK | SUPPLIES):
            break
        if (arrived := arrived + ended) >= confidence - 1e-12:
            return eaten
        eaten += 1
    else:
        return None

    def lasts(stock: int) -> float:
        chain.resolver.budget += BUDGET // 4
        ended = Sums(chain, evolve(trip, provision_days=stock)).ended
        return sum(it for end, it in ended.items() if _in_comfort(*end))

    return _search(lasts, confidence)


def _until_a_meal(chain: Chain, states: dict[State, float]) -> tuple[float, dict[State, float]]:
    """The chance of arriving with no more eaten from the stock, and the states after one more.

    The days that this takes do not matter. So states go in the order of the route, and days that
    lead back to the same state are summed as a series.
    """
    waiting = sorted((state.step, ticket, state) for ticket, state in enumerate(states))
    chances, ticket, eaten, arrived = dict(states), len(states), dict[State, float](), 0.0
    while waiting and not chain.read & (DATE | STOCK | SUPPLIES):
        state = heappop(waiting)[2]
        chance = chances.pop(state)
        if state.ending or chance < _NEGLIGIBLE:
            arrived += chance * (state.ending is Status.ARRIVED)
            continue
        transitions = chain.transitions(state, _PLENTY, 0)
        chain.resolver.spend(4 * transitions.work)
        moves = [(food, end, share) for food, _, ends in transitions.groups for end, share in ends]
        moves = [move for move in moves if move[0] or move[1] is not state]
        leaving = sum(share for _, _, share in moves)
        for food, end, share in moves:
            if not food and end not in chances:
                heappush(waiting, (end.step, ticket := ticket + 1, end))
            onward = eaten if food else chances
            onward[end] = onward.get(end, 0) + chance * share / leaving
    return arrived, eaten


def _sampled(
    trip: Expedition, confidence: float, runs: int, seed: int, world: HexMap | None
) -> int | None:
    ends, _, read = sample(evolve(trip, provision_days=_PLENTY), runs, seed, world=world)
    if not read & (STOCK | SUPPLIES):
        eaten: Counter[int] = Counter()
        for run, count in ends.items():
            eaten[_PLENTY - run.stock] += count * (run.status is Status.ARRIVED)
        return first_to_reach(tuple((it, eaten[it] / runs) for it in sorted(eaten)), confidence)

    def lasts(stock: int) -> float:
        ends = sample(evolve(trip, provision_days=stock), runs, seed, world=world).runs
        return sum(n for run, n in ends.items() if _in_comfort(run.status, run.shortages)) / runs

    return _search(lasts, confidence)


def _in_comfort(status: Status | None, shortages: int) -> bool:
    return status is Status.ARRIVED and not shortages & RAN_OUT


def _search(lasts: Callable[[int], float], confidence: float) -> int | None:
    """Where house rules read or change the stock, each size of it must be tried in turn."""

    def enough(stock: int) -> bool:
        return lasts(stock) >= confidence - 1e-12

    low, high = 0, 8
    while not enough(high):
        low, high = high + 1, high * 2
        if high > _LONGEST_SEARCH:
            return None
    return bisect_left(range(high), True, low, key=enough)
