"""Run every sample in the manual. UPDATE_PICTURES=1 redraws the pictures that they write."""

import doctest
import os
import re
import shutil

import attrs
import pytest
from helpers import EXAMPLES, ROOT

import hexjourney as hj

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
PAGES = [page for page in PAGES if "vendor" not in page.parts]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_samples_run(page, tmp_path, monkeypatch):
    shutil.copy(EXAMPLES / "vale.txt", tmp_path)
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    # Any other block of code must be one of the examples, which have tests of their own.
    assert all(code.startswith("--8<--") for code in re.findall(r"```(?:python|html)\n(.*)", text))
    test = doctest.DocTestParser().get_doctest(
        re.sub(r"(?m)^```.*", "", text), {}, page.name, str(page), 0
    )
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test).failed
    for drawn in tmp_path.glob("*.svg"):
        if os.environ.get("UPDATE_PICTURES"):
            shutil.copy(drawn, DOCS / "pictures")
        assert drawn.read_text("utf-8") == (DOCS / "pictures" / drawn.name).read_text("utf-8")


def test_the_rules_page_names_every_field():
    named = set(re.findall(r"`(\w+)", (DOCS / "rules.md").read_text(encoding="utf-8")))
    assert {field.name for field in attrs.fields(hj.Rules)} <= named
