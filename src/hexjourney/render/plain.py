"""The plain-text log."""

from collections.abc import Iterable

from hexjourney._play.events import Event
from hexjourney._play.expedition.knowledge import Audience
from hexjourney._replay.steps import Step
from hexjourney._replay.views import events_for
from hexjourney.render.sentences import entry_of


def text(step: Step, *, audience: Audience, new: bool = False) -> str:
    """Return the log of a day or another procedure, paused or finished, as plain text.

    >>> import hexjourney as hj
    >>> from hexjourney import render
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> day = hj.travel_day(trip, hj.ScriptedDice([14, 3]))
    >>> print(render.text(day, audience="players"))
    Day 1
      The party eats from its provisions, with 6 days left.
      Mira rolls 14 for navigation (1d20: 14) against DC 12, and succeeds.
      Watch 1: reached 0201 (hills).
      Arrived at 0201 (hills).

    Args:
        step: The day or procedure to describe.
        audience: `"gm"` or `"players"`.
        new: Whether to include only what has happened since the last `answer`.

    Raises:
        HexjourneyError: The audience is not `"gm"` or `"players"`.
    """
    return text_of(events_for(step, audience=audience, new=new), step, audience)


def text_of(events: tuple[Event, ...], step: Step, audience: Audience) -> str:
    heading, lines = entry_of(events, step, audience)
    return "\n  ".join([heading, *lines]) if heading else "\n".join(lines)


def log(days: Iterable[Step], *, audience: Audience) -> str:
    """Return the log of a whole journey, with one entry for each day.

    Raises:
        HexjourneyError: The audience is not `"gm"` or `"players"`.
    """
    return "\n\n".join(text(day, audience=audience) for day in days)
