"""One day's card game, as an immutable value."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeVar

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    COUNT,
    DC,
    each_is,
    field_is,
    instance,
    listing,
    one_of,
    to_tuple,
)
from hexjourney._model.deck import (
    Campsite,
    Card,
    Direction,
    Holding,
    Play,
    PlayKind,
    to_holdings,
    to_row,
)
from hexjourney._model.dice.dice import Dice, ScriptedDice
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HexjourneyError, IllegalPlay
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._play.cards.order import Challenge, better_direction, campsite, challenges
from hexjourney._play.events import Played
from hexjourney._play.resolver import Resolver

T = TypeVar("T")


@frozen
class Resolution:
    """The outcome of a row of cards.

    Attributes:
        direction: The order that the row was checked against.
        challenges: The cards that are out of that order.
        campsite: The campsite that the last card gives, or `None` if a joker lets the players
            choose.
    """

    direction: Direction
    challenges: tuple[Challenge, ...]
    campsite: Campsite | None


def check_holdings(assets: Sequence[Holding], rules: Rules) -> None:
    names = [rules.asset(held.asset).name for held in assets]
    if len(set(names)) < len(names):
        raise HexjourneyError(
            f"The assets {listing(names)} have a repeat, but each is used once a day. List it once."
        )


def rearranged(row: tuple[T, ...], kind: PlayKind, source: int, target: int) -> tuple[T, ...]:
    """A row after a swap or a move between two places, counted from 0."""
    cards = list(row)
    if kind == "swap":
        cards[source], cards[target] = cards[target], cards[source]
    else:
        cards.insert(target, cards.pop(source))
    return tuple(cards)


@frozen(repr=False)
class Game:
    """A row of cards, with the assets and moves left to sort it. Each play returns a new game.

    Attributes:
        row: The cards, or text for `parse_row`.
        assets: The assets not yet spent, as names or as `Holding`s.
        moves: The navigators' moves not yet spent.
        dc: The terrain's Navigation DC, for assets that need a check.
        rules: The rules in force.
        played: The plays tried so far, each with its `.success`.
    """

    row: tuple[Card, ...] = field(converter=to_row)
    assets: tuple[Holding, ...] = field(default=(), converter=to_holdings)
    moves: int = field(default=0, validator=COUNT)
    dc: int | None = field(default=None, validator=optional(DC))
    rules: Rules = field(default=STANDARD, validator=field_is(instance, Rules))
    played: tuple[Played, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Played)
    )

    def __attrs_post_init__(self) -> None:
        check_holdings(self.assets, self.rules)

    def legal_plays(self) -> tuple[Play, ...]:
        """Return every play that can be tried now."""
        hours = range(1, len(self.row) + 1)
        return tuple(
            Play(kind, a, b, asset)
            for kind, asset in self._means()
            for a, b in (combinations(hours, 2) if kind == "swap" else permutations(hours, 2))
        )

    def _means(self) -> Iterator[tuple[PlayKind, str | None]]:
        """Each kind of play that can be paid for, with the asset that pays."""
        if self.moves:
            yield "move", None
        for asset in (self.rules.asset(held.asset) for held in self.assets):
            if asset.swaps:
                yield "swap", asset.name
            if asset.moves:
                yield "move", asset.name

    def swap(self, hour: int, other: int, asset: str, dice: Dice | None = None) -> "Game":
        """Swap the cards at two hours. An asset with a check needs `dice`."""
        return self.play(Play("swap", hour, other, asset), dice)

    def move(
        self, hour: int, to: int, asset: str | None = None, dice: Dice | None = None
    ) -> "Game":
        """Move a card so that it lands on hour `to`. With no asset, spend a navigator's move."""
        return self.play(Play("move", hour, to, asset), dice)

    def play(self, play: Play, dice: Dice | None = None) -> "Game":
        """Try a play, such as one of `legal_plays`.

        Raises:
            IllegalPlay: The play is not allowed. The message says why, and nothing is spent.
        """
        if self.check_for(play) and dice is None:
            raise IllegalPlay(f"{play.asset} needs a check. Pass dice=, or use begin_play.")
        return attempt(Resolver(dice or ScriptedDice()), self, play)

    def check_for(self, play: Play) -> Roll | None:
        """Return the check that a legal play needs, or `None` if it needs none."""
        held = self._pays_for(instance(play, "play", Play))
        if held is None or not needs_check(held, self.rules):
            return None
        if self.dc is None:
            raise IllegalPlay(
                f"{play.asset} needs a check. Give the Game dc=, the terrain's Navigation DC."
            )
        return Roll("asset", held.who, modifier=held.modifier, dc=self.dc)

    def _pays_for(self, play: Play) -> Holding | None:
        for hour in (play.hour, play.to):
            if not 1 <= hour <= len(self.row):
                raise IllegalPlay(f"There is no hour {hour}. Choose from 1 to {len(self.row)}.")
        if play.hour == play.to:
            raise IllegalPlay(f"Both hours are {play.hour}, which changes nothing. Give two.")
        if play.asset is None:
            if play.kind == "swap" or not self.moves:
                cause = "Navigators cannot swap" if self.moves else "No navigator's move is left"
                raise IllegalPlay(f"{cause}. Name an asset for the {play.kind}.")
            return None
        try:
            asset = self.rules.asset(play.asset)
        except HexjourneyError as error:
            raise IllegalPlay(str(error)) from None
        held = next((h for h in self.assets if self.rules.asset(h.asset) == asset), None)
        if held is None:
            spent = any(done.play.asset == asset.name for done in self.played)
            left = listing(other.asset for other in self.assets) or "none"
            cause = "is already spent today" if spent else "is not in hand"
            raise IllegalPlay(f"{asset.name} {cause}. Assets left: {left}.")
        if not (asset.swaps if play.kind == "swap" else asset.moves):
            raise IllegalPlay(f"{asset.name} cannot {play.kind} a card. Use another asset.")
        return held

    def resolve(
        self, direction: Direction | None = None, camp: Campsite | None = None
    ) -> Resolution:
        """Return the challenges and the campsite. If a joker is last, `camp` chooses the site."""
        direction = direction or better_direction(self.row, self.rules)
        chosen = camp and one_of(camp, "camp", Campsite)
        return Resolution(
            direction,
            challenges(self.row, direction, self.rules),
            campsite(self.row[-1], self.rules) or chosen,
        )

    def __repr__(self) -> str:
        means = f"{len(self.assets)} assets, {self.moves} moves"
        return f"<Game {' '.join(map(repr, self.row))}: {means}>"


def needs_check(held: Holding, rules: Rules) -> bool:
    asset = rules.asset(held.asset)
    return asset.check and not (asset.map_instead and held.has_map)


def attempt(
    resolver: Resolver, game: Game, play: Play, passes: Callable[[Roll], object] | None = None
) -> Game:
    """Spend what pays for a play, and make it if its check succeeds."""
    held, check = game._pays_for(play), game.check_for(play)
    success = check is None or bool((passes or resolver.check)(check))
    row = rearranged(game.row, play.kind, play.hour - 1, play.to - 1) if success else game.row
    asset = game.rules.asset(held.asset).name if held else None
    played = Played(evolve(play, asset=asset), success, row)
    resolver.log(played)
    kept = not success and not game.rules.failed_check_spends
    return evolve(
        game,
        row=row,
        assets=[other for other in game.assets if kept or other is not held],
        moves=game.moves - (held is None),
        played=(*game.played, played),
    )
