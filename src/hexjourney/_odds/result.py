"""The result of a forecast or a simulation."""

import math
from fractions import Fraction
from itertools import pairwise

from attrs import field, frozen
from attrs.validators import optional

from hexjourney._model.checks import field_is, show, whole
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import columns

Chance = float | Fraction
"""A probability. It is a float, or a `Fraction` from `forecast(..., exact=True)`."""


@frozen(repr=False)
class Forecast:
    """How a journey is likely to end. Print it for a short table.

    Attributes:
        days: Each possible day of arrival with its chance. `arrival` has them as a dict.
        out_of_provisions: The chance that some day needs provisions and finds none in stock.
        hungry: The chance that some creature goes a day without food.
        collapse: The chance of stopping from exhaustion.
        stuck: The chance of stopping at a DC that cannot be met.
        halted: The chance that a house rule or the GM's decision halts the journey.
        days_lost: The expected number of remaining days on which navigation fails.
        encounters: The expected number of remaining encounters.
        challenges: The expected number of card challenges. Only `simulate` counts them.
        unresolved: The total probability of the outcomes that were too unlikely to follow. It is
            under 1e-9, or under 1e-4 where house rules make more precision slow.
        runs: How many journeys were sampled, or `None` if the odds were computed.
    """

    days: tuple[tuple[int, Chance], ...]
    out_of_provisions: Chance = 0.0
    hungry: Chance = 0.0
    collapse: Chance = 0.0
    stuck: Chance = 0.0
    halted: Chance = 0.0
    days_lost: Chance = 0.0
    encounters: Chance = 0.0
    challenges: float | None = None
    unresolved: Chance = 0.0
    runs: int | None = field(default=None, validator=optional(field_is(whole, 1, 10**9)))

    def __attrs_post_init__(self) -> None:
        in_order = all(a < b for (a, _), (b, _) in pairwise(self.days))
        if not in_order or not all(0 < chance < 1.000001 for _, chance in self.days):
            raise HexjourneyError(
                f"Forecast.days must be rising days, each with a chance, not {show(self.days)}."
            )

    @property
    def arrival(self) -> dict[int, Chance]:
        """The chance of arriving on each day, counted from the start of the journey."""
        return dict(self.days)

    @property
    def arrives(self) -> Chance:
        """The chance of arriving at all."""
        # Rounding can carry a sum of floats just past 1.
        total = sum(chance for _, chance in self.days)
        return 1.0 if total > 1 else total or 0.0

    @property
    def mean(self) -> Chance | None:
        """The mean day of arrival, among the journeys that arrive."""
        arrives = self.arrives
        return sum(day * chance for day, chance in self.days) / arrives if arrives else None

    @property
    def median(self) -> int | None:
        """The same as `percentile(50)`."""
        return self.percentile(50)

    def percentile(self, percent: float) -> int | None:
        """Return the day by which this percentage of journeys arrive, or `None` if fewer do."""
        if (
            isinstance(percent, bool)
            or not isinstance(percent, int | float)
            or not 1 <= percent <= 100
        ):
            raise HexjourneyError(
                f"percent must be from 1 to 100, such as 90, not {show(percent)}."
            )
        return first_to_reach(self.days, percent / 100)

    @property
    def margin(self) -> float:
        """The margin of error on any chance here, at 95% confidence. It is 0 unless sampled."""
        return 0.98 / math.sqrt(self.runs) if self.runs else 0.0

    def error(self, chance: Chance) -> float:
        """Return the standard error of a chance in this result. It is 0 unless it was sampled."""
        return math.sqrt(max(chance * (1 - chance), 0) / self.runs) if self.runs else 0.0

    @property
    def mean_error(self) -> float:
        """The standard error of `mean`."""
        mean, arrives = self.mean, self.arrives
        if not self.runs or mean is None:
            return 0.0
        spread = sum((day - mean) ** 2 * chance for day, chance in self.days) / arrives
        return math.sqrt(max(spread, 0) / max(self.runs * arrives - 1, 1))

    def rows(self) -> list[tuple[str, str]]:
        """A label and a figure for each line of the table."""
        mean = self.mean
        give_or_take = f" +/- {self.mean_error:.2f}" if self.runs else ""
        by = {percent: self.percentile(percent) for percent in (50, 90, 99)}
        rare = {"Stuck": self.stuck, "Halted": self.halted}
        rows = [
            ("Arrives", self._percent(self.arrives)),
            ("Mean arrival", "never" if mean is None else f"day {float(mean):.1f}{give_or_take}"),
            *[(f"{percent}% arrive by", f"day {day}") for percent, day in by.items() if day],
            ("Out of provisions", self._percent(self.out_of_provisions)),
            ("Goes hungry", self._percent(self.hungry)),
            ("Collapses", self._percent(self.collapse)),
            *[(label, self._percent(chance)) for label, chance in rare.items() if chance],
            ("Days lost", f"{float(self.days_lost):.1f}"),
            ("Encounters", f"{float(self.encounters):.1f}"),
        ]
        if self.challenges is not None:
            rows.append(("Challenges", f"{self.challenges:.1f}"))
        if self.runs:
            rows += [
                ("Journeys played", f"{self.runs:,}"),
                ("Margin", f"{self.margin:.1%} at most"),
            ]
        return rows

    def _percent(self, chance: Chance) -> str:
        error = self.error(chance)
        return f"{float(chance):.1%}" + (f" +/- {error:.1%}" if error >= 0.0005 else "")

    def __str__(self) -> str:
        return columns(self.rows())

    def __repr__(self) -> str:
        return f"<Forecast: {float(self.arrives):.1%} arrive, median day {self.median}>"

    def _repr_svg_(self) -> str:
        from hexjourney.render import odds_svg

        return odds_svg(self)


def first_to_reach(chances: tuple[tuple[int, Chance], ...], share: float) -> int | None:
    """The first number at which the running total of chances comes to `share`."""
    total = 0.0
    for number, chance in chances:
        total += chance
        if total >= share - 1e-12:
            return number
    return None
