"""Tables to roll on, with exact odds."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import gcd, lcm
from typing import Any, NamedTuple

from attrs import Converter, evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    MOST,
    NAME,
    NOTE,
    UNPRINTABLE,
    Number,
    amount,
    each_is,
    field_is,
    instance,
    show,
    text,
    to_optional_fraction,
    to_tuple,
    whole,
)
from hexjourney._model.dice.notation import Formula, span, table_dice
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.dice.wording import Part, parts_of, template_of
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.values import counted, short_pretty, short_repr

MOST_ROWS = 10_000
DEEPEST = 10
MOST_ROWS_IN_ALL = 100_000
MOST_PICKS = 1000
LONGEST_TEMPLATE = 10_000

_TOTAL = field_is(whole, -(10**7), 10**7)


@frozen(repr=False)
class TableRow:
    """One row of a `RollTable`.

    Attributes:
        text: The result, or `""` for nothing. Dice in it, as in `"2d6 wolves"`, are rolled,
            unless they are a label or an instruction, as in `"hex D7"` or `"roll a d6"`.
        low: The lowest total that gives this row.
        high: The highest total that gives this row.
        then: A table to roll on next. A row with no text takes that table's name.
        min_cr: The row is only for a party of at least this total CR.
        max_cr: The row is only for a party of at most this total CR.
        secret: More about the result, which only the GM's log shows.
        also: More tables to roll on after `then`.
        template: The text to log in place of `text`. Only the parts in braces are rolled. They can
            be dice, as in `{2d6}`, or tables: `{0}` is `then`, `{1}` is the first of `also`, and
            `{0:1d4}` rolls on `then` 1d4 times.
    """

    text: str = field(validator=NOTE)
    low: int = field(validator=_TOTAL)
    high: int = field(validator=_TOTAL)
    then: "RollTable | None" = None
    min_cr: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(AMOUNT)
    )
    max_cr: Fraction | None = field(
        default=None, converter=to_optional_fraction, validator=optional(AMOUNT)
    )
    secret: str = field(default="", validator=NOTE)
    also: "tuple[RollTable, ...]" = field(default=(), converter=to_tuple)
    template: str = field(default="", validator=field_is(instance, str))
    _parts: tuple[Part, ...] = field(init=False, eq=False, repr=False)
    # The tables that the template does not place, whose results follow it.
    _unplaced: "tuple[RollTable, ...]" = field(init=False, eq=False, repr=False)
    # The result of a row that has nothing more to roll.
    _fixed: "Pick | None" = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.then is not None:
            then = instance(self.then, "TableRow.then", RollTable)
            object.__setattr__(self, "text", self.text or then.name)
        elif self.also:
            raise HexjourneyError(f"The row {show(self.text)} has also= and no then=. Give both.")
        for table in self.also:
            instance(table, "Each of TableRow.also", RollTable)
        if len(self.template) > LONGEST_TEMPLATE or UNPRINTABLE.search(self.template):
            raise HexjourneyError(
                f"TableRow.template must be one printable line of at most {LONGEST_TEMPLATE:,} "
                f"characters, not {show(self.template)}."
            )
        for what, low, high in (("totals", self.low, self.high), ("CR", self.min_cr, self.max_cr)):
            if low is not None and high is not None and low > high:
                raise HexjourneyError(
                    f"The row {show(self.text)} is for {what} from {low} to {high}. "
                    "Put the lower number first."
                )
        parts = parts_of(self.template or template_of(self.text), len(self._tables))
        placed = {part.table for part in parts}
        unplaced = tuple(table for i, table in enumerate(self._tables) if i not in placed)
        object.__setattr__(self, "_parts", parts)
        object.__setattr__(self, "_unplaced", unplaced)
        rolls = self.then or any(dice for _, dice, _ in parts)
        said = "".join(words for words, _, _ in parts)
        object.__setattr__(self, "_fixed", None if rolls else Pick(self.text, said, self.secret))

    @property
    def _tables(self) -> "tuple[RollTable, ...]":
        return (self.then, *self.also) if self.then else ()

    @property
    def _picks(self) -> int:
        if not self.then:
            return 0
        return sum(table._picks for table in self._unplaced) + sum(
            self._tables[index]._picks * (max(count.most, 0) if count else 1)
            for _, count, index in self._parts
            if index is not None
        )

    __repr__ = short_repr
    _repr_pretty_ = short_pretty


def _row(result: Any, low: int, high: int) -> TableRow:
    if isinstance(result, RollTable):
        return TableRow("", low, high, result)
    return TableRow("" if result is None else result, low, high)


def _rows(rows: Any, table: Any) -> tuple[TableRow, ...]:
    if not isinstance(rows, Mapping):
        return to_tuple(rows)
    dice = table_dice(text(table.dice, "RollTable.dice"))
    made = []
    for key, result in rows.items():
        totals = span(key if isinstance(key, str) else show(key), dice.least, dice.most)
        if totals is None:
            raise HexjourneyError(
                f"{show(key)} is not a range of totals. Write 4, '1-3' or '12+' as the key and "
                "the result as its value, or give weights to RollTable.weighted."
            )
        made.append(_row(result, *totals))
    return tuple(made)


@frozen(repr=False, cache_hash=True, slots=False)
class RollTable:
    """A random table, in which the total of some dice selects a row.

    >>> import hexjourney as hj
    >>> met = hj.RollTable("Forest", "d6", {"1-3": "2d6 wolves", 4: "a bear"})
    >>> met.odds
    {'2d6 wolves': Fraction(1, 2), 'a bear': Fraction(1, 6), '': Fraction(1, 3)}

    Attributes:
        name: What the table is called.
        dice: The dice to roll, such as `"d100"`, `"2d6"`, `"1d8+1d12"` or `"1d20+2"`. `"d66"` is
            two dice read as digits, and `"1d66"` is one die.
        rows: The rows. Pass `TableRow`s, or a dict that maps a total or a range to some text or to
            another table. A total with no row gives nothing. If rows overlap, the first is used.
        notes: Anything that the file reader skipped or found contradictory, for the GM to check.

    Raises:
        HexjourneyError: The dice cannot be read or can never select a row, or the table exceeds a
            size limit.
    """

    name: str = field(validator=NAME)
    dice: str = field(validator=NAME)
    rows: tuple[TableRow, ...] = field(
        converter=Converter(_rows, takes_self=True),  # type: ignore[misc]
        validator=each_is(instance, TableRow),
    )
    notes: tuple[str, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, str), eq=False
    )

    def __attrs_post_init__(self) -> None:
        dice, called = self._formula, f"The table {show(self.name)}"
        if not 0 < len(self.rows) <= MOST_ROWS:
            raise HexjourneyError(f"{called} has {len(self.rows):,} rows. Give 1 to {MOST_ROWS:,}.")
        for row in self.rows:
            if not dice.ways(row.low, row.high):
                raise HexjourneyError(
                    f"{called} has {show(row.text)} at {row.low} to {row.high}, which "
                    f"{self.dice} never gives. Change the range or the dice."
                )
        if self._picks > MOST_PICKS:
            raise HexjourneyError(
                f"{called} can roll on tables {self._picks:,} times for one result. The limit is "
                f"{MOST_PICKS:,}, so lower the counts in its templates."
            )
        if self._depth > DEEPEST or self._size > MOST_ROWS_IN_ALL:
            raise HexjourneyError(
                f"{called} leads {self._depth} tables deep, to {self._size:,} rows in all. The "
                f"limits are {DEEPEST} and {MOST_ROWS_IN_ALL:,}, so link fewer tables."
            )
        if dice.outcomes > MOST and self._minds_cr:
            raise HexjourneyError(
                f"{called} has rows bound to a CR, so its dice may fall in at most {MOST:,} "
                f"ways, and {self.dice} has more. Use fewer dice."
            )

    @classmethod
    def weighted(cls, name: str, weights: Mapping[Any, Number] | Iterable[Any]) -> "RollTable":
        """Build a table for one die from `{result: weight}`, or from a list of results.

        The results in a list are equally likely. Each result is some text or another table.

        >>> import hexjourney as hj
        >>> hj.RollTable.weighted("Sky", {"rain": 2, "clear": 3}).dice
        '1d5'
        """
        if isinstance(weights, Mapping):
            results = list(weights)
            exact = [amount(w, f"The weight of {show(r)}") for r, w in weights.items()]
        else:
            results = list(to_tuple(weights))
            exact = [Fraction(1)] * len(results)
        if not any(exact):
            raise HexjourneyError(f"The table {show(name)} needs a result with a weight above 0.")
        scale = 1
        for weight in exact:
            # Unlike fractions would make this grow without end, and the die is too large by then.
            if (scale := lcm(scale, weight.denominator)) > MOST**2:
                raise _too_fine(name)
        rows = (_row(result, 1, 1) for result in results)
        return _on_one_die(name, list(zip(rows, (int(w * scale) for w in exact), strict=True)))

    @property
    def odds(self) -> dict[str, Fraction]:
        """The exact chance of each row's text. The chances sum to 1, and `""` means no result."""
        odds: dict[str, Fraction] = {}
        for row, chance in self._chances:
            said = row.text if row else ""
            odds[said] = odds.get(said, 0) + chance
        return odds

    def row_for(self, total: int) -> TableRow | None:
        """Return the row that a total selects, or `None` if there is none."""
        starts, rows = self._rows_from
        return rows[bisect_right(starts, instance(total, "A total", int))]

    def for_cr(self, cr: Number) -> "RollTable":
        """Return a table of only the rows that suit a party of this total CR.

        The rows keep their relative odds. Linked tables are filtered in the same way, and a row is
        dropped if one of its linked tables ends up empty. A table with no rows left always gives
        nothing.
        """
        return self._suited(amount(cr, "cr", most=MOST**3)) or RollTable(self.name, "1d1", {1: ""})

    def _suited(self, cr: Fraction) -> "RollTable | None":
        if not self._minds_cr:
            return self
        kept: dict[TableRow, TableRow] = {}
        for row in self.rows:
            if (row.min_cr or 0) <= cr and (row.max_cr is None or cr <= row.max_cr):
                tables = tuple(filter(None, (table._suited(cr) for table in row._tables)))
                if tables == row._tables:
                    kept[row] = row
                elif len(tables) == len(row._tables):
                    kept[row] = evolve(row, then=tables[0], also=tables[1:])
        if all(row in kept for row in self.rows):
            rows = tuple(kept[row] for row in self.rows)
            return self if rows == self.rows else evolve(self, rows=rows)
        ways = [
            (kept[row] if row else TableRow("", 1, 1), int(chance * self._formula.outcomes))
            for row, chance in self._chances
            if row is None or row in kept
        ]
        return _on_one_die(self.name, ways) if ways else None

    @cached_property
    def _formula(self) -> Formula:
        return table_dice(self.dice)

    @cached_property
    def _linked(self) -> "tuple[RollTable, ...]":
        return tuple(table for row in self.rows for table in row._tables)

    @cached_property
    def _depth(self) -> int:
        return 1 + max((table._depth for table in self._linked), default=0)

    @cached_property
    def _size(self) -> int:
        """The rows in a save, which writes a table out for each row that leads to it."""
        return len(self.rows) + sum(table._size for table in self._linked)

    @cached_property
    def _picks(self) -> int:
        """The most rolls on tables, this one among them, that one result can take."""
        return 1 + max(row._picks for row in self.rows)

    @cached_property
    def _minds_cr(self) -> bool:
        bound = any(row.min_cr or row.max_cr is not None for row in self.rows)
        return bound or any(table._minds_cr for table in self._linked)

    @cached_property
    def _stretches(self) -> tuple[tuple[int, ...], tuple[int | None, ...]]:
        """The totals at which the result can change, and the row that wins up to the next."""
        rows = self.rows
        starts = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
        waiting = sorted(range(len(rows)), key=lambda index: -rows[index].low)
        begun: list[int] = []
        winners = []
        for start in starts[:-1]:
            while waiting and rows[waiting[-1]].low == start:
                heappush(begun, waiting.pop())
            while begun and rows[begun[0]].high < start:
                heappop(begun)
            winners.append(begun[0] if begun else None)
        return tuple(starts), tuple(winners)

    @cached_property
    def _rows_from(self) -> tuple[tuple[int, ...], tuple[TableRow | None, ...]]:
        """Those totals, and the row below the first and from each of them on."""
        starts, winners = self._stretches
        return starts, (None, *(None if i is None else self.rows[i] for i in winners), None)

    @cached_property
    def _chances(self) -> tuple[tuple[TableRow | None, Fraction], ...]:
        """Each row that can come up, in order, and last `None` for the totals with no row."""
        starts, winners = self._stretches
        dice, ways = self._formula, [0] * len(self.rows)
        for (start, end), index in zip(pairwise(starts), winners, strict=True):
            if index is not None:
                ways[index] += dice.ways(start, end - 1)
        every = zip((*self.rows, None), (*ways, dice.outcomes - sum(ways)), strict=True)
        return tuple((row, Fraction(count, dice.outcomes)) for row, count in every if count)

    def __repr__(self) -> str:
        return f"<RollTable {self.name}: {self.dice}, {counted(len(self.rows), 'row')}>"


