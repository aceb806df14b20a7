import pytest
from helpers import deciding, party, play, refuses

import hexjourney as hj
from hexjourney import saves

SPECIAL = [
    hj.Hex("0101", "urban", "Home", site="town"),
    hj.Hex("0201", "forest", "Owlwood", [hj.Feature("Well", 5), hj.Feature("Vault", 30)]),
    hj.Hex("0202", "swamp", "Lair", secret=True),
    hj.Hex("0301", "hills", "Barrow", aliases=["The king's grave"]),
]
WORLD = hj.HexMap(
    {
        **{(c, r): hj.Hex((c, r), "grassland") for c in range(1, 5) for r in range(1, 4)},
        **{place.at: place for place in SPECIAL},
    }.values(),
    roads=[["0101", "0102", "0103"]],
)


def explorers(start="0101", **options):
    return hj.Expedition(party(), WORLD.route([start]), 9, exploring=True, **options)


def went(journey, *route, **faces):
    return play(journey.reroute(WORLD.route([journey.hex, *route])), **faces)


def test_explorers_know_where_they_have_stood_and_the_ways_out():
    atlas = hj.Atlas().learn(went(explorers(), "0201"), WORLD)
    assert (atlas.visited, atlas.seen) == ({(1, 1), (2, 1)}, set())
    assert list(atlas.map) == [
        SPECIAL[0],
        hj.Hex("0102", None),
        hj.Hex("0201", "forest", "Owlwood"),
    ]
    assert atlas.map.roads == (((1, 1), (1, 2)),)


def test_a_heading_not_yet_walked_teaches_nothing():
    day = went(explorers(), "0201", "0301", "0401", navigation=[20, 1])
    assert hj.Atlas().learn(day).visited == {place.at for place in hj.Atlas().learn(day).map}


def test_an_explorer_sees_the_terrain_around_and_keeps_what_is_found():
    journey = explorers(pace="careful", tasks=[hj.Task("Mira", "explore", 0)])
    atlas = hj.Atlas().learn(went(journey, "0201"), WORLD)
    assert atlas.seen == {(2, 2), (3, 1), (3, 2), (1, 2)}
    assert (atlas.map["0202"], atlas.map["0301"]) == (
        hj.Hex("0202", "grassland"),
        hj.Hex("0301", "hills"),
    )
    assert [feature.name for feature in atlas.map["0201"].features] == ["Well"]
    assert not any(word in saves.dumps(atlas) for word in ("Vault", "Lair", "swamp", "grave"))


@pytest.mark.parametrize(("sight", "seen"), [(0, 0), (1, 2), (2, 6)])
def test_sight_is_a_switch(sight, seen):
    assert len(hj.Atlas().learn(explorers(rules=hj.Rules(sight=sight)), WORLD).seen) == seen


def test_a_lost_party_learns_nothing_of_where_it_has_drifted():
    journey = explorers().reroute(WORLD.route(["0101", "0201"]))
    halted, drifted = (
        play(journey, deciding(drift=it), navigation=[1]) for it in (None, WORLD["0102"])
    )
    assert hj.Atlas().learn(drifted, WORLD) == hj.Atlas().learn(halted, WORLD)
    choices = iter([WORLD["0201"], "finish"])
    found = play(drifted.expedition, lambda decision: next(choices))
    assert hj.Atlas().learn(found).visited == {(1, 1), (1, 2)}


def test_it_learns_in_the_middle_of_a_day():
    step = hj.begin_day(explorers())
    step = hj.answer(step, step.request.id, "S", world=WORLD)
    assert hj.Atlas().learn(step, WORLD).map.ways("0102", "0103") == {"road"}


def test_two_merge_whichever_comes_first_and_save():
    east = hj.Atlas().learn(went(explorers(), "0201"), WORLD)
    told = hj.Atlas().tell(["0102", "0202", "Barrow", "0201"], WORLD)
    both = east | told
    assert both == told | east == both | both == east.merge(told) == saves.loads(saves.dumps(both))
    assert (both.visited, both.seen) == (east.visited, {(1, 2), (2, 2), (3, 1)})
    assert hj.Atlas() | both == both == both | hj.Atlas()
    with refuses("one atlas for each map"):
        both | hj.Atlas(hj.HexMap(SPECIAL, layout="odd-r"))


def test_the_gm_tells_a_secret_only_on_purpose():
    covered = hj.Atlas().tell(WORLD, WORLD)
    assert covered.map["0202"] == hj.Hex("0202", "grassland")
    revealed = covered.tell(["0202"], WORLD, secrets=True)
    assert revealed.tell(WORLD, WORLD).map["0202"] == hj.Hex("0202", "swamp", "Lair")


def test_setting_out_for_a_secret_hex_puts_its_cover_right():
    journey = hj.Expedition(party(), WORLD.route(["0201", "0202"]), 9)
    before = hj.Atlas().learn(journey)
    after = before.learn(saves.loads(saves.dumps(play(journey, navigation=[1]).expedition)))
    assert [it.map["0202"] for it in (before, after)] == [
        hj.Hex("0202", "grassland"),
        hj.Hex("0202", "swamp"),
    ]


def test_players_plan_and_forecast_on_it():
    known = hj.Atlas().learn(went(explorers(), "0201", "0301"), WORLD).map
    route = hj.plan_route(party(survival=2), known, "Barrow", "Home")
    assert hj.forecast(hj.Expedition(party(survival=2), route, 9)).arrival == {1: 1}


def test_a_cover_is_the_commonest_open_neighbour_and_ties_go_by_name():
    def cover(*around, **given):
        near = [
            hj.Hex(at, land) for at, land in zip(hj.Coord(2, 2).neighbours(), around, strict=False)
        ]
        return hj.HexMap([hj.Hex("0202", "swamp", secret=True, **given), *near])["0202"].cover

    assert cover("hills", "forest", "hills").name == "hills"
    assert cover("hills", "forest", None).name == "forest"
    assert cover("hills", cover="desert").name == "desert"
    assert cover() is None
