"""The errors that hexjourney raises."""


class HexjourneyError(ValueError):
    """The base class of the library's errors. The message gives the value, the cause and the fix.

    When a player can cause the error, as with a heading, the message says only what the players
    know, so a bot can pass it on.

    Attributes:
        for_gm: The full reason, which may contain the GM's secrets. It equals the message when
            there is nothing to hide.
    """

    def __init__(self, *args: object, for_gm: str | None = None) -> None:
        super().__init__(*args)
        self.for_gm = str(self) if for_gm is None else for_gm
        if self.for_gm != str(self):
            self.add_note("The whole reason is in this error's .for_gm.")


class NoRoute(HexjourneyError):
    """The planner found no way that the party can take."""


class StaleAnswer(HexjourneyError):
    """The answer is for a request that is not open, as after a double click."""


class IllegalPlay(HexjourneyError):
    """The card game does not allow this play."""


class TooManyStates(HexjourneyError):
    """`forecast` was given `exact=` or `budget=`, and there are too many outcomes to compute."""


class FormatError(HexjourneyError):
    """A map, key, table or stat block cannot be read."""


class SaveError(HexjourneyError):
    """A value cannot be saved, or a save cannot be loaded."""


class HouseRuleError(HexjourneyError):
    """A house rule raised an exception or returned something invalid.

    The message names the rule and the method.
    """
