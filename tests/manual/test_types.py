"""Strict mypy on what callers write: a program of theirs, and the manual's samples."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT

pytest.importorskip("mypy")

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", DOCS / "tutorial.md", *sorted((DOCS / "guides").glob("*.md"))]
SCRIPTS = [Path(__file__).with_name("caller.py"), *sorted(EXAMPLES.glob("*.py"))]


def as_program(page):
    """A page's samples as one file, with each statement on the line that it has in the page."""
    text = re.sub(r"(?m)^```.*", "", page.read_text(encoding="utf-8"))
    program = ""
    for example in doctest.DocTestParser().get_examples(text):
        program += "\n" * (example.lineno - program.count("\n")) + example.source
    return program


def file_of(path):
    return path.name.replace(".md", "_md.py").replace("-", "_")


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    for page in PAGES:
        (folder / file_of(page)).write_text(as_program(page), encoding="utf-8")
    for script in SCRIPTS:
        shutil.copy(script, folder)
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--config-file=",
        "--no-error-summary",
        ".",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    # Anything but a list of errors in these files means that mypy did not check them.
    assert done.returncode in (0, 1), done.stdout + done.stderr
    assert not done.stderr
    lines = done.stdout.splitlines()
    assert {line.partition(":")[0] for line in lines} <= set(map(file_of, PAGES + SCRIPTS))
    return lines


@pytest.mark.slow
@pytest.mark.parametrize("path", PAGES + SCRIPTS, ids=lambda path: path.name)
def test_it_passes_strict_mypy(path, complaints):
    if found := [line for line in complaints if line.startswith(f"{file_of(path)}:")]:
        pytest.fail("\n".join(found), pytrace=False)
