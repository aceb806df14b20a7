"""A file's contents as text, within the limits."""

from hexjourney._model.checks import LONGEST_TEXT, UNPRINTABLE, show
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.decoding import decoded
from hexjourney.formats._files.kinds import SIGNATURES, not_a, unreadable_map

LARGEST_FILE = 32_000_000
LARGEST_UNPACKED = 64_000_000
MOST_HEXES = 300_000


def within_size(data: object) -> str | bytes:
    if isinstance(data, bytearray | memoryview):
        data = bytes(data)
    if not isinstance(data, str | bytes):
        raise FormatError(
            f"Expected a file's contents as str or bytes, not {show(data)}. Read it first."
        )
    if len(data) > LARGEST_FILE:
        raise FormatError(
            f"The file has {len(data):,} bytes, and the limit is {LARGEST_FILE:,}. Split it."
        )
    return data


def to_text(data: object, encoding: str | None, reader: str) -> str:
    """`reader` is the name of the public function that was called."""
    data = within_size(data)
    if isinstance(data, bytes):
        if data.startswith(tuple(SIGNATURES)):
            raise not_a(reader, data)
        data = decoded(data, encoding)
    if "\0" in data:
        raise FormatError(
            "The text has NUL characters. If it is UTF-16, pass encoding='utf-16-le'."
        )
    text = data.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # Text pasted from a web page has no-break spaces, which Markdown does not take for spaces.
    text = text.replace("\xa0", " ")
    if unreadable_map(text):
        raise not_a(reader, text)
    # Counting lines for hexes is near enough, and refuses a huge map before any of it is parsed.
    limit_hexes(text.count("\n"))
    return text


def limit_hexes(count: int) -> None:
    if count > MOST_HEXES:
        raise FormatError(
            f"The file has over {MOST_HEXES:,} hexes or lines, which is the limit. Split it."
        )


def tidy(text: str, longest: int | None = LONGEST_TEXT) -> str:
    """Someone's text as one printable line."""
    return " ".join(UNPRINTABLE.sub(" ", text).split())[:longest]
