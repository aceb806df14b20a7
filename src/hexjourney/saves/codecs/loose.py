"""Values of no stated type: ours, beside plain JSON, in lists and dicts.

Every object here has a "type", a caller's dict included, so no key of theirs can be misread.
"""

from collections.abc import Mapping
from datetime import date, datetime
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType
from typing import Any

from hexjourney._model.checks import one_of, show
from hexjourney._model.errors import SaveError
from hexjourney._model.house_rule import HouseRule
from hexjourney.saves.codecs.base import Codec, Find, expect
from hexjourney.saves.codecs.records import tagged
from hexjourney.saves.codecs.unions import boxed
from hexjourney.saves.kinds import SAFE_INTEGER, VALUES, tag_of
from hexjourney.saves.problems import TooDeep, each

DEEPEST = 50
BOXED = (Fraction, date, datetime)
_PLAIN = (NoneType, bool, int, float, str)


def anything(_: Any, find: Find) -> Codec:
    return _at_depth(0, find)


def contents(_: Any, find: Find) -> Codec:
    """All of a save. A list there comes back as a tuple, and a bare number or text is refused."""
    top = _at_depth(0, find)

    def read(data: Any) -> Any:
        return tuple(top.read(data)) if type(data) is list else top.read(expect(data, dict))

    def write(value: Any) -> Any:
        if isinstance(value, _PLAIN):
            raise _unsaveable(value)
        listed = isinstance(value, tuple) and type(value) not in VALUES
        return top.write(list(value) if listed else value)

    return Codec(read, write, (dict, list), (object,))


def _unsaveable(value: Any) -> SaveError:
    return SaveError(
        f"{show(value)} cannot be saved. Give one of hexjourney's values, or a list or dict of "
        "them and plain JSON. Of the dice, only SeededDice have a state to save."
    )


@cache
def _leaves(find: Find) -> Mapping[type, tuple[str, Codec]]:
    fraction = find(Fraction)

    def read_long(data: Any) -> int:
        if (number := fraction.read(data)).denominator != 1:
            raise SaveError(f"Expected a whole number, not {show(data)}.")
        return int(number)

    return {
        **{kind: (tag_of(kind), tagged(kind, find)) for kind in VALUES},
        **{kind: (kind.__name__, boxed(kind.__name__, find(kind))) for kind in BOXED},
        int: ("int", boxed("int", fraction._replace(read=read_long))),
        HouseRule: ("HouseRule", boxed("HouseRule", find(HouseRule), "rule")),
    }


@cache
def _at_depth(depth: int, find: Find) -> Codec:
    leaves, text = _leaves(find), find(str)

    def inner() -> Codec:
        if depth == DEEPEST:
            raise TooDeep(f"over {DEEPEST} deep")
        return _at_depth(depth + 1, find)

    def convert_dict(given: Mapping[Any, Any], job: Any) -> dict[str, Any]:
        return dict(each(lambda pair: (text.read(pair[0]), job(pair[1])), given.items(), given))

    items = Codec(
        lambda data: tuple(each(inner().read, expect(data, list))),
        lambda values: each(inner().write, values),
        (list,),
        (tuple,),
    )
    entries = Codec(
        lambda data: convert_dict(expect(data, dict), inner().read),
        lambda values: convert_dict(values, inner().write),
        (dict,),
        (Mapping,),
    )
    by_tag = dict(leaves.values())
    by_tag |= {"tuple": boxed("tuple", items, "items"), "dict": boxed("dict", entries, "items")}
    tags = tuple(by_tag)

    def read(data: Any) -> Any:
        if type(data) in _PLAIN:
            return find(type(data)).read(data)
        if type(data) is list:
            return each(inner().read, data)
        if "type" not in expect(data, dict):
            raise SaveError('The object has no "type". Add the name of its class, such as "Party".')
        return by_tag[one_of(data["type"], '"type"', tags)].read(data)

    def write(value: Any) -> Any:
        if isinstance(value, Enum) and isinstance(value, _PLAIN):
            value = value.value
        kind = HouseRule if isinstance(value, HouseRule) else type(value)
        if kind in _PLAIN and (kind is not int or abs(value) <= SAFE_INTEGER):
            return find(kind).write(value)
        if kind in leaves:
            return leaves[kind][1].write(value)
        if isinstance(value, list):
            return items.write(value)
        if isinstance(value, tuple | Mapping):
            return by_tag["tuple" if isinstance(value, tuple) else "dict"].write(value)
        raise _unsaveable(value)

    return Codec(read, write, (*_PLAIN, list, dict), (object,))
