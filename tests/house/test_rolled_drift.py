from itertools import product

import pytest
from helpers import only, party, refuses

import hexjourney as hj
from hexjourney import house, render, saves

# In even-q, the neighbours of 0202 clockwise from the north.
AROUND = ["0201", "0302", "0303", "0203", "0103", "0102"]
LANDS = {(c, r): "forest" if c == 3 else "hills" for c, r in product(range(1, 4), range(1, 6))}
WORLD = hj.HexMap(
    [hj.Hex(at, land) for at, land in LANDS.items()], rivers=[["0102", "0103"]], layout="even-q"
)


def lost(face, *others, start="0202"):
    rules = hj.Rules(house=[house.RolledDrift(8), *others])
    route = WORLD.route([start, hj.Coord.of(start).towards("S", "even-q")])
    dice = hj.ScriptedDice(navigation=[1], drift=[face], default=1)
    return hj.travel_day(hj.Expedition(party(), route, 9, rules), dice, world=WORLD)


def test_each_face_is_a_direction():
    assert [lost(face).expedition.hex.at.label for face in range(1, 9)] == [*AROUND, "0202", "0202"]


def test_off_the_map_is_a_halt():
    assert not only(lost(1, start="0201"), hj.events.Drifted)


def test_no_rule_gives_a_drift_away():
    others = [
        house.Weather(),
        house.Ground({"forest": 0}),
        house.Water(3, sources=["forest"]),
        house.ForcedMarch(2),
        house.Exhaustion(),
    ]

    def seen(face):
        first = lost(face, *others)
        rest = hj.rest_day(first.expedition, hj.ScriptedDice(default=1), world=WORLD)
        days = [first, rest]
        return render.log(days, audience="players"), saves.dumps(list(map(hj.players_view, days)))

    assert len(set(map(seen, range(1, 9)))) == 1


def test_its_odds_are_sampled():
    rules = hj.Rules(house=[house.RolledDrift()])
    expedition = hj.Expedition(party(), WORLD.route(["0202", "0203"]), 99, rules)
    with refuses("RolledDrift.*world=", hj.HouseRuleError):
        hj.forecast(expedition)
    with refuses("drift", hj.TooManyStates):
        hj.forecast(expedition, world=WORLD, exact=True)
    odds = hj.forecast(expedition, world=WORLD)
    assert odds.arrival[1] == pytest.approx(9 / 20, abs=4 * odds.error(9 / 20))


def test_a_die_with_too_few_faces():
    with refuses("RolledDrift.sides must be a whole number from 6"):
        house.RolledDrift(4)
