"""Where each day should end."""

from fractions import Fraction

from attrs import frozen

from hexjourney._model.checks import MOST, instance, one_of
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import figure
from hexjourney._model.world.hexes import Hex
from hexjourney._odds.chain import as_planned
from hexjourney._odds.watching import DATE, watch
from hexjourney._play.day.encounters import check_for_encounter
from hexjourney._play.day.phases import run_day, schedule_for
from hexjourney._play.day.today import Today
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import as_known
from hexjourney._play.expedition.status import Status
from hexjourney._play.resolver import SureResolver
from hexjourney._replay.views import Audience

_MOST_DAYS = MOST // 2
# A house rule that goes by the date may hold a party up for this long, and still let it go on.
_LONGEST_WAIT = 400


@frozen(repr=False)
class Stop:
    """Where a day is expected to end.

    Attributes:
        day: The day of the journey, from 1.
        hex: The hex that it ends in.
        position: How many steps along the route that is.
        steps: How many steps the day covers.
    """

    day: int
    hex: Hex
    position: Fraction
    steps: Fraction

    def __repr__(self) -> str:
        return f"<Stop on day {self.day} at {self.hex.at}>"

    def __str__(self) -> str:
        return f"Day {self.day}: {self.hex}, step {figure(self.position)} (+{figure(self.steps)})"


def itinerary(expedition: Expedition, *, audience: Audience = "gm") -> tuple[Stop, ...]:
    """One stop for each day still to come, if no roll fails and nobody goes hungry.

    House rules set the pace and adjust the checks, with the marks as they stand. If they leave
    the party no way to go on, the stops end there. An exploring party's end where its route does.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> hj.itinerary(hj.Expedition(party, hj.Route.from_terrains(["hills"] * 4)))
    (<Stop on day 1 at 0301>, <Stop on day 2 at 0401>)

    Args:
        expedition: At any point of its journey.
        audience: `"players"` gives the stops by what they know and believe. The GM's show a
            drift, secret hexes and the names of places ahead.

    Raises:
        HexjourneyError: The journey would take over 500,000 days.
    """
    trip = as_planned(
        instance(expedition, "expedition", Expedition)
        if one_of(audience, "audience", Audience) == "gm"
        else as_known(instance(expedition, "expedition", Expedition))
    )
    if trip.position == trip.route.steps:
        return ()
    today = Today(SureResolver(), trip)
    today.house, journey, watcher = today.house.questions(), today.journey, watch(today)
    schedule = schedule_for(today, check_for_encounter)
    worst = trip.rules.collapse_level - 1
    journey.set_conditions(
        tuple(it._replace(exhaustion=min(it.exhaustion, worst)) for it in journey.conditions)
    )
    stops, position, moved_on = list[Stop](), trip.position, trip.day
    while today.ending is not Status.ARRIVED:
        today.wake()
        journey.stock, conditions = journey.stock or 1, journey.conditions
        run_day(today, schedule)
        dusk = journey.position
        stops.append(Stop(journey.day, journey.hex, dusk, dusk - position))
        if dusk != position or journey.conditions != conditions:
            position, moved_on = dusk, journey.day
        elif not watcher.read & DATE or journey.day - moved_on > _LONGEST_WAIT:
            return tuple(stops[: moved_on - trip.day])
        if len(stops) % 1000 == 0:
            _refuse_if_endless(len(stops), position - trip.position, trip)
    return tuple(stops)


def _refuse_if_endless(days: int, covered: Fraction, trip: Expedition) -> None:
    if days * (trip.route.steps - trip.position) > _MOST_DAYS * covered:
        raise HexjourneyError(
            f"The journey would take over {_MOST_DAYS:,} days. Check the pace and hex_miles."
        )
