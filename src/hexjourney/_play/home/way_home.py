"""The roll to return for a whole party, from where its expedition stands."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from attrs import evolve

from hexjourney._model.checks import instance, listing, show, to_tuple
from hexjourney._model.dice.dice import Dice
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.gear import Item
from hexjourney._model.party.vehicles import Vehicle
from hexjourney._model.values import revised
from hexjourney._model.world.route import Route, cut, retraced
from hexjourney._play.day.planned import planned_days
from hexjourney._play.decisions import Decide
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.profile import Leg, Profile
from hexjourney._play.home.homecoming import Homecoming, Path, WayHome, go_home
from hexjourney._play.resolver import Resolver


def ways_home(
    expedition: Expedition,
    *,
    modifiers: Mapping[str, int],
    path: Path,
    route: Route | None = None,
    hp: Mapping[str, int] | None = None,
    inventories: Mapping[str, Iterable[Item]] | None = None,
    ship: Vehicle | None = None,
) -> tuple[WayHome, ...]:
    """Work out each PC's way home from where an expedition stands.

    The miles and days are calculated as for an itinerary. Pass the result to `return_home` or
    `begin_return`.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> route = hj.Route.from_terrains(["grassland"] * 6)
    >>> trip = hj.Expedition(party, route, position=4)
    >>> ways = hj.ways_home(trip, modifiers={"Mira": 5}, path="dangerous")
    >>> print(ways[0].miles, ways[0].days)
    48 2

    Args:
        expedition: The expedition that the PCs are leaving.
        modifiers: Each PC's highest modifier, by name.
        path: `"dangerous"` or `"arduous"`.
        route: The way from `expedition.hex` to home. Without it they retrace their steps to
            the start, and skip any loops.
        hp: Hit points now, by name.
        inventories: What each carries, by name.
        ship: A ship that was left behind, which they board where the way home takes to water.

    Raises:
        HexjourneyError: A PC has no modifier, or the party has no means to take a step.
    """
    trip = instance(expedition, "expedition", Expedition)
    hp, inventories = hp or {}, inventories or {}
    for given in (modifiers, hp, inventories):
        if not isinstance(given, Mapping):
            raise HexjourneyError(f"Expected a dict by PC's name, not {show(given)}.")
        for name in given:
            trip.party.unit(name)
    if missing := [pc.name for pc in trip.party.pcs if pc.name not in modifiers]:
        raise HexjourneyError(
            f"No modifier is given for {listing(missing)}. Add each PC's highest."
        )
    miles, days = _distance_home(trip, route, ship)
    return tuple(
        WayHome(
            *(pc, modifiers[pc.name], miles, days, path),
            *(hp.get(pc.name), inventories.get(pc.name, ()), trip.rules),
        )
        for pc in trip.party.pcs
    )


def _distance_home(
    trip: Expedition, route: Route | None, ship: Vehicle | None
) -> tuple[Fraction, int]:
    """The miles home, and the whole days that they take."""
    if route is None:
        trip = trip.trimmed()
        route = retraced(trip.route, math.ceil(trip.position), 0)
    elif instance(route, "route", Route).hexes[0].at != trip.hex.at:
        raise HexjourneyError(
            f"The way home starts at {route.hexes[0].at}. Plan it from expedition.hex instead."
        )
    elif ship is None:
        Expedition(trip.party, route, rules=trip.rules, pace=trip.pace)
    if not route.steps:
        return Fraction(0), 0
    # Turning back partway through a step, they need not cross what they have not crossed.
    here = math.ceil(trip.position)
    turning = here and route.hexes[1].at == trip.route.hexes[here - 1].at
    spared = here - trip.position if turning else Fraction(0)

    hex_miles = route.hex_miles or trip.route.hex_miles
    own = Profile(trip.party, trip.rules, hex_miles, trip.stealth, trip.pace, trip.darkness)
    # Creatures that can only swim leave no party that could go ashore.
    others = []
    with suppress(HexjourneyError):
        others.append(evolve(trip.party, vehicles=(), by="land"))
    if ship is not None:
        others.append(evolve(trip.party, vehicles=[instance(ship, "ship", Vehicle)], by=None))
    means = [Profile(it, trip.rules, hex_miles, False, trip.pace, trip.darkness) for it in others]

    days, start, end = Fraction(0), spared, 0
    for profile, steps in groupby(_means_for_each_step(route, [own, *means])):
        end += len(list(steps))
        days += _days_to_cover(trip, profile, cut(route, end), start, math.floor(days))
        start = Fraction(end)
    return (route.steps - spared) * own.hex_miles, math.ceil(days)


def _days_to_cover(
    trip: Expedition, profile: Profile, route: Route, start: Fraction, days_gone: int
) -> Fraction:
    """How long the itinerary would take over the rest of a route, with its last day in part."""
    # It is not validated, because a party may leave a hex by a step that it could not take again.
    stretch = revised(
        trip,
        **dict.fromkeys(["lost_at", "believed_route", "rejoin_limit"]),
        party=profile.party,
        _profile=profile,
        route=route,
        position=start,
        day=trip.day + days_gone,
        tasks=(),
        cards=False,
        exploring=False,
    )
    *_, last = planned_days(stretch)
    if last.ending is None:
        raise HexjourneyError(
            f"The house rules allow no progress home from {last.journey.hex.at}, with the marks "
            "as they stand. Pass another route=, or give roll_to_return the days yourself."
        )
    return last.journey.day - stretch.day - 1 + Fraction(last.progress.marched, profile.day_ticks)


def _means_for_each_step(route: Route, means: list[Profile]) -> Iterator[Profile]:
    """For each step, the first of the means that can take it."""
    for step, ways in enumerate(route.ways):
        left, entered = route.terrains[step : step + 2]
        legs = [(it, it.leg_of(route, step), it.leg(entered, left, ways)) for it in means]
        able = [it for it, leg, out in legs if _open(leg) and _open(out)]
        # A party may have started where it could not have gone, or left a road or a bridge.
        bridged = all(on & {"road", "trail"} for on in route.ways[step + 1 : step + 2])
        dry = "land" in entered.admits or bridged
        able += [it for it, leg, out in legs if not leg.obstacle or (dry and not out.obstacle)]
        if not able:
            raise HexjourneyError(
                f"The party cannot go back from {route.hexes[step].at} to "
                f"{route.hexes[step + 1].at}: {legs[0][1].obstacle}. Give it the transport that "
                "it came by, or pass ship= or route=."
            )
        profile = able[0]
        if profile.party.carrier == "ship":
            # Once aboard they stay aboard, along a coast that they could also walk.
            means = [profile, *(other for other in means if other is not profile)]
        yield profile


def _open(leg: Leg) -> bool:
    return leg.docks or not leg.obstacle


def return_home(
    ways: Iterable[WayHome], dice: Dice, *, decide: Decide | None = None
) -> tuple[Homecoming, ...]:
    """Make the roll to return for each PC in turn, using the result of `ways_home`.

    >>> import hexjourney as hj
    >>> way = hj.WayHome(hj.Unit.pc("Mira", 3), modifier=5, miles=24, days=1, path="arduous")
    >>> hj.return_home([way], hj.ScriptedDice([4]))
    (<Homecoming of Mira: 2 load lost, 72 gp>,)

    Raises:
        HexjourneyError: `ways` is not a list of `WayHome`s, or a face or a choice is impossible.
    """
    resolver = Resolver(dice, decide)
    return tuple(go_home(resolver, way) for way in to_ways_home(ways))


def to_ways_home(ways: Iterable[WayHome]) -> tuple[WayHome, ...]:
    if isinstance(ways, Expedition):
        raise HexjourneyError("Expected ways home, not an Expedition. Pass it to ways_home first.")
    return tuple(instance(way, "Each way home", WayHome) for way in to_tuple(ways))
