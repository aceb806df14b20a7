import attrs
import pytest
from helpers import deciding, only, party, play, refuses, rolls, trip, words_in
from hypothesis import given, settings
from hypothesis import strategies as st
from twins import all_that_players_get

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import render, srd, strategies

LANDS = ["forest", "hills", "swamp", "mountains", "desert"]


def seen_by_players(journey, players_dice, gm_faces, drift):
    """All that players get after each answer of one day."""
    step, told, gm_faces = hj.begin_day(journey), [], iter(gm_faces)
    while isinstance(step, hj.Paused):
        told.append(all_that_players_get(step))
        request = step.request
        if isinstance(request, hj.Roll):
            value = [next(gm_faces)] if request.secret else players_dice.roll(request)
        elif request.purpose == "drift" and drift:
            value = hj.Hex(request.options[1], drift, "Sunken Crypt", [hj.Feature("Hoard")])
        else:
            value = None
        step = hj.answer(step, request.id, value)
    return [*told, all_that_players_get(step)]


@settings(max_examples=settings().max_examples // 3)
@given(
    strategies.expeditions(
        party=strategies.parties(
            carrier=st.sampled_from(["foot", "mounted", "flying"]), survival=-2
        ),
        route=strategies.routes(terrains=LANDS, max_steps=5),
        rules=strategies.rules(encounter_threshold=18, watches=6),
        cards=False,
    ),
    st.integers(0, 1000),
    st.lists(
        st.tuples(st.booleans(), st.integers(0, 99), st.integers(0, 99)), min_size=6, max_size=6
    ),
    st.sampled_from(LANDS),
)
def test_days_that_differ_only_in_secrets_look_the_same(journey, seed, checks, land):
    def faces(side):
        return [18 + check[side] % 3 if check[0] else 1 + check[side] % 17 for check in checks]

    halted = seen_by_players(journey, hj.SeededDice(seed), faces(1), None)
    assert seen_by_players(journey, hj.SeededDice(seed), faces(2), land) == halted


def test_the_next_day_hides_the_true_hex_terrain_and_dc_until_the_way_is_found():
    journey = trip("hills hills swamp", party(survival=-2), food=1)
    crypt = hj.Hex("0102", "underdark", "Sunken Crypt")
    halted, drifted = (
        play(journey, deciding(drift=to), navigation=[1]).expedition for to in (None, crypt)
    )
    told = [
        seen_by_players(it, hj.ScriptedDice(default=1), [20] * 6, None) for it in (halted, drifted)
    ]
    assert told[0] == told[1]
    assert not any(word in str(told[1]) for word in ("underdark", "Crypt", "DC"))
    found = play(drifted, navigation=[20, 20])
    view = hj.players_view(found)
    assert only(view, ev.FoundWay) == [ev.FoundWay(crypt)]
    assert [e.roll.dc for e in rolls(view, "navigation")] == [None]
    assert view.expedition.route[1] == crypt


def test_an_ignored_positive_looks_like_a_quiet_watch():
    journey = trip("hills " * 9, ways="road")
    quiet, ignored = (
        seen_by_players(journey, None, [face, 1, 1, 1, 1, 1], None) for face in (1, 20)
    )
    assert quiet == ignored


def test_a_hex_with_an_unfound_feature_looks_like_one_with_none():
    def explore(*features):
        route = hj.Route([hj.Hex("0101", "urban"), hj.Hex("0201", "grassland", features=features)])
        journey = hj.Expedition(
            party(), route, 9, pace="careful", tasks=[hj.Task("Mira", "explore", 0)]
        )
        return seen_by_players(journey, hj.ScriptedDice([10]), [1] * 6, None)

    assert explore() == explore(hj.Feature("Vault", 11))
    assert "Vault" in str(explore(hj.Feature("Vault", 10))[-1]["view"])


def test_a_secret_hex_shows_once_it_is_entered():
    route = hj.Route([hj.Hex("0101", "urban"), hj.Hex("0201", "forest", "Lair", secret=True)])
    journey = hj.Expedition(party(), route, 9)
    assert hj.players_view(journey).expedition.route[1] == hj.Hex("0201", "urban")
    assert hj.players_view(play(journey)).expedition.route[1] == hj.Hex("0201", "forest", "Lair")


def test_being_stuck_tells_players_no_dc():
    view = hj.players_view(play(trip("mountains", party(survival=-9))))
    assert (view.expedition.status, view.events[-1].status, view.events[-1].reason) == (
        "halted",
        "halted",
        "",
    )


def test_what_players_do_see():
    step = hj.begin_day(trip("hills"))
    view = hj.players_view(step)
    assert (view.request, view.waiting_for, view.events) == (step.request, "Mira", step.events)
    waiting = hj.players_view(hj.answer(step, step.request.id, [20]))
    assert (waiting.request, waiting.waiting_for) == (None, "GM")


def test_an_event_that_is_not_listed_is_withheld():
    day = play(trip("hills"))
    assert hj.players_view(attrs.evolve(day, events=("a secret",))).events == ()


def test_the_audience_must_be_named():
    day = play(trip("hills"))
    for tell in (
        render.text,
        render.day_markdown,
        hj.events_for,
        lambda day, **it: render.log([day], **it),
    ):
        with pytest.raises(TypeError):
            tell(day)
        with refuses("Did you mean 'players'"):
            tell(day, audience="player")


def test_ground_that_was_mapped_and_then_forfeited_does_not_give_a_drift_away():
    journey = trip(
        "hills swamp swamp",
        ways=["road", None, None],
        hex_miles=6,
        pace="careful",
        tasks=[hj.Task("Mira", "explore", 0)],
        rules=hj.Rules(lost_forfeits_day=True),
    )
    told = [
        seen_by_players(journey, hj.ScriptedDice(default=1), [1] * 6, to) for to in (None, "desert")
    ]
    assert told[0] == told[1]


def lost_before_mountains(drift):
    journey = trip("mountains mountains", party(survival=3), food=1)
    return play(journey, deciding(drift=drift), navigation=[1]).expedition


def test_a_party_that_drifted_to_grassland_still_forages_as_for_the_mountains():
    # Its passive 13 meets grassland's Forage DC of 12, and not the mountains' 16.
    halted, drifted = map(lost_before_mountains, (None, hj.Hex("0102", "grassland")))
    steps = hj.begin_day(halted), hj.begin_day(drifted)
    assert [step.request.purpose for step in steps] == ["forage", "forage"]
    assert all_that_players_get(steps[0]) == all_that_players_get(steps[1])


def test_a_party_that_drifted_does_not_find_its_way_without_a_roll():
    # The way back is into the town, whose Navigation DC of 10 it would meet unrolled.
    day = play(lost_before_mountains(hj.Hex("0102", "grassland")), navigation=[1])
    assert [it.success for it in rolls(day, "navigation")] == [False]
    assert not only(day, ev.FoundWay)


def row_of(*places):
    world = hj.HexMap(attrs.evolve(it, at=(column, 1)) for column, it in enumerate(places, 1))
    return world, world.route(world)


def test_a_secret_hex_is_no_blank_and_leaves_the_day_badges_alone():
    plain, lair = hj.Hex("0101", "grassland"), hj.Hex("0101", "swamp", "Lair", secret=True)
    rules, told, days = hj.Rules(difficult_factor="1/2"), [], []
    for third in (plain, lair):
        world, route = row_of(plain, plain, third, plain)
        journey = hj.Expedition(party(), route, 9, rules, pace="normal")
        told.append([all_that_players_get(journey, world), world._repr_svg_()])
        days.append(len(hj.itinerary(journey)))
    assert told[0] == told[1]
    assert days == [3, 4]


def test_a_secret_hex_among_secret_ones_has_the_same_cover_on_the_map_as_in_the_view():
    forest, lair = hj.Hex("0101", "forest"), hj.Hex("0101", "swamp", "Lair", secret=True)
    maps = []
    for last in (forest, lair):
        world, route = row_of(forest, lair, last)
        journey = hj.Expedition(party(), route, 9)
        maps.append(render.map_svg(world, journey, audience="players", known=world))
    assert maps[0] == maps[1]


def test_on_setting_out_only_the_start_and_the_destination_are_named():
    names = ["Ashby", "Brock", "Cairn", "Dunmow"]
    world, route = row_of(*(hj.Hex("0101", "hills", name, site="ruin") for name in names))
    journey = hj.Expedition(party(), route, 9)
    known = hj.players_view(journey).expedition.route
    assert [(it.name, it.site) for it in known] == [
        ("Ashby", "ruin"), ("", ""), ("", ""), ("Dunmow", "ruin")
    ]  # fmt: skip
    drawn = words_in(render.map_svg(world, journey, audience="players"))
    assert [name for name in names if name in drawn] == ["Ashby", "Dunmow"]
    assert not any(name in str(all_that_players_get(journey, world)) for name in names[1:3])


def test_lost_flyers_who_use_the_sky_meet_their_encounter_in_it_for_everyone():
    journey = trip("hills", party(srd.GRIFFON, survival=-2), rules=hj.Rules(flyers_use_sky=True))
    day = play(journey, navigation=[1, 1], encounter=[20])
    met = only(day, hj.Encounter) + only(hj.players_view(day), hj.Encounter)
    assert [it.terrain.name for it in met] == ["sky", "sky"]
