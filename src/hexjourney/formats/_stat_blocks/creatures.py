"""Units from the JSON of 5e-bits, Open5e and Foundry's dnd5e system."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from hexjourney._model.checks import Number, amount, one_of
from hexjourney._model.errors import FormatError
from hexjourney._model.party.units import Role, Stats, Unit
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.parsed import at, integer, listed, number
from hexjourney.formats._stat_blocks.actors import Actor
from hexjourney.formats._stat_blocks.terms import ABILITIES, SKILLS, in_feet, modifier, name_of

_ABILITY_BY_SHORT = {ability[:3]: ability for ability in ABILITIES}


def read_unit(
    block: Mapping[str, Any], role: Role, *, count: int = 1, cr: Number | None = None
) -> Unit:
    """Read one creature's parsed JSON, from 5e-bits, Open5e v1 or v2, or a Foundry actor.

    >>> from hexjourney import formats
    >>> mule = formats.read_unit({"name": "Mule", "cr": 0.125, "constitution": 13}, "pack_animal")
    >>> mule.modifier("constitution")
    1

    Args:
        block: The stat block.
        role: `"npc"`, `"mount"`, `"pack_animal"` or `"beast"`, or `"pc"` for a Foundry character.
        count: How many there are.
        cr: The challenge rating, for a creature that has none or to overrule it.

    Returns:
        The unit. Its `.notes` name each formula in a Foundry actor that was not worked out.

    Raises:
        FormatError: It is not one creature, or it lacks the CR or levels that the role needs.
    """
    name = name_of(block)
    if block.get("type") == "vehicle":
        raise FormatError(f"{name} is a vehicle. Use read_vehicle.")
    actor = Actor(block)
    keys = ("system.details.cr", "challenge_rating", "challenge_rating_decimal", "cr")
    if one_of(role, "role", Role) != "pc":
        cr = at(block, *keys) if cr is None else cr
    elif cr is not None:
        raise FormatError(f"{name} is read as a PC, which has levels and no CR. Leave out cr=.")
    elif not actor.level:
        raise FormatError(
            f"{name} has no class levels, so it cannot be read as 'pc'. Use that role only for a "
            "Foundry character, and 'npc' for other people."
        )
    if role != "pc" and cr is None:
        raise FormatError(
            f"{name} has no challenge rating, which the role {role!r} needs. Pass one, as in "
            "cr='1/4'. For a Foundry character, use the role 'pc'."
        )
    rating = None if cr is None else amount(cr, f"The CR of {name}")
    stats = actor.stats(rating) if isinstance(block.get("system"), Mapping) else _stats(block)
    modifiers = dict(stats["modifiers"])
    stats |= {"survival": modifiers.pop("survival", 0), "modifiers": modifiers}
    level = actor.level if role == "pc" else None
    return Unit(name, role, level, rating, count, notes=tuple(actor.figures.notes), **stats)


def _stats(block: Mapping[str, Any]) -> Stats:
    armour = block.get("armor_class")
    walk, fly, swim = (
        round(in_feet(number(at(block, f"speed.{way}")), at(block, "speed.unit")))
        for way in ("walk", "fly", "swim")
    )
    scores = {name: integer(at(block, name, f"ability_scores.{name}")) for name in ABILITIES}
    modifiers = {name: modifier(score) for name, score in scores.items() if score}
    modifiers |= {name: modifiers[by] for name, (_, by) in SKILLS.items() if by in modifiers}
    for said, bonus in _bonuses(block):
        name = tidy(re.sub(r"^(skill|saving.throw).|[-_]", " ", str(said).lower()))
        if name and (value := integer(bonus)) is not None:
            modifiers[_ABILITY_BY_SHORT.get(name, name)] = value
    return {
        "hp": integer(block.get("hit_points")),
        "ac": integer(at(armour[0], "value") if isinstance(armour, list) and armour else armour),
        "walk": walk,
        "fly": fly,
        "swim": swim,
        "modifiers": modifiers,
    }


def _bonuses(block: Mapping[str, Any]) -> Iterator[tuple[object, object]]:
    """The saves and skills that a block lists, by whatever it calls them."""
    for ability in ABILITIES:
        yield ability, block.get(f"{ability}_save")
    for key in ("saving_throws", "skill_bonuses", "skills"):
        if isinstance(block.get(key), Mapping):
            yield from block[key].items()
    for entry in listed(block.get("proficiencies")):
        yield at(entry, "proficiency.index") or "", at(entry, "value")
