"""What a reader has to tell the GM."""

from collections import Counter
from collections.abc import Iterator

from hexjourney._model.checks import show

_MOST_CASES = 8


class Notes:
    """One note for each kind of thing, with a count and the first few cases."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._cases: dict[str, list[str]] = {}

    def add(self, kind: str, case: object = "", said: str | None = None) -> None:
        """`kind` is a sentence. A case that is an int is a line number."""
        self._counts[kind] += 1
        cases = self._cases.setdefault(kind, [])
        if case != "" and len(cases) < _MOST_CASES:
            where = f"Line {case}" if isinstance(case, int) else str(case)
            cases.append(where if said is None else f"{where}: {show(said)}")

    def __iter__(self) -> Iterator[str]:
        for kind, cases in self._cases.items():
            count = self._counts[kind]
            more = "; ..." if count > len(cases) else "."
            yield f"{kind} {count:,} in all. {'; '.join(cases)}{more}" if cases else kind
