"""Hex keys in prose: a heading, a paragraph or a note for each hex."""

import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import Factory, define, evolve

from hexjourney._model.world.coords import Coord
from hexjourney.formats._files.markdown import Line, lines_of
from hexjourney.formats._files.markup import all_words, plain
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._maps.entry_starts import Start, start_of, start_of_title, starts_in

_FIELD = re.compile(
    r"(?:^|[.;|(\[] ?)\W{0,4}(terrain(?: type)?|biome|landscape) ?(?:::?|=) *([^.;|\])\n]*)",
    re.IGNORECASE | re.MULTILINE,
)
_TERRAIN = re.compile(r"(terrain([ _-]type)?|biome|landscape):?", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"[ ,\u00b7\u2022-]+\w+:.*")
_HEX_FIELDS = ("hex", "hex_id", "hex-id", "hexid", "coord", "coords", "coordinate", "coordinates")
_NAME_FIELDS = ("name", "title", "alias", "aliases")
_TEXT_FIELDS = ("description", "summary", "notes")
_LONGEST_NAME = 80
_NONE = Start((), "", False, False, False)


@define
class Entry:
    """What a key says of one hex. Its `names` are the GM's too."""

    at: Coord
    line: int
    text: str
    terrain: str = ""
    names: list[str] = Factory(list)


def entries_in(text: str, notes: Notes, file_name: str = "") -> list[Entry]:
    """A note is one entry if its name or front matter gives a hex, and may otherwise hold many."""
    every = lines_of(text)
    fields = _front_matter(every)
    lines = [line for line in every if line.kind != "field"]
    named = [start_of(f"Hex {fields[name]}") for name in _HEX_FIELDS if name in fields]
    whole = next(filter(None, [*named, start_of_title(file_name)]), None)
    starts = starts_in(lines)
    # "Hexes 0101-0110" or "2024 notes" is the name of a file with entries of its own.
    others = {at for start in starts.values() for at in start.hexes} - {*(whole or _NONE).hexes[:1]}
    if whole and not (others and (len(whole.hexes) > 1 or not whole.sure)):
        return _whole_note(whole, fields, lines)
    entries: list[Entry] = []
    done = 0
    for first, following in pairwise([*starts, len(lines)]):
        _note_skipped(lines[done:first], notes)
        done = _end_of(lines, first, following)
        entries += _entry(starts[first], lines[first:done])
    _note_skipped(lines[done:] if entries else [], notes)
    return entries


def _front_matter(lines: list[Line]) -> dict[str, str]:
    """Each field as the text that was typed, since YAML would read 0101 as a number in octal."""
    fields: dict[str, str] = {}
    name = ""
    for line in (line for line in lines if line.kind == "field"):
        if found := re.fullmatch(r"(\w[\w -]*):(?: (.*))?", line.text):
            name = found[1].strip().casefold()
            fields[name] = (found[2] or "").lstrip("|>- ")
        elif name:
            fields[name] += f", {line.text[2:]}" if line.text[:2] == "- " else f" {line.text}"
    return {name: _unquoted(value) for name, value in fields.items()}


def _unquoted(value: str) -> str:
    words = plain(re.sub(r"\s#\s.*", "", value)).strip(" ,[]")
    return re.sub(r"""(?<!\w)["']|["'](?!\w)""", "", words)


def _end_of(lines: list[Line], first: int, following: int) -> int:
    """An entry ends early at a heading that is not below its own."""
    level = lines[first].depth if lines[first].kind == "heading" else 6
    ends = (
        i
        for i in range(first + 1, following)
        if lines[i].kind == "heading" and lines[i].depth <= level
    )
    return next(ends, following)


def _note_skipped(lines: list[Line], notes: Notes) -> None:
    for line in lines:
        if line.kind == "text" and line.opens:
            notes.add("Text that is under no hex is skipped.", line.number, line.text)


def _entry(start: Start, lines: list[Line]) -> list[Entry]:
    opening, *body = lines
    if opening.kind == "heading":
        name, text = start.rest, _paragraphs(start.rest, _text_of(body))
    else:
        numbered = f"{opening.marker} " if len(opening.marker) == 5 else ""
        opening = evolve(opening, text=numbered + opening.text, marker="")
        bold = re.match(r"(\*\*|__)(.+?)\1", opening.text)
        name = ((bold and start_of(plain(bold[2]))) or _NONE).rest.rstrip(".:")
        text = (start_of(whole := _text_of([opening, *body])) or evolve(start, rest=whole)).rest
    names = [name] * (0 < len(name) <= _LONGEST_NAME)
    terrain = _terrain_in(text, body)
    return [Entry(at, opening.number, text.strip(), terrain, names) for at in start.hexes]


def _whole_note(start: Start, fields: dict[str, str], lines: list[Line]) -> list[Entry]:
    names = [start.rest, *(fields.get(name, "") for name in _NAME_FIELDS)]
    if lines and lines[0].kind == "heading":
        heading, lines = plain(lines[0].text), lines[1:]
        names.insert(1, heading)
    # A title that is only the label says nothing.
    titles = ((own.rest if (own := start_of_title(it)) else it) for it in names)
    names = list(dict.fromkeys(filter(None, titles)))
    text = _paragraphs(*names, *(fields.get(name, "") for name in _TEXT_FIELDS), _text_of(lines))
    stated = (value for name, value in fields.items() if _TERRAIN.fullmatch(name))
    terrain = next(stated, "") or _terrain_in(text, lines)
    return [Entry(at, 0, text, terrain, names) for at in start.hexes]


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _terrain_in(text: str, lines: list[Line]) -> str:
    """Only a field, a row of a table or a heading that is called the terrain gives one."""
    for line, below in pairwise([*lines, Line(0, "text")]):
        cells = [plain(cell) for cell in line.cells or ()]
        if len(cells) == 2 and _TERRAIN.fullmatch(cells[0]) and line.kind == "row":
            return cells[1]
        if line.kind == "heading" and _TERRAIN.fullmatch(plain(line.text)):
            words = plain(below.text) if below.kind == "text" else ""
            if 0 < len(words.split()) <= 4:
                return words
    found = _FIELD.search(text)
    return _NEXT_FIELD.sub("", found[2][:200]).strip() if found else ""


def _text_of(lines: list[Line]) -> str:
    """The words as they display, with their paragraphs and the marks of their lists."""
    text = ""
    for block in _blocks(lines):
        first = block[0]
        if first.kind == "code":
            words = "\n".join(line.text for line in block)
        elif first.kind in ("header", "row"):
            words = "\n".join(" | ".join(map(all_words, line.cells or ())) for line in block)
        else:
            words = all_words("\n".join(line.text for line in block))
        if first.kind == "text" and first.marker:
            bullet = first.marker if first.marker[0].isdigit() else "-"
            text += f"\n{'  ' * (first.depth - 1)}{bullet} {words}"
        elif words.strip():
            text += f"\n\n{words.strip()}"
    return text.strip()


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    opens = [index for index, line in enumerate(lines) if line.opens or not index]
    return (lines[first:end] for first, end in pairwise([*opens, len(lines)]))
