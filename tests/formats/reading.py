"""Short ways to look at what a reader gave."""

import re

from hexjourney import render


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
