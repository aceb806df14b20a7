"""The bill and the load of provisions."""

import math
from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve, frozen

from hexjourney._model.checks import Number, amount, instance, printable
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.values import columns, counted, figure

_OFF_THE_GROUND = {"flying": "fly", "swimming": "swim"}


@frozen(repr=False)
class Bill:
    """What provisions cost and weigh. Amounts are exact. Print it to see the working.

    Attributes:
        days: The days asked for, rounded up.
        travel_weeks: Those days in whole weeks.
        muster_weeks: The weeks of preparation before leaving.
        weeks_billed: The weeks paid for.
        troop_gp: The cost of the creatures.
        ship_gp: The cost of crewed vehicles.
        cost_gp: The whole bill.
        person_weeks: The load, with animal feed.
        weight_lb: Its weight.
        loose_gp: The price of that load as loose rations. It is not included in `cost_gp`.
        capacity: The person-weeks that the party can carry.
        shortfall: The person-weeks of the load that the party cannot carry.
        pack_animals_needed: How many more pack animals would carry the shortfall and their own
            feed. It is 0 if they would slow the party.
        wagons_needed: How many more wagons would carry it instead. It is 0 if they would slow the
            party.
        working: A label and an explanation for each figure.
        bearers_needed: For a party that flies or swims, how many more flying or swimming pack
            animals would carry it.
    """

    days: int
    travel_weeks: int
    muster_weeks: int
    weeks_billed: int
    troop_gp: Fraction
    ship_gp: Fraction
    cost_gp: Fraction
    person_weeks: int
    weight_lb: int
    loose_gp: Fraction
    capacity: Fraction
    shortfall: Fraction
    pack_animals_needed: int
    wagons_needed: int
    working: tuple[tuple[str, str], ...]
    bearers_needed: int = 0

    def __attrs_post_init__(self) -> None:
        for row in self.working:
            for words in row:
                printable(words, "Bill.working")

    def __repr__(self) -> str:
        return f"<Bill: {figure(self.cost_gp)} gp, {self.weight_lb:,} lb>"

    def __str__(self) -> str:
        return columns(list(self.working))


def provisions(
    party: Party, days: Number, *, standard: bool = False, rules: Rules = STANDARD
) -> Bill:
    """Return the cost and weight of provisions for a given number of days.

    With `standard=True`, a small team spends time mustering as a standard expedition does. Larger
    parties always muster.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> bill = hj.provisions(party, days=10)
    >>> print(bill.travel_weeks, bill.cost_gp, bill.weight_lb)
    2 30 140

    Raises:
        HexjourneyError: `days` is negative, or not a number.
    """
    instance(party, "party", Party)
    instance(rules, "rules", Rules)
    days = math.ceil(amount(days, "days"))
    weeks = math.ceil(Fraction(days, rules.days_per_week))
    musters = instance(standard, "standard", bool) or not party.is_small_team(rules)
    muster = rules.muster_weeks if musters else 0
    billed = weeks + (muster if rules.bill_muster else 0)

    troops = rules.troop_gp * party.total_cr(rules) * billed
    ships = rules.hull_gp * _hull(party) * billed
    has_animals = party.creatures > party.people
    feed_gp = (troops + ships) * rules.feed if has_animals and rules.bill_feed else 0

    with_feed = math.ceil(party.people * weeks * (1 + rules.feed))
    load = with_feed if has_animals else party.people * weeks
    capacity = sum((carried for _, carried in _carriers(party, rules)), Fraction(0))
    short = max(load - capacity, Fraction(0))
    # The first pack animal brings the feed with it.
    animals = math.ceil((with_feed - capacity) / rules.pack_animal_load) if short else 0

    keeps_up = party.carrier not in _OFF_THE_GROUND
    hauls = keeps_up and party.carrier != "mounted"

    bill = Bill(
        days=days,
        travel_weeks=weeks,
        muster_weeks=muster,
        weeks_billed=billed,
        troop_gp=troops,
        ship_gp=ships,
        cost_gp=troops + ships + feed_gp,
        person_weeks=load,
        weight_lb=load * rules.person_week_lb,
        loose_gp=load * rules.person_week_gp,
        capacity=capacity,
        shortfall=short,
        pack_animals_needed=animals if keeps_up else 0,
        wagons_needed=math.ceil(short / rules.wagon_load) if hauls else 0,
        bearers_needed=0 if keeps_up else animals,
        working=(),
    )
    return evolve(
        bill, working=(*_cost_lines(bill, party, rules), *_load_lines(bill, party, rules))
    )


