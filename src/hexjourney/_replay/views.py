"""What players may see. Each thing is rebuilt from a list of allowed fields.

A field or an event that is not listed here never reaches them. While the party is lost they
see the hex that they believe in and no DC, whether or not the party has drifted.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeVar

from attrs import Factory, evolve, field, frozen

from hexjourney._model.checks import EMPTY, one_of
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.effect import Mark, to_marks
from hexjourney._model.party.party import Party
from hexjourney._model.world.coords import Coord, Layout
from hexjourney._model.world.hexes import Hex, terrain_of
from hexjourney._model.world.seen import entered
from hexjourney._play import events as ev
from hexjourney._play.decisions import Decision, Request
from hexjourney._play.events import Event
from hexjourney._play.expedition.expedition import Expedition, Find
from hexjourney._play.expedition.knowledge import Audience, as_known, told
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.status import Status
from hexjourney._replay.pausing import undo
from hexjourney._replay.steps import Finished, Paused, Step, to_step

T = TypeVar("T")


_ALLOWED: dict[type, str] = {
    Roll: "purpose who sides count modifier dc advantage disadvantage id under hits",
    Decision: "purpose who prompt options default about id",
    Rolled: "roll faces total success",
    ev.Dawn: "day pace resting lost_in",
    ev.Skipped: "purpose reason dc",
    ev.Meal: "food provision_days",
    ev.AteRations: "who rations",
    ev.Exhaustion: "who level change meal",
    ev.Moved: "watch hex crossed hour",
    ev.GotLost: "watch hex",
    ev.FoundWay: "hex",
    ev.Encounter: "day watch hex terrain travelling total_cr hurried stealth hunters hour",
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
    ev.Headed: "watch direction to",
    ev.Note: "topic text",
    ev.Chose: "purpose who choice line",
    ev.Settled: "roll success",
    ev.Hours: "change hours",
    ev.Supplies: "change provision_days",
    ev.Regrouped: "party before",
    ev.Counted: "who name count change",
    ev.WentHungry: "who",
}
# Every other kind of event, so that a test can tell a secret from an oversight.
GM_ONLY = (ev.Drifted, ev.EncounterIgnored, ev.Keyed)


@frozen(repr=False)
class KnownExpedition:
    """An expedition as its players know it.

    Attributes:
        party: Who travels.
        day: Days travelled so far.
        status: The expedition's status, except that a stuck party is shown as `"halted"`.
        provision_days: Days of food in stock.
        pace: The pace in the miles table, if any.
        lost: Whether they are lost.
        hex: Where they believe they are.
        position: How far along `route` that is.
        route: The hexes that they have walked and planned. The hexes ahead have no names, except
            for the destination. For an exploring party they have no terrain either.
        layout: How the map's columns or rows are shifted.
        mapped: The hexes that explorers mapped.
        found: The hidden features found.
        exploring: Whether they have no destination.
        marks: The marks that house rules have shown them, such as the weather.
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
    exploring: bool = False
    marks: Mapping[str, Mark] = field(default=EMPTY, converter=to_marks)

    def __repr__(self) -> str:
        return f"<KnownExpedition after day {self.day}, at {self.hex.at}, {self.status}>"


@frozen(repr=False)
class PlayersView:
    """Everything about a game that the players may see.

    Attributes:
        expedition: The expedition as it stands, in the middle of a paused day too.
        events: The events that they know of.
        request: The open request that is theirs to answer, or the first if there are several.
        waiting_for: Who must answer: a name, `"players"` or `"GM"`. `None` when nobody must.
        requests: Every open request that is theirs to answer. Default: `request` alone, if there is
            one.
    """

    expedition: KnownExpedition | None = None
    events: tuple[Event, ...] = ()
    request: Request | None = None
    waiting_for: str | None = None
    requests: tuple[Request, ...] = field(
        default=Factory(lambda self: (self.request,) if self.request else (), takes_self=True)
    )

    def __repr__(self) -> str:
        return f"<PlayersView of {len(self.events)} events, waiting for {self.waiting_for}>"


