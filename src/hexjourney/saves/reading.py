"""JSON text to plain data."""

import json
from typing import Any

from hexjourney._model.checks import show
from hexjourney._model.errors import SaveError

LONGEST_SAVE = 64_000_000


def parse(text: str | bytes, what: str = "save") -> Any:
    """The data in the text of a save, or of some other `what`."""
    saved = what == "save"
    if not isinstance(text, str | bytes):
        fix = "For a dict, use from_dict." if saved else "Write it as JSON first."
        raise SaveError(f"Expected JSON text, not {show(text)}. {fix}")
    if len(text) > LONGEST_SAVE:
        raise SaveError(f"The {what} is over {LONGEST_SAVE:,} characters. Put less in it.")
    try:
        text = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(text, object_pairs_hook=without_repeats)
    except SaveError:
        raise
    except RecursionError:
        raise SaveError(f"The JSON is nested far more deeply than any {what}.") from None
    except ValueError as error:
        fix = (
            "use an earlier copy, and pass its text and not its name" if saved else "send all of it"
        )
        raise SaveError(
            f"The {what} is not whole JSON ({error}). It may be cut off: {fix}."
        ) from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen = set[str]()
        key = next(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
        raise SaveError(f"An object has the key {show(key)} twice. Keep one.")
    return data
