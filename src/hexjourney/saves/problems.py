"""Errors that give the path and the cause."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from cattrs.errors import AttributeValidationNote

from hexjourney._model.checks import show, suggest
from hexjourney._model.errors import HexjourneyError, SaveError

_MOST_SHOWN = 5
_MOST_SOUGHT = 100


class UnknownRule(SaveError):
    """The data names a house rule whose class the caller did not give."""


class TooDeep(RecursionError):
    """Data is nested past a limit. Nothing more is looked at, since it may hold itself."""


class _Step(str):
    """A note on an error: one step of the path to it."""


def each(job: Callable[[Any], Any], items: Iterable[Any], steps: Any = None) -> list[Any]:
    """`job` for every item. A failure is noted with its index, or with that entry of `steps`."""
    done, errors = [], []
    for index, item in enumerate(items):
        try:
            done.append(job(item))
        except RecursionError:
            raise
        except Exception as error:
            error.add_note(_Step(f"[{index}]" if steps is None else _key(list(steps)[index])))
            errors.append(error)
            if len(errors) == _MOST_SOUGHT:
                break
    if errors:
        raise ExceptionGroup("", errors)
    return done


def under(key: str, job: Callable[[Any], Any], item: Any) -> Any:
    """`job` for the item under one key."""
    return each(job, [item], [key])[0]


def _key(key: Any) -> str:
    plain = isinstance(key, str) and key.isidentifier() and len(key) < 80
    return f".{key}" if plain else f"[{show(key)}]"


def check_keys(data: dict[str, Any], known: Iterable[str], needed: Iterable[str] = ()) -> None:
    errors: list[Exception] = [
        SaveError(f"{show(key)} is not a key here. {suggest(key, known)}")
        for key in sorted(data.keys() - known, key=str)[: _MOST_SHOWN + 1]
    ]
    for key in needed:
        if key not in data:
            errors.append(SaveError("this key is missing. Add it."))
            errors[-1].add_note(_Step(_key(key)))
    if errors:
        raise ExceptionGroup("", errors)


@contextmanager
def explained(root: str = "$", kind: type[HexjourneyError] = SaveError) -> Iterator[None]:
    """Turn all that goes wrong inside into one error of this kind."""
    try:
        yield
    except Exception as error:
        raise kind(explanation(error, root)) from None


def explanation(error: Exception, root: str) -> str:
    found = list(_causes(error, root))
    for _, cause in found:
        if isinstance(cause, RecursionError):
            how = cause if isinstance(cause, TooDeep) else "far too deeply"
            return f"The data is nested {how}. Flatten it."
    lines = [f"At {path}: {cause}" for path, cause in found if not isinstance(cause, UnknownRule)]
    if len(lines) > _MOST_SHOWN:
        lines[_MOST_SHOWN:] = ["...and more."]
    if unknown := sorted({str(cause) for _, cause in found if isinstance(cause, UnknownRule)}):
        lines.append(
            f"These house rules are unknown: {', '.join(unknown)}. Give their classes, as in "
            "house=[MyRule]. The name of one from hexjourney.house starts with 'house.'."
        )
    return "\n".join(lines)


def _causes(error: BaseException, path: str) -> Iterator[tuple[str, BaseException]]:
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote):
            path += f".{note.name}"
        elif isinstance(note, _Step):
            path += note
    if isinstance(error, ExceptionGroup):
        for inner in error.exceptions:
            yield from _causes(inner, path)
    else:
        yield path, error
