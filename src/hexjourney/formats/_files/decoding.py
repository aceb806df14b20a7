"""Bytes as text."""

from hexjourney._model.checks import show
from hexjourney._model.errors import FormatError

_FIX = "Save it as UTF-8, or pass its encoding, such as encoding='cp1251' or 'utf-16-le'."
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


def decoded(data: bytes, encoding: str | None) -> str:
    if encoding is not None:
        try:
            return data.decode(encoding)
        except (ValueError, LookupError, TypeError) as error:
            raise FormatError(f"The file is not {show(encoding)} text ({error}). {_FIX}") from None
    text, found = best_reading(data)
    if found == "latin-1":
        raise FormatError(f"The file is not UTF-8, UTF-16 or Windows-1252 text. {_FIX}")
    return text


def best_reading(data: bytes) -> tuple[str, str | None]:
    """The text and its encoding, which is Latin-1 for bytes that fit no other."""
    from bs4 import UnicodeDammit  # It is slow to load, and most programs never need it.

    # Beautiful Soup prints a warning for a file with no text in it.
    if not data.strip(_BYTE_ORDER_MARKS):
        return "", None
    # Any bytes fit Latin-1, which stops it from asking whichever detector happens to be installed.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return read.unicode_markup or "", read.original_encoding
