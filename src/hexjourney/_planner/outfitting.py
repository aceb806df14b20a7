"""Outfitting a party for its route."""

from collections.abc import Mapping

from attrs import evolve

from hexjourney._model.checks import EMPTY, whole
from hexjourney._model.effect import Mark
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._odds.method import Question
from hexjourney._odds.planned_route import as_planned
from hexjourney._odds.stock import Advice, Goal, advise, bill_for
from hexjourney._planner.itinerary import itinerary
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.provisions import Bill
from hexjourney._play.expedition.status import Status

_CONFIDENCE = 0.95
_ANY_END = (Status.ARRIVED, Status.HALTED, Status.COLLAPSED)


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
    world: HexMap | None = None,
) -> tuple[Expedition, Bill]:
    """Buy provisions for a route, and return the new expedition and its bill.

    It buys food for the days of the itinerary, with no allowance for getting lost. If a house rule
    acts during the day, as weather does, it buys what `provisions_for` advises at 95% confidence
    instead. Food is sold in whole weeks, and the expedition gets all that it paid for.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> route = hj.Route.from_terrains(["grassland"] * 6)
    >>> trip, bill = hj.outfit(party, route, spare_days=2)
    >>> print(bill.days, trip.provision_days, bill.cost_gp)
    5 7 15

    Args:
        party: Who travels.
        route: Where they go.
        spare_days: Extra days of food to buy.
        standard: As for `provisions`.
        rules: The rules in force.
        stealth: As for `Expedition`.
        pace: As for `Expedition`.
        marks: As for `Expedition`.
        world: The GM's map, as for `forecast`. Without it, a lost party is assumed not to drift.

    Raises:
        HexjourneyError: The party cannot travel the route, or the house rules never let it arrive.
    """
    trip = Expedition(party, route, rules=rules, stealth=stealth, pace=pace, marks=marks)
    whole(spare_days, "spare_days")
    days, runs = _advice(trip, world) if _has_surprises(trip) else _planned(trip, world)
    if days is None:
        raise HexjourneyError(
            "The house rules or the map never let the party arrive, with the marks as they stand. "
            "Build the Expedition yourself, and see forecast() for what stops it."
        )
    bill = bill_for(trip, days + spare_days if rules.meals else 0, runs, standard)
    return evolve(trip, provision_days=bill.travel_weeks * rules.days_per_week), bill


def _has_surprises(trip: Expedition) -> bool:
    """Whether any house rule acts during the day, which an itinerary does not allow for."""
    return trip._profile.house != trip._profile.house.questions()


def _planned(trip: Expedition, world: HexMap | None) -> Advice:
    planned = as_planned(trip, world)
    stops, steps = itinerary(planned), trip.route.steps
    arrives = not steps or (stops and stops[-1].position == steps)
    barred = planned._profile.first_barred(planned.route, planned.position) is not None
    return Advice(len(stops) if arrives and not barred else None)


def _advice(trip: Expedition, world: HexMap | None) -> Advice:
    """Where too many journeys stop short, the food need only last until they do."""
    for goal in (Goal(_CONFIDENCE), Goal(_CONFIDENCE, _ANY_END)):
        advice = advise(Question(trip, world, drifts=world is not None), goal)
        if advice.days is not None:
            break
    return advice
