"""Counting the work of a forecast, and reporting its progress.

Work is counted and never timed, so that a result is the same on every machine. One unit is about
the cost of carrying one state forward by a day.
"""

from collections.abc import Callable

Progress = Callable[[float], object]
"""A function that is called from time to time with the share of the work done, from 0 to 1."""

# Progress is reported after this much work, if nothing else has reported it.
_BETWEEN_REPORTS = 20_000


class CannotCompute(BaseException):
    """The outcomes cannot all be followed. It is not an `Exception`, so no rule catches it."""


class Work:
    """The work done so far against a budget.

    Attributes:
        spent: The units counted.
        budget: The most that may be spent.
        reserve: More that may be spent on a sum that is half done, and so is worth finishing.
        done: The share last reported to the caller, which never goes down.
    """

    def __init__(self, budget: int = 10**12, progress: Progress | None = None) -> None:
        self.budget, self.reserve, self.spent, self.done = budget, 0, 0, 0.0
        self._progress, self._next_report = progress, _BETWEEN_REPORTS

    def spend(self, units: int) -> None:
        self.spent += units
        if self.spent > self.budget:
            raise CannotCompute(
                f"The journey has too many outcomes to follow within a budget of {self.budget:,}."
            )
        if self._progress and self.spent >= self._next_report:
            self._next_report = self.spent + _BETWEEN_REPORTS
            # If the whole budget is used, the sampling that follows is the other half of the job.
            self.report(self.spent / self.budget / 2)

    def use_reserve(self) -> None:
        self.budget, self.reserve = self.budget + self.reserve, 0

    def report(self, share: float) -> None:
        if self._progress and share > self.done:
            self.done = share
            self._progress(share)
