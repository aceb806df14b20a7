"""The bill and the load of provisions."""

import math
from fractions import Fraction

from attrs import frozen

from ..things.checks import Number, amount, instance
from ..things.party import Party
from ..things.rules import STANDARD, Rules
from ..things.values import columns, counted, figure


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
        loose_gp: Its price as loose rations, which is no part of the bill.
        capacity: The person-weeks that the party can carry.
        shortfall: The person-weeks that it cannot.
        pack_animals_needed: More pack animals that would cover the shortfall, and their feed.
        wagons_needed: Or more wagons.
        working: A label and an explanation for each figure.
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

    def __repr__(self) -> str:
        return f"<Bill: {figure(self.cost_gp)} gp, {self.weight_lb:,} lb>"

    def __str__(self) -> str:
        return columns(list(self.working))


def provisions(
    party: Party, days: Number, *, standard: bool = False, rules: Rules = STANDARD
) -> Bill:
    """Price and weigh provisions for some days of travel.

    `standard=True` has a small team muster as a standard expedition. Larger parties always do.
    """
    instance(party, "party", Party)
    instance(rules, "rules", Rules)
    days = math.ceil(amount(days, "days"))
    weeks = math.ceil(Fraction(days, rules.days_per_week))
    musters = instance(standard, "standard", bool) or not party.is_small_team(rules)
    muster = rules.muster_weeks if musters else 0
    billed = weeks + (muster if rules.bill_muster else 0)

    total_cr = party.total_cr(rules)
    hull = sum(vehicle.hp for vehicle in party.vehicles if vehicle.crewed)
    troops, ships = rules.troop_gp * total_cr * billed, rules.hull_gp * hull * billed
    has_animals = party.creatures > party.people
    feed_gp = (troops + ships) * rules.feed if has_animals and rules.bill_feed else 0
    cost = troops + ships + feed_gp

    eaten = party.people * weeks
    with_feed = math.ceil(eaten * (1 + rules.feed))
    load = with_feed if has_animals else eaten
    carriers = _carriers(party, rules)
    capacity = sum((carried for _, carried in carriers), Fraction(0))
    short = max(load - capacity, Fraction(0))
    # The first pack animal brings the feed with it.
    animals = math.ceil((with_feed - capacity) / rules.pack_animal_load) if short else 0
    wagons = math.ceil(short / rules.wagon_load)

    paid, pounds, loose = (
        counted(billed, "week"),
        load * rules.person_week_lb,
        load * rules.person_week_gp,
    )
    mustering = f", and {muster} to muster: {billed} billed" if muster else ""
    feeding = f" + {load - eaten} for feed" if has_animals else ""
    carrying = " + ".join(f"{figure(carried)} ({name})" for name, carried in carriers)
    working = [
        ("Time", f"{counted(days, 'day')} = {counted(weeks, 'week')}{mustering}"),
        ("Troops", f"{figure(rules.troop_gp)} gp x CR {figure(total_cr)} x {paid} = {_gp(troops)}"),
        ("Ships", hull and f"{figure(rules.hull_gp)} gp x {hull:,} HP x {paid} = {_gp(ships)}"),
        ("Feed", feed_gp and f"{rules.feed} x {_gp(troops + ships)} = {_gp(feed_gp)}"),
        ("Bill", _gp(cost)),
        (
            "Load",
            f"{counted(party.people, 'person', 'people')} x {counted(weeks, 'week')}{feeding} = "
            f"{counted(load, 'person-week')}, {pounds:,} lb ({_gp(loose)} if bought loose)",
        ),
        ("Capacity", f"{counted(capacity, 'person-week')}{carrying and ' = '}{carrying}"),
        (
            "Short by",
            short
            and f"{counted(short, 'person-week')}: add {counted(animals, 'pack animal')} "
            f"or {counted(wagons, 'wagon')}",
        ),
    ]
    return Bill(
        days=days,
        travel_weeks=weeks,
        muster_weeks=muster,
        weeks_billed=billed,
        troop_gp=troops,
        ship_gp=ships,
        cost_gp=cost,
        person_weeks=load,
        weight_lb=pounds,
        loose_gp=loose,
        capacity=capacity,
        shortfall=short,
        pack_animals_needed=animals,
        wagons_needed=wagons,
        working=tuple((label, str(line)) for label, line in working if line),
    )


def _gp(cost: Fraction | int) -> str:
    return f"{figure(cost)} gp"


def _carriers(party: Party, rules: Rules) -> list[tuple[str, Fraction]]:
    """What carries provisions, and how many person-weeks. Ridden mounts carry none."""
    return [
        (f"{unit.name} x{unit.count}", Fraction(unit.count * rules.pack_animal_load))
        for unit in party.units
        if unit.role == "pack_animal"
    ] + [
        (v.name, v.cargo_tons * rules.ton_load if v.crewed else Fraction(rules.wagon_load))
        for v in party.vehicles
    ]
