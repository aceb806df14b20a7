"""Mapping a hex and finding its hidden features, by the explore task or by an effect."""

from collections.abc import Iterable

from hexjourney._model.world.hexes import Feature, Hex
from hexjourney._play.day.today import Today
from hexjourney._play.events import FeatureFound, Mapped
from hexjourney._play.expedition.expedition import Find
from hexjourney._play.house_rules.questions import total_of


def explore(today: Today, place: Hex) -> None:
    """The explorers map the hex that the party is starting into, and each searches it."""
    _map(today, place)
    # They roll whether or not there are features, so that being asked gives nothing away.
    for roll in today.journey.profile.explorers:
        total = total_of(today, roll, of_step=True)
        _find(today, roll.who, place, [it for it in _unfound(today, place) if total >= it.dc])


def search(today: Today, wanted: bool | int | tuple[str, ...]) -> None:
    """`Effect.find`: all the features, so many of those not yet found, or those named."""
    if today.journey.lost:
        return
    _map(today, place := today.journey.hex)
    features = _unfound(today, place)
    if isinstance(wanted, tuple):
        names = {name.casefold() for name in wanted}
        features = [feature for feature in features if feature.name.casefold() in names]
    elif wanted is not True:
        features = features[:wanted]
    _find(today, "The party", place, features)


def _map(today: Today, place: Hex) -> None:
    # A step that takes several days is mapped once.
    if today.journey.mapped[-1:] != (place.at,):
        today.journey.mapped += (place.at,)
    today.log(Mapped(place))


def _unfound(today: Today, place: Hex) -> list[Feature]:
    return [it for it in place.features if Find(place.at, it.name) not in today.journey.found]


def _find(today: Today, who: str, place: Hex, features: Iterable[Feature]) -> None:
    for name in dict.fromkeys(feature.name for feature in features):
        today.journey.found += (Find(place.at, name),)
        today.log(FeatureFound(who, place, name))
