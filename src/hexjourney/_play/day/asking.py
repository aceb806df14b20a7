"""Asking for a decision. The GM may call for rolls before making one."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, get_args

from attrs import evolve

from hexjourney._model.checks import listing, one_of, show
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.bearings import word_in
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.house_rules.questions import as_asked, each_total
from hexjourney._play.resolver import Locate

T = TypeVar("T")

MOST_ROLLS = 100

Sequel = Literal["carry_on", "camp", "halt"]
"""What follows an encounter."""
SEQUELS: tuple[Sequel, ...] = get_args(Sequel)


class _Rolls(tuple[Roll, ...]):
    """Rolls that the GM has called for in place of choosing."""


def ask(
    today: Today, decision: Decision, read: Callable[[Any], T], locate: Locate | None = None
) -> T:
    """Get a choice. After any rolls that the GM calls for, it is asked again with their results."""

    def roll_or_read(choice: Any) -> _Rolls | T:
        rolls = _rolls_in(choice) if decision.secret else ()
        return _Rolls(rolls) if rolls else read(choice)

    def located(choice: Any, world: Any) -> Any:
        return choice if locate is None or _rolls_in(choice) else locate(choice, world)

    resolver, called = today.resolver, 0
    while isinstance(choice := resolver.decide(decision, roll_or_read, located), _Rolls):
        if (called := called + len(choice)) > MOST_ROLLS:
            raise HexjourneyError(
                f"The GM has called for over {MOST_ROLLS} rolls at one {decision.purpose} "
                "decision. Read the results in decision.events, and then choose."
            )
        before = len(resolver.events)
        each_total(today, map(as_asked, choice))
        decision = evolve(decision, events=(*decision.events, *resolver.events[before:]))
    return choice


def _rolls_in(choice: Any) -> tuple[Roll, ...]:
    items = choice if isinstance(choice, list | tuple) else [choice]
    return tuple(items) if all(isinstance(item, Roll) for item in items) else ()


def read_sequel(choice: Any) -> Effect | Sequel:
    """The GM's answer at an encounter, or at anything else that is handed over like one."""
    if isinstance(choice, Effect):
        choice.check_for("encounter")
        return choice
    if not isinstance(choice, str):
        raise HexjourneyError(
            f"What follows cannot be {show(choice)}. Give {listing(map(repr, SEQUELS))}, a Roll, "
            "a list of rolls, or an Effect such as Effect(party=survivors)."
        )
    word: Any = word_in(choice, *SEQUELS) or choice
    return one_of(word, "What follows", SEQUELS)  # type: ignore[no-any-return]
