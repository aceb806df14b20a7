"""What a grid's columns hold, and how the tables made of them are named."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from hexjourney.formats._files.intake import tidy
from hexjourney.formats._tables.cells import (
    WEIGHTS,
    dice_in,
    heads_totals,
    is_date,
    is_nothing,
    totals,
    weight,
    without_dice,
)
from hexjourney.formats._tables.draft import Draft, Entry
from hexjourney.formats._tables.grids import Grid
from hexjourney.formats._tables.names import PLAIN

SUMS = ("total", "totals", "sum")
_GROUPS = re.compile(
    r"(region|terrain|biome|environment|habitat|area|zone|season|climate|table)( name| type)?",
    re.IGNORECASE,
)


def of_totals(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_nothing(cell)]
    return 2 * sum(bool(totals(cell) or is_date(cell)) for cell in filled) >= len(filled) > 0


def of_weights(cells: list[str]) -> bool:
    return all(weight(cell) is not None for cell in cells)


def is_weight_column(grid: Grid, index: int) -> bool:
    """Whether it is headed as weights, and most of its cells are."""
    heading, cells = grid.header[index], grid.column(index)
    if not WEIGHTS.search(heading) or dice_in(heading):
        return False
    spread = any(low < high for low, high in ranges_in(cells))
    return not spread and 2 * sum(weight(cell) is not None for cell in cells) > len(cells)


def ranges_in(cells: list[str]) -> list[tuple[int, int]]:
    return sorted(pair for cell in cells for pair in totals(cell, 1, 100))


def shares_out(cells: list[str]) -> bool:
    """Whether a column's ranges follow one another, bar a few typos."""
    ranges = ranges_in(cells)
    # In d66, 16 is followed by 21, and in d88, 18 is.
    steps = [low - high for (_, high), (low, _) in pairwise(ranges)]
    return bool(ranges) and 3 * sum(step not in (1, 3, 5) for step in steps) <= len(steps)


def group_column(grid: Grid, worded: list[int], figures: int) -> int | None:
    """The column that says which table each row belongs to, as `Region` does."""
    if len(worded) < 2:
        return None
    headed = [i for i in worded if _GROUPS.fullmatch(grid.header[i])]
    if headed and any(PLAIN.fullmatch(grid.header[i]) for i in worded if i != headed[0]):
        return headed[0]
    names = list(map(_folded, grid.column(first := worded[0])))
    repeats = "" in names or len(set(names)) < len(names)
    return (
        first if repeats and first < figures and not PLAIN.fullmatch(grid.header[first]) else None
    )


def _folded(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold().rstrip(".:")


def result_column(grid: Grid, worded: list[int]) -> int:
    return next(
        (i for i in worded if grid.header[i] and PLAIN.fullmatch(grid.header[i])), worded[0]
    )


def rows_by_group(grid: Grid, group: int) -> dict[str, list[int]]:
    """A blank carries on the group above, as a merged cell does. `FEN` and `Fen.` are `Fen`."""
    rows: dict[str, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    name = ""
    for row, cell in enumerate(grid.column(group)):
        folded = _folded(cell)
        name = spellings.setdefault(folded, cell) if cell else name
        if folded not in SUMS:
            rows[name].append(row)
    return rows


def draft_of(
    grid: Grid, heading: str, above_totals: str, entries: list[Entry], alone: bool
) -> Draft:
    """A table that is alone in its grid goes by the title, and one of several by its heading."""
    dice = dice_in(above_totals) if heads_totals(above_totals) else ""
    hints = [above_totals, heading, grid.lead, grid.title]
    title, heading = without_dice(grid.title), without_dice(tidy(heading, 200))
    if alone and title:
        heading = "" if PLAIN.fullmatch(heading) else heading
        return Draft(title, "", dice, entries, heading, grid.id, hints)
    return Draft(heading or title or "Table", title, dice, entries, "", grid.id, hints)


def noting_unread(drafts: list[Draft], grid: Grid, read: Iterable[int]) -> list[Draft]:
    for index in sorted({*range(len(grid.header))}.difference(read)):
        if drafts and not all(map(is_nothing, grid.column(index))):
            case = f"Column {index + 1}"
            drafts[0].notes.add("Some columns are not read.", case, grid.header[index])
    return drafts


def turned_over(grid: Grid, dies: list[int], label: int) -> list[Draft]:
    """A row for each result, and a column of ranges for each table."""
    drafts = []
    for index in dies:
        rows = [row for row, cell in enumerate(grid.column(index)) if not is_nothing(cell)]
        heading = grid.header[label if heads_totals(grid.header[index]) else index]
        heading = heading or (f"Column {index + 1}" if len(dies) > 1 else "")
        above = grid.header[index if dice_in(grid.header[index]) else label]
        entries = [grid.entry(row, index, label) for row in rows]
        drafts.append(draft_of(grid, heading, above, entries, len(dies) == 1))
    return noting_unread(drafts, grid, [*dies, label])
