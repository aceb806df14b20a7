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
from hexjourney._play.cards.order import better_direction, campsite, out_of_order
from hexjourney._play.day.navigation import find_way
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Dealt, MadeCamp, Ordered
from hexjourney._play.house_rules.questions import passes
from hexjourney._play.resolver import Resolver

# Plays in one day. Only a house rule that gives back a failed asset can come near it.
_MOST_PLAYS = 1000
_BEST_CAMP: Campsite = "both"


def deal(dice: Dice, hours: int = 8, rules: Rules = STANDARD) -> Row:
    """Deal a card for each hour of travel, from 1 to 24.

    >>> import hexjourney as hj
    >>> from hexjourney import cards
    >>> len(cards.deal(hj.SeededDice(7), hours=6))
    6

    Raises:
        HexjourneyError: `hours` is not from 1 to 24.
    """
    return deal_row(Resolver(dice), hours, rules)


def deal_row(resolver: Resolver, hours: int, rules: Rules) -> Row:
    deck = [*SUITED, *[JOKER] * rules.jokers]
    draws = range(whole(hours, "hours", 1, LONGEST_ROW))
    row = tuple([deck.pop(resolver.roll(_draw(len(deck))).total - 1) for _ in draws])
    resolver.log(Dealt(row))
    return row


@cache
def _draw(cards_left: int) -> Roll:
    return Roll("deal", sides=cards_left, secret=True)


def play_cards(today: Today) -> None:
    """The cards take the place of navigation rolls, so a lost party finds its way."""
    if not (today.journey.profile.cards and today.moving):
        return
    if today.journey.lost:
        find_way(today)
    progress = today.progress
    moves, progress.moves = progress.moves, 0
    progress.dealt = progress.allowance // today.journey.profile.hour_ticks if today.moving else 0
    if progress.dealt and today.in_full:
        row = _lay_out(today.resolver, progress.dealt, today.rules)
        dc = today.journey.reveal_step_ahead().surroundings.checks.terrain.navigation_dc
        _play_out(today, row, moves, dc)


def make_camp(today: Today) -> None:
    if (campsite := today.progress.campsite) and not today.journey.collapsed:
        today.log(MadeCamp(campsite, today.journey.hex))


def _lay_out(resolver: Resolver, hours: int, rules: Rules) -> Row:
    """The row that the GM types in, or else a deal."""

    def read(typed: Any) -> Row | None:
        row = None if typed is None else to_row(typed)
        if row and len(row) != hours:
            raise HexjourneyError(f"The row has {len(row)} cards for {hours} hours. Give one each.")
        return row

    prompt = f"Type in a row of {hours} real cards, or leave the deal to the dice."
    row = resolver.decide(Decision("row", "GM", prompt), read) if resolver.asks else None
    if row is None:
        return deal_row(resolver, hours, rules)
    resolver.log(Dealt(row))
    return row


def _play_out(today: Today, row: Row, moves: int, dc: int) -> None:
    resolver, rules = today.resolver, today.rules._without_house
    if resolver.asks:
        game, direction = _take_plays(today, Game(row, today.trip.assets, moves, dc, rules))
        row = game.row
    else:
        direction = better_direction(row, rules)
    resolver.log(Ordered(row, direction))
    if not (camp := campsite(row[-1], rules)):
        camp = _choose_campsite(resolver, game) if resolver.asks else _BEST_CAMP
    today.progress.challenges, today.progress.campsite = out_of_order(row, direction, rules), camp


def _take_plays(today: Today, game: Game) -> tuple[Game, Direction]:
    """Take the players' plays until they name a direction."""
    for _ in range(_MOST_PLAYS):
        choice = _ask_for_play(today.resolver, game)
        if not isinstance(choice, Play):
            return game, choice
        game = attempt(today.resolver, game, choice, lambda roll: passes(today, roll, True))
    raise IllegalPlay(f"{_MOST_PLAYS:,} plays were tried in one day. Name a direction to finish.")


def _ask_for_play(resolver: Resolver, game: Game) -> Play | Direction:
    def read(choice: Any) -> Play | Direction:
        if isinstance(choice, Play):
            game.check_for(choice)
            return choice
        if choice not in get_args(Direction):
            raise IllegalPlay(f"{show(choice)} is no play. Give a Play, 'rising' or 'falling'.")
        return "rising" if choice == "rising" else "falling"

    prompt = "Make a play, or finish by choosing rising or falling order."
    default = better_direction(game.row, game.rules)
    return resolver.decide(
        Decision("play", "players", prompt, get_args(Direction), default, game), read
    )


def _choose_campsite(resolver: Resolver, game: Game) -> Campsite:
    prompt = "A joker is last. Choose the campsite."
    decision = Decision("campsite", "players", prompt, get_args(Campsite), _BEST_CAMP, game)
    chosen: Campsite = resolver.decide(decision, lambda it: one_of(it, "The campsite", Campsite))
    return chosen
