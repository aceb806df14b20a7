import pytest
from helpers import deciding, party, play, refuses, trip

import hexjourney as hj
from hexjourney import render, srd


def home(total, *more, level=3, miles=30, days=3, path="dangerous", **options):
    dice = hj.ScriptedDice([total - 5, *more], default=2)
    return hj.roll_to_return(
        hj.Unit.pc("Mira", level), dice, modifier=5, miles=miles, days=days, path=path, **options
    )


@pytest.mark.parametrize(
    ("level", "miles", "days", "dc", "total", "short", "fee"),
    [
        (3, 30, 3, 13, 13, 0, 90),
        (3, 30, 3, 13, 10, 3, 90),
        (2, 50, 5, 15, 10, 5, 100),
        (5, 150, 13, 20, 19, 1, 750),
    ],
)
def test_the_worked_examples(level, miles, days, dc, total, short, fee):
    for path, damage, load in (("dangerous", 2 * short, 0), ("arduous", 0, short)):
        got = home(total, level=level, miles=miles, days=days, path=path)
        assert (got.dc, got.total, got.success, got.fee_gp) == (dc, total, not short, fee)
        assert (got.damage, got.load_lost, got.hp_left, got.fate) == (damage, load, None, None)
    assert home(10, 1, 6, 4).events[1].roll.notation == "3d6"


def test_days_round_up_and_home_is_free():
    assert (home(20, days=2.1).dc, home(20, days=2.1).days) == (13, 3)
    got = hj.roll_to_return(
        party(hp=4).lead, hj.ScriptedDice(), modifier=0, miles=0, days=0, path="arduous"
    )
    assert (got.success, got.total, got.fee_gp, got.events, got.hp_left) == (True, None, 0, (), 4)


def test_the_tables_are_house_rules():
    rules = hj.Rules(
        fee_on_success=False,
        return_fee_gp=2,
        dice_per_point=2,
        damage_die=4,
        load_per_point=3,
        return_dc_per_day=2,
    )
    assert home(16, rules=rules).fee_gp == 0
    failed = home(15, rules=rules)
    assert (failed.fee_gp, failed.events[1].roll.notation) == (180, "2d4")
    assert home(14, path="arduous", rules=rules).load_lost == 6


def test_what_0_hp_means():
    assert (home(10, hp=7).hp_left, home(10, hp=7).fate) == (1, None)
    assert (home(10, hp=5).hp_left, home(10, hp=6).fate) == (0, "unconscious")
    assert home(10, hp=6, decide=deciding(zero_hp="dead")).fate == "dead"
    assert home(10, hp=6, rules=hj.Rules(at_zero_hp="dead")).fate == "dead"


PACK = [
    hj.Item("club", arms=True),
    hj.Item("gem", value_gp=50),
    hj.Item("strapped rope", value_gp=1, secured=True),
    hj.Item("rope", value_gp=1),
    hj.Item("feather", load=0),
    hj.Item("logs", load=2),
]


@pytest.mark.parametrize(
    ("load", "dropped"),
    [
        (1, "logs"),
        (2, "logs"),
        (3, "logs,rope"),
        (5, "logs,rope,strapped rope,gem"),
        (7, "logs,rope,strapped rope,gem,club"),
    ],
)
def test_the_proposed_list(load, dropped):
    got = home(13 - load, path="arduous", inventory=PACK)
    assert [item.name for item in got.dropped] == dropped.split(",")


def test_the_gm_may_choose_another_list():
    assert home(12, path="arduous", inventory=PACK, decide=deciding(drop=["gem"])).dropped == (
        PACK[1],
    )
    with refuses("no 'gem' left"):
        home(12, path="arduous", inventory=PACK, decide=deciding(drop=["gem", "gem"]))


def way(journey, **options):
    (mira,) = hj.ways_home(journey, modifiers={"Mira": 5}, path="dangerous", **options)
    return mira.miles, mira.days


def test_a_party_retraces_its_steps():
    journey = trip(
        "hills " * 9, party(hj.Unit.pc("Osk", 1), srd.GUARD), ways=["road"] * 4 + [None] * 5
    )
    journey = play(play(journey).expedition).expedition
    ways = hj.ways_home(
        journey,
        modifiers={"Mira": 5, "Osk": 0},
        path="arduous",
        hp={"Osk": 3},
        inventories={"Osk": PACK},
    )
    mira, osk = hj.return_home(ways, hj.ScriptedDice([7, 11]))
    assert (mira.miles, mira.days, mira.dc, mira.success, mira.fee_gp) == (72, 2, 12, True, 216)
    assert (osk.who, osk.load_lost, osk.hp_left, osk.dropped, osk.fee_gp) == (
        "Osk",
        1,
        3,
        (PACK[-1],),
        72,
    )
    with refuses("No modifier is given for Osk"):
        way(journey)


def test_the_way_home_from_odd_places():
    assert way(trip("hills")) == (0, 0)
    assert way(play(trip("hills hills", pace="careful")).expedition) == (6, 1)
    astray = play(
        trip("hills hills"), deciding(drift=hj.Hex("0102", "swamp")), navigation=[1]
    ).expedition
    assert way(astray) == (12, 1)
    back = play(astray).expedition
    assert way(back) == (36, 2)
    onward = hj.Route.from_terrains(["hills"] * 6, start=back.hex.at)
    assert way(back, route=onward) == (60, 3)
    with refuses("starts at 0101"):
        way(back, route=back.route)


