"""What the docstrings must say, and that their examples run."""

import ast
import doctest
import inspect
import re
from pathlib import Path

import pytest
from public import CLASSES, FUNCTIONS, fields

import hexjourney as hj

MAIN = """
    answer auto_answer begin_day begin_return forecast hexes_per_day itinerary live_off_the_land
    miles_per_day outfit plan_route provisions provisions_for rest_day return_home roll_to_return
    simulate travel travel_day undo ways_home players_view events_for
    cards.challenges cards.deal cards.hint cards.menu cards.parse_row
    formats.read_csv formats.read_key formats.read_map formats.read_tables
    formats.read_text_mapper formats.read_unit
    render.day_markdown render.map_svg render.text saves.dumps saves.loads srd.find
    strategies.check_house_rule
"""


def examples():
    """They are read from the source, since doctest's finder goes by `__module__`."""
    package = Path(hj.__file__).parent
    for path in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                text = ast.get_docstring(node) or ""
                name = f"{path.relative_to(package)}:{getattr(node, 'name', '')}"
                if ">>>" in text:
                    yield pytest.param(name, text, id=name)


@pytest.mark.parametrize(("name", "text"), list(examples()))
def test_an_example_runs_with_only_its_own_imports(name, text):
    test = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, name, None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("name", MAIN.split())
def test_a_main_function_has_an_example_and_says_what_it_raises(name):
    text = inspect.getdoc(FUNCTIONS[f"hexjourney.{name}"])
    assert "\n>>> " in text
    assert "\nRaises:\n" in text


@pytest.mark.parametrize("path", [path for path, kind in CLASSES.items() if fields(kind)])
def test_each_field_is_explained_once(path):
    _, _, rest = inspect.getdoc(CLASSES[path]).partition("\nAttributes:\n")
    explained = re.findall(r"(?m)^    (\w+): \S", rest.split("\n\n")[0])
    assert sorted(explained) == sorted(fields(CLASSES[path]))
