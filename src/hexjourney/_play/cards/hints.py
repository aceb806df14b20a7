"""The best plays for a row of cards, by branch and bound.

Two facts keep the search small. Any series of plays can be reordered so that its swaps come
first. And if equal cards are let stand apart, a move clears one challenge at most and a swap
two, which gives a floor that is cheap to find.
"""

from bisect import bisect_right
from itertools import combinations, permutations
from typing import Literal

from attrs import frozen

from hexjourney._model.checks import instance, one_of
from hexjourney._model.deck import Campsite, Card, Direction, Play, PlayKind
from hexjourney._play.cards.game import Game, needs_check, rearranged
from hexjourney._play.cards.order import campsite, climbing, staying

Aim = Literal["safe", "comfortable"]
"""The campsite that a hint should try for."""
Ranks = tuple[int, ...]
Shift = tuple[PlayKind, int, int]

# Rows looked at before settling for the best so far. Short rows with few plays have no limit.
_EFFORT = 40_000


@frozen
class Hint:
    """The best plays that `hint` found, assuming that every check succeeds.

    Attributes:
        plays: The shortest sequence of plays that gives this result.
        row: The row after them.
        direction: The order to choose.
        challenges: How many challenges are left.
        campsite: The campsite, or `None` if a joker lets the players choose.
        proven: `False` if the search was cut short and something better may exist.
    """

    plays: tuple[Play, ...]
    row: tuple[Card, ...]
    direction: Direction
    challenges: int
    campsite: Campsite | None
    proven: bool


def hint(game: Game, aim: Aim | None = None) -> Hint:
    """Find the plays that leave the fewest challenges, using the assets and moves in hand.

    If you pass an `aim`, getting that campsite takes priority whenever it is possible.

    >>> from hexjourney import cards
    >>> game = cards.Game("2C 5D KH 7S 9C", assets=["Born Navigator"])
    >>> cards.hint(game).row
    (2C, 5D, 7S, 9C, KH)

    Raises:
        HexjourneyError: `aim` is not `"safe"` or `"comfortable"`.
    """
    rules = instance(game, "game", Game).rules
    camps = (None, "both", one_of(aim, "aim", Aim)) if aim is not None else ()
    wanted = {card.rank for card in game.row if campsite(card, rules) in camps}
    means = _means(game)
    search = _Search(game, means, wanted)
    row, plays = game.row, []
    kinds = [kind for kind, _, _ in search.shifts]
    for (kind, source, target), asset in zip(search.shifts, _payers(kinds, means), strict=True):
        plays.append(Play(kind, source + 1, target + 1, asset))
        row = rearranged(row, kind, source, target)
    left = search.best[1]
    return Hint(tuple(plays), row, search.direction, left, campsite(row[-1], rules), search.proven)


Means = list[tuple[str | None, bool, bool]]
"""What can pay for a play, and whether it swaps and moves. Those that cannot fail come first."""


def _means(game: Game) -> Means:
    held = sorted(game.assets, key=lambda holding: needs_check(holding, game.rules))
    assets = [game.rules.asset(holding.asset) for holding in held]
    navigators: Means = [(None, False, True)] * min(game.moves, len(game.row))
    return navigators + [(a.name, a.swaps, a.moves) for a in assets if a.swaps or a.moves]


def _payers(kinds: list[PlayKind], means: Means) -> list[str | None]:
    """For each play, the surest means that leaves enough for the rest."""
    means, payers = list(means), []
    for i, kind in enumerate(kinds):
        for index, (name, swaps, moves) in enumerate(means):
            rest = means[:index] + means[index + 1 :]
            enough = kinds[i + 1 :].count("swap") <= sum(m[1] for m in rest)
            enough &= kinds[i + 1 :].count("move") <= sum(m[2] for m in rest)
            if enough and (swaps if kind == "swap" else moves):
                payers.append(name)
                means = rest
                break
    return payers


def _floor(ranks: Ranks) -> int:
    """The challenges in a row if equal cards need not touch."""
    tails: list[int] = []
    out = 0
    for rank in ranks:
        if rank:
            place = bisect_right(tails, rank)
            if place == len(tails):
                tails.append(rank)
            else:
                tails[place] = rank
                out += 1
    return out


class _Search:
    def __init__(self, game: Game, means: Means, wanted: set[int]) -> None:
        size = len(game.row)
        self.touch, self.wanted, self.plays = game.rules.equals_must_touch, wanted, len(means)
        self.swaps: list[Shift] = [("swap", a, b) for a, b in combinations(range(size), 2)]
        self.moves: list[Shift] = [
            ("move", a, b) for a, b in permutations(range(size), 2) if a != b + 1
        ]
        self.limited = size > 8 or len(means) > 4
        self.proven = True
        # Whether the aim is missed, then challenges, then plays.
        self.best = (True, size + 1, 0)
        self.shifts: tuple[Shift, ...] = ()
        self.direction: Direction = "rising"
        ways: list[Direction] = ["rising", "falling"]
        starts = [(way, climbing(game.row, way)) for way in ways]
        for way, ranks in starts:
            self.trying = way
            self._score(ranks, ())
        for way, ranks in sorted(starts, key=lambda start: _floor(start[1])):
            self.trying, self.effort = way, _EFFORT // 2
            self.seen: set[tuple[Ranks, int, int]] = set()
            # A last card that is not the row's highest leaves a challenge, whatever is played.
            top = max((rank for rank in ranks if rank), default=0)
            self.least = int(bool(wanted) and not wanted & {0, abs(top)})
            swaps, moves = sum(m[1] for m in means), sum(m[2] for m in means)
            self._explore(ranks, _floor(ranks), (), swaps, moves)

    def _misses(self, ranks: Ranks) -> bool:
        return bool(self.wanted) and abs(ranks[-1]) not in self.wanted

    def _score(self, ranks: Ranks, shifts: tuple[Shift, ...]) -> None:
        left = len(ranks) - ranks.count(0) - len(staying(ranks, self.touch))
        if (score := (self._misses(ranks), left, len(shifts))) < self.best:
            self.best, self.shifts, self.direction = score, shifts, self.trying

    def _promising(self, floor: int, made: int, swaps: int, moves: int) -> bool:
        """Whether at least one more play could beat the best so far."""
        more = min(self.plays - made, swaps + moves)
        if not more:
            return False
        missed, left, plays = self.best
        if missed or max(floor - more - min(more, swaps), self.least) < left:
            return True
        fewer = min(more, plays - 1 - made)
        return fewer > 0 and max(floor - fewer - min(fewer, swaps), self.least) <= left

    def _explore(
        self, ranks: Ranks, floor: int, shifts: tuple[Shift, ...], swaps: int, moves: int
    ) -> None:
        made = len(shifts)
        if not self._promising(floor, made, swaps, moves) or (ranks, swaps, moves) in self.seen:
            return
        if self.limited and self.effort <= 0:
            self.proven = False
            return
        self.seen.add((ranks, swaps, moves))
        options = (self.swaps if swaps else []) + (self.moves if moves else [])
        self.effort -= len(options)
        children = []
        for shift in options:
            after = rearranged(ranks, *shift)
            after_floor, misses = _floor(after), self._misses(after)
            if (misses, after_floor, made + 1) < self.best:
                self._score(after, (*shifts, shift))
            children.append((after_floor + misses, shift[0] == "move", after_floor, after, shift))
        if made + 1 < self.plays:
            for _, is_move, after_floor, after, shift in sorted(children):
                means = (0, moves - 1) if is_move else (swaps - 1, moves)
                self._explore(after, after_floor, (*shifts, shift), *means)
