"""Someone at the web example, who acts and reads only through the page."""

import re

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Player:
    def __init__(self, page):
        self.page, self.questions, self.agrees = page, [], True
        page.on("dialog", self.answer)

    def answer(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()

    def wait(self):
        self.page.wait_for_selector("body[aria-busy=false]", state="attached", timeout=120_000)

    def open(self, query="?seed=7", game="standard"):
        """Open the page, and choose a game if it asks for one."""
        self.page.goto(f"/web/{query}")
        self.wait()
        if game and self.can("games"):
            self.choose(game)
        return self

    def click(self, selector):
        self.page.click(selector)
        self.wait()

    def choose(self, option):
        self.click(f'button[value="{option}"]')

    def start(self, button, game="standard"):
        if not self.can(button.removeprefix("#")):
            self.click("#open-menu")
        self.click(button)
        self.choose(game)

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
        data = text if isinstance(text, bytes) else text.encode()
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.set_input_files(field, file)
        self.wait()

    def play_on(self, text, game="standard"):
        self.choose_file("#map-file", "map.txt", text)
        self.start("#play-map", game)

    def check_status(self):
        """It is in sight, and says what the log last said."""
        for name in ("day", "place", "weather", "food", "title", "log p:last-child"):
            box, screen = self.page.locator(f"#{name}").bounding_box(), self.page.viewport_size
            assert 0 <= box["y"] <= screen["height"] - box["height"]
            assert 0 <= box["x"] <= screen["width"] - box["width"]

        def last(pattern):
            return re.findall(pattern, "\n".join(self.log), re.MULTILINE)[-1]

        assert self["day"].split()[1] == last(r"^Day (\d+)")
        assert self["weather"] == last(r"^Weather: (\w+)")
        if self["food"] != "7 days":
            food = last(r"(?:provisions, with|and has) (\d+)")
            assert self["food"].split()[0] == ("none" if food == "0" else food)
        if place := re.search(r"(?:reached|ends in) (\d+)", self.log[-1]):
            assert self.at == place[1]
