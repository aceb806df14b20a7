from fractions import Fraction

import attrs
import pytest
from helpers import party, refuses
from house.scenes import FUNGAL, days_steps, ruled

import hexjourney as hj
from hexjourney import saves, srd
from hexjourney.house import Ground

STEEP = Ground(pace={"Mountains": "1/2"})
PEAKS = "mountains " * 9
DWARF = hj.Unit.pc("Osk", 3, walk=25)


@pytest.mark.parametrize(
    ("rule", "options", "hexes"),
    [
        (Ground(), {}, 2),
        (STEEP, {}, 1),
        (STEEP, {"pace": "fast"}, Fraction(9, 12)),
        (STEEP, {"ways": "road"}, 2),
        (attrs.evolve(STEEP, unless=["road"]), {"ways": "road"}, 4),
        (attrs.evolve(STEEP, pace={"mountains": 0.25}), {}, Fraction(1, 2)),
        (STEEP, {"who": party(srd.GRIFFON)}, 6),
        (STEEP, {"who": party(vehicles=[srd.KEELBOAT]), "ways": "river"}, 2),
        (Ground(darkness="1/2"), {}, 2),
        (Ground(darkness="1/2"), {"pace": "normal", "darkness": True}, Fraction(1, 2)),
        (Ground(darkness=0), {"who": party(vehicles=[srd.KEELBOAT]), "ways": "river"}, 2),
        (Ground(encumbered="3/4"), {}, 2),
        (Ground(encumbered="3/4"), {"who": party(encumbered=True)}, Fraction(3, 2)),
        (Ground(encumbered=0.75), {"who": party(encumbered=True), "pace": "normal"}, 0.75),
        (Ground(speed=30), {"who": party(DWARF)}, Fraction(5, 3)),
        (Ground(speed=30), {"who": party(DWARF, srd.PONY.times(2))}, 3),
    ],
)
def test_a_days_hexes(rule, options, hexes):
    assert days_steps(ruled(PEAKS, rule, **options)) == hexes


def test_the_sea_can_speed_a_ship():
    who = party(vehicles=[srd.KEELBOAT])
    assert days_steps(ruled("ocean " * 9, Ground({"ocean": 2}), who=who)) == 4


def test_the_night_watches_are_dark():
    rules = hj.Rules(creature_hours=16, house=[Ground(darkness="1/2")])
    expedition = attrs.evolve(ruled(PEAKS), rules=rules)
    assert days_steps(expedition) == 2 * Fraction(12 + 4 // 2, 16)


@pytest.mark.parametrize(("factor", "steps"), [(1, 2), ("2/3", 2), ("1/3", 3), (0, 3)])
def test_the_planner_goes_round_when_that_is_quicker(factor, steps):
    lands = {(column, row): "grassland" for column in range(3) for row in range(3)}
    world = hj.HexMap([hj.Hex(at, it) for at, it in (lands | {(1, 1): "mountains"}).items()])
    rules = hj.Rules(house=[Ground(pace={"mountains": factor})])
    assert hj.plan_route(party(survival=10), world, (1, 0), (1, 2), rules=rules).steps == steps


def test_a_terrain_of_the_gms_own():
    rule = Ground({FUNGAL: "1/4"})
    assert rule == Ground({"fungal": "1/4"}, terrains=["Fungal"])
    route = hj.Route.from_terrains([FUNGAL] * 3)
    assert days_steps(hj.Expedition(party(), route, rules=hj.Rules(house=[rule]))) == 0.5


def test_it_is_called_pace_everywhere():
    assert saves.to_dict(STEEP)["value"]["rule"]["pace"] == {"mountains": "1/2"}
    assert repr(STEEP) == "Ground(pace={'mountains': '1/2'})"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"pace": {"mountians": 1}}, "'mountians'.*Did you mean 'mountains'.*terrains="),
        ({"pace": {"jungle": 1}}, "'jungle'.*Choose from: arctic"),
        ({"pace": {"hills": "half"}}, "Ground.pace.*'half'"),
        ({"pace": "1/2"}, "must be a dict"),
        ({"unless": ["roads"]}, "Did you mean 'road'"),
        ({"darkness": -1}, "Ground.darkness"),
        ({"encumbered": True}, "Ground.encumbered"),
        ({"speed": 0}, "Ground.speed"),
    ],
)
def test_bad_ground(fields, message):
    with refuses(message):
        Ground(**fields)
