"""What a journey and the GM add to an atlas.

A route holds each hex as it was when the party planned or entered it, and the map holds it as it
is now. Only what the party saw on its last day replaces anything. The rest may be older than the
atlas, or may have changed since the party left, so it only fills gaps.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from attrs import evolve

from hexjourney._model.world.coords import Coord, Layout, ring
from hexjourney._model.world.hexes import Feature, Hex
from hexjourney._model.world.hexmap import HexMap, Join
from hexjourney._model.world.seen import entered
from hexjourney._play.day.result import Day
from hexjourney._play.events import Moved
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import as_known
from hexjourney._replay.atlas.draft import Draft, is_named
from hexjourney._replay.steps import Paused
from hexjourney._replay.views import events_for


class KnownJourney:
    """A journey so far as its players know it, with its hexes sorted by when they were there."""

    def __init__(self, true: Expedition, day: Day | Paused | None, world: HexMap | None) -> None:
        self.trip, self.world = as_known(true), world
        self.route = route = self.trip.route
        self.here = here = math.ceil(self.trip.position)
        self.dawn = dawn = here if true.dawn_at is None else min(true.dawn_at, here)
        self.next_hex = true._belief[0].hexes[here + 1] if here < route.steps else None

        # Ground that a lost party has forfeited is in the day's events, and not behind it.
        events = events_for(day, audience="players") if day else ()
        moves = [event.hex for event in events if isinstance(event, Moved)]
        self.entered_today = {it.at: it for it in (*moves, *route.hexes[dawn + 1 : here + 1])}
        self.today = {it.at: it for it in (route.hexes[dawn], route.hexes[here])}
        self.today |= self.entered_today
        self.earlier = {it.at: it for it in route.hexes[:dawn] if it.at not in self.today}
        # The map is taken to be that of the day given. An expedition alone may be given with a
        # later map, which then holds good only where the party still stands.
        self.in_view = set(self.today) if day else {route.hexes[here].at}
        # The party may have waited in these since the route recorded them.
        self.waited_in = {route.hexes[here].at, route.hexes[dawn].at} & self.in_view

    def teach(self, draft: Draft) -> None:
        # The ways go first, since which of them are news depends on the hexes known until now.
        self._teach_ways(draft)
        self.teach_hexes(draft)

    def teach_hexes(self, draft: Draft) -> None:
        for at, place in self.earlier.items():
            if at not in draft.visited and not draft.has_dropped(place):
                draft.put(place)
        for place in self.today.values():
            self._stand_in(draft, place)
        draft.visited.update(self.today, self.earlier)
        self._teach_plan(draft)
        if self.world is not None:
            self._look_around(draft, self.world)
        for find in self.trip.found:
            if find.at in draft.hexes:
                draft.add_features(find.at, [Feature(find.name)])

    def _stand_in(self, draft: Draft, recorded: Hex) -> None:
        at = recorded.at
        on_map = self.world._at.get(at) if self.world is not None else None
        now = entered(on_map) if on_map and on_map.terrain else None
        if now and at in self.waited_in:
            draft.put(now)
            return
        # A hex may have gone back to what it once was, so a dropped account can be true again.
        is_current = recorded == now if now else at in self.entered_today
        if is_current or not draft.has_dropped(recorded):
            draft.put(recorded)

    def _teach_plan(self, draft: Draft) -> None:
        """The terrain ahead and the destination's name, where the atlas lacks them."""
        for place in self.route.hexes[self.here + 1 :]:
            known = draft.hexes.get(place.at)
            if known is None or not (known.terrain or is_named(known)):
                draft.put(place)
            elif is_named(place) and draft.only_seen(known) and not draft.has_dropped(place):
                draft.put(evolve(place, terrain=known.terrain))
            else:
                continue
            if is_named(place):
                draft.told.add(place.at)
        # Setting out for a secret hex shows its terrain, which the route then has as its cover.
        ahead = self.next_hex
        if ahead and ahead.secret and ahead.cover == ahead.terrain:
            known = draft.hexes[ahead.at]
            if not draft.has_dropped(evolve(known, terrain=ahead.terrain)):
                draft.see(ahead)

    def _look_around(self, draft: Draft, world: HexMap) -> None:
        mapped = set(self.trip.mapped)
        for at in self._sight({*self.today, *self.earlier}, mapped):
            if at in world._at and not draft.has_terrain(at):
                draft.see(world._at[at])
        has_explorer = any(task.kind == "explore" for task in self.trip.tasks)
        for at in self._sight(self.in_view, mapped & self.in_view if has_explorer else set()):
            if at in world._at and at not in self.today:
                draft.see(world._at[at])

    def _sight(self, places: set[Coord], mapped: set[Coord]) -> set[Coord]:
        rules, layout = self.trip.rules, self.route.layout
        return _within(places, rules.sight, layout) | _within(mapped, rules.explorer_sight, layout)

    def _teach_ways(self, draft: Draft) -> None:
        world, route = self.world, self.route
        new = {*self.today, *self.earlier} - draft.visited
        joins = pairwise(place.at for place in route.hexes)
        for step, (join, ways) in enumerate(zip(joins, route.ways, strict=True)):
            if step >= self.here:
                planned_into_unknown = not all(map(draft.has_terrain, join))
                if ways and planned_into_unknown and draft.visited.isdisjoint(join):
                    draft.add_ways(join, ways)
            elif step >= self.dawn and (world is None or world._joining(*join) == ways):
                draft.put_ways(join, ways)
            elif ways and not new.isdisjoint(join):
                draft.add_ways(join, ways)
        if world is not None:
            for join, ways in world._ways_out(new - self.in_view).items():
                draft.add_ways(join, ways)
            for join in _joins_around(self.in_view, world):
                draft.put_ways(join, world._joining(*join))


def tell(draft: Draft, places: list[Hex], world: HexMap, *, secrets: bool) -> None:
    for place in places:
        if place.secret and not secrets:
            draft.see(place)
            if is_named(draft.hexes[place.at]):
                continue
        else:
            draft.put(entered(place))
        # Every place is marked alike, secret or not, so that the marks give away no cover.
        (draft.confirmed if secrets else draft.told).add(place.at)
    told = {place.at for place in places}
    for join in _joins_around(told, world) if world._ways or draft.ways else ():
        ways, held = world._joining(*join), draft.joining(join)
        if ways != held:
            far_end_known = join[1] in told or draft.has_terrain(join[1])
            draft.put_ways(join, ways if far_end_known else ways & held)


def _joins_around(places: Iterable[Coord], world: HexMap) -> Iterator[Join]:
    on_map = (at for at in places if at in world._at)
    return ((at, near) for at in on_map for near in at.neighbours(world.layout))


def _within(places: Iterable[Coord], steps: int, layout: Layout) -> set[Coord]:
    seen = edge = set(places) if steps else set()
    for _ in range(steps):
        edge = ring(edge, layout) - seen
        seen = seen | edge
    return seen
