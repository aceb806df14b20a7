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
        about: What the decision concerns: an `Encounter`, a `GotLost` event or a card `Game`. For a
            heading or a key, it is the `Hex` where the party stands.
        id: The id to pass to `answer`. Only the open requests of a `Paused` have one.
        events: Background for the GM: any house rules' notes on an encounter, followed by the
            results of the rolls that the GM has called for.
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
        """Whether the decision is the GM's, and so hidden from the players."""
        return self.who == GM

    def __repr__(self) -> str:
        return f"<Decision for {self.who}: {self.purpose}>"


Request = Roll | Decision
"""Anything that a paused procedure can wait for: a roll or a decision."""

Decide = Callable[[Decision], Any]
"""A function that takes a `Decision` and returns a choice, or `None` for the default."""
