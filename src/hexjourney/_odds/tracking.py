"""The one place that notes what a day reads.

A forecast works out a day once, and reuses the result wherever the day would go the same way. So
it must know what the day depended on. It hands the rules a `TrackedJourney`, which acts like a
`Journey` and records each read. The rules cannot tell the difference, and need not help.

The fields of a `Journey` are of two kinds:

- Those in `TRACKED` have too many values to compare every time, such as the date and the place.
  They count only for a day that reads them.
- All the others are always compared, so a new field is safe with no change here.

A property or method of `Journey` that this module does not list counts as reading everything.
That can make a forecast slow, but never wrong.
"""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any

import attrs

from hexjourney._model.effect import Mark, Setting
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.day.journey import Journey
from hexjourney._play.expedition.profile import Leg

# What a day can have read, as bits. `SUPPLIES` is a house rule asking whether there is food, or
# changing the stock, which matters only to `provisions_for`.
DATE, PLACE, STOCK, CONDITIONS, ALL_MARKS, SOME_MARKS, SUPPLIES = (1 << bit for bit in range(7))
EVERYTHING = DATE | PLACE | STOCK | CONDITIONS | ALL_MARKS

TRACKED = {
    "day": DATE,
    "route": PLACE,
    "step": PLACE,
    "stock": STOCK,
    "conditions": CONDITIONS,
    "marks": ALL_MARKS,
    # The rules touch these two only for the log, which a forecast does not keep.
    "mapped": EVERYTHING,
    "found": EVERYTHING,
}
COMPARED = tuple(it.name for it in attrs.fields(Journey) if it.name not in TRACKED)

# What the other members of `Journey` read. The ones that need more care are methods below.
_READS = {
    **dict.fromkeys(["here", "hex", "position", "stand_at", "hex_ahead"], PLACE),
    **dict.fromkeys(["believed_place", "believed_hex", "believed_step"], PLACE),
    **dict.fromkeys(["step_as_planned", "barrier_ahead"], PLACE),
    **dict.fromkeys(["party", "set_conditions"], CONDITIONS),
    **dict.fromkeys(["next_day", "finish_step", "go_back", "believed_surroundings", "begun"], 0),
}


class TrackedJourney:
    """Stands in for a `Journey`, and records what is read from it.

    Attributes:
        journey: The real one, which the forecast reads and sets without being noted.
        read: The bits of what has been read.
        last_step: The index of the farthest step whose kind was looked at, or -1.
        least_stock: The lowest that the stock would have fallen if it never ran out.
        marks_read: The names of the marks that were read one by one.
        marks_set: The marks that were set, in order.
    """

    __slots__ = ("journey", "last_step", "least_stock", "marks_read", "marks_set", "read")

    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self.forget()

    def forget(self) -> None:
        self.read, self.last_step, self.least_stock = 0, -1, self.journey.stock
        self.marks_read: set[str] = set()
        self.marks_set: tuple[Setting, ...] = ()

    def _look_ahead(self) -> None:
        if self.journey.step > self.last_step:
            self.last_step = self.journey.step

    def leg_ahead(self) -> Leg:
        self._look_ahead()
        return self.journey.leg_ahead()

    def has_step_ahead(self) -> bool:
        self._look_ahead()
        return self.journey.has_step_ahead()

    def cover_ahead(self) -> Terrain | None:
        self._look_ahead()
        if self.journey.hex_ahead.secret:
            self.read |= PLACE
        return self.journey.cover_ahead()

    def reveal_step_ahead(self) -> Leg:
        # Only a house rule can tell whether a secret hex has come to light.
        if self.journey.profile.rules.house and self.cover_ahead():
            self.journey.reveal_step_ahead()
        return self.leg_ahead()

    def rejoin(self, route: Route, steps_before_end: int) -> None:
        """Does nothing, because `as_planned` has already put the way back into the route."""

    def _count_on(self, days: int) -> None:
        self.least_stock = min(self.least_stock, self.journey.stock - days)

    def eat_from_stock(self) -> bool:
        self._count_on(1)
        return self.journey.eat_from_stock()

    def has_food(self) -> bool:
        self.read |= SUPPLIES
        self._count_on(1)
        return self.journey.has_food()

    def add_food(self, days: int) -> int:
        self.read |= SUPPLIES
        self._count_on(-days)
        return self.journey.add_food(days)

    def read_marks(self, todays: tuple[Setting, ...]) -> Mapping[str, Mark]:
        self.read |= SOME_MARKS
        return _TrackedMarks(self.journey.read_marks(todays), self)

    def set_marks(self, settings: tuple[Setting, ...]) -> None:
        self.marks_set += settings
        self.journey.set_marks(settings)


def _forwarded(name: str, reads: int) -> property:
    """A member of the real journey, which notes these bits whenever it is used."""
    get = attrgetter(f"journey.{name}")

    def noted_get(self: TrackedJourney) -> Any:
        self.read |= reads
        return get(self)

    def noted_set(self: TrackedJourney, value: Any) -> None:
        self.read |= reads
        setattr(self.journey, name, value)

    return property(noted_get if reads else get, noted_set)


for _name in dir(Journey):
    if not _name.startswith("_") and not hasattr(TrackedJourney, _name):
        _reads = 0 if _name in COMPARED else (TRACKED | _READS).get(_name, EVERYTHING)
        setattr(TrackedJourney, _name, _forwarded(_name, _reads))


class MarksView(Mapping[str, Mark]):
    """What `now.marks` can do in play beyond a `Mapping`, so that rules run the same here."""

    __slots__ = ()

    def copy(self) -> dict[str, Mark]:
        return dict(self)

    def __or__(self, other: Mapping[str, Mark]) -> dict[str, Mark]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, Mark]) -> dict[str, Mark]:
        return {**other, **self}

    def __reversed__(self) -> Iterator[str]:
        return reversed(self.copy())

    def __repr__(self) -> str:
        return repr(self.copy())


class _TrackedMarks(MarksView):
    """Notes which marks are read, so that the others need not be compared."""

    __slots__ = ("_marks", "_tracker")

    def __init__(self, marks: Mapping[str, Mark], tracker: TrackedJourney) -> None:
        self._marks, self._tracker = marks, tracker

    def get(self, name: str, default: Any = None) -> Any:
        self._tracker.marks_read.add(name)
        return self._marks.get(name, default)

    def __getitem__(self, name: str) -> Mark:
        self._tracker.marks_read.add(name)
        return self._marks[name]

    def __iter__(self) -> Iterator[str]:
        self._tracker.read |= ALL_MARKS
        return iter(self._marks)

    def __len__(self) -> int:
        self._tracker.read |= ALL_MARKS
        return len(self._marks)


def track(today: Any) -> TrackedJourney:
    """Put a tracker in the place of this `Today`'s journey."""
    today.journey = tracker = TrackedJourney(today.journey)
    return tracker
