"""Regular expressions that are compiled at their first use.

Those for dice are large, and compiling them all would make `import hexjourney` a sixth slower.
"""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, member := getattr(re.compile(*self._source), name))
        return member


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Lazy(pattern, flags))
