"""An atlas of a world that changes: it holds what was last seen or told, and merges keep that."""

import json
import random
from xml.etree import ElementTree

import pytest
from helpers import ROOT, party, refuses, words_in

import hexjourney as hj
from hexjourney import host, render, saves

SPECIAL = [
    hj.Hex("0101", "urban", "Home", site="town"),
    hj.Hex("0201", "grassland", "Ogre Lair", site="cave", key="The ogre sleeps by day."),
    hj.Hex("0202", "desert", secret=True, cover="grassland"),
]
WORLD = hj.HexMap(
    {
        **{(c, r): hj.Hex((c, r), "grassland") for c in range(1, 9) for r in range(1, 4)},
        **{place.at: place for place in SPECIAL},
    }.values(),
    roads=[["0201", "0301"]],
)
CLEARED = WORLD.edit("0201", name="Cleared")
BARE = WORLD.edit("0201", name="", site="").without_way("road", ["0201", "0301"])
EMPTY = hj.Atlas()


def setting_out(world, *places, **options):
    return hj.Expedition(party(survival=10), world.route(places), 9, **options)


def day_of(trip, world=None):
    return hj.travel_day(trip, hj.ScriptedDice(default=17), world=world)


def visit(atlas, world, place="0201", **options):
    return atlas.learn(setting_out(world, place, exploring=True, **options), world)


def tell(atlas, world, place="0201"):
    return atlas.tell([place, "0301"], world)


def walk_through(atlas, world):
    return atlas.learn(day_of(setting_out(world, "0101", "0201", "0301"), world), world)


def walk_through_with_no_map(atlas, world):
    return atlas.learn(day_of(setting_out(world, "0101", "0201", "0301")))


def both_ways(one, other):
    """Merged on either side, and after a save too."""
    loaded = saves.loads(saves.dumps([one, other]))
    return [a | b for pair in ((one, other), loaded) for a, b in (pair, pair[::-1])]


LEARNING = pytest.mark.parametrize("learn", [visit, tell, walk_through, walk_through_with_no_map])


@LEARNING
def test_a_new_name_replaces_the_old_and_wins_on_either_side(learn):
    old = learn(EMPTY, WORLD)
    new = learn(old, CLEARED)
    assert {it.map["0201"].name for it in (new, *both_ways(old, new))} == {"Cleared"}


@LEARNING
def test_a_name_and_a_road_that_have_gone_are_dropped(learn):
    old = learn(EMPTY, WORLD)
    assert old.map.roads
    new = learn(old, BARE)
    assert (new.map["0201"], new.map.roads) == (hj.Hex("0201", "grassland"), ())
    assert both_ways(old, new) == [new] * 4


@LEARNING
def test_a_hex_can_change_back_and_forth(learn):
    history = [EMPTY]
    for world in (WORLD, BARE, WORLD, BARE, WORLD):
        atlas = learn(history[-1], world)
        assert (atlas.map["0201"].name, atlas.map.roads) == (world["0201"].name, world.roads)
        assert all(it == atlas for older in history for it in both_ways(older, atlas))
        history.append(atlas)


def test_a_blank_hex_goes_with_the_road_that_led_to_it():
    old = visit(EMPTY, WORLD)
    assert "0301" in old.map
    assert "0301" not in visit(old, BARE).map
    assert "0301" not in old.tell(["0201"], BARE).map


def test_between_unrelated_atlases_a_visit_wins_and_then_the_right_hand_one():
    visited, told = visit(EMPTY, WORLD), tell(EMPTY, CLEARED)
    assert {it.map["0201"].name for it in both_ways(visited, told)} == {"Ogre Lair"}
    for learn in (visit, tell):
        for left, right in ((WORLD, CLEARED), (CLEARED, WORLD), (WORLD, BARE)):
            merged = learn(EMPTY, left) | learn(EMPTY, right)
            assert merged.map["0201"].name == right["0201"].name


def test_seeing_a_hex_changes_only_its_terrain():
    flooded, sharp_eyed = BARE.edit("0201", terrain="swamp"), hj.Rules(sight=1)
    expected = hj.Hex("0201", "swamp", "Ogre Lair", site="cave")
    for old in (visit(EMPTY, WORLD), tell(EMPTY, WORLD)):
        new = visit(old, flooded, "0102", rules=sharp_eyed)
        assert [it.map["0201"] for it in (new, *both_ways(old, new))] == [expected] * 5
        assert new.map.roads == WORLD.roads
    seen = visit(EMPTY, flooded, "0102", rules=sharp_eyed)
    assert (tell(EMPTY, WORLD) | seen).map["0201"] == expected


def test_a_told_secret_wins_over_its_cover():
    truth = EMPTY.tell(["0202"], WORLD, secrets=True)
    for covered in (EMPTY.tell(WORLD, WORLD), visit(EMPTY, WORLD, rules=hj.Rules(sight=1))):
        assert covered.map["0202"].terrain.name == "grassland"
        assert {it.map["0202"].terrain.name for it in both_ways(covered, truth)} == {"desert"}


