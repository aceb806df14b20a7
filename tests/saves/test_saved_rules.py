from __future__ import annotations

import enum
import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, NewType, Optional

import attrs
import jsonschema
import pytest
from helpers import refuses, trip

import hexjourney as hj
from hexjourney import host, saves, srd

Gold = NewType("Gold", int)


class Season(enum.IntEnum):
    SPRING = 1
    WINTER = 4


class Wind(NamedTuple):
    towards: str
    force: int = 0


@attrs.frozen
class Omen:
    text: str = "crows"
    then: tuple[Omen, ...] = ()


@attrs.frozen
class Storms(hj.HouseRule):
    dc: int = 6


@attrs.frozen(kw_only=True)
class Private(Storms):
    _odds: Fraction
    twice: Fraction = attrs.field(init=False)

    def __attrs_post_init__(self):
        object.__setattr__(self, "twice", self._odds * 2)


def rule_with(annotation, value, name="Custom", key="it", **options):
    fields = {key: attrs.field(type=annotation, **options)}
    return attrs.make_class(name, fields, bases=(hj.HouseRule,), frozen=True)(value)


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (float, 0.25),
        (Gold, 3),
        (Annotated[int, "miles"], 3),
        (Optional[bool], False),  # noqa: UP045
        (Literal[1, 2, "many"], 2),
        (Literal["none"] | str, "some"),
        (Literal["none"] | Fraction, Fraction(1, 2)),
        (Fraction | str, Fraction(1, 2)),
        (Fraction | str, "1/2"),
        (int | Fraction, Fraction(3)),
        (tuple[str | int | bool, ...], ("1", 1, True)),
        (tuple[int, str], (1, "a")),
        (tuple[int, ...] | tuple[str, ...], ("a",)),
        (tuple, (1, ("a", hj.Coord(1, 1)))),
        (Sequence[int], (1, 2)),
        (list[int], [1, 2]),
        (frozenset[Season], frozenset([Season.WINTER])),
        (dict[int, Fraction], {3: Fraction(1, 2)}),
        (dict[Season, str], {Season.SPRING: "rain"}),
        (dict[hj.Coord, int], {hj.Coord(1, 1): 2}),
        (dict[tuple[str, str], int], {("a", "b"): 2}),
        (dict[str, Any], {"type": [1.5, None]}),
        (Season | None, Season.WINTER),
        (hj.Terrain | str, hj.TERRAINS["hills"]),
        (hj.Unit, srd.MULE),
        (str | tuple[str, ...] | hj.Hex | hj.Route | hj.Roll, hj.Roll("forage")),
        (Wind, Wind("NE", 3)),
        (Omen, Omen("owls", (Omen(),))),
        (hj.HouseRule, Storms(4)),
    ],
    ids=str,
)
def test_a_field_comes_back_as_it_was(annotation, value):
    rule = rule_with(annotation, value)
    loaded = saves.loads(saves.dumps(rule), house=[type(rule), Storms])
    assert loaded == rule
    assert repr(loaded.it) == repr(value)


def test_a_mapping_comes_back_in_order_and_can_be_hashed():
    rule = rule_with(Mapping[str, int], {"z": 1, "a": 2})
    loaded = saves.loads(saves.dumps(rule), house=[type(rule)])
    assert list(loaded.it.items()) == [("z", 1), ("a", 2)]
    assert loaded in {loaded}
    with refuses(r"\$.value.rule.it.a.*True", hj.SaveError):
        saves.loads(saves.dumps(rule).replace('"a":2', '"a":true'), house=[type(rule)])


def test_every_field_is_written():
    rules = hj.Rules(house=[Storms(), Private(odds=Fraction(1, 3)), rule_with(Omen, Omen())])
    data = saves.to_dict(rules)
    assert data["value"]["house"] == [
        {"type": "Storms", "dc": 6},
        {"type": "Private", "dc": 6, "odds": "1/3"},
        {"type": "Custom", "it": {"text": "crows", "then": []}},
    ]
    jsonschema.validate(data, saves.schema())
    assert saves.from_dict(data, house=map(type, rules.house)) == rules


def test_loading_names_every_rule_that_it_lacks():
    rules = [rule_with(int, 1, name=f"Rule{i}") for i in range(8)]
    text = saves.dumps([hj.begin_day(trip("hills", rules=hj.Rules(house=rules[:7]))), rules[7]])
    with refuses(", ".join(f"'Rule{i}'" for i in range(1, 8)) + ".*house=", hj.SaveError):
        saves.loads(text, house=[type(rules[0])])


def test_a_rule_may_have_the_name_of_one_of_our_values():
    rule = rule_with(int, 1, name="Exhaustion")
    both = (rule, hj.events.Exhaustion("Mira", 1, 1))
    assert saves.loads(saves.dumps(both), house=[type(rule)]) == both


class Bare(hj.HouseRule):
    pass


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (rule_with(Callable[[], int], int), "Custom.*'it'.*Callable"),
        (rule_with(Any, len), "Custom.*'it'.*len"),
        (rule_with(None, 1), "Custom.*'it'.*no type"),
        (rule_with("Missing", 1), "Custom.*'it'.*Missing"),
        (rule_with(int, "6"), "Custom.*'it'.*'6'"),
        (rule_with(int, True), "Custom.*'it'.*True"),
        (rule_with(Fraction, 0.5), "Custom.*'it'.*0.5"),
        (rule_with(tuple[int, ...], [1]), r"Custom.*'it'.*\[1\] would load as \(1,\)"),
        (rule_with(Omen, Omen(3)), "Custom.*'it'.*3"),
        (rule_with(int, 1, converter=lambda it: it * 2), "Custom.*'it'.*2 would load as 4"),
        (rule_with(str, "a", key="type"), "Custom.*'type'.*Rename"),
        (Bare(), "Bare.*attrs.frozen"),
        ([Storms(), rule_with(int, 1, name="Storms")], "Two different.*Storms"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_rule_that_would_not_load_is_not_saved(rule, message):
    with refuses(message, hj.SaveError):
        saves.dumps(rule)


@pytest.mark.parametrize("house", [Storms, [Storms()], [int], "Storms", None])
def test_house_takes_a_list_of_classes(house):
    with refuses("house= takes", hj.SaveError):
        saves.loads(saves.dumps(Storms()), house=house)


def test_threads_keep_their_own_classes():
    def round_trips(number):
        rule = rule_with(int, number)
        return all(saves.loads(saves.dumps(rule), house=[type(rule)]) == rule for _ in range(200))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(round_trips, range(8)))


def test_the_host_takes_the_classes_too():
    state = saves.to_dict(trip("hills", rules=hj.Rules(house=[Storms(3)])))
    command = json.dumps({"type": "Look", "state": state})
    assert json.loads(host.call(command, house=[Storms]))["gm"]["state"] == state
    assert "'Storms'" in json.loads(host.call(command))["message"]


def test_ready_made_rules_need_no_registering_and_are_never_taken_for_a_callers():
    @attrs.frozen
    class Water(hj.HouseRule):
        days: int = 5

    both = Water(), hj.house.Water()
    assert saves.loads(saves.dumps(both[1])) == both[1]
    assert saves.loads(saves.dumps(both), house=[Water]) == both
    assert saves.schema()["$defs"]["HouseWater"]["properties"]["type"] == {"const": "house.Water"}
    with refuses("unknown: 'Water'", hj.SaveError):
        saves.loads(saves.dumps(Water()))
