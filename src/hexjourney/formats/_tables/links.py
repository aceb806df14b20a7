"""Name a file's tables, and join each row to the table that it leads to."""

import re
from collections import Counter

from attrs import evolve

from hexjourney._model.dice.roll_table import DEEPEST, MOST_ROWS_IN_ALL, RollTable, TableRow
from hexjourney.formats._tables.cells import key_of
from hexjourney.formats._tables.draft import Draft, Entry

Rows = list[tuple[TableRow, Entry]]

_REFERS = re.compile(
    r"\b(?:roll\b[^.;:()]{0,20}?\bon|see|consult|use|go to)\s+(?:the\s+)?([^.;,()]{1,80})",
    re.IGNORECASE,
)
_AGAIN = re.compile(
    r"\b(re-?roll|roll (again|twice|\w+ (more )?times)|this table)\b", re.IGNORECASE
)


def _unique_names(drafts: list[Draft]) -> list[str]:
    shared = Counter(draft.name for draft in drafts)
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for draft in drafts:
        name = draft.name
        if shared[name] > 1 and draft.context and draft.context != name:
            name = f"{draft.context}: {name}"
        elif shared[name] > 1 and draft.heading:
            name = f"{name}: {draft.heading}"
        unique = name
        while unique in names:
            seen[name] += 1
            unique = f"{name} ({seen[name] + 1})"
        names[unique] = None
    return list(names)


class Linker:
    def __init__(self, rows: dict[Draft, Rows]) -> None:
        self._rows = rows
        self._names = dict(zip(rows, _unique_names(list(rows)), strict=True))
        self._built: dict[Draft, RollTable] = {}
        self._called: dict[tuple[str, ...], Draft] = {}
        for called in (
            self._names,
            *({it: getattr(it, by) for it in rows} for by in ("id", "heading")),
        ):
            for draft, name in called.items():
                self._called.setdefault(key_of(name), draft)
        self._called.pop((), None)

    def tables(self) -> dict[str, RollTable]:
        return {name: self._build(draft, []) for draft, name in self._names.items()}

    def _build(self, draft: Draft, above: list[Draft]) -> RollTable:
        if draft not in self._built:
            rows, size = [], len(self._rows[draft])
            for row, entry in self._rows[draft]:
                if then := self._follow(draft, entry, [*above, draft], size):
                    size += then._size
                rows.append(evolve(row, then=then) if then else row)
            self._built[draft] = RollTable(self._names[draft], draft.dice, rows, draft.notes)
        return self._built[draft]

    def _follow(self, draft: Draft, entry: Entry, path: list[Draft], size: int) -> RollTable | None:
        target = self._target(draft, entry)
        if target is None:
            return None
        if target in path:
            draft.notes.add("Links that lead in a loop are cut.", entry.where, entry.text)
            return None
        then = self._build(target, path) if len(path) < DEEPEST else None
        if then and then._depth < DEEPEST and size + then._size <= MOST_ROWS_IN_ALL:
            return then
        kind = f"Links past the limit of {DEEPEST} deep or {MOST_ROWS_IN_ALL:,} rows are cut."
        draft.notes.add(kind, entry.where, entry.text)
        return None

    def _target(self, draft: Draft, entry: Entry) -> Draft | None:
        found = [self._called.get(key_of(link)) for link in entry.links]
        missing = False
        for refers in _REFERS.finditer(entry.text[:1000]):
            words, rolls = key_of(refers[1]), refers[0][:4].lower() == "roll"
            # "See" and "use" are common words, so they must be followed by a name and no more.
            explicit = rolls or re.search(r"(?i)table\b", refers[1])
            sizes = range(len(words), 0, -1) if explicit else [len(words)]
            named = next(filter(None, (self._called.get(words[:n]) for n in sizes)), None)
            found.append(named)
            missing = missing or bool(explicit and not named)
        targets = list(dict.fromkeys(filter(None, found)))
        if len(targets) > 1:
            kind = "Where a row links to several tables, only the first is rolled on."
            draft.notes.add(kind, entry.where, entry.text)
        if not targets and _AGAIN.search(entry.text):
            return draft
        if not targets and (missing or entry.leads_on):
            draft.notes.add(
                "Some rows lead to tables that are not in the file.", entry.where, entry.text
            )
        return targets[0] if targets else None
