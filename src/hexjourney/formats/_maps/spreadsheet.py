"""Hex keys kept in a spreadsheet, or in the tables of a Markdown note."""

import re
from collections import defaultdict

from hexjourney._model.checks import Number, one_of, show
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout, flat_topped, from_axial
from hexjourney._model.world.hexes import Way
from hexjourney._model.world.hexmap import FIELD_OF_WAY, HexMap
from hexjourney._model.world.terrain import Terrain
from hexjourney.formats._files.intake import to_text
from hexjourney.formats._files.kinds import not_a
from hexjourney.formats._files.markup import all_words, plain
from hexjourney.formats._files.sheets import joined, padded, read_sheets
from hexjourney.formats._maps.columns import Table, find_tables
from hexjourney.formats._maps.draft import Draft
from hexjourney.formats._maps.headings import Columns, checked
from hexjourney.formats._maps.keys import Keys, is_key, whole_number
from hexjourney.formats._maps.marks import GMS_ALONE, SECRECY, hides, mark
from hexjourney.formats._maps.vocabulary import Vocabulary, Words, phrase, ways_in

_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|^([^:]*):")
_CLAUSES = re.compile(r"[,;/()]")
_LAIRS = ("lair", "dungeon", "tomb")
_GMS_TITLE = re.compile(
    r"(the )?(secrets?|hidden|spoilers?|[gd]m(.?s)?|referee.?s?)"
    r"(\W(only|eyes|secrets?|notes?|hexes|places|locations|sites|key))*",
    re.IGNORECASE,
)


def read_csv(
    data: str | bytes,
    *,
    layout: Layout = "even-q",
    columns: Columns | None = None,
    words: Words | None = None,
    default: Terrain | str | None = None,
    hex_miles: Number | None = None,
    encoding: str | None = None,
) -> HexMap:
    """Read a hex key with a row for each hex. What is skipped or in doubt is in its `.notes`.

    >>> from hexjourney import formats
    >>> formats.read_csv("0101,forest,Ashby", columns={"name": 2})["0101"]
    Hex('0101', 'forest', 'Ashby')

    Args:
        data: The file's contents: cells split by commas, semicolons, tabs or bars, or Markdown.
        layout: A spreadsheet never says, so check this against the map's picture.
        columns: Which column has each role, by its heading or its index from 0, as in
            `{"terrain": "Land type", "name": 2}`. Or the roles in order, with `None` to skip one.
        words: More words for terrains, as in `{"fin": "coastal"}`. `None` silences a word.
        default: The terrain of a hex that names none.
        hex_miles: The width of a hex.
        encoding: For bytes that are not UTF-8, UTF-16 or Windows-1252.

    Raises:
        FormatError: No column holds hexes or terrains, a quote is left open, a key can be read
            in two ways, or a limit is passed.
    """
    text, draft = to_text(data, encoding, "read_csv"), Draft(Vocabulary(words, default))
    if not read_sheet(text, draft, layout, columns):
        expected = "It needs rows that each have a terrain, and a hex such as 0101, A1, or x and y."
        raise not_a("read_csv", text, expected)
    return draft.build(layout, hex_miles)


def read_sheet(text: str, draft: Draft, layout: Layout, columns: Columns | None) -> bool:
    """Read a file's tables of hexes into the draft, and say whether it has any."""
    one_of(layout, "layout", Layout)
    tables = find_tables(read_sheets(text, is_key), checked(columns), draft.vocabulary, draft.notes)
    read_rows(tables, draft, layout)
    if tables and not draft.words:
        raise FormatError(
            "The spreadsheet has a header, but no row with a hex that can be read. "
            f"Write hexes as 0101, A1 or 100.01. {' '.join(draft.notes)}"
        )
    return bool(tables)


def read_rows(tables: list[Table], draft: Draft, layout: Layout) -> None:
    on_way: dict[Way, set[Coord]] = defaultdict(set)
    several = sum(not table.text_only for table in tables) > 1
    for table in tables:
        private = several and bool(_GMS_TITLE.fullmatch(table.title))
        _Rows(table, draft, layout, on_way, private).read()
    for way, hexes in on_way.items():
        draft.join_neighbours(way, hexes, layout)


