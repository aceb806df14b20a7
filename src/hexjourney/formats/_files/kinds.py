"""What to say of the wrong kind of file."""

import re

from hexjourney._model.checks import show
from hexjourney._model.errors import FormatError

GZIP = b"\x1f\x8b"
SIGNATURES = {
    GZIP: "gzip, perhaps a Worldographer map. Use read_worldographer",
    b"PK\x03\x04": "a zip file, such as an .xlsx or .ods spreadsheet. Save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an .xls spreadsheet. Save the sheet as CSV",
    b"%PDF": "a PDF. Export the map's data instead",
    b"\x89PNG": "a picture. Export the map's data instead",
    b"\xff\xd8\xff": "a picture. Export the map's data instead",
    b"\xac\xed\x00\x05": "saved Java objects, perhaps a Hexographer map. Open it in "
    "Worldographer and save it as .wxx",
}

_UNREAD = "which cannot be read. List its hexes and terrains in a CSV file"
# Other programs' maps: how the file opens, and something that only that program writes.
_MAKERS = (
    ("<", r"<map\s[^<>]{0,500}\b(tiledversion|tilewidth)=", f"a Tiled map, {_UNREAD}"),
    ("{", r'"(tiledversion|staggeraxis|tileheight)"\s*:', f"a Tiled map, {_UNREAD}"),
    ("{", r'"(TerrainField|saveVersion)"\s*:', f"a HexFriend map, {_UNREAD}"),
    (
        "{",
        r'"(infoLayer|topStaggered)"\s*:|"source"\s*:\s*"[^"]{1,99}://[^"]{1,300}"\s*,\s*"rotation"',
        f"a Hex Kit map, {_UNREAD}",
    ),
    (
        "<",
        r"(?i)\A(?!.{0,3000}<map\s).{0,3000}(inkwellideas|hexographer)",
        "a Hexographer map. Open it in Worldographer and save it as .wxx",
    ),
    ("H", r"\AHexographer\b", "a Hexographer map. Open it in Worldographer and save it as .wxx"),
    ("{[", r'"drawn"\s*:|"displayRoll"\s*:', "a Foundry roll table. Use read_tables"),
)
_OPENINGS = {
    r"\A\s*[{\[]": "JSON. For a save use saves.loads, and for a stat block read_unit",
    r"<map\s": "Worldographer's XML. Use read_worldographer",
    r"\A\s*<": "XML, HTML or SVG. Give the file that the map was made from",
    r"\A[^\n]{1,250}\.(txt|md|csv|tsv|wxx|json)\Z": "a file's name. Pass the file's contents",
    r"(?m)^-?\d\d-?\d\d +[a-z]": "a Text Mapper map. Use read_text_mapper",
    r"(?mi)^[| ]{0,9}\d?d\d+ *[,;\t|]": "a roll table. Use read_tables",
    r'(?mi)(^|[,;\t|]) ?"?(\d{3,4}|hex\b[^,;\t|\n]{0,9})"? ?[,;\t|]': (
        "a spreadsheet of hexes. Use read_csv"
    ),
}


def not_a(wanted: str, data: str | bytes, expected: str = "") -> FormatError:
    """The error for a file in which a reader found nothing."""
    text = (data.decode("latin-1") if isinstance(data, bytes) else data).lstrip("\ufeff \t\r\n")
    if not text:
        return FormatError(f"The file is empty, so it is not {wanted}. Check which file was read.")
    looks = [it for start, it in SIGNATURES.items() if text.startswith(start.decode("latin-1"))]
    looks += [it for start, mark, it in _MAKERS if text[0] in start and re.search(mark, text, re.S)]
    looks += [it for pattern, it in _OPENINGS.items() if re.search(pattern, text[:2000])]
    # What the file resembles less than the kind that was wanted is no help.
    if looks and wanted not in looks[0]:
        return FormatError(f"This is not {wanted}. It looks like {looks[0]}.")
    return FormatError(f"This is not {wanted}. {expected or f'It begins {show(text[:40])}.'}")
