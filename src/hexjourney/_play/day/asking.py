"""A decision of the GM's, who may call for rolls before making it."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.house_rules.questions import as_asked, total_of
from hexjourney._play.resolver import Locate

T = TypeVar("T")

MOST_ROLLS = 100


def ask(
    today: Today, decision: Decision, read: Callable[[Any], T], locate: Locate | None = None
) -> T:
    def roll_or_read(choice: Any) -> Roll | T:
        return choice if isinstance(choice, Roll) and decision.secret else read(choice)

    resolver = today.resolver
    for _ in range(MOST_ROLLS + 1):
        choice = resolver.decide(decision, roll_or_read, locate)
        if not isinstance(choice, Roll):
            return choice
        before = len(resolver.events)
        total_of(today, as_asked(choice))
        decision = evolve(decision, events=(*decision.events, *resolver.events[before:]))
    raise HexjourneyError(
        f"The GM has called for over {MOST_ROLLS} rolls at one {decision.purpose} decision. "
        "Read the results in decision.events, and then choose."
    )
