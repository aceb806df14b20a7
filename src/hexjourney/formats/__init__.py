"""Read the maps and stat blocks that GMs already have. Each reader takes contents, not a path."""

from hexjourney.formats.foundry import FoundryGrid
from hexjourney.formats.spreadsheet import read_csv
from hexjourney.formats.stat_blocks import read_unit, read_vehicle
from hexjourney.formats.text_mapper import read_text_mapper
from hexjourney.formats.worldographer import read_worldographer

__all__ = [
    "FoundryGrid",
    "read_csv",
    "read_text_mapper",
    "read_unit",
    "read_vehicle",
    "read_worldographer",
]
