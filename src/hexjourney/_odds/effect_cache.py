"""Caching the odds of a house rule's effects by what the rule read.

A rule that rolls a d20 for three kinds of weather has twenty branches and three effects, and they
are the same wherever the party is. So each rule is run down all its branches once, and the day
then branches on its distinct effects alone.

The cache is a decision tree. Each `_Fork` holds something that the rule read, in the order in
which it first did so, and has a child for each value seen. A leaf holds the odds. Walking the tree
reads the same things as the rule would, so the day's own tracker sees those reads as usual.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import asdict, evolve

from hexjourney._model.dice.rolls import Roll
from hexjourney._model.effect import Effect, Mark
from hexjourney._model.errors import HouseRuleError
from hexjourney._model.house_rule import HouseRule
from hexjourney._odds.resolver import Odds, OddsResolver
from hexjourney._odds.tracking import MarksView
from hexjourney._play.day.today import Today
from hexjourney._play.events import Settled
from hexjourney._play.house_rules.blame import CallerError
from hexjourney._play.house_rules.moment import Moment
from hexjourney._play.house_rules.questions import adjusted
from hexjourney._play.house_rules.table import Table

Read = Callable[[Moment], object]
"""Reads one thing again, at a later moment."""

_BY_VALUE = {str, int, bool, Fraction, tuple, frozenset, Roll, Settled}


def _key(value: object) -> object:
    """Large values go by identity. That is quick, and `==` would miss a hex's cover and river."""
    return (type(value), value) if type(value) in _BY_VALUE else id(value)


class _Fork(NamedTuple):
    read: Read
    children: dict[object, "_Fork | Odds"]


class _Reads(dict[object, tuple[Read, object]]):
    """What a rule has read on any branch so far, with each value."""

    def __init__(self, now: Moment) -> None:
        self.now = now

    def value(self, what: object, read: Read) -> Any:
        if what not in self:
            self[what] = read, read(self.now)
        return self[what][1]


class _RecordingMoment(Moment):
    __slots__ = ("_reads",)

    def __init__(self, reads: _Reads) -> None:
        self._reads = reads


def _recorded(name: str) -> property:
    read = attrgetter(name)
    return property(lambda now: now._reads.value(name, read))


for _name in vars(Moment):
    if not _name.startswith("_"):
        setattr(_RecordingMoment, _name, _recorded(_name))
setattr(_RecordingMoment, "marks", property(lambda now: _RecordingMarks(now._reads)))  # noqa: B010


class _RecordingMarks(MarksView):
    def __init__(self, reads: _Reads) -> None:
        self._reads = reads

    def __getitem__(self, name: str) -> Mark:
        mark: Mark | None = self._reads.value(("mark", name), lambda now: now.marks.get(name))
        if mark is None:
            raise KeyError(name)
        return mark

    def __iter__(self) -> Iterator[str]:
        yield from self._reads.value("names of marks", lambda now: tuple(now.marks))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _RecordingTable(Table):
    """What the `adjust` rules make of a roll counts as something that the rule read."""

    __slots__ = ("_reads",)

    def __init__(self, today: Today, reads: _Reads) -> None:
        self._today, self._reads = today, reads

    def _adjusted(self, roll: Roll) -> Roll | Settled:
        today = self._today
        made: Roll | Settled = self._reads.value(roll, lambda _: adjusted(today, roll))
        return made


class _CachedRule(HouseRule):
    """Stands in for one rule at one moment."""

    def __init__(self, rule: HouseRule, moment: str, today: Today, resolver: OddsResolver) -> None:
        self._rule, self._run = rule, getattr(rule, moment)
        self._today, self._resolver = today, resolver
        # A tree for each profile, since that decides which rows of a table can come up.
        self._trees: dict[object, _Fork | Odds] = {}
        # The values whose ids are keys, which must stay alive.
        self._values: list[object] = []
        setattr(self, moment, self._effect)

    @property
    def _called(self) -> str:
        return self._rule._called

    def _effect(self, table: Table, now: Moment) -> Any:
        node = self._trees.get(self._today.journey.profile)
        try:
            while isinstance(node, _Fork):
                node = node.children.get(_key(node.read(now)))
        except HouseRuleError as error:
            # An `adjust` rule has failed on this rule's roll, and the error names it already.
            raise CallerError(error) from None
        odds = node or self._work_out(now)
        return odds[0][0] if len(odds) == 1 else self._resolver.take(odds)

    def _work_out(self, now: Moment) -> Odds:
        reads = _Reads(now)
        run = partial(self._run, _RecordingTable(self._today, reads), _RecordingMoment(reads))
        effects: dict[object, object] = {}

        def outcome() -> object:
            key = _effect_key(effect := run())
            effects.setdefault(key, effect)
            return key

        odds = [(effects[key], chance) for key, chance in self._resolver.follow(outcome).items()]
        self._store(reads.values(), odds)
        return odds

    def _store(self, reads: Iterable[tuple[Read, object]], odds: Odds) -> None:
        children: dict[object, Any] = self._trees
        key: object = self._today.journey.profile
        for read, value in reads:
            children, key = children.setdefault(key, _Fork(read, {})).children, _key(value)
            self._values.append(value)
        children[key] = odds


def _effect_key(effect: object) -> object:
    """Equal effects can differ in a mark of `True` and one of 1, which their settings show."""
    return (effect, effect._lasting, effect._passing) if isinstance(effect, Effect) else id(effect)


def cache_effects(today: Today, resolver: OddsResolver) -> None:
    """Put a cache in front of each rule of this day, at each of its moments."""
    cached = {
        moment: tuple(_CachedRule(rule, moment, today, resolver) for rule in rules)
        for moment, rules in asdict(today.house, recurse=False).items()
        if moment not in ("pace", "adjust")
    }
    today.house = evolve(today.house, **cached)
