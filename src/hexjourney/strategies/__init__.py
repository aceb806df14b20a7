"""Hypothesis strategies for hexjourney's values. Install `hexjourney[strategies]` for them.

Each gives only valid values, and shrinks towards one PC on a short walk under the standard
rules with kind dice. Narrow one by passing a value or another strategy for any argument.
"""

from hexjourney._model.values import publish
from hexjourney.strategies._expeditions import expeditions
from hexjourney.strategies._luck import DrawnDice, card_rows, dice
from hexjourney.strategies._parties import parties, units, vehicles
from hexjourney.strategies._places import maps, routes
from hexjourney.strategies._rules import rules

__all__ = [
    "DrawnDice",
    "card_rows",
    "dice",
    "expeditions",
    "maps",
    "parties",
    "routes",
    "rules",
    "units",
    "vehicles",
]

publish(globals())
