"""A file's contents as text, within the limits."""

import charset_normalizer

from hexjourney._model.checks import LONGEST_TEXT, UNPRINTABLE, show
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.kinds import SIGNATURES, not_a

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


def to_text(data: object, encoding: str | None, wanted: str) -> str:
    data = within_size(data)
    if isinstance(data, bytes):
        if data.startswith(tuple(SIGNATURES)):
            raise not_a(wanted, data)
        data = _decoded(data, encoding)
    if "\0" in data:
        raise FormatError(
            "The text has NUL characters. If it is UTF-16, pass encoding='utf-16-le'."
        )
    text = data.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # Counting lines for hexes is near enough, and refuses a huge map before any of it is parsed.
    limit_hexes(text.count("\n"))
    return text


def _decoded(data: bytes, encoding: str | None) -> str:
    fix = "Save it as UTF-8, or pass its encoding, such as encoding='cp1251' or 'utf-16-le'."
    if encoding is not None:
        try:
            return data.decode(encoding)
        except (ValueError, LookupError, TypeError) as error:
            raise FormatError(f"The file is not {show(encoding)} text ({error}). {fix}") from None
    fits = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # Nearly any bytes fit cp1252, and none fit Unicode by chance.
    best = min(fits, key=lambda fit: fit.encoding == "cp1252", default=None)
    if best is None:
        raise FormatError(f"The file is not UTF-8, UTF-16 or Windows-1252 text. {fix}")
    return str(best)


def limit_hexes(count: int) -> None:
    if count > MOST_HEXES:
        raise FormatError(
            f"The file has over {MOST_HEXES:,} hexes or lines, which is the limit. Split it."
        )


def tidy(text: str, longest: int | None = LONGEST_TEXT) -> str:
    """Someone's text as one printable line."""
    return " ".join(UNPRINTABLE.sub(" ", text).split())[:longest]
