"""Validators for the fields of a house rule. Their errors give the value, the cause and the fix.

Each one returns the checked value, or raises `HexjourneyError`.

>>> from hexjourney import checks
>>> checks.amount("1/2", "Mud.factor")
Fraction(1, 2)
"""

from hexjourney._model.checks import amount as amount
from hexjourney._model.checks import instance as instance
from hexjourney._model.checks import mapping as mapping
from hexjourney._model.checks import one_of as one_of
from hexjourney._model.checks import text as text
from hexjourney._model.checks import to_tuple as to_tuple
from hexjourney._model.checks import whole as whole
from hexjourney._model.values import publish as _publish
from hexjourney._model.world.terrain import to_terrain as to_terrain

_publish(globals())
