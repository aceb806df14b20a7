import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from benchmarks.peers import breadth_first
from helpers import deciding, only, party, play, refuses, rolls, trip
from hypothesis import given
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import cards, srd, strategies
from hexjourney import events as ev

ALL = ["Born Navigator", "Geography lore", "Animal lore", "Plant lore"]
ROW = "2C QD 5S 7H 9C JD 4S KH"


@pytest.mark.parametrize(
    ("row", "direction", "hours", "camp"),
    [
        ("KS 2C 4D 5S 7H 9C JD QH", "rising", [1], "comfortable"),
        ("3C JH JS JD QC KD AS AH", "rising", [], "both"),
        ("2C 5H 9S 5D 6C 7D 8S 10H", "rising", [3, 4], "ordinary"),
        ("2C 5H * 5D 6C 7D 8S *", "rising", [], None),
        ("2C 3D 6H 5S 8C 9D 10S JH", "rising", [4], "comfortable"),
        ("AS QD 10C 9H 7S 6D 4C 3H", "falling", [], "safe"),
        (ROW, "rising", [2, 7], "comfortable"),
        ("5C 9D 5H", "rising", [3], "safe"),
    ],
)
def test_the_worked_rows(row, direction, hours, camp):
    result = cards.Game(row).resolve()
    assert (result.direction, [c.hour for c in result.challenges], result.campsite) == (
        direction,
        hours,
        camp,
    )
    assert cards.challenges(cards.parse_row(row)) == result.challenges


def brute_force(row, direction, touch):
    suited = [i for i, card in enumerate(row) if card.suit]

    def in_order(a, b):
        if row[a].rank == row[b].rank:
            return not touch or all(card.rank in (0, row[a].rank) for card in row[a:b])
        return (row[a].rank < row[b].rank) == (direction == "rising")

    for size in range(len(suited), -1, -1):
        for stay in combinations(suited, size):
            if all(in_order(a, b) for a, b in combinations(stay, 2)):
                return [i + 1 for i in suited if i not in stay]
    raise AssertionError


@given(st.lists(strategies.card_rows(max_size=9), min_size=4, max_size=4), st.booleans())
def test_challenges_agree_with_brute_force(rows, touch):
    rules = hj.Rules(equals_must_touch=touch)
    for row in rows:
        each = {way: brute_force(row, way, touch) for way in ("rising", "falling")}
        for way, hours in [*each.items(), (None, min(each.values(), key=len))]:
            assert [c.hour for c in cards.challenges(row, way, rules)] == hours


def test_the_default_tables():
    kinds = [c.kind for c in cards.challenges("5S 6S AS 4C 3D 2H", "rising")]
    assert [*kinds, cards.challenges("KS 2C 3C")[0].kind] == [
        "terrain",
        "supplies",
        "weather",
        "creatures",
    ]
    camps = [cards.campsite(cards.Card(rank, "clubs")) for rank in range(2, 15)]
    assert camps == ["both", *["safe"] * 3, *["ordinary"] * 5, *["comfortable"] * 3, "both"]
    assert cards.Game("2C *").resolve(camp="safe").campsite == "safe"
    assert cards.Game("2C 7C").resolve(camp="safe").campsite == "ordinary"
    means = [(a.name, a.swaps, a.moves, a.check) for a in hj.Rules().assets]
    assert means == list(zip(ALL, (1, 1, 0, 0), (1, 0, 1, 1), (0, 1, 1, 1), strict=True))


def test_typing_cards():
    ten = cards.Card(10, "hearts")
    assert cards.parse_row("10h, T♥ t♥\ufe0f JOKER *") == (ten, ten, ten, cards.JOKER, cards.JOKER)
    for bad, message in [
        ("1H", "not a card"),
        ("KX", "not a card"),
        ("", "1 to 24"),
        ("2C " * 25, "1 to 24"),
    ]:
        with refuses(message):
            cards.parse_row(bad)


def test_a_deal_is_from_one_deck_with_two_jokers():
    dice, seen = hj.SeededDice(1), set()
    for _ in range(40):
        row = cards.deal(dice, 24)
        assert len(row) == 24
        assert all(n <= (2 if card == cards.JOKER else 1) for card, n in Counter(row).items())
        seen.update(row)
    assert len(seen) == 53
    assert cards.deal(hj.ScriptedDice([54, 53, 52]), 3) == cards.parse_row("* * AS")
    assert len(cards.deal(dice)) == 8


