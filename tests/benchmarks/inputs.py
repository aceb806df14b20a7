"""Seeded maps, routes and files of any size."""

import gzip
import random

import attrs

import hexjourney as hj
from hexjourney import house

LANDS = ["grassland", "forest", "hills", "mountains", "swamp", "desert"]
SURVIVAL = 2
PARTY = hj.Party(
    [hj.Unit.pc(name, 3, survival=SURVIVAL) for name in ("Ada", "Bran", "Cleo", "Dov")]
)


def terrains(count, seed=1):
    """Stretches of one terrain, about three hexes long."""
    rng, lands = random.Random(seed), ["grassland"]
    while len(lands) < count:
        lands.append(lands[-1] if rng.random() < 0.6 else rng.choice(LANDS))
    return lands


def trip(steps, provision_days=100_000, seed=1):
    return hj.Expedition(PARTY, hj.Route.from_terrains(terrains(steps + 1, seed)), provision_days)


def cells(count, seed=1):
    """A square of about that many hexes, as ((column, row), terrain)."""
    side = round(count**0.5)
    return list(
        zip(
            [(c, r) for c in range(side) for r in range(side)], terrains(side**2, seed), strict=True
        )
    )


def roads(count):
    """A north-south road in every twentieth column, along half of it."""
    side = round(count**0.5)
    return [[(c, r) for r in range(side // 4, 3 * side // 4)] for c in range(10, side, 20)]


def world(count, seed=1):
    return hj.HexMap([hj.Hex(at, land) for at, land in cells(count, seed)], roads=roads(count))


def text_mapper(count):
    lines = [f"{hj.Coord(*at)} light-green {land}" for at, land in cells(count)]
    return "\n".join(
        lines + [f"{hj.Coord(*way[0])}-{hj.Coord(*way[-1])} road" for way in roads(count)]
    )


def spreadsheet(count):
    return "Hex,Terrain,Name\n" + "\n".join(f"{hj.Coord(*at)},{land}," for at, land in cells(count))


def worldographer(count):
    columns = {}
    for (column, _), land in cells(count):
        columns.setdefault(column, []).append(f"{LANDS.index(land)}\t1\t0\t0\t0\tZ")
    names = "\t".join(f"{land}\t{i}" for i, land in enumerate(LANDS))
    rows = "".join("<tilerow>\n" + "\n".join(tiles) + "\n</tilerow>" for tiles in columns.values())
    xml = (
        f'<map hexOrientation="COLUMNS"><terrainmap>{names}</terrainmap><tiles>{rows}</tiles></map>'
    )
    return gzip.compress(xml.encode("utf-16"))


# Today's weather gives the weights of tomorrow's. Rain hinders navigation, and a storm the pace.
SKIES = {
    "clear": {"clear": 4, "rain": 1, "storm": 1},
    "rain": {"clear": 2, "rain": 3, "storm": 1},
    "storm": {"clear": 1, "rain": 3, "storm": 2},
}
MET = ["2d6 wolves", "1d4 bandits", "a bear", "a pedlar", "1d6 goblins", "a wyvern"]


def weathered(steps, *others, **options):
    after = {sky: hj.RollTable.weighted("Weather", weights) for sky, weights in SKIES.items()}
    kinds = {
        "rain": house.WeatherKind(modifiers={"navigation": -2}),
        "storm": house.WeatherKind(pace="1/2"),
    }
    weather = house.Weather(after["clear"], after=after, kinds=kinds)
    return attrs.evolve(trip(steps, **options), rules=hj.Rules(house=[weather, *others]))


def encounters():
    return house.Encounters(hj.RollTable.weighted("Met", MET))
