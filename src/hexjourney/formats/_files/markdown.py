"""A Markdown note as a flat list of lines, each marked with what it is part of."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from attrs import define

from hexjourney._model.errors import FormatError
from hexjourney.formats._files.html import tables_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

Kind = Literal["field", "heading", "text", "code", "header", "row"]

DEEPEST_LIST = 15
# A list and its item are a level each.
_MOST_LEVELS = 2 * DEEPEST_LIST + 2

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w\"'#][^\n]*:|---)(?:.*?\n)??(?:---|\.\.\.)", re.S)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)", re.DOTALL)
_HTML_TABLE = re.compile(r"<table[\s>].*?(?:</table>|\Z)", re.DOTALL | re.IGNORECASE)
_UNDER_HEADER = re.compile(r"(?=.*-)[-|: \t]+")
_WITH_BARS = re.compile(r"\[\[[^\[\]]*\]\]|`dice[^`]*`")


@define
class Line:
    """One line of a note.

    Attributes:
        number: Its place in the file, from 1.
        kind: A `field` is in the front matter, `code` is fenced, and the last two are a table's.
        text: Its Markdown, without the marks of a heading, a list or a quotation.
        opens: It is the first of a paragraph, a fence or a table.
        depth: The level of a heading, or the number of lists that it is in.
        marker: The bullet, or the number as written, if it begins an item. Or a fence's language.
        cells: The cells of a table's row.
    """

    number: int
    kind: Kind
    text: str = ""
    opens: bool = True
    depth: int = 0
    marker: str = ""
    cells: list[str] | None = None


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to load, and most programs never need it.

    made = MarkdownIt("commonmark", {"maxNesting": _MOST_LEVELS}).enable(["table", "strikethrough"])
    # Text pasted from a book is often indented, and tables are often wrapped in a <div>.
    made.disable(["code", "html_block", "reference"])
    made.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    # Its first use sets up its rules, which is not safe once threads share it.
    made.parse("a")
    return made


def _table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Stands in for markdown-it's rule, which would lose what GMs' tables rely on.

    That rule drops the cells past the header's, which are the sign of a stray bar. It also ends
    a table at a comment, and takes Obsidian's `^block-id` for a row.
    """
    from markdown_it.rules_block.table import escapedSplit, getLine, table

    if not (getLine(state, start).startswith("|") or table(state, start, end, True)):
        return False
    if silent:
        return True
    rows: list[Line] = []
    state.line = start
    while state.line < end and "|" in (source := getLine(state, state.line).strip()):
        if rows and re.match("#+ ", source):
            break
        state.line += 1
        if len(source) > 1 and _UNDER_HEADER.fullmatch(source) and _heads(rows, source):
            rows[-1].kind = "header"
            continue
        if "[[" in source or "`" in source:
            source = _WITH_BARS.sub(lambda it: re.sub(r"\\?\|", r"\\|", it[0]), source)
        cells = escapedSplit(source) if "\\" in source else source.split("|")
        cells = cells[not cells[0] : len(cells) - (not cells[-1])]
        rows.append(Line(state.line, "row", opens=not rows, cells=list(map(str.strip, cells))))
    state.push("table", "table", 0).meta = {"rows": rows}
    return True


def _heads(rows: list[Line], dashes: str) -> bool:
    """Further down a table, `| - | - |` is a row of nothing and `|---|` starts another table."""
    return bool(rows) and rows[-1].kind == "row" and (len(rows) == 1 or "---" in dashes)


def lines_of(text: str) -> list[Line]:
    """Every line with something on it. Comments are left out."""
    lines = []
    if front := _FRONT_MATTER.match(text):
        fields = enumerate(front[0].split("\n")[:-1], 1)
        lines = [Line(n, "field", it.strip()) for n, it in fields if it.strip(" \t-")]
        text = _blank(front) + text[front.end() :]
    text = _COMMENT.sub(_blank, text)
    if _HTML_TABLE.search(text):
        kind: Any
        for number, kind, cells in tables_in(text):
            heading = kind == "heading"
            lines.append(Line(number, kind, cells[0] if heading else "", depth=2, cells=cells))
        text = _HTML_TABLE.sub(_blank, text)
    tokens: list[Token] = []
    parser().block.parse(text, parser(), {}, tokens)
    return sorted([*lines, *_flattened(tokens)], key=lambda line: line.number)


def _blank(found: re.Match[str]) -> str:
    """Only the line breaks, so that the lines below keep their numbers."""
    return "\n" * found[0].count("\n")


def _flattened(tokens: "list[Token]") -> Iterator[Line]:
    depth, marker = 0, ""
    for index, token in enumerate(tokens):
        first = token.map[0] + 1 if token.map else 0
        if token.type in ("list_item_open", "list_item_close"):
            # Past its limit, markdown-it drops the rest of the note without a word.
            if token.level + 1 >= _MOST_LEVELS:
                raise FormatError(
                    f"Line {first}: lists are nested over {DEEPEST_LIST} deep, which is the limit. "
                    "Indent the line less."
                )
            depth += token.nesting
            marker = token.info + token.markup if token.nesting > 0 else ""
            if marker and tokens[index + 1].type != "paragraph_open":
                yield Line(first, "text", "", depth=depth, marker=marker)
                marker = ""
        elif token.type == "table":
            yield from token.meta["rows"]
        elif token.type == "fence":
            for offset, text in enumerate(token.content.split("\n")):
                language = token.info.strip().lower()
                yield Line(first + 1 + offset, "code", text.strip(), not offset, depth, language)
        elif token.type == "inline":
            opener, texts = tokens[index - 1], token.content.split("\n")
            # Dashes below several lines are meant to divide, though they make them a heading.
            if opener.type == "heading_open" and len(texts) == 1:
                yield Line(first, "heading", token.content, depth=int(opener.tag[1]))
                continue
            for offset, text in enumerate(texts):
                yield Line(first + offset, "text", text.strip(), not offset, depth, marker)
                marker = ""
