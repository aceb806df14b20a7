"""JSON text to plain data."""

import json
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.errors import SaveError

LONGEST_SAVE = 64_000_000


def parse(text: str | bytes) -> Any:
    if not isinstance(text, str | bytes):
        raise SaveError(f"Expected JSON text, not {show(text)}. For a dict, use from_dict.")
    if len(text) > LONGEST_SAVE:
        raise SaveError(f"The save is over {LONGEST_SAVE:,} characters. Save less at a time.")
    try:
        text = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(text, object_pairs_hook=_without_repeats)
    except SaveError:
        raise
    except RecursionError:
        raise SaveError("The JSON is nested far more deeply than any save.") from None
    except ValueError as error:
        raise SaveError(
            f"The save is not whole JSON ({error}). It may be cut off: use an earlier copy."
        ) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen = set[str]()
        key = next(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
        raise SaveError(f"An object has the key {show(key)} twice. Keep one.")
    return data
