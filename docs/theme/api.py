"""A Griffe extension that makes the API page show the package as callers see it."""

import re
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from importlib import import_module
from typing import Any

import attrs
import griffe

EXAMPLE = re.compile(r"(?m)^>>> .*(?:\n.+)*")


class AsCallersSeeIt(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """Fence the examples, which Markdown would take for quotations."""
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_module_members(self, *, mod: griffe.Module, **_: Any) -> None:
        """Take a module's exports from its `__all__`, except those that `hexjourney` has too."""
        if mod.path.count(".") == 1 and mod.is_public:
            module, package = import_module(mod.path), import_module("hexjourney")
            if names := getattr(module, "__all__", None):
                mod.exports = [
                    name for name in names if getattr(module, name) is not vars(package).get(name)
                ]

    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        """List each field once, with the type that is written and the default that is used."""
        cls.bases = [base for base in cls.bases if not str(base).startswith("_")]
        if not cls.docstring:
            return
        kind = griffe.dynamic_import(cls.path)
        for section in cls.docstring.parsed:
            if isinstance(section, griffe.DocstringSectionAttributes):
                for row in section.value:
                    cls.members.pop(row.name, None)
                    if (default := default_of(kind, row.name)) is not attrs.NOTHING:
                        row.description += f" Default: `{shown(default)}`."


def default_of(kind: type, name: str) -> Any:
    field = attrs.fields_dict(kind).get(name) if attrs.has(kind) else None
    default: Any = field.default if field and field.init else attrs.NOTHING
    if hasattr(default, "factory"):
        # One that depends on other fields is for the docstring to put in words.
        return attrs.NOTHING if default.takes_self else default.factory()
    return default


def shown(value: Any) -> str:
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    return repr(dict(value) if isinstance(value, Mapping) else value)
