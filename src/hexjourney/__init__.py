"""Overland travel for tabletop games: play a hexcrawl, pause at any roll, tell the odds."""

import importlib as _importlib
import typing as _typing

from hexjourney._model.dice.dice import Dice as Dice
from hexjourney._model.dice.dice import RandomDice as RandomDice
from hexjourney._model.dice.dice import ScriptedDice as ScriptedDice
from hexjourney._model.dice.dice import SeededDice as SeededDice
from hexjourney._model.dice.roll_table import RollTable as RollTable
from hexjourney._model.dice.roll_table import TableRow as TableRow
from hexjourney._model.dice.rolls import Roll as Roll
from hexjourney._model.effect import Effect as Effect
from hexjourney._model.errors import FormatError as FormatError
from hexjourney._model.errors import HexjourneyError as HexjourneyError
from hexjourney._model.errors import HouseRuleError as HouseRuleError
from hexjourney._model.errors import IllegalPlay as IllegalPlay
from hexjourney._model.errors import NoRoute as NoRoute
from hexjourney._model.errors import SaveError as SaveError
from hexjourney._model.errors import StaleAnswer as StaleAnswer
from hexjourney._model.errors import TooManyStates as TooManyStates
from hexjourney._model.house_rule import HouseRule as HouseRule
from hexjourney._model.party.gear import Item as Item
from hexjourney._model.party.party import Party as Party
from hexjourney._model.party.tasks import Task as Task
from hexjourney._model.party.units import Unit as Unit
from hexjourney._model.party.vehicles import Vehicle as Vehicle
from hexjourney._model.rules import Rules as Rules
from hexjourney._model.values import publish as _publish
from hexjourney._model.world.coords import Coord as Coord
from hexjourney._model.world.hexes import Feature as Feature
from hexjourney._model.world.hexes import Hex as Hex
from hexjourney._model.world.hexmap import HexMap as HexMap
from hexjourney._model.world.route import Route as Route
from hexjourney._model.world.terrain import TERRAINS as TERRAINS
from hexjourney._model.world.terrain import Terrain as Terrain
from hexjourney._odds.forecast import forecast as forecast
from hexjourney._odds.result import Forecast as Forecast
from hexjourney._odds.simulate import simulate as simulate
from hexjourney._odds.stock import provisions_for as provisions_for
from hexjourney._planner.itinerary import Stop as Stop
from hexjourney._planner.itinerary import itinerary as itinerary
from hexjourney._planner.living import Living as Living
from hexjourney._planner.living import live_off_the_land as live_off_the_land
from hexjourney._planner.outfitting import outfit as outfit
from hexjourney._planner.planning import plan_route as plan_route
from hexjourney._play.day.result import Day as Day
from hexjourney._play.day.travel import rest_day as rest_day
from hexjourney._play.day.travel import travel as travel
from hexjourney._play.day.travel import travel_day as travel_day
from hexjourney._play.decisions import Decision as Decision
from hexjourney._play.events import Encounter as Encounter
from hexjourney._play.expedition.expedition import Expedition as Expedition
from hexjourney._play.expedition.pace import hexes_per_day as hexes_per_day
from hexjourney._play.expedition.pace import miles_per_day as miles_per_day
from hexjourney._play.expedition.profile import passive_survival as passive_survival
from hexjourney._play.expedition.provisions import Bill as Bill
from hexjourney._play.expedition.provisions import provisions as provisions
from hexjourney._play.expedition.status import Status as Status
from hexjourney._play.home.homecoming import Homecoming as Homecoming
from hexjourney._play.home.homecoming import WayHome as WayHome
from hexjourney._play.home.homecoming import roll_to_return as roll_to_return
from hexjourney._play.home.way_home import return_home as return_home
from hexjourney._play.home.way_home import ways_home as ways_home
from hexjourney._play.house_rules.moment import Moment as Moment
from hexjourney._play.house_rules.table import Table as Table
from hexjourney._replay.atlas.atlas import Atlas as Atlas
from hexjourney._replay.pausing import answer as answer
from hexjourney._replay.pausing import auto_answer as auto_answer
from hexjourney._replay.pausing import begin_day as begin_day
from hexjourney._replay.pausing import begin_return as begin_return
from hexjourney._replay.pausing import undo as undo
from hexjourney._replay.steps import Finished as Finished
from hexjourney._replay.steps import Paused as Paused
from hexjourney._replay.views import PlayersView as PlayersView
from hexjourney._replay.views import events_for as events_for
from hexjourney._replay.views import players_view as players_view

__version__ = "0.3.0"

_publish(globals())

if _typing.TYPE_CHECKING:
    from hexjourney import cards as cards
    from hexjourney import checks as checks
    from hexjourney import events as events
    from hexjourney import formats as formats
    from hexjourney import games as games
    from hexjourney import host as host
    from hexjourney import house as house
    from hexjourney import render as render
    from hexjourney import saves as saves
    from hexjourney import srd as srd
    from hexjourney import strategies as strategies
    from hexjourney import types as types
else:

    def __getattr__(name):
        # These load at their first use, since some need cattrs or Hypothesis.
        modules = "cards checks events formats games host house render saves srd strategies types"
        if name in modules.split():
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
