"""Sets of marks by number, since numbers are quicker to hash and compare."""

from functools import cache

from hexjourney._model.effect import Setting
from hexjourney._odds.work import Work
from hexjourney._play.day.marks import NO_MARKS, Marks, marked

_MERGE_COST = 8


class MarkSets:
    """Numbers each distinct set of marks. Number 0 is the empty set."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.marks: list[Marks] = [NO_MARKS]
        self._numbers: dict[tuple[Setting, ...], int] = {(): 0}
        self.updated, self.only = cache(self._updated), cache(self._only)
        self.not_set_by = cache(self._not_set_by)

    def number(self, settings: tuple[Setting, ...]) -> int:
        """The number of the set that these settings make, where a later one wins."""
        if settings not in self._numbers:
            marks = marked((), settings)
            number = self._numbers.setdefault(marks.settings, len(self.marks))
            if number == len(self.marks):
                self.marks.append(marks)
            self._numbers[settings] = number
        return self._numbers[settings]

    def _updated(self, before: int, changes: int) -> int:
        """One set with another written over it."""
        self.work.spend(_MERGE_COST)
        return self.number(self.marks[before].settings + self.marks[changes].settings)

    def _only(self, marks: int, names: frozenset[str]) -> int:
        """The part of a set that has these names."""
        return self.number(tuple(it for it in self.marks[marks].settings if it.name in names))

    def _not_set_by(self, names: frozenset[str], changes: int) -> frozenset[str]:
        return names.difference(self.marks[changes].view)
