"""What must be in sight, on a phone held either way and on a desktop."""

import pytest

SCREENS = [(360, 640), (844, 390), (568, 320), (1280, 720)]
# Whether each element is wholly on the screen, and neither scrolled away nor covered.
IN_SIGHT = """(all) => all.map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const points = element.dataset.hex
    ? [[0.5, 0.1], [0.5, 0.9], [0.1, 0.5], [0.9, 0.5]]
    : [[0.5, 0.05], [0.5, 0.95], [0.05, 0.5], [0.95, 0.5]];
  const home = element.closest("svg") ?? element;
  return points.every(([across, down]) =>
    home.contains(document.elementFromPoint(x + width * across, y + height * down)));
})"""
# The whole of a long road is on the atlas, as if Mira had been told of it.
TELL_ALL = """async () => {
  const [storage, { call }] = await Promise.all([import("./storage.js"), import("./host.js")]);
  const campaign = storage.unpack(storage.kept());
  const [world, game] = [campaign.world, campaign.games.at(-1)];
  const places = world.hexes.map((hex) => hex.at);
  game.atlas = await call("Atlas.tell", { self: game.atlas, places, world });
  return storage.pack(campaign);
}"""


def assert_in_sight(player, *selectors):
    for width, height in SCREENS:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        for selector in selectors:
            seen = player.page.eval_on_selector_all(selector, IN_SIGHT)
            assert set(seen) == {True}, f"{selector} at {width} by {height}"


@pytest.mark.parametrize("label", ["{:02}01", "01{:02}"])
def test_a_far_route_is_fitted_to_the_view_until_it_is_dropped(player, label):
    road = [label.format(n) for n in range(1, 15)]
    player.play_on("\n".join(f"{at} grass" for at in road) + f"\n{road[0]}-{road[-1]} road")
    player.choose_file("#game-file", "journey.json", player.page.evaluate(TELL_ALL))
    size = player.page.locator(".here").bounding_box()["width"]
    player.tap(road[-1])
    ends = [f'[data-hex="{at}"]' for at in (road[0], road[-1])]
    assert_in_sight(player, *ends, "#title", "#odds dl", "#moves button")
    player.click("#cancel")
    assert player.page.locator(".here").bounding_box()["width"] == pytest.approx(size, abs=0.1)
    assert player.page.eval_on_selector_all(ends[0], IN_SIGHT) == [True]


def test_a_rolls_result_and_the_buttons_stay_in_sight(player):
    player.play_on('0101 town "Wells"\n0201 desert "The Long White Waste of the Kings"')
    player.tap("0201")
    assert_in_sight(player, "#title", "#hint", "#moves button", "#dice input", "#dice button")
    player.type_roll(1)
    assert player["result"].startswith("Mira rolls")
    assert player["result"].endswith("and fails.")
    assert_in_sight(player, "#result", "#title", "#moves button")


def test_what_an_encounters_roll_cost_stays_in_sight(player):
    while not player.can("attempt"):
        player.click("#roll" if player.can("roll") else "#rest")
    assert_in_sight(player, "#hint", "#moves button")
    player.click("#attempt")
    told = len(player.log)
    player.type_roll(1)
    assert player["result"] == " ".join(player.log[told : told + 2])
    assert_in_sight(player, "#result", "#title", "#moves button")
