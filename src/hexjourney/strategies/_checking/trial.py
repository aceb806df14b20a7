"""One journey on which a house rule is tried, with a GM and players who go by a seed."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from attrs import evolve, frozen

from hexjourney._model.dice.dice import Dice, SeededDice
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.world.hexes import Feature, Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.day.result import Day
from hexjourney._play.day.travel import rest_day, travel_day
from hexjourney._play.decisions import Decide, Decision
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.status import Status
from hexjourney.strategies._places import map_around

# No rule would say these unless it had read them from a hex off the route.
HIDDEN_NAME, HIDDEN_FEATURE = "Unlooked-for Hollow", "Unlooked-for cairn"

_OFF_THE_ROUTE = Hex("0101", None, HIDDEN_NAME, (Feature(HIDDEN_FEATURE),))
_DAYS_PER_REST = 7


@frozen(slots=False)
class Trial:
    trip: Expedition
    seed: int

    @property
    def house(self) -> tuple[HouseRule, ...]:
        return self.trip.rules.house

    def under(self, house: tuple[HouseRule, ...]) -> "Trial":
        return Trial(evolve(self.trip, rules=evolve(self.trip.rules, house=house)), self.seed)

    @cached_property
    def world(self) -> HexMap:
        """The route, and a ring of hexes around it to drift into."""
        # It has only the route's terrains, since a caller may have narrowed them on purpose.
        return map_around(self.trip, self.trip.route.terrains, _OFF_THE_ROUTE)

    def dice(self, day: int) -> SeededDice:
        """Each day has its own, so that any one can be played again."""
        return SeededDice(self.seed * 1000 + day)

    def rests(self, trip: Expedition) -> bool:
        """A party that has stopped rests, so that a rule also meets the later dates."""
        return trip.status is not Status.TRAVELLING or (trip.day + 1) % _DAYS_PER_REST == 0

    def play(self, trip: Expedition, dice: Dice, decide: Decide) -> Day:
        one_day = rest_day if self.rests(trip) else travel_day
        return one_day(trip, dice, decide=decide, world=self.world)

    def days(self, count: int) -> Iterator[tuple[Expedition, Day]]:
        """Each day with the expedition at its dawn."""
        trip = self.trip
        for _ in range(count):
            dice = self.dice(trip.day)
            day = self.play(trip, dice, choosing(dice))
            yield trip, day
            trip = next_dawn(day)


def next_dawn(day: Day) -> Expedition:
    trip = day.expedition
    return trip.resume() if trip.status is Status.HALTED else trip


def choosing(dice: Dice) -> Decide:
    """Any answer to a house rule's question or a drift. The rest take their defaults."""

    def decide(decision: Decision) -> Any:
        if not decision.options or not (decision.about is None or decision.purpose == "drift"):
            return None
        choices = (None, *decision.options)
        return choices[dice.roll(Roll("choice", sides=len(choices)))[0] - 1]

    return decide
