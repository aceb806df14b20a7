"""Tell how a grid lays its tables out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from attrs import evolve

from hexjourney.formats._files.intake import tidy
from hexjourney.formats._tables.cells import (
    dice_in,
    heads_totals,
    is_date,
    is_nothing,
    key_of,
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
_ASIDES = re.compile(r"(notes?|remarks?|comments?|sources?|pages?)", re.IGNORECASE)
_SUMS = ("total", "totals", "sum")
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
    one_die = len(dies) == 1 and heads_totals(grid.header[dies[0]])
    if not (after or one_die) or (len(dies) > 1 and not any(i < dies[-1] for i in after)):
        return _turned_over(grid, dies, worded) if worded else []
    lows = [pair[0] for cell in grid.column(dies[0]) for pair in totals(cell)[:1]]
    restarts = len(dies) == 1 and lows.count(min(lows, default=0)) > 1
    if restarts and after and worded and worded[0] < dies[0]:
        return _grouped(grid, worded[0], dies[0], after[0])
    results = [i for i in filled if i not in dies]
    asides = [i for i in results[1:] if _ASIDES.fullmatch(grid.header[i])]
    drafts = _side_by_side(grid, dies, [i for i in results if i not in asides])
    return _noting_unread(drafts, grid, asides)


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
    title, heading = without_dice(grid.title), without_dice(tidy(heading, 200))
    dice = dice or dice_in(grid.title)
    if alone and title:
        return Draft(title, "", dice, entries, "" if _PLAIN.fullmatch(heading) else heading)
    return Draft(heading or title or "Table", title, dice, entries)


def _matrix(grid: Grid) -> list[Draft]:
    """A row for each of today's weathers, and a column for each of tomorrow's."""
    # A row or a column that adds the others up is no outcome.
    named = [i for i, cell in enumerate(grid.header) if cell and cell.casefold() not in _SUMS]
    heads = {grid.header[i].casefold() for i in named}
    shared = [len(heads & {*map(str.casefold, grid.column(i))}) for i in range(len(grid.header))]
    label = shared.index(max(shared))
    outcomes = [i for i in named if i != label]
    if max(shared) < 2 or 2 * max(shared) <= len(outcomes) or any(map(totals, heads)):
        return []
    grid = grid.keeping([label, *outcomes])
    days = [row for row, cell in enumerate(grid.column(0)) if cell.casefold() not in _SUMS]
    turned = grid.turned().keeping([0, *(row + 1 for row in days)])
    columns = list(range(1, len(turned.header)))
    if any(low < high for i in columns for low, high in _ranges(turned.column(i))):
        return _turned_over(turned, columns, [0])
    figures = [weight(cell) is not None for i in columns for cell in turned.column(i)]
    if 2 * sum(figures) <= len(figures):
        return []
    drafts = [_by_weight(turned, 0, i, alone=False, line=grid.lines[days[i - 1]]) for i in columns]
    both = (turned.turned(), turned)
    sums = [{sum(weight(it) or 0 for it in row[1:]) for row in it.rows} for it in both]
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
    return _noting_unread(drafts, grid, {*range(len(grid.header))} - {*dies, label})


def _noting_unread(drafts: list[Draft], grid: Grid, columns: Iterable[int]) -> list[Draft]:
    for index in sorted(columns):
        if drafts and not all(map(is_nothing, grid.column(index))):
            case = f"Column {index + 1}"
            drafts[0].notes.add("Some columns are not read.", case, grid.header[index])
    return drafts


def _grouped(grid: Grid, group: int, die: int, result: int) -> list[Draft]:
    """One table under another, each named in a column before the dice."""
    entries: dict[str, list[Entry]] = defaultdict(list)
    name = ""
    for row, cell in enumerate(grid.column(group)):
        name = cell or name
        entries[name].append(grid.entry(row, die, result))
    dice = dice_in(grid.header[die])
    drafts = [_draft(grid, name, dice, rows, False) for name, rows in entries.items()]
    return _noting_unread(drafts, grid, {*range(len(grid.header))} - {group, die, result})


def _side_by_side(grid: Grid, dies: list[int], results: list[int]) -> list[Draft]:
    """Each column of results goes by the die column on its left. A fold continues its table."""
    tables: list[tuple[str, int, list[Entry]]] = []
    latest: dict[tuple[str, str, int], list[Entry]] = {}
    for die, end in pairwise([*dies, len(grid.header)]):
        for index in (
            index for index in results if (die < index or die == dies[0]) and index < end
        ):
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
    main = len(tables) < 2 or _is_subject(grid.title, [heading for heading, _, _ in tables])
    drafts = []
    for position, (heading, die, entries) in enumerate(tables):
        if not heading and len(tables) > 1:
            heading = f"Column {position + 2}"
        draft = _draft(grid, heading, dice_in(grid.header[die]), entries, main and not position)
        if main and position and die == dies[0]:
            draft.name, draft.context = f"{draft.context}: {draft.name}", ""
        drafts.append(draft)
    return drafts


def _is_subject(title: str, headings: list[str]) -> bool:
    """Whether the first heading is what the title is about."""
    first, *others = ({*key_of(heading)} for heading in headings)
    echoes = first <= {*key_of(title)} and not any(other & {*key_of(title)} for other in others)
    return bool(title and first and (echoes or _PLAIN.fullmatch(headings[0])))


def _continues(before: list[Entry], after: list[Entry]) -> bool:
    first, second = ({*_ranges([str(it.roll) for it in entries])} for entries in (before, after))
    return not (first and second) or (
        min(second) > min(first) and 2 * len(first & second) < len(second) + 1
    )
