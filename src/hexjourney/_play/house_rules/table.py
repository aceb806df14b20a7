"""The table, as a house rule meets it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal, TypeVar

from hexjourney._model.checks import UNPRINTABLE, instance, one_of, show, text, to_tuple
from hexjourney._model.dice.roll_table import RollTable
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.asking import ask
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Chose, Note
from hexjourney._play.house_rules.blame import CallerError
from hexjourney._play.house_rules.questions import as_asked, passes, total_of

T = TypeVar("T")

LONGEST_NOTE = 20_000

_purpose = lru_cache(maxsize=256)(text)


class Table:
    """Where a house rule rolls, asks and tells.

    Ask for the least that you need. A forecast follows two branches of a `check`, one for each
    total of a `roll` or row of a `pick`, and none for `tell` or `note`.
    """

    __slots__ = ("_today",)

    def __init__(self, today: Today) -> None:
        self._today = today

    def check(self, roll: Roll) -> bool:
        """Make a roll that has a DC, and say whether it succeeded."""
        roll = as_asked(roll)
        if roll.dc is None:
            raise HexjourneyError(f"The {roll.purpose} check has no DC. Give the Roll a dc.")
        return _unblamed(passes, self._today, roll)

    def roll(self, roll: Roll) -> int:
        """Make a roll, and give its total."""
        return _unblamed(total_of, self._today, as_asked(roll))

    def pick(self, table: RollTable, *, secret: bool = True, purpose: str | None = None) -> str:
        """Roll on a table, log the result, and give the row's text as `table.odds` has it.

        Only rows that suit the party's total CR come up.

        Args:
            table: What to roll on.
            secret: `False` lets players read the result. The dice are the GM's either way.
            purpose: The purpose of those rolls. It defaults to the table's name.
        """
        today, name = self._today, instance(table, "The table", RollTable).name
        if table._minds_cr:
            key = table, today.journey.profile.total_cr
            table = today.cache.get(key) or today.cache.setdefault(key, table.for_cr(key[1]))
        purpose = name if purpose is None else _purpose(purpose, "purpose")
        row, said, hidden = _unblamed(today.resolver.pick, table, purpose)
        today.log(_result(name, said, bool(secret)))
        if hidden:
            today.log(_result(name, hidden, True))
        return row

    def tell(self, table: RollTable, *, secret: bool = True, purpose: str | None = None) -> None:
        """Like `pick`, but the row is only logged, so a forecast need not branch on it."""
        if self._today.logging:
            self.pick(table, secret=secret, purpose=purpose)

    def note(self, topic: str, words: str, *, secret: bool = False) -> None:
        """Put a line in the log. `secret=True` keeps it for the GM."""
        line = " ".join(instance(words, "A note", str).split())
        if not 0 < len(line) <= LONGEST_NOTE or UNPRINTABLE.search(line):
            raise HexjourneyError(
                f"A note must be 1 to {LONGEST_NOTE:,} printable characters, not {show(words)}."
            )
        self._today.log(Note(text(topic, "A note's topic"), line, bool(secret)))

    def ask(
        self,
        purpose: str,
        prompt: str,
        options: Iterable[str],
        *,
        default: str | None = None,
        who: Literal["GM", "players"] = "GM",
    ) -> str:
        """Have the GM or the players choose among words. A forecast takes the default.

        Args:
            purpose: What is being decided, for `Decision.purpose`.
            prompt: The question.
            options: The words to choose from.
            default: The choice if nobody makes one. Without it, that is the first option.
            who: Who chooses. The GM's choice is secret.
        """
        words = tuple(text(word, "An option") for word in to_tuple(options))
        if not words:
            raise HexjourneyError(f"The question {show(prompt)} has no options. Give some.")
        choice = words[0] if default is None else one_of(default, "The default", words)
        asked = text(purpose, "purpose"), one_of(who, "who", ("GM", "players"))
        if self._today.resolver.asks:
            decision = Decision(*asked, text(prompt, "The prompt"), words, choice)
            choice = _unblamed(ask, self._today, decision, lambda it: _word(it, purpose, words))
        self._today.log(Chose(*asked, choice))
        return choice

    def __repr__(self) -> str:
        return "<Table>"


@lru_cache(maxsize=1024)
def _result(table: str, said: str, secret: bool) -> Note:
    return Note(table, f"{table}: {said or 'nothing'}", secret)


def _word(choice: Any, purpose: str, words: tuple[str, ...]) -> str:
    """An option in any letter case. A number stands for its digits."""
    word = str(choice) if type(choice) is int else choice
    if isinstance(word, str) and word not in words:
        word = {it.casefold(): it for it in words}.get(word.strip().casefold(), word)
    return one_of(word, f"The {purpose}", words)


def _unblamed(act: Callable[..., T], *args: Any) -> T:
    """Call something that is not the rule's own work, so that its errors pass the rule by."""
    try:
        return act(*args)
    except Exception as error:
        raise CallerError(error) from None
