"""Explorers map the hexes of the day's route and search them."""

from ..things.hexes import Hex
from ..things.rolls import meets
from .events import FeatureFound, Mapped
from .expedition import Expedition, Find
from .table import Table


class Survey:
    """One day's exploring."""

    def __init__(self, table: Table, trip: Expedition) -> None:
        self.table, self.explorers = table, trip._going.explorers
        self.explored, self.found = trip.explored, trip.found

    def explore(self, index: int, place: Hex) -> None:
        """Map and search the hex at that index of the route."""
        first, last = self.explored[-1] if self.explored else (index, -1)
        if self.explored and first <= index <= last + 1:
            self.explored = (*self.explored[:-1], (first, max(index, last)))
        else:
            self.explored = (*self.explored, (index, index))
        self.table.log(Mapped(place))
        # One roll for each hex, features or none, so that being asked gives nothing away.
        for roll in self.explorers:
            total = self.table.roll(roll).total
            for feature in place.features:
                find = Find(place.at, feature.name)
                if meets(total, feature.dc) and find not in self.found:
                    self.found += (find,)
                    self.table.log(FeatureFound(roll.who, place, feature.name))
