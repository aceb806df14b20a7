"""A MkDocs hook that makes a search for a name such as `Rules` show its API entry first.

The theme can only boost whole pages, which would put the API above the guides in every search.
"""

import json
from pathlib import Path
from typing import Any

BOOST = 4


def is_main_name(entry: dict[str, str]) -> bool:
    """Whether this is the entry of a class, function or constant that `hexjourney` exports."""
    return entry["location"].endswith(f"#hexjourney.{entry['title']}")


def on_post_build(config: Any) -> None:
    path = Path(config.site_dir, "search", "search_index.json")
    index = json.loads(path.read_text(encoding="utf-8"))
    entries = [(entry["title"].lower(), entry) for entry in index["docs"] if is_main_name(entry)]
    for name, entry in entries:
        # A query matches every word that starts with it, and rarer words score higher. So
        # HouseRuleError would come before HouseRule if the two had the same boost.
        if not any(name != other and name.startswith(other) for other, _ in entries):
            entry["boost"] = BOOST
    path.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")
