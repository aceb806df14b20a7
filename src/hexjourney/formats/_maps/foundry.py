"""Foundry VTT's grid offsets."""

from collections.abc import Mapping

from attrs import field, frozen

from hexjourney._model.checks import one_of, show
from hexjourney._model.errors import FormatError
from hexjourney._model.world.coords import Coord, Layout, Place, flat_topped, to_coord

_LAYOUTS: dict[int, Layout] = {2: "odd-r", 3: "even-r", 4: "odd-q", 5: "even-q"}


def _grid_type(_owner: object, _field: object, grid_type: int) -> None:
    if type(grid_type) is not int or grid_type not in _LAYOUTS:
        raise FormatError(
            f"Foundry grid type {show(grid_type)} is not a hex grid. Use 2, 3, 4 or 5."
        )


@frozen
class FoundryGrid:
    """Converts between a scene's `{i, j}` offsets, where `i` is the row, and hexes.

    Attributes:
        type: The scene's grid type, from 2 to 5.
        origin: The hex at offset `{i: 0, j: 0}`.
    """

    type: int = field(validator=_grid_type)
    origin: Coord = field(default=Coord(0, 0), converter=to_coord)

    @classmethod
    def for_layout(cls, layout: Layout, origin: Place = (0, 0)) -> "FoundryGrid":
        """The grid that a scene needs in order to line up with a map."""
        grids = [cls(grid_type, origin) for grid_type in _LAYOUTS]
        return next(grid for grid in grids if grid.layout == one_of(layout, "layout", Layout))

    @property
    def layout(self) -> Layout:
        """The layout of a map that lines up with the scene. An odd origin swaps odd and even."""
        own = _LAYOUTS[self.type]
        shifted = self.origin.column if flat_topped(own) else self.origin.row
        return _LAYOUTS[self.type ^ shifted % 2]

    def to_hex(self, offset: Mapping[str, int]) -> Coord:
        """The hex at an offset."""
        if not isinstance(offset, Mapping) or not {"i", "j"} <= offset.keys():
            raise FormatError(f"An offset is {{'i': row, 'j': column}}, not {show(offset)}.")
        column, row = Coord.of((offset["j"], offset["i"]))
        return Coord(column + self.origin.column, row + self.origin.row)

    def to_offset(self, place: Place) -> dict[str, int]:
        """The offset of a hex."""
        column, row = Coord.of(place)
        return {"i": row - self.origin.row, "j": column - self.origin.column}
