"""Choices that the rules leave to the GM or the players."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from hexjourney._model.deck import Play
from hexjourney._model.dice.rolls import GM, Roll
from hexjourney._model.effect import Effect
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._play.cards.game import Game
from hexjourney._play.events import Encounter, Event, GotLost

Choice = str | tuple[str, ...] | Hex | Route | Play | Effect | Roll | tuple[Roll, ...] | None
"""Anything that can answer a `Decision`."""


@frozen(repr=False)
class Decision:
    """A request for a choice. Answering `None` takes the default.

    Attributes:
        purpose: What is being decided: `"heading"`, `"after_encounter"`, `"drift"`, `"row"`,
            `"play"`, `"campsite"`, `"zero_hp"`, `"drop"`, `"key"`, or a house rule's own word.
        who: `"GM"`, `"players"`, or the name of the unit that a house rule asks.
        prompt: The question in words.
        options: The words to choose from. For a drift, the labels of the neighbouring hexes.
        default: What happens if nobody chooses.
        about: The `Encounter`, `GotLost` or card `Game` that it concerns, or for a heading
            or a key the `Hex` where the party stands.
        id: What `answer` needs. Only the request of a `Paused` has one.
        events: What the GM needs for it: house rules' notes on an encounter, and then the
            rolls that the GM has called for.
    """

    purpose: str
    who: str
    prompt: str
    options: tuple[str, ...] = ()
    default: Choice = None
    about: Encounter | GotLost | Game | Hex | None = None
    id: str = ""
    events: tuple[Event, ...] = ()

    @property
    def secret(self) -> bool:
        """Whether it is for the GM's eyes only."""
        return self.who == GM

    def __repr__(self) -> str:
        return f"<Decision for {self.who}: {self.purpose}>"


Request = Roll | Decision
"""Anything that a procedure can wait for."""

Decide = Callable[[Decision], Any]
"""The caller's procedure for decisions. It returns a choice, or `None` for the default."""
