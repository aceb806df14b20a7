"""The notes that players write in their atlas."""

from collections.abc import Iterator, Mapping

from hexjourney._model.checks import paragraphs, show
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.coords import Coord, Place


class Notes(Mapping[str, str]):
    """Text by hex label. It cannot be changed, and `(column, row)` serves as a key too."""

    def __init__(self, given: Mapping[str, str]) -> None:
        if not isinstance(given, Mapping):
            raise HexjourneyError(f"Notes must be a dict of text by hex label, not {show(given)}.")
        notes = {Coord.of(at): paragraphs(it, f"The note at {at}") for at, it in given.items()}
        self._at = {at: words for at, words in sorted(notes.items()) if words}

    def __getitem__(self, place: Place) -> str:
        try:
            return self._at[Coord.of(place)]
        except (HexjourneyError, KeyError):
            raise KeyError(place) from None

    def __iter__(self) -> Iterator[str]:
        return (at.label for at in self._at)

    def __len__(self) -> int:
        return len(self._at)

    def __hash__(self) -> int:
        return hash(tuple(self._at.items()))

    def __repr__(self) -> str:
        return repr(dict(self))


def to_notes(given: Mapping[str, str]) -> Mapping[str, str]:
    return given if isinstance(given, Notes) else Notes(given)


def paragraphs_of(note: str) -> list[str]:
    """Notes merge by the paragraph, so that each of two joined notes can still be replaced."""
    return [part for part in note.split("\n\n") if part]
