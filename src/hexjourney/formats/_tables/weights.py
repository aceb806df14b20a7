"""Grids that give each result a weight, and matrices of what follows what."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from attrs import evolve

from hexjourney.formats._tables.cells import WEIGHTS, totals, weight
from hexjourney.formats._tables.columns import (
    SUMS,
    draft_of,
    group_column,
    is_weight_column,
    noting_unread,
    of_weights,
    ranges_in,
    result_column,
    rows_by_group,
    shares_out,
    turned_over,
)
from hexjourney.formats._tables.draft import Draft
from hexjourney.formats._tables.grids import Grid
from hexjourney.formats._tables.names import PLAIN

_BY_COLUMNS = "Each column of the matrix makes a whole table and the rows do not, so it is read so."


def matrix(grid: Grid) -> list[Draft]:
    """A row for each of today's weathers and a column for each of tomorrow's, or the reverse."""
    # A row or a column that adds the others up is no outcome.
    named = [i for i, cell in enumerate(grid.header) if cell and cell.casefold() not in SUMS]
    heads = {grid.header[i].casefold() for i in named}
    shared = [len(heads & {*map(str.casefold, grid.column(i))}) for i in range(len(grid.header))]
    label = shared.index(max(shared))
    outcomes = [i for i in named if i != label]
    if max(shared) < 2 or 2 * max(shared) <= len(outcomes) or any(map(totals, heads)):
        return []
    grid = grid.keeping([label, *outcomes])
    days = [row for row, cell in enumerate(grid.column(0)) if cell.casefold() not in SUMS]
    by_rows = grid.turned().keeping([0, *(row + 1 for row in days)])
    by_columns = evolve(by_rows.turned(), lines=[grid.lines[row] for row in days])
    rows, columns = (
        [it.column(i) for i in range(1, len(it.header))] for it in (by_rows, by_columns)
    )
    if any(low < high for cells in rows for low, high in ranges_in(cells)):
        shares = [sum(map(shares_out, it)) / len(it) for it in (rows, columns)]
        read = by_columns if shares[1] > shares[0] else by_rows
        drafts = turned_over(read, list(range(1, len(read.header))), 0)
    else:
        figures = [weight(cell) is not None for cells in rows for cell in cells]
        if 2 * sum(figures) <= len(figures):
            return []
        read = by_columns if _are_whole(columns) and not _are_whole(rows) else by_rows
        lines = by_columns.lines if read is by_rows else [0] * len(columns)
        drafts = [_by_weight(read, 0, i, alone=False, line=n) for i, n in enumerate(lines, 1)]
        if read is by_rows and len(_sums(rows)) > 1 and len(_sums(columns)) == 1:
            doubt = "The columns add up alike and the rows do not, but each row is a table."
            drafts[0].notes.add(doubt)
    if read is by_columns:
        drafts[0].notes.add(_BY_COLUMNS)
    return drafts


def _sums(lines: Iterable[list[str]]) -> set[Fraction]:
    return {sum(filter(None, map(weight, cells)), Fraction(0)) for cells in lines}


def _are_whole(lines: list[list[str]]) -> bool:
    """Whether each adds up to certainty, or all to the faces of one common die."""
    sums = _sums(lines)
    return sums <= {1, 100} or (len(sums) == 1 and sums <= {6, 8, 10, 12, 20, 36})


def weighted(grid: Grid, filled: list[int], worded: list[int], dies: list[int]) -> list[Draft]:
    """Results with a column of weights, or with one for each terrain."""
    named = [i for i in filled if is_weight_column(grid, i)]
    figures = [i for i in filled if i in named or (i not in worded and of_weights(grid.column(i)))]
    if not worded or not figures:
        return []
    label = result_column(grid, worded)
    # Beside other figures, "Weight" above a list of items is what they weigh.
    goods = len(figures) > 1 and (
        not PLAIN.fullmatch(grid.header[label]) or "item" in grid.header[label].casefold()
    )
    if len(named) == 1 and not goods:
        return _one_column(grid, worded, named[0])
    certain = _sums(grid.column(i) for i in figures) <= {1, 100}
    if certain or len(named) == len(figures) or (WEIGHTS.search(grid.title) and not dies):
        return [_by_weight(grid, label, i, alone=len(figures) == 1) for i in figures]
    if worded == [0] and len(figures) > 1 and _sums(row[1:] for row in grid.rows) <= {1, 100}:
        turned = grid.turned()
        return [_by_weight(turned, 0, i, alone=False, line=n) for i, n in enumerate(grid.lines, 1)]
    return []


def _one_column(grid: Grid, worded: list[int], index: int) -> list[Draft]:
    group = group_column(grid, worded, index)
    label = result_column(grid, [i for i in worded if i != group])
    if group is None:
        return noting_unread([_by_weight(grid, label, index, alone=True)], grid, [label, index])
    drafts = [
        _weighed(draft_of(grid, name, "", [], False), grid, rows, label, index)
        for name, rows in rows_by_group(grid, group).items()
    ]
    return noting_unread(drafts, grid, [group, label, index])


def _by_weight(grid: Grid, label: int, index: int, *, alone: bool, line: int = 0) -> Draft:
    named = alone and WEIGHTS.search(grid.header[index])
    draft = draft_of(grid, grid.header[label if named else index], "", [], alone)
    return _weighed(draft, grid, range(len(grid.rows)), label, index, line)


def _weighed(
    draft: Draft, grid: Grid, rows: Iterable[int], label: int, index: int, line: int = 0
) -> Draft:
    cells = []
    for row in rows:
        entry, cell = grid.entry(row, index, label), grid.rows[row][index]
        if (share := weight(cell)) is None:
            draft.notes.add("Weights that are not numbers are skipped.", line or entry.where, cell)
        elif grid.rows[row][label].casefold() not in SUMS:
            draft.entries.append(evolve(entry, where=line or entry.where, roll=share))
            cells.append(cell)
    (total,) = _sums([cells])
    heading = grid.header[index].casefold()
    per_cent = any(it in heading for it in ("chance", "percent", "%")) or "%" in "".join(cells)
    shares = [it.roll for it in draft.entries if isinstance(it.roll, Fraction)]
    if per_cent and _are_running_totals(shares):
        for entry, (before, upto) in zip(
            draft.entries, pairwise([Fraction(0), *shares]), strict=True
        ):
            entry.roll = upto - before
        draft.notes.add("The chances rise to certainty, so they are taken as running totals.")
    elif per_cent and total not in (1, 100):
        draft.notes.add(f"The chances add up to {float(total):g}, so they are taken as weights.")
    return draft


def _are_running_totals(shares: list[Fraction]) -> bool:
    return len(shares) > 2 and shares[-1] in (1, 100) and all(a < b for a, b in pairwise(shares))
