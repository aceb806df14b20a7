"""The errors that hexjourney raises."""


class HexjourneyError(ValueError):
    """Base of every error here. The message names the value, the cause and the fix."""


class NoRoute(HexjourneyError):
    """The planner found no way that the party can take."""


class StaleAnswer(HexjourneyError):
    """The answer is for a request that is not open, as after a double click."""


class IllegalPlay(HexjourneyError):
    """The card game does not allow this play."""


class TooManyStates(HexjourneyError):
    """`forecast` cannot follow every outcome of this journey. `simulate` can sample it."""


class FormatError(HexjourneyError):
    """A map or a stat block cannot be read."""


class SaveError(HexjourneyError):
    """A value cannot be saved, or a save cannot be loaded."""


class HouseRuleError(HexjourneyError):
    """A house rule raised, or gave what cannot be. The message names the rule and the moment."""