def test_a_cover_never_replaces_a_truth():
    for atlas in (EMPTY.tell(["0202"], WORLD, secrets=True), visit(EMPTY, WORLD, "0202")):
        for later in (
            atlas.tell(WORLD, WORLD),
            visit(atlas, WORLD, rules=hj.Rules(sight=1)),
            atlas.learn(setting_out(WORLD, "0201", "0202", "0203"), WORLD),
        ):
            assert later.map["0202"].terrain.name == "desert"


@pytest.mark.parametrize("secrets", [False, True])
def test_nothing_in_a_saved_atlas_marks_a_cover_or_holds_a_key(secrets):
    ordinary = WORLD.edit("0202", secret=False, terrain="desert" if secrets else "grassland")
    saved = {
        saves.dumps(walk_through(EMPTY.tell(it, it, secrets=secrets), it))
        for it in (WORLD, ordinary, WORLD.with_key({"0201": "", "0101": "A spy."}))
    }
    assert len(saved) == 1
    assert "sleeps" not in saves.dumps(hj.Atlas(WORLD))


def test_hexes_left_on_earlier_days_stay_as_they_were():
    rules = hj.Rules(sight=1)
    first = day_of(setting_out(WORLD, "0102", "0201", "0302", "0402", "0502", rules=rules), WORLD)
    atlas = EMPTY.learn(first, WORLD)
    later = CLEARED.with_way("trail", ["0201", "0101"]).edit("0103", terrain="swamp")
    second = day_of(first.expedition, later)
    for step in (first.expedition, hj.begin_day(first.expedition), second, second.expedition):
        known = atlas.learn(step, later).map
        assert (known["0201"].name, known["0103"].terrain.name) == ("Ogre Lair", "grassland")
        assert known.trails == ()


def test_a_party_sees_the_hex_where_it_waits_change():
    trip = setting_out(WORLD, "0201", exploring=True)
    atlas = EMPTY.learn(trip, WORLD).learn(day_of(trip, CLEARED), CLEARED)
    assert atlas.map["0201"].name == "Cleared"
    # The route still has the old name, which must not come back when the party moves on.
    leaving = day_of(trip.reroute(WORLD.route(["0201", "0301"])))
    for step in (trip, leaving, leaving.expedition):
        assert atlas.learn(step).map["0201"].name == "Cleared"


@pytest.mark.parametrize("learn", [visit, tell])
@pytest.mark.parametrize("knew_the_old", [False, True])
@pytest.mark.parametrize("places", [("0101", "0201"), ("0101", "0201", "0301")])
def test_a_route_planned_last_week_undoes_nothing(learn, knew_the_old, places):
    flooded = BARE.edit("0201", terrain="swamp")
    atlas = learn(learn(EMPTY, WORLD) if knew_the_old else EMPTY, flooded)
    known = atlas.learn(setting_out(WORLD, *places), flooded).map
    assert (known["0201"], known.roads) == (hj.Hex("0201", "swamp"), ())


def test_an_old_day_draws_over_nothing_newer():
    day = day_of(setting_out(WORLD, "0101", "0201", "0301"), WORLD)
    atlas = visit(EMPTY.learn(day, WORLD), CLEARED)
    later = CLEARED.with_way("trail", ["0101", "0102"])
    words = set(words_in(render.map_svg(later, day, audience="players", known=atlas)))
    assert words & {"Cleared", "Ogre Lair", "trail"} == {"Cleared"}


@pytest.mark.parametrize("seed", range(20))
def test_a_later_atlas_wins_over_each_of_its_earlier_selves(seed):
    luck, world, history = random.Random(seed), WORLD, [EMPTY]
    for _ in range(15):
        at = luck.choice(["0102", "0201", "0202"])
        land, name = luck.choice(["hills", "forest"]), luck.choice(["", "Fort", "Ruin"])
        world = world.edit(at, terrain=land, name=name)
        world = luck.choice([world.with_way, world.without_way])("road", ["0102", "0201", "0202"])
        atlas = luck.choice(
            [
                visit(history[-1], world, at, rules=hj.Rules(sight=luck.randint(0, 1))),
                history[-1].tell([at], world, secrets=luck.random() < 0.3),
                history[-1].note(at, luck.choice(["", "Gold", "Wolves", "Gold\n\nWolves"])),
            ]
        )
        history.append(atlas)
        for older in history:
            assert older | atlas == atlas
            assert (atlas | older).map == atlas.map


