"""Whose legs, wings or fins set the pace."""

import hexjourney as hj


def movers(party: hj.Party) -> list[tuple[hj.Unit, int]]:
    """The units that carry themselves, with their speeds in feet. A crewed vehicle has none."""
    match party.carrier:
        case "foot" | "wagon":
            return [(unit, unit.walk) for unit in party.units if unit.walk]
        case "mounted":
            return [(unit, unit.walk) for unit in party.units if unit.walk and not unit.is_person]
        case "flying":
            return [(unit, unit.fly) for unit in party.units if unit.fly]
        case "swimming":
            return [(unit, unit.swim) for unit in party.units if unit.swim]
    return []


def is_crewed(party: hj.Party) -> bool:
    return any(vehicle.crewed for vehicle in party.vehicles)
