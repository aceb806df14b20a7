"""Cards and dice."""

from collections.abc import Sequence

from attrs import define, field
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from hexjourney._model.deck import JOKER, SUITED, Card
from hexjourney._model.dice.rolls import Roll


def card_rows(*, min_size: int = 1, max_size: int = 8) -> SearchStrategy[tuple[Card, ...]]:
    """Generate rows from one deck with two jokers. Half use only three ranks, so ranks repeat."""
    deck = sorted(SUITED, key=lambda card: card.rank)

    def rows(cards: list[Card]) -> SearchStrategy[tuple[Card, ...]]:
        places = st.lists(
            st.integers(0, len(cards) - 1), min_size=min_size, max_size=max_size, unique=True
        )
        return places.map(lambda drawn: tuple(cards[place] for place in drawn))

    few = deck[: max(12, max_size)]
    return st.one_of(rows([*few, JOKER, JOKER]), rows([*deck, JOKER, JOKER]))


@define
class DrawnDice:
    """Dice that Hypothesis can shrink. Each die uses the next value of `bad_luck`, and then 0.

    A value of 0 gives the luckiest face: the highest for a check, and the lowest for an encounter
    or damage. Rolling does not change the repr, so you can paste a failing example into a test.

    Attributes:
        bad_luck: How far each die falls from its luckiest face.
    """

    bad_luck: tuple[int, ...]
    _used: int = field(default=0, init=False, repr=False)

    def roll(self, request: Roll) -> Sequence[int]:
        """Return the next faces."""
        luck = self.bad_luck[self._used : self._used + request.count]
        self._used += request.count
        misses = [n % request.sides for n in luck] + [0] * (request.count - len(luck))
        low_is_kind = request.purpose in ("encounter", "damage", "deal")
        return [1 + miss if low_is_kind else request.sides - miss for miss in misses]


def dice(*, max_rolls: int = 200) -> SearchStrategy[DrawnDice]:
    """Generate dice that shrink to the fewest and mildest bad rolls.

    Use `copy.copy` to get a second set that rolls the same faces.
    """
    lengths = st.integers(0, max_rolls)
    luck = lengths.flatmap(lambda n: st.binary(min_size=n, max_size=n))
    return luck.map(lambda drawn: DrawnDice(tuple(drawn.rstrip(b"\0"))))
