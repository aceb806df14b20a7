"""Find the tables of a hex key, and which columns hold what."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from attrs import Factory, define

from hexjourney._model.checks import show, suggest
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.markup import plain
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.sheets import SAMPLE, Row, Sheet, joined
from hexjourney.formats._maps.headings import PROSE, Column, Roles, overruled, roles_of
from hexjourney.formats._maps.keys import is_key, lettered, numbered, whole_number
from hexjourney.formats._maps.marks import mark
from hexjourney.formats._maps.vocabulary import Vocabulary, phrase

_WORDY = ("name", "alias", "key")
_ONLY_COUNTS = ("id", "number", "key", "label")
_DIE = re.compile(r"\b\d?d\d+\b|\broll\b", re.IGNORECASE)


@define
class Table:
    """The rows under one header, which is empty if there is none."""

    title: str
    line: int
    header: list[str]
    roles: Roles
    rows: list[Row] = Factory(list)
    text_only: bool = False

    @property
    def placed(self) -> bool:
        return bool(self.roles["hex"] or (self.roles["x"] and self.roles["y"]))

    def cells(self, index: int, most: int | None = SAMPLE) -> list[str]:
        return [row[index] for _, row in self.rows[:most] if index < len(row) and row[index]]

    def shares(self, test: Callable[[str], object]) -> list[float]:
        """For each column, the part of the first rows that pass."""
        sample = self.rows[:SAMPLE]
        width = max((len(row) for _, row in sample), default=0)
        return [sum(bool(test(cell)) for cell in self.cells(i)) / len(sample) for i in range(width)]

    def heading(self, index: int) -> str:
        return self.header[index] if index < len(self.header) else ""

    def unread(self) -> list[int]:
        """The columns that have contents and no role."""
        used = {index for indexes in self.roles.values() for index in indexes}
        widest = max(len(row) for _, row in self.rows)
        spare = set(range(len(self.header) or widest)) - used
        filled = spare and {i for _, row in self.rows for i, cell in enumerate(row) if cell}
        return sorted(spare & filled)


def find_tables(
    sheets: list[Sheet], wanted: dict[str, list[Column]], vocabulary: Vocabulary, notes: Notes
) -> list[Table]:
    """The tables that make the map, with their roles. None, if nothing has hexes."""
    filled = _headed_tables(sheets, wanted)
    chosen = [table for table in filled if table.placed and table.roles["terrain"]]
    for table in chosen:
        table.roles = overruled(table.roles, wanted, table.header)
        _choose_key(table, "hex" in wanted)
    if not chosen:
        chosen = _likeliest(filled, wanted, vocabulary, notes)
    used = set(map(id, chosen))
    for table in filled:
        if id(table) in used:
            continue
        if table.placed:
            _choose_key(table, "hex" in wanted)
        if chosen and table.placed and table.roles["key"]:
            chosen.append(_as_text_only(table))
        elif table.header:
            kind = "Tables without both hexes and terrains are not read."
            notes.add(kind, table.line, joined(table.header))
        else:
            for number, row in table.rows:
                notes.add("Lines above the header are skipped.", number, joined(row))
    return chosen


def has_hexes_and_terrains(sheets: list[Sheet]) -> bool:
    return any(table.placed and table.roles["terrain"] for table in _headed_tables(sheets, {}))


def tables_of_text(
    sheets: list[Sheet], wanted: dict[str, list[Column]], *, guess: bool
) -> list[Table]:
    """The tables that have text about hexes. `guess` allows for one that has no header."""
    tables, filled = [], _headed_tables(sheets, wanted)
    guess = guess and not any(table.placed for table in filled)
    for table in filled:
        table.roles = overruled(table.roles, wanted, table.header)
        if table.placed or (guess and _guess_place(table)):
            _choose_key(table, "hex" in wanted)
            if not (table.roles["key"] or table.roles["terrain"] or "key" in wanted):
                table.roles["key"] = sorted([*table.roles["name"], *table.unread()])
            tables.append(_as_text_only(table))
    return tables


def _as_text_only(table: Table) -> Table:
    """A table that adds to the key, and puts no hex and no name on the map."""
    table.roles["key"] = [*table.roles["key"], *table.roles["secret"]]
    kept = {role: table.roles[role] for role in ("hex", "x", "y", "s", "key")}
    table.roles, table.text_only = defaultdict(list, kept), True
    return table


def _headed_tables(sheets: list[Sheet], wanted: dict[str, list[Column]]) -> list[Table]:
    """The tables that have rows, with the roles that their headings give."""
    named = {it.strip().casefold() for its in wanted.values() for it in its if isinstance(it, str)}
    tables = [table for sheet in sheets for table in _split(sheet, named)]
    _check_named(named, tables)
    _check_indexes(wanted, sheets)
    by_name = {role: its for role, its in wanted.items() if any(isinstance(i, str) for i in its)}
    for table in tables:
        table.roles = overruled(table.roles, by_name, table.header)
    return [table for table in tables if table.rows]


def _split(sheet: Sheet, named: set[str]) -> Iterator[Table]:
    """Start a table at each header. Titles may stand above the first."""
    table = Table(sheet.title, 1, [], defaultdict(list))
    for index, (number, row) in enumerate(sheet.rows):
        if sheet.markdown:
            row = list(map(plain, row))
        first = sheet.markdown and not index
        keyed = any(map(numbered, row)) or (lettered(row[0]) and not first)
        if not keyed or (index < SAMPLE and not table.header):
            header = list(map(plain, row))
            found = Table(sheet.title, number, header, roles_of(header))
            known = found.placed or (found.roles["terrain"] and not table.header)
            called = named and named <= {cell.casefold() for cell in header}
            likely = first or (known and sum(map(bool, row)) > 1)
            if called or (found.placed and found.roles["terrain"]) or (likely and not keyed):
                yield table
                table = found
                continue
        table.rows.append((number, row))
    yield table


def _check_named(named: set[str], tables: list[Table]) -> None:
    headings = {cell for table in tables for cell in table.header if cell}
    if missing := sorted(named - {heading.casefold() for heading in headings}):
        seen = headings or [cell for _, row in tables[0].rows[:1] for cell in row] if tables else []
        raise FormatError(
            f"columns= names {show(missing[0])}, and no column has that heading. "
            f"{suggest(missing[0], sorted(seen))} Or give its index, from 0."
        )


def _check_indexes(wanted: dict[str, list[Column]], sheets: list[Sheet]) -> None:
    if indexes := [it for its in wanted.values() for it in its if isinstance(it, int)]:
        width = max((len(row) for sheet in sheets for _, row in sheet.rows), default=0)
        if 0 < width <= max(indexes):
            raise FormatError(
                f"columns= names column {max(indexes)}, and the file has {width} columns. "
                "Count them from 0."
            )


def _likeliest(
    tables: list[Table], wanted: dict[str, list[Column]], vocabulary: Vocabulary, notes: Notes
) -> list[Table]:
    """With no header for both hexes and terrains: the first table that has them, and its like."""
    keyed = []
    for table in sorted(tables, key=lambda table: (not table.placed, not table.header)):
        table.roles = overruled(table.roles, wanted, table.header)
        guessed = [] if table.placed else _guess_place(table)
        if table.placed:
            _choose_key(table, "hex" in wanted)
            if not table.roles["terrain"] and "terrain" not in wanted:
                guessed += _guess_terrain(table, vocabulary)
            keyed.append((table, guessed))
    if not keyed:
        return []
    first, guessed = next((it for it in keyed if it[0].roles["terrain"]), keyed[0])
    if not first.roles["terrain"] and not vocabulary.default:
        raise FormatError(
            "No column of the spreadsheet holds terrains. Head one Terrain, or say which it is, "
            "as in columns={'terrain': 1}. Or give every hex one with default=."
        )
    if not first.roles["terrain"]:
        notes.add("No column holds terrains, so every hex has the default.")
    if guessed:
        roles = {role: first.roles[role][0] for role in guessed}
        notes.add(f"No heading says so, but the contents suggest columns={roles}, which is used.")
    alike = [table for table, _ in keyed if table.header == first.header]
    for table in alike:
        table.roles = first.roles
    return alike


def _guess_place(table: Table) -> list[str]:
    first, *others = table.cells(0, 3) or [""]
    # D6 is a hex too, but then so are the cells below it.
    rolled = _DIE.search(first) and not any(map(lettered, others or [first]))
    if rolled or any(map(_DIE.search, table.header)):
        return []
    keys = table.shares(
        lambda cell: lettered(cell) or (len(cell) > 2 and numbered(cell) and cell[-2:] != ".0")
    )
    keys = keys if any(keys) else table.shares(lambda cell: len(cell) > 4 and numbered(cell))
    numbers = table.shares(lambda cell: whole_number(cell) is not None)
    wholes = [index for index, share in enumerate(numbers) if share >= 0.5]
    if max(keys, default=0) >= 0.5 or (any(keys) and len(wholes) < 2):
        table.roles["hex"] = [keys.index(max(keys))]
        return ["hex"]
    if len(wholes) >= 2 and not table.header:
        table.roles["x"], table.roles["y"] = wholes[:1], wholes[1:2]
        return ["x", "y"]
    return []


def _choose_key(table: Table, given: bool) -> None:
    """Keep one column for the hex, and one for each coordinate."""
    roles = table.roles

    def only_counts(index: int) -> bool:
        said = phrase(table.heading(index)) or ("",)
        labels = any(re.match(r"0\d{3}", cell) for cell in table.cells(index))
        return said[0] in _ONLY_COUNTS or (said[-1] in ("id", "hexid") and not labels)

    keys = [index for index in roles["hex"] if any(map(is_key, table.cells(index)))]
    called_key = [i for i in roles["hex"] if "key" in phrase(table.heading(i))]
    if roles["x"] and roles["y"]:
        roles["hex"] = [index for index in keys if given or not only_counts(index)]
        z = [index for index, heading in enumerate(table.header) if heading.casefold() == "z"]
        axes = [list(map(whole_number, table.cells(i))) for i in (roles["x"][0], roles["y"][0], *z)]
        cubes = (None not in cube and not sum(filter(None, cube)) for cube in zip(*axes))  # noqa: B905
        if z and not roles["s"] and any(axes[2]) and all(cubes):
            roles["y"], roles["s"] = z, roles["y"]
    else:
        roles["hex"] = keys or roles["hex"]
        roles["x"] = roles["y"] = roles["s"] = []
    for role in ("hex", "x", "y", "s"):
        roles[role] = roles[role][:1]
    # "Key" heads the GM's text where another column has the coordinates.
    for index in called_key:
        if index not in roles["hex"] and not all(map(is_key, table.cells(index))):
            roles["key"].append(index)


def _guess_terrain(table: Table, vocabulary: Vocabulary) -> list[str]:
    """Prose and names mention landscapes too, so only a column of labels will do."""
    labels = table.shares(vocabulary.is_label)
    bare = table.shares(lambda cell: vocabulary.is_label(cell, bare=True))
    taken = {i for role, indexes in table.roles.items() if role not in _WORDY for i in indexes}
    scores = {}
    for index, filled in enumerate(table.shares(lambda cell: mark(cell) is None)):
        wordy = any(index in table.roles[role] for role in _WORDY) or PROSE & {
            *phrase(table.heading(index))
        }
        enough = bare[index] > 0.8 * filled if wordy else bare[index] and labels[index] > filled / 3
        if index not in taken and (enough or (not wordy and labels[index] > 0.8 * filled)):
            scores[index] = bare[index] + labels[index]
    if not scores:
        return []
    best = max(scores, key=scores.__getitem__)
    table.roles = overruled(table.roles, {"terrain": [best]}, table.header)
    return ["terrain"]
