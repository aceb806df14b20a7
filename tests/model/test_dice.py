import hashlib
from collections import Counter

import pytest
from helpers import refuses, trip

import hexjourney as hj

D20 = hj.Roll("encounter")


def test_seeded_dice_are_pinned_to_their_definition():
    def face(count):
        digest = hashlib.blake2b(f"7:{count // 16}".encode()).digest()
        word = int.from_bytes(digest[count % 16 * 4 :][:4], "little")
        return word * 20 // 2**32 + 1

    dice = hj.SeededDice(7)
    assert [dice.roll(D20)[0] for _ in range(40)] == [face(count) for count in range(40)]


def test_the_whole_state_is_a_seed_and_a_count():
    dice = hj.SeededDice(-(2**70))
    dice.roll(hj.Roll("damage", sides=6, count=21))
    twin = hj.SeededDice(dice.seed, 21)
    assert twin == dice
    assert twin.roll(hj.Roll("damage", count=30)) == dice.roll(hj.Roll("damage", count=30))
    dice.seed, dice.count = 5, 50
    assert dice.roll(D20) == hj.SeededDice(5, 50).roll(D20)


def test_seeded_dice_are_fair():
    counts = Counter(hj.SeededDice(1).roll(hj.Roll("damage", count=20_000)))
    # Chi-squared with 19 degrees of freedom is under 44 in 999 tries of 1,000.
    assert sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 21)) < 44


def test_unseeded_dice_show_every_face():
    assert set(hj.RandomDice().roll(hj.Roll("damage", sides=4, count=400))) == {1, 2, 3, 4}
    assert isinstance(hj.RandomDice(), hj.Dice)


def test_scripted_dice():
    dice = hj.ScriptedDice([4, 5], navigation=[9])
    assert [dice.roll(it) for it in (D20, hj.Roll("navigation"), D20)] == [[4], [9], [5]]
    with refuses("ran out at GM's encounter roll"):
        dice.roll(D20)


@pytest.mark.parametrize("faces", [[0], [21], [True], [1.0], ["1"], [], [1, 1], 1, None, "1"])
def test_a_face_that_is_not_on_the_die_is_an_error(faces):
    class Loaded:
        def roll(self, request):
            return faces

    journey = trip("grassland " * 4)
    hj.travel_day(journey, hj.ScriptedDice(default=1))
    with refuses("face"):
        hj.travel_day(journey, Loaded())
