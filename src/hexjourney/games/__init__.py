"""The travel rules of four more games. Each function gives a `Rules`.

>>> import hexjourney as hj
>>> party = hj.Party([hj.Unit.pc("Pip", level=1)])
>>> route = hj.Route.from_terrains(["grassland"] * 7)
>>> len(hj.itinerary(hj.Expedition(party, route, rules=hj.games.mausritter())))
2

Each game is one file that uses only public names, so it can be copied and changed. The classes are
the house rules that the games are made of. The package's licence credits the games' makers, who do
not endorse it.
"""

from hexjourney.games._cairn import CairnEvent, CairnPaths, CairnWatches, CairnWeather, cairn
from hexjourney.games._fifth_edition import FifthEditionPace, fifth_edition
from hexjourney.games._mausritter import MausritterWatches, MausritterWeather, mausritter
from hexjourney.games._names import NAMES, by_name
from hexjourney.games._old_school import OldSchoolTravel, old_school

__all__ = [
    "NAMES",
    "CairnEvent",
    "CairnPaths",
    "CairnWatches",
    "CairnWeather",
    "FifthEditionPace",
    "MausritterWatches",
    "MausritterWeather",
    "OldSchoolTravel",
    "by_name",
    "cairn",
    "fifth_edition",
    "mausritter",
    "old_school",
]
