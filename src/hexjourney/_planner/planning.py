"""Finding a route."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from hexjourney._model.checks import instance, listing, one_of, to_tuple
from hexjourney._model.errors import NoRoute
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Place
from hexjourney._model.world.hexes import Hex, terrain_of
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain
from hexjourney._planner.prices import Objective, Tariff
from hexjourney._planner.search import Search
from hexjourney._play.legs import Going
from hexjourney._play.pace import Pace

# The search prices each step alone, but on a short route it matters where each day ends. So
# near-best paths are then forecast one by one: a few, or on a small map a great many.
_SHORT_STEPS = 8
_SMALL_MAP = 64
_FEW, _MANY = (0.15, 24), (3.0, 2000)


def plan_route(
    party: Party,
    world: HexMap,
    start: Place | Hex,
    end: Place | Hex,
    *,
    via: Iterable[Place | Hex] = (),
    avoid: Iterable[Place | Hex] = (),
    objective: Objective = "expected",
    rules: Rules = STANDARD,
    stealth: bool = False,
    pace: Pace | None = None,
    darkness: bool = False,
) -> Route:
    """Find the best route that the party can take, by land, sea or air.

    Args:
        party: Who travels.
        world: The map.
        start: A label, `(column, row)`, `Hex` or the name of a place.
        end: Likewise.
        via: Waypoints to pass, in order.
        avoid: Hexes to keep out of.
        objective: `"expected"` is the fewest days on average, counting the chance of getting
            lost. `"shortest"` goes by pace alone. `"forage"` is the fewest expected days through
            hexes where the party can live off the land.
        rules: As for the `Expedition`.
        stealth: Likewise.
        pace: Likewise.
        darkness: Likewise.

    Raises:
        NoRoute: With what stands in the way.
    """
    instance(world, "world", HexMap)
    marks = [world[place] for place in (start, *to_tuple(via), end)]
    shunned = {world[place].at for place in to_tuple(avoid)}
    for mark in marks:
        terrain_of(mark)
    grid = world._grid
    tariff = _tariff(
        instance(party, "party", Party),
        instance(rules, "rules", Rules),
        world.hex_miles,
        instance(stealth, "stealth", bool),
        pace and one_of(pace, "pace", Pace),
        instance(darkness, "darkness", bool),
        one_of(objective, "objective", Objective),
        tuple(grid.terrains),
    )
    if objective == "forage" and not tariff.going.small_team:
        raise NoRoute("Only a small team can live off the land. Choose another objective.")

    closed = [grid.cell(at) for at in shunned]
    searches = []
    for here, there in pairwise(marks):
        search = Search(grid, tariff, grid.cell(here.at), grid.cell(there.at), closed)
        search.run()
        if search.goal not in search.came:
            raise NoRoute(f"There is no way from {here} to {there}. {_barriers(world, search)}")
        searches.append(search)
    paths = [search.path() for search in searches]
    small = len(world) <= _SMALL_MAP
    if not tariff.certain and (small or sum(len(path) - 1 for path in paths) <= _SHORT_STEPS):
        _polish(searches, paths, *(_MANY if small else _FEW))
    cells = [searches[0].start, *(cell for path in paths for cell in path[1:])]
    return world._route([world._at[grid.coord(cell)] for cell in cells])


@lru_cache(maxsize=16)
def _tariff(
    party: Party,
    rules: Rules,
    hex_miles: Fraction | None,
    stealth: bool,
    pace: Pace | None,
    darkness: bool,
    objective: Objective,
    terrains: tuple[Terrain, ...],
) -> Tariff:
    return Tariff(Going(party, rules, hex_miles, stealth, pace, darkness), objective, terrains)


def _polish(searches: list[Search], paths: list[list[int]], slack: float, effort: int) -> None:
    """Replace each path by the runner-up that makes the whole route quickest on average."""
    marches = searches[0].tariff.marches
    day = marches.going.day_ticks
    parts = [search.legs(path) for search, path in zip(searches, paths, strict=True)]
    best = marches.mean_days([leg for part in parts for leg in part])
    for i, search in enumerate(searches):
        before = [leg for part in parts[:i] for leg in part]
        after = [leg for part in parts[i + 1 :] for leg in part]
        for path, part in search.runners_up(slack, effort):
            legs = [*before, *part, *after]
            if math.ceil(sum(leg.ticks for leg in legs) / day) >= best:
                continue
            if (days := marches.mean_days(legs)) < best - 1e-9:
                best, paths[i], parts[i] = days, list(path), list(part)


def _barriers(world: HexMap, search: Search) -> str:
    """What hems in the hexes that could be reached."""
    grid = search.grid
    causes: dict[str, None] = {}
    unknown: dict[str, None] = {}
    for cell in search.came:
        for there in (cell + offset for offset in grid.offsets):
            if there in search.came:
                continue
            if search.best[there] < 0:
                causes["some hexes are to be avoided"] = None
            elif grid.terrain[there]:
                causes[search.tariff.refusal(search.leg(cell, there))] = None
            elif place := world._at.get(grid.coord(there)):
                unknown[f"{place.at} ({place.words!r})"] = None
    advice = "Change the transport, the leader or the goal."
    if unknown:
        causes[f"the planner goes round hexes of unknown terrain: {listing(unknown, 6)}"] = None
        advice = "Read the map with words= or default= to give those a terrain."
    return f"In the way: {'; '.join(causes) or 'the edge of the map'}. {advice}"