class TestPlays:
    GAME = cards.Game(ROW, [*ALL[:3], cards.Holding("plant LORE", "Osk", 3)], moves=1, dc=12)

    def test_one_swap_clears_both(self):
        after = self.GAME.swap(2, 7, "born navigator")
        assert after.resolve().challenges == ()
        assert (len(after.assets), after.moves, len(self.GAME.assets)) == (3, 1, 4)

    def test_a_navigators_move(self):
        after = self.GAME.move(2, 7)
        assert (after.row, after.moves) == (cards.parse_row("2C 5S 7H 9C JD 4S QD KH"), 0)
        with refuses("No navigator's move", hj.IllegalPlay):
            after.move(1, 2)

    @pytest.mark.parametrize(("face", "success"), [(9, True), (8, False)])
    def test_a_check_spends_the_asset_either_way(self, face, success):
        after = self.GAME.move(7, 2, "Plant lore", hj.ScriptedDice([face]))
        assert (after.played[-1].success, after.row != self.GAME.row) == (success, success)
        with refuses("already spent", hj.IllegalPlay):
            after.move(1, 2, "Plant lore", hj.RandomDice())

    def test_a_house_rule_can_give_a_failed_asset_back(self):
        game = cards.Game(ROW, ["Plant lore"], dc=12, rules=hj.Rules(failed_check_spends=False))
        assert [
            len(game.move(1, 2, "Plant lore", hj.ScriptedDice([face])).assets) for face in (1, 20)
        ] == [1, 0]

    def test_a_map_spares_only_geography_its_check(self):
        game = cards.Game(ROW, [cards.Holding(name, has_map=True) for name in ALL], dc=12)
        assert game.swap(2, 7, "Geography lore").played[0].success
        assert game.check_for(cards.Play("move", 1, 2, "Plant lore")).dc == 12

    @pytest.mark.parametrize(
        ("bad", "message"),
        [
            (("swap", 1, 2, "Plant lore"), "cannot swap"),
            (("move", 1, 2, "Geography lore"), "cannot move"),
            (("swap", 1, 2), "Navigators cannot swap"),
            (("move", 0, 2), "no hour 0"),
            (("move", 1, 9), "no hour 9"),
            (("move", 3, 3), "changes nothing"),
            (("move", 1, 2, "Plant lor"), "Did you mean 'Plant lore'"),
            (("move", 1, 2, "Plant lore"), "needs a check"),
        ],
    )
    def test_an_illegal_play(self, bad, message):
        with refuses(message, hj.IllegalPlay):
            self.GAME.play(cards.Play(*bad))

    def test_legal_plays(self):
        plays = self.GAME.legal_plays()
        assert len(set(plays)) == 2 * 28 + 4 * 56
        assert all(self.GAME.play(it, hj.ScriptedDice([20])).row != self.GAME.row for it in plays)
        assert cards.Game("2C", ALL).legal_plays() == cards.Game(ROW).legal_plays() == ()
        with refuses("repeat"):
            cards.Game(ROW, ["Plant lore", "plant lore"])


def follow(game, hint):
    for it in hint.plays:
        game = game.play(it, hj.ScriptedDice([20]))
    result = game.resolve(hint.direction)
    assert (game.row, len(result.challenges), result.campsite) == (
        hint.row,
        hint.challenges,
        hint.campsite,
    )


class TestHint:
    @pytest.mark.parametrize("seed", range(24))
    def test_it_matches_breadth_first_search(self, seed):
        rng = random.Random(seed)
        ranks = rng.choice([range(2, 15), range(2, 6)])
        row = rng.sample(
            [cards.Card(r, s) for r in ranks for s in ("clubs", "hearts", "spades")]
            + [cards.JOKER],
            8,
        )
        kinds = [rng.choice([(1, 0), (0, 1), (1, 1)]) for _ in range(1 + seed % 4)]
        table = [
            cards.Asset(f"A{i}", bool(s), bool(m), check=i % 2 == 0)
            for i, (s, m) in enumerate(kinds)
        ]
        game = cards.Game(row, [a.name for a in table], dc=10, rules=hj.Rules(assets=table))
        hint = cards.hint(game)
        best = breadth_first(
            [card.rank for card in row], *map(kinds.count, [(1, 0), (0, 1), (1, 1)])
        )
        assert (hint.challenges, len(hint.plays), hint.proven) == (*best, True)
        follow(game, hint)

    @given(
        strategies.card_rows(max_size=5),
        st.sampled_from(["safe", "comfortable"]),
        st.integers(0, 1),
    )
    def test_an_aim_comes_first(self, row, aim, moves):
        start = cards.Game(row, ["Born Navigator"], moves)
        games = frontier = [start]
        while frontier:
            frontier = list(
                {
                    (g.row, g.assets, g.moves): g
                    for old in frontier
                    for g in map(old.play, old.legal_plays())
                }.values()
            )
            games = games + frontier

        def score(camp, challenges, plays):
            return camp not in (aim, "both", None), challenges, len(plays)

        best = min(score((r := g.resolve()).campsite, len(r.challenges), g.played) for g in games)
        hint = cards.hint(start, aim)
        assert score(hint.campsite, hint.challenges, hint.plays) == best
        follow(start, hint)

    def test_sure_means_are_spent_first(self):
        assert [p.asset for p in cards.hint(cards.Game(ROW, ALL[::-1], dc=10)).plays] == [
            "Born Navigator"
        ]

    def test_a_long_row_says_when_it_is_not_proven(self):
        game = cards.Game(cards.deal(hj.SeededDice(3), 24), ALL, moves=2, dc=10)
        hint = cards.hint(game)
        assert not hint.proven
        assert hint.challenges <= len(game.resolve().challenges) - 6
        follow(game, hint)


