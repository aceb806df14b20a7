"""The web example, in headless Chromium. It needs `npm install pyodide` and Playwright."""

import contextlib
import functools
import http.server
import os
import re
import runpy
import shutil
import threading
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT
from player import DESKTOP, Player

PYODIDE = Path(os.environ.get("PYODIDE", ROOT / "node_modules" / "pyodide"))
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
RECORDER = """
window.commands = [], window.replies = [];
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => data.reply && replies.push(data.reply));
  }
  postMessage(command) { commands.push(command); super.postMessage(command); }
};
"""
# The page's pause against double clicks would be much of the tests' time.
HURRY = """
const later = setTimeout;
window.setTimeout = (job, ms) => later(job, ms === 450 && !window.patient ? 0 : ms);
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """This hook is given the whole run's tests, and must come before `-m` chooses among them."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not os.environ.get("REQUIRE_BROWSER"):
        pytest.importorskip("playwright")
        if not (PYODIDE.is_dir() and CHROMIUM):
            pytest.skip("needs Chromium and the npm package pyodide")
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(EXAMPLES / "web", root / "web", ignore=shutil.ignore_patterns("vendor"))
    runpy.run_path(str(EXAMPLES / "web" / "prepare.py"))["prepare"](root / "web/vendor", PYODIDE)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def chromium(site):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@contextlib.contextmanager
def visiting(chromium, site, **device):
    faults = []
    with chromium.new_context(base_url=site, **device) as context:
        elsewhere = re.compile(f"^(?!{re.escape(site)}/)")
        context.route(elsewhere, lambda route: (faults.append(route.request.url), route.abort()))
        context.add_init_script(RECORDER)
        context.add_init_script(HURRY)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        yield Player(page)
    assert not faults


@pytest.fixture
def visitor(chromium, site, request):
    """Someone in a new browser, who has not opened the page yet."""
    with visiting(chromium, site, **getattr(request, "param", {})) as player:
        yield player


@pytest.fixture(scope="module")
def opened(chromium, site):
    with visiting(chromium, site) as player:
        yield player.open()


@pytest.fixture
def player(opened):
    """Someone at the start of a game. Python is slow to load, so a file's tests share the page."""
    opened.agrees = True
    opened.page.evaluate("window.patient = false")
    opened.page.set_viewport_size(DESKTOP)
    opened.start("#marches")
    opened.questions.clear()
    return opened
