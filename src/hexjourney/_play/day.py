"""The travel day, from dawn to the last watch."""

from collections.abc import Iterator
from typing import Any

from attrs import field, frozen

from hexjourney._model.checks import instance
from hexjourney._model.deck import Campsite
from hexjourney._model.dice.dice import Dice
from hexjourney._model.party.party import Party
from hexjourney._model.values import amended
from hexjourney._play.cards.dealing import lay_out, play_out
from hexjourney._play.cards.game import Game
from hexjourney._play.decisions import Decide
from hexjourney._play.encounters import keep_watch, meet
from hexjourney._play.events import Camped, Dawn, Event, MadeCamp, Stopped
from hexjourney._play.expedition import Expedition, cannot_travel
from hexjourney._play.forage import Bellies, bellies_of, eat, find_food, has_collapsed
from hexjourney._play.legs import Country, Going
from hexjourney._play.march import March, split_position
from hexjourney._play.scripts import Script
from hexjourney._play.status import Status
from hexjourney._play.table import Table
from hexjourney._play.tasks import Survey

# A journey is given up as endless after this many days with no gain, or this many drifts.
PATIENCE_DAYS = 10_000
PATIENCE_DRIFTS = 500

_TRAVELLING = Status.TRAVELLING


@frozen(repr=False)
class Day:
    """A finished day.

    Attributes:
        expedition: The expedition at the day's end.
        events: All that happened, the GM's secrets included.
        script: The answers that led here, for `undo`, if the day was played by `answer`.
    """

    expedition: Expedition
    events: tuple[Event, ...]
    script: Script | None = field(default=None, eq=False)

    def __repr__(self) -> str:
        return f"<Day {self.expedition.day}: {self.expedition.status}>"


def travel_day(expedition: Expedition, dice: Dice, *, decide: Decide | None = None) -> Day:
    """Play one day.

    Args:
        expedition: An expedition that is travelling.
        dice: Where the faces come from.
        decide: Called with each `Decision`, so this is where an encounter procedure plugs in.
            Without it the GM never drifts, and carries on after an encounter.
    """
    return play_day(Table(dice, decide), instance(expedition, "expedition", Expedition))


def rest_day(expedition: Expedition, dice: Dice, *, decide: Decide | None = None) -> Day:
    """Stay put for a day. The party eats, recovers and keeps its watches."""
    table = Table(dice, decide)
    return play_day(table, instance(expedition, "expedition", Expedition), resting=True)


def travel(expedition: Expedition, dice: Dice, *, decide: Decide | None = None) -> Iterator[Day]:
    """Play day after day, until the expedition arrives or stops. It always does one or other."""
    trip, table = instance(expedition, "expedition", Expedition), Table(dice, decide)
    return iter(()) if trip.status is Status.ARRIVED else _days(table, trip)


def _days(table: Table, trip: Expedition) -> Iterator[Day]:
    nearest = trip
    while True:
        day = play_day(table, trip)
        trip = day.expedition
        if trip.status is not _TRAVELLING:
            yield day
            return
        # Progress is measured now and then, since comparing fractions every day is slow.
        if (days := trip.day - nearest.day) % 50 == 0:
            added = trip.route.steps - nearest.route.steps
            if trip.position - added > nearest.position:
                nearest = trip
            elif days >= PATIENCE_DAYS or added >= 2 * PATIENCE_DRIFTS:
                yield _given_up(day, days)
                return
        yield day


def _given_up(day: Day, days: int) -> Day:
    reason = f"The party has come no nearer in {days:,} days. Change the route, leader or rulings."
    trip = amended(day.expedition, status=Status.STUCK, reason=reason)
    return Day(trip, (*day.events, Stopped(Status.STUCK, trip.hex, reason)))


