"""Units and vehicles from the JSON of 5e-bits, Open5e and Foundry's dnd5e system."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from hexjourney._model.checks import Number, amount, listing, one_of, show
from hexjourney._model.errors import FormatError
from hexjourney._model.party.units import Role, Stats, Unit
from hexjourney._model.party.vehicles import Vehicle, VehicleKind
from hexjourney.formats._files.intake import tidy
from hexjourney.srd import VEHICLES

_LEADING_NUMBER = re.compile(r"\s*([+-]?\d{1,9}(\.\d{1,9})?)")
_FEET_IN = {"m": Fraction(10, 3), "meters": Fraction(10, 3), "metres": Fraction(10, 3)}
_TONS_IN = {"lb": Fraction(1, 2000), "kg": Fraction(1, 1000)}
_KINDS: dict[str, VehicleKind] = {"water": "ship", "air": "airship", "land": "landship"}


def read_unit(block: Mapping[str, Any], role: Role, *, count: int = 1) -> Unit:
    """Read one creature's parsed JSON, from 5e-bits, Open5e v1 or v2, or a Foundry actor.

    Args:
        block: The stat block.
        role: `"npc"`, `"mount"`, `"pack_animal"` or `"beast"`, or `"pc"` for a Foundry character.
        count: How many there are.
    """
    name = _name(block)
    if block.get("type") == "vehicle":
        raise FormatError(f"{name} is a vehicle. Use read_vehicle.")
    foundry = isinstance(block.get("system"), Mapping)
    level = sum(_whole(_at(item, "system.levels")) or 0 for item in _items(block, "class"))
    keys = ("system.details.cr", "challenge_rating", "challenge_rating_decimal", "cr")
    cr = None if one_of(role, "role", Role) == "pc" else _at(block, *keys)
    if not level if role == "pc" else cr is None:
        lacks = "class levels" if role == "pc" else "challenge rating"
        raise FormatError(
            f"{name} has no {lacks}, so it cannot be read as {role!r}. Give a stat block from "
            "5e-bits, Open5e or Foundry, and use the role 'pc' only for a Foundry character."
        )
    rating = None if cr is None else amount(cr, f"The CR of {name}")
    stats = _foundry_stats(block, level or rating or 0) if foundry else _open_stats(block)
    return Unit(name, role, level if role == "pc" else None, rating, count, **stats)


def read_vehicle(
    block: Mapping[str, Any], *, mph: Number | None = None, kind: VehicleKind | None = None
) -> Vehicle:
    """Read a Foundry vehicle actor's parsed JSON.

    Foundry's own ships give no speed, so they take it from the `srd` vehicle of the same name.

    Args:
        block: The actor.
        mph: The speed, for a vehicle that has none or to overrule it.
        kind: Overrules the kind. A land vehicle is a `"wagon"` unless it has a travel speed.
    """
    name = _name(block)
    if block.get("type") != "vehicle":
        raise FormatError(f"{name} is not a Foundry vehicle. For a creature, use read_unit.")
    twin = next((v for v in VEHICLES if v.name.casefold() == name.casefold()), None)
    speed = mph if mph is not None else _travel_speed(block) or (twin and twin.mph) or 0
    said = _at(block, "system.details.type", "system.vehicleType")
    kind = kind or (twin and twin.kind) or _KINDS.get(str(said))
    if kind is None:
        raise FormatError(f"{name} is a vehicle of type {show(said)}. Say what it is with kind=.")
    if kind == "landship" and not speed:
        kind = "wagon"
    if kind != "wagon" and not speed:
        raise FormatError(f"{name} has no travel speed, and is not in hexjourney.srd. Pass mph=.")
    cargo = "system.attributes.capacity.cargo"
    tons = _number(_at(block, f"{cargo}.value")) or _number(_at(block, cargo)) or 0
    return Vehicle(
        name,
        kind,
        speed,
        hp=_whole(_at(block, "system.attributes.hp.max")) or 0,
        ac=_whole(_at(block, "system.attributes.ac.flat")),
        cargo_tons=tons * _TONS_IN.get(str(_at(block, f"{cargo}.units")), 1),
        crew=_whole(_at(block, "system.crew.max")) or (twin.crew if twin else 0),
        passengers=_whole(_at(block, "system.passengers.max")) or (twin.passengers if twin else 0),
    )


def _travel_speed(block: Mapping[str, Any]) -> Fraction | None:
    travel, movement = "system.attributes.travel", "system.attributes.movement"
    speeds = [_at(block, f"{travel}.speeds.{way}") for way in ("water", "air", "land")]
    units = _at(block, f"{travel}.units")
    if not any(speeds) and (units := _at(block, f"{movement}.units")) in ("mi", "km"):
        speeds = [_at(block, f"{movement}.{way}") for way in ("swim", "fly", "walk")]
    fastest = max(filter(None, map(_number, speeds)), default=None)
    return fastest and fastest * (Fraction(5, 8) if units in ("kph", "km") else 1)


def _name(block: object) -> str:
    if isinstance(block, str | bytes):
        raise FormatError(
            "A stat block must be parsed JSON, and this is text. Use json.loads first."
        )
    if isinstance(block, list) or _at(block, "results") is not None:
        raise FormatError("This looks like a list of stat blocks. Pass one of them at a time.")
    name = _at(block, "name")
    if not isinstance(name, str) or not tidy(name):
        found = (
            f"the keys {listing(map(show, block), 6)}"
            if isinstance(block, Mapping)
            else show(block)
        )
        raise FormatError(f"A stat block needs a name, and this has {found}. Check the file.")
    return tidy(name)


def _at(data: object, *paths: str) -> Any:
    """The first value found at one of these dotted paths."""
    for path in paths:
        value = data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is not None:
            return value
    return None


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _items(block: Mapping[str, Any], kind: str) -> list[Any]:
    return [item for item in _listed(block.get("items")) if _at(item, "type") == kind]


def _number(value: object) -> Fraction | None:
    """`60`, `"60"` and `"60 ft."` are all 60."""
    if type(value) in (int, float) and abs(value) < 1e9:  # type: ignore[arg-type]
        value = f"{value:f}"
    match = _LEADING_NUMBER.match(value) if isinstance(value, str) else None
    return Fraction(match[1]) if match else None


def _whole(value: object) -> int | None:
    number = _number(value)
    return None if number is None else int(number)


def _speeds(speeds: object, units: object) -> Stats:
    feet = _FEET_IN.get(str(units), 1)
    walk, fly, swim = (
        round((_number(_at(speeds, way)) or 0) * feet) for way in ("walk", "fly", "swim")
    )
    return {"walk": walk, "fly": fly, "swim": swim}


def _modifier(score: object) -> int:
    return ((_whole(score) or 10) - 10) // 2


def _open_stats(block: Mapping[str, Any]) -> Stats:
    armour = block.get("armor_class")
    skilled = [
        _at(entry, "value")
        for entry in _listed(block.get("proficiencies"))
        if _at(entry, "proficiency.index") == "skill-survival"
    ]
    survival = _whole(
        skilled[0] if skilled else _at(block, "skills.survival", "skill_bonuses.survival")
    )
    wisdom = _modifier(_at(block, "wisdom", "ability_scores.wisdom"))
    return {
        "hp": _whole(block.get("hit_points")),
        "ac": _whole(_at(armour[0], "value") if _listed(armour) else armour),  # type: ignore[index]
        "survival": wisdom if survival is None else survival,
        **_speeds(block.get("speed"), _at(block, "speed.unit")),
    }


def _foundry_stats(block: Mapping[str, Any], rank: Fraction | int) -> Stats:
    proficiency = 2 + (max(math.ceil(rank), 1) - 1) // 4
    skill = _at(block, "system.skills.sur")
    ability = _modifier(_at(block, f"system.abilities.{_at(skill, 'ability') or 'wis'}.value"))
    trained = math.floor((_number(_at(skill, "value")) or 0) * proficiency)
    movement = _at(block, "system.attributes.movement")
    return {
        "hp": _whole(_at(block, "system.attributes.hp.max", "system.attributes.hp.value")),
        "ac": _foundry_ac(block),
        "survival": ability + trained + (_whole(_at(skill, "bonuses.check")) or 0),
        **_speeds(_at(movement, "speeds") or movement, _at(movement, "units")),
    }


def _foundry_ac(block: Mapping[str, Any]) -> int | None:
    """Foundry keeps a figure only for flat or natural armour, and works out the rest."""
    method, flat = (
        _at(block, "system.attributes.ac.calc"),
        _whole(_at(block, "system.attributes.ac.flat")),
    )
    dexterity = _modifier(_at(block, "system.abilities.dex.value"))
    body, shield = 10 + dexterity, 0
    for item in _items(block, "equipment"):
        value, weight = _whole(_at(item, "system.armor.value")), _at(item, "system.type.value")
        if value and _at(item, "system.equipped"):
            most = _whole(_at(item, "system.armor.dex"))
            if weight == "shield":
                shield = value
            elif weight in ("light", "medium", "heavy"):
                bonus = dexterity if most is None else min(dexterity, most)
                body = value + (0 if weight == "heavy" else bonus)
    if method == "natural" and flat:
        return flat + shield
    return body + shield if method == "default" else flat
