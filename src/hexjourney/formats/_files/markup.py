"""The words that a reader of a cell or a paragraph of Markdown sees."""

import re
from html import escape

from hexjourney._model.checks import LONGEST_PROSE, show
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.html import Shown, from_html
from hexjourney.formats._files.markdown import Line, parser

_MARKED = re.compile(r"[\[*_`<\\&]|==|~~")
# Obsidian adds these to Markdown.
_WIKI_LINK = re.compile(r"!?\[\[(?!/)([^\[\]]*)\]\]")
_HIGHLIGHT = re.compile(r"==(?=\S)([^=\n]{1,300})==")
_DICE_ROLLER = re.compile(r"dice(?:-mod|[-+])?:\s*")
_TITLE = re.compile(r"(\*\*[^*]+\*\*|__[^_]+__):?|\[!\w+\][-+]?\s+(.+)|Table: (.+)")
# Two of these in one cell would be taken for emphasis.
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(])")
_PLACEHOLDER = re.compile(r"<(?!br|hr)(\w+)>", re.IGNORECASE)
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[\w+/=]+")


def _label(link: re.Match[str]) -> str:
    target, bar, label = link[1].partition("|")
    return label if bar else re.split(r"(?<! )/|[#^]", target)[-1]


def shown(text: str) -> Shown:
    if not _MARKED.search(text):
        return Shown(text)
    if len(text := _EMBEDDED_PICTURE.sub("", text)) > LONGEST_PROSE:
        raise FormatError(
            f"The paragraph or cell {show(text[:40])} has {len(text):,} characters, and the limit "
            f"is {LONGEST_PROSE:,}. Split it."
        )
    text = _TIMES.sub(r"\\*", _HIGHLIGHT.sub(r"\1", _WIKI_LINK.sub(_label, text)))
    pieces: list[tuple[str, bool]] = []
    closed = set(re.findall(r"</(\w+)>", text))
    for token in parser().parseInline(text)[0].children or ():
        said = "\n" if token.type.endswith("break") else token.content
        if token.type == "code_inline":
            said = _DICE_ROLLER.sub("", said)
        # A lone word in angle brackets, such as <name>, is a gap for the GM to fill.
        gap = _PLACEHOLDER.fullmatch(said)
        is_tag = token.type == "html_inline" and not (gap and gap[1] not in closed)
        pieces.append((said, is_tag))
    if any(is_tag for _, is_tag in pieces):
        return from_html("".join(said if is_tag else escape(said) for said, is_tag in pieces))
    return Shown("".join(said for said, _ in pieces).strip())


def plain(text: str) -> str:
    """The words that anyone may see."""
    return shown(text).text if _MARKED.search(text) else text


def all_words(text: str) -> str:
    """The words that the GM sees."""
    return " ".join(filter(None, shown(text)))


def title_of(line: Line) -> str:
    """The words of a heading, or of a line that serves as one by being bold or a callout."""
    if line.kind == "heading":
        return plain(line.text).rstrip(":")
    found = line.kind == "text" and not line.depth and _TITLE.fullmatch(line.text)
    words = plain(found[found.lastindex or 0]).rstrip(":") if found else ""
    # A whole sentence in bold is an instruction.
    return "" if ";" in words or (words.endswith(".") and len(words.split()) > 4) else words
