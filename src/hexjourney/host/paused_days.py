"""Every answer of a day carries the same expedition at dawn, so it is read only once."""

import json
from functools import lru_cache
from typing import Any

from hexjourney._model.errors import SaveError
from hexjourney._play.expedition.expedition import Expedition
from hexjourney.saves.codecs import codec_for
from hexjourney.saves.codecs.base import AlreadyRead
from hexjourney.saves.codecs.house_rules import knowing
from hexjourney.saves.kinds import VERSION
from hexjourney.saves.problems import explained

_PATH = ("value", "script", "procedure", "expedition")
_LONGEST_KEPT = 1_000_000


def with_dawn_read(save: dict[str, Any]) -> Any:
    """The data of a save, with its script's expedition read beforehand if it has one."""
    return _replaced(save, _PATH) if save["version"] == VERSION else save


def _replaced(data: Any, path: tuple[str, ...]) -> Any:
    if not path:
        text = json.dumps(data)
        trip = _expedition(text) if len(text) <= _LONGEST_KEPT else None
        return AlreadyRead(trip) if trip else data
    if type(data) is not dict or path[0] not in data:
        return data
    return {**data, path[0]: _replaced(data[path[0]], path[1:])}


@lru_cache(maxsize=8)
def _expedition(text: str) -> Expedition | None:
    """`None` if it is damaged, or has a caller's rule, which might not be immutable."""
    try:
        with knowing(), explained():
            trip: Expedition = codec_for(Expedition).read(json.loads(text))
    except SaveError:
        return None
    return trip
