"""Weather and encounter tables that release 0.2.0 took, and that are read otherwise today.

Each case is a day that it paused, with the request's id and the notes so far.
Never regenerate them.
"""

import json

import pytest
from helpers import ROOT, only

import hexjourney as hj
from hexjourney import saves

CASES = json.loads((ROOT / "tests" / "saves-v2" / "lone-tables.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_a_paused_day_keeps_the_tables_that_it_was_using(name):
    loaded = saves.from_dict(CASES[name]["paused"])
    for step in (loaded, saves.loads(saves.dumps(loaded))):
        assert step.request.id == CASES[name]["id"]
        assert [note.text for note in only(step, hj.events.Note)] == CASES[name]["notes"]
