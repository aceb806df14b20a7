"""The travel card game: deal a row, put it in order, and read off the challenges and the camp."""

from .play.dealing import deal
from .play.game import Game, Resolution
from .play.order import Challenge, campsite, challenges
from .running.hints import Hint, hint
from .running.pausing import begin_deal, begin_play
from .things.deck import JOKER, Asset, Card, Holding, Play, parse_row

__all__ = [
    "JOKER",
    "Asset",
    "Card",
    "Challenge",
    "Game",
    "Hint",
    "Holding",
    "Play",
    "Resolution",
    "begin_deal",
    "begin_play",
    "campsite",
    "challenges",
    "deal",
    "hint",
    "parse_row",
]
