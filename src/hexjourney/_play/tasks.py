"""Explorers map the hexes of the day's route and search them."""

from hexjourney._model.dice.rolls import meets
from hexjourney._model.world.hexes import Hex
from hexjourney._play.events import FeatureFound, Mapped
from hexjourney._play.expedition import Expedition, Find
from hexjourney._play.table import Table


class Survey:
    """One day's exploring."""

    def __init__(self, table: Table, trip: Expedition) -> None:
        self.table, self.explorers = table, trip._going.explorers
        self.mapped, self.found = trip.mapped, trip.found

    def explore(self, place: Hex) -> None:
        # A step that takes several days is mapped once.
        if self.mapped[-1:] != (place.at,):
            self.mapped += (place.at,)
        self.table.log(Mapped(place))
        # One roll for each hex, features or none, so that being asked gives nothing away.
        for roll in self.explorers:
            total = self.table.roll(roll).total
            for feature in place.features:
                find = Find(place.at, feature.name)
                if meets(total, feature.dc) and find not in self.found:
                    self.found += (find,)
                    self.table.log(FeatureFound(roll.who, place, feature.name))
