"""A roll table being read: its rows as the file has them, checked against its dice."""

import re
from collections.abc import Iterator
from fractions import Fraction

from attrs import Factory, define, evolve

from hexjourney._model.checks import LONGEST_TEXT, show
from hexjourney._model.dice.notation import Formula, table_dice
from hexjourney._model.dice.roll_table import MOST_ROWS, RollTable, TableRow
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._tables.cells import is_date, is_nothing, totals

_BELLS = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (2, 24): "2d12"}
_BELLS |= {(3, 12): "3d4", (3, 18): "3d6", (3, 24): "3d8", (4, 24): "4d6", (2, 40): "2d20"}


@define
class Entry:
    """One result.

    Attributes:
        where: Its line, or other words that find it.
        roll: Its totals as they are written, or its weight.
        text: The result as it displays.
        links: The names or ids of tables that it may lead to.
        leads_on: A link is known to be to a table, where others may be to any page.
    """

    where: int | str
    roll: str | Fraction
    text: str
    links: tuple[str, ...] = ()
    leads_on: bool = False


@define(eq=False)
class Draft:
    """One table.

    Attributes:
        name: Its shortest name.
        context: What goes before the name to tell it from another.
        dice: `""` if the file does not say.
        heading: What goes after the name for that, when the name is a title.
        id: What Foundry's or Obsidian's links call it.
    """

    name: str
    context: str
    dice: str
    entries: list[Entry]
    heading: str = ""
    id: str = ""
    notes: Notes = Factory(Notes)

    def rows(self) -> list[tuple[TableRow, Entry]]:
        """Settle the dice, and give each row that they can reach."""
        if len(self.entries) > MOST_ROWS:
            raise FormatError(
                f"The table {show(self.name)} has over {MOST_ROWS:,} rows, which is the limit. "
                "Split it."
            )
        if any(isinstance(entry.roll, Fraction) for entry in self.entries):
            return self._weighted()
        self._settle_dice()
        dice = table_dice(self.dice)
        rows = [
            (TableRow(self._text(entry), low, high), entry)
            for entry in self.entries
            for low, high in self._reached(entry, dice)
        ]
        self._note_typos(rows, dice)
        return rows

    def _weighted(self) -> list[tuple[TableRow, Entry]]:
        entries = [entry for entry in self.entries if entry.roll]
        if not entries:
            return []
        die = RollTable.weighted(self.name, {str(i): it.roll for i, it in enumerate(entries)})
        self.dice = die.dice
        pairs = zip(die.rows, entries, strict=True)
        return [(evolve(row, text=self._text(entry)), entry) for row, entry in pairs]

    def _text(self, entry: Entry) -> str:
        text = tidy(entry.text, None)
        if len(text) > LONGEST_TEXT:
            self.notes.add(f"Results are cut to {LONGEST_TEXT:,} characters.", entry.where)
        elif not text:
            self.notes.add("Blank results give nothing.", entry.where)
        return "" if is_nothing(text) else text[:LONGEST_TEXT]

    def _settle_dice(self) -> None:
        cells = [str(entry.roll) for entry in self.entries]
        ends = {end for cell in cells for pair in totals(cell) for end in pair} or {1}
        digits = len(ends) > 2 and all(re.fullmatch("[1-6]{2}", str(end)) for end in ends)
        if self.dice == "1d66" and digits:
            self.dice = "d66"
        elif self.dice == "d66" and min(ends) < 11:
            self.dice = "1d66"
        if self.dice:
            return
        low, high = min(ends), max(ends)
        zeros = max((len(it) for cell in cells for it in re.findall(r"\b0+\b", cell)), default=0)
        if high < 10**zeros and (zeros > 1 or high == 9):
            self.dice = f"d{10**zeros}"
        elif low == 0 and high > 0:
            self.dice = f"1d{high + 1}-1"
        elif digits and high > 60:
            self.dice = "d66"
        else:
            self.dice = _BELLS.get((low, high)) or f"1d{100 if 90 < high < 100 else max(high, 1)}"
        self.notes.add(f"The table names no dice, so {self.dice} is taken from its ranges.")

    def _reached(self, entry: Entry, dice: Formula) -> Iterator[tuple[int, int]]:
        said = str(entry.roll)
        if is_date(said):
            raise FormatError(
                f"Line {entry.where}: the range {show(said)} has been turned into a date. "
                "Format the column as text in the spreadsheet, and type the range again."
            )
        ranges = totals(said, dice.least, dice.most)
        if not ranges:
            self.notes.add("Rows with no range are skipped.", entry.where, said or entry.text)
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

    def _note_typos(self, rows: list[tuple[TableRow, Entry]], dice: Formula) -> None:
        def gap(low: int, high: int) -> None:
            if dice.ways(low, high):
                totals = str(low) if low == high else f"{low}-{high}"
                self.notes.add(f"Totals of {self.dice} with no row give nothing.", totals)

        reached = dice.least - 1
        for row, entry in sorted(rows, key=lambda pair: pair[0].low):
            gap(reached + 1, row.low - 1)
            if dice.ways(row.low, min(row.high, reached)):
                kind = "Where two rows overlap, the first wins."
                self.notes.add(kind, entry.where, str(entry.roll))
            reached = max(reached, row.high)
        gap(reached + 1, dice.most)
