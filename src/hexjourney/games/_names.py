"""The games by name, for a bot's command or a host's JSON."""

from collections.abc import Callable, Iterable

import hexjourney as hj
from hexjourney import checks
from hexjourney.games._cairn import cairn
from hexjourney.games._fifth_edition import fifth_edition
from hexjourney.games._mausritter import mausritter
from hexjourney.games._old_school import old_school

_GAMES: dict[str, Callable[..., hj.Rules]] = {
    "standard": hj.Rules,
    "fifth_edition": fifth_edition,
    "old_school": old_school,
    "mausritter": mausritter,
    "cairn": cairn,
}

NAMES = tuple(_GAMES)
"""The names that `by_name` takes: `"standard"`, and that of each game's function."""


def by_name(name: str, *, house: Iterable[hj.HouseRule] = ()) -> hj.Rules:
    """The rules of the game with this name, with any more house rules after its own.

    >>> from hexjourney import games
    >>> games.by_name("cairn") == games.cairn()
    True

    Raises:
        HexjourneyError: The name is not one of `NAMES`.
    """
    return _GAMES[checks.one_of(name, "The game", NAMES)](house=house)
