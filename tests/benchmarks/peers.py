"""The same jobs, written on other libraries as a capable user would write them."""

from collections import deque
from functools import cache
from inspect import signature
from itertools import combinations, permutations

import d20
import icepool


def d20_journey(dcs, survival):
    """A provisioned party on foot, with no log. `dcs` has (terrain, Navigation DC) by hex."""
    roll, check = d20.roll, f"1d20+{survival}"
    at = days = encounters = 0
    last = len(dcs) - 1
    while at < last:
        days += 1
        lost = False
        for watch in range(6):
            if watch < 2 and not lost:
                terrain, dc = dcs[at + 1]
                due = watch == 0 or terrain != dcs[at][0]
                lost = due and 10 + survival < dc and roll(check).total < dc
                at += not lost
            encounters += roll("1d20").total >= 18
            if at == last:
                break
    return days, encounters


def icepool_arrival(dcs, survival, time_limit):
    """The day of arrival of the same party, from `map_and_time` with a cached step."""
    last = len(dcs) - 1

    @cache
    def passes(dc):
        return icepool.Die([True]) if 10 + survival >= dc else icepool.d20 + survival >= dc

    @cache
    def step(at):
        if at == last:
            return at
        if at + 1 == last:
            onward = last
        elif dcs[at + 2][0] == dcs[at + 1][0]:
            onward = at + 2
        else:
            onward = passes(dcs[at + 2][1]).if_else(at + 2, at + 1)
        return passes(dcs[at + 1][1]).if_else(onward, at)

    # The releases for Python 3.12 and later have another name for the limit.
    limit = "repeat" if "repeat" in signature(icepool.map_and_time).parameters else "time_limit"
    return icepool.map_and_time(step, icepool.Die([0]), star=False, **{limit: time_limit})


def fewest_challenges(ranks):
    """Equal ranks stay only when they touch. A joker is 0."""
    cards = [rank for rank in ranks if rank]
    most = 0
    for row in (cards, cards[::-1]):
        longest = []
        for i, rank in enumerate(row):
            before = [longest[j] for j in range(i) if row[j] < rank]
            if i and row[i - 1] == rank:
                before.append(longest[-1])
            longest.append(1 + max(before, default=0))
        most = max([most, *longest])
    return len(cards) - most


def breadth_first(ranks, swaps, moves, either):
    """The fewest challenges, then the fewest plays. It stops at the first row with none."""
    start = (tuple(ranks), swaps, moves, either)
    best, seen, queue = (fewest_challenges(ranks), 0), {start}, deque([(start, 0)])
    scored = cache(fewest_challenges)
    places = range(len(ranks))
    while queue and best[0]:
        (row, swaps, moves, either), plays = queue.popleft()
        after = []
        if swaps or either:
            left = (swaps - 1, moves, either) if swaps else (0, moves, either - 1)
            for a, b in combinations(places, 2):
                cards = list(row)
                cards[a], cards[b] = cards[b], cards[a]
                after.append((tuple(cards), *left))
        if moves or either:
            left = (swaps, moves - 1, either) if moves else (swaps, 0, either - 1)
            for a, b in permutations(places, 2):
                cards = list(row)
                cards.insert(b, cards.pop(a))
                after.append((tuple(cards), *left))
        for state in after:
            if state not in seen:
                seen.add(state)
                best = min(best, (scored(state[0]), plays + 1))
                queue.append((state, plays + 1))
    return best
