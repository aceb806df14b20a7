"""The errors that hexjourney raises."""


class HexjourneyError(ValueError):
    """The base of every error here. Its message names the value, the cause and the fix.

    Where a player can cause the error, as with a heading, the message says only what the players
    know, so a bot can pass it on.

    Attributes:
        for_gm: The whole reason, which may hold the GM's secrets. Otherwise it is the message.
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
    """`forecast` was told to compute, by `exact=` or `budget=`, and the outcomes are too many."""


class FormatError(HexjourneyError):
    """A map or a stat block cannot be read."""


class SaveError(HexjourneyError):
    """A value cannot be saved, or a save cannot be loaded."""


class HouseRuleError(HexjourneyError):
    """A house rule raised, or gave what cannot be. The message names the rule and the moment."""
