"""What is met, by terrain and by day or night."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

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


def _read_as(place: str, terrains: Iterable[str]) -> str:
    """The terrain that a map has where its file says this one word, such as "marsh"."""
    # A place has lost its last "s", and the readers take any plural.
    unknown = " " not in place and place not in _places(terrains)
    land = hj.formats.read_terrain(f"{place}s") if unknown else None
    return _place_and_time(land.name)[0] if land else ""


def _places(terrains: Iterable[str]) -> set[str]:
    return {DEFAULT, *(_place_and_time(name)[0] for name in (*hj.TERRAINS, *terrains))}


def has_a_place(names: Iterable[str], terrains: Collection[str]) -> bool:
    """Whether any of these tables is named for a terrain, or for anywhere."""
    places = [_place_and_time(name)[0] for name in names]
    return any(place in _places(terrains) or _read_as(place, terrains) for place in places)


@frozen(slots=False)
class Encounters(hj.HouseRule):
    """Rolls on your tables to see what the party meets at each encounter.

    The GM sees the result in the log and in the decision. Players do not see it.

    >>> import hexjourney as hj
    >>> from hexjourney import house
    >>> forest = hj.RollTable("Forest", "d6", {"1-4": "2d6 wolves", "5-6": "a bear"})
    >>> rules = hj.Rules(house=[house.Encounters({"forest": forest})])

    Attributes:
        tables: The tables by terrain, as `formats.read_tables` returns them. A name such as
            `"Forest (night)"` applies to that half of the day, and `"default"` applies to any other
            terrain. A single table, or a single day and night pair, is also the default if it is
            not named after a terrain.
        night: Tables to use instead at night, named in the same way.
        terrains: The names of your own terrains. You can leave out any that you pass as a `Terrain`
            key.

    Raises:
        HexjourneyError: A name looks misspelt, two tables are for the same terrain and time, or
            there are several tables and none is named after a terrain.
    """

    tables: Mapping[str, hj.RollTable] = field(converter=to_tables)
    night: Mapping[str, hj.RollTable] = field(factory=dict, converter=to_tables, kw_only=True)
    terrains: tuple[str, ...] = field(default=(), converter=all_folded, kw_only=True)

    def __attrs_pre_init__(self, tables: Any, *, night: Any, terrains: Any) -> None:
        # A `Terrain` as a key says that its name is one of the GM's own terrains.
        keys = [key for given in (tables, night) if isinstance(given, Mapping) for key in given]
        own = [it for it in keys if isinstance(it, hj.Terrain) and it.name not in hj.TERRAINS]
        object.__setattr__(self, "_own", own)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "terrains", all_folded([*self.terrains, *vars(self).pop("_own")]))
        if not self._tables:
            raise hj.HexjourneyError("Encounters has no tables. Give {terrain: RollTable}.")
        standard = {_place_and_time(name)[0]: name for name in hj.TERRAINS}
        known = _places(self.terrains)
        for name in (*self.tables, *self.night):
            place, time = _place_and_time(name)
            near = (
                None if place in known or _read_as(place, self.terrains) else meant(place, standard)
            )
            if near and (near, time) not in self._tables:
                raise hj.HexjourneyError(
                    f"The table {name!r} is for no standard terrain. Did you mean "
                    f"{standard[near]!r}? If the name is right, add terrains=[{name!r}]."
                )
        places = {place for place, _ in self._tables}
        if len(places) > 1 and not has_a_place([*self.tables, *self.night], self.terrains):
            raise hj.HexjourneyError(
                f"None of the tables {', '.join(map(repr, [*self.tables, *self.night]))} is for a "
                "terrain. Give one of them alone, name them by terrain or 'default', or list your "
                "own terrains in terrains=."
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
            if (land := _read_as(place, self.terrains)) and (land, time) not in found:
                other, _ = read.setdefault((land, time), (name, rows))
                if other != name:
                    raise hj.HexjourneyError(
                        f"The tables {other!r} and {name!r} could both be for {land}. Name one "
                        f"{land!r}, or list your own terrain in terrains=."
                    )
        places = {place for place, _ in found}
        if len(places) == 1 and not has_a_place([*self.tables, *self.night], self.terrains):
            return {(DEFAULT, time): rows for (_, time), (_, rows) in found.items()}
        return {key: rows for key, (_, rows) in (found | read).items()}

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
