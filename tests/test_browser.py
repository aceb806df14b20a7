"""The web example, in headless Chromium. It needs `npm install pyodide` and Playwright."""

import functools
import http.server
import os
import runpy
import shutil
import threading
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT

import hexjourney as hj
from hexjourney import formats, render

PYODIDE = Path(os.environ.get("PYODIDE", ROOT / "node_modules" / "pyodide"))
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
if not os.environ.get("REQUIRE_BROWSER"):
    pytest.importorskip("playwright")
    if not (PYODIDE.is_dir() and CHROMIUM):
        pytest.skip("needs Chromium and the npm package pyodide", allow_module_level=True)


@pytest.fixture
def page(tmp_path):
    from playwright.sync_api import sync_playwright

    shutil.copy(EXAMPLES / "web" / "index.html", tmp_path)
    runpy.run_path(str(EXAMPLES / "web" / "prepare.py"))["prepare"](PYODIDE, tmp_path / "vendor")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(base_url=f"http://127.0.0.1:{server.server_port}")
        browser.close()
        server.shutdown()


class PageDice:
    """The page's own generator for the player, and the library's for the GM."""

    def __init__(self, seed):
        self.state, self.gm = seed, hj.SeededDice(seed)

    def roll(self, request):
        if request.secret:
            return self.gm.roll(request)
        self.state = (self.state * 75 + 74) % 65537
        return [1 + self.state % request.sides]


def test_pyodide_and_cpython_give_the_same_log(page):
    errors, clicks = [], []
    page.on("pageerror", errors.append)
    page.goto("/?seed=7")
    page.wait_for_selector("#go:enabled", timeout=120_000)
    while page.is_enabled("#go") and len(clicks) < 100 and not errors:
        clicks.append(page.inner_text("#go"))
        page.click("#go")
    assert not errors
    assert "Roll navigation for Mira" in clicks
    assert page.inner_text("#where").startswith("arrived at 0902")

    party = hj.Party([hj.Unit.pc("Mira", 3, survival=1)])
    world = formats.read_text_mapper((EXAMPLES / "vale.txt").read_bytes())
    trip, _ = hj.outfit(party, hj.plan_route(party, world, "Saltmouth", "High Keep"), spare_days=21)
    log = render.log(hj.travel(trip, PageDice(7)), audience="players")
    assert page.inner_text("#log").split() == log.split()
