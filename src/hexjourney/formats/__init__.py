"""Read the maps and stat blocks that GMs already have. Each reader takes contents, not a path."""

from .foundry import FoundryGrid
from .spreadsheet import read_csv
from .stat_blocks import read_unit, read_vehicle
from .text_mapper import read_text_mapper
from .worldographer import read_worldographer

__all__ = [
    "FoundryGrid",
    "read_csv",
    "read_text_mapper",
    "read_unit",
    "read_vehicle",
    "read_worldographer",
]
