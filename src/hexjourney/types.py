"""Names that you will mostly need for type annotations.

Types that only `formats`, `render` or `strategies` use are in those modules.
"""

from hexjourney._model.checks import Number as Number
from hexjourney._model.deck import Campsite as Campsite
from hexjourney._model.deck import Direction as Direction
from hexjourney._model.deck import PlayKind as PlayKind
from hexjourney._model.deck import Row as Row
from hexjourney._model.deck import Suit as Suit
from hexjourney._model.effect import Mark as Mark
from hexjourney._model.party.party import Carrier as Carrier
from hexjourney._model.party.tasks import TaskKind as TaskKind
from hexjourney._model.party.units import Role as Role
from hexjourney._model.party.units import Stats as Stats
from hexjourney._model.party.vehicles import VehicleKind as VehicleKind
from hexjourney._model.rules import Fate as Fate
from hexjourney._model.values import publish as _publish
from hexjourney._model.world.coords import Layout as Layout
from hexjourney._model.world.coords import Place as Place
from hexjourney._model.world.hexes import HexFields as HexFields
from hexjourney._model.world.hexes import Way as Way
from hexjourney._model.world.hexes import Ways as Ways
from hexjourney._model.world.hexmap import Join as Join
from hexjourney._model.world.terrain import Medium as Medium
from hexjourney._odds.result import Chance as Chance
from hexjourney._odds.work import Progress as Progress
from hexjourney._planner.prices import Objective as Objective
from hexjourney._play.cards.hints import Aim as Aim
from hexjourney._play.decisions import Choice as Choice
from hexjourney._play.decisions import Decide as Decide
from hexjourney._play.decisions import Request as Request
from hexjourney._play.events import Food as Food
from hexjourney._play.events import SkipReason as SkipReason
from hexjourney._play.expedition.expedition import Find as Find
from hexjourney._play.expedition.pace import Ground as Ground
from hexjourney._play.expedition.pace import Pace as Pace
from hexjourney._play.home.homecoming import Path as Path
from hexjourney._play.house_rules.moment import Ahead as Ahead
from hexjourney._play.scripts import Answer as Answer
from hexjourney._play.scripts import Deal as Deal
from hexjourney._play.scripts import Procedure as Procedure
from hexjourney._play.scripts import ReturnHome as ReturnHome
from hexjourney._play.scripts import Script as Script
from hexjourney._play.scripts import TravelDay as TravelDay
from hexjourney._play.scripts import TryPlay as TryPlay
from hexjourney._replay.steps import Step as Step
from hexjourney._replay.views import KnownExpedition as KnownExpedition

_publish(globals())
