"""The table, as a house rule meets it."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from hexjourney._model.checks import UNPRINTABLE, instance, one_of, paragraphs, show, text, to_tuple
from hexjourney._model.dice.roll_table import RollTable
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.asking import SEQUELS, Sequel, ask, read_sequel
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Chose, Note, Settled
from hexjourney._play.house_rules.blame import CallerError
from hexjourney._play.house_rules.questions import (
    adjusted,
    as_asked,
    result,
    success,
    together,
    total,
)

T = TypeVar("T")

LONGEST_NOTE = 20_000

_purpose = lru_cache(maxsize=256)(text)


class Table:
    """The object through which a house rule rolls dice, asks questions and writes to the log.

    To keep forecasts fast, use the simplest method that does the job. A forecast follows two
    branches for a `check`, one for each total of a `roll` or row of a `pick`, and does not branch
    for `tell` or `note`.
    """

    __slots__ = ("_today",)

    def __init__(self, today: Today) -> None:
        self._today = today

    def _adjusted(self, roll: Roll) -> Roll | Settled:
        return adjusted(self._today, roll)

    def _make(self, make: Callable[[Today, Roll | Settled], T], roll: Roll) -> T:
        try:
            return make(self._today, self._adjusted(roll))
        except Exception as error:
            raise CallerError(error) from None

    def _make_together(self, rolls: list[Roll]) -> tuple[bool, ...]:
        today = self._today
        return tuple([success(today, it) for it in together(today, [*map(self._adjusted, rolls)])])

    def check(self, roll: Roll) -> bool:
        """Make a roll that has a DC, and return whether it succeeded."""
        return self._make(success, _as_a_check(roll))

    def checks(self, rolls: Iterable[Roll]) -> tuple[bool, ...]:
        """Make several checks together, and return whether each one succeeded.

        In a paused day they are all open at once, and can be answered in any order.
        """
        return _unblamed(self._make_together, [*map(_as_a_check, to_tuple(rolls))])

    def roll(self, roll: Roll) -> int:
        """Make a roll, and return its total."""
        return self._make(total, as_asked(roll))

    def result(self, roll: Roll) -> Rolled:
        """Make a roll, and return a result with its `total`, `faces` and `success`.

        A forecast has to follow every combination of faces, so use this only if you need them.
        """
        return self._make(result, as_asked(roll))

    def pick(self, table: RollTable, *, secret: bool = True, purpose: str | None = None) -> str:
        """Roll on a table, log the result, and return the row's text as it is in `table.odds`.

        Only rows that suit the party's total CR can come up.

        Args:
            table: What to roll on.
            secret: `False` lets players read the result. The GM rolls the dice either way.
            purpose: The purpose of those rolls. It defaults to the table's name.
        """
        today, name = self._today, instance(table, "The table", RollTable).name
        if table._minds_cr:
            key = table, today.journey.profile.total_cr
            table = today.cache.get(key) or today.cache.setdefault(key, table.for_cr(key[1]))
        purpose = name if purpose is None else _purpose(purpose, "purpose")
        try:
            row, said, hidden = today.resolver.pick(table, purpose)
        except Exception as error:
            raise CallerError(error) from None
        if today.in_full:
            today.log(_result(name, said, bool(secret)))
        if hidden:
            today.log(_result(name, hidden, True))
        return row

    def tell(self, table: RollTable, *, secret: bool = True, purpose: str | None = None) -> None:
        """Roll on a table as `pick` does, but only log the row. This keeps forecasts fast."""
        if self._today.in_full:
            self.pick(table, secret=secret, purpose=purpose)

    def note(self, topic: str, words: str, *, secret: bool = False) -> None:
        """Add a line to the log. With `secret=True`, only the GM sees it."""
        instance(topic, "A note's topic", str)
        self._today.log(_note(topic, instance(words, "A note", str), bool(secret)))

    def ask(
        self,
        purpose: str,
        prompt: str,
        options: Iterable[str] | Mapping[str, str],
        *,
        default: str | None = None,
        who: str = "GM",
    ) -> str:
        """Ask someone to choose an option, and return the choice. A forecast takes the default.

        Args:
            purpose: What is being decided, for `Decision.purpose`.
            prompt: The question.
            options: The words to choose from. Pass a dict to give each word its own line in the
                log. A line of `""` leaves that choice out of the log's text.
            default: The choice if nobody makes one. Without it, that is the first option.
            who: `"GM"`, `"players"` or the name of a unit. The GM's choice is secret.
        """
        today, lines = self._today, options if isinstance(options, Mapping) else None
        words = to_tuple(options if lines is None else lines.keys())
        if not words:
            raise HexjourneyError(f"The question {show(prompt)} has no options. Give some.")
        choice = words[0] if default is None else one_of(default, "The default", words)
        if not today.in_full:
            return choice
        for word in words:
            text(word, "An option")
        if who not in ("GM", "players"):
            one_of(who, "who", ("GM", "players", *sorted(today.journey.profile.names)))
        text(purpose, "purpose")
        if today.resolver.asks:
            decision = Decision(purpose, who, text(prompt, "The prompt"), words, choice)
            choice = _unblamed(ask, today, decision, lambda it: _word(it, purpose, words))
        line = None if lines is None else text(lines[choice], "An option's line", blank=True)
        today.log(Chose(purpose, who, choice, line))
        return choice

    def hand_over(self, purpose: str, prompt: str) -> Effect | None:
        """Pause for the GM, who answers as at an encounter, and return the effect of the answer.

        The GM may call for rolls, and then carries on, camps, halts or gives an `Effect`. Return
        the result from your rule to apply it. Carrying on gives `None`, and a forecast always
        carries on.

        Args:
            purpose: What the GM is to deal with, for `Decision.purpose`.
            prompt: What the GM is told, in any number of paragraphs.
        """
        today = self._today
        if not today.resolver.asks:
            return None
        asked = text(purpose, "purpose"), "GM", paragraphs(prompt, "The prompt")
        decision = Decision(*asked, SEQUELS, SEQUELS[0], today.journey.hex)
        choice = _unblamed(ask, today, decision, self._read_sequel)
        if isinstance(choice, Effect):
            return choice
        return None if choice == "carry_on" else Effect(then=choice)

    def _read_sequel(self, choice: Any) -> Effect | Sequel:
        """A wrong name is refused here, so that the rule which returns it is not blamed."""
        if isinstance(sequel := read_sequel(choice), Effect):
            for name in (*sequel.exhaustion, *sequel.add):
                (sequel.party or self._today.journey.party).unit(name)
        return sequel

    def __repr__(self) -> str:
        return "<Table>"


def _as_a_check(roll: Roll) -> Roll:
    if (roll := as_asked(roll)).dc is None:
        raise HexjourneyError(f"The {roll.purpose} check has no DC. Give the Roll a dc.")
    return roll


@lru_cache(maxsize=256)
def _note(topic: str, words: str, secret: bool) -> Note:
    line = " ".join(words.split())
    if not 0 < len(line) <= LONGEST_NOTE or UNPRINTABLE.search(line):
        raise HexjourneyError(
            f"A note must be 1 to {LONGEST_NOTE:,} printable characters, not {show(words)}."
        )
    return Note(text(topic, "A note's topic"), line, secret)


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
