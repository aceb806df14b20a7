"""Outfitting a party for its route."""

from collections.abc import Mapping

from attrs import evolve, frozen

from hexjourney._model.checks import EMPTY, listing, whole
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.effect import Mark
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._planner.itinerary import itinerary
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.profile import passive_survival
from hexjourney._play.expedition.provisions import Bill, provisions


def outfit(
    party: Party,
    route: Route,
    *,
    spare_days: int = 0,
    standard: bool = False,
    rules: Rules = STANDARD,
    stealth: bool = False,
    pace: Pace | None = None,
    marks: Mapping[str, Mark] = EMPTY,
) -> tuple[Expedition, Bill]:
    """Buy provisions for the itinerary and `spare_days` more. Gives the expedition and its bill.

    Provisions come in whole weeks, and the expedition gets all that it paid for.
    To allow for getting lost, see `provisions_for`.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> route = hj.Route.from_terrains(["grassland"] * 6)
    >>> trip, bill = hj.outfit(party, route, spare_days=2)
    >>> print(bill.days, trip.provision_days, bill.cost_gp)
    5 7 15

    Raises:
        HexjourneyError: The party cannot travel the route, or the house rules never let it arrive.
    """
    trip = Expedition(party, route, rules=rules, stealth=stealth, pace=pace, marks=marks)
    stops = itinerary(trip)
    if route.steps and not (stops and stops[-1].position == route.steps):
        raise HexjourneyError(
            "The house rules never let the party arrive, with the marks as they stand. "
            "Build the Expedition yourself, and ask provisions_for."
        )
    days = len(stops) + whole(spare_days, "spare_days")
    bill = provisions(party, days, standard=standard, rules=rules)
    return evolve(trip, provision_days=bill.travel_weeks * rules.days_per_week), bill


@frozen(repr=False)
class Living:
    """Whether a party can live off the land. It is true when it can.

    Attributes:
        small_team: Whether it is few enough to try.
        passive: The leader's passive Survival.
        short: The hexes entered whose Forage DC is higher.
    """

    small_team: bool
    passive: int
    short: tuple[Hex, ...]

    def __bool__(self) -> bool:
        return self.small_team and not self.short

    def __repr__(self) -> str:
        return f"<Living: {self}>"

    def __str__(self) -> str:
        if not self.small_team:
            return "Only a small team can live off the land."
        if self.short:
            return f"Passive Survival {self.passive} falls short in {listing(self.short)}."
        return f"Passive Survival {self.passive} meets every Forage DC."


def live_off_the_land(party: Party, route: Route, *, rules: Rules = STANDARD) -> Living:
    """Say whether a route needs no provisions, and if it does, which hexes are why.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3, survival=2)])
    >>> bool(hj.live_off_the_land(party, hj.Route.from_terrains(["urban", "grassland"])))
    True
    >>> bool(hj.live_off_the_land(party, hj.Route.from_terrains(["urban", "desert"])))
    False

    Raises:
        HexjourneyError: The party cannot travel the route.
    """
    profile = Expedition(party, route, rules=rules)._profile
    entered = zip(route.hexes[1:], route.terrains[1:], strict=True)
    short = {
        at: None for at, land in entered if isinstance(profile.checks_in(land).forage.plain, Roll)
    }
    return Living(profile.small_team, passive_survival(party.lead, rules=rules), tuple(short))