def players_view(of: Expedition | Step) -> PlayersView:
    """Return what the players may see of an expedition, or of a paused or finished procedure.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> hj.players_view(hj.begin_day(trip)).request.purpose
    'navigation'

    Raises:
        HexjourneyError: It is given neither an expedition nor a step.
    """
    if isinstance(of, Expedition):
        return PlayersView(known(of))
    step = to_step(of)
    events, believed = _sift(step)
    true = None if isinstance(step, Finished) else step.expedition
    trip = known(true) if true else None
    if not isinstance(step, Paused):
        return PlayersView(trip, events)
    if not (theirs := _open_to_players(step, believed)):
        return PlayersView(trip, events, None, "GM")
    return PlayersView(trip, events, theirs[0], theirs[0].who, theirs)


def open_requests(step: Paused, audience: Audience) -> tuple[Request, ...]:
    return step.requests if audience == "gm" else _open_to_players(step, _sift(step)[1])


def _open_to_players(step: Paused, believed: Hex | None) -> tuple[Request, ...]:
    return tuple(_rebuilt(request, believed) for request in step.requests if not request.secret)


def events_for(step: Step, *, audience: Audience, new: bool = False) -> tuple[Event, ...]:
    """Return the events of a step that the `"gm"` or the `"players"` may see.

    With `new=True`, it returns only those since the last `answer`.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=7)
    >>> day = hj.travel_day(trip, hj.ScriptedDice([14, 3]))
    >>> told = hj.events_for(day, audience="players")
    >>> [event for event in hj.events_for(day, audience="gm") if event not in told]
    [<Rolled encounter by GM: 3, missed>]

    Raises:
        HexjourneyError: The audience is not `"gm"` or `"players"`.
    """
    script = to_step(step).script
    for_gm = one_of(audience, "audience", Audience) == "gm"
    events = step.events if for_gm else _sift(step)[0]
    if new and script and not all(given.auto for given in script.answers):
        return not_yet_told(events, events_for(undo(step), audience=audience))
    return events


def not_yet_told(events: tuple[Event, ...], told: tuple[Event, ...]) -> tuple[Event, ...]:
    """Rolls made together are logged in a fixed order, so a new one can come before an old one."""
    old, new = iter(told), []
    expected = next(old, None)
    for event in events:
        if expected is not None and event == expected:
            expected = next(old, None)
        else:
            new.append(event)
    return tuple(new)


def known(true: Expedition) -> KnownExpedition:
    trip = as_known(true)
    # Explorers know which way they have chosen to go, but not what lies there.
    beyond = true._belief[0].hexes[len(trip.route.hexes) :]
    return KnownExpedition(
        trip.party,
        trip.day,
        trip.status,
        trip.provision_days,
        trip.pace,
        trip.lost,
        trip.hex,
        trip.position,
        (*trip.route.hexes, *(Hex(place.at, None) for place in beyond)),
        trip.route.layout,
        trip.mapped,
        trip.found,
        trip.exploring,
        {name: trip.marks[name] for name in trip.shown},
    )


def _sift(step: Step) -> tuple[tuple[Event, ...], Hex | None]:
    """The allowed events, and where the party believes it is if it is lost after them."""
    seen: list[Event] = []
    believed = None
    for event in step.events:
        match event:
            case ev.Dawn():
                believed = event.lost_in
            case ev.GotLost():
                believed = believed or event.hex
            case ev.FoundWay():
                believed = None
            case ev.Encounter() if believed and (trip := getattr(step, "expedition", None)):
                event = evolve(event, terrain=trip._profile.checks_in(terrain_of(believed)).terrain)
        if type(event) in _ALLOWED and not is_secret(event):
            seen.append(_rebuilt(event, believed))
    return tuple(seen), believed


def is_secret(event: Event) -> bool:
    match event:
        case Rolled(roll) | ev.Settled(roll):
            return roll.secret
        case ev.Note():
            return event.secret
        case ev.Chose():
            return event.who == "GM"
    return isinstance(event, GM_ONLY)


def _rebuilt(thing: T, believed: Hex | None) -> T:
    fields: dict[str, Any] = {}
    for name in _ALLOWED[type(thing)].split():
        value = getattr(thing, name)
        if isinstance(value, Hex):
            value = entered(believed or value)
        elif isinstance(value, Roll):
            value = _rebuilt(value, believed)
        elif isinstance(value, Status):
            value = told(value)
        elif believed and name == "dc":
            value = None
        fields[name] = value
    return type(thing)(**fields)
