"""Which columns of a spreadsheet hold what, by its header or else by their contents."""

import re
from collections.abc import Callable

from attrs import Factory, define

from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Ways
from hexjourney.formats._maps.vocabulary import DESCRIBER, Vocabulary, phrase, ways_in

Row = tuple[int, list[str]]

_KEY = re.compile(
    r"""(?:hex)?[\s#'="]*(?:(-?\d\d)(-?\d\d)|(\d{1,4})|(-?\d{1,6})([.,:/ -] ?)(-?\d{1,6}))"?""",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"'?(-?\d{1,6})(?:[.,]0+)?")
_SAMPLE = 200

# Headings by role, the likeliest first. They are compared as `phrase` leaves them.
_HEADINGS = {
    "key": "hex, hex key, hex id, hex number, hex no, hex num, hex nr, hex code, hex ref, "
    "hex coord, hex coordinate, hexid, xxyy, coord, coordinate, key, label, number, id",
    "x": "x, x index, x coord, hex x, col, column",
    "y": "y, y index, y coord, hex y, row",
    "terrain": "terrain, terrain type, biome, landscape, land, environment, geography, vegetation",
    "name": "name, hex name, place name, place, settlement, town, city, location, landmark, "
    "feature, site, title, poi, point of interest",
}
_ROLES = {role: list(map(phrase, headings.split(","))) for role, headings in _HEADINGS.items()}
_SECRET = {"hidden", "secret"}


def numbers_in(cell: str) -> bool:
    return _KEY.fullmatch(cell) is not None


def padded(row: list[str], width: int) -> list[str]:
    return row if len(row) >= width else row + [""] * (width - len(row))


@define
class Columns:
    width: int = 0
    first_row: int = 0
    key: int | None = None
    xy: tuple[int, int] | None = None
    terrain: list[int] = Factory(list)
    names: list[int] = Factory(list)
    hidden: list[int] = Factory(list)
    ways: list[tuple[int, Ways]] = Factory(list)
    # A spreadsheet that took the keys for numbers writes 0101 as 101.0, and 100.10 as 100.1.
    floats: bool = False
    clipped: bool = False

    def hex_of(self, row: list[str]) -> Coord | None:
        match = None if self.key is None else _KEY.fullmatch(row[self.key])
        if match is None:
            return None
        if match[1]:
            return Coord(int(match[1]), int(match[2]))
        if match[3] or self.floats:
            return Coord(*divmod(int(match[3] or match[4]), 100))
        decimal = self.clipped and match[5] in ".," and len(match[6]) == 1
        return Coord(int(match[4]), int(match[6]) * (10 if decimal else 1))

    def xy_of(self, row: list[str]) -> Coord | None:
        x, y = (_WHOLE.fullmatch(row[i]) for i in self.xy) if self.xy else (None, None)
        return Coord(int(x[1]), int(y[1])) if x and y else None


def find_columns(rows: list[Row], vocabulary: Vocabulary) -> Columns | None:
    # One more than the widest row, for the names that may follow the terrains.
    width = max((len(row) for _, row in rows[: 2 * _SAMPLE]), default=0) + 1
    top = [padded(row, width) for _, row in rows[: 2 * _SAMPLE]]
    columns = _by_header(top) or Columns()
    columns.width = width
    body = top[columns.first_row : columns.first_row + _SAMPLE]

    def share(test: Callable[[str], object]) -> list[float]:
        return [sum(bool(test(row[i])) for row in body) / (len(body) or 1) for i in range(width)]

    headed = columns.first_row > 0
    if not headed:
        keys = share(lambda cell: len(cell) > 2 and numbers_in(cell) and cell[-2:] != ".0")
        keys = keys if any(keys) else share(lambda cell: len(cell) > 4 and numbers_in(cell))
        wholes = [i for i, part in enumerate(share(_WHOLE.fullmatch)) if part >= 0.5]
        if max(keys, default=0) >= 0.5 or (any(keys) and len(wholes) < 2):
            columns.key = keys.index(max(keys))
        elif len(wholes) >= 2:
            columns.xy = wholes[0], wholes[1]
        else:
            return None
        columns.first_row = next(
            (i for i, row in enumerate(body) if columns.hex_of(row) or columns.xy_of(row)), 0
        )
    if not columns.terrain:
        lands = share(lambda cell: len(cell) < 60 and vocabulary.meaning(cell)[0] >= DESCRIBER)
        lands = [part * (i not in columns.hidden) for i, part in enumerate(lands)]
        if not any(lands):
            return None
        columns.terrain = [lands.index(max(lands))]
    if not headed and not any(len(row[columns.terrain[0] + 1]) > 60 for row in body):
        columns.names = [columns.terrain[0] + 1]
    if (key := columns.key) is not None:
        _notice_number_formats(columns, [row[key] for _, row in rows if len(row) > key])
    return columns


def _notice_number_formats(columns: Columns, keys: list[str]) -> None:
    dotted = [match for key in keys if (match := _KEY.fullmatch(key)) and match[5] in (".", ",")]
    columns.floats = bool(dotted) and all(not match[6].strip("0") for match in dotted)
    rows = {match[6] for match in dotted}
    padded_rows = any(re.fullmatch("0[1-9]", row) for row in rows)
    columns.clipped = padded_rows and not any(re.fullmatch(r"\d+0", row) for row in rows)


def _by_header(rows: list[list[str]]) -> Columns | None:
    """The columns named by the best header among the first rows. Titles may stand above it."""
    found = [it for i, row in enumerate(rows[:_SAMPLE]) if (it := _read_header(row, i, rows))]
    return max(found, key=lambda columns: bool(columns.terrain), default=None)


def _read_header(row: list[str], index: int, rows: list[list[str]]) -> Columns | None:
    said = [phrase(cell) if len(cell) < 60 else () for cell in row]

    def headed(role: str) -> list[int]:
        return [i for heading in _ROLES[role] for i, words in enumerate(said) if words == heading]

    keys, xs, ys = headed("key"), headed("x"), headed("y")
    if not (keys or (xs and ys)) or any(map(numbers_in, row)) or sum(map(bool, row)) < 2:
        return None
    below = rows[index + 1 : index + 1 + _SAMPLE]
    columns = Columns(first_row=index + 1, xy=(xs[0], ys[0]) if xs and ys else None)
    # Beside x and y, a column called "id" only counts the rows.
    keys = [i for i in keys if not columns.xy or said[i][0] not in ("id", "number", "key", "label")]
    columns.key = next((i for i in keys if any(numbers_in(cells[i]) for cells in below)), None)
    if columns.key is None and not columns.xy:
        columns.key = keys[0]
    columns.hidden = [i for i, words in enumerate(said) if _SECRET & {*words}]
    about_land = [i for i, words in enumerate(said) if "terrain" in words and len(words) <= 2]
    columns.terrain = [i for i in {*headed("terrain"), *about_land} if i not in columns.hidden]
    columns.names = headed("name")
    for i, words in enumerate(said):
        if len(words) <= 3 and i not in columns.hidden and (ways := ways_in(" ".join(words))):
            columns.ways.append((i, ways))
    return columns
