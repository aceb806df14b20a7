"""The web example, in headless Chromium. It needs `npm install pyodide` and Playwright."""

import functools
import http.server
import json
import os
import re
import runpy
import shutil
import threading
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT

import hexjourney as hj
from hexjourney import formats, host

PYODIDE = Path(os.environ.get("PYODIDE", ROOT / "node_modules" / "pyodide"))
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
if not os.environ.get("REQUIRE_BROWSER"):
    pytest.importorskip("playwright")
    if not (PYODIDE.is_dir() and CHROMIUM):
        pytest.skip("needs Chromium and the npm package pyodide", allow_module_level=True)

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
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
FILL_STORAGE = """() => {
  localStorage.clear();
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


class Player:
    def __init__(self, page):
        self.page = page

    def wait(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached", timeout=120_000)

    def open(self, query="?seed=7"):
        self.page.goto(f"/web/{query}")
        self.wait()
        return self

    def click(self, selector):
        self.page.click(selector)
        self.wait()

    def tap(self, at):
        self.click(f'[data-hex="{at}"]')

    def type_roll(self, face):
        for die in self.page.locator("#faces input").all():
            die.fill(str(face))
        self.click("#dice button")

    def can(self, move):
        return self.page.is_visible(f"#{move}")

    def __getitem__(self, name):
        return self.page.text_content(f"#{name}")

    @property
    def log(self):
        return self.page.locator("#log p").all_text_contents()

    @property
    def at(self):
        points = self.page.get_attribute(".here", "points")
        return self.page.get_attribute(f'[data-hex][points="{points}"]', "data-hex")

    @property
    def screen(self):
        hexes = self.page.eval_on_selector_all(
            "[data-hex]:not(.blank)", "all => all.map(it => it.dataset.hex)"
        )
        return self["status"], self["title"], self["moves"], self.log, hexes

    def settle(self, face):
        """Keep out of encounters and answer every roll with one face."""
        while self.can("avoid") or self.can("roll"):
            self.click("#avoid") if self.can("avoid") else self.type_roll(face)

    def choose_file(self, field, name, text):
        if not self.can("menu"):
            self.click("#open-menu")
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.set_input_files(field, file)
        self.wait()

    def play_on(self, text):
        self.choose_file("#map-file", "map.txt", text)
        self.click("#play-map")

    def check_status(self):
        """It is in sight, and says what the log last said."""
        for name in ("day", "place", "weather", "food", "title", "log p:last-child"):
            box, screen = self.page.locator(f"#{name}").bounding_box(), self.page.viewport_size
            assert 0 <= box["y"] <= screen["height"] - box["height"]
            assert 0 <= box["x"] <= screen["width"] - box["width"]

        def last(pattern):
            return re.findall(pattern, "\n".join(self.log), re.MULTILINE)[-1]

        assert self["day"].split(",")[0] == last(r"^Day (\d+)")
        assert self["weather"] == last(r"^Weather: (\w+)")
        if self["food"] != "7 days":
            food = last(r"(?:provisions, with|and has) (\d+)")
            assert self["food"].split()[0] == ("none" if food == "0" else food)
        if place := re.search(r"(?:reached|ends in) (\d+)", self.log[-1]):
            assert self.at == place[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    shutil.copytree(EXAMPLES / "web", root / "web", ignore=shutil.ignore_patterns("vendor"))
    runpy.run_path(str(EXAMPLES / "web" / "prepare.py"))["prepare"](root / "web/vendor", PYODIDE)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def player(site, request):
    from playwright.sync_api import sync_playwright

    faults = []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        context = browser.new_context(base_url=site, **getattr(request, "param", {}))
        elsewhere = re.compile(f"^(?!{re.escape(site)}/)")
        context.route(elsewhere, lambda route: (faults.append(route.request.url), route.abort()))
        context.add_init_script(RECORDER)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        yield Player(page)
        browser.close()
    assert not faults


def assert_cpython_agrees(page):
    def read(reply):
        return json.loads(reply, parse_float=lambda digits: round(float(digits), 9))

    commands, replies = page.evaluate("[commands, replies]")
    assert sum('"Respond"' in command for command in commands) > 3
    for command, reply in zip(commands, replies, strict=True):
        assert read(reply) == read(host.call(command))


@pytest.mark.parametrize("player", [PHONE], indirect=True)
def test_a_game_is_played_to_the_end_on_a_phone_with_a_reload(player):
    vale = (EXAMPLES / "vale.txt").read_text()
    world, walker = formats.read_map(vale), hj.Party([hj.Unit.pc("Mira", 3, survival=2)])
    player.open().play_on(vale)
    assert (player["place"], player["found"]) == ("Saltmouth", "1 of 6")
    assert "High Keep" not in player["game"]

    for goal in ("Crossing", "The Sump", "Owlwood", "High Keep", "Dunwell"):
        while player.at != world[goal].at.label:
            player.tap(hj.plan_route(walker, world, player.at, goal).hexes[1].at)
            assert not player["error"]
            if player.can("attempt"):
                player.click("#attempt")
            player.settle(20)
            player.check_status()
        if goal == "The Sump":
            assert_cpython_agrees(player.page)
            before = player.screen
            assert player.open().screen == before
            assert player.page.is_enabled("#undo")
    assert player["found"] == "6 of 6"
    assert any(line.startswith("The map is complete") for line in player.log)

    player.tap("0403")
    assert player["title"].startswith("To Crossing")
    assert re.search(r"Usually\d+ days", player["odds"])
    player.click("#go")
    while player.at != "0403" or not player.can("buy"):
        player.settle(20)
        if not (player.at == "0403" and player.can("buy")):
            player.click("#camp" if player.can("camp") else "#walkOn")
    gold, food = (int(player[it].split()[0].replace("none", "0")) for it in ("gold", "food"))
    player.click("#buy")
    assert (player["food"], player["gold"]) == ("10 days", f"{gold - 2 * (10 - food)} gp")
    player.check_status()
    assert_cpython_agrees(player.page)

    scrolled = "document.getElementById('map').scrollLeft"
    left = player.page.evaluate(scrolled)
    finger = player.page.context.new_cdp_session(player.page)
    for x in range(300, 140, -10):
        touch = {
            "type": "touchMove" if x < 300 else "touchStart",
            "touchPoints": [{"x": x, "y": 350}],
        }
        finger.send("Input.dispatchTouchEvent", touch)
    player.page.wait_for_function(f"{scrolled} > {left} + 50")


@pytest.mark.parametrize("query", ["", "?seed=owlbear"])
def test_the_first_move_works_at_any_address(player, query):
    player.open(query).tap("0504")
    assert not player["error"]
    assert "Day 1" in player.log


def test_a_save_with_a_fraction_for_its_seed_plays_on(player):
    player.open("").click("#buy")
    before = player.screen
    player.page.evaluate("""async () => {
      const storage = await import("./storage.js");
      const campaign = storage.unpack(storage.kept());
      for (const game of campaign.games) game.dice = { seed: "0.3485102938471" };
      storage.keep(campaign);
    }""")
    assert player.open("").screen == before
    player.click("#undo")
    player.tap("0504")
    assert not player["error"]
    assert "Day 1" in player.log


def test_undo_keys_and_double_clicks(player):
    page, start = player.open().page, player.screen
    assert (player["place"], player["food"], len(start[-1])) == ("Tollbridge", "7 days", 8)
    player.tap("0305")
    player.settle(20)
    if player.can("camp"):
        player.click("#camp")
        player.settle(20)
    assert player["day"] == "1, night"
    assert len(player.screen[-1]) > 8
    player.tap("0205")
    assert "cannot cross ocean" in player["error"]
    player.click("#rest")
    while page.is_enabled("#undo"):
        player.click("#undo")
    assert player.screen == start

    page.focus("#map")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    player.wait()
    assert player["title"] == "To Gullhaven: 2 hexes"
    page.keyboard.press("Escape")
    player.wait()
    assert player.screen == start

    player.play_on("0101 town\n0201 desert")
    page.dblclick('[data-hex="0201"]')
    player.wait()
    assert player["title"].startswith("Roll navigation")
    player.type_roll(21)
    assert player.can("roll")
    while not player.can("attempt"):
        player.click(f"#{next(filter(player.can, ('roll', 'camp', 'rest')))}")
    lines = player.log
    page.dblclick("#attempt", delay=400, position={"x": 20, "y": 20})
    player.wait()
    assert player.can("roll")
    assert player.log == lines
    player.click("#roll")
    assert player.log[len(lines)].startswith("Mira rolls")


def test_being_lost_hunger_and_collapse(player):
    player.open().play_on('0101 town "Wells"\n0201 desert\n0301 desert\n0401 desert')
    player.tap("0201")
    player.settle(1)
    assert (player["title"], player["place"]) == ("Mira is lost", "Lost near Wells")
    player.click("#walkOn")
    assert "DC" not in player["title"]
    player.settle(20)
    assert any(line.startswith("The party finds its way") for line in player.log)
    if player.at == "0101":
        player.tap("0201")
        player.settle(20)
    while not player.can("rescue"):
        player.click("#camp" if player.can("camp") else "#rest")
        player.settle(1)
        player.check_status()
    # Seven days of food, and then six of hunger.
    assert (player["day"], player["food"], player["exhaustion"]) == ("13, night", "none", "6 of 6")
    assert not player.can("rest")
    player.click("#rescue")
    assert [player[it] for it in ("day", "place", "gold", "exhaustion")] == [
        "20, night",
        "Wells",
        "0 gp",
        "0 of 6",
    ]
    player.tap("0201")
    assert player["day"] == "21"


def test_maps_of_ones_own_and_storage_that_fails(player):
    page, name = player.open().page, "<img src=x onerror=alert(1)>"
    start = player.screen
    player.choose_file("#map-file", "letter.txt", "Dear all")
    assert player["menu-error"].startswith("letter.txt: ")
    assert player.screen == start
    sheet = f"Hex,Terrain,Name\n0101,hills,{name}\n0201,hills,\n0102,blorp,"
    player.choose_file("#map-file", "key.csv", sheet)
    assert "blorp" in player["map-notes"]
    player.click("#play-map")
    assert player["place"] == name
    assert not page.locator("img").count()
    first = player.screen

    page.evaluate(FILL_STORAGE)
    player.click("#rest")
    assert "not being saved" in player["warning"]
    rested = player.screen
    with page.expect_download() as download:
        page.click("#rescue-file")
    page.evaluate("localStorage.clear()")
    player.click("#open-menu")
    player.click("#again")
    assert player.screen == first
    assert not player.can("warning")
    player.choose_file("#game-file", "journey.json", download.value.path().read_text())
    assert player.screen == rested

    damaged = page.evaluate(
        "key = localStorage.key(0), localStorage[key] = localStorage[key].replace('Mira', 'Mura')"
    )
    assert "damaged" in player.open()["failure"]
    assert page.evaluate("localStorage[localStorage.key(0)]") == damaged
    player.click("#give-up")
    assert player.screen == start


def test_a_failure_to_load_names_the_file(player):
    player.page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=503))
    assert re.search(r"pyodide\.asm\.wasm \(HTTP 503\)", player.open()["failure"])
    assert player.can("retry")
