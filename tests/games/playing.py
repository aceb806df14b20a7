"""Scenes for the games' tests."""

import hexjourney as hj
from hexjourney import render, srd

NAMES = ("Mira", "Osk", "Tam", "Wren")
GAMES = ("fifth_edition", "old_school", "mausritter", "cairn")
JUNGLE = hj.Terrain("jungle", 14, 14, difficult=True, flat=False)


def pcs(count=1, *others, vehicles=(), **stats):
    return hj.Party([*(hj.Unit.pc(name, 1, **stats) for name in NAMES[:count]), *others], vehicles)


RIDERS = pcs(1, srd.RIDING_HORSE)
FLYERS = pcs(1, hj.Unit.mount("Roc", 2, fly=60))
SAILORS = pcs(1, vehicles=[srd.KEELBOAT])


def across(land, rules, who=None, *, steps=12, ways=None, food=100, hex_miles=None, **options):
    route = hj.Route.from_terrains([land] * (steps + 1), ways=ways, hex_miles=hex_miles)
    return hj.Expedition(who or pcs(), route, food, rules, **options)


def first_day(trip):
    """The steps that the itinerary gives the first day."""
    return hj.itinerary(trip)[0].steps


def choosing(**choices):
    """Answers each decision of a purpose in turn, and then takes the defaults."""
    left = {purpose: iter(words.split()) for purpose, words in choices.items()}
    return lambda decision: next(left.get(decision.purpose, iter(())), None)


def counts(day):
    return [dict(unit.counts) for unit in day.expedition.party.units]


def rations(day):
    return [unit.rations for unit in day.expedition.party.units]


def told(day, audience="players"):
    return [line.strip() for line in render.text(day, audience=audience).splitlines()[1:]]
