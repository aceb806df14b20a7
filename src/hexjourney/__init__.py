"""Overland travel for tabletop games: play a hexcrawl, pause at any roll, tell the odds.

Each name here is imported when it is first used, so a program pays only for what it calls.
"""

from importlib import import_module

__version__ = "0.1.0"

# Spelled out, because importing it from `typing` would take longer than all the rest.
TYPE_CHECKING = False

_HOMES = {
    "play.day": "Day rest_day travel travel_day",
    "play.decisions": "Decision",
    "play.events": "Encounter",
    "play.expedition": "Expedition",
    "play.going": "passive_survival",
    "play.homecoming": "Homecoming WayHome roll_to_return",
    "play.pace": "hexes_per_day miles_per_day",
    "play.provisioning": "Bill provisions",
    "play.status": "Status",
    "running.odds": "forecast provisions_for",
    "running.outlook": "Forecast",
    "running.pausing": "Finished Paused answer auto_answer begin_day begin_return undo",
    "running.planning": "plan_route",
    "running.returning": "return_home ways_home",
    "running.sampling": "simulate",
    "running.stops": "Living Stop itinerary live_off_the_land outfit",
    "running.views": "PlayersView events_for players_view",
    "things.coords": "Coord",
    "things.dice": "Dice RandomDice ScriptedDice SeededDice",
    "things.errors": (
        "FormatError HexjourneyError IllegalPlay NoRoute SaveError StaleAnswer TooManyStates"
    ),
    "things.gear": "Item",
    "things.hexes": "Feature Hex",
    "things.hexmap": "HexMap",
    "things.party": "Party",
    "things.rolls": "Roll",
    "things.route": "Route",
    "things.rules": "Rules",
    "things.tasks": "Task",
    "things.terrain": "TERRAINS Terrain",
    "things.units": "Unit",
    "things.vehicles": "Vehicle",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
_MODULES = ("cards", "events", "formats", "host", "render", "saves", "srd", "strategies")

if TYPE_CHECKING:
    from .play.day import Day as Day
    from .play.day import rest_day as rest_day
    from .play.day import travel as travel
    from .play.day import travel_day as travel_day
    from .play.decisions import Decision as Decision
    from .play.events import Encounter as Encounter
    from .play.expedition import Expedition as Expedition
    from .play.going import passive_survival as passive_survival
    from .play.homecoming import Homecoming as Homecoming
    from .play.homecoming import WayHome as WayHome
    from .play.homecoming import roll_to_return as roll_to_return
    from .play.pace import hexes_per_day as hexes_per_day
    from .play.pace import miles_per_day as miles_per_day
    from .play.provisioning import Bill as Bill
    from .play.provisioning import provisions as provisions
    from .play.status import Status as Status
    from .running.odds import forecast as forecast
    from .running.odds import provisions_for as provisions_for
    from .running.outlook import Forecast as Forecast
    from .running.pausing import Finished as Finished
    from .running.pausing import Paused as Paused
    from .running.pausing import answer as answer
    from .running.pausing import auto_answer as auto_answer
    from .running.pausing import begin_day as begin_day
    from .running.pausing import begin_return as begin_return
    from .running.pausing import undo as undo
    from .running.planning import plan_route as plan_route
    from .running.returning import return_home as return_home
    from .running.returning import ways_home as ways_home
    from .running.sampling import simulate as simulate
    from .running.stops import Living as Living
    from .running.stops import Stop as Stop
    from .running.stops import itinerary as itinerary
    from .running.stops import live_off_the_land as live_off_the_land
    from .running.stops import outfit as outfit
    from .running.views import PlayersView as PlayersView
    from .running.views import events_for as events_for
    from .running.views import players_view as players_view
    from .things.coords import Coord as Coord
    from .things.dice import Dice as Dice
    from .things.dice import RandomDice as RandomDice
    from .things.dice import ScriptedDice as ScriptedDice
    from .things.dice import SeededDice as SeededDice
    from .things.errors import FormatError as FormatError
    from .things.errors import HexjourneyError as HexjourneyError
    from .things.errors import IllegalPlay as IllegalPlay
    from .things.errors import NoRoute as NoRoute
    from .things.errors import SaveError as SaveError
    from .things.errors import StaleAnswer as StaleAnswer
    from .things.errors import TooManyStates as TooManyStates
    from .things.gear import Item as Item
    from .things.hexes import Feature as Feature
    from .things.hexes import Hex as Hex
    from .things.hexmap import HexMap as HexMap
    from .things.party import Party as Party
    from .things.rolls import Roll as Roll
    from .things.route import Route as Route
    from .things.rules import Rules as Rules
    from .things.tasks import Task as Task
    from .things.terrain import TERRAINS as TERRAINS
    from .things.terrain import Terrain as Terrain
    from .things.units import Unit as Unit
    from .things.vehicles import Vehicle as Vehicle
else:
    __all__ = sorted(_HOME_OF)

    def __getattr__(name):
        if name in _MODULES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)
        return value

    def __dir__():
        return [*__all__, "__version__"]
