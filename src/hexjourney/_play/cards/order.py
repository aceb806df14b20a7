"""Reading a row of cards: which are out of order, and the campsite."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from hexjourney._model.checks import one_of
from hexjourney._model.deck import SUITS, Campsite, Card, Direction, Row, to_row
from hexjourney._model.rules import STANDARD, Rules


@frozen
class Challenge:
    """A card that is out of order.

    Attributes:
        hour: Its place in the row, from 1.
        card: The card.
        kind: What its suit stands for in `Rules.suit_kinds`.
    """

    hour: int
    card: Card
    kind: str


def climbing(row: Iterable[Card], direction: Direction) -> tuple[int, ...]:
    """Ranks that rise when the row is in order. A joker is 0."""
    return tuple(card.rank if direction == "rising" else -card.rank for card in row)


def staying(ranks: Sequence[int], equals_must_touch: bool) -> list[int]:
    """The places of the most cards that are in order, jokers aside. Ties keep the earliest."""
    places = [place for place, rank in enumerate(ranks) if rank]
    cards = [rank for rank in ranks if rank]
    chains: list[list[int]] = [[] for _ in cards]
    best: list[int] = []
    for i in reversed(range(len(cards))):
        rank, touching = cards[i], True
        rest: list[int] = []
        for j in range(i + 1, len(cards)):
            if cards[j] != rank:
                touching = not equals_must_touch
            if len(chains[j]) > len(rest) and (cards[j] > rank or (touching and cards[j] == rank)):
                rest = chains[j]
        chains[i] = [places[i], *rest]
        if len(chains[i]) >= len(best):
            best = chains[i]
    return best


def better_direction(row: Sequence[Card], rules: Rules) -> Direction:
    rising = staying(climbing(row, "rising"), rules.equals_must_touch)
    falling = staying(climbing(row, "falling"), rules.equals_must_touch)
    return "falling" if len(falling) > len(rising) else "rising"


def challenges(
    row: str | Iterable[Card], direction: Direction | None = None, rules: Rules = STANDARD
) -> tuple[Challenge, ...]:
    """Return the fewest cards whose removal leaves the row in order.

    If you give no direction, it uses the one with fewer challenges, or rising in a tie.

    >>> from hexjourney import cards
    >>> cards.challenges("2C 5D KH 7S 9C")
    (Challenge(hour=3, card=KH, kind='weather'),)

    Raises:
        HexjourneyError: A card or the direction cannot be read.
    """
    cards = to_row(row)
    direction = one_of(direction or better_direction(cards, rules), "direction", Direction)
    return out_of_order(cards, direction, rules)


def out_of_order(cards: Row, direction: Direction, rules: Rules) -> tuple[Challenge, ...]:
    stay = staying(climbing(cards, direction), rules.equals_must_touch)
    return tuple(
        Challenge(place + 1, card, rules.suit_kinds[SUITS.index(card.suit)])
        for place, card in enumerate(cards)
        if card.suit and place not in stay
    )


def campsite(card: Card, rules: Rules = STANDARD) -> Campsite | None:
    """Return the campsite that a last card gives, or `None` if it is a joker and players choose.

    >>> from hexjourney import cards
    >>> cards.campsite(cards.Card(12, "hearts"))
    'comfortable'
    """
    if not card.suit:
        return None
    if card.rank in rules.safe_ranks:
        return "both" if card.rank in rules.comfortable_ranks else "safe"
    return "comfortable" if card.rank in rules.comfortable_ranks else "ordinary"
