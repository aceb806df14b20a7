"""Whatever a caller meets has a public name, and shows it."""

import functools
import inspect
import traceback
from pathlib import Path

import pytest
from public import CLASSES, MODULES, NAMES

import hexjourney as hj

# Only the day makes these, so their constructors are not for callers.
HANDED_OUT = ("Table", "Moment")


def test_tracebacks_show_an_error_under_its_public_name():
    for path, kind in CLASSES.items():
        if issubclass(kind, Exception):
            assert traceback.format_exception_only(kind.__new__(kind))[-1].startswith(path)


def test_a_notebook_can_show_the_source_of_a_class():
    assert "class Expedition:" in inspect.getsource(hj.Expedition)


def test_the_lazy_modules_are_all_within_reach_of_the_front_door():
    for module in MODULES[1:]:
        assert hj.__getattr__(module.__name__.partition(".")[2]) is module


def annotations(thing):
    """Of a function, a constant or a class's public members. Of an alias, what it stands for."""
    if thing.is_function:
        yield from (parameter.annotation for parameter in thing.parameters)
        yield thing.returns
        for overload in thing.overloads or ():
            yield from annotations(overload)
    elif thing.is_attribute:
        is_alias = thing.parent.is_module and not thing.name.isupper()
        yield thing.value if is_alias else thing.annotation
    elif thing.is_class:
        for name, member in thing.members.items():
            hidden = name == "__init__" and thing.name in HANDED_OUT
            if not (member.is_private or member.is_alias or hidden):
                yield from annotations(member)


def test_every_type_in_a_public_signature_or_field_is_exported():
    # Aliases leave no name behind at run time, so this reads the source.
    griffe = pytest.importorskip("griffe")
    package = griffe.load("hexjourney", search_paths=[Path(hj.__file__).parents[1]])

    @functools.cache
    def source_of(path):
        thing = package[path.removeprefix("hexjourney.")]
        return thing.final_target if thing.is_alias else thing

    exported = {source_of(path).path for path in NAMES}
    named = {
        (source_of(name.canonical_path), path)
        for path in NAMES
        for annotation in annotations(source_of(path))
        if isinstance(annotation, griffe.Expr)
        for name in annotation.iterate(flat=True)
        if isinstance(name, griffe.ExprName) and name.canonical_path.startswith("hexjourney.")
    }
    assert {"Pace", "Script", "KnownExpedition"} <= {kind.name for kind, _ in named}
    assert not [
        f"{path} names {kind.path}"
        for kind, path in named
        if kind.path not in exported and not str(getattr(kind, "value", "")).startswith("TypeVar")
    ]
