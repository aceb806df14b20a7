"""Dealing a row, and playing it as part of a travel day."""

from functools import cache
from typing import Any, get_args

from hexjourney._model.checks import one_of, show, whole
from hexjourney._model.deck import (
    JOKER,
    LONGEST_ROW,
    SUITED,
    Campsite,
    Direction,
    Play,
    Row,
    to_row,
)
from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HexjourneyError, IllegalPlay
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._play.cards.game import Game, attempt
from hexjourney._play.cards.order import Challenge, better_direction
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Dealt, Ordered
from hexjourney._play.table import Table

# Plays in one day. Only a house rule that gives back a failed asset can come near it.
_MOST_PLAYS = 1000


def deal(dice: Dice, hours: int = 8, rules: Rules = STANDARD) -> Row:
    """Deal a card for each hour of travel, from 1 to 24."""
    return deal_row(Table(dice), hours, rules)


def deal_row(table: Table, hours: int, rules: Rules) -> Row:
    deck = [*SUITED, *[JOKER] * rules.jokers]
    draws = range(whole(hours, "hours", 1, LONGEST_ROW))
    row = tuple([deck.pop(table.roll(_draw(len(deck))).total - 1) for _ in draws])
    table.log(Dealt(row))
    return row


@cache
def _draw(cards_left: int) -> Roll:
    return Roll("deal", sides=cards_left, secret=True)


def lay_out(table: Table, hours: int, rules: Rules) -> Row:
    """The row that the GM types in, or else a deal."""

    def read(typed: Any) -> Row | None:
        row = None if typed is None else to_row(typed)
        if row and len(row) != hours:
            raise HexjourneyError(f"The row has {len(row)} cards for {hours} hours. Give one each.")
        return row

    prompt = f"Type in a row of {hours} real cards, or leave the deal to the dice."
    row = table.decide(Decision("row", "GM", prompt), read)
    if row is None:
        return deal_row(table, hours, rules)
    table.log(Dealt(row))
    return row


def play_out(table: Table, game: Game) -> tuple[tuple[Challenge, ...], Campsite]:
    """Take the players' plays until they name a direction."""
    for _ in range(_MOST_PLAYS):
        choice = (
            _ask_for_play(table, game) if table.asks else better_direction(game.row, game.rules)
        )
        if not isinstance(choice, Play):
            table.log(Ordered(game.row, choice))
            result = game.resolve(choice)
            return result.challenges, result.campsite or _choose_campsite(table, game)
        game = attempt(table, game, choice)
    raise IllegalPlay(f"{_MOST_PLAYS:,} plays were tried in one day. Name a direction to finish.")


def _ask_for_play(table: Table, game: Game) -> Play | Direction:
    def read(choice: Any) -> Play | Direction:
        if isinstance(choice, Play):
            game.check_for(choice)
            return choice
        if choice not in get_args(Direction):
            raise IllegalPlay(f"{show(choice)} is no play. Give a Play, 'rising' or 'falling'.")
        return "rising" if choice == "rising" else "falling"

    prompt = "Make a play, or finish by choosing rising or falling order."
    default = better_direction(game.row, game.rules)
    return table.decide(
        Decision("play", "players", prompt, get_args(Direction), default, game), read
    )


def _choose_campsite(table: Table, game: Game) -> Campsite:
    prompt = "A joker is last. Choose the campsite."
    decision = Decision("campsite", "players", prompt, get_args(Campsite), "both", game)
    chosen: Campsite = table.decide(decision, lambda it: one_of(it, "The campsite", Campsite))
    return chosen
