"""Hypothesis strategies for hexjourney's values. Install `hexjourney[strategies]` to use them.

Each strategy generates only valid values. They shrink towards one PC on a short walk under the
standard rules, with lucky dice. To narrow one, pass a value or another strategy for any argument.
`check_house_rule` uses them to test a rule of your own.
"""

from hexjourney._model.values import publish
from hexjourney.strategies._checking.search import BrokenPromise, check_house_rule
from hexjourney.strategies._expeditions import expeditions
from hexjourney.strategies._given import Given
from hexjourney.strategies._luck import DrawnDice, card_rows, dice
from hexjourney.strategies._parties import parties, units, vehicles
from hexjourney.strategies._places import maps, routes
from hexjourney.strategies._rules import marks, rules

__all__ = [
    "BrokenPromise",
    "DrawnDice",
    "Given",
    "card_rows",
    "check_house_rule",
    "dice",
    "expeditions",
    "maps",
    "marks",
    "parties",
    "routes",
    "rules",
    "units",
    "vehicles",
]

publish(globals())
