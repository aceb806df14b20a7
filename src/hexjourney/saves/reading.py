"""JSON text to a value, with errors that give the path and the cause."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import attrs
from cattrs.errors import AttributeValidationNote, ForbiddenExtraKeysError, IterableValidationNote

from hexjourney._model.checks import show, suggest
from hexjourney._model.errors import HexjourneyError, SaveError
from hexjourney.saves.codec import CONVERTER

T = TypeVar("T")

LONGEST_SAVE = 64_000_000
_MOST_PROBLEMS = 5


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


def structure(data: Any, kind: type[T]) -> T:
    try:
        return CONVERTER.structure(data, kind)
    except (HexjourneyError, ExceptionGroup) as error:
        found = list(_problems(error, "$"))
        more = f"\n...and {len(found) - _MOST_PROBLEMS} more." * (len(found) > _MOST_PROBLEMS)
        raise SaveError("\n".join(found[:_MOST_PROBLEMS]) + more) from None


def _problems(error: BaseException, path: str) -> Iterator[str]:
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            path += f".{note.name}"
        elif isinstance(note, IterableValidationNote):
            path += f"[{note.index}]"
    if isinstance(error, ExceptionGroup):
        for inner in error.exceptions:
            yield from _problems(inner, path)
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [field.name for field in attrs.fields(error.cl) if field.init]
        for key in sorted(error.extra_fields, key=str)[: _MOST_PROBLEMS + 1]:
            yield f"At {path}: {show(key)} is not a key here. {suggest(key, known)}"
    elif isinstance(error, KeyError):
        yield f"At {path}: this key is missing. Add it."
    else:
        yield f"At {path}: {error}"