def test_a_short_way_is_still_a_roll():
    assert home(5 + 1, miles=3, days=0).events[0].roll.dc == 10
    assert home(20, miles=0, days=1).total == 20
    assert home(20, level=0).fee_gp == 0


def test_the_gm_is_asked_only_what_matters():
    asked = []
    ways = [hj.WayHome(party().lead, 0, 1, 1, "arduous", inventory=pack) for pack in ((), PACK[:2])]
    hj.return_home([*ways, ways[1]], hj.ScriptedDice([1, 1, 20]), decide=asked.append)
    assert [(decision.purpose, decision.options) for decision in asked] == [
        ("drop", ("gem", "club"))
    ]


def test_going_on_from_partway_through_a_step_spares_nothing():
    halfway = play(trip("hills hills", pace="careful")).expedition
    assert way(halfway, route=hj.Route.from_terrains(["hills"] * 2, start="0201")) == (12, 2)
    carted = play(trip("forest forest", party(vehicles=[srd.CART]), pace="normal")).expedition
    with refuses("carts cannot enter"):
        way(carted, route=hj.Route.from_terrains(["forest", "hills"], start="0201"))


def test_a_total_for_several_dice():
    step = hj.begin_return([hj.WayHome(party().lead, 0, 1, 3, "dangerous")])
    step = hj.answer(step, step.request.id, [10])
    assert hj.answer(step, step.request.id, total=18).result[0].damage == 18
    with refuses("from 3 to 18"):
        hj.answer(step, step.request.id, total=2)


def test_a_party_that_walked_and_then_sailed_goes_back_the_same_way():
    port = play(play(trip("hills hills hills coastal")).expedition).expedition
    voyage = hj.Route.from_terrains(["coastal", *["ocean"] * 7, "coastal"], start=port.hex.at)
    aboard = port.reroute(voyage, party=party(vehicles=[srd.GALLEY]))
    island = play(aboard).expedition
    # A day at sea, and one step to the shore that the galley can take, then three on foot.
    assert way(island) == (144, 3)
    with refuses("cannot go back.*ocean"):
        way(island.with_party(party()))


@pytest.mark.parametrize(
    ("outward", "homeward", "expected"), [(None, 6, (24, 2)), (6, None, (24, 2)), (6, 24, (96, 8))]
)
def test_a_way_home_is_measured_in_its_own_hexes(outward, homeward, expected):
    route = hj.Route.from_terrains(["urban", *["hills"] * 4], hex_miles=homeward)
    assert way(trip("hills", hex_miles=outward, pace="normal"), route=route) == expected


def test_a_vast_number_of_damage_dice():
    rules = hj.Rules(return_dc=1000, return_max_dc=1000, dice_per_point=100)
    way = hj.WayHome(hj.Unit.pc("Mira", 1), -1000, 1, 1, "dangerous", rules=rules)
    done = hj.auto_answer(hj.begin_return([way]), hj.ScriptedDice(default=1), lambda request: True)
    assert done.result[0].damage == 1999 * 100
    assert len(render.text(done, audience="gm")) < 1000


class TestTheWayHomeAsItWouldBeWalked:
    def way(self, journey):
        (way,) = hj.ways_home(journey, modifiers={"Mira": 0}, path="dangerous")
        return way

    def test_house_rules_set_its_pace(self):
        rules = hj.Rules(house=[hj.house.Ground(pace={"mountains": "1/2"})])
        route = hj.Route.from_terrains(["mountains"] * 9)
        way = self.way(hj.Expedition(party(), route, rules=rules, position=8))
        (home,) = hj.return_home([way], hj.ScriptedDice(default=20))
        assert (home.days, home.dc) == (8, 18)

    def test_a_loop_that_ended_at_home_is_no_part_of_it(self):
        world = hj.HexMap([hj.Hex((c, r), "hills") for c in range(1, 4) for r in range(1, 4)])
        route = world.route(["0101", "0102", "0103", "0202", "0201", "0101", "0201"])
        journey = hj.Expedition(party(), route, position="21/4")
        assert self.way(journey).miles == self.way(journey.trimmed()).miles == 3

    def test_trimming_does_not_put_a_road_underfoot(self):
        hexes = [hj.Hex(at, "hills") for at in ("0101", "0102", "0201")]
        world = hj.HexMap(hexes, roads=[["0101", "0102"]])
        route = world.route(["0101", "0102", "0201", "0102"])
        trimmed = hj.Expedition(party(), route, 9, position=3, exploring=True).trimmed()
        day = hj.rest_day(trimmed, hj.ScriptedDice(encounter=[20], default=1))
        assert any(isinstance(event, hj.Encounter) for event in day.events)
        assert trimmed.trimmed() == trimmed
        assert self.way(trimmed).miles == 12


@pytest.mark.parametrize("face", [1, 20])
def test_a_pc_who_sets_out_at_0_hp_has_that_fate_whatever_the_roll(face):
    way = hj.WayHome(hj.Unit.pc("Mira", 3, hp=0), 0, 12, 1, "dangerous")
    dice = hj.ScriptedDice([face], default=1)
    (home,) = hj.return_home([way], dice, decide=lambda decision: pytest.fail("It asked."))
    assert home.fate == "unconscious"
    assert "safe" not in (repr(home) + hj.render.return_markdown(home)[0]).lower()
