"""What can be saved, and the envelope that it goes in."""

from typing import Literal

from attrs import frozen

from ..play.day import Day
from ..play.decisions import Decision
from ..play.events import Event
from ..play.expedition import Expedition, Find
from ..play.game import Game, Resolution
from ..play.homecoming import Homecoming, WayHome
from ..play.order import Challenge
from ..play.provisioning import Bill
from ..play.scripts import Answer, Script
from ..running.hints import Hint
from ..running.outlook import Forecast
from ..running.pausing import Finished, Paused
from ..running.stops import Living, Stop
from ..running.views import KnownExpedition, PlayersView
from ..things.coords import Coord
from ..things.deck import Asset, Card, Holding, Play
from ..things.dice import SeededDice
from ..things.gear import Item
from ..things.hexes import Feature, Hex
from ..things.hexmap import HexMap
from ..things.party import Party
from ..things.rolls import Roll
from ..things.route import Route
from ..things.rules import Rules
from ..things.tasks import Task
from ..things.terrain import Terrain
from ..things.units import Unit
from ..things.vehicles import Vehicle

VERSION = 1
"""The version of the save format that this release writes."""

SAFE_INTEGER = 2**53 - 1

_Map = Terrain | Feature | Hex | HexMap | Route
_Company = Unit | Vehicle | Party | Task | Item | Rules | SeededDice
_Journey = Expedition | Find | Day | Paused | Finished | Script | Roll | Decision | Event
_Cards = Card | Asset | Holding | Play | Game | Challenge | Resolution | Hint
_Results = Bill | Stop | Living | Forecast | WayHome | Homecoming | PlayersView | KnownExpedition
Value = Coord | _Map | _Company | _Journey | _Cards | _Results

# These are bulky, so fields at their defaults are left out. Requests and events are spelled
# out in full, for hosts that read them as plain JSON.
TERSE = (
    Terrain,
    Hex,
    HexMap,
    Route,
    Unit,
    Vehicle,
    Party,
    Rules,
    Expedition,
    Answer,
    WayHome,
    Game,
)


@frozen
class Save:
    """The envelope of every save."""

    format: Literal["hexjourney"]
    version: int
    value: Value | tuple[Value, ...]


@frozen
class Replayed:
    """How a `Paused` or a `Finished` is saved. The rest comes back by replay."""

    script: Script


@frozen
class Seed:
    """How `SeededDice` are saved. The seed is text, since it may be too big for JavaScript."""

    seed: str
    count: int = 0


@frozen
class Label:
    """How a `Coord` is saved when it stands alone."""

    at: Coord


STAND_INS: dict[type, type] = {Paused: Replayed, Finished: Replayed, SeededDice: Seed, Coord: Label}
