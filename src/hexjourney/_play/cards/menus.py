"""The legal plays in stages small enough for a chat's buttons: the means, a card, its place."""

import re
from collections.abc import Mapping

from attrs import frozen
from immutabledict import immutabledict

from hexjourney._model.checks import EMPTY, instance, show
from hexjourney._model.deck import Direction, Play, PlayKind
from hexjourney._model.errors import IllegalPlay
from hexjourney._play.cards.game import Game

# With the two ways to finish, "more" and "back", this makes the 25 buttons that Discord allows.
_PAGE = 21
_LONGEST_NAME = 32
_FINISH: dict[str, Direction] = {"rising": "rising", "falling": "falling"}
_KEY = re.compile(r"page(\d{1,6})|(\d{1,6})(?:-(\d\d?)(?:-(\d\d?))?)?", re.ASCII)

Means = tuple[PlayKind, str | None]


@frozen
class Menu:
    """One stage of choosing a play. It has at most 25 choices, counting `back`.

    Attributes:
        prompt: What is being chosen.
        options: A label of at most 80 characters for each key. Empty once there is an `answer`.
        back: The key of the stage before, if there is one.
        answer: The `Play` that was chosen, or the direction to finish in. `None` until then.
    """

    prompt: str
    options: Mapping[str, str] = EMPTY
    back: str | None = None
    answer: Play | Direction | None = None


def menu(game: Game, key: str = "start") -> Menu:
    """Return the first stage of choosing a play, or the stage that an option's `key` leads to.

    A key records every choice so far in at most 12 characters, so a bot needs to store nothing
    between clicks.

    >>> from hexjourney import cards
    >>> game = cards.Game("2C 9D 5S", moves=1)
    >>> dict(cards.menu(game, "0-2").options)
    {'0-2-1': 'Hour 1: 2C', '0-2-3': 'Hour 3: 5S'}
    >>> print(cards.menu(game, "0-2-3").answer)
    move 2 to 3 with a navigator

    Raises:
        IllegalPlay: This game has no such key.
    """
    hours = range(1, len(instance(game, "game", Game).row) + 1)
    means = list(game._means()) if len(hours) > 1 else []
    if instance(key, "key", str) in _FINISH:
        return Menu(f"Finish in {key} order.", answer=_FINISH[key])
    if key == "start":
        return _page(means, 0)
    if match := _KEY.fullmatch(key):
        if match[1] and int(match[1]) * _PAGE < len(means):
            return _page(means, int(match[1]))
        number, *picked = [int(part) for part in match.groups()[1:] if part] or [len(means)]
        if number < len(means) and len(set(picked) & set(hours)) == len(picked):
            back = key.rpartition("-")[0] or _page_key(number // _PAGE)
            return _cards(game, means[number], picked, key, back)
    raise IllegalPlay(
        f"{show(key)} is not a choice in this game, and may be from before the last play. "
        "Start again from menu(game)."
    )


def _page_key(page: int) -> str:
    return f"page{page}" if page else "start"


def _page(means: list[Means], page: int) -> Menu:
    first, beyond = page * _PAGE, (page + 1) * _PAGE
    options = {str(number): _label(*it) for number, it in enumerate(means[first:beyond], first)}
    if beyond < len(means):
        options[_page_key(page + 1)] = "More"
    options |= {way: f"Finish in {way} order" for way in _FINISH}
    back = _page_key(page - 1) if page else None
    return Menu("Make a play, or finish.", immutabledict(options), back)


def _label(kind: PlayKind, asset: str | None) -> str:
    name = asset or "a navigator"
    return f"{kind.title()} with {name[:_LONGEST_NAME]}{'…' * (len(name) > _LONGEST_NAME)}"


def _cards(game: Game, means: Means, picked: list[int], key: str, back: str) -> Menu:
    kind, asset = means
    if len(picked) == 2:
        hour, to = sorted(picked) if kind == "swap" else picked
        return Menu("The play is chosen.", back=back, answer=Play(kind, hour, to, asset))
    others = ((hour, card) for hour, card in enumerate(game.row, 1) if hour not in picked)
    options = immutabledict({f"{key}-{hour}": f"Hour {hour}: {card!r}" for hour, card in others})
    if not picked:
        return Menu(f"Which card do you {kind}?", options, back)
    return Menu("With which card?" if kind == "swap" else "To which hour?", options, back)
