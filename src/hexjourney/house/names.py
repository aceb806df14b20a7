"""The names that a GM gives to terrains and tables, in any letter case."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import hexjourney as hj
from hexjourney import checks

DEFAULT = "default"


def folded(name: Any, what: str = "A name") -> str:
    return name.name if isinstance(name, hj.Terrain) else checks.text(name, what).strip().lower()


def all_folded(names: Iterable[str | hj.Terrain]) -> tuple[str, ...]:
    return tuple(sorted(set(map(folded, checks.to_tuple(names)))))


def by_name(given: Any, what: str, value: Any) -> Mapping[str, Any]:
    """A hashable dict with its keys in lower case, and each value checked by `value`."""
    named = checks.mapping(given, what, value, folded)
    if len(named) < len(given):
        names = list(map(folded, given))
        twice = max(names, key=names.count)
        raise hj.HexjourneyError(f"{what} has {twice!r} twice, in different case. Keep one.")
    return named


def to_tables(given: Mapping[Any, hj.RollTable] | hj.RollTable) -> Mapping[str, hj.RollTable]:
    """One table alone is the default."""
    tables = {DEFAULT: given} if isinstance(given, hj.RollTable) else given
    return by_name(tables, "tables", lambda it, what: checks.instance(it, what, hj.RollTable))


def meant(name: str, known: Iterable[str]) -> str | None:
    """The known name of which this one looks like a misspelling."""
    near = get_close_matches(name, list(known), n=1, cutoff=0.75)
    return near[0] if near and near[0] != name else None
