"""The example that compares the five sets of rules."""

import runpy

import pytest
from helpers import EXAMPLES, SAMPLES, needs_samples

from hexjourney import games


@pytest.fixture
def compared(monkeypatch, capsys):
    def run(*args):
        monkeypatch.setattr("sys.argv", ["compare_games.py", *map(str, args)])
        runpy.run_path(EXAMPLES / "compare_games.py", run_name="__main__")
        out = capsys.readouterr().out
        rows = [line.split() for line in out.splitlines()[1:6]]
        return {name: [*map(float, figures)] for name, *figures in rows}, out

    return run


@pytest.mark.slow
def test_a_road_across_the_plain(compared, tmp_path):
    plain = tmp_path / "plain.txt"
    plain.write_text("".join(f"010{row} grass\n" for row in range(1, 6)) + "0101-0105 road\n")
    rows, out = compared(plain, "0101", "0105")
    # Four hexes of road are one day in three games, and four watches in the other two.
    assert [row[:2] for row in rows.values()] == [[4, 1], [4, 1], [4, 1], [4, 2], [4, 2]]
    assert rows["old_school"][2:] == [1, 1, 1, round(1 / 6, 1)]
    assert rows["mausritter"][2:4] == [2, 2]
    assert out.count("0101 0102 0103 0104 0105") == 5


def test_a_place_that_the_map_lacks_is_named(compared):
    with pytest.raises(SystemExit, match="Nowhere"):
        compared(EXAMPLES / "vale.txt", "Saltmouth", "Nowhere")


@pytest.mark.slow
@pytest.mark.parametrize(
    "args",
    [
        (),
        pytest.param(
            (SAMPLES / "text-mapper" / "alpine-30x10.txt", "0107", "3005"), marks=needs_samples
        ),
    ],
    ids=["vale", "alpine"],
)
def test_no_journey_beats_its_plan(args, compared):
    rows, _ = compared(*args)
    assert tuple(rows) == games.NAMES
    for _, planned, median, most, food, encounters in rows.values():
        assert 0 < planned <= median <= most
        assert food >= median and encounters > 0
