"""How many challenges to expect from the card game when nobody plays it."""

import random
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from hexjourney._model.deck import JOKER, SUITED
from hexjourney._model.rules import Rules
from hexjourney._play.cards.order import better_direction, out_of_order

_MOST_DEALS = 10_000

Challenges = Callable[[int, int], float]
"""Gives the expected challenges from so many cards in so many hours of travel."""


def sampled_challenges(rules: Rules, luck: random.Random, days: int) -> Challenges:
    """With nobody to play them the cards change nothing else, so one pool of deals serves."""
    deck, deals = [*SUITED, *[JOKER] * rules.jokers], min(days, _MOST_DEALS)

    @cache
    def by_the_hour(cards: int) -> list[int]:
        rows = (tuple(luck.sample(deck, cards)) for _ in range(deals))
        met = (out_of_order(row, better_direction(row, rules), rules) for row in rows)
        hours = Counter(challenge.hour for some in met for challenge in some)
        return list(accumulate(hours[hour] for hour in range(cards + 1)))

    return lambda cards, hours: by_the_hour(cards)[min(hours, cards)] / deals