def _too_fine(name: str) -> HexjourneyError:
    return HexjourneyError(
        f"The weights of the table {show(name)} need a die of more than {MOST:,} sides. Round them."
    )


def _on_one_die(name: str, ways: list[tuple[TableRow, int]]) -> RollTable:
    counts = [count for _, count in ways]
    unit = gcd(*counts) if sum(counts) > MOST else 1
    if sum(counts) // unit > MOST:
        raise _too_fine(name)
    rows, sides = [], 0
    for row, count in ways:
        if count:
            rows.append(evolve(row, low=sides + 1, high=sides + count // unit))
            sides = rows[-1].high
    return RollTable(name, f"1d{sides}", rows)


class Pick(NamedTuple):
    """The result of rolling on a table.

    Attributes:
        row: The row's text, as `RollTable.odds` has it.
        said: That text with its dice rolled, followed by the result of any further table.
        secret: The secret text of the rows that came up.
    """

    row: str
    said: str = ""
    secret: str = ""


def roll_on(table: RollTable, purpose: str, make: Callable[[Roll], Rolled]) -> Pick:
    """Roll on a table, and on any that its row leads to."""
    starts, rows = table._rows_from
    row = rows[bisect_right(starts, table._formula.roll(purpose, make))]
    if row is None:
        return Pick("")
    return row._fixed or _rolled_out(row, purpose, make)


def _rolled_out(row: TableRow, purpose: str, make: Callable[[Roll], Rolled]) -> Pick:
    said, secrets = "", [row.secret]

    def results(tables: Iterable[RollTable]) -> str:
        picks = [roll_on(further, purpose, make) for further in tables]
        secrets.extend(pick.secret for pick in picks)
        return ", ".join(pick.said for pick in picks if pick.said)

    for words, dice, index in row._parts:
        number = dice.roll(purpose, make) if dice else 1
        if index is not None:
            said += words + results([row._tables[index]] * number)
        else:
            said += f"{words}{number}" if dice else words
    if not row.then:
        return Pick(row.text, said, row.secret)
    if further := results(row._unplaced):
        said = f"{said.rstrip('.:')}: {further}"
    return Pick(row.text, said, " ".join(filter(None, secrets)))
