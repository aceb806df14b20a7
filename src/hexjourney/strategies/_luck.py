"""Cards and dice."""

from collections.abc import Sequence

from attrs import define, field
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from hexjourney._model.deck import JOKER, SUITED, Card
from hexjourney._model.dice.rolls import Roll


def card_rows(*, min_size: int = 1, max_size: int = 8) -> SearchStrategy[tuple[Card, ...]]:
    """Rows from one deck with two jokers. Half use only three ranks, so that ranks repeat."""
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
    """Dice that shrink. Each die takes the next of `bad_luck`, and 0 once that runs out.

    0 is the kindest face: the highest for a check, and the lowest for an encounter or damage.
    A roll does not change the repr, so a failing example can be pasted into a test.

    Attributes:
        bad_luck: How far each die falls from its kindest face.
    """

    bad_luck: tuple[int, ...]
    _used: int = field(default=0, init=False, repr=False)

    def roll(self, request: Roll) -> Sequence[int]:
        """Give the next faces."""
        luck = self.bad_luck[self._used : self._used + request.count]
        self._used += request.count
        misses = [n % request.sides for n in luck] + [0] * (request.count - len(luck))
        low_is_kind = request.purpose in ("encounter", "damage", "deal")
        return [1 + miss if low_is_kind else request.sides - miss for miss in misses]


def dice(*, max_rolls: int = 200) -> SearchStrategy[DrawnDice]:
    """Dice that shrink to the fewest and mildest bad rolls. `copy.copy` gives a twin."""
    lengths = st.integers(0, max_rolls)
    luck = lengths.flatmap(lambda n: st.binary(min_size=n, max_size=n))
    return luck.map(lambda drawn: DrawnDice(tuple(drawn.rstrip(b"\0"))))
