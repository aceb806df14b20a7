"""What is met, by terrain and by day or night."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache

from attrs import field, frozen

import hexjourney as hj
from hexjourney.house.names import DEFAULT, all_folded, meant, to_tables

_TIMES = {"day": "day", "daytime": "day", "night": "night", "nighttime": "night"}
_FILLER = {"at", "by", "encounter", "encounters", "in", "random", "table", "the", *_TIMES}


@lru_cache(maxsize=256)
def _place_and_time(name: str) -> tuple[str, str]:
    """So "mountain encounters (night)" is for the same place as "mountains"."""
    words = re.findall(r"[^\W_]+", name)
    place = " ".join(word for word in words if word not in _FILLER).removesuffix("s")
    times = {_TIMES[word] for word in words if word in _TIMES}
    return place or DEFAULT, times.pop() if len(times) == 1 else ""


@frozen(slots=False)
class Encounters(hj.HouseRule):
    """Rolls what is met. The GM has it in the log and in the decision, and players do not.

    >>> import hexjourney as hj
    >>> from hexjourney import house
    >>> forest = hj.RollTable("Forest", "d6", {"1-4": "2d6 wolves", "5-6": "a bear"})
    >>> rules = hj.Rules(house=[house.Encounters({"forest": forest})])

    Attributes:
        tables: By terrain, as `formats.read_tables` gives them. A name such as `"Forest (night)"`
            is for that half of the day. `"default"`, or one table alone, is for anywhere else.
        night: Tables that take the place of those at night, named likewise.
        terrains: Names that only look like a standard terrain misspelt.

    Raises:
        HexjourneyError: A name looks misspelt, or two tables are for the same place and time.
    """

    tables: Mapping[str, hj.RollTable] = field(converter=to_tables)
    night: Mapping[str, hj.RollTable] = field(factory=dict, converter=to_tables, kw_only=True)
    terrains: tuple[str, ...] = field(default=(), converter=all_folded, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self._tables:
            raise hj.HexjourneyError("Encounters has no tables. Give {terrain: RollTable}.")
        standard = {_place_and_time(name)[0]: name for name in hj.TERRAINS}
        known = {_place_and_time(name)[0] for name in (*standard, *self.terrains)}
        for name in (*self.tables, *self.night):
            place, time = _place_and_time(name)
            near = None if place in known or self._read_as(place) else meant(place, standard)
            if near and (near, time) not in self._tables:
                raise hj.HexjourneyError(
                    f"The table {name!r} is for no standard terrain. Did you mean "
                    f"{standard[near]!r}? If the name is right, add terrains=[{name!r}]."
                )

    @cached_property
    def _tables(self) -> Mapping[tuple[str, str], hj.RollTable]:
        found: dict[tuple[str, str], tuple[str, hj.RollTable]] = {}
        for tables, only in ((self.tables, ""), (self.night, "night")):
            for name, rows in tables.items():
                place, time = _place_and_time(name)
                other, first = found.setdefault((place, only or time), (name, rows))
                if first != rows:
                    raise hj.HexjourneyError(
                        f"The tables {other!r} and {name!r} are for the same place and time. "
                        "Rename one, or leave it out."
                    )
        read: dict[tuple[str, str], tuple[str, hj.RollTable]] = {}
        for (place, time), (name, rows) in found.items():
            if (land := self._read_as(place)) and (land, time) not in found:
                other, _ = read.setdefault((land, time), (name, rows))
                if other != name:
                    raise hj.HexjourneyError(
                        f"The tables {other!r} and {name!r} could both be for {land}. Name one "
                        f"{land!r}, or list your own terrain in terrains=."
                    )
        return {key: rows for key, (_, rows) in (found | read).items()}

    def _read_as(self, place: str) -> str:
        """The terrain that a map has where its file says this one word, such as "marsh"."""
        own = (_place_and_time(name)[0] for name in (*hj.TERRAINS, *self.terrains))
        # A place has lost its last "s", and the readers take any plural.
        unknown = " " not in place and place not in (DEFAULT, *own)
        land = hj.formats.read_terrain(f"{place}s") if unknown else None
        return _place_and_time(land.name)[0] if land else ""

    def encounter(self, table: hj.Table, now: hj.Moment) -> None:
        terrain, time = now.terrain.name, "night" if now.night else "day"
        if rows := self._standard.get((terrain, time)) or self._table_for(terrain, time):
            table.tell(rows)
        else:
            table.note("Encounters", f"No encounter table is for {terrain} by {time}.", secret=True)

    def _table_for(self, terrain: str, time: str) -> hj.RollTable | None:
        here = _place_and_time(terrain)[0]
        keys = (here, time), (here, ""), (DEFAULT, time), (DEFAULT, "")
        return next(filter(None, map(self._tables.get, keys)), None)

    @cached_property
    def _standard(self) -> Mapping[tuple[str, str], hj.RollTable | None]:
        keys = [(terrain, time) for terrain in hj.TERRAINS for time in ("day", "night")]
        return {key: self._table_for(*key) for key in keys}
