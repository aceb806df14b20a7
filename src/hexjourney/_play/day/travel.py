"""Playing a day, or day after day."""

from collections.abc import Iterator

from hexjourney._model.checks import instance
from hexjourney._model.dice.dice import Dice
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.day.activity import ENDINGS
from hexjourney._play.day.heading import needs_heading
from hexjourney._play.day.phases import run_day, schedule_for
from hexjourney._play.day.result import Day, close_day
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decide
from hexjourney._play.expedition.expedition import Expedition, cannot_travel, ready_to_travel
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import Resolver

# A journey is given up as endless after this many days with no gain, or this many drifts.
PATIENCE_DAYS = 10_000
PATIENCE_DRIFTS = 500


def travel_day(
    expedition: Expedition,
    dice: Dice,
    *,
    decide: Decide | None = None,
    world: HexMap | None = None,
) -> Day:
    """Play one day, and return its events and the new expedition.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["grassland"] * 6), provision_days=7)
    >>> hj.travel_day(trip, hj.SeededDice(7)).expedition
    <Expedition after day 1, at 0301, travelling>

    Args:
        expedition: An expedition that is travelling.
        dice: The dice that make every roll.
        decide: A function that is called with each `Decision` and returns the choice. Use it to run
            your own encounters. Without it, every decision takes its default.
        world: The GM's map. Each step is read from it as the party sets out, so it overrules the
            route. It also lets a heading or a drift be a direction or a label.

    Raises:
        HouseRuleError: A house rule raised an exception or returned an invalid effect.
        HexjourneyError: The expedition has stopped, a face or a choice is impossible, or the
            route was planned on an atlas and there is no `world`.
    """
    resolver = Resolver(dice, decide, world)
    return play_day(Today(resolver, ready_to_travel(expedition, world)))


def rest_day(
    expedition: Expedition,
    dice: Dice,
    *,
    decide: Decide | None = None,
    world: HexMap | None = None,
) -> Day:
    """Play a day of rest, on which the party eats, recovers and keeps its watches.

    The arguments are the same as for `travel_day`.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> route = hj.Route.from_terrains(["grassland"] * 6)
    >>> trip = hj.Expedition(party, route, provision_days=7)
    >>> hj.rest_day(trip, hj.SeededDice(7)).expedition.provision_days
    6

    Raises:
        HouseRuleError: A house rule raised an exception or returned an invalid effect.
        HexjourneyError: A face or a choice is impossible.
    """
    resolver = Resolver(dice, decide, world)
    return play_day(Today(resolver, instance(expedition, "expedition", Expedition), resting=True))


def travel(
    expedition: Expedition,
    dice: Dice,
    *,
    decide: Decide | None = None,
    world: HexMap | None = None,
) -> Iterator[Day]:
    """Play and yield one day after another, until the expedition arrives or stops.

    The arguments are the same as for `travel_day`. The journey always ends. Without `decide`, an
    exploring party travels until it needs a heading.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> route = hj.Route.from_terrains(["grassland"] * 6)
    >>> trip = hj.Expedition(party, route, provision_days=7)
    >>> days = list(hj.travel(trip, hj.SeededDice(7)))
    >>> len(days), days[-1].expedition.status is hj.Status.ARRIVED
    (3, True)

    Raises:
        HouseRuleError: A house rule raised an exception or returned an invalid effect.
        HexjourneyError: The expedition has stopped short of arriving, or a face or a choice is
            impossible.
    """
    resolver = Resolver(dice, decide, world)
    trip = ready_to_travel(expedition, world)
    return (
        iter(()) if trip.status is Status.ARRIVED else map(close_day, days(Today(resolver, trip)))
    )


def play_day(today: Today) -> Day:
    if today.trip.status is not Status.TRAVELLING and not today.resting:
        raise cannot_travel(today.trip)
    run_day(today, schedule_for(today))
    return close_day(today)


def days(today: Today) -> Iterator[Today]:
    """Run each day of a journey, and give its state at dusk."""
    if today.trip.status is not Status.TRAVELLING:
        raise cannot_travel(today.trip)
    resolver, journey, schedule = today.resolver, today.journey, schedule_for(today)
    # The last day on which the party was seen to have come nearer, and how things stood then.
    since, steps, position = journey.day, journey.route.steps, journey.position
    while True:
        run_day(today, schedule)
        # Progress is measured now and then, since comparing fractions every day is slow.
        if (idle := journey.day - since) % 50 == 0 and not today.ending():
            added = journey.route.steps - steps
            if journey.exploring:
                if idle >= PATIENCE_DAYS:
                    _give_up(today, f"has explored for {idle:,} days. Give the heading 'finish'")
            elif journey.position - added > position:
                since, steps, position = journey.day, journey.route.steps, journey.position
            elif idle >= PATIENCE_DAYS or added >= 2 * PATIENCE_DRIFTS:
                fix = "Change the route, leader or rulings"
                _give_up(today, f"has come no nearer in {idle:,} days. {fix}")
        yield today
        if today.progress.activity in ENDINGS or journey.collapsed:
            return
        if journey.exploring and not resolver.asks and needs_heading(today):
            return
        resolver.events.clear()
        today.wake()


def _give_up(today: Today, why: str) -> None:
    today.progress.report("sticks")
    today.progress.reason = f"The party {why}."
