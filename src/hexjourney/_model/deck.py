"""The pieces of the card game: cards, assets and plays."""

import re
from collections.abc import Iterable
from typing import Literal, get_args

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    FLAG,
    MODIFIER,
    NAME,
    field_is,
    instance,
    one_of,
    show,
    to_tuple,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import short_repr

Suit = Literal["clubs", "diamonds", "hearts", "spades"]
"""A card's suit."""
Direction = Literal["rising", "falling"]
"""The order that a row of cards should be in: rising or falling."""
Campsite = Literal["safe", "ordinary", "comfortable", "both"]
"""The kind of campsite that the last card gives. `"both"` is safe and comfortable."""
PlayKind = Literal["swap", "move"]
"""What a play does to the row."""

SUITS: tuple[Suit, ...] = get_args(Suit)
LONGEST_ROW = 24
_FACES = {10: "10", 11: "J", 12: "Q", 13: "K", 14: "A"}
_RANKS = {_FACES.get(rank, str(rank)): rank for rank in range(2, 15)} | {"T": 10}
_SUIT_SIGNS = dict(zip("CDHS♣♦♥♠♧♢♡♤", SUITS * 3, strict=True))
_JOKERS = ("*", "JOKER", "JK", "🃏")


@frozen(repr=False)
class Card:
    """A playing card.

    Attributes:
        rank: The rank, from 2 to 14 (the ace). A joker has rank 0.
        suit: The suit. A joker has none.
    """

    rank: int = field(validator=field_is(whole, 0, 14))
    suit: Suit | None = field(default=None, validator=optional(field_is(one_of, Suit)))

    def __attrs_post_init__(self) -> None:
        if self.rank == 1 or (self.rank == 0) != (self.suit is None):
            raise HexjourneyError(
                f"There is no card of rank {self.rank} and suit {self.suit}. "
                "Give a rank from 2 to 14 with a suit, or 0 alone for a joker."
            )

    def __repr__(self) -> str:
        return f"{_FACES.get(self.rank, self.rank)}{self.suit[0].upper()}" if self.suit else "*"


JOKER = Card(0)
"""The joker, which is never out of order."""
SUITED = tuple(Card(rank, suit) for suit in SUITS for rank in range(2, 15))
Row = tuple[Card, ...]
"""A row of cards, with one card for each hour of travel."""


def parse_row(text: str) -> Row:
    """Read a row of cards separated by spaces or commas, such as `"10h T♠ joker KS *"`.

    >>> from hexjourney import cards
    >>> cards.parse_row("10h T♠ joker")
    (10H, 10S, *)

    Raises:
        HexjourneyError: A word is not a card, or the number of cards is not from 1 to 24.
    """
    plain = re.sub("[\ufe0e\ufe0f]", "", instance(text, "A row of cards", str))
    return to_row([_card(word) for word in re.split(r"[\s,;]+", plain) if word])


def _card(word: str) -> Card:
    word = word.upper()
    if word in _JOKERS:
        return JOKER
    if word[:-1] in _RANKS and word[-1] in _SUIT_SIGNS:
        return Card(_RANKS[word[:-1]], _SUIT_SIGNS[word[-1]])
    raise HexjourneyError(
        f"{show(word)} is not a card. Write a rank (2 to 10, T, J, Q, K, A) and then a suit "
        "(C, D, H, S or its sign), or 'joker'."
    )


def to_row(cards: str | Iterable[Card]) -> Row:
    if isinstance(cards, str):
        return parse_row(cards)
    row = tuple(instance(card, "Each card of a row", Card) for card in to_tuple(cards))
    whole(len(row), "The number of cards in a row", 1, LONGEST_ROW)
    return row


@frozen(repr=False)
class Asset:
    """A kind of asset in the card game, as listed in `Rules.assets`.

    Attributes:
        name: The asset's name, which is matched in any letter case.
        swaps: Whether it can swap two cards.
        moves: Whether it can move one card.
        check: Whether using it needs a check against the Navigation DC.
        map_instead: Whether a holder who has a map skips that check.
    """

    name: str = field(validator=NAME)
    swaps: bool = field(default=False, validator=FLAG)
    moves: bool = field(default=False, validator=FLAG)
    check: bool = field(default=True, validator=FLAG)
    map_instead: bool = field(default=False, validator=FLAG)

    __repr__ = short_repr


@frozen(repr=False)
class Holding:
    """An asset that the party holds.

    Attributes:
        asset: Its name in `Rules.assets`.
        who: Who rolls its check.
        modifier: The modifier for that check.
        has_map: Whether the holder has a map, which lets some assets skip their check.
    """

    asset: str = field(validator=NAME)
    who: str = field(default="players", validator=NAME)
    modifier: int = field(default=0, validator=MODIFIER)
    has_map: bool = field(default=False, validator=FLAG)

    __repr__ = short_repr


def to_holdings(assets: Iterable[Holding | str]) -> tuple[Holding, ...]:
    return tuple(held if isinstance(held, Holding) else Holding(held) for held in to_tuple(assets))


@frozen(repr=False)
class Play:
    """A swap of two cards, or a move of one.

    Attributes:
        kind: Whether it is a swap or a move.
        hour: The position of the card to swap or move, counted from 1.
        to: The position where that card ends up.
        asset: The name of the asset to spend. `None` spends a move that a navigator earned.
    """

    kind: PlayKind = field(validator=field_is(one_of, PlayKind))
    hour: int = field(validator=MODIFIER)
    to: int = field(validator=MODIFIER)
    asset: str | None = field(default=None, validator=optional(NAME))

    __repr__ = short_repr

    def __str__(self) -> str:
        link = "and" if self.kind == "swap" else "to"
        return f"{self.kind} {self.hour} {link} {self.to} with {self.asset or 'a navigator'}"
