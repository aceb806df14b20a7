"""The start of a watch, what a rule sees there, and the effects that steer the day."""

from fractions import Fraction

import pytest
from helpers import deciding, only, party, play, refuses, rolls, trip
from own_rules import giving, house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import render, saves

FIELDS = "grassland " * 9


def noting(moment, read, into):
    return rule(**{moment: lambda table, now: into.append(read(now))})


def by_watch(moment="before_watch", **effects):
    """`w2={"travel": False}` gives that effect in the second watch."""
    return rule(**{moment: lambda table, now: hj.Effect(**effects.get(f"w{now.watch}", {}))})


def test_it_comes_after_the_meal_and_before_each_watchs_movement():
    seen = []
    spy = noting("before_watch", lambda now: (now.watch, now.marched, now.provision_days), seen)
    play(trip(FIELDS, rules=house(spy)))
    assert seen == [(1, 0, 29), (2, 4, 29), (3, 8, 29), (4, 8, 29), (5, 8, 29), (6, 8, 29)]


@pytest.mark.parametrize(
    ("lands", "sequel", "watches"),
    [("grassland", None, 1), (FIELDS, "halt", 1), (FIELDS, "camp", 6)],
)
def test_none_comes_after_arrival_or_a_halt(lands, sequel, watches):
    seen = []
    start = trip(lands, rules=house(noting("before_watch", lambda now: now.watch, seen)))
    play(start, deciding(after_encounter=sequel), encounter=[20])
    assert seen == list(range(1, watches + 1))


def test_ahead_is_the_step_under_way_or_about_to_be_taken():
    seen = []
    spy = noting("before_watch", lambda now: now.ahead, seen)
    rules = house(spy, foot_hexes=1, watches=6)
    play(trip("forest hills swamp", ways=["road", "river", None], rules=rules))
    facts = [(it.terrain.name, set(it.ways), it.begun) for it in seen[:3]]
    assert facts == [
        ("forest", {"road"}, False),
        ("hills", {"river"}, False),
        ("hills", {"river"}, True),
    ]
    assert [it.river for it in seen[:2]] == [False, True]


def test_nothing_is_ahead_of_a_party_that_has_camped_got_lost_or_arrived():
    def at_dusk(lands, decide=None, **faces):
        seen = []
        play(trip(lands, rules=house(noting("dusk", lambda now: now.ahead, seen))), decide, **faces)
        return seen[0]

    assert at_dusk(FIELDS).terrain.name == "grassland"
    assert at_dusk(FIELDS, deciding(after_encounter="camp"), encounter=[20]) is None
    assert at_dusk("swamp swamp", navigation=[1]) is None
    assert at_dusk("grassland") is None


def test_a_secret_hex_shows_its_cover_until_the_party_has_set_out():
    seen = []
    hexes = [hj.Hex("0101", "urban"), hj.Hex("0201", "swamp", secret=True, cover="grassland")]
    spy = noting("before_watch", lambda now: now.ahead and now.ahead.terrain.name, seen)
    rules = house(spy, by_watch(w1={"travel": False}), foot_hexes=1)
    play(hj.Expedition(party(), hj.Route(hexes), 9, rules))
    assert seen[:3] == ["grassland", "grassland", "swamp"]


def test_arrived_is_true_only_once_the_journey_has_ended():
    seen = []
    spies = [noting(moment, lambda now: now.arrived, seen) for moment in ("dawn", "enter", "dusk")]
    list(hj.travel(trip("grassland " * 3, rules=house(*spies)), hj.ScriptedDice(default=10)))
    assert seen == [False, False, False, False, False, True, True]


@pytest.mark.parametrize("levels", [0, 1])
def test_the_hungry_are_named_to_rules_and_in_the_log(levels):
    seen = []
    spies = [noting(moment, lambda now: now.hungry, seen) for moment in ("dawn", "dusk")]
    who = party(hj.Unit.pc("Osk", 1), rations=1)
    day = play(
        trip("desert " * 5, who, food=0, rules=house(*spies, hunger_levels=levels)), forage=[1]
    )
    play(day.expedition.resupply(1))
    assert seen == [(), ("Osk",), (), ()]
    told = render.text(day, audience="players")
    assert told.count("Osk goes hungry") == 1 and "Mira goes hungry" not in told


