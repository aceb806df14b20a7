"""Version 1 days of parties that had drifted. Each file has the save, and the events and the
request that release 0.1.0 gave for it. Never regenerate them."""

import json

import pytest
from helpers import ROOT, finish, only, rolls

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import saves

DAYS = {
    path.stem: json.loads(path.read_text())
    for path in sorted((ROOT / "tests" / "saves-v1" / "days").glob("*.json"))
}


@pytest.mark.parametrize("name", DAYS)
def test_it_has_the_same_events_request_and_id_and_keeps_them_when_saved_again(name):
    record = DAYS[name]
    loaded = saves.from_dict(record["save"])
    for step in (loaded, saves.loads(saves.dumps(loaded))):
        assert step.events == saves.from_dict(record["events"])
        if record["request"]:
            assert step.request == saves.from_dict(record["request"])


def test_undo_keeps_to_the_recorded_checks():
    undone = hj.undo(hj.undo(saves.from_dict(DAYS["drifted-lost-again"]["save"])))
    assert undone == saves.from_dict(DAYS["drifted-at-dawn"]["save"])


def test_the_old_checks_hold_only_for_the_recorded_day():
    # It drifted from a desert (DC 13) on its way into hills (DC 12).
    step = saves.from_dict(DAYS["drifted-at-dawn"]["save"])
    day = finish(step, hj.ScriptedDice(default=1))
    assert [e.roll.dc for e in rolls(day, "navigation")] == [13]
    tomorrow = hj.travel_day(day.expedition, hj.ScriptedDice(default=1))
    assert [e.roll.dc for e in rolls(tomorrow, "navigation")] == [12]
    assert only(tomorrow, ev.GotLost)
