"""Hypothesis strategies for hexjourney's values. Install `hexjourney[strategies]` for them.

Each gives only valid values, and shrinks towards one PC on a short walk under the standard
rules with kind dice. Narrow one by passing a value or another strategy for any argument.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias, TypeVar, get_args

from attrs import define, evolve, field, fields
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from hexjourney import srd
from hexjourney._model.checks import one_of
from hexjourney._model.deck import JOKER, SUITED, Card, Holding
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.party.party import Carrier, Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.party.units import Role, Unit
from hexjourney._model.party.vehicles import Vehicle, VehicleKind
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import NO_WAY, Feature, Hex, Way, Ways, to_ways
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import TERRAINS, Terrain, to_terrain
from hexjourney._play.expedition import Expedition
from hexjourney._play.pace import OVERLAND, Pace, obstacle
from hexjourney._play.status import Status
from hexjourney._play.travel import travel

__all__ = [
    "DrawnDice",
    "card_rows",
    "dice",
    "expeditions",
    "maps",
    "parties",
    "routes",
    "rules",
    "units",
    "vehicles",
]

T = TypeVar("T")
Given: TypeAlias = T | SearchStrategy[T]

_EASIEST_FIRST = sorted(
    TERRAINS.values(), key=lambda land: (land.name != "grassland", land.navigation_dc)
)
_NAMES = ("Ada", "Bran", "Cleo", "Dov", "Edda", "Finn")
_SURVIVAL = st.integers(-2, 8)
_NUMBERS: dict[str, SearchStrategy[Any]] = {
    "encounter_threshold": st.integers(10, 21),
    "watches": st.sampled_from([6, 4, 3, 8]),
    "collapse_level": st.integers(2, 10),
    "creature_hours": st.integers(6, 12),
    "foot_hexes": st.sampled_from([2, 3, Fraction(3, 2)]),
    "hex_miles": st.sampled_from([12, 6, 24]),
    "difficult_factor": st.sampled_from([1, Fraction(1, 2)]),
    "cr_by_level": st.just({level: Fraction(level, 2) for level in range(101)}),
    "at_zero_hp": st.just("dead"),
}


def _take(draw: DrawFn, given: Given[T] | None, otherwise: SearchStrategy[T]) -> T:
    if given is None:
        return draw(otherwise)
    return draw(given) if isinstance(given, SearchStrategy) else given


def _rarely(draw: DrawFn) -> bool:
    return draw(st.integers(0, 5)) == 5


@st.composite
def units(
    draw: DrawFn,
    *,
    role: Given[Role] | None = None,
    name: Given[str] | None = None,
    survival: Given[int] | None = None,
) -> Unit:
    """Units of any role, which go on foot."""
    kind: Any = _take(draw, role, st.sampled_from(get_args(Role)))
    crs = st.sampled_from(["0", "1/8", "1/4", "1/2", "1", "4"])
    return Unit(
        _take(draw, name, st.sampled_from(_NAMES)),
        kind,
        level=draw(st.integers(1, 20)) if kind == "pc" else None,
        cr=None if kind == "pc" else draw(crs),
        count=1 if kind == "pc" else draw(st.integers(1, 8)),
        survival=_take(draw, survival, _SURVIVAL),
        advantage=_rarely(draw),
        disadvantage=_rarely(draw),
        rations=draw(st.integers(1, 3)) if _rarely(draw) else 0,
        encumbered=_rarely(draw),
    )


@st.composite
def vehicles(draw: DrawFn, *, kind: Given[VehicleKind] | None = None) -> Vehicle:
    """The SRD's vehicles, some at another speed, and landships."""
    chosen: Any = _take(draw, kind, st.sampled_from(get_args(VehicleKind)))
    stock = [vehicle for vehicle in srd.VEHICLES if vehicle.kind == chosen]
    vehicle = draw(st.sampled_from(stock or [Vehicle("Landship", chosen, mph=2, hp=200)]))
    if vehicle.crewed and _rarely(draw):
        return evolve(vehicle, mph=Fraction(draw(st.integers(1, 12)), 4))
    return vehicle


@st.composite
def parties(
    draw: DrawFn, *, carrier: Given[Carrier] | None = None, survival: Given[int] | None = None
) -> Party:
    """Parties, large and small, with any carrier. `survival` is the leader's."""
    by = one_of(_take(draw, carrier, st.sampled_from(get_args(Carrier))), "carrier", Carrier)
    members = [draw(units(role="pc", name=_NAMES[0], survival=survival))]
    members += [draw(units(role="pc", name=name)) for name in _NAMES[1 : draw(st.integers(1, 3))]]
    if draw(st.booleans()):
        members.append(draw(units(role="npc", name="Hireling")))
    people = sum(unit.count for unit in members)
    whale = Unit.mount("Whale", 3, walk=0, swim=60)
    if mount := {"mounted": srd.RIDING_HORSE, "flying": srd.GRIFFON, "swimming": whale}.get(by):
        members.append(mount.times(people))
    if by not in ("flying", "swimming") and _rarely(draw):
        members.append(draw(units(role="pack_animal", name="Mule")))
    kinds = [kind for kind in get_args(VehicleKind) if kind == by]
    return Party(members, [draw(vehicles(kind=kind)) for kind in kinds])


