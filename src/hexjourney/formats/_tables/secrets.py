"""What a roll table marks as the GM's alone. Players read the rest of a result, as with weather."""

import re

from hexjourney.formats._files.html import Shown
from hexjourney.formats._tables.cells import dice_in

_GM = r"(?:[gd]m|referee)(?:.?s)?"
_SECRET = r"(?:secret|spoiler|hidden)s?"
_KIND = r"(?:[ _-](?:notes?|only|details?|info|truth|text|secrets?))"
_HEADING = re.compile(
    rf"(?<![^\W_]){_GM}(?![^\W_])|[(\[]{_SECRET}[)\]]|^(?:the )?(?:{_SECRET}|truth){_KIND}?$",
    re.IGNORECASE,
)
_LABEL = rf"(?:{_GM}|{_SECRET}){_KIND}?"
_ASIDE = re.compile(
    rf"\({_LABEL}: ?((?:[^()]|\([^()]*\))*+)\)"
    rf"|\[{_LABEL}: ?([^\[\]]*)\]"
    r"|\|\|([^|]+)\|\|"
    # These hold the rest of the result. "Hidden: bandits" alone is a result like any other.
    rf"|(?:\[!{_LABEL}\][-+]?|(?:[(\[\n]|(?<=[.!?;] )){_LABEL}:|\b{_GM}{_KIND}?:)(.*)",
    re.IGNORECASE | re.DOTALL,
)


def heads_secrets(heading: str) -> bool:
    """A column with dice of its own, such as `Secret (d6)`, is a table."""
    return bool(_HEADING.search(heading)) and not dice_in(heading)


def without_asides(words: Shown) -> Shown:
    """Move asides such as `(GM: a witch sent it)` to the secret part."""
    asides = ["".join(found).strip() for found in _ASIDE.findall(words.text)]
    if not asides:
        return words
    public = re.sub(r" +(?=[.,;])", "", _ASIDE.sub("", words.text))
    return Shown(public, " ".join(filter(None, [*asides, words.secret])))
