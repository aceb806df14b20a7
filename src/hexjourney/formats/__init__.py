"""Read the maps, keys, tables and stat blocks that GMs have. Readers take contents, not paths."""

from hexjourney._model.values import publish as _publish
from hexjourney.formats._maps.any_map import read_map as read_map
from hexjourney.formats._maps.foundry import FoundryGrid as FoundryGrid
from hexjourney.formats._maps.headings import Column as Column
from hexjourney.formats._maps.headings import Columns as Columns
from hexjourney.formats._maps.hex_key import read_key as read_key
from hexjourney.formats._maps.spreadsheet import read_csv as read_csv
from hexjourney.formats._maps.text_mapper import read_text_mapper as read_text_mapper
from hexjourney.formats._maps.vocabulary import Words as Words
from hexjourney.formats._maps.vocabulary import read_terrain as read_terrain
from hexjourney.formats._maps.worldographer import read_worldographer as read_worldographer
from hexjourney.formats._stat_blocks.creatures import read_unit as read_unit
from hexjourney.formats._stat_blocks.vehicles import read_vehicle as read_vehicle
from hexjourney.formats._tables.reader import read_tables as read_tables

_publish(globals())
