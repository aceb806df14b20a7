"""Everything that the phases of a day work on."""

from typing import Any

from attrs import define

from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Hex, Ways
from hexjourney._play.day.activity import CAMPED, ENDINGS, MOVING, OVER
from hexjourney._play.day.journey import Journey
from hexjourney._play.day.progress import Progress
from hexjourney._play.events import Camped
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import Resolver
from hexjourney._play.versions import CURRENT, Quirks


@define
class Tally:
    """What has befallen the party, for whoever is running the days. No rule reads it."""

    ran_out: bool = False
    went_hungry: bool = False
    days_lost: int = 0
    encounters: int = 0
    challenges: int = 0


class Today:
    """Everything that the phases work on. One `Today` serves for day after day of a journey.

    The phases change its `journey`, `progress` and `tally`. Only `progress` starts anew each dawn.

    Attributes:
        resolver: Gives each roll and decision.
        log: Takes an event.
        in_full: Whether the day is played in full. If it is run only for its odds, the rules skip
            all that cannot change them: events, cards, searches and questions.
        trip: The expedition as it stood before this day. Only `close_day` brings it up to date.
        house: The house rules, by moment.
        resting: Whether the whole day is one of rest.
        quirks: Where a day from an old save follows that version's rules. All are false otherwise.
        cache: Values that are slow to build and depend only on their key.
        steps_read: Steps that were read from the map at dawn, by the hexes that they join.
        dawn_at: See `Expedition.dawn_at`.
        conditions_at_dawn: The conditions that `trip.party` has.
    """

    __slots__ = (
        *("resolver", "log", "in_full", "trip", "rules", "house", "resting", "quirks", "cache"),
        *("checks_for_encounters", "adjusts_encounters", "reads_map", "steps_read"),
        *("journey", "progress", "tally", "dawn_at", "conditions_at_dawn"),
    )

    def __init__(
        self, resolver: Resolver, trip: Expedition, resting: bool = False, quirks: Quirks = CURRENT
    ) -> None:
        self.resolver, self.log, self.in_full = resolver, resolver.log, resolver.in_full
        self.trip, self.rules, self.house = trip, trip.rules, trip._profile.house
        self.resting, self.quirks = resting, quirks
        self.checks_for_encounters = trip.rules.encounter_checks and resolver.mishaps
        self.adjusts_encounters = bool(trip._profile.adjusters["encounter"])
        self.reads_map = resolver.may_have_map and not quirks.ignores_map
        self.steps_read: dict[tuple[Coord, Coord], tuple[Hex, Ways]] = {}
        self.dawn_at = trip.dawn_at
        self.cache: dict[Any, Any] = {}
        self.journey, self.tally = Journey.of(trip, quirks.true_checks), Tally()
        self.conditions_at_dawn = self.journey.conditions
        self.wake()

    def wake(self) -> None:
        """Get ready for a new day."""
        self.progress = Progress(CAMPED if self.resting else MOVING, self.journey.profile.day_ticks)

    @property
    def moving(self) -> bool:
        """Whether the party has not camped, got lost or stopped. It may have no hours left."""
        return self.progress.activity is MOVING

    @property
    def over(self) -> bool:
        """Whether nothing is left of the day but dusk."""
        return self.progress.activity in OVER

    @property
    def camped(self) -> bool:
        return self.resting or self.progress.activity is CAMPED

    def ending(self) -> Status | None:
        """Why the expedition goes no farther after today, or `None` if it goes on."""
        ending = ENDINGS.get(self.progress.activity)
        if self.journey.collapsed and ending is not Status.ARRIVED:
            return Status.COLLAPSED
        return ending

    def hour(self) -> float:
        """The hours since dawn, going by the time travelled in this watch."""
        progress, profile = self.progress, self.journey.profile
        before = ((progress.watch or 1) - 1) * profile.watch_ticks - progress.marched_before
        return float((before + progress.marched) / profile.hour_ticks)

    @property
    def hours_begun(self) -> int:
        """The hours of travel so far, with any part of one counted as whole."""
        return -(-self.progress.marched // self.journey.profile.hour_ticks)

    def camp(self) -> None:
        if not (self.camped or self.over):
            self.progress.report("camps")
            self.log(Camped(self.progress.watch or 1))

    def halt(self) -> None:
        self.progress.report("halts")
        self.progress.campsite = None

    def stop_if_collapsed(self) -> None:
        if self.journey.collapsed:
            self.progress.report("collapses")
