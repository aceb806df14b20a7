import subprocess
import sys

import pytest
from helpers import EXAMPLES, SAMPLES, needs_samples

from hexjourney import formats, saves

BRACKEN = pytest.param(SAMPLES / "csv" / "barbarianbracken.csv", marks=needs_samples)


@pytest.mark.parametrize("path", [EXAMPLES / "vale.txt", BRACKEN], ids=lambda path: path.name)
def test_two_parties_on_two_evenings_share_an_atlas(path, tmp_path):
    campaign, atlases, told = tmp_path / "campaign.json", [], ""
    for name in ("Wolves", "Ravens"):
        command = [
            EXAMPLES / "west_marches.py",
            path,
            campaign,
            name,
            "--days",
            "12",
            "--seed",
            "1",
        ]
        told += subprocess.check_output([sys.executable, *command], text=True, encoding="utf-8")
        atlases.append(saves.loads(campaign.read_bytes())["atlas"])
    first, second = atlases
    assert len(first.visited) > 3
    assert first.visited < second.visited
    world = formats.read_map(path.read_bytes())
    assert all(second.map[at].terrain == world[at].terrain for at in second.visited)
    for words in ("Weather:", "For the GM", "lost", "finds its way", "Tamsin goes home"):
        assert words in told
    picture = campaign.with_suffix(".svg").read_text(encoding="utf-8")
    assert "data-hex" in picture

    # The first party follows a rumour to the lair, and the second finds that it has been cleared.
    lair = first.map["Ogre Lair"].at
    assert {it.map[lair].name for it in (second, first | second, second | first)} == {"Empty Cave"}
    assert (first.notes, (first | second).notes) == ({lair.label: "We left the hoard behind."}, {})
    for key in ("An ogre sleeps", "The ogre is dead"):
        assert f"(For the GM: {key}" in told
        assert told.count(key) == told.count(f"(For the GM: {key}")
        assert key not in saves.dumps(atlases) + picture
