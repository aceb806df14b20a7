import ast
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from helpers import ROOT

import hexjourney as hj

SOURCES = sorted(Path(hj.__file__).parent.rglob("*.py"))


def python(code):
    return subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT / "tests", text=True
    ).split()


def test_the_front_door_has_all_that_it_lists():
    assert all(getattr(hj, name) for name in hj.__all__)
    assert not {path.stem for path in Path(hj.__file__).parent.iterdir()} & set(hj.__all__)
    assert hj.__version__ == metadata.version("hexjourney")


def test_errors_share_one_base():
    kinds = [getattr(hj, name) for name in hj.__all__]
    errors = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Exception)]
    assert hj.NoRoute in errors
    assert all(
        issubclass(kind, hj.HexjourneyError) and issubclass(kind, ValueError) for kind in errors
    )


def test_the_front_door_loads_no_edge():
    loaded = python("import sys; from hexjourney import *; print(*sys.modules)")
    edges = r"cattr|hypothesis|hexjourney\.(saves|formats|render|strategies|srd|host)"
    assert "hexjourney._odds.forecast" in loaded
    assert not [name for name in loaded if re.match(edges, name)]


def test_a_host_loads_no_parser_until_a_file_needs_one():
    command = '{"function": "formats.read_map", "args": {"data": "0101 hills"}, "type": "Call"}'
    loaded = python(
        f"import sys; from hexjourney import host; assert 'hills' in host.call({command!r});"
        "print(*sys.modules)"
    )
    assert not {"bs4", "markdown_it"} & set(loaded)


def test_the_source_has_no_means_of_io():
    allowed = """
        attrs base64 binascii bisect bs4 cattrs cmath collections contextlib copy csv
        difflib enum fractions functools gzip hashlib heapq hexjourney html hypothesis
        immutabledict importlib inspect io itertools json math operator random re reprlib struct
        textwrap threading types typing unicodedata xml zlib
        contextvars datetime warnings weakref markdown_it string sys typing_extensions
    """
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert {alias.name.split(".")[0] for alias in node.names} <= set(allowed.split()), (
                    path
                )
            elif isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.split(".")[0] in allowed.split(), path
            elif isinstance(node, ast.Name):
                assert node.id not in ("open", "print", "input", "eval", "exec"), path


def test_running_it_does_no_io_and_leaves_global_random_alone():
    code = """
import random, sys
import hexjourney as hj
from hexjourney import formats, render, saves
from specimens import specimens

def everything():
    values = specimens()
    saves.loads(saves.dumps(list(values["company"])))
    render.map_svg(formats.read_text_mapper("0101 hill\\ninclude /etc/hostname"), audience="gm")
    render.log(hj.travel(values["expedition"], hj.RandomDice()), audience="gm")
    hj.simulate(values["expedition"], 10)

everything()
state, seen = random.getstate(), []
io = ("open", "socket", "os.", "time")
sys.addaudithook(lambda event, _: event.startswith(io) and seen.append(event))
everything()
print(state == random.getstate(), *seen)
"""
    assert python(code) == ["True"]
