"""Days that release 0.2.0 played, and that today's rules would play differently.

Each file has the id of every request, the day paused at its last request, and the finished day.
Never regenerate them.
"""

import json

import attrs
import pytest
from helpers import ROOT

import hexjourney as hj
from hexjourney import saves

DAYS = {
    path.stem: json.loads(path.read_text())
    for path in sorted((ROOT / "tests" / "saves-v2" / "days").glob("*.json"))
}


@attrs.frozen
class Ambush(hj.HouseRule):
    def enter(self, table, now):
        return hj.Effect(encounter=now.marched >= 12)

    def dusk(self, table, now):
        table.roll(hj.Roll("dreams"))


@attrs.frozen
class Flagging(hj.HouseRule):
    def pace(self, now):
        return 1 if now.marched < 2 else 0


def load(name, part):
    return saves.from_dict(DAYS[name][part], house=[Ambush, Flagging])


def saved_again(step):
    return saves.loads(saves.dumps(step), house=[Ambush, Flagging])


@pytest.mark.parametrize("name", DAYS)
def test_a_paused_day_has_the_same_request_and_events(name):
    for step in (load(name, "paused"), saved_again(load(name, "paused"))):
        assert step.request == load(name, "request")
        assert step.events == load(name, "events")


@pytest.mark.parametrize("name", DAYS)
def test_a_finished_day_is_undone_through_the_same_requests(name):
    step, ids = saved_again(load(name, "finished")), []
    for _ in DAYS[name]["ids"]:
        step = hj.undo(step)
        ids.insert(0, step.request.id)
    assert ids == DAYS[name]["ids"]


def test_a_finished_roll_to_return_keeps_its_result():
    assert load("home-at-zero-hp", "finished").result == load("home-at-zero-hp", "result")
