import random
from fractions import Fraction

import pytest
from helpers import party, refuses
from hypothesis import given
from own_rules import house, rule

import hexjourney as hj
from hexjourney import formats, srd, strategies

LANDS = ["grassland", "forest", "hills", "mountains", "swamp", "desert"]


def drawn(*rows, **ways):
    letters = {name[0]: name for name in [*LANDS, "ocean", "coastal", "underdark"]} | {"?": None}
    hexes = [
        hj.Hex((c, r), letters[it], words="fin" * (it == "?"))
        for r, row in enumerate(rows, 1)
        for c, it in enumerate(row, 1)
    ]
    return hj.HexMap(hexes, **ways)


def lands(route):
    return "".join(land.name[0] for land in route.terrains)


def every_path(world, path, goal):
    if path[-1] == goal:
        yield world.route(path)
        return
    for near in world.neighbours(path[-1]):
        if near not in path:
            yield from every_path(world, [*path, near], goal)


@pytest.mark.many_cases
@pytest.mark.parametrize("seed", range(40))
def test_the_default_route_is_within_5_percent_of_the_best(seed):
    rng = random.Random(seed)
    columns, rows = rng.choice([(3, 3), (4, 2), (5, 2)])
    coords = [hj.Coord(c, r) for c in range(columns) for r in range(rows)]
    roads = [(a, b) for a in coords for b in a.neighbours() if b in coords and rng.random() < 0.07]
    world = hj.HexMap([hj.Hex(at, rng.choice(LANDS)) for at in coords], roads=roads)
    sure = seed % 4 == 0
    who = party(*[srd.RIDING_HORSE] * (seed % 3 == 0), survival=10 if sure else rng.randint(0, 4))
    manner = {
        "pace": rng.choice([None, None, "normal"]),
        "rules": hj.Rules(lost_forfeits_day=seed % 5 == 0),
    }

    def mean(route):
        return hj.forecast(hj.Expedition(who, route, 9999, **manner)).mean

    best = min(map(mean, every_path(world, [world.hexes[0]], world.hexes[-1])))
    assert mean(hj.plan_route(who, world, coords[0], coords[-1], **manner)) <= best * (
        1 if sure else 1.05
    )


@given(strategies.maps(max_columns=3, max_rows=3), strategies.parties())
def test_the_shortest_route_is_the_shortest_that_the_party_can_take(world, who):
    def days(route):
        try:
            hj.Expedition(who, route)
        except hj.HexjourneyError:
            return None
        return sum(1 / hj.hexes_per_day(who, road="road" in ways) for ways in route.ways)

    start, goal = world.hexes[0], world.hexes[-1]
    possible = [it for it in map(days, every_path(world, [start], goal)) if it is not None]
    if possible:
        assert days(hj.plan_route(who, world, start, goal, objective="shortest")) == min(possible)
    else:
        with refuses("no way", hj.NoRoute):
            hj.plan_route(who, world, start, goal, objective="shortest")


def test_the_objectives_differ():
    world = drawn("gmmmg", "gmmmg", "ggggg")
    assert lands(hj.plan_route(party(), world, "0101", "0501", objective="shortest")) == "gmmmg"
    assert set(lands(hj.plan_route(party(), world, "0101", "0501"))) == {"g"}
    assert lands(hj.plan_route(party(survival=5), world, "0101", "0501")) == "gmmmg"
    assert hj.live_off_the_land(
        party(survival=5),
        hj.plan_route(party(survival=5), world, "0101", "0501", objective="forage"),
    )
    with refuses("small team", hj.NoRoute):
        hj.plan_route(party(srd.GUARD.times(10)), world, "0101", "0501", objective="forage")


def test_a_large_map_goes_round_hard_country_too():
    world = drawn(*["g" + "m" * 28 + "g"] * 3, *["g" * 30] * 3)
    assert set(lands(hj.plan_route(party(), world, "0101", "3001"))) == {"g"}


def test_waypoints_avoidance_and_names():
    world = formats.read_text_mapper(
        "\n".join(f"0{c}0{r} grass" for c in "123" for r in "123") + '\n0101 "Mulk"\n0301 "Peat"'
    )
    route = hj.plan_route(party(), world, "Mulk", "peat", via=["0103"], avoid=["0202", (2, 1)])
    assert [str(h.at) for h in route.hexes] == [
        "0101",
        "0102",
        "0103",
        "0203",
        "0303",
        "0302",
        "0301",
    ]
    assert hj.plan_route(party(), world, "Mulk", "Mulk").steps == 0
    with refuses("to be avoided", hj.NoRoute):
        hj.plan_route(party(), world, "Mulk", "Peat", avoid=["Peat"])
    with refuses("In the way: some hexes are to be avoided", hj.NoRoute):
        hj.plan_route(party(), world, "Mulk", "Peat", avoid=["0201", "0202", "0203"])


