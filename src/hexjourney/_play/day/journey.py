"""The part of the state that carries over from one day to the next."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from attrs import define, frozen

from hexjourney._model.checks import MOST
from hexjourney._model.effect import Mark, Setting
from hexjourney._model.party.party import Party
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._model.world.seen import known_route
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.day.conditions import Conditions, conditions_of, party_of
from hexjourney._play.day.marks import Marks, marked, marks_of
from hexjourney._play.day.progress import Setback, Ticks, ratio
from hexjourney._play.expedition.expedition import Expedition, Find
from hexjourney._play.expedition.profile import Leg, Profile, Surroundings

# Building a Fraction is slow, and most days end on a whole step.
_whole = lru_cache(maxsize=4096)(Fraction)
# What a new journey has until `stand_at` places it.
NOWHERE: Any = None


@frozen(eq=False)
class Belief:
    """The route as a party that has drifted knows it, and where on it the party thinks it is."""

    route: Route
    position: Fraction


@frozen(eq=False)
class Preview:
    """A step that the map has otherwise, and that the party has not yet set out on.

    It counts only while the party is about to take step `step` of the route `planned`.
    """

    planned: Route
    step: int
    as_mapped: Route


@define(eq=False)
class Journey:
    """An expedition in a form that the day can change in place.

    A field's value must be immutable and hashable, because a forecast saves and compares it.
    To add one:

    1. Add it to `Expedition`, which is what a save holds, and see whether `reroute` and `trimmed`
       should reset it. If it is a secret, blank it in `knowledge.as_known`.
    2. Declare it here, fill it in `Journey.of`, and write it back in `result.expedition_of`.
    3. If house rules should see it, give `Moment` a property for it.

    Where a method will do, use it and not the fields behind it. `leg_ahead()` says only what kind
    of step is next, and `route` says everything, so a day that uses the first is the same day on
    many stretches of a route.
    """

    profile: Profile
    day: int
    # The days of provisions.
    stock: int
    conditions: Conditions
    marks: Marks
    exploring: bool
    mapped: tuple[Coord, ...]
    found: tuple[Find, ...]

    # The true route. While a party has drifted, it holds the drift and the way back.
    route: Route
    lost: bool
    # A lost party has one only if it has drifted.
    belief: Belief | None
    rejoin_limit: int | None
    reconsidering: bool
    # Only in the oldest saves: a party that has drifted makes the checks of its true step.
    true_checks: bool
    # The steps of the route that are finished, and the ticks done of the next one.
    step: int = 0
    ticks_into_step: Ticks = 0
    # The true surroundings, as of the step under way or just finished.
    surroundings: Surroundings = NOWHERE
    # Whether any unit has exhaustion, and whether any has as much as the level of collapse.
    tired: bool = False
    collapsed: bool = False
    # The secret hexes whose terrain has come to light, until the route is updated to say so.
    revealed: frozenset[Coord] = frozenset()
    preview: Preview | None = None

    @classmethod
    def of(cls, trip: Expedition, true_checks: bool = False) -> "Journey":
        lost = trip.lost_at is not None
        drifted = lost and (trip.believed_route or trip.lost_at != trip.position)
        journey = cls(
            trip._profile,
            trip.day,
            trip.provision_days,
            (),
            marks_of(trip.marks, trip.shown),
            trip.exploring,
            trip.mapped,
            trip.found,
            trip.route,
            lost,
            Belief(*trip._belief) if drifted else None,
            trip.rejoin_limit,
            trip.reconsidering,
            true_checks,
        )
        journey.set_conditions(conditions_of(trip.party))
        journey.stand_at(trip.position)
        return journey

    def next_day(self) -> None:
        self.day += 1

    # Where the party truly is

    @property
    def here(self) -> int:
        """The index of its hex. Partway through a step, that is the hex being entered."""
        return self.step + 1 if self.ticks_into_step else self.step

    @property
    def hex(self) -> Hex:
        return self.route.hexes[self.step + 1 if self.ticks_into_step else self.step]

    @property
    def position(self) -> Fraction:
        if not self.ticks_into_step:
            return _whole(self.step)
        ticks = self.profile.leg_of(self.route, self.step).ticks
        return Fraction(self.step * ticks + self.ticks_into_step, ticks)

    def stand_at(self, position: Fraction | int) -> None:
        top, bottom = position.as_integer_ratio()
        self.step, part = divmod(top, bottom)
        self.ticks_into_step = part and ratio(
            part * self.profile.leg_of(self.route, self.step).ticks, bottom
        )
        self.surroundings = self.profile.surroundings_at(self.route, self.here)

    def finish_step(self) -> bool:
        """Finish the step under way, and say whether it was the last of the route."""
        self.step, self.ticks_into_step = self.step + 1, 0
        return self.step == len(self.route.ways)

    def go_back(self, setback: Setback) -> None:
        self.step -= setback.steps
        self.ticks_into_step, self.surroundings = setback.ticks_into_step, setback.surroundings

    def rejoin(self, route: Route, steps_before_end: int) -> None:
        """Take a new way on from here, after a drift."""
        self.route, self.rejoin_limit = route, steps_before_end

    # Where it believes it is, which is the truth unless it has drifted, and what lies ahead

    def believed_place(self) -> tuple[Route, int]:
        """The route that it believes in, and the index of its hex on that."""
        if self.belief is None or self.true_checks:
            return self.route, self.here
        return self.belief.route, math.ceil(self.belief.position)

    @property
    def believed_hex(self) -> Hex:
        belief = self.belief
        return belief.route.hexes[math.ceil(belief.position)] if belief else self.hex

    def believed_surroundings(self) -> Surroundings:
        if self.belief is None or self.true_checks:
            return self.surroundings
        return self.profile.surroundings_at(*self.believed_place())

    def step_as_planned(self) -> tuple[Route, int]:
        """Like `believed_step`, but without any preview from the map."""
        if self.belief is None or self.true_checks:
            return self.route, self.step
        return self.belief.route, int(self.belief.position)

    def believed_step(self) -> tuple[Route, int]:
        """The route that it believes in, and the step under way or about to be taken."""
        if self.belief is None and self.preview is None:
            return self.route, self.step
        (route, step), preview = self.step_as_planned(), self.preview
        if preview and preview.planned is route and preview.step == step:
            return preview.as_mapped, step
        return route, step

    @property
    def begun(self) -> bool:
        """Whether it believes that it is partway through a step."""
        return bool(self.belief.position % 1 if self.belief else self.ticks_into_step)

    @property
    def hex_ahead(self) -> Hex:
        """The hex that the believed step enters."""
        route, step = self.believed_step()
        return route.hexes[step + 1]

    def leg_ahead(self) -> Leg:
        """What kind of step the believed one is. The party makes the checks of this step."""
        if self.belief is None and self.preview is None:
            return self.profile.leg_of(self.route, self.step)
        return self.profile.leg_of(*self.believed_step())

    def barrier_ahead(self) -> str:
        """Why the party cannot start on the believed step, or `""` if it can."""
        return "" if self.begun else self.profile.barrier(*self.believed_step())

    def has_step_ahead(self) -> bool:
        route, step = self.step_as_planned()
        return step < len(route.ways)

    def cover_ahead(self) -> Terrain | None:
        """What the hex ahead seems to be, if it is secret and its terrain has not come to light."""
        route, step = self.believed_step()
        ahead = route.hexes[step + 1]
        if not ahead.secret or ahead.cover == ahead.terrain or ahead.at in self.revealed:
            return None
        return (
            None
            if self.ticks_into_step
            else ahead.cover or known_route(route, step, False).terrains[step + 1]
        )

    def reveal_step_ahead(self) -> Leg:
        """Let the party learn what its next step is really like, and give that. Nobody moves.

        This comes with the first check that goes by the step, which may be the forage check at
        dawn. The route takes on the map's version of it, and a secret hex's terrain is revealed.
        """
        route, step = self.route, self.step
        if self.belief or self.preview:
            route, step = self.believed_step()
            if self.preview and self.barrier_ahead():
                return self.profile.leg_of(route, step)
            if self.preview:
                self._adopt(route)
        if (ahead := route.hexes[step + 1]).secret and ahead.cover != ahead.terrain:
            self.revealed |= {ahead.at}
        return self.profile.leg_of(route, step)

    def _adopt(self, route: Route) -> None:
        self.preview = None
        if self.belief is None:
            self.route = route
        else:
            self.belief = Belief(route, self.belief.position)

    # Food, conditions and marks

    def eat_from_stock(self) -> bool:
        """Take a day's food from the stock, and say whether there was any."""
        if not self.stock:
            return False
        self.stock -= 1
        return True

    def has_food(self) -> bool:
        return self.stock > 0

    def add_food(self, days: int) -> int:
        """Add or take days of food, never below none, and give the real change."""
        before, self.stock = self.stock, min(max(self.stock + days, 0), MOST)
        return self.stock - before

    @property
    def party(self) -> Party:
        return party_of(self.profile, self.conditions)

    def set_conditions(self, conditions: Conditions) -> None:
        worst = max([condition.exhaustion for condition in conditions])
        self.conditions, self.tired = conditions, worst > 0
        self.collapsed = self.profile.rules._collapses_at(worst)

    def read_marks(self, todays: tuple[Setting, ...]) -> Mapping[str, Mark]:
        return self.marks.under(todays) if todays else self.marks.view

    def set_marks(self, settings: tuple[Setting, ...]) -> None:
        self.marks = marked(self.marks.settings, settings)