@st.composite
def rules(draw: DrawFn, /, **fixed: Any) -> Rules:
    """Rules with any switches flipped and some numbers changed. Keywords fix or narrow fields."""
    choices = {f.name: st.just(not f.default) for f in fields(Rules) if f.type is bool} | _NUMBERS
    changed = draw(st.lists(st.sampled_from(list(choices)), unique=True, max_size=6))
    house: dict[str, Any] = {name: draw(choices[name]) for name in changed}
    house.update({name: _take(draw, it, st.none()) for name, it in fixed.items()})
    return Rules(**house)


def _hex(draw: DrawFn, at: Coord, lands: Sequence[Terrain]) -> Hex:
    features = (Feature("Hidden shrine", draw(st.integers(5, 20))),) if _rarely(draw) else ()
    return Hex(at, draw(st.sampled_from(lands)), features=features)


def _lands(terrains: Sequence[Terrain | str] | None) -> list[Terrain]:
    return _EASIEST_FIRST if terrains is None else [to_terrain(land) for land in terrains]


@st.composite
def maps(
    draw: DrawFn,
    *,
    max_columns: int = 5,
    max_rows: int = 5,
    terrains: Sequence[Terrain | str] | None = None,
    layout: Given[Layout] | None = None,
) -> HexMap:
    """Whole rectangular maps from 0101, with some ways."""
    shape: Any = _take(draw, layout, st.sampled_from(get_args(Layout)))
    columns, rows = draw(st.integers(1, max_columns)), draw(st.integers(1, max_rows))
    coords = [Coord(c + 1, r + 1) for c in range(columns) for r in range(rows)]
    hexes = [_hex(draw, at, _lands(terrains)) for at in coords]
    pairs = [(a, b) for a in coords for b in a.neighbours(shape) if a < b and b in coords]
    joins = st.lists(st.sampled_from(pairs), max_size=len(coords)) if pairs else st.just([])
    ways: dict[str, Any] = {name: draw(joins) for name in FIELD_OF_WAY.values()}
    return HexMap(hexes, **ways, layout=shape)


@st.composite
def routes(
    draw: DrawFn,
    *,
    party: Party | None = None,
    rules: Rules = STANDARD,
    terrains: Sequence[Terrain | str] | None = None,
    min_steps: int = 1,
    max_steps: int = 12,
) -> Route:
    """Routes that wander eastwards. With a `party`, only ones that it can take at any pace
    under those `rules`.
    """
    layout = draw(st.sampled_from(get_args(Layout)))
    lands = _lands(terrains)
    hexes, ways = [_hex(draw, Coord(1, 1), lands)], []
    # Each choice of way with the terrains that it opens, so that no draw is thrown away.
    opened = {
        on: [it for it in lands if not (party and _bars(party, rules, it, on))]
        for on in (NO_WAY, *map(to_ways, get_args(Way)))
    }
    usable = [on for on, open_lands in opened.items() if open_lands]
    assume(usable)
    for _ in range(draw(st.integers(min_steps, max_steps))):
        here = hexes[-1].at
        onward = [at for at in here.neighbours(layout) if at.column > here.column]
        ways.append(draw(st.sampled_from(usable[:1] * 3 + usable)))
        hexes.append(_hex(draw, draw(st.sampled_from(onward)), opened[ways[-1]]))
    return Route(hexes, ways, layout)


def _bars(party: Party, rules: Rules, land: Terrain, ways: Ways) -> bool:
    return bool(obstacle(party, rules.terrain(land), ways, in_miles=True))


_any_rules = rules


