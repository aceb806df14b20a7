"""Tell how a grid lays its tables out."""

import re
from fractions import Fraction
from itertools import pairwise

from attrs import evolve

from hexjourney.formats._tables.cells import dice_in, heads_totals, is_nothing, totals
from hexjourney.formats._tables.columns import (
    draft_of,
    group_column,
    is_weight_column,
    noting_unread,
    of_totals,
    of_weights,
    ranges_in,
    result_column,
    rows_by_group,
    shares_out,
    turned_over,
)
from hexjourney.formats._tables.draft import Draft, Entry
from hexjourney.formats._tables.grids import Grid, is_figure
from hexjourney.formats._tables.names import PLAIN, key_of
from hexjourney.formats._tables.results import together
from hexjourney.formats._tables.weights import matrix, weighted

_ASIDES = re.compile(r"(notes?|remarks?|comments?|sources?|pages?)", re.IGNORECASE)
_LOW = re.compile(r"(.*[ _])?(min|minimum|low|from|start)([ _].*)?", re.IGNORECASE)
_HIGH = re.compile(r"(.*[ _])?(max|maximum|high|to|end)([ _].*)?", re.IGNORECASE)


def drafts_of(grid: Grid) -> list[Draft]:
    """The tables in a grid. None, if it is not for rolling on."""
    if drafts := matrix(grid):
        return drafts
    across = [cell for cell in grid.header[1:] if cell]
    if len(across) > 1 and all(map(totals, across)) and not of_totals(grid.column(0)):
        grid = grid.turned()
    grid = _with_ranges_joined(grid)
    filled = [i for i in range(len(grid.header)) if not all(map(is_nothing, grid.column(i)))]
    weights = [i for i in filled if is_weight_column(grid, i)]
    ranged = [i for i in filled if i not in weights and of_totals(grid.column(i))]
    headed = [i for i in ranged if _rolled(grid.header[i])]
    # "Number (1d4)" beside a column headed only "d8" holds results.
    if any(heads_totals(grid.header[i]) for i in headed):
        headed = [i for i in headed if heads_totals(grid.header[i]) or shares_out(grid.column(i))]
    dies = headed or [i for i in ranged if shares_out(grid.column(i))]
    worded = [i for i in filled if i not in (*ranged, *weights) and not of_weights(grid.column(i))]
    spread = any(low < high for i in dies for low, high in ranges_in(grid.column(i)))
    if not (headed or spread) and (drafts := weighted(grid, filled, worded, dies)):
        return drafts
    if not dies or not (headed or _meant_for_dice(grid, dies)):
        return equal_rows(grid) if grid.id or len(grid.header) == 1 else []
    after = [i for i in filled if i > dies[0] and i not in (*dies, *weights)]
    one_die = len(dies) == 1 and heads_totals(grid.header[dies[0]])
    if not (after or one_die) or (len(dies) > 1 and not any(i < dies[-1] for i in after)):
        return turned_over(grid, dies, worded[0]) if worded else []
    lows = [pair[0] for cell in grid.column(dies[0]) for pair in totals(cell)[:1]]
    restarts = len(dies) == 1 and lows.count(min(lows, default=0)) > 1
    if restarts and (group := group_column(grid, worded, dies[0])) is not None:
        return _grouped(
            grid, group, dies[0], result_column(grid, [i for i in worded if i != group])
        )
    results = [i for i in filled if i not in (*dies, *weights)] or weights
    results[1:] = [i for i in results[1:] if not _ASIDES.fullmatch(grid.header[i])]
    return noting_unread(_side_by_side(grid, dies, results), grid, [*dies, *results])


def _rolled(heading: str) -> bool:
    return heading != "%" and bool(heads_totals(heading) or dice_in(heading))


def _with_ranges_joined(grid: Grid) -> Grid:
    """A `Min` column and a `Max` column become one of ranges."""
    for low, high in pairwise(range(len(grid.header))):
        if _LOW.fullmatch(grid.header[low]) and _HIGH.fullmatch(grid.header[high]):
            cells = ["-".join(filter(None, row[low : high + 1])) for row in grid.rows]
            if shares_out(cells):
                joined = grid.keeping([i for i in range(len(grid.header)) if i != high])
                joined.header[low] = dice_in(grid.header[low]) or "Roll"
                for row, cell in zip(joined.rows, cells, strict=True):
                    row[low] = cell
                return joined
    return grid