class _Rows:
    """Reads one table into the draft."""

    def __init__(
        self,
        table: Table,
        draft: Draft,
        layout: Layout,
        on_way: dict[Way, set[Coord]],
        private: bool,
    ) -> None:
        self.table, self.roles, self.draft, self.notes = table, table.roles, draft, draft.notes
        self.layout, self.on_way, self.private = layout, on_way, private
        self.keys = Keys.of(
            [(n, row[i]) for i in self.roles["hex"] for n, row in table.rows if i < len(row)]
        )
        self.way_columns: dict[int, list[Way]] = defaultdict(list)
        for way in FIELD_OF_WAY:
            for index in self.roles[way]:
                self.way_columns[index].append(way)
        self.roles["visible"] = [i for i in self.roles["visible"] if table.cells(i, None)]
        # A big key says the same few things in most of its cells.
        self._in_terrain: dict[str, tuple[frozenset[Way], str, bool]] = {}
        self._in_column: dict[tuple[int, str], tuple[frozenset[Way], bool]] = {}

    def read(self) -> None:
        roles, draft, header = self.roles, self.draft, self.table.header
        unheaded = self._note_columns()
        width = 1 + max(index for indexes in (*roles.values(), unheaded) for index in indexes)
        for number, cells in self.table.rows:
            row = padded(cells, width)
            if (at := self._place(number, row)) is None:
                continue
            # An unquoted comma moves a GM's note along into the next column.
            spilt = bool(header) and any(row[len(header) :])
            texts = [row[i] for i in (*roles["key"], *unheaded)]
            if spilt and texts:
                texts[-1] = ", ".join(filter(None, [texts[-1], *row[len(header) :]]))
            for said in texts:
                if len(said) > 20 or (re.search(r"[^\W\d]", said) and mark(said) is None):
                    draft.add_key(at, all_words(said))
            if self.table.text_only:
                continue
            if spilt:
                kind = "Rows with more cells than the header have their names kept from players."
                self.notes.add(f"{kind} Look for a stray separator.", number, joined(row))
            self._terrain(at, number, " / ".join(filter(None, [row[i] for i in roles["terrain"]])))
            for index in roles["name"]:
                if row[index]:
                    self._name(at, number, index, plain(row[index]), spilt)
            for index in (*roles["alias"], *unheaded):
                if row[index] and mark(row[index]) is None and re.search(r"[^\W\d]", row[index]):
                    draft.alias(at, plain(row[index]))
            for index in roles["site"]:
                if row[index] and not (spilt or self.private):
                    self._site(at, number, row[index])
            for index in roles["secret"]:
                if row[index]:
                    self._secret(at, number, self.table.heading(index), plain(row[index]))
            for index in roles["visible"]:
                if not (mark(row[index]) or hides(row[index]) is False):
                    draft.secret.add(at)
            for index in self.way_columns:
                if row[index]:
                    self._way(at, number, index, row[index])

    def _note_columns(self) -> list[int]:
        """Note the columns that have no role, and give those whose text finds a hex."""
        table, unread = self.table, self.table.unread()
        for index in self.roles["alias"]:
            if index in self.roles["key"] and table.cells(index, None):
                self.notes.add(
                    f"Text under {show(table.heading(index))} is the GM's: it finds its hex, and "
                    "players never see it. To make it public, pass "
                    f"columns={{'name': {show(table.heading(index))}}}."
                )
        if self.keys.grouped:
            self.notes.add("Keys such as 1,001 are read as numbers, so that is hex 1001.")
        if any(table.header) or self.roles["name"]:
            for index in unread:
                kind = "Some columns are not read. Give one a role with columns=."
                self.notes.add(kind, f"Column {index}", table.heading(index))
            return []
        wordy = [i for i in unread if any(map(phrase, table.cells(i, None)))]
        if wordy:
            self.notes.add(
                "With no header, text is the GM's: it finds its hex, and players never see it. To "
                "make names public, add a header with Name above them, or pass "
                f"columns={{'name': {wordy[0]}}}. No column is read as roads or secrets."
            )
        return wordy

    def _place(self, number: int, row: list[str]) -> Coord | None:
        roles = self.roles
        by_key = self.keys.hex_of(plain(row[roles["hex"][0]])) if roles["hex"] else None
        by_xy = self._coordinates(row) if roles["x"] else None
        if by_key and by_xy and by_key != by_xy:
            kind = "Where x and y differ from the key, the key is used."
            self.notes.add(kind, f"Line {number}: {by_xy} and {by_key}")
        if not (by_key or by_xy):
            self.notes.add("Lines with no hex are skipped.", number, joined(row))
        return by_key or by_xy

    def _coordinates(self, row: list[str]) -> Coord | None:
        x, y = whole_number(row[self.roles["x"][0]]), whole_number(row[self.roles["y"][0]])
        if x is None or y is None:
            return None
        if not self.roles["s"]:
            return Coord(x, y)
        if whole_number(row[self.roles["s"][0]]) != -x - y:
            return None
        return (
            from_axial(x, y, self.layout)
            if flat_topped(self.layout)
            else from_axial(y, x, self.layout)
        )

    def _terrain(self, at: Coord, number: int, said: str) -> None:
        vocabulary = self.draft.vocabulary
        if said not in self._in_terrain:
            clauses = _CLAUSES.split(said)
            public = ", ".join(clause for clause in clauses if not SECRECY.search(clause))
            site = vocabulary.site(public)
            withheld = site in _LAIRS or bool(SECRECY.search(said))
            self._in_terrain[said] = ways_in(public), site * (site not in _LAIRS), withheld
        ways, site, withheld = self._in_terrain[said]
        self.draft.describe(at, said, number)
        if withheld:
            self.notes.add(
                "Secrets and lairs in a terrain cell are left off the map.", number, said
            )
        if site and not self.private:
            self.draft.place_site(at, site)
        for way in ways:
            self.on_way[way].add(at)

    def _name(self, at: Coord, number: int, index: int, name: str, spilt: bool) -> None:
        if len(name) < 4 and not name.strip("-\u2013\u2014"):
            return
        marked = any(hides("".join(aside)) for aside in _ASIDE.findall(name))
        if marked or self.private:
            self.notes.add("Names that are marked as the GM's are kept from players.", number, name)
        if marked or self.private or spilt:
            self.draft.alias(at, name)
            return
        self.draft.name(at, name)
        # Under Settlement or Feature, a lone "Village" is the kind as well.
        if name.isalpha() and "name" not in self.table.heading(index).casefold():
            self.draft.place_site(at, self.draft.vocabulary.site(name))

    def _site(self, at: Coord, number: int, said: str) -> None:
        if site := self.draft.vocabulary.site(said) * (not SECRECY.search(said)):
            self.draft.place_site(at, site)
        elif mark(said) is None:
            self.notes.add("Sites that are secret or of no known kind are left out.", number, said)

    def _secret(self, at: Coord, number: int, heading: str, said: str) -> None:
        hidden = hides(said)
        if hidden is None:
            hidden = mark(said)
        if hidden is None:
            words, gms = phrase(said), GMS_ALONE.search(" ".join(phrase(heading)))
            # One strange word under a bare "Secret" may be a yes that is not in the list.
            lone = len(words) == 1 and (gms or len(phrase(heading)) < 2)
            hidden = not words or bool(lone and not self.draft.vocabulary.site(said))
            if hidden:
                self.notes.add("Marks that may mean yes make their hexes secret.", number, said)
            if words and gms:
                self.notes.add("Text in a column for the GM only goes in the key.", number, said)
                self.draft.add_key(at, said)
            elif words:
                self.draft.hide(at, said)
        if hidden:
            self.draft.secret.add(at)

    def _way(self, at: Coord, number: int, index: int, said: str) -> None:
        if (index, said) not in self._in_column:
            headed, named = self.way_columns[index], ways_in(said)
            marked = mark(said, loosely=True)
            ways = named.intersection(headed) or named or frozenset(headed[: marked is not False])
            self._in_column[index, said] = ways, not named and marked is None
        ways, doubtful = self._in_column[index, said]
        if SECRECY.search(said):
            self.notes.add("Secret ways are left off the map.", number, said)
            return
        if doubtful:
            self.notes.add("Text in a column of ways is taken to mean yes.", number, said)
        for way in ways:
            self.on_way[way].add(at)