@st.composite
def expeditions(
    draw: DrawFn,
    *,
    party: Given[Party] | None = None,
    route: Given[Route] | None = None,
    rules: Given[Rules] | None = None,
    provision_days: Given[int] | None = None,
    pace: Given[Pace | None] = st.sampled_from([None, None, *get_args(Pace)]),  # noqa: B008
    cards: Given[bool] | None = None,
    underway: Given[bool] | None = None,
    max_steps: int = 12,
) -> Expedition:
    """Expeditions that are still travelling.

    Those that are `underway` have played up to four days, so may be lost, drifted or hungry.
    A `route` with no `party` gets one that can take it. `pace=None` keeps to the hex table.
    """
    law = _take(draw, rules, st.one_of(st.just(STANDARD), _any_rules()))
    way = None if route is None else _take(draw, route, st.nothing())
    company = _take(draw, party, parties() if way is None else _parties_for(way, law))
    way = way or draw(routes(party=company, rules=law, max_steps=max_steps))
    speed = draw(pace) if isinstance(pace, SearchStrategy) else pace
    overland = company.carrier in OVERLAND
    may_hide = speed is None and overland and company.is_small_team(law)
    with_cards = _take(draw, cards, st.integers(0, 5).map(lambda n: n == 5))
    trip = Expedition(
        company,
        way,
        _take(draw, provision_days, st.integers(0, 20)),
        law,
        stealth=may_hide and law.foot_hexes > law.stealth_hexes and _rarely(draw),
        pace=speed,
        darkness=speed is not None and _rarely(draw),
        tasks=_tasks(draw, company) if speed == "careful" and overland else (),
        cards=with_cards,
        assets=[Holding(it.name) for it in law.assets if with_cards and draw(st.booleans())],
    )
    return _set_out(draw, trip) if _take(draw, underway, st.booleans()) else trip


def _parties_for(route: Route, law: Rules) -> SearchStrategy[Party]:
    steps = list(zip(route.terrains[1:], route.ways, strict=True))
    return parties().filter(
        lambda party: not any(_bars(party, law, land, on) for land, on in steps)
    )


def _tasks(draw: DrawFn, party: Party) -> list[Task]:
    tasks = []
    for pc in party.pcs:
        if pc is party.pcs[-1] and _rarely(draw):
            tasks.append(Task(pc.name, "sneak", draw(_SURVIVAL)))
            continue
        for kind in draw(st.lists(st.sampled_from(["forage", "navigate", "explore"]), unique=True)):
            tasks.append(Task(pc.name, kind, draw(_SURVIVAL) if kind == "explore" else None))  # type: ignore[arg-type]
    return tasks


def _set_out(draw: DrawFn, trip: Expedition) -> Expedition:
    """The expedition some days on, under a GM who sometimes drifts it."""
    # Open to every carrier, and the way back must be too.
    shore = TERRAINS["coastal"]

    def gm(decision: Any) -> Hex | None:
        if decision.purpose != "drift" or not draw(st.booleans()):
            return None
        around = decision.about.hex.at.neighbours(trip.route.layout)
        free = [at for at in around if all(at != place.at for place in trip.route.hexes)]
        known = next((land for land in trip.route.terrains if land.name == shore.name), shore)
        lands = (trip.rules.terrain(land) for land in (known, decision.about.hex.terrain))
        if not free or any(obstacle(trip.party, land, NO_WAY, in_miles=True) for land in lands):
            return None
        return Hex(free[0], known)

    days = travel(trip, draw(dice()), decide=gm)
    going = [day.expedition for day in islice(days, draw(st.integers(1, 4)))]
    return [trip, *(later for later in going if later.status is Status.TRAVELLING)][-1]


def card_rows(*, min_size: int = 1, max_size: int = 8) -> SearchStrategy[tuple[Card, ...]]:
    """Rows from one deck with two jokers. Half use only three ranks, so that ranks repeat."""
    deck = sorted(SUITED, key=lambda card: card.rank)

    def rows(cards: list[Card]) -> SearchStrategy[tuple[Card, ...]]:
        places = st.lists(
            st.integers(0, len(cards) - 1), min_size=min_size, max_size=max_size, unique=True
        )
        return places.map(lambda drawn: tuple(cards[place] for place in drawn))

    few = deck[: max(12, max_size)]
    return st.one_of(rows([*few, JOKER, JOKER]), rows([*deck, JOKER, JOKER]))


@define
class DrawnDice:
    """Dice that shrink. Each die takes the next of `bad_luck`, and 0 once that runs out.

    0 is the kindest face: the highest for a check, and the lowest for an encounter or damage.
    A roll does not change the repr, so a failing example can be pasted into a test.
    """

    bad_luck: tuple[int, ...]
    _used: int = field(default=0, init=False, repr=False)

    def roll(self, request: Roll) -> Sequence[int]:
        """Give the next faces."""
        luck = self.bad_luck[self._used : self._used + request.count]
        self._used += request.count
        misses = [n % request.sides for n in luck] + [0] * (request.count - len(luck))
        low_is_kind = request.purpose in ("encounter", "damage", "deal")
        return [1 + miss if low_is_kind else request.sides - miss for miss in misses]


def dice(*, max_rolls: int = 200) -> SearchStrategy[DrawnDice]:
    """Dice that shrink to the fewest and mildest bad rolls. `copy.copy` gives a twin."""
    lengths = st.integers(0, max_rolls)
    luck = lengths.flatmap(lambda n: st.binary(min_size=n, max_size=n))
    return luck.map(lambda drawn: DrawnDice(tuple(drawn.rstrip(b"\0"))))
