"""The words and tables of some HTML."""

from collections.abc import Iterator
from functools import cache
from html import unescape
from typing import TYPE_CHECKING, NamedTuple

from hexjourney._model.errors import FormatError

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

MOST_TAGS = 300_000
DEEPEST_TAG = 500
_WIDEST_SPAN = 100
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = {*_HEADINGS, "br", "p", "div", "li", "tr", "td", "th", "hr", "section", "blockquote"}


class Shown(NamedTuple):
    """The words that anyone sees, and those that only the GM does."""

    text: str
    secret: str = ""


@cache
def _shallow_soup() -> "type[BeautifulSoup]":
    from bs4 import BeautifulSoup  # It is slow to load.

    class ShallowSoup(BeautifulSoup):
        """Each piece of text costs Beautiful Soup a walk up through the tags that are open."""

        def pushTag(self, tag: "Tag") -> None:
            if len(self.tagStack) > DEEPEST_TAG:
                raise FormatError(
                    f"The HTML is nested over {DEEPEST_TAG} deep at a <{tag.name}>, which is the "
                    "limit. Close each tag that is left open."
                )
            super().pushTag(tag)

    return ShallowSoup


def _parsed(markup: str) -> "Tag":
    from bs4 import ParserRejectedMarkup

    if markup.count("<") > MOST_TAGS:
        raise FormatError(f"The HTML has over {MOST_TAGS:,} tags, which is the limit. Split it.")
    try:
        # Without a tag in front, it warns of text that looks like XML.
        return _shallow_soup()(f"<p></p>{markup}", "html.parser")
    except ParserRejectedMarkup:
        raise FormatError("Some HTML in the file is damaged. Look for a stray '<!['.") from None


def from_html(markup: str) -> Shown:
    """Foundry keeps a `secret` section from players until the GM marks it `revealed`."""
    from bs4.element import NavigableString, Tag

    if "<" not in markup:
        return Shown(unescape(markup))
    words: dict[bool, list[str]] = {False: [], True: []}
    waiting: list[tuple[object, bool]] = [(_parsed(markup), False)]
    while waiting:
        node, secret = waiting.pop()
        if isinstance(node, Tag):
            classes = node.get_attribute_list("class")
            hidden = secret or ("secret" in classes and "revealed" not in classes)
            gap = [" "] * (node.name in _BLOCKS)
            waiting += [(child, hidden) for child in (*gap, *reversed(node.contents), *gap)]
            words[secret] += gap
        # Comments, scripts and styles are subclasses of NavigableString.
        elif type(node) in (str, NavigableString):
            words[secret].append(str(node))
    return Shown("".join(words[False]).strip(), "".join(words[True]).strip())


def tables_in(markup: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each heading and table row in order: its line, its kind, and the HTML of its cells."""
    for tag in _parsed(markup).find_all([*_HEADINGS, "table"]):
        if tag.name != "table":
            # A heading that is never closed holds all that follows it.
            unclosed = tag.find([*_HEADINGS, "table"])
            words = str(tag.find(string=True) or "") if unclosed else tag.decode_contents()
            yield tag.sourceline or 1, "heading", [words]
        elif not tag.find("table"):
            if caption := tag.find("caption"):
                yield tag.sourceline or 1, "heading", [caption.decode_contents()]
            spans: dict[int, int] = {}
            for index, row in enumerate(tag.find_all("tr")):
                yield row.sourceline or 1, "row" if index else "header", _cells(row, spans)


def _cells(row: "Tag", spans: dict[int, int]) -> list[str]:
    """`spans` counts the rows that a cell above still covers in each column. Those are blank."""
    cells: list[str] = []
    for cell in row.find_all(["td", "th"], recursive=False):
        if cell.find(["td", "th"]):
            raise FormatError(f"Line {cell.sourceline}: a cell is not closed. Add its </td>.")
        while spans.get(len(cells)):
            cells.append("")
        across, down = (_span(cell, way) for way in ("colspan", "rowspan"))
        spans |= dict.fromkeys(range(len(cells), len(cells) + across), down)
        cells += [cell.decode_contents().strip(), *[""] * (across - 1)]
    spans |= {column: left - 1 for column, left in spans.items() if left}
    return cells


def _span(cell: "Tag", way: str) -> int:
    said = str(cell.get(way, ""))[:4]
    return min(max(int(said), 1), _WIDEST_SPAN) if said.isdecimal() else 1