def _cost_lines(bill: Bill, party: Party, rules: Rules) -> Iterator[tuple[str, str]]:
    time = f"{counted(bill.days, 'day')} = {counted(bill.travel_weeks, 'week')}"
    mustering = f", and {bill.muster_weeks} to muster: {bill.weeks_billed} billed"
    yield "Time", time + mustering if bill.muster_weeks else time
    paid, total_cr = counted(bill.weeks_billed, "week"), figure(party.total_cr(rules))
    yield "Troops", f"{_gp(rules.troop_gp)} x CR {total_cr} x {paid} = {_gp(bill.troop_gp)}"
    if bill.ship_gp:
        yield "Ships", f"{_gp(rules.hull_gp)} x {_hull(party):,} HP x {paid} = {_gp(bill.ship_gp)}"
    if feed := bill.cost_gp - bill.troop_gp - bill.ship_gp:
        yield "Feed", f"{rules.feed} x {_gp(bill.cost_gp - feed)} = {_gp(feed)}"
    yield "Bill", _gp(bill.cost_gp)
    if rules.game:
        yield (
            "Note",
            f"Prices and weights are the standard rules' figures, not those of {rules.game}.",
        )


def _load_lines(bill: Bill, party: Party, rules: Rules) -> Iterator[tuple[str, str]]:
    eaten = f"{counted(party.people, 'person', 'people')} x {counted(bill.travel_weeks, 'week')}"
    if feed := bill.person_weeks - party.people * bill.travel_weeks:
        eaten += f" + {feed} for feed"
    load = f"{counted(bill.person_weeks, 'person-week')}, {bill.weight_lb:,} lb"
    yield "Load", f"{eaten} = {load} ({_gp(bill.loose_gp)} if bought loose)"
    carrying = " + ".join(f"{figure(load)} ({name})" for name, load in _carriers(party, rules))
    yield "Capacity", f"{counted(bill.capacity, 'person-week')}{carrying and ' = '}{carrying}"
    if bill.shortfall:
        yield "Short by", f"{counted(bill.shortfall, 'person-week')}: add {_remedy(bill, party)}"


def _remedy(bill: Bill, party: Party) -> str:
    if bill.bearers_needed:
        able = counted(bill.bearers_needed, f"{party.carrier} bearer")
        return f"{able} (role 'pack_animal', with a {_OFF_THE_GROUND[party.carrier]} speed)"
    wagons = f" or {counted(bill.wagons_needed, 'wagon')}" if bill.wagons_needed else ""
    return counted(bill.pack_animals_needed, "pack animal") + wagons


def _hull(party: Party) -> int:
    return sum(vehicle.hp * vehicle.count for vehicle in party.vehicles if vehicle.crewed)


def _gp(cost: Fraction | int) -> str:
    return f"{figure(cost)} gp"


def _carriers(party: Party, rules: Rules) -> list[tuple[str, Fraction]]:
    """What carries provisions, and how many person-weeks. Ridden mounts carry none."""
    return [
        (f"{unit.name} x{unit.count}", Fraction(unit.count * rules.pack_animal_load))
        for unit in party.units
        if unit.role == "pack_animal"
    ] + [
        (
            f"{v.name} x{v.count}" if v.count > 1 else v.name,
            v.count * (v.cargo_tons * rules.ton_load if v.crewed else Fraction(rules.wagon_load)),
        )
        for v in party.vehicles
    ]
