"""Ready-made house rules. None is on until it is listed in `Rules(house=[...])`.

They use only public names, so any of their files can be copied and changed.

`ForcedMarch`, `Exhaustion` and `Water` adapt fifth edition rules, which the package's licence
credits.
"""

from hexjourney._model.values import publish
from hexjourney.house.drift import RolledDrift
from hexjourney.house.encounters import Encounters
from hexjourney.house.events import Events
from hexjourney.house.exhaustion import Exhaustion
from hexjourney.house.forced_march import ForcedMarch
from hexjourney.house.ground import Ground
from hexjourney.house.keys import Keys
from hexjourney.house.water import Water
from hexjourney.house.weather import Weather, WeatherKind

__all__ = [
    "Encounters",
    "Events",
    "Exhaustion",
    "ForcedMarch",
    "Ground",
    "Keys",
    "RolledDrift",
    "Water",
    "Weather",
    "WeatherKind",
]
publish(globals())
