"""Expeditions under some house rules."""

from helpers import party, trip

import hexjourney as hj

FUNGAL = hj.Terrain("fungal", 9, 10)


def ruled(lands, *rules, who=None, **options):
    """Unless another party is given, its leader never fails to navigate or forage."""
    return trip(lands, who or party(survival=10), rules=hj.Rules(house=rules), **options)


def notes(day, audience="gm"):
    told = hj.events_for(day, audience=audience)
    return [event.text for event in told if isinstance(event, hj.events.Note)]


def levels(day):
    return [unit.exhaustion for unit in day.expedition.party.units]


def days_steps(expedition):
    return hj.itinerary(expedition)[0].steps
