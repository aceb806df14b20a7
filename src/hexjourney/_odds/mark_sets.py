"""Sets of marks by number, which is quicker to compare."""

from functools import cache

from hexjourney._model.effect import Setting
from hexjourney._play.day.marks import NO_MARKS, Marks, marked


class Ledger:
    """Number 0 is no marks."""

    def __init__(self) -> None:
        self.marks: list[Marks] = [NO_MARKS]
        self._numbers: dict[tuple[Setting, ...], int] = {(): 0}
        self.over, self.only = cache(self._over), cache(self._only)
        self.unset = cache(self._unset)

    def number(self, settings: tuple[Setting, ...]) -> int:
        if settings not in self._numbers:
            marks = marked((), settings)
            number = self._numbers[settings] = self._numbers.setdefault(
                marks.settings, len(self.marks)
            )
            if number == len(self.marks):
                self.marks.append(marks)
        return self._numbers[settings]

    def _over(self, before: int, changes: int) -> int:
        """One set with another written over it."""
        return self.number(self.marks[before].settings + self.marks[changes].settings)

    def _only(self, marks: int, names: frozenset[str]) -> int:
        return self.number(tuple(it for it in self.marks[marks].settings if it.name in names))

    def _unset(self, names: frozenset[str], changes: int) -> frozenset[str]:
        """Those of the names that the changes leave as they were."""
        return names.difference(self.marks[changes].view)
