"""The manual's recipes. Their figures are checked where the page runs as a doctest."""

import doctest
import re
import runpy

import pytest
from helpers import EXAMPLES, ROOT

from hexjourney import strategies

PAGE = (ROOT / "docs" / "guides" / "recipes.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def cooked():
    names = {"__name__": __name__}
    for sample in doctest.DocTestParser().get_examples(PAGE):
        exec(sample.source, names)
    return names


@pytest.mark.slow
@pytest.mark.parametrize(
    "recipe",
    ["NightDie()", "Help()", "Ranger('Mira')"],
)
def test_each_keeps_a_house_rules_promises(recipe, cooked):
    strategies.check_house_rule(eval(recipe, cooked), examples=10)


@pytest.mark.slow
def test_winter_takes_more_of_everything_in_the_example(capsys):
    runpy.run_path(EXAMPLES / "mountains_or_spring.py")
    out = capsys.readouterr().out
    winter, spring = (
        [float(number) for number in re.findall(r"[\d.]+", line)] for line in out.splitlines()[1:3]
    )
    assert min(winter[0], spring[0]) >= 90
    assert all(cold > mild for cold, mild in zip(winter[1:], spring[1:], strict=True))
    # Nine hours a day cover the 72 hours of this route in eight days at best.
    assert spring[1] > 8
    assert out.endswith("Cross now.\n")
