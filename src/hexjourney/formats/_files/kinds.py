"""Tell kinds of file apart, and say what to do with one that a reader was not made for."""

import json
import re

from hexjourney._model.checks import show
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.decoding import best_reading

GZIP = b"\x1f\x8b"
SIGNATURES = {
    GZIP: "gzip, perhaps a Worldographer map. Use read_worldographer",
    b"PK\x03\x04": "a zip file, such as .xlsx or .docx. Save it as CSV or as plain text",
    b"\xd0\xcf\x11\xe0": "an .xls or .doc file. Save it as CSV or as plain text",
    b"%PDF": "a PDF. Paste its text into a plain text file",
    b"{\\rtf": "rich text. Save it as plain text",
    b"\x89PNG": "a picture. Export the data instead",
    b"\xff\xd8\xff": "a picture. Export the data instead",
    b"\xac\xed\x00\x05": "saved Java objects, perhaps a Hexographer map. Open it in "
    "Worldographer and save it as .wxx",
}
WANTED = {
    "read_map": "a map that hexjourney reads",
    "read_text_mapper": "a Text Mapper map",
    "read_worldographer": "a Worldographer map",
    "read_csv": "a spreadsheet of hexes",
    "read_key": "a hex key",
    "read_tables": "a roll table",
}
# These hand a file on to other readers, so it is no help to suggest those.
_ALSO_TRIED = {
    "read_map": ("read_text_mapper", "read_worldographer", "read_csv"),
    "read_key": ("read_csv",),
}

_UNREAD = "which cannot be read. List its hexes and terrains in a CSV file"
_HEXOGRAPHER = "a Hexographer map. Open it in Worldographer and save it as .wxx"
_AZGAAR = "a map from Azgaar's generator, whose cells are not hexes. List hexes in a CSV file"
# Other programs' maps that could pass for spreadsheets, by their first line.
_FIRST_LINES = {
    r"\s*(\d+,\d+,\d+x\d+,[^\n]{0,200})?Hexographer (http|\d)": _HEXOGRAPHER,
    r"(?i)\s*\d[\d.a-z]{0,12}\|[^\n|]{0,99}azgaar": _AZGAAR,
}
# The rest: how the file opens, and something that only that program writes.
_MAKERS = (
    ("<", r"<map\s[^<>]{0,500}\b(tiledversion|tilewidth)=", f"a Tiled map, {_UNREAD}"),
    ("{", r'"(tiledversion|staggeraxis|tileheight)"\s*:', f"a Tiled map, {_UNREAD}"),
    ("{", r'"(TerrainField|saveVersion)"\s*:', f"a HexFriend map, {_UNREAD}"),
    (
        "{",
        r'"(infoLayer|topStaggered)"\s*:|"source"\s*:\s*"[^"]{1,99}://[^"]{1,300}"\s*,\s*"rotation"',
        f"a Hex Kit map, {_UNREAD}",
    ),
    ("{", r"\A.{0,500}Azgaar's Fantasy Map Generator", _AZGAAR),
    ("<", r"(?i)\A(?!.{0,3000}<map\s).{0,3000}(inkwellideas|hexographer)", _HEXOGRAPHER),
    ("<", r"\A.{0,200}<map\s", "Worldographer's XML. Use read_worldographer"),
    ("{[", r'"drawn"\s*:|"displayRoll"\s*:', "a Foundry roll table. Use read_tables"),
    ("{", r'\A.{0,200}"format"\s*:\s*"hexjourney"', "a save. Use saves.loads"),
    (
        "{[",
        r'"(cr|challenge_rating|abilities)"\s*:',
        "a stat block. Parse it with json.loads, and use read_unit",
    ),
)
_XML = re.compile(r"\s*<(\?xml|!doctype|html|svg|map\s)", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^\n]{1,250}\.(txt|md|csv|tsv|wxx|json)", re.IGNORECASE)
# Words that prose is full of, and that no icon of a map is called.
SMALL_WORDS = "a|an|the|of|is|are|was|in|at|to|by|who|that|from|has|here|under|near"
_HEX = r"(?:-?\d\d-?\d\d|\d{2,3}\.\d{2,3})"
# Looked for near the start of a file. The first that is found names it.
_LINES = {
    rf"(?m)^{_HEX}( +(?!({SMALL_WORDS}) )[a-z][-\w]*){{1,5}}( +[\"“][^\n]*)? *$"
    r"|^[> ]*```+ *text-mapper": "a Text Mapper map. Use read_text_mapper",
    r"(?mi)^[| ]{0,9}\d?d\d+ *[,;\t|]": "a roll table. Use read_tables",
    r'(?mi)^[| "]{0,9}(0\d{3}"? *[,;\t|]|[^\n]{0,60}?\bhex\b[^,;\t|\n]{0,9}[,;\t|]'
    r"[^\n]{0,200}\b(terrain|biome|description)\b)": "a spreadsheet of hexes. Use read_csv",
    rf"(?mi)^[-#* ]{{0,9}}(hex {_HEX}|0\d{{3}}|\d\d\.\d\d)\b(?![,;\t|])": (
        "a hex key in prose. Use read_key"
    ),
    r"(?m)^1[.)] \S[^\n]*\n+2[.)] \S|^\d?d\d+ [^\n]*\n+\d": "a roll table. Use read_tables",
}


def is_json(text: str) -> bool:
    """A note may open with `[[a link]]` or `{{a template}}`, so a bracket is not enough."""
    if re.match(r'\s*(\[\s*)?\{\s*["}]', text):
        return True
    try:
        return bool(re.match(r"\s*\[", text)) and isinstance(json.loads(text), list)
    except (ValueError, RecursionError):
        return False


def is_xml(text: str) -> bool:
    return _XML.match(text) is not None


def unreadable_map(text: str) -> str:
    """What to say of another program's map that is plain text, or `""` for any other file."""
    return next((said for start, said in _FIRST_LINES.items() if re.match(start, text)), "")


def looks_like(text: str) -> str:
    """The kind of a file and what to do with it, or `""` if nothing gives it away."""
    text = text.lstrip("\ufeff \t\r\n")
    if said := unreadable_map(text):
        return said
    if (xml := is_xml(text)) or is_json(text):
        made = (
            it for start, mark, it in _MAKERS if text[0] in start and re.search(mark, text, re.S)
        )
        return next(
            made, "XML, HTML or SVG. Give the file that it was made from" if xml else "JSON"
        )
    if _FILE_NAME.fullmatch(text):
        return "a file's name. Pass the file's contents"
    start = text[:2000].replace("\r", "\n")
    return next((said for pattern, said in _LINES.items() if re.search(pattern, start)), "")


def not_a(reader: str, data: str | bytes, expected: str = "") -> FormatError:
    """The error for a file in which the public function `reader` found nothing."""
    wanted, kind = WANTED[reader], ""
    if isinstance(data, bytes):
        kind = next((said for start, said in SIGNATURES.items() if data.startswith(start)), "")
        data = data[:40].decode("latin-1") if kind else best_reading(data)[0]
    if not (text := data.strip("\ufeff \t\r\n")):
        return FormatError(f"The file is empty, so it is not {wanted}. Check which file was read.")
    kind = kind or looks_like(text)
    if not kind or kind.endswith((reader, *_ALSO_TRIED.get(reader, ()))):
        return FormatError(f"This is not {wanted}. {expected or f'It begins {show(text[:40])}.'}")
    advice = expected if kind == "JSON" else ""
    return FormatError(f"This is not {wanted}. It looks like {kind}. {advice}".strip())
