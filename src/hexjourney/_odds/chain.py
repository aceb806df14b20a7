"""A journey as a chain of chances, for `forecast` to sum and `simulate` to sample.

A day has two halves that hardly touch. The meal needs the food but not the position, and the
march needs the position but not the food. So each has its own states, and what follows a state
is worked out once, by the rule that play uses.
"""

from functools import cached_property

from hexjourney._odds.marches import Dusk, Marches
from hexjourney._play.events import Food
from hexjourney._play.expedition import Expedition
from hexjourney._play.forage import Bellies, bellies_of, eat, find_food, has_collapsed
from hexjourney._play.legs import Country
from hexjourney._play.march import Ticks, split_position


class Spot:
    """Where a party stands at dawn. Two more stand for having arrived and for being stuck."""

    def __init__(self, chain: "Chain", step: int, done: Ticks, lost: bool) -> None:
        self.chain, self.step, self.done, self.lost = chain, step, done, lost

    @cached_property
    def dusks(self) -> list[Dusk]:
        return self.chain.marches.dusks(self.chain.legs, self.step, self.done, self.lost)

    @cached_property
    def exits(self) -> list[tuple["Spot", float]]:
        """The spot after each of `dusks`, and its chance."""
        return [(self.chain.after(self.step, dusk), dusk.chance) for dusk in self.dusks]

    @cached_property
    def foods(self) -> dict[bool, dict[Food, float]]:
        """Where the day's food comes from, with and without provisions in stock."""
        return self.chain.foods[self.chain.legs[self.step].country]


class Larder:
    """The party's food and hunger at dawn, and whether either has ever gone wrong."""

    def __init__(
        self, chain: "Chain", stock: int, bellies: Bellies, ran_out: bool, hungry: bool
    ) -> None:
        self.chain, self.stock, self.bellies = chain, stock, bellies
        self.ran_out, self.hungry = ran_out, hungry
        self.collapsed = has_collapsed(bellies, chain.trip.rules)
        self._after: dict[Food, Larder] = {}

    def after(self, food: Food) -> "Larder":
        if food not in self._after:
            chain = self.chain
            trip, table = chain.trip, chain.marches.table
            stock, bellies = eat(table, trip.party, food, self.stock, self.bellies, trip.rules)
            unfed = food == "none" and not all(rations for _, rations in self.bellies)
            key = (stock, bellies, self.ran_out or food in ("land", "none"), self.hungry or unfed)
            if key not in chain.larders:
                chain.larders[key] = Larder(chain, *key)
            self._after[food] = chain.larders[key]
        return self._after[food]


class Chain:
    def __init__(self, trip: Expedition, *, exact: bool = False) -> None:
        going, route = trip._going, trip.route
        step, done = split_position(going, route, trip.position)
        self.trip, self.marches = trip, Marches(going, exact=exact)
        self.legs = [going.leg_of(route, i) for i in range(step, route.steps)]
        countries = dict.fromkeys(leg.country for leg in self.legs)
        self.foods = {country: self._foods(country) for country in countries}
        self.sure_food = {stocked: self._sure_food(stocked) for stocked in (False, True)}
        self.larders: dict[tuple[int, Bellies, bool, bool], Larder] = {}
        self.first_larder = Larder(self, trip.provision_days, bellies_of(trip.party), False, False)
        self.first_spot = Spot(self, 0, done, trip.lost)
        self.arrived, self.stuck = Spot(self, len(self.legs), 0, False), Spot(self, -1, 0, True)
        self._spots = {
            (0, done, trip.lost): self.first_spot,
            (len(self.legs), 0, False): self.arrived,
        }

    def _foods(self, country: Country) -> dict[bool, dict[Food, float]]:
        table, rules = self.marches.table, self.trip.rules

        def odds(stocked: bool) -> dict[Food, float]:
            return table.follow(lambda: find_food(table, country, stocked, rules))

        return {stocked: odds(stocked) for stocked in (False, True)}

    def _sure_food(self, stocked: bool) -> Food | None:
        """The food, if it is the same everywhere on the route."""
        possible = {food for odds in self.foods.values() for food in odds[stocked]}
        return possible.pop() if len(possible) == 1 else None

    def after(self, step: int, dusk: Dusk) -> Spot:
        if dusk.stuck:
            return self.stuck
        key = (step + dusk.gained, dusk.done, dusk.lost)
        if key not in self._spots:
            self._spots[key] = Spot(self, *key)
        return self._spots[key]
