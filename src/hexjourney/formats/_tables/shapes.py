"""Tell how a grid lays its tables out."""

import re
from collections import defaultdict
from itertools import pairwise

from attrs import evolve

from hexjourney.formats._tables.cells import (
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

# Headings that say what a result is, where a season or a terrain would say whose it is.
_PLAIN = re.compile(
    r"(random |the )?(result|outcome|encounter|event|weather|creature|monster|condition|effect|"
    r"description|detail|name|entry|item|reaction|type|what\b.*|)s?",
    re.IGNORECASE,
)
_WEIGHTS = re.compile(r"weight|chance|probability|odds|frequency|percent|%", re.IGNORECASE)


def drafts_of(grid: Grid) -> list[Draft]:
    """The tables in a grid. None, if it is not for rolling on."""
    if matrix := _matrix(grid):
        return matrix
    across = [cell for cell in grid.header[1:] if cell]
    if len(across) > 1 and all(map(totals, across)) and not _of_totals(grid.column(0)):
        grid = grid.turned()
    filled = [i for i in range(len(grid.header)) if not all(map(is_nothing, grid.column(i)))]
    ranged = [i for i in filled if _of_totals(grid.column(i))]
    headed = [i for i in ranged if _rolled(grid.header[i])]
    dies = headed or [i for i in ranged if _shares_out(grid.column(i))]
    worded = [i for i in filled if i not in ranged and not _of_weights(grid.column(i))]
    if not headed and (weighted := _weighted(grid, filled, worded, dies)):
        return weighted
    if not dies or not (headed or _meant_for_dice(grid, dies)):
        return []
    after = [i for i in filled if i > dies[0] and i not in dies]
    if not after or (len(dies) > 1 and not any(i < dies[-1] for i in after)):
        return _turned_over(grid, dies, worded) if worded else []
    if len(dies) == 1 and worded and worded[0] < dies[0] and not _shares_out(grid.column(dies[0])):
        return _grouped(grid, worded[0], dies[0], after[0])
    return _side_by_side(grid, dies, after)


def _rolled(heading: str) -> bool:
    return heading != "%" and bool(heads_totals(heading) or dice_in(heading))


def _of_totals(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_nothing(cell)]
    return 2 * sum(bool(totals(cell) or is_date(cell)) for cell in filled) >= len(filled) > 0


def _of_weights(cells: list[str]) -> bool:
    return all(weight(cell) is not None for cell in cells)


def _ranges(cells: list[str]) -> list[tuple[int, int]]:
    return sorted(pair for cell in cells for pair in totals(cell, 1, 100))


def _shares_out(cells: list[str]) -> bool:
    """Whether a column's ranges follow one another, bar a few typos."""
    ranges = _ranges(cells)
    # In d66, 16 is followed by 21.
    steps = [low - high for (_, high), (low, _) in pairwise(ranges)]
    return bool(ranges) and 3 * sum(step not in (1, 5) for step in steps) <= len(steps)


def _meant_for_dice(grid: Grid, dies: list[int]) -> bool:
    """With no dice in the header: a list by level or by day counts up too, but has no ranges."""
    ranges = [pair for index in dies for pair in _ranges(grid.column(index))]
    if len(ranges) < 2 or min(ranges)[0] not in (0, 1, 2, 3, 4, 11):
        return False
    spread = any(low < high for low, high in ranges)
    unnamed = not grid.header[dies[0]]
    return spread or unnamed or bool(dice_in(grid.title)) or (len(dies) > 1 and dies[0] > 0)


def _draft(grid: Grid, heading: str, dice: str, entries: list[Entry], alone: bool) -> Draft:
    """A table that is alone in its grid goes by the title, and one of several by its heading."""
    title, heading = without_dice(grid.title), without_dice(heading)
    dice = dice or dice_in(grid.title)
    if alone and title:
        return Draft(title, "", dice, entries, "" if _PLAIN.fullmatch(heading) else heading)
    return Draft(heading or title or "Table", title, dice, entries)


def _matrix(grid: Grid) -> list[Draft]:
    """A row for each of today's weathers, and a column for each of tomorrow's."""
    heads = {cell.casefold() for cell in grid.header[1:] if cell}
    labels = {cell.casefold() for cell in grid.column(0)}
    if len(heads & labels) < 2 or 2 * len(heads & labels) <= len(heads) or any(map(totals, heads)):
        return []
    turned = grid.turned()
    # A last column that adds the others up is no outcome.
    kept = [i for i, it in enumerate(turned.column(0)) if it.casefold() not in ("", "total", "sum")]
    turned.rows, turned.raw = [turned.rows[i] for i in kept], [turned.raw[i] for i in kept]
    columns = list(range(1, len(turned.header)))
    if any(low < high for i in columns for low, high in _ranges(turned.column(i))):
        return _turned_over(turned, columns, [0])
    figures = [weight(cell) is not None for i in columns for cell in turned.column(i)]
    if 2 * sum(figures) <= len(figures):
        return []
    drafts = [_by_weight(turned, 0, i, alone=False, line=grid.lines[i - 1]) for i in columns]
    sums = [{sum(weight(it) or 0 for it in row[1:]) for row in g.rows} for g in (grid, turned)]
    if len(sums[0]) > 1 and len(sums[1]) == 1:
        drafts[0].notes.add(
            "The columns add up alike and the rows do not, but each row is a table."
        )
    return drafts


def _weighted(grid: Grid, filled: list[int], worded: list[int], dies: list[int]) -> list[Draft]:
    """Results with a column of weights, or with one for each terrain."""
    figures = [i for i in filled if i not in worded and _of_weights(grid.column(i))]
    if not worded or not figures:
        return []
    named = [i for i in figures if _WEIGHTS.search(grid.header[i])]
    if len(figures) == 1 and named:
        return [_by_weight(grid, worded[0], named[0], alone=True)]

    def whole(cells: list[list[str]]) -> bool:
        return all(sum(weight(cell) or 0 for cell in line) in (1, 100) for line in cells)

    if whole([grid.column(i) for i in figures]) or (_WEIGHTS.search(grid.title) and not dies):
        return [_by_weight(grid, worded[0], i, alone=len(figures) == 1) for i in figures]
    if worded == [0] and len(figures) > 1 and whole([row[1:] for row in grid.rows]):
        turned = grid.turned()
        return [_by_weight(turned, 0, i, alone=False, line=n) for i, n in enumerate(grid.lines, 1)]
    return []


def _by_weight(grid: Grid, label: int, index: int, *, alone: bool, line: int = 0) -> Draft:
    named = alone and _WEIGHTS.search(grid.header[index])
    draft = _draft(grid, grid.header[label if named else index], "", [], alone)
    for row, cell in enumerate(grid.column(index)):
        entry = grid.entry(row, index, label)
        if (share := weight(cell)) is None:
            draft.notes.add("Weights that are not numbers are skipped.", line or entry.where, cell)
        else:
            draft.entries.append(evolve(entry, where=line or entry.where, roll=share))
    return draft


def _turned_over(grid: Grid, dies: list[int], worded: list[int]) -> list[Draft]:
    """A row for each result, and a column of ranges for each table."""
    label, drafts = worded[0], []
    for index in dies:
        rows = [row for row, cell in enumerate(grid.column(index)) if not is_nothing(cell)]
        heading = grid.header[label if heads_totals(grid.header[index]) else index]
        heading = heading or (f"Column {index + 1}" if len(dies) > 1 else "")
        dice = dice_in(grid.header[index]) or dice_in(grid.header[label])
        entries = [grid.entry(row, index, label) for row in rows]
        drafts.append(_draft(grid, heading, dice, entries, len(dies) == 1))
    for index in range(len(grid.header)):
        if index not in (*dies, label) and not all(map(is_nothing, grid.column(index))):
            drafts[0].notes.add(
                "Some columns are not read.", f"Column {index + 1}", grid.header[index]
            )
    return drafts


def _grouped(grid: Grid, group: int, die: int, result: int) -> list[Draft]:
    """One table under another, each named in a column before the dice."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    name = ""
    for row, cell in enumerate(grid.column(group)):
        name = cell or name
        entries[name].append(grid.entry(row, die, result))
    dice = dice_in(grid.header[die])
    return [_draft(grid, name[:200], dice, rows, False) for name, rows in entries.items()]


def _side_by_side(grid: Grid, dies: list[int], results: list[int]) -> list[Draft]:
    """Each column of results goes by the die column on its left. A fold continues its table."""
    tables: list[tuple[str, int, list[Entry]]] = []
    latest: dict[tuple[str, str, int], list[Entry]] = {}
    for die, end in pairwise([*dies, len(grid.header)]):
        for index in (index for index in results if die < index < end):
            rows = (row for row, cells in enumerate(grid.rows) if cells[die] or cells[index])
            entries = [grid.entry(row, die, index) for row in rows]
            if die != dies[0]:
                entries = [it for it in entries if not is_nothing(f"{it.roll}{it.text}")]
            heading = grid.header[index]
            like = (dice_in(grid.header[die]), heading.casefold(), index - die)
            if like in latest and _continues(latest[like], entries):
                latest[like] += entries
            else:
                latest[like] = entries
                tables.append((heading, die, entries))
    # Beside "Encounter", columns such as "CR" and "Source" are no tables in their own right.
    main = len(tables) == 1 or bool(grid.title and tables[0][0] and _PLAIN.fullmatch(tables[0][0]))
    drafts = []
    for position, (heading, die, entries) in enumerate(tables):
        if not heading and len(tables) > 1:
            heading = f"Column {position + 2}"
        draft = _draft(grid, heading, dice_in(grid.header[die]), entries, main and not position)
        if main and position and die == dies[0]:
            draft.name, draft.context = f"{draft.context}: {draft.name}", ""
        drafts.append(draft)
    return drafts


def _continues(before: list[Entry], after: list[Entry]) -> bool:
    first, second = ({*_ranges([str(it.roll) for it in entries])} for entries in (before, after))
    return not (first and second) or (
        min(second) > min(first) and 2 * len(first & second) < len(second) + 1
    )
