"""The words that a reader of Markdown or HTML sees."""

import html
import re

_MARKED = re.compile(r"[\[*_`=<\\&]")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]]*)\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])")
_STRESS = re.compile(
    r"(?<![\w*\\])(\*{1,3}|_{1,3}|==)(?![\s*_])([^*\n]{1,300}?)(?<![\s\\])\1(?![\w*])"
)
_CODE = re.compile(r"`(?:dice(?:-mod|[-+])?:)?([^`]*)`")
_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|h\d|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|mark|small|sub|sup|img|section)\b[^<>]*>", re.IGNORECASE
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)", re.DOTALL)


def _label(link: re.Match[str]) -> str:
    target, bar, label = link[1].partition("|")
    return label if bar else re.split(r"(?<! )/|#", target)[-1]


def unlinked(text: str) -> str:
    """Without the `**bold**` and `[[link|label]]` that people also type in spreadsheets."""
    if not _MARKED.search(text):
        return text
    return _STRESS.sub(r"\2", _STRESS.sub(r"\2", _WIKI_LINK.sub(_label, text)))


def from_html(text: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", text)))


def from_markdown(text: str) -> str:
    if not _MARKED.search(text):
        return text
    text = unlinked(_LINK.sub(r"\1", _WIKI_LINK.sub(_label, _CODE.sub(r"\1", text))))
    return from_html(_ESCAPE.sub(r"\1", text)).strip()


def uncommented(text: str) -> str:
    """Without HTML's and Obsidian's comments, with each line still at its number."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
