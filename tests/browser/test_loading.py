"""Opening the page, and keeping a game between visits."""

import re
from pathlib import Path

FILL_STORAGE = """() => {
  localStorage.clear();
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def test_any_text_in_the_address_is_a_seed(visitor):
    visitor.open("?seed=owlbear").tap("0504")
    assert not visitor["error"]
    assert "Day 1" in visitor.log


def test_a_game_saved_by_the_released_page_plays_on(visitor):
    saved = Path(__file__).with_name("saved-by-0.2.0.json").read_text()
    visitor.page.goto("/web/vendor/setup.json")
    visitor.page.evaluate("text => localStorage.setItem('hexjourney-web-1', text)", saved)
    visitor.open("", game=None)
    assert (visitor["playing"], visitor["title"]) == ("Standard rules", "Roll for navigation")
    visitor.type_roll(20)
    assert (visitor.at, visitor["food"]) == ("0201", "9 days")
    for _ in range(3):
        visitor.click("#undo")
    assert (visitor["food"], visitor["gold"]) == ("7 days", "6 gp")
    visitor.tap("0201")
    assert visitor["title"] == "Roll for navigation"


def test_a_save_with_a_fraction_for_its_seed_plays_on(visitor):
    visitor.open("").click("#buy")
    before = visitor.screen
    visitor.page.evaluate("""async () => {
      const storage = await import("./storage.js");
      const campaign = storage.unpack(storage.kept());
      for (const game of campaign.games) game.dice = { seed: "0.3485102938471" };
      storage.keep(campaign);
    }""")
    assert visitor.open("").screen == before
    visitor.click("#undo")
    visitor.tap("0504")
    assert not visitor["error"]
    assert "Day 1" in visitor.log


def test_maps_of_ones_own_and_storage_that_fails(visitor):
    page, name = visitor.open().page, "<img src=x onerror=alert(1)>"
    start = visitor.screen
    visitor.choose_file("#map-file", "letter.txt", "Dear all")
    assert visitor["menu-error"].startswith("letter.txt: ")
    assert visitor.screen == start
    visitor.choose_file("#map-file", "map.txt", f'0101 hills "{name}"\n0201 hills\n0102 blorp')
    assert "0102" in visitor["map-notes"]
    visitor.start("#play-map")
    assert visitor["place"] == name
    assert not page.locator("img").count()
    first = visitor.screen

    page.evaluate(FILL_STORAGE)
    visitor.click("#rest")
    assert "not being saved" in visitor["warning"]
    rested = visitor.screen
    with page.expect_download() as download:
        page.click("#rescue-file")
    page.evaluate("localStorage.clear()")
    visitor.start("#again")
    assert visitor.screen == first
    assert not visitor.can("warning")
    visitor.choose_file("#game-file", "journey.json", download.value.path().read_text())
    assert visitor.screen == rested

    damaged = page.evaluate(
        "key = localStorage.key(0), localStorage[key] = localStorage[key].replace('Mira', 'Mura')"
    )
    assert "damaged" in visitor.open()["failure"]
    assert page.evaluate("localStorage[localStorage.key(0)]") == damaged
    visitor.start("#give-up")
    assert visitor.screen == start


def test_a_failure_to_load_names_the_file(visitor):
    visitor.page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=503))
    assert visitor.open()["failure"].endswith("Check your connection, and try again.")
    assert not visitor.can("cause")
    visitor.click("#details summary")
    assert re.search(r"pyodide\.asm\.wasm \(HTTP 503\)", visitor["cause"])
    assert visitor.can("retry")
