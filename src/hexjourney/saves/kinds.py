"""What can be saved, and the envelope that it goes in."""

from typing import Literal

from attrs import frozen

from hexjourney._model.deck import Asset, Card, Holding, Play
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.party.gear import Item
from hexjourney._model.party.party import Party
from hexjourney._model.party.tasks import Task
from hexjourney._model.party.units import Unit
from hexjourney._model.party.vehicles import Vehicle
from hexjourney._model.rules import Rules
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Feature, Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._model.world.route import Route
from hexjourney._model.world.terrain import Terrain
from hexjourney._odds.result import Forecast
from hexjourney._planner.itinerary import Living, Stop
from hexjourney._play.cards.game import Game, Resolution
from hexjourney._play.cards.hints import Hint
from hexjourney._play.cards.order import Challenge
from hexjourney._play.day import Day
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Event
from hexjourney._play.expedition import Expedition, Find
from hexjourney._play.homecoming import Homecoming, WayHome
from hexjourney._play.provisions import Bill
from hexjourney._play.scripts import Answer, Script
from hexjourney._replay.pausing import Finished, Paused
from hexjourney._replay.views import KnownExpedition, PlayersView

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
