"""The explore task: mapping the hexes of the day's route, and searching them."""

from hexjourney._model.world.hexes import Hex
from hexjourney._play.day.today import Today
from hexjourney._play.events import FeatureFound, Mapped
from hexjourney._play.expedition.expedition import Find
from hexjourney._play.house_rules.questions import total_of


def explore(today: Today, place: Hex) -> None:
    # A step that takes several days is mapped once.
    if today.journey.mapped[-1:] != (place.at,):
        today.journey.mapped += (place.at,)
    today.log(Mapped(place))
    # One roll for each hex, features or none, so that being asked gives nothing away.
    for roll in today.journey.profile.explorers:
        total = total_of(today, roll, True)
        for feature in place.features:
            find = Find(place.at, feature.name)
            if total >= feature.dc and find not in today.journey.found:
                today.journey.found += (find,)
                today.log(FeatureFound(roll.who, place, feature.name))