def test_land_sea_and_air():
    world = drawn("coouc", "gogog", "ggggg", rivers=[["0301", "0401"]])
    assert "o" not in lands(hj.plan_route(party(survival=9), world, "0101", "0501"))
    assert (
        lands(hj.plan_route(party(survival=9, vehicles=[srd.GALLEY]), world, "0101", "0501"))
        == "coouc"
    )
    assert "u" not in lands(hj.plan_route(party(srd.GRIFFON), world, "0101", "0501"))


@pytest.mark.parametrize(
    ("row", "who", "message"),
    [
        ("g?g", party(), r"unknown terrain: 0201 \('fin'\).*words="),
        ("gog", party(), "cannot enter ocean"),
        ("gmg", party(survival=-6), "cannot reach the Navigation DC of mountains"),
    ],
)
def test_it_says_what_is_in_the_way(row, who, message):
    with refuses(message, hj.NoRoute):
        hj.plan_route(who, drawn(row), "0101", "0301")


def test_hexes_that_are_far_apart_cost_no_memory():
    world = hj.HexMap([hj.Hex(at, "hills") for at in [(1, 1), (1, 2), (900_000, -900_000)]])
    assert hj.plan_route(party(), world, "0101", "0102").steps == 1
    with refuses("edge of the map", hj.NoRoute):
        hj.plan_route(party(), world, "0101", (900_000, -900_000))


@pytest.mark.parametrize("via", [[], ["0101"]])
def test_a_route_to_where_the_party_stands_has_no_steps(via):
    assert hj.plan_route(party(), drawn("hm", "sd"), "0101", "0101", via=via).steps == 0


def test_navigators_open_country_that_the_leader_cannot_cross():
    who = party(hj.Unit.pc("Osk", 1, survival=5), survival=-6)
    manner = {"pace": "careful", "tasks": [hj.Task("Osk", "navigate")]}
    route = hj.plan_route(who, drawn("gmg"), "0101", "0301", **manner)
    assert hj.forecast(hj.Expedition(who, route, 999, **manner)).arrives == pytest.approx(1)


@pytest.mark.parametrize(
    "hindrance",
    [
        rule(pace=lambda now: Fraction(1, 9) if now.terrain.name == now.marks["wet"] else 1),
        rule(pace=lambda now: Fraction(1, 9) if now.hex.at.row == 1 < now.hex.at.column < 5 else 1),
        rule(adjust=lambda roll, now: now.terrain.name != "forest"),
    ],
)
def test_it_goes_by_house_rules(hindrance):
    world, who = drawn("gfffg", "ggggg"), party(survival=5)
    assert "f" in lands(hj.plan_route(who, world, "0101", "0501"))
    route = hj.plan_route(
        who, world, "0101", "0501", rules=house(hindrance), marks={"wet": "forest"}
    )
    assert set(lands(route)) == {"g"}


def test_many_waypoints_and_a_crawling_pace():
    rng = random.Random(1)
    world = drawn(*["".join(rng.choices("gfhmsd", k=8)) for _ in range(8)])
    stops = rng.sample(world.hexes, 22)
    route = iter(hj.plan_route(party(), world, stops[0], stops[-1], via=stops[1:-1]).hexes)
    assert all(stop in route for stop in stops)
    crawling = hj.plan_route(party(), world, "0101", "0808", rules=hj.Rules(foot_hexes="1/1000"))
    assert crawling.steps >= world.distance("0101", "0808")


def test_a_large_party_is_told_which_hexes_fall_short_too():
    route = hj.Route.from_terrains(["urban", "desert", "grassland"])
    living = hj.live_off_the_land(party(srd.GUARD.times(20), survival=2), route)
    assert (bool(living), living.short) == (False, route.hexes[1:2])


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_rule_that_minds_rivers_goes_round_one(by_hand):
    """Crossing 0201 costs three steps' time, and going round it by 0200 costs two."""
    hexes = [hj.Hex(at, "grassland") for at in ("0101", "0200", "0301", "0202")]
    hexes.append(hj.Hex("0201", "grassland", river=by_hand))
    world = hj.HexMap(hexes, rivers=[] if by_hand else [["0201", "0202"]])
    for river_pace, middle in ((Fraction(1, 2), "0200"), (2, "0201")):
        wading = rule(pace=lambda now, factor=river_pace: factor if now.river else 1)
        route = hj.plan_route(party(), world, "0101", "0301", rules=house(wading))
        assert route.hexes[1].at.label == middle


def test_no_route_tells_only_the_gm_what_a_secret_hex_is():
    lake = hj.Hex("0201", "ocean", "Drowned Keep", secret=True, cover="grassland")
    world = hj.HexMap([hj.Hex("0101", "grassland"), lake])
    with refuses("no way from 0101", hj.NoRoute) as raised:
        hj.plan_route(party(), world, "0101", "0201")
    for secret in ("ocean", "Drowned Keep"):
        assert (secret in str(raised.value), secret in raised.value.for_gm) == (False, True)
