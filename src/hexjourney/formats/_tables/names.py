"""What tables are called."""

import re
from collections import Counter

from hexjourney.formats._tables.draft import Draft

# Headings that say what a result is, where a season or a terrain would say whose it is.
PLAIN = re.compile(
    r"(random |the )?(result|outcome|encounter|event|weather|creature|monster|condition|effect|"
    r"description|detail|name|entry|item|reaction|type|what\b.*|)s?",
    re.IGNORECASE,
)


def key_of(name: str) -> tuple[str, ...]:
    """A table's name as links and headings are compared: `Ship Encounters table` has two words."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", name.casefold()))
    return tuple(word for word in words if word not in ("table", "subtable", "chart"))


def unique_names(drafts: list[Draft]) -> list[str]:
    shared = Counter(draft.name for draft in drafts)
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for draft in drafts:
        name = draft.name
        if name == "Table" and draft.id and not draft.foundry:
            name = draft.id
        elif shared[name] > 1 and draft.context and draft.context != name:
            name = f"{draft.context}: {name}"
        elif shared[name] > 1 and draft.heading:
            name = f"{name}: {draft.heading}"
        unique = name
        while unique in names:
            seen[name] += 1
            unique = f"{name} ({seen[name] + 1})"
        names[unique] = None
    return list(names)
