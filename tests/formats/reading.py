"""Short ways to look at what a reader gave."""

import re

from hexjourney import render
from hexjourney._model.dice.roll_table import roll_on
from hexjourney.events import Rolled
from hexjourney.formats import read_tables


def read(lines):
    """The tables of a file whose line breaks are written ` / `."""
    return read_tables(lines.replace(" / ", "\n"))


def odds(lines):
    return {name: table.odds for name, table in read(lines).items()}


def markdown(lines):
    header, *rows = (f"| {row.replace(',', ' | ')} |" for row in lines.split(" / "))
    return "\n".join([header, "|---" * header.count(" |") + "|", *rows])


def said(table, *totals):
    """What the log has for these totals, which must be all that are asked for."""
    script = list(totals)
    pick = roll_on(table, "test", lambda roll: Rolled(roll, (), script.pop(0), None))
    assert not script
    return pick.said


def terrains(world):
    return {str(place.at): place.terrain and place.terrain.name for place in world}


def joins(pairs):
    return {f"{a}-{b}" for a, b in pairs}


def noted(read, pattern):
    return any(re.search(pattern, note) for note in read.notes)


def shown(world):
    """All that players can be told of a map's hexes."""
    open_ = [f"{place.name} {place.site}" for place in world if not place.secret]
    features = [feature.name for place in world for feature in place.features]
    return " ".join([render.map_svg(world, audience="players", known=world), *open_, *features])
