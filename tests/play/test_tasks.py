import pytest
from attrs import evolve
from helpers import only, party, play, refuses, rolls, trip

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import srd

TRIO = party(hj.Unit.pc("Osk", 1, survival=3), hj.Unit.pc("Tam", 1), srd.GUARD)


def careful(*tasks, lands="swamp " * 3, **options):
    return trip(lands, TRIO, pace="careful", tasks=[hj.Task(*task) for task in tasks], **options)


def test_one_forager_feeds_the_party_and_saves_its_provisions():
    journey = careful(("Osk", "forage"), ("Tam", "forage", 1), food=3)
    day = play(journey, forage=[12, 1], encounter=[20])
    assert [(e.roll.who, e.total, e.roll.dc) for e in rolls(day, "forage")] == [
        ("Osk", 15, 15),
        ("Tam", 2, 15),
    ]
    assert (only(day, ev.Meal), day.expedition.provision_days) == ([ev.Meal("foragers", 3)], 3)
    assert only(day, hj.Encounter)[0].hunters == ("Osk", "Tam")
    assert play(journey, forage=[1, 1]).expedition.provision_days == 2
    assert (
        play(
            evolve(journey, rules=hj.Rules(foragers_needed=2)), forage=[20, 1]
        ).expedition.provision_days
        == 2
    )


@pytest.mark.parametrize(
    ("faces", "moves"),
    [([13, 10, 13], 3), ([13, 9, 2], 1), ([13, 10, 1], 1), ([13, 1, 2], 0), ([1, 1, 20], 0)],
)
def test_navigators_earn_moves_and_a_natural_1_cancels_one(faces, moves):
    journey = careful(*[(name, "navigate") for name in ("Mira", "Osk", "Tam")])
    assert only(play(journey, navigation=faces), ev.Navigated) == [ev.Navigated(moves)]


def test_a_navigator_ends_being_lost():
    lost = play(careful(("Osk", "navigate")), navigation=[20, 1]).expedition
    assert lost.lost
    day = play(lost, navigation=[10])
    assert ev.Skipped("navigation", "guided") in day.events
    assert (day.expedition.lost, day.expedition.position, len(rolls(day, "navigation"))) == (
        False,
        0.5,
        1,
    )
    assert play(lost, navigation=[9, 1]).expedition.lost


def test_a_party_with_an_able_navigator_is_not_stuck():
    journey = careful(("Osk", "navigate")).with_party(TRIO.edit("Mira", survival=-9))
    assert play(journey).expedition.status == "travelling"


def test_the_scouts_stealth_goes_with_each_encounter():
    day = play(careful(("Tam", "sneak", 5)), encounter=[20, 1, 20], stealth=[10, 3])
    assert [met.stealth for met in only(day, hj.Encounter)] == [15, 8]


def test_explorers_map_the_route_and_find_features():
    features = [hj.Feature("Shrine", 12), hj.Feature("Vault", 13)]
    hexes = [hj.Hex((c, 1), "grassland", features=features if c == 2 else ()) for c in range(1, 9)]
    tasks = [hj.Task("Osk", "explore", 2)]
    journey = hj.Expedition(TRIO, hj.Route(hexes, hex_miles=3), 9, pace="careful", tasks=tasks)
    day = play(journey, explore=[10, 20])
    assert only(day, ev.FeatureFound) == [ev.FeatureFound("Osk", hexes[1], "Shrine")]
    assert [e.hex for e in only(day, ev.Mapped)] == hexes[1:3]
    assert [(find.at, find.name) for find in day.expedition.found] == [((2, 1), "Shrine")]
    idle = play(day.expedition.with_pace("careful")).expedition
    again = play(idle.with_pace("careful", tasks=tasks)).expedition
    assert [at.column for at in again.mapped] == [2, 3, 6, 7]


def test_a_feature_is_found_once():
    route = hj.Route(
        [hj.Hex("0101", "urban"), hj.Hex("0201", "urban", features=[hj.Feature("Well", 1)])]
    )
    journey = hj.Expedition(TRIO, route, 9, pace="careful", tasks=[hj.Task("Osk", "explore", 0)])
    days = hj.travel(journey, hj.ScriptedDice(default=10))
    assert [len(only(day, ev.FeatureFound)) for day in days] == [1, 0]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: careful(("Osk", "sneak", 1), ("Osk", "forage")), "sneaks does nothing else"),
        (lambda: careful(("Osk", "forage"), ("Osk", "forage")), "each task once"),
        (lambda: careful(("Osk", "sneak", 1), ("Tam", "sneak", 1)), "one scout"),
        (lambda: careful(("Guard", "forage")), "not a PC"),
        (lambda: careful(("Osc", "forage")), "Did you mean 'Osk'"),
        (lambda: careful(("Osk", "sneak")), "Stealth"),
        (lambda: trip("hills", pace="normal", tasks=[hj.Task("Mira", "forage")]), "careful pace"),
    ],
)
def test_bad_tasks(build, message):
    with refuses(message):
        build()


def test_a_task_keeps_the_pcs_own_advantage_and_tasks_combine():
    journey = careful(("Osk", "forage"), ("Osk", "navigate"))
    day = play(journey.with_party(TRIO.edit("Osk", advantage=True)))
    assert [e.roll.notation for e in only(day, ev.Rolled) if e.roll.who == "Osk"] == [
        "2d20kh1+3"
    ] * 2
    assert ev.Skipped("forage", "foragers") in day.events


def test_finds_add_up():
    place = hj.Hex("0201", "urban", features=[hj.Feature("Well", 1), hj.Feature("Crypt", 1)])
    route = hj.Route([hj.Hex("0101", "urban"), place])
    journey = hj.Expedition(TRIO, route, 9, pace="careful", tasks=[hj.Task("Osk", "explore", 0)])
    *_, last = hj.travel(journey, hj.ScriptedDice(default=10))
    assert [find.name for find in last.expedition.found] == ["Well", "Crypt"]
    assert last.expedition.mapped == (place.at,)


def test_a_day_of_rest_has_no_tasks():
    day = hj.rest_day(careful(("Osk", "forage"), ("Tam", "sneak", 1)), hj.ScriptedDice(default=20))
    assert {e.roll.purpose for e in only(day, ev.Rolled)} == {"encounter"}
    assert (day.events[0].pace, only(day, hj.Encounter)[0].day) == (None, 1)
