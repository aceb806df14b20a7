"""The built manual. It needs the extra `docs`, and some of it Playwright and Chromium."""

import functools
import html
import http.server
import os
import re
import shutil
import subprocess
import sys
import threading

import attrs
import pytest
from helpers import ROOT
from public import CLASSES, NAMES, fields

pytest.importorskip("mkdocstrings")
pytestmark = pytest.mark.slow

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "mkdocs", "build", "--no-directory-urls", "-d"]
    subprocess.run([*build, folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="module")
def entries(site):
    """The API page's HTML under each heading, by the heading's id."""
    page = (site / "reference" / "api.html").read_text(encoding="utf-8")
    parts = re.split(r'<h\d id="([^"]+)"', page.partition("</article>")[0])
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def rows(entry):
    """Each field, argument or error that an entry lists, as its name and its explanation."""
    for row in re.findall(r'(?s)<li class="doc-section-item[^>]*>(.*?)</li>', entry):
        head, _, explanation = row.partition('<div class="doc-md-description">')
        yield words(head).split()[0], words(explanation)


def test_the_api_page_has_every_public_name_once(entries):
    assert set(NAMES) - set(entries) == {"hexjourney.events.Encounter"}
    assert "hexjourney.Encounter" in entries
    page = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^::: (\S+)", page)
    assert len(listed) == len(set(listed))


def test_no_row_is_blank(entries):
    listed = [(path, *row) for path, entry in entries.items() for row in rows(entry)]
    assert len(listed) > 400
    assert not [row for row in listed if not row[2].partition("Default:")[0]]


def test_each_field_is_there_once_with_its_default(entries):
    for path, kind in CLASSES.items():
        if path in entries:
            listed = list(rows(entries[path]))
            for name in fields(kind):
                (text,) = [text for row, text in listed if row == name]
                assert f"{path}.{name}" not in entries
                field = attrs.fields_dict(kind)[name] if attrs.has(kind) else None
                optional = field is not None and field.init and field.default is not attrs.NOTHING
                assert text.count("Default:") == optional, (path, name)
    rules = dict(rows(entries["hexjourney.Rules"]))
    assert rules["encounter_threshold"].endswith("Default: 18.")
    assert rules["feed"].endswith("Default: 1/2.")


def test_examples_are_blocks_of_code(entries):
    assert "language-pycon" in entries["hexjourney.travel_day"]
    for path, entry in entries.items():
        assert "<blockquote" not in entry, path
        assert ">>>" not in words(re.sub(r"(?s)<pre.*?</pre>", "", entry)), path


def test_the_home_page_and_the_menu_lead_to_every_guide():
    home = (ROOT / "docs" / "index.md").read_text(encoding="utf-8")
    menu = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    for guide in (ROOT / "docs" / "guides").glob("*.md"):
        assert f"(guides/{guide.name})" in home
        assert f"- guides/{guide.name}" in menu


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


def test_the_copy_button_gives_code_that_runs(site, browser):
    page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto((site / "reference" / "api.html").as_uri())
    block = page.locator(".language-pycon", has_text="step = hj.begin_return([way])").first
    block.get_by_title("Copy to clipboard").click()
    code = page.evaluate("navigator.clipboard.readText()")
    assert "\n    step = hj.answer(" in code
    assert "Homecoming" not in code
    names = {}
    exec(code, names)
    assert names["step"].result[0].who == "Mira"


def test_names_stay_whole_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    for name in ("rules.html", "reference/api.html"):
        page.goto((site / name).as_uri())
        split = page.eval_on_selector_all(
            "article :not(pre) > code",
            """all => all.filter(it => /^\\w+$/.test(it.textContent))
                .filter(it => new Set([...it.getClientRects()].map(box => box.top)).size > 1)
                .map(it => it.textContent)""",
        )
        assert not split
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_dark_mode_follows_the_system(site, browser):
    page = browser.new_page(color_scheme="dark")
    page.goto((site / "index.html").as_uri())
    assert page.get_attribute("body", "data-md-color-scheme") == "slate"


@pytest.fixture(scope="module")
def address(site):
    """The search runs in a worker, which a page opened from a file cannot start."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("name", ["HouseRule", "HouseRuleError", "Rules", "Expedition"])
def test_a_search_for_a_class_shows_it_first(address, browser, name):
    with browser.new_page() as page:
        page.goto(f"{address}/index.html?q={name}")
        # The first link of a result is to its page, and the next is to the best section there.
        link = page.locator(".md-search-result__link").nth(1).get_attribute("href")
    assert re.sub(r"\?[^#]*", "", link) == f"{address}/reference/api.html#hexjourney.{name}"
