"""Four threads that share their values get what one thread gets."""

import subprocess
import sys

import pytest
import threaded
from helpers import ROOT
from threaded import CASES, THREADS, forget, prepared, properties_of, public_functions, together

import hexjourney as hj

FUNCTIONS = public_functions()


def is_called_by_a_day(name):
    """Only a day has the table and the moment that these need."""
    kind = hj
    for part in name.split(".")[:-1]:
        kind = getattr(kind, part)
    return isinstance(kind, type) and issubclass(kind, hj.HouseRule | hj.Table)


def test_every_public_function_has_a_case():
    assert {name for name in FUNCTIONS if not is_called_by_a_day(name)} == CASES.keys()


def test_the_journey_with_house_rules_calls_all_that_only_a_day_can():
    called = set()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        prepared("travel", hj.travel)(0)
        threaded.games_played(0)
    finally:
        sys.setprofile(None)
    # The base class's methods do nothing, and a day leaves them out.
    wanted = [name for name in FUNCTIONS if is_called_by_a_day(name) and "HouseRule." not in name]
    assert {"house.Weather.dawn", "Table.ask"} <= set(wanted)
    assert [name for name in wanted if FUNCTIONS[name].__code__ not in called] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_threads_get_what_one_thread_gets(name):
    call = prepared(name, FUNCTIONS[name])
    forget()
    raced = together(call)
    # Nothing that the race left in a cache may spoil a later call either.
    later = [*map(call, range(THREADS))]
    forget()
    assert raced == later == [*map(prepared(name, FUNCTIONS[name]), range(THREADS))]


@pytest.mark.parametrize(
    "name", [name for name, it in vars(threaded).items() if isinstance(it, threaded.Fresh)]
)
def test_threads_read_the_same_properties(name):
    build = getattr(threaded, name).build
    value = build()
    assert together(lambda _: properties_of(value)) == [properties_of(build())] * THREADS


def test_threads_that_play_the_games_get_the_same_days():
    forget()
    raced = together(threaded.games_played)
    forget()
    assert raced == [*map(threaded.games_played, range(THREADS))]


@pytest.mark.slow
def test_threads_that_plan_one_route_after_another_get_the_same_routes():
    world, party = threaded.WORLD.build(), threaded.PARTY.build()
    goals = ["0606", "0106", "0601", "0404", "0305", "0503"]

    def plan(thread):
        turn = goals[thread:] + goals[:thread]
        return {goal: hj.plan_route(party, world, "0101", goal) for goal in turn}

    forget()
    raced = together(plan, calls_watched=10**6)
    forget()
    assert raced == [plan(0)] * THREADS


@pytest.mark.slow
def test_threads_can_be_the_first_to_call_in_a_new_process():
    code = """
from threaded import THREADS, prepared, public_functions, together
functions = public_functions()
for name in "saves.schema host.schema host.call formats.read_map render.map_svg forecast".split():
    raced = together(prepared(name, functions[name]))
    if raced != [*map(prepared(name, functions[name]), range(THREADS))]:
        print(name)
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "tests") == b""
