import contextlib
import random
import re
import runpy
import sqlite3
import subprocess
import sys
import time

import pytest
from benchmarks import inputs
from helpers import EXAMPLES

import hexjourney as hj
from hexjourney import saves


def run(script, *args, cwd=None):
    return subprocess.check_output([sys.executable, EXAMPLES / script, *args], cwd=cwd, text=True)


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        (None, None),
        ("a.txt", inputs.text_mapper(36).encode()),
        ("a.CSV", inputs.spreadsheet(36).encode()),
        ("a.wxx", inputs.worldographer(36)),
    ],
    ids=["own", "text-mapper", "csv", "worldographer"],
)
def test_the_first_journey(name, contents, tmp_path):
    if name:
        (tmp_path / name).write_bytes(contents)
    out = run("first_journey.py", *([name, "0000", "0505"] if name else []), cwd=tmp_path)
    assert all(part in out for part in ("BILL", "ITINERARY", "has arrived"))
    assert "way travelled" in (tmp_path / "journey.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("script", "pattern"),
    [
        ("one_evening.py", r"careful pace.*The cards.*camp.*fast pace.*Roll to return(.*Pays){3}"),
        ("three_weeks.py", r"Mira +over +42 +21 .*Osk +round.*Best: Mira"),
        ("d20_dice.py", r"has arrived"),
    ],
)
def test_the_scripts(script, pattern):
    assert re.search(pattern, run(script), re.DOTALL)


class TestPlayByPost:
    SCRIPT = EXAMPLES / "play_by_post.py"

    @pytest.fixture
    def games(self, tmp_path, capsys):
        """Two parties in the database under test, and in one that nothing goes wrong with."""
        main = runpy.run_path(str(self.SCRIPT))["main"]
        self.db, self.twin = str(tmp_path / "games.db"), str(tmp_path / "twin.db")
        for db in (self.db, self.twin):
            for seed, game in enumerate(("wolves", "it's; --")):
                main([db, "new", game, "--seed", str(seed)])
        capsys.readouterr()
        return main

    def contents(self, db):
        with contextlib.closing(sqlite3.connect(db)) as connection:
            return [
                connection.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
                for table in ("games", "posts")
            ]

    def open_id(self, game):
        step, _ = saves.loads(dict(self.contents(self.db)[0])[game])
        return step.request.id

    def start(self, *args, prelude=None):
        how = (
            [
                "-c",
                f"{prelude}\nrunpy.run_path({str(self.SCRIPT)!r}, run_name='__main__')",
            ]
            if prelude
            else [self.SCRIPT]
        )
        return subprocess.Popen(
            [sys.executable, *how, self.db, *args],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    def test_a_whole_game(self, games, capsys):
        for _ in range(50):
            with contextlib.suppress(AttributeError):
                games([self.db, "roll", "wolves", self.open_id("wolves"), "15"])
        step, _ = saves.loads(dict(self.contents(self.db)[0])["wolves"])
        assert isinstance(step, hj.Day)
        assert (step.expedition.status, step.expedition.day, step.expedition.provision_days) == (
            "arrived",
            5,
            55,
        )
        capsys.readouterr()
        games([self.db, "show", "wolves"])
        assert re.findall(r"\*\*Day (\d)", capsys.readouterr().out) == list("12345")

    def test_several_players_are_asked_at_once_and_answer_in_any_order(self, games, capsys):
        def roll(request, face):
            games([self.db, "roll", "wolves", request, face])
            return dict(re.findall(r"open request for (\w+): (\S+)", capsys.readouterr().out))

        asked = {"Mira": self.open_id("wolves")}
        while len(asked) == 1:
            asked = roll(asked["Mira"], "15")
        assert list(asked) == ["Mira", "Osk", "Tam"]
        assert roll(asked["Tam"], "13") == {name: asked[name] for name in ("Mira", "Osk")}
        with pytest.raises(SystemExit, match="refused"):
            roll(asked["Tam"], "20")
        assert roll(asked["Mira"], "14") == {"Osk": asked["Osk"]}
        assert set(roll(asked["Osk"], "2").values()).isdisjoint(asked.values())
        games([self.db, "show", "wolves"])
        made = re.findall(r"(\w+) rolls (\d+) for constitution", capsys.readouterr().out)
        assert made == [("Tam", "13"), ("Mira", "14"), ("Osk", "2")]

    # The process dies as the database starts its nth statement, so each gap in a command is hit.
    DYING = """
import os, runpy, sqlite3
connect, left = sqlite3.connect, [{}]
def tick(statement):
    left[0] -= 1
    if not left[0]:
        os._exit(9)
def doomed(*args, **options):
    db = connect(*args, **options)
    db.set_trace_callback(tick)
    return db
sqlite3.connect = doomed
"""

    @pytest.mark.slow
    def test_being_killed_loses_nothing_and_applies_nothing_twice(self, games):
        rng, began = random.Random(1), time.perf_counter()
        self.start("show", "wolves").communicate()
        lifetime = time.perf_counter() - began
        for turn in range(16):
            game = rng.choice(["wolves", "it's; --"])
            command = ["roll", game, self.open_id(game), str(rng.randint(1, 20))]
            before = self.contents(self.db)
            games([self.twin, *command])
            victim = self.start(
                *command, prelude=self.DYING.format(3 + turn // 2) if turn % 2 else None
            )
            if not turn % 2:
                time.sleep(rng.uniform(0.5, 1.1) * lifetime)
                victim.kill()
            victim.communicate()
            assert self.contents(self.db) in (before, self.contents(self.twin))
            with contextlib.suppress(SystemExit):
                games([self.db, *command])
            assert self.contents(self.db) == self.contents(self.twin)

    @pytest.mark.slow
    def test_of_two_answers_at_once_one_counts(self, games):
        for _ in range(4):
            request = self.open_id("wolves")
            with contextlib.closing(sqlite3.connect(self.db, isolation_level=None)) as gate:
                gate.execute("BEGIN IMMEDIATE")
                rivals = {face: self.start("roll", "wolves", request, face) for face in ("3", "18")}
                time.sleep(0.5)
            errors = {face: rival.communicate()[1] for face, rival in rivals.items()}
            (winner,) = [face for face, error in errors.items() if not error]
            assert "not the open one" in "".join(errors.values())
            games([self.twin, "roll", "wolves", request, winner])
            assert self.contents(self.db) == self.contents(self.twin)
