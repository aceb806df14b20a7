"""The plain-text log."""

from collections.abc import Iterable

from hexjourney._play.events import Event
from hexjourney._replay.steps import Step
from hexjourney._replay.views import Audience, events_for
from hexjourney.render.sentences import entry_of


def text(step: Step, *, audience: Audience, new: bool = False) -> str:
    """One entry of the log, for a day or any other procedure, paused or done.

    Args:
        step: What to tell.
        audience: `"gm"` or `"players"`.
        new: Tell only what has happened since the last `answer`.
    """
    return text_of(events_for(step, audience=audience, new=new), step, audience)


def text_of(events: tuple[Event, ...], step: Step, audience: Audience) -> str:
    heading, lines = entry_of(events, step, audience)
    return "\n  ".join([heading, *lines]) if heading else "\n".join(lines)


def log(days: Iterable[Step], *, audience: Audience) -> str:
    """A whole journey's log, with one entry a day."""
    return "\n\n".join(text(day, audience=audience) for day in days)
