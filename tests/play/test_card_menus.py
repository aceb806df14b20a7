import pytest
from helpers import refuses, trip

import hexjourney as hj
from hexjourney import cards

LONG_ROW = [f"{rank}{suit}" for suit in "CD" for rank in "23456789TJQK"]
MANY = [cards.Asset(f"{n} {'😀' * 90}", swaps=n % 3 > 0, moves=n % 3 < 2) for n in range(33)]


def stages(game, key="start", back=None):
    stage = cards.menu(game, key)
    assert stage.back == back or key in ("rising", "falling")
    yield key, stage
    for onward in stage.options:
        yield from stages(game, onward, key)


@pytest.mark.parametrize(
    "game",
    [
        cards.Game("2C QD 5S * 9C JD 4S KH", ["Born Navigator", "Plant lore"]),
        cards.Game(" ".join(LONG_ROW), ["Geography lore"], moves=2),
        cards.Game("2C 3C 4C", [asset.name for asset in MANY], 1, rules=hj.Rules(assets=MANY)),
        cards.Game("2C", moves=1),
        cards.Game("2C 3C"),
    ],
    ids=["two assets", "24 cards", "33 assets", "one card", "no means"],
)
def test_the_stages_fit_discord_and_reach_every_legal_play(game):
    answers = set()
    for key, stage in stages(game):
        assert len(stage.options) + (stage.back is not None) <= 25
        assert bool(stage.options) == (stage.answer is None)
        assert len(key) <= 12
        assert all(len(label.encode("utf-16-le")) <= 160 for label in stage.options.values())
        answers.add(stage.answer)
    assert answers == {*game.legal_plays(), "rising", "falling", None}


def test_a_chosen_play_answers_the_days_request():
    step = hj.begin_day(trip("hills " * 4, cards=True, assets=["Born Navigator"]))
    step = hj.auto_answer(step, hj.SeededDice(1), lambda request: request.purpose != "play")
    game = step.request.about
    step = hj.answer(step, step.request.id, cards.menu(game, "0-5-2").answer)
    assert hj.events_for(step, audience="players", new=True)[0].row[1] == game.row[4]


@pytest.mark.parametrize(
    "key", ["", "1", "page1", "0-0", "0-4", "0-2-2", "0-1-2-3", "9" * 5000, "x"]
)
def test_a_key_from_another_game_is_refused(key):
    with refuses("is not a choice in this game", hj.IllegalPlay):
        cards.menu(cards.Game("2C 9D 5S", moves=1), key)
