"""Markdown that a bot can post as it is. Each function gives a list of messages."""

import re
from collections.abc import Iterable, Iterator

from hexjourney._model.checks import instance, to_tuple
from hexjourney._odds.result import Forecast
from hexjourney._play.expedition.knowledge import Audience
from hexjourney._play.expedition.provisions import Bill
from hexjourney._play.home.homecoming import Homecoming
from hexjourney._replay.steps import Step
from hexjourney.render.sentences import entry, homecoming

MESSAGE_LIMIT = 2000

_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&@]|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
# No backslash stops a mention, a bare link or an emoji code, but a zero-width space does.
# Any word with a dot in it may be a host, so only a decimal point is left whole.
_LIVE = re.compile(r"([@<]|:(?=\S)|/(?=/)|[.\u3002\uff0e\uff61](?=\S)(?!(?<=\d.)\d+\b(?!\.\S)))")


def escape(words: str) -> str:
    """Escape text for Markdown, so that it cannot produce formatting, tags, links or mentions."""
    inert = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(words.split())))
    return _LIVE.sub("\\1\u200b", inert)


def day_markdown(step: Step, *, audience: Audience, new: bool = False) -> list[str]:
    """Return the log of a day or another procedure as Markdown messages. See `text`.

    >>> import hexjourney as hj
    >>> from hexjourney import render
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> day = hj.travel_day(trip, hj.ScriptedDice([14, 3]))
    >>> for message in render.day_markdown(day, audience="players"):
    ...     print(message)
    **Day 1**
    - The party eats from its provisions, with 6 days left.
    - Mira rolls 14 for navigation (1d20: 14) against DC 12, and succeeds.
    - Watch 1: reached 0201 (hills).
    - Arrived at 0201 (hills).

    Raises:
        HexjourneyError: The audience is not `"gm"` or `"players"`.
    """
    heading, lines = entry(step, audience, new)
    return _messages(heading, map(escape, lines))


def bill_markdown(bill: Bill) -> list[str]:
    """Return a bill and its working as Markdown messages."""
    return _table("Provisions", instance(bill, "bill", Bill).working)


def forecast_markdown(forecast: Forecast) -> list[str]:
    """Return a forecast's table as Markdown messages."""
    return _table("Forecast", instance(forecast, "forecast", Forecast).rows())


def return_markdown(homecomings: Homecoming | Iterable[Homecoming]) -> list[str]:
    """Return the result of one or more rolls to return as Markdown messages."""
    homes = [homecomings] if isinstance(homecomings, Homecoming) else to_tuple(homecomings)
    lines = [homecoming(instance(home, "Each homecoming", Homecoming)) for home in homes]
    return _messages("Roll to return", map(escape, lines))


def _table(heading: str, rows: Iterable[tuple[str, str]]) -> list[str]:
    # Discord draws no tables.
    return _messages(heading, (f"{escape(label)}: {escape(value)}" for label, value in rows))


def _messages(heading: str, lines: Iterable[str]) -> list[str]:
    messages = [f"**{heading}**"] if heading else []
    for line in lines:
        for piece in _pieces(f"- {line}"):
            if messages and _length(messages[-1]) + 1 + _length(piece) <= MESSAGE_LIMIT:
                messages[-1] += f"\n{piece}"
            else:
                messages.append(piece)
    return messages


def _length(words: str) -> int:
    """Counted as JavaScript counts, where an emoji is two."""
    return len(words.encode("utf-16-le")) // 2


def _pieces(line: str) -> Iterator[str]:
    """A line cut to fit, at a space if it can be, and never straight after a backslash."""
    if _length(line) <= MESSAGE_LIMIT:
        yield line
        return
    atoms = re.findall(r"\\?.\u200b?", line)
    # An atom is three units at most, and the dots keep a piece from opening with markup.
    size = (MESSAGE_LIMIT - 3) // 3
    start = 0
    while start < len(atoms):
        piece = atoms[start : start + size]
        if start + size < len(atoms) and " " in piece[size // 2 :]:
            piece = piece[: size - piece[::-1].index(" ")]
        yield "..." * bool(start) + "".join(piece)
        start += len(piece)
