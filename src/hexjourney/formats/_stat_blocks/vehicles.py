"""Foundry's vehicles."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from hexjourney._model.checks import Number, one_of, show
from hexjourney._model.errors import FormatError
from hexjourney._model.party.vehicles import Vehicle, VehicleKind
from hexjourney.formats._files.parsed import at, integer, number
from hexjourney.formats._stat_blocks.terms import in_feet, name_of
from hexjourney.srd import VEHICLES

_TONS_IN = {"lb": Fraction(1, 2000), "kg": Fraction(1, 1000)}
_MILES_IN = {"kph": Fraction(5, 8), "km": Fraction(5, 8)}
_KINDS: dict[str, VehicleKind] = {"water": "ship", "air": "airship", "land": "landship"}
# What each kind's speed is called under travel, and under movement.
_SPEEDS = {"ship": ("water", "swim"), "airship": ("air", "fly"), "landship": ("land", "walk")}


def read_vehicle(
    block: Mapping[str, Any], *, mph: Number | None = None, kind: VehicleKind | None = None
) -> Vehicle:
    """Read a Foundry vehicle actor's parsed JSON.

    Foundry's own ships give no speed, so they take it from the `srd` vehicle of the same name.

    Args:
        block: The actor.
        mph: The speed, for a vehicle that has none or to overrule it.
        kind: Overrules the kind. A land vehicle is a `"wagon"` unless it has a speed.

    Raises:
        FormatError: It is not a vehicle, or its kind, speed or hit points are not known.
    """
    name = name_of(block)
    if block.get("type") != "vehicle":
        raise FormatError(f"{name} is not a Foundry vehicle. For a creature, use read_unit.")
    twin = next((v for v in VEHICLES if v.name.casefold() == name.casefold()), None)
    said = at(block, "system.details.type", "system.vehicleType")
    kind = kind or _KINDS.get(str(said)) or (twin.kind if twin else None)
    if kind is None:
        raise FormatError(f"{name} is a vehicle of type {show(said)}. Say what it is with kind=.")
    own = _mph(block, *_SPEEDS[kind]) if one_of(kind, "kind", VehicleKind) in _SPEEDS else None
    speed = mph if mph is not None else own or (twin.mph if twin else 0)
    if not speed and twin and not twin.crewed:
        kind = twin.kind
    if not speed and kind == "landship":
        kind = "wagon"
    hp = integer(at(block, "system.attributes.hp.max")) or 0
    if kind != "wagon" and not speed:
        raise FormatError(
            f"{name} has no {_SPEEDS[kind][0]} speed, and is not in hexjourney.srd. Pass mph=."
        )
    if kind != "wagon" and not hp:
        raise FormatError(
            f"{name} has no hit points, which a {kind} needs. Give it some in Foundry, or pass "
            "kind='wagon' if it is drawn at a walk."
        )
    cargo = "system.attributes.capacity.cargo"
    tons = number(at(block, f"{cargo}.value")) or number(at(block, cargo)) or 0
    return Vehicle(
        name,
        kind,
        speed,
        hp=hp,
        ac=integer(at(block, "system.attributes.ac.flat")),
        cargo_tons=tons * _TONS_IN.get(str(at(block, f"{cargo}.units")), 1),
        crew=integer(at(block, "system.crew.max")) or (twin.crew if twin else 0),
        passengers=integer(at(block, "system.passengers.max")) or (twin.passengers if twin else 0),
    )


def _mph(block: Mapping[str, Any], medium: str, way: str) -> Fraction | None:
    """The travel speed, or else the day's pace over its hours, or else from the movement."""
    travel, movement = (
        at(block, "system.attributes.travel"),
        at(block, "system.attributes.movement"),
    )
    pace, hours = number(at(travel, f"paces.{medium}")), number(at(travel, "time")) or 24
    if speed := number(at(travel, f"speeds.{medium}")) or (pace and pace / hours):
        return speed * _MILES_IN.get(str(at(travel, "units")), 1)
    speed, units = number(at(movement, f"speeds.{way}", way)), at(movement, "units")
    if units in ("mi", "km"):
        return speed and speed * _MILES_IN.get(units, 1)
    return in_feet(speed, units) / 10
