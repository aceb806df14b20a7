"""The public modules and their names, found by looking, so that no list goes stale."""

import importlib
import inspect
import pkgutil

import attrs

import hexjourney as hj
from hexjourney.saves.kinds import exports

MODULES = [hj] + [
    importlib.import_module(f"hexjourney.{found.name}")
    for found in pkgutil.iter_modules(hj.__path__)
    if found.name[0] != "_"
]
NAMES = {
    f"{module.__name__}.{name}": thing
    for module in MODULES
    for name, thing in exports(module).items()
}
CLASSES = {path: thing for path, thing in NAMES.items() if inspect.isclass(thing)}
FUNCTIONS = {path: thing for path, thing in NAMES.items() if inspect.isfunction(thing)}


def fields(kind):
    """The names of a class's public fields."""
    names = attrs.fields_dict(kind) if attrs.has(kind) else getattr(kind, "_fields", ())
    return [name for name in names if name[0] != "_"]
