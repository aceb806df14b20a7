"""Read the maps and stat blocks that GMs already have. Each reader takes contents, not a path."""

from hexjourney.formats._maps.foundry import FoundryGrid
from hexjourney.formats._maps.spreadsheet import read_csv
from hexjourney.formats._maps.text_mapper import read_text_mapper
from hexjourney.formats._maps.worldographer import read_worldographer
from hexjourney.formats._stat_blocks.creatures import read_unit, read_vehicle

__all__ = [
    "FoundryGrid",
    "read_csv",
    "read_text_mapper",
    "read_unit",
    "read_vehicle",
    "read_worldographer",
]
