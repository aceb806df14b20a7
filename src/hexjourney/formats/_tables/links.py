"""Build a file's tables, with each row joined to the tables that it leads to."""

import re
from collections import defaultdict

from attrs import define

from hexjourney._model.checks import LONGEST_TEXT, show
from hexjourney._model.dice.notation import formula
from hexjourney._model.dice.roll_table import (
    DEEPEST,
    MOST_PICKS,
    MOST_ROWS_IN_ALL,
    RollTable,
    TableRow,
)
from hexjourney._model.dice.wording import literal, template_of
from hexjourney._model.errors import FormatError, HexjourneyError
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._tables.cells import is_nothing
from hexjourney.formats._tables.draft import Draft, Entry, Placed
from hexjourney.formats._tables.names import key_of, unique_names
from hexjourney.formats._tables.results import Insert

_REFERS = re.compile(
    r"\b(?:roll\b[^.;:()]{0,20}?\bon|see|consult|use|go to)\s+(?:the\s+)?([^.;,()]{1,80})",
    re.IGNORECASE,
)
_AGAIN = re.compile(
    r"\b(re-?roll|roll (again|twice|\w+ (more )?times)|this table)\b", re.IGNORECASE
)
_MISSING = "Some rows lead to tables that are not in the file."


@define
class _Building:
    """A table part way through being built.

    Attributes:
        path: The tables that lead to it, and last itself.
        size: Its rows, and those of the tables that it leads to so far.
        picks: The rolls on tables that the current row can take.
    """

    path: list[Draft]
    size: int
    picks: int = 1

    def note(self, kind: str, entry: Entry) -> None:
        self.path[-1].notes.add(kind, entry.where, entry.result.text)


class Linker:
    def __init__(self, rows: dict[Draft, list[Placed]]) -> None:
        self._rows = rows
        self._names = dict(zip(rows, unique_names(list(rows)), strict=True))
        self._built: dict[Draft, RollTable] = {}
        self._called: dict[tuple[str, ...], Draft] = {}
        for called in (
            self._names,
            *({it: getattr(it, by) for it in rows} for by in ("id", "heading")),
        ):
            for draft, name in called.items():
                self._called.setdefault(key_of(name), draft)
        self._called.pop((), None)
        # The columns of one table in a note share its id.
        self._by_id: dict[str, list[Draft]] = defaultdict(list)
        for draft in rows:
            self._by_id[draft.id.casefold()].append(draft)
        self._by_id.pop("", None)

    def tables(self) -> dict[str, RollTable]:
        return {name: self._build(draft, []) for draft, name in self._names.items()}

    def _build(self, draft: Draft, above: list[Draft]) -> RollTable:
        if draft not in self._built:
            building = _Building([*above, draft], len(self._rows[draft]))
            rows = [self._row(placed, building) for placed in self._rows[draft]]
            self._built[draft] = RollTable(self._names[draft], draft.dice, rows, draft.notes)
        return self._built[draft]

    def _row(self, placed: Placed, building: _Building) -> TableRow:
        entry, result = placed.entry, placed.entry.result
        building.picks, text = 1, result.text
        if max(len(text), len(result.secret)) > LONGEST_TEXT:
            building.note(f"Results are cut to {LONGEST_TEXT:,} characters.", entry)
        elif not (text or result.secret):
            building.path[-1].notes.add("Blank results give nothing.", entry.where)
        for markup in result.unread:
            building.path[-1].notes.add("Some markup is not worked out.", entry.where, markup)
        text = "" if is_nothing(text) else text[:LONGEST_TEXT]
        tables: list[RollTable] = []
        try:
            template = self._template(entry, building, tables)
            target = self._target(entry, building)
            if target and (then := self._follow(target, 1, entry, building)):
                tables.append(then)
            return TableRow(
                text,
                *placed[:2],
                then=tables[0] if tables else None,
                secret=result.secret[:LONGEST_TEXT],
                also=tables[1:],
                template="" if template and template == template_of(text) else template,
            )
        except FormatError:
            raise
        except HexjourneyError as error:
            name = show(building.path[-1].name)
            raise FormatError(f"The table {name} cannot be read. {error}") from None

    def _template(self, entry: Entry, building: _Building, tables: list[RollTable]) -> str:
        """The template for a result that has inserts. Their tables are added to `tables`."""
        if all(isinstance(piece, str) for piece in entry.result.pieces):
            return ""
        template, room = "", LONGEST_TEXT
        for piece in entry.result.pieces:
            if room <= 0:
                break
            if isinstance(piece, str):
                template += template_of(re.sub(r"\s+", " ", piece)[:room])
            elif piece.links and (table := self._inserted(piece, entry, building)):
                template += f"{{{len(tables)}{':' * bool(piece.dice)}{piece.dice}}}"
                tables.append(table)
            elif piece.dice and not (piece.links or piece.dice.isdecimal()):
                template += f"{{{piece.dice}}}"
            else:
                template += literal(piece.label[:room])
            room -= len(piece) if isinstance(piece, str) else max(len(piece.label), 1)
        return tidy(template, None)

    def _inserted(self, insert: Insert, entry: Entry, building: _Building) -> RollTable | None:
        drafts = self._by_id.get(insert.links[0].casefold()) or list(
            filter(None, (self._called.get(key_of(link)) for link in insert.links))
        )
        if insert.column:
            names = ((it, it.heading or it.name.rpartition(": ")[2]) for it in drafts)
            drafts = [it for it, name in names if key_of(name) == key_of(insert.column)] or (
                drafts if len(drafts) == 1 else []
            )
        if not drafts:
            building.note(_MISSING, entry)
            return None
        times = max(formula(insert.dice).most, 0) if insert.dice else 1
        return self._follow(drafts[0], times, entry, building)

    def _follow(
        self, target: Draft, times: int, entry: Entry, building: _Building
    ) -> RollTable | None:
        if target in building.path:
            building.note("Links that lead in a loop are cut.", entry)
            return None
        if len(building.path) < DEEPEST:
            then = self._build(target, building.path)
            size, picks = building.size + then._size, building.picks + times * then._picks
            if then._depth < DEEPEST and size <= MOST_ROWS_IN_ALL and picks <= MOST_PICKS:
                building.size, building.picks = size, picks
                return then
        limits = f"{DEEPEST} deep, {MOST_ROWS_IN_ALL:,} rows or {MOST_PICKS:,} rolls"
        building.note(f"Links past the limit of {limits} are cut.", entry)
        return None

    def _target(self, entry: Entry, building: _Building) -> Draft | None:
        """The table that a row's words or plain links send the GM on to."""
        result = entry.result
        text = " ".join(it if isinstance(it, str) else ";" for it in result.pieces)[:LONGEST_TEXT]
        found = [self._called.get(key_of(link)) for link in result.links]
        missing = False
        for refers in _REFERS.finditer(text):
            words, rolls = key_of(refers[1]), refers[0][:4].lower() == "roll"
            # "See" and "use" are common words, so they must be followed by a name and no more.
            explicit = rolls or re.search(r"(?i)table\b", refers[1])
            sizes = range(len(words), 0, -1) if explicit else [len(words)]
            named = next(filter(None, (self._called.get(words[:n]) for n in sizes)), None)
            found.append(named)
            missing = missing or bool(explicit and not named)
        targets = list(dict.fromkeys(filter(None, found)))
        if len(targets) > 1:
            building.note("Where a row names several tables, only the first is rolled on.", entry)
        if not targets and _AGAIN.search(text):
            return building.path[-1]
        if not targets and (missing or result.leads_on):
            building.note(_MISSING, entry)
        return targets[0] if targets else None
