"""Cut a sheet into grids of cells, each with its own header."""

from bisect import bisect
from collections.abc import Iterator

from attrs import Factory, define, evolve

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.markup import all_words, plain, shown
from hexjourney.formats._files.sheets import Row, Sheet, joined, padded
from hexjourney.formats._tables.cells import (
    WEIGHTS,
    dice_in,
    heads_totals,
    is_date,
    is_nothing,
    totals,
    weight,
)
from hexjourney.formats._tables.draft import Entry, limit_rows
from hexjourney.formats._tables.results import LONGEST_SOURCE, result_of
from hexjourney.formats._tables.secrets import heads_secrets

MOST_CELLS = 300_000


@define
class Grid:
    """Rows of one width. The header is blank if there is none.

    Attributes:
        lines: The line of each row.
        raw: The cells with their markup, in which links can be seen.
        id: Its Obsidian block id.
        lead: The line of text just above it.
        secrets: What the GM's columns say of a cell's result, by its row and column.
    """

    title: str
    header: list[str]
    lines: list[int]
    rows: list[list[str]]
    raw: list[list[str]]
    id: str = ""
    lead: str = ""
    secrets: dict[tuple[int, int], str] = Factory(dict)

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def entry(self, row: int, rolled: int, result: int) -> Entry:
        read = result_of(self.raw[row][result], shown)
        if secret := self.secrets.get((row, result)):
            read.secret = tidy(f"{read.secret} {secret}", None)
        return Entry(self.lines[row], self.rows[row][rolled], read)

    def keeping(self, columns: list[int]) -> "Grid":
        """With only these columns, in this order."""
        (header,), rows, raw = (
            [[row[index] for index in columns] for row in cells]
            for cells in ([self.header], self.rows, self.raw)
        )
        place = {old: new for new, old in enumerate(columns)}
        secrets = {(row, place[i]): it for (row, i), it in self.secrets.items() if i in place}
        return evolve(self, header=header, rows=rows, raw=raw, secrets=secrets)

    def turned(self) -> "Grid":
        """With rows and columns swapped."""
        header, *rows = map(list, zip(self.header, *self.rows, strict=True))
        _, *raw = map(list, zip(self.header, *self.raw, strict=True))
        lines = self.lines[:1] * len(rows)
        secrets = {(i - 1, row + 1): it for (row, i), it in self.secrets.items()}
        return evolve(self, header=header, lines=lines, rows=rows, raw=raw, secrets=secrets)


def is_figure(cell: str) -> bool:
    return bool(totals(cell) or weight(cell) or is_date(cell))


def grids_of(sheets: list[Sheet]) -> Iterator[Grid]:
    cells = 0
    for sheet in sheets:
        for title, header, rows in _blocks(sheet):
            width = max(len(row) for row in (header, *(row for _, row in rows)))
            if (cells := cells + width * len(rows)) > MOST_CELLS:
                raise FormatError(
                    f"The file has over {MOST_CELLS:,} cells, which is the limit. Split it."
                )
            # A third column may share the rows out among several tables.
            if width < 3:
                limit_rows(title or joined(header), len(rows))
            raw = [padded(row, width) for _, row in rows]
            words = [[plain(cell[:LONGEST_SOURCE]) for cell in row] for row in raw]
            heads = [tidy(plain(cell), 200) for cell in padded(header, width)]
            lines = [number for number, _ in rows]
            title, lead = tidy(title, 200).lstrip("# "), plain(sheet.lead[:500])
            yield _with_secrets_apart(Grid(title, heads, lines, words, raw, sheet.block_id, lead))


def _with_secrets_apart(grid: Grid) -> Grid:
    """Take out the GM's columns, unless nothing else is left to be a result."""
    hidden = [index for index, heading in enumerate(grid.header) if heads_secrets(heading)]
    others = sorted({*range(len(grid.header))}.difference(hidden))
    cells = (cell for index in others for cell in grid.column(index))
    if not hidden or all(is_nothing(cell) or is_figure(cell) for cell in cells):
        return grid
    # In a folded table each comes again, and is for the results back to the dice on its left.
    folded = len({grid.header[index] for index in hidden}) < len(hidden)
    for row, raw in enumerate(grid.raw):
        said = [(i, all_words(raw[i][:LONGEST_SOURCE])) for i in hidden if not is_nothing(raw[i])]
        parts: dict[int, str] = {}
        for index, words in said:
            fold = bisect(others, index) if folded else len(others)
            parts[fold] = f"{parts.get(fold, '')} {words}"[:LONGEST_SOURCE]
        for fold, words in parts.items():
            for index in reversed(others[:fold]):
                grid.secrets[row, index] = words
                if folded and heads_totals(grid.header[index]):
                    break
    return grid.keeping(others)


def _blocks(sheet: Sheet) -> Iterator[tuple[str, list[str], list[Row]]]:
    """A Markdown table is one block. A spreadsheet may stack several, with titles between."""
    if sheet.markdown:
        (_, header), *body = sheet.rows
        headless = totals(plain(header[0]))
        if body:
            yield (sheet.title, [], sheet.rows) if headless else (sheet.title, header, body)
        return
    title, header = "", []
    rows: list[Row] = []
    # Rows with no figure, which are junk inside a table unless they turn out to head the next.
    waiting: list[Row] = []
    for number, row in sheet.rows:
        filled = [plain(cell) for cell in row if cell]
        dice = len(filled) > 1 and heads_totals(filled[0]) and dice_in(filled[0])
        across = (
            waiting and heads_totals(waiting[-1][1][0]) and all(map(totals, waiting[-1][1][1:]))
        )
        if dice or not (across or any(map(is_figure, filled[:50]))):
            waiting.append((number, row))
            continue
        if waiting and (start := _header_among(waiting, rows, bool(header))) is not None:
            if rows:
                yield title, header, rows + waiting[: max(start - 1, 0)]
            above = [cell for cell in waiting[start - 1][1] if cell] if start else []
            title = plain(above[0]) if len(above) == 1 and above[0][:4] != "sep=" else ""
            header, rows, waiting = waiting[start][1], [], waiting[start + 1 :]
        elif waiting and not rows and sum(map(bool, waiting[-1][1])) == 1:
            title, waiting = plain("".join(waiting[-1][1])), []
        rows += [*waiting, (number, row)]
        waiting = []
    if rows:
        yield title, header, rows + waiting


def _names_figures(cell: str) -> bool:
    """Dice other than d100 are as likely to be how many are met."""
    own_dice = dice_in(cell) in ("", "d%", "d100", "1d100")
    return bool(WEIGHTS.fullmatch(cell)) or (heads_totals(cell) and own_dice)


def _header_among(waiting: list[Row], rows: list[Row], headed: bool) -> int | None:
    """Which of the rows before a row of figures, if any, is a header."""
    last = rows[-1][0] if rows else 0
    likely = []
    for index, (number, row) in enumerate(waiting):
        words = [plain(cell) for cell in row if not is_nothing(cell)]
        if len(words) < 2:
            continue
        # A first row whose figure is mistyped has only words too, so a heading for figures wins.
        names_figures = heads_totals(words[0]) or any(map(_names_figures, words))
        apart = not rows or number - last > index + 1
        if apart or (heads_totals(words[0]) and words[0] != "#") or (names_figures and not headed):
            likely.append((names_figures, index))
    return max(likely)[1] if likely else None
