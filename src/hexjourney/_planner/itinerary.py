"""Where each day should end."""

from fractions import Fraction

from attrs import evolve, field, frozen

from hexjourney._model.checks import NOTE
from hexjourney._model.values import figure
from hexjourney._model.world.hexes import Hex
from hexjourney._odds.planned_route import as_planned
from hexjourney._play.day.planned import planned_days
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import Audience, for_audience
from hexjourney._play.expedition.status import Status

_LEFT_OUT = "This leaves out days of rest, and any delay that the dice bring."


@frozen(repr=False)
class Stop:
    """Where a day is expected to end.

    Attributes:
        day: The day of the journey, from 1.
        hex: The hex that it ends in.
        position: How many steps along the route that is.
        steps: How many steps the day covers.
        note: A caution about what the itinerary leaves out. The last stop has one if `Rules.game`
            is set.
    """

    day: int
    hex: Hex
    position: Fraction
    steps: Fraction
    note: str = field(default="", validator=NOTE)

    def __repr__(self) -> str:
        return f"<Stop on day {self.day} at {self.hex.at}>"

    def __str__(self) -> str:
        stop = f"Day {self.day}: {self.hex}, step {figure(self.position)} (+{figure(self.steps)})"
        return f"{stop}. {self.note}" if self.note else stop


def itinerary(expedition: Expedition, *, audience: Audience = "gm") -> tuple[Stop, ...]:
    """Return where each remaining day will end, if no roll fails and nobody goes hungry.

    House rules set the pace and adjust the checks, using the expedition's current marks. If they
    leave the party unable to go on, the list ends there. For an exploring party, it ends where the
    route chosen so far ends.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> hj.itinerary(hj.Expedition(party, hj.Route.from_terrains(["hills"] * 4)))
    (<Stop on day 1 at 0301>, <Stop on day 2 at 0401>)

    Args:
        expedition: The expedition, at any point of its journey.
        audience: With `"players"`, the stops use only what the players know and believe. The GM's
            stops show any drift, secret hexes and the names of places ahead.

    Raises:
        HexjourneyError: The journey would take over 500,000 days.
    """
    trip = as_planned(for_audience(expedition, audience))
    if trip.status is Status.ARRIVED:
        return ()
    stops, position = list[Stop](), trip.position
    for today in planned_days(trip):
        journey = today.journey
        stops.append(Stop(journey.day, journey.hex, journey.position, journey.position - position))
        position = journey.position
    while today.ending() is None and stops and not stops[-1].steps:
        stops.pop()
    if stops and trip.rules.game:
        stops[-1] = evolve(stops[-1], note=_LEFT_OUT)
    return tuple(stops)