class TestInTheDay:
    def test_cards_replace_navigation_and_challenges_have_a_place(self):
        day = play(trip("mountains swamp swamp", cards=True), deciding(row=ROW))
        assert not rolls(day, "navigation")
        met = [(e.hour, repr(e.card), e.kind, str(e.hex.at)) for e in only(day, ev.Challenged)]
        assert met == [(2, "QD", "supplies", "0201"), (7, "4S", "creatures", "0301")]
        assert day.events[-1] == ev.MadeCamp("comfortable", day.expedition.hex)

    def test_players_spend_assets_and_navigators_moves(self):
        plays = iter([cards.Play("move", 2, 7), cards.Play("move", 6, 2, "Plant lore"), "rising"])
        journey = trip(
            "swamp",
            pace="careful",
            tasks=[hj.Task("Mira", "navigate")],
            cards=True,
            assets=["Plant lore"],
        )
        day = play(journey, lambda d: ROW if d.purpose == "row" else next(plays))
        assert [e.roll.dc for e in rolls(day, "asset")] == [13]
        assert only(day, ev.Ordered) == [
            ev.Ordered(cards.parse_row("2C 4S 5S 7H 9C JD QD KH"), "rising")
        ]
        assert not only(day, ev.Challenged)

    def test_players_choose_the_direction_and_a_jokers_camp(self):
        day = play(
            trip("hills " * 3, cards=True),
            deciding(row="2C 3C 4C 5C 6C 7C 8C *", play="falling", campsite="safe"),
        )
        assert [e.hour for e in only(day, ev.Challenged)] == [2, 3, 4, 5, 6, 7]
        assert only(day, ev.MadeCamp)[0].campsite == "safe"

    @pytest.mark.parametrize(("lands", "sequel"), [("hills", "carry_on"), ("hills " * 4, "camp")])
    def test_hours_not_travelled_have_no_challenge(self, lands, sequel):
        row = "2C 3C 4C AC 2D 7C 8C 9C"
        day = play(
            trip(lands, cards=True), deciding(row=row, after_encounter=sequel), encounter=[20]
        )
        assert [e.hour for e in only(day, ev.Challenged)] == [4]

    def test_a_ship_has_24_cards(self):
        voyage = trip("ocean " * 9, party(vehicles=[srd.GALLEY]), cards=True)
        day = hj.travel_day(voyage, hj.SeededDice(1))
        assert len(only(day, ev.Dealt)[0].row) == 24
        assert all(a.hour < b.hour for a, b in pairwise(only(day, ev.Challenged)))
        assert all(e.hex.at.column == 2 + (e.hour - 1) // 3 for e in only(day, ev.Challenged))
        with refuses("8 cards for 24 hours"):
            play(voyage, deciding(row=ROW))

    def test_a_challenge_falls_where_its_hour_ends(self):
        # Each of these steps takes two hours, and the party arrives as hour 6 ends.
        journey = trip("hills " * 3, ways="road", cards=True)
        day = play(journey, deciding(row="2C AC AD AH 3C 4C 5C 6C"))
        assert [(e.hour, e.hex.at.column) for e in only(day, ev.Challenged)] == [
            (2, 2),
            (3, 3),
            (4, 3),
        ]
        late = play(journey, deciding(row="3C 4C 5C 6C 7C 2C 2D 9C"))
        assert [e.hour for e in only(late, ev.Challenged)] == [6]

    def test_the_days_game_has_the_house_rules_and_no_free_moves(self):
        rules = hj.Rules(suit_kinds=list("abcd"), safe_ranks=[13], comfortable_ranks=[])
        asked = []
        day = play(
            trip("hills " * 3, cards=True, rules=rules),
            lambda d: asked.append(d) or deciding(row=ROW)(d),
        )
        assert (asked[1].about.moves, asked[1].options) == (0, ("rising", "falling"))
        assert only(day, ev.Dealt) == [ev.Dealt(cards.parse_row(ROW))]
        assert [e.kind for e in only(day, ev.Challenged)] == ["b", "d"]
        assert only(day, ev.MadeCamp)[0].campsite == "safe"


def test_the_direction_is_chosen_with_equal_cards_touching():
    # Rising, the three 2s could all stay if they did not have to touch.
    assert cards.Game("2C 9D 2D 8D 2H").resolve().direction == "falling"
    assert cards.Game("9C 2D 9D 3D 9H").resolve().direction == "rising"


def test_a_play_is_recorded_under_its_assets_own_name():
    game = cards.Game(ROW, ["geography lore"], dc=5).swap(
        2, 7, "GEOGRAPHY LORE", hj.ScriptedDice([5])
    )
    assert game.played == (ev.Played(cards.Play("swap", 2, 7, "Geography lore"), True, game.row),)
    with refuses("Plant lore is not in hand", hj.IllegalPlay):
        game.move(1, 2, "Plant lore")
    assert len(cards.deal(hj.SeededDice(1), 1)) == 1
