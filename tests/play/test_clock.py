"""The hour since dawn on each move and encounter."""

from fractions import Fraction

import pytest
from helpers import deciding, only, party, play, trip
from own_rules import giving, house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import saves, srd

FIELDS = "grassland " * 9


def hours(day, kind):
    for events in (hj.events_for(day, audience="players"), saves.loads(saves.dumps(day.events))):
        assert [it.hour for it in events if isinstance(it, kind)] == [
            it.hour for it in only(day, kind)
        ]
    return [it.hour for it in only(day, kind)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [4, 8]),
        ({"ways": "road"}, [2, 4, 6, 8]),
        ({"who": party(srd.RIDING_HORSE)}, [8 / 3, 4, 16 / 3, 8]),
        ({"rules": hj.Rules(foot_hexes=Fraction(1, 2))}, [4, 8]),
        ({"rules": hj.Rules(watches=2)}, [4, 8]),
    ],
)
def test_a_move_has_the_hour_at_which_it_ended(options, expected):
    assert hours(play(trip(FIELDS, **options)), ev.Moved) == pytest.approx(expected)


def test_the_clock_runs_while_the_party_stands_still():
    by_night = rule(before_watch=lambda table, now: hj.Effect(travel=now.watch == 5))
    assert hours(play(trip(FIELDS, ways="road", rules=house(by_night))), ev.Moved) == [18, 20]


def test_the_clock_is_right_across_a_change_of_pace():
    horsed = deciding(after_encounter=hj.Effect(party=party(srd.RIDING_HORSE)))
    day = play(trip(FIELDS), horsed, encounter=[20])
    assert hours(day, ev.Moved) == pytest.approx([4, 4 + 8 / 3, 8])


def test_a_check_is_at_the_end_of_its_watch_or_on_arrival():
    assert hours(play(trip(FIELDS), encounter=[20] * 6), ev.Encounter) == [4, 8, 12, 16, 20, 24]
    assert hours(play(trip("swamp"), navigation=[1], encounter=[20, 20]), ev.Encounter) == [4, 8]
    riding = trip("grassland", party(srd.RIDING_HORSE))
    assert hours(play(riding, encounter=[20]), ev.Encounter) == pytest.approx([8 / 3])


@pytest.mark.parametrize(
    ("moment", "expected"),
    [
        ("dawn", [0]),
        ("before_watch", [0, 4, 8, 12, 16, 20]),
        ("enter", [2, 4, 6, 8]),
        ("watch", [4, 8, 12, 16, 20, 24]),
        ("dusk", [24]),
    ],
)
def test_an_encounter_that_a_rule_causes_has_the_hour_of_its_moment(moment, expected):
    day = play(trip(FIELDS, ways="road", rules=house(giving(moment, encounter=True))))
    assert hours(day, ev.Encounter) == expected


def test_the_clock_never_runs_back_on_a_day_that_is_cut_short():
    start = trip(FIELDS, rules=house(giving("dusk", encounter=True)))
    day = play(start, deciding(after_encounter="halt"), encounter=[1, 1, 1, 20])
    assert hours(day, ev.Encounter) == [16, 16]
