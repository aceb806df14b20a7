"""Mounts, hirelings and vehicles. Use `srd.MULE.times(4)` for several, and `find` for a name.

This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of
the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the
Creative Commons Attribution 4.0 International License, available at
https://creativecommons.org/licenses/by/4.0/legalcode.
"""

from hexjourney._model.checks import show, suggest
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.units import Unit
from hexjourney._model.party.vehicles import Vehicle

# Name, kind, mph, HP, AC, tons of cargo, crew, passengers.
AIRSHIP = Vehicle("Airship", "airship", 8, 300, 13, 1, 10, 20)
GALLEY = Vehicle("Galley", "ship", 4, 500, 15, 150, 80, 0)
KEELBOAT = Vehicle("Keelboat", "ship", 1, 100, 15, "1/2", 1, 6)
LONGSHIP = Vehicle("Longship", "ship", 3, 300, 15, 10, 40, 150)
ROWBOAT = Vehicle("Rowboat", "ship", "3/2", 50, 11, 0, 1, 3)
SAILING_SHIP = Vehicle("Sailing ship", "ship", 2, 300, 15, 100, 20, 20)
WARSHIP = Vehicle("Warship", "ship", "5/2", 500, 15, 200, 60, 60)
CART = Vehicle("Cart", "wagon")
WAGON = Vehicle("Wagon", "wagon")

# "constitution" is the saving throw. The camel and the pegasus are proficient in it.
CAMEL = Unit.mount("Camel", "1/8", walk=50, modifiers={"constitution": 5})
PONY = Unit.mount("Pony", "1/8", walk=40, modifiers={"constitution": 1})
MASTIFF = Unit.mount("Mastiff", "1/8", walk=40, modifiers={"constitution": 1})
RIDING_HORSE = Unit.mount("Riding horse", "1/4", walk=60, modifiers={"constitution": 1})
WARHORSE = Unit.mount("Warhorse", "1/2", walk=60, modifiers={"constitution": 1})
ELEPHANT = Unit.mount("Elephant", 4, walk=40, modifiers={"constitution": 3})
HIPPOGRIFF = Unit.mount("Hippogriff", 1, walk=40, fly=60, modifiers={"constitution": 1})
GIANT_EAGLE = Unit.mount("Giant eagle", 1, walk=10, fly=80, modifiers={"constitution": 1})
GRIFFON = Unit.mount("Griffon", 2, walk=30, fly=80, modifiers={"constitution": 3})
PEGASUS = Unit.mount("Pegasus", 2, walk=60, fly=90, modifiers={"constitution": 5})
MULE = Unit.pack_animal("Mule", "1/8", walk=40, modifiers={"constitution": 1})
DRAFT_HORSE = Unit.pack_animal("Draft horse", "1/4", walk=40, modifiers={"constitution": 2})
COMMONER = Unit.npc("Commoner", 0, modifiers={"constitution": 0})
GUARD = Unit.npc("Guard", "1/8", modifiers={"constitution": 1})
SCOUT = Unit.npc("Scout", "1/2", survival=5, modifiers={"constitution": 1})

UNITS = tuple(value for value in dict(globals()).values() if isinstance(value, Unit))
"""All the creatures in this module."""
VEHICLES = tuple(value for value in dict(globals()).values() if isinstance(value, Vehicle))
"""All the vehicles in this module."""


def find(name: str) -> Unit | Vehicle:
    """Return the creature or vehicle with this name, in any letter case.

    >>> from hexjourney import srd
    >>> srd.find("sailing ship")
    <Vehicle Sailing ship: ship, 2 mph>

    Raises:
        HexjourneyError: Nothing has that name. The message suggests the nearest one.
    """
    every: tuple[Unit | Vehicle, ...] = (*UNITS, *VEHICLES)
    for entry in every:
        if entry.name.casefold() == str(name).strip().casefold():
            return entry
    names = (entry.name for entry in every)
    raise HexjourneyError(f"{show(name)} is not in hexjourney.srd. {suggest(name, names)}")