def play_day(table: Table, trip: Expedition, resting: bool = False) -> Day:
    """Food at dawn, then each watch's movement and its check."""
    if trip.status is not _TRAVELLING and not resting:
        raise cannot_travel(trip)
    going = _at_rest(trip) if resting else trip._going
    route, rules, today = trip.route, trip.rules, trip.day + 1
    lost = trip.lost_at is not None
    table.log(Dawn(today, going.pace, resting, trip.believed_hex if lost else None))
    step, done = split_position(going, route, trip.position)
    march = March(table, going, route, step, done, lost)
    country = (march.leg if resting else going.leg_of(route, step)).country

    before = bellies_of(trip.party)
    food = find_food(table, country, trip.provision_days > 0, rules)
    stock, bellies = eat(table, trip.party, food, trip.provision_days, before, rules)
    dusk: dict[str, Any] = {"day": today, "provision_days": stock}
    if bellies is not before:
        dusk["party"] = _fed(trip.party, bellies)

    if has_collapsed(bellies, rules):
        status = Status.ARRIVED if trip.status is Status.ARRIVED else Status.COLLAPSED
        table.log(Stopped(Status.COLLAPSED, march.hex))
        dusk.update(status=status, reason="")
    elif resting:
        march.moving = False
        halted = not _keep_watches(table, march, today, camped=True)
        if trip.status in (Status.TRAVELLING, Status.COLLAPSED):
            dusk["status"] = Status.HALTED if halted else Status.TRAVELLING
            if halted:
                table.log(Stopped(Status.HALTED, march.hex))
    else:
        _journey_on(table, trip, march, country, dusk)

    day = Day(amended(trip, **dusk), tuple(table.events))
    table.events.clear()
    return day


def _journey_on(
    table: Table, trip: Expedition, march: March, country: Country, dusk: dict[str, Any]
) -> None:
    """The day after the meal. What it changes of the expedition goes in `dusk`."""
    moves = march.consult_navigators(country.navigators) if country.navigators else 0
    campsite = _play_cards(table, trip, march, country, moves) if trip.cards else None
    if march.going.explorers:
        march.survey = Survey(table, trip)

    halted = not _keep_watches(table, march, trip.day + 1, camped=False)
    if campsite and not halted:
        table.log(MadeCamp(campsite, march.hex))

    dusk["position"] = march.position
    if march.survey:
        dusk.update(mapped=march.survey.mapped, found=march.survey.found)
    if march.lost_at is not None or (trip.lost_at is not None and not march.lost):
        dusk.update(lost_at=march.lost_at, believed_route=None)
    if march.route is not trip.route:
        believed = dusk.get("believed_route", trip.believed_route)
        dusk.update(route=march.route, believed_route=believed or trip.route)
    if march.arrived or march.stuck or halted:
        status = Status.ARRIVED if march.arrived else Status.STUCK if march.stuck else Status.HALTED
        dusk.update(status=status, reason=march.stuck)
        table.log(Stopped(status, march.hex, march.stuck))


def _keep_watches(table: Table, march: March, today: int, camped: bool) -> bool:
    """Go through the watches. `False` if the GM halts the expedition in one."""
    first = True
    for check, sheltered in march.watches():
        sighting = keep_watch(table, check, sheltered, first)
        if sighting == "nothing":
            continue
        first = False
        if sighting == "encounter":
            sequel = meet(table, march, today, camped)
            if sequel == "halt":
                return False
            if sequel == "camp" and not camped:
                camped, march.moving = True, False
                table.log(Camped(march.watch))
    return True


def _play_cards(
    table: Table, trip: Expedition, march: March, country: Country, moves: int
) -> Campsite:
    if march.lost:
        march.find_way()
    row = lay_out(table, march.going.hours, trip.rules)
    game = Game(row, trip.assets, moves, country.terrain.navigation_dc, trip.rules)
    march.challenges, campsite = play_out(table, game)
    return campsite


def _at_rest(trip: Expedition) -> Going:
    """A resting party has no pace and no tasks."""
    return Going(trip.party, trip.rules, trip.route.hex_miles, False, None, False)


def _fed(party: Party, bellies: Bellies) -> Party:
    units = [
        amended(unit, exhaustion=exhaustion, rations=rations)
        for unit, (exhaustion, rations) in zip(party.units, bellies, strict=True)
    ]
    return amended(party, units=tuple(units))
