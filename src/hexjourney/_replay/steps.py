"""A procedure that is waiting or done."""

from typing import TYPE_CHECKING, Any, Generic

from attrs import Factory, field, frozen

from hexjourney._model.checks import show
from hexjourney._model.deck import Card
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.cards.game import Game
from hexjourney._play.day.result import Day
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.home.homecoming import Homecoming
from hexjourney._play.scripts import Script

Result = tuple[Card, ...] | Game | tuple[Homecoming, ...]

if TYPE_CHECKING:
    # Defaults let a bare `Paused` or `Finished` pass a strict checker. Python 3.11 has none.
    from typing_extensions import TypeVar

    Result_co = TypeVar("Result_co", covariant=True, bound=Result, default=Any)
    End_co = TypeVar("End_co", covariant=True, default=Any)
else:
    from typing import TypeVar

    Result_co = TypeVar("Result_co", covariant=True, bound=Result)
    End_co = TypeVar("End_co", covariant=True)


@frozen(repr=False)
class Paused(Generic[End_co]):
    """A procedure that is waiting for an answer. It contains the GM's secrets.

    In a type annotation, `Paused[Day]` is one that will end in a `Day`.

    Attributes:
        script: The start and the answers so far, which is all that a save holds.
        request: The `Roll` or `Decision` that it waits for, or the first if there are several.
        events: What has happened so far.
        expedition: For a day, the expedition as it stands now. Use it for display only, and do not
            start another day from it.
        requests: Every open request. Rolls that are made together can be answered in any order.
            Default: `request` alone.
    """

    script: Script
    request: Request
    events: tuple[Event, ...]
    expedition: Expedition | None = None
    requests: tuple[Request, ...] = field(
        default=Factory(lambda self: (self.request,), takes_self=True)
    )

    def __repr__(self) -> str:
        if self.request.secret:
            return "<Paused for the GM>"
        return f"<Paused for {self.request.who}: {self.request.purpose}>"


@frozen(repr=False)
class Finished(Generic[Result_co]):
    """The end of a paused deal, play or roll to return. A paused day ends in a `Day`.

    Attributes:
        result: The row, the `Game`, or a `Homecoming` for each PC.
        events: All that happened.
        script: The answers that led here.
    """

    result: Result_co
    events: tuple[Event, ...]
    script: Script = field(eq=False)

    def __repr__(self) -> str:
        return f"<Finished: {self.result!r}>"


Step = Paused | Day | Finished
"""A procedure that is either paused or finished."""


def to_step(step: Any) -> Step:
    if not isinstance(step, Paused | Day | Finished):
        raise HexjourneyError(
            f"Expected one Paused, Day or Finished, as begin_day gives, not {show(step)}."
        )
    return step
