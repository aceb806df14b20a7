"""The itinerary, and outfitting a party for it."""

from fractions import Fraction

from attrs import evolve, frozen

from hexjourney._model.checks import MOST, instance, listing, whole
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.values import figure
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.route import Route
from hexjourney._odds.tables import SureTable
from hexjourney._play.expedition import Expedition
from hexjourney._play.legs import passive_survival
from hexjourney._play.march import March, split_position
from hexjourney._play.pace import Pace
from hexjourney._play.provisions import Bill, provisions


@frozen(repr=False)
class Stop:
    """Where a day is expected to end, and how many steps that day covers."""

    day: int
    hex: Hex
    position: Fraction
    steps: Fraction

    def __repr__(self) -> str:
        return f"<Stop on day {self.day} at {self.hex.at}>"

    def __str__(self) -> str:
        return f"Day {self.day}: {self.hex}, step {figure(self.position)} (+{figure(self.steps)})"


def itinerary(expedition: Expedition) -> tuple[Stop, ...]:
    """One stop for each day still to come, if no roll fails.

    It starts from the real position, so for a lost party it is for the GM alone.
    """
    trip = instance(expedition, "expedition", Expedition)
    going, route, position = trip._going, trip.route, trip.position
    table, stops = SureTable(), list[Stop]()
    step, done = split_position(going, route, position)
    ticks = sum(going.leg_of(route, i).ticks for i in range(step, route.steps)) - done
    if ticks > MOST // 2 * going.day_ticks:
        raise HexjourneyError(
            f"The journey would take over {MOST // 2:,} days. Check the pace and hex_miles."
        )
    while step < route.steps:
        march = March(table, going, route, step, done, lost=False)
        march.finish()
        step, done, dusk = march.step, march.done, march.position
        stops.append(Stop(trip.day + len(stops) + 1, march.hex, dusk, dusk - position))
        position = dusk
    return tuple(stops)


def outfit(
    party: Party,
    route: Route,
    *,
    spare_days: int = 0,
    standard: bool = False,
    rules: Rules = STANDARD,
    stealth: bool = False,
    pace: Pace | None = None,
) -> tuple[Expedition, Bill]:
    """Buy provisions for the itinerary and `spare_days` more. Gives the expedition and its bill.

    Provisions come in whole weeks, and the expedition gets all that it paid for.
    To allow for getting lost, see `provisions_for`.
    """
    trip = Expedition(party, route, rules=rules, stealth=stealth, pace=pace)
    days = len(itinerary(trip)) + whole(spare_days, "spare_days")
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
    """Say whether a route needs no provisions, and if it does, which hexes are why."""
    going = Expedition(party, route, rules=rules)._going
    entered = zip(route.hexes[1:], route.terrains[1:], strict=True)
    short = {place: None for place, land in entered if isinstance(going.country(land).forage, Roll)}
    return Living(going.small_team, passive_survival(party.lead, rules=rules), tuple(short))
