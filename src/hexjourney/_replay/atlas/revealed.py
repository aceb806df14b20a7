"""The hexes that players have learnt of between two points of a journey."""

import math
from collections.abc import Iterable

from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.day.result import Day
from hexjourney._play.events import Event, Moved
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._replay.atlas.draft import Draft
from hexjourney._replay.atlas.learning import KnownJourney
from hexjourney._replay.steps import Finished, Paused, Step


def revealed(
    before: Expedition | Step | None,
    after: Expedition | Step,
    news: Iterable[Event],
    world: HexMap | None,
) -> tuple[Hex, ...]:
    """The hexes that an atlas would gain or change. `news` is the players' events in between.

    With no `before`, the players knew nothing until now.
    """
    if not (now := _journey(after)):
        return ()
    then = _journey(before)
    # Most answers move nobody, and are passed over without working out what is known.
    moved = any(isinstance(event, Moved) for event in news)
    if then and not moved and _outlook(then[0]) == _outlook(now[0]):
        return ()
    draft = Draft()
    if then:
        KnownJourney(*then, world).teach_hexes(draft)
    known = dict(draft.hexes)
    KnownJourney(*now, world).teach_hexes(draft)
    changed = (place for at, place in draft.hexes.items() if place != known.get(at))
    return tuple(sorted((place for place in changed if place.terrain), key=lambda it: it.at))


def _journey(state: Expedition | Step | None) -> tuple[Expedition, Day | Paused | None] | None:
    if isinstance(state, Expedition):
        return state, None
    if state is None or isinstance(state, Finished) or state.expedition is None:
        return None
    return state.expedition, state


def _outlook(trip: Expedition) -> tuple[object, ...]:
    """All of an expedition that decides which hexes its players know."""
    route, position = trip._belief
    here = math.ceil(position)
    covers = [place.cover for place in route.hexes[here : here + 2]]
    return here, route.hexes, covers, trip.exploring, trip.mapped, trip.found, trip.rules.sight
