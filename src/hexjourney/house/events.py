"""An event die, as plain data."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from attrs import field, frozen

import hexjourney as hj
from hexjourney import checks
from hexjourney.house.names import by_name


def _effects(given: Mapping[str, hj.Effect]) -> Mapping[str, hj.Effect]:
    return by_name(given, "Events.effects", lambda it, at: checks.instance(it, at, hj.Effect))


def _watches(given: Iterable[int]) -> tuple[int, ...]:
    numbers = {checks.whole(it, "Each of Events.watches", 1, 24) for it in checks.to_tuple(given)}
    return tuple(sorted(numbers))


@frozen(slots=False)
class Events(hj.HouseRule):
    """Rolls on a table at the end of a watch, and applies the effect of the row that comes up.

    >>> import hexjourney as hj
    >>> from hexjourney import house
    >>> die = hj.RollTable("Event", "d6", {1: "Encounter", 2: "Omen", 3: "Spoilage"})
    >>> effects = {"Encounter": hj.Effect(encounter=True), "Spoilage": hj.Effect(provisions=-1)}
    >>> rules = hj.Rules(encounter_checks=False, house=[house.Events(die, effects, watches=[1, 3])])

    Attributes:
        table: What to roll on.
        effects: What each row does, by its text in any letter case. Other rows are only logged.
        watches: The watches in which to roll, counted from 1. If empty, it rolls in every watch.
        secret: Whether only the GM reads the row. Players see what its effect does either way.

    Raises:
        HexjourneyError: `effects` names a row that the table lacks, or has an effect that cannot
            be given at the end of a watch.
    """

    table: hj.RollTable
    effects: Mapping[str, hj.Effect] = field(factory=dict, converter=_effects)
    watches: tuple[int, ...] = field(default=(), converter=_watches, kw_only=True)
    secret: bool = field(default=True, kw_only=True)

    def __attrs_post_init__(self) -> None:
        checks.instance(self.table, "Events.table", hj.RollTable)
        checks.instance(self.secret, "Events.secret", bool)
        rows = tuple(row.text.strip().lower() for row in self.table.rows)
        for name, effect in self.effects.items():
            checks.one_of(name, "A row in Events.effects", rows)
            effect.check_for("watch")

    @cached_property
    def _by_row(self) -> dict[str, hj.Effect | None]:
        return {row.text: self.effects.get(row.text.strip().lower()) for row in self.table.rows}

    def watch(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        if self.watches and now.watch not in self.watches:
            return None
        if not self.effects:
            table.tell(self.table, secret=self.secret)
            return None
        return self._by_row.get(table.pick(self.table, secret=self.secret))
