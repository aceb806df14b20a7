"""What the headings of a hex key, or the caller, say that its columns hold."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from hexjourney._model.checks import one_of, show, to_tuple, whole
from hexjourney._model.errors import HexjourneyError
from hexjourney.formats._files.sheets import MOST_COLUMNS
from hexjourney.formats._maps.marks import GMS_ALONE, SECRECY
from hexjourney.formats._maps.vocabulary import Phrase, phrase, ways_in

ColumnRole = Literal[
    "hex", "x", "y", "s", "terrain", "name", "alias", "key", "site", "secret", "visible",
    "road", "trail", "river", "tradewind",
]  # fmt: skip
Column = str | int
"""A spreadsheet's column, by its heading or its index from 0."""
Columns = Mapping[str, Column | Sequence[Column] | None] | Sequence[str | None]
"""What a spreadsheet's columns hold: the columns of each role, or the role of each column."""
Roles = defaultdict[str, list[int]]

# The likeliest first. They are compared as `phrase` leaves them.
_HEADINGS = {
    "hex": "hex, hex key, hex id, hex number, hex no, hex num, hex nr, hex code, hex ref, "
    "hex coord, hex coordinate, hexid, xxyy, coord, coordinate, key, label, number, id",
    "x": "x, x index, x coord, hex x, col, column, q, hex q",
    "y": "y, y index, y coord, hex y, row, r, hex r",
    "s": "s, hex s",
    "terrain": "terrain, terrain type, biome, landscape, land, environment, geography, vegetation",
    "name": "name, hex name, place name, public name, place, settlement, town, city, location, "
    "landmark, site, title",
    "feature": "feature, poi, point of interest",
    "key": "description, desc, hex description, summary, content, detail, text, note, gm note, "
    "dm note, referee note, gm s note, dm s note, comment",
    "site": "site type, settlement type, settlement size, location type, feature type, poi type, "
    "icon",
}
_ROLES = {
    phrase(heading): (rank, role)
    for role, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}
_VISIBLE = re.compile(
    r"(is |player )?(visible|visibility|public|known|revealed|shown|discovered)"
    r"( (to|by) (the )?(player|party))?"
)
_BESIDE_A_WAY = phrase("has is a on and or type name exit direction connection main major minor")
PROSE = set(phrase("note description comment detail gm dm truth rumor rumour encounter text"))


def roles_of(header: list[str]) -> Roles:
    """The columns of each role, the likeliest first."""
    ranked = []
    for index, cell in enumerate(header):
        if 0 < len(cell) < 60:
            ranked += [(rank, index, role) for rank, role in _roles(cell, phrase(cell))]
    roles: Roles = defaultdict(list)
    for _, index, role in sorted(ranked):
        roles[role].append(index)
    return roles


def _roles(cell: str, words: Phrase) -> list[tuple[int, str]]:
    said = " ".join(words)
    if SECRECY.search(said) or GMS_ALONE.search(said):
        return [(0, "secret")]
    if words in _ROLES and _ROLES[words][1] == "feature":
        # It is as often an encounter or a secret as something that players can see.
        return [(-1, "alias"), (-1, "key")]
    if words in _ROLES:
        return [_ROLES[words]]
    if _VISIBLE.fullmatch(said):
        return [(0, "visible")]
    if "terrain" in words and len(words) <= 2 and not PROSE & {*words}:
        return [(len(_ROLES), "terrain")]
    if all(word in _BESIDE_A_WAY or word in ("trade", "wind") or ways_in(word) for word in words):
        return [(0, way) for way in ways_in(cell)]
    return []


def checked(given: Columns | None) -> dict[str, list[Column]]:
    """The caller's `columns=`, as the headings or indexes of each role."""
    if given is None:
        return {}
    wanted: dict[str, list[Column]] = {}
    if not isinstance(given, Mapping):
        for index, role in enumerate(to_tuple(given)[:MOST_COLUMNS]):
            if role:
                wanted.setdefault(one_of(role, "A role in columns=", ColumnRole), []).append(index)
        return wanted
    for role, columns in given.items():
        listed = [] if columns is None else columns
        listed = list(listed) if isinstance(listed, list | tuple) else [listed]  # type: ignore[list-item]
        for column in listed:
            if not isinstance(column, str):
                whole(column, f"columns[{show(role)}], if not a heading,", 0, MOST_COLUMNS - 1)
            elif not column.strip():
                raise HexjourneyError(f"columns[{show(role)}] is blank. Give a heading or index.")
        wanted[one_of(role, "A key of columns=", ColumnRole)] = listed
    return wanted


def overruled(roles: Roles, wanted: dict[str, list[Column]], header: list[str]) -> Roles:
    """The roles with the caller's in their place. A heading that is absent gives no column."""
    places = {cell.casefold(): index for index, cell in reversed(list(enumerate(header)))}
    chosen: dict[str, list[int]] = {}
    for role, columns in wanted.items():
        found = (places.get(it.strip().casefold()) if isinstance(it, str) else it for it in columns)
        chosen[role] = [index for index in found if index is not None]
    taken = {index for indexes in chosen.values() for index in indexes}
    # Naming one more secret column must not open the rest.
    if chosen.get("secret"):
        chosen["secret"] += [index for index in roles["secret"] if index not in taken]
    rest = {role: [i for i in indexes if i not in taken] for role, indexes in roles.items()}
    return defaultdict(list, rest | chosen)