@pytest.mark.parametrize(
    ("effects", "moved_in"),
    [
        ({"w1": {"travel": False}}, [2]),
        ({"w2": {"travel": False}}, [1]),
        ({"w3": {"travel": False}}, [1, 2]),
        ({"w1": {"travel": True}}, [1, 2]),
        ({"w5": {"travel": True}}, [1, 2, 5]),
        ({"w1": {"travel": False}, "w2": {"travel": False}, "w4": {"travel": True}}, [4]),
        ({"w1": {"travel": False}, "w3": {"travel": True}}, [2, 3]),
    ],
)
def test_travel_spends_a_watch_in_place_or_on_the_way(effects, moved_in):
    start = trip(FIELDS, rules=house(by_watch(**effects)))
    day = play(start, encounter=[20] * 6)
    assert [it.watch for it in only(day, ev.Moved)] == moved_in
    assert day.expedition.position == len(moved_in)
    assert [it.watch for it in only(day, ev.Encounter) if it.travelling] == moved_in
    assert hj.forecast(start, exact=True).arrival == {-(-9 // len(moved_in)): 1}


def test_travel_fills_a_watch_that_had_only_some_hours_in_it():
    rules = house(giving("dawn", hours=2), by_watch(w3={"travel": True}))
    assert play(trip(FIELDS, rules=rules)).expedition.position == 3
    rules = house(giving("dawn", hours=2), by_watch(w1={"travel": False}))
    assert play(trip(FIELDS, rules=rules)).expedition.position == Fraction(3, 2)


def test_travel_never_restarts_a_party_that_is_camped_lost_or_resting():
    start = trip("swamp " * 9, rules=house(giving("before_watch", travel=True)))
    assert play(start).expedition.position == 6
    assert play(start, navigation=[1]).expedition.position == 0
    assert play(start, deciding(after_encounter="camp"), encounter=[20]).expedition.position == 1
    assert hj.rest_day(start, hj.ScriptedDice(default=17)).expedition.position == 0


def test_a_party_that_stands_still_makes_no_check_and_is_not_hurried():
    start = trip("swamp " * 3, pace="fast", rules=house(giving("before_watch", travel=False)))
    day = play(start, encounter=[20])
    assert not rolls(day, "navigation")
    assert [(it.travelling, it.hurried) for it in only(day, ev.Encounter)] == [(False, False)]


@pytest.mark.parametrize("moment", ["dawn", "enter", "watch", "dusk"])
def test_travel_is_refused_at_any_other_moment(moment):
    with refuses(f"failed in `{moment}`.*before_watch", hj.HouseRuleError):
        play(trip(FIELDS, rules=house(giving(moment, travel=True))))


def test_explorers_who_stood_still_between_steps_are_asked_again():
    world = hj.HexMap([hj.Hex((x, y), "grassland") for x in range(1, 6) for y in (1, 2)])
    route = world.route(["0101", "0201", "0301", "0401"])
    rules = house(by_watch(w2={"travel": False}, w3={"travel": True}))
    start = hj.Expedition(party(), route, 9, rules, exploring=True)
    choices = iter(["S", "camp"])
    day = hj.travel_day(
        start, hj.ScriptedDice(default=17), decide=lambda _: next(choices), world=world
    )
    assert [(it.watch, it.hex.at.label) for it in only(day, ev.Moved)] == [(1, "0201"), (3, "0202")]
    # With nobody to ask, they keep to the route that they chose.
    assert play(start).expedition.hex.at.label == "0301"


@pytest.mark.parametrize(
    ("moment", "watch", "position"),
    [
        ("dawn", 1, 0),
        ("before_watch", 1, 0),
        ("enter", 1, 1),
        ("watch", 1, 1),
        ("before_watch", 2, 1),
    ],
)
def test_lost_is_like_a_failed_check(moment, watch, position):
    seen = []
    stray = by_watch(moment, **{f"w{watch}": {"lost": True}})
    day = play(trip(FIELDS, rules=house(stray, noting("lost", lambda now: now.lost, seen))))
    assert (day.expedition.lost, day.expedition.position, seen) == (True, position, [True])
    assert [it.watch for it in only(day, ev.GotLost)] == [watch]


def test_the_gm_may_drift_a_party_that_a_rule_got_lost():
    start = trip(FIELDS, rules=house(giving("dawn", lost=True)))
    after = play(start, deciding(drift=hj.Hex("0102", "swamp"))).expedition
    assert (after.hex.at.label, after.believed_hex.at.label) == ("0102", "0101")


@pytest.mark.parametrize(
    "rules",
    [
        [giving("before_watch", travel=False, lost=True)],
        [giving("before_watch", travel=False), giving("watch", lost=True)],
        [rule(pace=lambda now: 0), giving("before_watch", lost=True)],
        [giving("dawn", then="camp"), giving("before_watch", lost=True)],
        [by_watch(w4={"lost": True})],
        [giving("dusk", lost=True)],
    ],
)
def test_lost_does_nothing_to_a_party_that_is_not_on_the_move(rules):
    day = play(trip(FIELDS, rules=house(*rules)))
    assert not day.expedition.lost and not only(day, ev.GotLost)


def test_explorers_who_get_lost_on_entering_a_hex_choose_again_at_dawn():
    start = trip("grassland", rules=house(giving("enter", lost=True)), exploring=True)
    day = play(start, deciding(heading="finish"))
    assert (day.expedition.lost, day.expedition.exploring) == (True, True)
    assert play(day.expedition, deciding(heading="finish")).expedition.status == "arrived"


def test_a_party_gets_lost_once_a_day_at_most():
    day = play(trip(FIELDS, rules=house(giving("before_watch", lost=True))))
    assert len(only(day, ev.GotLost)) == 1


FEATURES = [hj.Feature("Cave", 30), hj.Feature("Well", 5), hj.Feature("Cairn", 12)]
KEYED = hj.Route(
    [
        hj.Hex("0101", "grassland"),
        hj.Hex("0201", "grassland", features=FEATURES),
        hj.Hex("0301", "grassland"),
    ]
)


@pytest.mark.parametrize(
    ("find", "names"),
    [
        (True, ["Cave", "Well", "Cairn"]),
        (2, ["Cave", "Well"]),
        (1, ["Cave"]),
        (0, []),
        (["well", "Moat"], ["Well"]),
        ("Cairn", ["Cairn"]),
    ],
)
def test_find_maps_the_hex_and_finds_what_it_says(find, names):
    day = play(hj.Expedition(party(), KEYED, 9, house(by_watch(w2={"find": find}))))
    assert [it.name for it in day.expedition.found] == names
    assert [at.label for at in day.expedition.mapped] == ["0201"]
    told = render.text(day, audience="players")
    assert [it.name for it in FEATURES if it.name in told] == names
    assert {it.name for it in hj.Atlas().learn(day).map["0201"].features} == set(names)


def test_find_counts_only_what_is_not_yet_found_in_the_hex_being_entered():
    twice = by_watch("watch", w1={"find": 1}, w2={"find": 1})
    day = play(hj.Expedition(party(), KEYED, 9, house(twice, foot_hexes=Fraction(1, 2))))
    assert [(it.at.label, it.name) for it in day.expedition.found] == [
        ("0201", "Cave"),
        ("0201", "Well"),
    ]


def test_a_lost_party_finds_nothing():
    rules = house(by_watch(w2={"lost": True}, w3={"find": True}))
    after = play(hj.Expedition(party(), KEYED, 9, rules)).expedition
    assert (after.hex.at.label, after.found, after.mapped) == ("0201", (), ())


def test_todays_marks_last_until_dusk_is_over_and_are_secret():
    seen = []
    omen = rule(
        enter=lambda table, now: hj.Effect(today={"omen": "ravens"}) if now.day == 1 else None
    )
    spies = [noting(moment, lambda now: now.marks["omen"], seen) for moment in ("dawn", "dusk")]
    start = trip(FIELDS, rules=house(omen, *spies), marks={"omen": "none"}, shown=["omen"])
    days = list(hj.travel(start, hj.ScriptedDice(default=10)))
    assert seen[:4] == ["none", "ravens", "none", "none"]
    assert days[0].expedition.marks == {"omen": "none"}
    paused = hj.begin_day(start)
    assert paused.expedition.position == 1
    assert "ravens" not in saves.dumps(hj.players_view(paused))


def test_todays_marks_hinder_the_day_and_never_a_plan():
    mud = rule(
        dawn=lambda table, now: hj.Effect(today={"mud": now.day == 1}),
        pace=lambda now: 0 if now.marks.get("mud") else 1,
    )
    start = trip("grassland " * 4, rules=house(mud))
    after = play(start).expedition
    assert after.position == 0
    assert [stop.position for stop in hj.itinerary(after)] == [2, 4]
    assert hj.forecast(start, exact=True).arrival == {3: 1}
