"""What players may see. Each thing is rebuilt from a list of allowed fields.

A field or an event that is not listed here never reaches them. While the party is lost they
see the hex that they believe in and no DC, after a halt as after a drift, so that the two
cannot be told apart.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

from attrs import frozen

from hexjourney._model.checks import one_of
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.party.party import Party
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import Hex, terrain_of
from hexjourney._play import events as ev
from hexjourney._play.day import Day
from hexjourney._play.decisions import Decision, Request
from hexjourney._play.events import Event
from hexjourney._play.expedition import Expedition, Find
from hexjourney._play.pace import Pace
from hexjourney._play.scripts import TravelDay
from hexjourney._play.status import Status
from hexjourney._replay.pausing import Paused, Step, to_step, undo

Audience = Literal["gm", "players"]

_ALLOWED: dict[type, str] = {
    Roll: "purpose who sides count modifier dc advantage disadvantage id",
    Decision: "purpose who prompt options default about id",
    Rolled: "roll faces total success",
    ev.Dawn: "day pace resting lost_in",
    ev.Skipped: "purpose reason dc",
    ev.Meal: "food provision_days",
    ev.AteRations: "who rations",
    ev.Exhaustion: "who level change",
    ev.Moved: "watch hex crossed",
    ev.GotLost: "watch hex",
    ev.FoundWay: "hex",
    ev.Encounter: "day watch hex terrain travelling total_cr hurried stealth hunters",
    ev.Camped: "watch",
    ev.Stopped: "status hex",
    ev.Navigated: "moves",
    ev.Mapped: "hex",
    ev.FeatureFound: "who hex name",
    ev.Dealt: "row",
    ev.Played: "play success row",
    ev.Ordered: "row direction",
    ev.Challenged: "hour card kind hex",
    ev.MadeCamp: "campsite hex",
}


@frozen(repr=False)
class KnownExpedition:
    """An expedition as its players know it.

    Attributes:
        party: Who travels.
        day: Days travelled so far.
        status: As the expedition's, except that a stuck party is only `"halted"`.
        provision_days: Days of food in stock.
        pace: The pace in the miles table, if any.
        lost: Whether they are lost.
        hex: Where they believe they are.
        position: How far along `route` that is.
        route: The hexes that they have planned and walked. A secret one ahead has no terrain.
        layout: How the map's columns or rows are shifted.
        mapped: The hexes that explorers mapped.
        found: The hidden features found.
    """

    party: Party
    day: int
    status: Status
    provision_days: int
    pace: Pace | None
    lost: bool
    hex: Hex
    position: Fraction
    route: tuple[Hex, ...]
    layout: Layout
    mapped: tuple[Coord, ...]
    found: tuple[Find, ...]

    def __repr__(self) -> str:
        return f"<KnownExpedition after day {self.day}, at {self.hex.at}, {self.status}>"


@frozen(repr=False)
class PlayersView:
    """All that players may see.

    Attributes:
        expedition: The expedition, as at dawn if the day is paused.
        events: The events that they know of.
        request: The open request, if it is theirs to answer.
        waiting_for: Who must answer: a name, `"players"` or `"GM"`. `None` when nobody must.
    """

    expedition: KnownExpedition | None = None
    events: tuple[Event, ...] = ()
    request: Request | None = None
    waiting_for: str | None = None

    def __repr__(self) -> str:
        return f"<PlayersView of {len(self.events)} events, waiting for {self.waiting_for}>"


def players_view(of: Expedition | Step) -> PlayersView:
    """The players' view of an expedition, or of a paused or finished procedure."""
    if isinstance(of, Expedition):
        return PlayersView(known(of))
    step = to_step(of)
    events = _sift(step.events)[0]
    if not isinstance(step, Paused):
        return PlayersView(known(step.expedition) if isinstance(step, Day) else None, events)
    procedure = step.script.procedure
    trip = known(procedure.expedition) if isinstance(procedure, TravelDay) else None
    return PlayersView(trip, events, open_request(step), step.request.who)


def open_request(step: Paused) -> Request | None:
    if step.request.secret:
        return None
    request: Request = _rebuilt(step.request, _sift(step.events)[1])
    return request


def events_for(step: Step, *, audience: Audience, new: bool = False) -> tuple[Event, ...]:
    """A step's events for `"gm"` or `"players"`. `new=True` gives those since the last `answer`."""
    script = to_step(step).script
    for_gm = one_of(audience, "audience", Audience) == "gm"
    events = step.events if for_gm else _sift(step.events)[0]
    if new and script and not all(given.auto for given in script.answers):
        return events[len(events_for(undo(step), audience=audience)) :]
    return events


def known(trip: Expedition) -> KnownExpedition:
    route, position = trip._belief
    entered = {place.at for i, place in enumerate(route.hexes) if place.secret and i < position + 1}
    return KnownExpedition(
        trip.party,
        trip.day,
        _told(trip.status),
        trip.provision_days,
        trip.pace,
        trip.lost,
        plain(trip.believed_hex),
        position,
        tuple(
            plain(place) if not place.secret or place.at in entered else Hex(place.at, None)
            for place in route.hexes
        ),
        route.layout,
        trip.mapped,
        trip.found,
    )


def _sift(events: Iterable[Event]) -> tuple[tuple[Event, ...], Hex | None]:
    """The allowed events, and where the party believes it is if it is lost after them."""
    seen: list[Event] = []
    believed = None
    for event in events:
        match event:
            case ev.Dawn():
                believed = event.lost_in
            case ev.GotLost():
                believed = believed or event.hex
            case ev.FoundWay():
                believed = None
        if type(event) in _ALLOWED and not (isinstance(event, Rolled) and event.roll.secret):
            seen.append(_rebuilt(event, believed))
    return tuple(seen), believed


def _rebuilt(thing: Any, believed: Hex | None) -> Any:
    fields = {}
    for name in _ALLOWED[type(thing)].split():
        value = getattr(thing, name)
        if isinstance(value, Hex):
            value = plain(believed or value)
        elif isinstance(value, Roll):
            value = _rebuilt(value, believed)
        elif isinstance(value, Status):
            value = _told(value)
        elif believed and name == "terrain":
            value = terrain_of(believed)
        elif believed and name == "dc":
            value = None
        fields[name] = value
    return type(thing)(**fields)


def plain(place: Hex) -> Hex:
    bare = not (place.features or place.secret or place.aliases or place.words)
    return place if bare else Hex(place.at, place.terrain, place.name)


def _told(status: Status) -> Status:
    """That a party is stuck would tell its players of a DC."""
    return Status.HALTED if status is Status.STUCK else status