def _meant_for_dice(grid: Grid, dies: list[int]) -> bool:
    """With no dice in the header: a list by level or by day counts up too, but has no ranges."""
    ranges = [pair for index in dies for pair in ranges_in(grid.column(index))]
    if len(ranges) < 2 or min(ranges)[0] not in (0, 1, 2, 3, 4, 11):
        return False
    spread = any(low < high for low, high in ranges)
    # Numbers that are out of order may be weights.
    written = [pair for cell in grid.column(dies[0]) for pair in totals(cell, 1, 100)]
    unnamed = not grid.header[dies[0]] and written in (sorted(written), sorted(written)[::-1])
    named_above = bool(dice_in(grid.title) or dice_in(grid.lead))
    return spread or unnamed or named_above or (len(dies) > 1 and dies[0] > 0)


def equal_rows(grid: Grid) -> list[Draft]:
    """A grid of words with no dice: each column is a table, in which each row is as likely.

    Obsidian's Dice Roller gives the whole row for a link that names no column.
    """
    columns = [i for i in range(len(grid.header)) if any(grid.column(i))]
    figures = any(is_figure(cell) for row in grid.rows for cell in row)
    if not columns or (not grid.id and (figures or len(grid.rows) < 2)):
        return []

    def entries(index: int, rows: range | list[int]) -> list[Entry]:
        filled = (row for row in rows if grid.rows[row][index])
        return [evolve(grid.entry(row, index, index), roll=Fraction(1)) for row in filled]

    every = range(len(grid.rows))
    if not grid.id and (group := group_column(grid, columns, len(grid.header))) is not None:
        label = result_column(grid, [i for i in columns if i != group])
        groups = rows_by_group(grid, group).items()
        drafts = [draft_of(grid, name, "", entries(label, rows), False) for name, rows in groups]
        noting_unread(drafts, grid, [group, label])
    else:
        alone = len(columns) == 1
        drafts = [draft_of(grid, grid.header[i], "", entries(i, every), alone) for i in columns]
    if grid.id and len(columns) > 1:
        rows = ([grid.entry(row, i, i).result for i in columns] for row in every)
        whole = zip(grid.lines, rows, strict=True)
        joined = [Entry(line, Fraction(1), together(row, ", ")) for line, row in whole]
        drafts.insert(0, draft_of(grid, "", "", joined, True))
    for draft in drafts:
        draft.notes.add("The table has no dice, so each row is as likely as the next.")
    return drafts


def _grouped(grid: Grid, group: int, die: int, result: int) -> list[Draft]:
    """One table under another, each named in a column of its own."""
    drafts = [
        draft_of(
            grid, name, grid.header[die], [grid.entry(row, die, result) for row in rows], False
        )
        for name, rows in rows_by_group(grid, group).items()
    ]
    return noting_unread(drafts, grid, [group, die, result])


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
                entries = [it for it in entries if not is_nothing(f"{it.roll}{it.result.text}")]
            heading = grid.header[index]
            # Under "Ruin (d12)" the rows stop at 12, though the totals beside them run on.
            if dice_in(heading) and not dice_in(grid.header[die]):
                while entries and not entries[-1].result.text:
                    entries.pop()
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
        draft = draft_of(grid, heading, grid.header[die], entries, main and not position)
        if main and position and die == dies[0]:
            draft.name, draft.context = f"{draft.context}: {draft.name}", ""
        drafts.append(draft)
    return drafts


def _is_subject(title: str, headings: list[str]) -> bool:
    """Whether the first heading is what the title is about."""
    first, *others = ({*key_of(heading)} for heading in headings)
    echoes = first <= {*key_of(title)} and not any(other & {*key_of(title)} for other in others)
    return bool(title and first and (echoes or PLAIN.fullmatch(headings[0])))


def _continues(before: list[Entry], after: list[Entry]) -> bool:
    first, second = ({*ranges_in([str(it.roll) for it in entries])} for entries in (before, after))
    return not (first and second) or (
        min(second) > min(first) and 2 * len(first & second) < len(second) + 1
    )