def test_atlases_of_version_2_load_and_merge():
    """Release 0.2.0 wrote this file. Never regenerate it."""
    old = saves.loads((ROOT / "tests" / "saves-v2" / "atlases.json").read_bytes())
    walked, told = old["walked"], old["told"]
    assert walked.map.from_atlas
    assert walked.map["0202"] == hj.Hex("0202", "grassland")
    for merged in both_ways(walked, told):
        assert (merged.visited, len(merged.map.roads)) == ({(1, 1), (2, 1)}, 2)
        assert merged.map["0202"] == hj.Hex("0202", "swamp", "Lair")
        assert merged.map["Barrow"].at == (3, 1)
    for merged in both_ways(walked, visit(walked, CLEARED)):
        assert merged.map["0201"] == hj.Hex(
            "0201", "grassland", "Cleared", [hj.Feature("Well")], site="cave"
        )
    covered = EMPTY.tell(["0202"], WORLD)
    assert (told | covered | covered).map["0202"].name == "Lair"


def call(function, /, **args):
    reply = json.loads(host.call(json.dumps({"type": "Call", "function": function, "args": args})))
    assert reply["ok"], reply
    return reply["value"]


def test_a_route_planned_on_an_atlas_says_so_through_saves_and_json():
    atlas = EMPTY.tell(WORLD, WORLD)
    for it in (atlas, hj.Atlas(WORLD), EMPTY | atlas, saves.loads(saves.dumps(atlas))):
        route = hj.plan_route(party(), it.map, "0101", "0301")
        assert saves.loads(saves.dumps(route)).from_atlas
    assert EMPTY.map.from_atlas
    assert not hj.plan_route(party(), WORLD, "0101", "0301").from_atlas
    chart = saves.to_dict(atlas)["value"]["map"]
    assert call("HexMap.route", self=chart, places=["0101", "0201"])["from_atlas"]


def test_an_atlas_map_passed_as_known_gains_no_names():
    atlas = visit(EMPTY, WORLD, "0101", rules=hj.Rules(sight=1))
    assert "Ogre" not in render.map_svg(WORLD, audience="players", known=atlas.map)


class TestNotes:
    RUMOUR = "A dragon, they say."

    def test_a_note_goes_anywhere_and_changes_nothing_else(self):
        atlas = tell(EMPTY, WORLD)
        noted = atlas.note("0507", self.RUMOUR).note("Ogre Lair", "Empty?")
        assert noted.notes == {"0201": "Empty?", "0507": self.RUMOUR}
        assert noted.notes["0507"] == noted.notes[5, 7] == noted.notes[hj.Coord(5, 7)]
        assert noted.notes.get("nowhere") is None
        assert (noted.map, atlas.notes) == (atlas.map, {})
        assert len({noted, saves.loads(saves.dumps(noted)), atlas}) == 2
        assert tell(visit(noted, CLEARED), BARE).notes == noted.notes
        assert call("Atlas.note", self={}, place="0507", text="Hm")["notes"] == {"0507": "Hm"}

    @pytest.mark.parametrize("text", ["Only a wyvern.", ""])
    def test_a_note_that_replaced_another_wins_on_either_side(self, text):
        old = EMPTY.note("0507", self.RUMOUR)
        new = old.note("0507", text)
        assert new.notes == ({"0507": text} if text else {})
        assert both_ways(old, new) == [new] * 4
        assert both_ways(new.note("0507", self.RUMOUR), new) == [old] * 4

    def test_two_unrelated_notes_are_both_kept_and_each_can_still_be_replaced(self):
        ours, theirs = EMPTY.note("0507", "Gold."), EMPTY.note("0507", "Wolves.")
        both = ours | theirs
        assert both.notes["0507"] == "Gold.\n\nWolves."
        assert both | theirs == both | ours == both
        assert (both | ours.note("0507", "No gold.")).notes["0507"] == "Wolves.\n\nNo gold."

    @pytest.mark.parametrize(
        ("place", "text", "message"),
        [("Ogre Lair", "x", "nor a place"), (7, "x", "not a hex"), ("0101", None, "must be text")],
    )
    def test_bad_notes_are_refused(self, place, text, message):
        with refuses(message):
            EMPTY.note(place, text)

    @pytest.mark.parametrize("audience", ["players", "gm"])
    @pytest.mark.parametrize("world", [WORLD, None])
    def test_the_map_marks_a_note_and_keeps_it_as_text(self, world, audience):
        text = "</title><script>&\n\nA second paragraph that is too long for one hex."
        atlas = EMPTY.note("0507", text).note("9999.9999", "Too far to draw")
        svg = render.map_svg(world, audience=audience, known=atlas)
        (mark,) = ElementTree.fromstring(svg).iterfind(".//*[@data-note]")
        assert (mark.get("data-note"), mark[0].text) == ("0507", text)
        assert 'data-hex="0507"' in svg
        assert "<script" not in svg

    def test_a_note_tells_nothing_of_its_hex(self):
        atlas = visit(EMPTY, WORLD, "0101").note("0201", "Ogres?").note("0909", "Off the map")
        other = CLEARED.edit("0201", terrain="hills")
        (svg,) = {render.map_svg(it, audience="players", known=atlas) for it in (WORLD, other)}
        assert {"Ogres?", "note"} <= set(words_in(svg))
