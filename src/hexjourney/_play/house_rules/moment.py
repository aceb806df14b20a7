"""What a house rule is shown."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from attrs import fields_dict, frozen

from hexjourney._model.effect import Mark
from hexjourney._model.party.party import Party
from hexjourney._model.rules import Rules
from hexjourney._model.world.coords import compass
from hexjourney._model.world.hexes import Hex, Ways
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.day.activity import CAMPED, CUT_SHORT, ENDINGS, MOVING
from hexjourney._play.day.journey import Journey
from hexjourney._play.day.progress import Progress, Ticks
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.profile import Surroundings
from hexjourney._play.expedition.status import Status

# Building a Fraction is slow, and the same few hours come up every day.
_fraction = lru_cache(maxsize=1024)(Fraction)
_journey_fields = attrgetter(*fields_dict(Journey))
_progress_fields = attrgetter(*fields_dict(Progress))


@frozen
class Ahead:
    """The step that a party is on or about to take, as `Moment.ahead` gives it.

    Attributes:
        terrain: The terrain that it enters. For a secret hex that is the cover, until the party
            has set out for it.
        ways: The ways that it follows, such as `{"road"}`.
        river: Whether a river runs through the hex that it enters.
        begun: Whether the party has already covered part of it.
    """

    terrain: Terrain
    ways: Ways
    river: bool
    begun: bool


_ahead = lru_cache(maxsize=1024)(Ahead)


class Moment:
    """The state of the journey, which a house rule receives as `now`.

    While the party is lost, it shows the hex where the party believes it is, except at an
    encounter. For `pace`, and for the checks of a step, it shows the hex that the step enters.

    A forecast tracks which properties a rule reads. It is fastest when rules do not read `day`,
    `hex` or `provision_days`, because it can then reuse one day's odds for another.
    """

    __slots__ = ("__weakref__", "_journey", "_progress", "_showing", "_today")

    def __init__(
        self, today: Today, showing: Literal["believed hex", "true hex", "step ahead"]
    ) -> None:
        self._today, self._showing = today, showing
        self._journey, self._progress = today.journey, today.progress

    def _detach(self) -> None:
        """Stop following the day, so that it stays true for a test or debugger that has kept it."""
        self._journey = Journey(*_journey_fields(self._journey))
        self._progress = Progress(*_progress_fields(self._progress))

    def _surroundings(self) -> Surroundings:
        journey = self._journey
        if self._showing == "step ahead":
            return journey.leg_ahead().surroundings
        return (
            journey.surroundings if self._showing == "true hex" else journey.believed_surroundings()
        )

    def _in_hours(self, ticks: Ticks) -> Fraction:
        return _fraction(ticks, self._journey.profile.hour_ticks)

    @property
    def day(self) -> int:
        """The day of the journey, from 1."""
        return self._journey.day

    @property
    def watch(self) -> int:
        """The watch, from 1. Dawn belongs to the first."""
        return self._progress.watch or 1

    @property
    def night(self) -> bool:
        """Whether the watch is in the second half of the day. Days begin at dawn."""
        return 2 * (self._progress.watch - 1) >= self._today.rules.watches

    @property
    def hex(self) -> Hex:
        """The current hex, including the GM's secrets."""
        journey = self._journey
        if self._showing == "step ahead":
            return journey.hex_ahead
        return journey.hex if self._showing == "true hex" else journey.believed_hex

    @property
    def terrain(self) -> Terrain:
        """The terrain that the rules use here."""
        return self._surroundings().checks.terrain

    @property
    def ways(self) -> Ways:
        """The ways of the step under way or just finished, such as `{"road"}`."""
        return self._surroundings().ways

    @property
    def river(self) -> bool:
        """Whether a river runs through the hex, even if the party only crosses it."""
        return self._surroundings().river

    @property
    def ahead(self) -> Ahead | None:
        """The step under way or about to be taken.

        It is `None` if the party has camped, has got lost today or has no next step.
        """
        journey = self._journey
        if self._progress.activity is not MOVING or not journey.has_step_ahead():
            return None
        where = journey.leg_ahead().surroundings
        terrain, river = where.checks.terrain, where.river
        if cover := journey.cover_ahead():
            terrain, river = journey.profile.checks_in(cover).terrain, "river" in where.ways
        return _ahead(terrain, where.ways, river, journey.begun)

    @property
    def directions(self) -> tuple[str, ...]:
        """The six compass directions of this map, clockwise from the north."""
        return compass(self._today.trip.route.layout)

    @property
    def party(self) -> Party:
        """The party, with its current exhaustion, rations, hit points and counts."""
        return self._journey.party

    @property
    def provision_days(self) -> int:
        """The days of food in stock."""
        return self._journey.stock

    @property
    def provisioned(self) -> bool:
        """Whether any food is in stock."""
        return self._journey.has_food()

    @property
    def short_of_food(self) -> bool:
        """Whether some PC has nothing for the next meal: no stock, and no rations of their own."""
        if not self._today.rules.meals or self.provisioned:
            return False
        return not all(pc.rations for pc in self.party.pcs)

    @property
    def season(self) -> str:
        """The mark `"season"` in lower case, or `"spring"` if unset. Fall becomes `"autumn"`."""
        season = str(self.marks.get("season", "spring")).strip().lower()
        return "autumn" if season == "fall" else season

    @property
    def marks(self) -> Mapping[str, Mark]:
        """All the marks, including those shown to players and those that last only for today."""
        return self._journey.read_marks(self._progress.marks)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._today.rules

    @property
    def pace(self) -> Pace | None:
        """The pace in the miles table, or `None` in the hex table."""
        return self._journey.profile.pace

    @property
    def darkness(self) -> bool:
        """Whether the expedition travels in the dark."""
        return self._journey.profile.darkness

    @property
    def hex_miles(self) -> Fraction:
        """The width of a hex."""
        return self._journey.profile.hex_miles

    @property
    def lost(self) -> bool:
        """Whether the party is lost."""
        return self._journey.lost

    @property
    def can_find(self) -> bool:
        """Whether the party can find things here. A lost party finds no water and no features."""
        return not self._journey.lost or self._today.quirks.finds_while_lost

    @property
    def resting(self) -> bool:
        """Whether it is a day of rest, or the party has camped for what is left of this one."""
        return self._today.resting or self._progress.activity is CAMPED

    @property
    def travelling(self) -> bool:
        """Whether the party spends this watch travelling. A lost party does, in its usual hours."""
        in_hours = self._progress.is_travelling(self._journey.profile.watch_ticks)
        return in_hours and not self._today.resting

    @property
    def arrived(self) -> bool:
        """Whether the party has reached the end of its journey today."""
        return ENDINGS.get(self._progress.activity) is Status.ARRIVED

    @property
    def cut_short(self) -> bool:
        """Whether the day has ended early, by an arrival, a halt or a collapse."""
        return self._progress.activity in CUT_SHORT

    @property
    def hungry(self) -> tuple[str, ...]:
        """The names of the units that went without today's meal."""
        return self._progress.hungry

    @property
    def hours(self) -> Fraction:
        """Today's hours of travel, including any changes that effects have made so far."""
        return self._in_hours(self._progress.allowance)

    @property
    def marched(self) -> Fraction:
        """The hours really travelled so far today."""
        return self._in_hours(self._progress.marched)

    @property
    def marched_before(self) -> Fraction:
        """The hours travelled before this watch began."""
        return self._in_hours(self._progress.marched_before)

    def __repr__(self) -> str:
        return f"<Moment on day {self.day}, watch {self.watch}>"
