"""What a house rule is shown."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from hexjourney._model.effect import Mark
from hexjourney._model.party.party import Party
from hexjourney._model.rules import Rules
from hexjourney._model.world.coords import compass
from hexjourney._model.world.hexes import Hex, Ways
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.day.today import BELLIES, DATE, MARKS, PLACE, RIVER, SOME_MARKS, STOCK, Today
from hexjourney._play.expedition.pace import Pace


class Moment:
    """The journey as a house rule sees it.

    While the party is lost it shows the believed hex, except at an encounter. For `pace`, and for
    the checks of a step, it shows the hex that the step enters.

    A forecast notes what a rule reads here. It is quickest when rules leave `day`, `hex` and
    `provision_days` alone, since it can then reuse one day's odds for another.
    """

    __slots__ = (
        *("_today", "_route", "_here", "_footing", "_going", "_bellies", "_marks", "_stock"),
        *("_day", "_watch", "_clock", "_began", "_limit", "_lost", "_camped"),
    )

    def __init__(self, today: Today, stepping: bool = False, truly: bool = False) -> None:
        if stepping:
            route, step = today.believed_step()
            self._route, self._here = route, step + 1
            self._footing = today.going.leg_of(route, step).footing
        elif truly or today.belief is None:
            self._route, self._footing = today.route, today.footing
            self._here = today.step + 1 if today.done else today.step
        else:
            self._route, self._here, self._footing = today.believed_place()
        self._today, self._going, self._bellies = today, today.going, today.bellies
        self._marks, self._stock, self._day = today.marks, today.stock, today.day
        self._clock, self._began, self._limit = today.clock, today.began, today.limit
        self._watch, self._lost, self._camped = today.watch, today.lost, today.camped

    @property
    def day(self) -> int:
        """The day of the journey, from 1."""
        self._today.read |= DATE
        return self._day

    @property
    def watch(self) -> int:
        """The watch, from 1. Dawn belongs to the first."""
        return self._watch or 1

    @property
    def night(self) -> bool:
        """Whether the watch is in the second half of the day, which begins at dawn."""
        return 2 * (self._watch - 1) >= self._going.rules.watches

    @property
    def hex(self) -> Hex:
        """The hex, with the GM's secrets in it."""
        self._today.read |= PLACE
        return self._route.hexes[self._here]

    @property
    def terrain(self) -> Terrain:
        """The terrain that the rules use here."""
        return self._footing.country.terrain

    @property
    def ways(self) -> Ways:
        """The ways of the step under way or just finished, such as `{"road"}`."""
        return self._footing.ways

    @property
    def river(self) -> bool:
        """Whether a river runs through the hex, even if the party only crosses it."""
        self._today.read |= RIVER
        return self._footing.river

    @property
    def directions(self) -> tuple[str, ...]:
        """The six compass directions of this map, clockwise from the north."""
        return compass(self._route.layout)

    @property
    def party(self) -> Party:
        """The party, with its exhaustion and rations as they stand."""
        self._today.read |= BELLIES
        return self._today.party_of(self._going, self._bellies)

    @property
    def provision_days(self) -> int:
        """The days of food in stock."""
        self._today.read |= STOCK
        return self._stock

    @property
    def provisioned(self) -> bool:
        """Whether any food is in stock. At dawn this does not slow a forecast."""
        # Only the meal that is about to be eaten is sure to ask the same.
        if self._watch or self._going.tasks or self._today.over:
            return self.provision_days > 0
        self._today.has_food(1)
        return self._stock > 0

    @property
    def marks(self) -> Mapping[str, Mark]:
        """Every mark, shown or not."""
        view = self._marks.view
        return view if self._today.table.real else _Noted(view, self._today)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._going.rules

    @property
    def pace(self) -> Pace | None:
        """The pace in the miles table, or `None` in the hex table."""
        return self._going.pace

    @property
    def darkness(self) -> bool:
        """Whether the expedition travels in the dark."""
        return self._going.darkness

    @property
    def hex_miles(self) -> Fraction:
        """The width of a hex."""
        return self._going.hex_miles

    @property
    def lost(self) -> bool:
        """Whether the party is lost."""
        return self._lost

    @property
    def resting(self) -> bool:
        """Whether it is a day of rest, or the party has camped for what is left of this one."""
        return self._camped

    @property
    def hours(self) -> Fraction:
        """Today's hours of travel, as they stand."""
        return Fraction(self._limit, self._going.hour_ticks)

    @property
    def marched(self) -> Fraction:
        """The hours really travelled so far today."""
        return Fraction(self._clock, self._going.hour_ticks)

    @property
    def marched_before(self) -> Fraction:
        """The hours travelled before this watch began."""
        return Fraction(self._began, self._going.hour_ticks)

    def __repr__(self) -> str:
        return f"<Moment on day {self.day}, watch {self.watch}>"


class _Noted(Mapping[str, Mark]):
    """Marks that note which of them are read, so that yesterday's need not split a forecast."""

    __slots__ = ("_marks", "_today")

    def __init__(self, marks: Mapping[str, Mark], today: Today) -> None:
        self._marks, self._today = marks, today
        today.read |= SOME_MARKS

    def get(self, name: str, default: Any = None) -> Any:
        self._today.marks_read.add(name)
        return self._marks.get(name, default)

    def __getitem__(self, name: str) -> Mark:
        self._today.marks_read.add(name)
        return self._marks[name]

    def __iter__(self) -> Iterator[str]:
        self._today.read |= MARKS
        return iter(self._marks)

    def __len__(self) -> int:
        self._today.read |= MARKS
        return len(self._marks)

    def __or__(self, other: Mapping[str, Mark]) -> dict[str, Mark]:
        return {**self, **other}

    def __repr__(self) -> str:
        return repr(dict(self))
