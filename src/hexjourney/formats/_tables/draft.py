"""A roll table being read: its rows as the file has them, checked against its dice."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, define, evolve

from hexjourney._model.checks import show
from hexjourney._model.dice.notation import Formula, table_dice
from hexjourney._model.dice.roll_table import MOST_ROWS, MOST_ROWS_IN_ALL, RollTable
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._tables.cells import is_date, totals
from hexjourney.formats._tables.dice import settled
from hexjourney.formats._tables.results import Result, together


@define
class Entry:
    """One row as the file has it.

    Attributes:
        where: Its line, or other words that find it.
        roll: Its totals as they are written, its least and greatest total, or its weight.
        result: What it says.
    """

    where: int | str
    roll: str | tuple[int, int] | Fraction
    result: Result


class Placed(NamedTuple):
    low: int
    high: int
    entry: Entry


@define(eq=False)
class Draft:
    """One table.

    Attributes:
        name: Its shortest name.
        context: What goes before the name to tell it from another.
        dice: `""` if its header does not say.
        heading: What goes after the name for that, when the name is a title.
        id: What Foundry's or Obsidian's links call it.
        hints: Titles and lines that may name its dice, the nearest first.
        foundry: A total with no row is rolled again, and a total with several gives them all.
    """

    name: str
    context: str
    dice: str
    entries: list[Entry]
    heading: str = ""
    id: str = ""
    hints: list[str] = Factory(list)
    foundry: bool = False
    notes: Notes = Factory(Notes)

    def rows(self) -> list[Placed]:
        """Settle the dice, and give each row that they can reach.

        Raises:
            FormatError: The whole file must be refused.
            HexjourneyError: This table's dice cannot be read.
        """
        limit_rows(self.name, len(self.entries))
        if any(isinstance(entry.roll, Fraction) for entry in self.entries):
            return self._weighted(self.entries)
        if not self.foundry:
            self._refuse_dates()
            cells = [str(entry.roll) for entry in self.entries]
            self.dice = settled(self.dice, self.hints, cells, self.notes)
        dice = table_dice(self.dice)
        # On a d10 that lists both 0 and 10, the 0 is not the top face.
        has_top = any(re.search(rf"\b{dice.most}\b", str(it.roll)) for it in self.entries)
        rows = [
            Placed(low, high, entry)
            for entry in self.entries
            for low, high in self._reached(entry, dice, has_top)
        ]
        if self.foundry:
            return self._as_foundry_draws(rows, dice)
        self._note_typos(rows, dice)
        return rows

    def _weighted(self, entries: list[Entry]) -> list[Placed]:
        weights = {str(i): it.roll for i, it in enumerate(entries) if isinstance(it.roll, Fraction)}
        if not any(weights.values()):
            return []
        die = RollTable.weighted(self.name, weights)
        self.dice = die.dice
        return [Placed(row.low, row.high, entries[int(row.text)]) for row in die.rows]

    def _refuse_dates(self) -> None:
        for entry in self.entries:
            if is_date(said := str(entry.roll)):
                raise FormatError(
                    f"Line {entry.where}: the range {show(said)} has been turned into a date. "
                    "Format the column as text in the spreadsheet, and type the range again."
                )

    def _reached(self, entry: Entry, dice: Formula, has_top: bool) -> Iterator[tuple[int, int]]:
        if isinstance(entry.roll, tuple):
            said, ranges = "-".join(map(str, entry.roll)), [entry.roll]
        elif has_top and re.match(r"0+\b", said := str(entry.roll)):
            ranges = totals(said)
        else:
            ranges = totals(said := str(entry.roll), dice.least, dice.most)
        if not ranges:
            self.notes.add(
                "Rows with no range are skipped.", entry.where, said or entry.result.text
            )
        for low, high in ranges:
            if low == dice.most and re.match(r"0+\b", said) and dice.least <= high < low:
                # A table that counts from 00 begins with the top face.
                yield from ((low, low), (dice.least, high))
            elif dice.ways(low, high):
                if low < dice.least or high > dice.most:
                    self.notes.add(f"Some ranges run past {self.dice}.", entry.where, said)
                yield max(low, dice.least), min(high, dice.most)
            else:
                self.notes.add(f"Rows that {self.dice} never gives are skipped.", entry.where, said)

    def _note_typos(self, rows: list[Placed], dice: Formula) -> None:
        for gap in _gaps(rows, dice):
            self.notes.add(f"Totals of {self.dice} with no row give nothing.", gap)
        reached = dice.least - 1
        for low, high, entry in sorted(rows, key=lambda row: row.low):
            if dice.ways(low, min(high, reached)):
                kind = "Where two rows overlap, the first wins."
                self.notes.add(kind, entry.where, str(entry.roll))
            reached = max(reached, high)

    def _as_foundry_draws(self, rows: list[Placed], dice: Formula) -> list[Placed]:
        edges = sorted({edge for row in rows for edge in (row.low, row.high + 1)})
        position = {edge: index for index, edge in enumerate(edges)}
        spans = [range(position[row.low], position[row.high + 1]) for row in rows]
        if sum(map(len, spans)) > MOST_ROWS_IN_ALL:
            raise FormatError(
                f"The ranges of the table {show(self.name)} overlap to make over "
                f"{MOST_ROWS_IN_ALL:,} rows, which is the limit. Split it."
            )
        drawn: list[list[Entry]] = [[] for _ in edges]
        for row, span in zip(rows, spans, strict=True):
            for index in span:
                drawn[index].append(row.entry)
        merged = [
            Placed(low, end - 1, evolve(its[0], result=together([it.result for it in its], "; ")))
            for (low, end), its in zip(pairwise(edges), drawn, strict=False)
            if its and dice.ways(low, end - 1)
        ]
        if not (gaps := list(_gaps(merged, dice))):
            return merged
        for gap in gaps:
            kind = (
                f"Foundry rolls again on totals of {self.dice} with no row, so they are left out."
            )
            self.notes.add(kind, gap)
        return self._weighted([evolve(it, roll=Fraction(dice.ways(*ends))) for *ends, it in merged])


def limit_rows(name: str, count: int) -> None:
    """Readers call this before they work out the rows' markup, which is the slow part."""
    if count > MOST_ROWS:
        raise FormatError(
            f"The table {show(name)} has over {MOST_ROWS:,} rows, which is the limit. Split it."
        )


def _gaps(rows: list[Placed], dice: Formula) -> Iterator[str]:
    """The runs of totals that the dice can give and no row has."""
    reached = dice.least - 1
    for low, high in [*sorted(row[:2] for row in rows), (dice.most + 1, dice.most + 1)]:
        if dice.ways(reached + 1, low - 1):
            yield str(low - 1) if low == reached + 2 else f"{reached + 1}-{low - 1}"
        reached = max(reached, high)
