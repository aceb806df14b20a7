"""Living off the land."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from hexjourney._model.checks import EMPTY, listing
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.effect import Mark
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._odds.forecast import odds_of
from hexjourney._odds.method import Question
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.profile import passive_survival
from hexjourney._play.house_rules.questions import leader_passes
from hexjourney._play.resolver import SilentResolver


@frozen(repr=False)
class Living:
    """The result of `live_off_the_land`. It is truthy if the party needs no provisions.

    Attributes:
        small_team: Whether the party is small enough to forage.
        passive: The leader's passive Survival.
        short: The hexes on the route where passive Survival falls short, so the leader must roll.
        hungry: The chance of going hungry anyway, such as in bad weather under house rules.
        foraging: Whether the rules include the leader's forage check. If not, only `hungry`
            matters.
    """

    small_team: bool
    passive: int
    short: tuple[Hex, ...]
    hungry: float = 0.0
    foraging: bool = True

    def __bool__(self) -> bool:
        return (self.small_team or not self.foraging) and not self.short and not self.hungry

    def __repr__(self) -> str:
        return f"<Living: {self}>"

    def __str__(self) -> str:
        if self.foraging and not self.small_team:
            return "Only a small team can live off the land."
        if self.short:
            return f"Passive Survival {self.passive} falls short in {listing(self.short)}."
        if self.hungry:
            return f"With no provisions, the chance of going hungry is {self.hungry * 100:.3g}%."
        if not self.foraging:
            return "The party needs no provisions."
        return f"Passive Survival {self.passive} meets every Forage DC."


def live_off_the_land(
    party: Party, route: Route, *, rules: Rules = STANDARD, marks: Mapping[str, Mark] = EMPTY
) -> Living:
    """Work out whether a party can travel a route without provisions, and if not, why.

    Under house rules, the answer is yes only if the forecast shows no chance of hunger. `marks` are
    the marks that the expedition would start with, such as the season.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3, survival=2)])
    >>> bool(hj.live_off_the_land(party, hj.Route.from_terrains(["urban", "grassland"])))
    True
    >>> bool(hj.live_off_the_land(party, hj.Route.from_terrains(["urban", "desert"])))
    False

    Raises:
        HexjourneyError: The party cannot travel the route.
    """
    trip = Expedition(party, route, rules=rules, marks=marks)
    foraging, small_team = rules.foraging and rules.meals, trip._profile.small_team
    short = tuple(dict.fromkeys(_needing_a_roll(trip))) if foraging else ()
    in_doubt = bool(rules.house) and small_team and not short if foraging else rules.meals
    hungry = float(odds_of(Question(trip, drifts=False)).hungry) if in_doubt else 0.0
    return Living(small_team, passive_survival(party.lead, rules=rules), short, hungry, foraging)


class _UnluckyResolver(SilentResolver):
    def check(self, request: Roll) -> bool:
        return False


def _needing_a_roll(trip: Expedition) -> Iterator[Hex]:
    today = Today(_UnluckyResolver(), trip)
    today.journey.next_day()
    for step, place in enumerate(trip.route.hexes[1:]):
        today.journey.stand_at(step)
        if not leader_passes(
            today, today.journey.leg_ahead().surroundings.checks.forage, of_step=True
        ):
            yield place
