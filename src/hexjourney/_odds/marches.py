"""Every way that a day's march can end, found by running the march itself.

A day depends only on the few steps within its reach, so each such stretch is worked out once.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hexjourney._model.dice.rolls import Roll
from hexjourney._model.values import amended
from hexjourney._model.world.route import Route
from hexjourney._odds.tables import OddsTable
from hexjourney._play.encounters import keep_watch
from hexjourney._play.legs import Going, Leg
from hexjourney._play.march import March, Ticks

_ANYWHERE = Route.from_terrains(["grassland"])


class Dusk(NamedTuple):
    """One end of a day's march. `encounters` is how many to expect, given that end."""

    chance: float
    gained: int
    done: Ticks
    lost: bool
    failed: bool
    stuck: bool
    encounters: float


class Marches:
    def __init__(self, going: Going, *, exact: bool = False, encounters: bool = True) -> None:
        self.going, self.table, self.count_encounters = going, OddsTable(exact), encounters
        self._dusks: dict[object, list[Dusk]] = {}
        self._posts: dict[object, float] = {}
        self._sightings: dict[object, tuple[float, float]] = {}

    def dusks(self, legs: Sequence[Leg], step: int, done: Ticks, lost: bool) -> list[Dusk]:
        end, reach = step, self.going.day_ticks + done
        while reach > 0 and end < len(legs):
            reach -= legs[end].ticks
            end += 1
        key = (done, lost, end == len(legs), *legs[step:end])
        if key not in self._dusks:
            self._dusks[key] = self._work_out(legs[step : end + 1], done, lost)
        return self._dusks[key]

    def _work_out(self, legs: Sequence[Leg], done: Ticks, lost: bool) -> list[Dusk]:
        table, going = self.table, self.going
        stretch = amended(
            _ANYWHERE,
            hexes=_ANYWHERE.hexes * (len(legs) + 1),
            terrains=(legs[0].left, *[leg.entered for leg in legs]),
            ways=tuple([leg.ways for leg in legs]),
        )
        navigators = legs[0].country.navigators

        def one_day() -> tuple[int, Ticks, bool, bool, bool, float]:
            march = March(table, going, stretch, 0, done, lost)
            if navigators:
                march.consult_navigators(navigators)
            encounters = self._keep_watches(march)
            # Being lost at dawn changes nothing unless there are navigators to end it.
            still_lost = march.lost and bool(navigators)
            return march.step, march.done, still_lost, march.failed, bool(march.stuck), encounters

        return [Dusk(chance, *end) for end, chance in table.follow(one_day).items()]

    def _keep_watches(self, march: March) -> float:
        """Finish the march, and give the encounters to expect where its watches fell."""
        if not self.count_encounters:
            march.finish()
            return 0
        posts = list(march.watches())
        key = tuple([(id(check), sheltered) for check, sheltered in posts])
        if key not in self._posts:
            self._posts[key] = self._expected_encounters(posts)
        return self._posts[key]

    def _expected_encounters(self, posts: list[tuple[Roll, bool]]) -> float:
        quiet = self.table.certain
        expected = quiet * 0
        for check, sheltered in posts:
            first, nothing = self._sighting(check, sheltered, True)
            later, _ = self._sighting(check, sheltered, False)
            expected += quiet * first + (1 - quiet) * later
            quiet *= nothing
        return expected

    def _sighting(self, check: Roll, sheltered: bool, first: bool) -> tuple[float, float]:
        """The chance of an encounter, and of nothing at all."""
        key = (check.sides, check.dc, sheltered, first)
        if key not in self._sightings:
            table = OddsTable(self.table.exact)
            odds = table.follow(lambda: keep_watch(table, check, sheltered, first))
            self._sightings[key] = odds.get("encounter", 0), odds.get("nothing", 0)
        return self._sightings[key]

    def mean_days(self, legs: Sequence[Leg]) -> float:
        """The expected days to cover these steps, for a party that does not go hungry."""
        known: dict[tuple[int, Ticks], float] = {(len(legs), 0): 0.0}
        waiting: list[tuple[int, Ticks]] = [(0, 0)]
        while waiting:
            step, done = here = waiting[-1]
            days, leaving, ready = 1.0, 0.0, True
            for dusk in self.dusks(legs, step, done, False):
                there = (step + dusk.gained, dusk.done)
                if there == here:
                    continue
                if there in known:
                    days += dusk.chance * known[there]
                    leaving += dusk.chance
                else:
                    waiting.append(there)
                    ready = False
            if ready:
                known[waiting.pop()] = days / leaving if leaving else float("inf")
        return known[0, 0]
