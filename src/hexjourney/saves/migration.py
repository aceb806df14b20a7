"""Older saves, brought up to the format of this release."""

from typing import Any


def upgraded(data: dict[str, Any]) -> dict[str, Any]:
    """A version 1 envelope as version 2. `data` is the caller's, and is not yet checked."""
    return {**data, "version": 2}
