"""Limits on what a reader takes, and what to say of the wrong kind of file."""

import re

from hexjourney._model.checks import show
from hexjourney._model.errors import FormatError

LARGEST_FILE = 32_000_000
LARGEST_UNPACKED = 64_000_000
MOST_HEXES = 300_000
MOST_PATH_STEPS = 1_000_000

_SIGNATURES = {
    b"\x1f\x8b": "gzip, perhaps a Worldographer map. Use read_worldographer",
    b"PK\x03\x04": "a zip file, such as an .xlsx or .ods spreadsheet. Save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an .xls spreadsheet. Save the sheet as CSV",
    b"%PDF": "a PDF. Export the map's data instead",
    b"\x89PNG": "a picture. Export the map's data instead",
    b"\xff\xd8\xff": "a picture. Export the map's data instead",
}
_OPENINGS = {
    r"\A\s*[{\[]": "JSON. For a save use saves.loads, and for a stat block read_unit",
    r"<map\s": "Worldographer's XML. Use read_worldographer",
    r"\A\s*<": "XML, HTML or SVG. Give the file that the map was made from",
    r"\A[^\n]{1,250}\.(txt|md|csv|tsv|wxx)\Z": "a file's name. Pass the file's contents",
    r"(?m)^-?\d\d-?\d\d +[a-z]": "a Text Mapper map. Use read_text_mapper",
    r"(?m)^[^\n]{0,80}\d\"?[,;\t]": "a spreadsheet of hexes. Use read_csv",
}


def within_size(data: object) -> str | bytes:
    if isinstance(data, bytearray | memoryview):
        data = bytes(data)
    if not isinstance(data, str | bytes):
        raise FormatError(
            f"Expected a file's contents as str or bytes, not {show(data)}. Read it first."
        )
    if len(data) > LARGEST_FILE:
        raise FormatError(
            f"The file has {len(data):,} bytes, and the limit is {LARGEST_FILE:,}. Split the map."
        )
    return data


def to_text(data: object, encoding: str, wanted: str) -> str:
    data = within_size(data)
    if isinstance(data, bytes):
        if data.startswith(tuple(_SIGNATURES)):
            raise not_a(wanted, data)
        try:
            data = data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise FormatError(
                f"The file is not {encoding} text ({error}). Save it as UTF-8, or pass its "
                "encoding, such as encoding='cp1252' or 'utf-16'."
            ) from None
    if "\0" in data:
        raise FormatError(
            "The text has NUL characters. If it is UTF-16, pass encoding='utf-16-le'."
        )
    text = data.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # Counting lines for hexes is near enough, and refuses a huge map before any of it is parsed.
    limit_hexes(text.count("\n"))
    return text


def not_a(wanted: str, data: str | bytes, expected: str = "") -> FormatError:
    """The error for a file in which a reader found no map."""
    head = data[:2000]
    looks = [
        it
        for start, it in _SIGNATURES.items()
        if isinstance(head, bytes) and head.startswith(start)
    ]
    text = head.decode("latin-1") if isinstance(head, bytes) else head
    looks += [it for pattern, it in _OPENINGS.items() if re.search(pattern, text)]
    looks = [it for it in looks if wanted not in it]
    if not text.strip():
        return FormatError(f"The file is empty, so it is not {wanted}. Check which file was read.")
    guess = f"It looks like {looks[0]}." if looks else expected or f"It begins {show(text[:40])}."
    return FormatError(f"This is not {wanted}. {guess}")


def limit_hexes(count: int) -> None:
    if count > MOST_HEXES:
        raise FormatError(
            f"The map has over {MOST_HEXES:,} hexes or lines, which is the limit. Split it."
        )
