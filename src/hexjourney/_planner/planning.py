"""Finding a route."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise

from hexjourney._model.checks import EMPTY, instance, listing, one_of, to_tuple
from hexjourney._model.effect import Mark, to_marks
from hexjourney._model.errors import NoRoute
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Place
from hexjourney._model.world.grid import Grid
from hexjourney._model.world.hexes import Hex, terrain_of
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.seen import glimpsed
from hexjourney._planner.polish import polish
from hexjourney._planner.prices import (
    Objective,
    Price,
    Pricer,
    Terms,
    price_list,
    standard_price_list,
)
from hexjourney._planner.search import AVOIDED, Search
from hexjourney._play.expedition.pace import Pace

# On a short route or a small map, paths that cost nearly as little as the best are forecast one by
# one. Each pair is how much more they may cost, and how many partial paths are tried.
_SHORT_STEPS = 8
_SMALL_MAP = 64
_FEW_RUNNERS_UP, _MANY_RUNNERS_UP = (0.15, 24), (3.0, 2000)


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
    tasks: Iterable[Task] = (),
    marks: Mapping[str, Mark] = EMPTY,
) -> Route:
    """Find the best route that the party can take, by land, sea or air.

    A ship can start and end in a land hex beside the water.

    >>> import hexjourney as hj
    >>> lands = {"0101": "urban", "0201": "mountains", "0200": "grassland", "0301": "urban"}
    >>> world = hj.HexMap([hj.Hex(at, land) for at, land in lands.items()])
    >>> hj.plan_route(hj.Party([hj.Unit.pc("Mira", 3)]), world, "0101", "0301").hexes[1]
    Hex('0200', 'grassland')

    Args:
        party: Who travels.
        world: The map.
        start: Where to start, as a label, `(column, row)`, `Hex` or the name of a place.
        end: The destination, in any of the same forms.
        via: Waypoints to pass, in order.
        avoid: Hexes to keep out of.
        objective: `"expected"` finds the fewest days on average, counting the chance of getting
            lost. `"shortest"` considers only the pace. `"forage"` finds the fewest expected days
            through hexes where the party can live off the land.
        rules: As for `Expedition`. House rules set the pace and adjust the checks.
        stealth: As for `Expedition`.
        pace: As for `Expedition`.
        darkness: As for `Expedition`.
        tasks: As for `Expedition`. Navigators make hard country quicker, and can make it passable.
        marks: As for `Expedition`.

    Raises:
        NoRoute: There is no route. The message says what is in the way.
    """
    instance(world, "world", HexMap)
    stops = [world[place] for place in (start, *to_tuple(via), end)]
    avoided = {world[place].at for place in to_tuple(avoid)}
    for stop in stops:
        terrain_of(stop)
    terms = Terms(
        instance(party, "party", Party),
        instance(rules, "rules", Rules),
        world.hex_miles,
        instance(stealth, "stealth", bool),
        pace and one_of(pace, "pace", Pace),
        instance(darkness, "darkness", bool),
        tuple(instance(task, "Each task", Task) for task in to_tuple(tasks)),
        to_marks(marks),
    )
    if one_of(objective, "objective", Objective) == "forage" and not party.is_small_team(rules):
        raise NoRoute("Only a small team can live off the land. Choose another objective.")
    grid = world._grid_with_rivers if rules.house else world._grid
    list_prices = price_list if rules.house else standard_price_list
    prices = list_prices(terms, objective, grid.terrains, grid.rivers, grid.way_sets)

    avoided_cells, searches = [grid.cell(at) for at in avoided], []
    legs = [(here, there) for here, there in pairwise(stops) if here is not there]
    for i, (here, there) in enumerate(legs, 1):
        if there.at in avoided:
            goal = _as_seen(there)
            raise NoRoute(f"The route must reach {goal}, which is to be avoided. Change avoid=.")
        search = Search(grid, prices, grid.cell(here.at), grid.cell(there.at), avoided_cells)
        pricer = _StepPricer(world, grid, terms, objective, search.goal if i == len(legs) else None)
        if prices.local:
            # A house rule looks at more of a hex than its terrain, so the list does not hold.
            search.price_each_step(pricer.cost)
        elif party.carrier == "ship" and i == len(legs):
            # A ship's last step may be onto land, which the price list forbids.
            approaches = [grid.cell(near.at) for near in world.neighbours(there)]
            search.price_each_step(pricer.cost, approaches)
        search.run()
        if search.goal not in search.previous:
            seen, whole = (_barriers(search, pricer, secrets) for secrets in (False, True))
            raise NoRoute(
                f"There is no way from {_as_seen(here)} to {_as_seen(there)}. {seen}",
                for_gm=f"There is no way from {here} to {there}. {whole}",
            )
        searches.append(search)

    paths = [search.path() for search in searches]
    small, length = len(world) <= _SMALL_MAP, sum(len(path) - 1 for path in paths)
    if length and (small or length <= _SHORT_STEPS) and not (prices.sure or rules.house):
        polish(terms, searches, paths, *(_MANY_RUNNERS_UP if small else _FEW_RUNNERS_UP))
    hexes = [grid.hex[cell] for path in paths for cell in path[1:]]
    return world._unchecked_route([stops[0], *hexes])


class _StepPricer:
    """Prices the steps between cells one by one. A ship may dock at the `last` cell."""

    def __init__(
        self, world: HexMap, grid: Grid, terms: Terms, objective: Objective, last: int | None
    ) -> None:
        self.world, self.grid, self.last = world, grid, last
        self.terms, self.objective = terms, objective

    @cached_property
    def _pricer(self) -> Pricer:
        return Pricer(self.terms, self.objective)

    def price(self, cell: int, there: int) -> Price:
        if not (self.grid.terrain[cell] and self.grid.terrain[there]):
            return Price(math.inf)
        step = self.world._unchecked_route([self.grid.hex[cell], self.grid.hex[there]])
        return self._pricer.of_step(step, last=there == self.last)

    def cost(self, cell: int, there: int) -> float:
        return self.price(cell, there).days


def _as_seen(place: Hex) -> Hex:
    return glimpsed(place) if place.secret else place


def _barriers(search: Search, pricer: _StepPricer, secrets: bool) -> str:
    """Say what stops the party at the edge of the hexes that it could reach, and what to do."""
    grid = search.grid
    causes: dict[object, str] = {}
    unknown: dict[str, None] = {}
    for cell in search.previous:
        for there in (cell + offset for offset in grid.offsets):
            if there in search.previous:
                continue
            if search.cost_to[there] == AVOIDED:
                causes[None] = "some hexes are to be avoided"
            elif grid.hex[there] and grid.hex[there].secret and not secrets:
                causes["secret"] = "the GM knows of another reason"
            elif not grid.terrain[there]:
                if place := grid.hex[there]:
                    unknown[f"{place.at} ({place.words!r})"] = None
            elif (kind := search.kind(cell, there)) not in causes:
                causes[kind] = pricer.price(cell, there).refusal
    reasons = list(dict.fromkeys(causes.values()))
    advice = "Change the transport, the leader or the goal."
    if unknown:
        reasons.append(f"the planner goes round hexes of unknown terrain: {listing(unknown, 6)}")
        advice = "Read the map with words= or default= to give those a terrain."
    return f"In the way: {'; '.join(reasons) or 'the edge of the map'}. {advice}"
