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


def d20_weather_journey(dcs, survival, skies, met=None):
    """The same under changing weather, in half hexes. With `met`, it rolls what is met too."""
    roll, sky = d20.roll, "clear"
    faces = {sky: [it for it, n in after.items() for _ in range(n)] for sky, after in skies.items()}
    at = days = 0
    last = 2 * (len(dcs) - 1)
    while at < last:
        days += 1
        sky = faces[sky][roll("1d6").total - 1]
        bonus, halves = survival - 2 * (sky == "rain"), 1 if sky == "storm" else 2
        lost, due = False, True
        for watch in range(6):
            for _ in range(halves if watch < 2 else 0):
                if lost or at == last:
                    break
                terrain, dc = dcs[at // 2 + 1]
                due = due or (at % 2 == 0 and terrain != dcs[at // 2][0])
                lost = due and 10 + bonus < dc and roll(f"1d20+{bonus}").total < dc
                at, due = at + (not lost), False
            if roll("1d20").total >= 18 and met:
                number, _, _ = met[roll("1d6").total - 1].partition(" ")
                if number[0].isdigit():
                    roll(number)
            if at == last:
                break
    return days


def d20_card_journey(steps):
    """Eight cards a day in place of navigation, with the challenges counted."""
    days = -(-steps // 2)
    for _ in range(days):
        deck = [*range(2, 15)] * 4 + [0, 0]
        fewest_challenges([deck.pop(d20.roll(f"1d{len(deck)}").total - 1) for _ in range(8)])
        for _ in range(6):
            d20.roll("1d20")
    return days


def icepool_weather_arrival(dcs, survival, skies, time_limit):
    """The day of arrival under that weather. The state is the half hexes gone and the sky.

    If `skies` has odds only for after a clear day, each day is alike and the sky is not kept.
    """
    last = 2 * (len(dcs) - 1)

    @cache
    def passes(dc, bonus):
        return icepool.Die([True]) if 10 + bonus >= dc else icepool.d20 + bonus >= dc

    @cache
    def walk(at, halves, due, sky):
        stop = at, sky if at < last and sky in skies else "clear"
        if at == last or not halves:
            return stop
        terrain, dc = dcs[at // 2 + 1]
        onward = walk(at + 1, halves - 1, False, sky)
        if due or (at % 2 == 0 and terrain != dcs[at // 2][0]):
            return passes(dc, survival - 2 * (sky == "rain")).if_else(onward, stop)
        return onward

    @cache
    def step(state):
        at, yesterday = state
        if at == last:
            return state
        today = icepool.Die(skies[yesterday])
        return today.map(lambda sky: walk(at, 2 if sky == "storm" else 4, True, sky))

    return _map_and_time(step, (0, "clear"), time_limit)


def _map_and_time(step, start, time_limit):
    # The releases for Python 3.12 and later have another name for the limit.
    limit = "repeat" if "repeat" in signature(icepool.map_and_time).parameters else "time_limit"
    return icepool.map_and_time(step, icepool.Die([start]), star=False, **{limit: time_limit})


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

    return _map_and_time(step, 0, time_limit)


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
