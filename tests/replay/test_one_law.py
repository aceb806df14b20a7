"""Two games that differ only in what players have not learnt look the same, byte for byte."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import attrs
import pytest
from helpers import only
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from twins import DAYS, NAMES, Game, assert_alike, wander, with_any_pace

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import house, render, srd

LANDS = ["arctic", "coastal", "desert", "forest", "grassland", "hills", "mountains", "swamp"]
PCS = [hj.Unit.pc("Mira", 3, survival=-1), hj.Unit.pc("Osk", 2, rations=1)]
PARTIES = [
    (hj.Party(PCS), LANDS),
    (hj.Party([hj.Unit.pc("Mira", 3, survival=3)]), LANDS),
    (hj.Party([*PCS, srd.RIDING_HORSE.times(2)]), LANDS),
    (hj.Party([*PCS, srd.GRIFFON.times(2)]), [*LANDS, "ocean"]),
    (hj.Party(PCS, [srd.WAGON]), ["arctic", "desert", "forest", "grassland"]),
    (hj.Party(PCS, [srd.KEELBOAT]), ["coastal", "ocean"]),
]


@attrs.frozen
class Omens(hj.HouseRule):
    """All that it does is secret, or comes after the days that are played."""

    def dawn(self, table, now):
        omen = table.roll(hj.Roll("omen", secret=True))
        table.note("omen", f"The omen is {omen}.", secret=True)
        reading = table.ask("omen", f"Is {omen} fair or foul?", ["fair", "foul"])
        return hj.Effect(marks={"omen": omen, "reading": reading})

    def pace(self, now):
        return Fraction(1, 1 + now.marks.get("omen", 0) % 3) if now.day > DAYS else 1


@attrs.frozen
class Diary(hj.HouseRule):
    """It tells players all that it is shown of where they are."""

    def dawn(self, table, now):
        facts = now.hex, now.terrain.name, sorted(now.ways), now.river, now.marched, now.hours
        table.note("diary", " ".join(map(str, facts)))

    enter = watch = lost = dusk = dawn

    def adjust(self, roll, now):
        hard = now.terrain.difficult and roll.purpose != "encounter"
        return attrs.evolve(roll, modifier=roll.modifier - 1) if hard else roll


HOUSE = [
    Omens(),
    Diary(),
    house.Weather(),
    house.Water(days=2),
    house.Exhaustion(),
    house.ForcedMarch(hours=2),
    house.Ground(pace={"mountains": "1/2", "desert": "3/2"}),
    house.RolledDrift(),
]
COORDS = [hj.Coord(column, row) for column, row in product(range(1, 6), repeat=2)]


def any_hex(luck, at, lands, secret=0.15):
    name = luck.choice(["", "", f"Place {luck.randrange(1000)}", luck.choice(NAMES)])
    return hj.Hex(
        at,
        luck.choice(lands),
        name,
        [hj.Feature(f"Cache {luck.randrange(1000)}", 10)] * (luck.random() < 0.3),
        secret=luck.random() < secret,
        key=luck.choice(["", f"Key {luck.randrange(1000)}"]),
        aliases=[f"Alias {luck.randrange(1000)}"],
        site=luck.choice(["", "town", "ruin"]),
        cover=luck.choice(lands),
    )


def any_joins(luck, coords, layout, share):
    pairs = [(a, b) for a in coords for b in a.neighbours(layout) if a < b and b in coords]
    return [pair for pair in pairs if luck.random() < share]


class Setting:
    """A map, and a party that sets out from its middle."""

    def __init__(self, seed, exploring=None, rules=()):
        self.seed, self.luck = seed, (luck := random.Random(seed))
        self.party, self.lands = luck.choice(PARTIES)
        layout = luck.choice(["even-q", "odd-q", "even-r", "odd-r"])
        ways = [any_joins(luck, COORDS, layout, 0.08) for _ in range(4)]
        hexes = [any_hex(luck, at, self.lands) for at in COORDS]
        self.world = hj.HexMap(hexes, *ways, layout=layout, hex_miles=luck.choice([12, 6, 5]))
        self.exploring = luck.random() < 0.3 if exploring is None else exploring
        self.path = wander(luck, hj.Coord(3, 3), luck.randint(3, 7), self.world)
        self.rules = hj.Rules(
            watches=luck.choice([2, 3, 4]),
            lost_forfeits_day=luck.random() < 0.3,
            flyers_use_sky=luck.random() < 0.5,
            sight=luck.choice([0, 0, 1]),
            house=[rule for rule in HOUSE if rule in rules or luck.random() < 0.25],
        )
        self.food = luck.choice([0, 0, 2, 9])

    def game(self, world=None, marks=None, **options):
        world = world or self.world
        trip = hj.Expedition(
            self.party, world.route(self.path), self.food, self.rules, exploring=self.exploring
        )
        trip = with_any_pace(random.Random(self.seed), trip.with_marks(marks or {}))
        return Game(trip, world, self.world, self.seed, **options)

    def redrawn(self, *places, **ways):
        hexes = {place.at: place for place in (*self.world, *places)}
        return attrs.evolve(self.world, hexes=hexes.values(), **ways)


def trip_of(state):
    return getattr(state, "expedition", state)


def stood_in(state):
    trip = trip_of(state)
    moved = [it.hex for it in getattr(state, "events", ()) if isinstance(it, ev.Moved)]
    return {it.at for it in (*trip.route.hexes[: math.ceil(trip.position) + 1], *moved)}


def halt_and_drift(seed):
    setting, astray = Setting(seed), []

    def has_learnt(game, state):
        if not (game.drifts and hasattr(state, "events")):
            return False
        turns = only(state, ev.Drifted | ev.FoundWay)
        kinds = [type(event) for event in (*astray, *turns)]
        if isinstance(state, hj.Day):
            astray.extend(turns)
        return ev.Drifted in kinds and ev.FoundWay in kinds[kinds.index(ev.Drifted) :]

    return setting.game(), setting.game(drifts=True, gm_seed=1), has_learnt


def secret_and_ordinary(seed, both_secret=False):
    setting = Setting(seed)
    luck, lands = setting.luck, setting.lands
    at = luck.choice([at for at in setting.path[2:] if at != setting.path[0]])
    lair = any_hex(luck, at, lands, secret=1)
    lair = attrs.evolve(lair, terrain=luck.choice([it for it in lands if it != lair.cover.name]))
    twin = hj.Hex(at, lair.cover)
    if both_secret:
        twin = attrs.evolve(any_hex(luck, at, lands, secret=1), cover=lair.cover)
    games = setting.game(setting.redrawn(lair)), setting.game(setting.redrawn(twin))
    if both_secret or not setting.exploring:
        pictures = [render.map_svg(None, game.trip.route, audience="players") for game in games]
        assert pictures[0] == pictures[1]

    def has_learnt(game, state):
        if game is not games[0] or isinstance(state, Exception):
            return False
        hexes = trip_of(state).route.hexes
        set_out = any(it.at == at and it.cover == it.terrain for it in hexes)
        assert not set_out or stood_in(state) & {*at.neighbours(game.world.layout)}
        return set_out

    return *games, has_learnt


def two_secrets(seed):
    return secret_and_ordinary(seed, both_secret=True)


def what_lies_ahead(seed):
    """Names, sites, features and rivers."""
    setting = Setting(seed)
    luck, world = setting.luck, setting.world
    unknown = {at for at in COORDS if luck.random() < 0.4} | {setting.path[-2]}
    unknown -= {*setting.path[:2], setting.path[-1]}
    planned = {*pairwise(setting.path)}
    rivers = any_joins(luck, sorted(unknown), world.layout, 0.5)
    rivers = [join for join in rivers if not {join, join[::-1]} & planned]
    twins = [
        attrs.evolve(any_hex(luck, at, LANDS), terrain=it.terrain, secret=it.secret, cover=it.cover)
        for at in sorted(unknown)
        for it in [world[at]]
    ]

    def has_learnt(game, state):
        if isinstance(state, Exception):
            return False
        trip = trip_of(state)
        coords = [it.at for it in trip.route.hexes]
        # They are told a destination's name, and the ways of a route that they plan.
        told = {*pairwise(coords), *pairwise(coords[::-1])}
        named = not trip.exploring and (coords[-1] in unknown or told & {*rivers})
        return named or stood_in(state) & unknown

    other = setting.redrawn(*twins, rivers=[*world.rivers, *rivers])
    return setting.game(), setting.game(other), has_learnt


def secret_marks_and_rolls(seed):
    setting = Setting(seed, rules=[Omens()])
    one = setting.game(marks={"omen": 1, "traitor": "Osk"}, gm_seed=1)
    return one, setting.game(marks={"omen": 2}, gm_seed=2), lambda game, state: False


def beyond_the_atlas(seed):
    """Terrain, ways and all else, in hexes that explorers have neither made for nor seen."""
    setting = Setting(seed, exploring=True)
    luck, world = setting.luck, setting.world
    unknown = {at for at in COORDS if world.distance(at, "0303") > 1 and luck.random() < 0.6}
    twins = [any_hex(luck, at, [*LANDS, "ocean", "underdark"], 0.3) for at in sorted(unknown)]
    roads = any_joins(luck, sorted(unknown), world.layout, 0.5)
    other = setting.redrawn(*twins, roads=[*world.roads, *roads])

    def has_learnt(game, state):
        if isinstance(state, Exception):
            return "cannot head for" in state.for_gm and game.making_for in unknown
        trip = trip_of(state)
        lookouts = {*trip.mapped, *(stood_in(state) if trip.rules.sight else ())}
        sighted = {near for at in lookouts for near in at.neighbours(world.layout)}
        here = math.ceil(trip.position)
        ahead = {it.at for it in trip.route.hexes[here + 1 : here + 2]}
        return (sighted | ahead | stood_in(state)) & unknown

    return setting.game(may_plan=False), setting.game(other, may_plan=False), has_learnt


PAIRS = [
    halt_and_drift,
    secret_and_ordinary,
    two_secrets,
    what_lies_ahead,
    secret_marks_and_rolls,
    beyond_the_atlas,
]


@pytest.mark.parametrize("pair", PAIRS[:2])
def test_players_cannot_tell_one_pair_of_games_apart(pair):
    assert_alike(*pair(1))


@pytest.mark.slow
@pytest.mark.parametrize("pair", PAIRS)
@settings(max_examples=settings().max_examples // 15 + 1, phases=[Phase.generate])
@given(st.integers(0, 2**32))
def test_players_cannot_tell_the_games_apart(pair, seed):
    assert_alike(*pair(seed))


@pytest.mark.slow
@pytest.mark.parametrize("pair", PAIRS)
def test_the_gm_can_while_the_players_are_still_in_the_dark(pair):
    def differs(seed):
        one, other, has_learnt = pair(seed)
        for ours, theirs in zip(one.states(), other.states(), strict=False):
            if has_learnt(one, ours) or has_learnt(other, theirs):
                return False
            if isinstance(ours, hj.Day) and ours.expedition.day > 1 and ours != theirs:
                return True
        return False

    assert sum(map(differs, range(20))) >= 4
