"""What a PC can do on the way, at a careful pace."""

from typing import Literal

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import MODIFIER, NAME, field_is, one_of
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import short_repr

TaskKind = Literal["sneak", "navigate", "forage", "explore"]
"""What a PC can do at a careful pace."""


@frozen(repr=False)
class Task:
    """One PC's task for a careful day, as in `Task("Mira", "forage")`.

    Attributes:
        who: The PC's name.
        kind: `"sneak"`, `"navigate"`, `"forage"` or `"explore"`.
        modifier: The modifier for the check. Navigating and foraging default to the PC's Survival.
    """

    who: str = field(validator=NAME)
    kind: TaskKind = field(validator=field_is(one_of, TaskKind))
    modifier: int | None = field(default=None, validator=optional(MODIFIER))

    def __attrs_post_init__(self) -> None:
        if self.modifier is None and self.kind in ("sneak", "explore"):
            skill = "Stealth" if self.kind == "sneak" else "Perception or Investigation"
            raise HexjourneyError(
                f"To {self.kind}, {self.who} needs modifier=. Give their {skill}."
            )

    __repr__ = short_repr
