"""The travel card game: deal a row, put it in order, and read off the challenges and the camp."""

from hexjourney._model.deck import JOKER, Asset, Card, Holding, Play, parse_row
from hexjourney._model.values import publish
from hexjourney._play.cards.dealing import deal
from hexjourney._play.cards.game import Game, Resolution
from hexjourney._play.cards.hints import Hint, hint
from hexjourney._play.cards.menus import Menu, menu
from hexjourney._play.cards.order import Challenge, campsite, challenges
from hexjourney._replay.pausing import begin_deal, begin_play

__all__ = [
    "JOKER",
    "Asset",
    "Card",
    "Challenge",
    "Game",
    "Hint",
    "Holding",
    "Menu",
    "Play",
    "Resolution",
    "begin_deal",
    "begin_play",
    "campsite",
    "challenges",
    "deal",
    "hint",
    "menu",
    "parse_row",
]
publish(globals())
