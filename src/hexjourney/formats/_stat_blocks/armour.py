"""A Foundry creature's armour class, of which its file keeps only the makings."""

from fractions import Fraction
from typing import Any

from hexjourney.formats._files.parsed import at, integer, listed
from hexjourney.formats._stat_blocks.figures import Figures, lacks_attunement

_UNARMOURED = "10 + @abilities.dex.mod"
_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "natural": "@attributes.ac.flat",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": f"{_UNARMOURED} + @abilities.wis.mod",
    "unarmoredBarb": f"{_UNARMOURED} + @abilities.con.mod",
    "unarmoredBard": f"{_UNARMOURED} + @abilities.cha.mod",
}
_WEIGHTS = ("light", "medium", "heavy", "natural")


def armour_class(figures: Figures, equipment: list[Any]) -> int | None:
    """`None` if the file does not say how to work it out, or gives a formula that is too hard."""
    method, flat = figures.word("attributes.ac.calc"), figures.get("attributes.ac.flat")
    if fixed := figures.get("attributes.ac.override"):
        return int(fixed)
    if several := at(figures.block, "system.attributes.ac.calcs"):
        figures.report("attributes.ac.calcs", ", ".join(map(str, listed(several))))
    if method in ("", "flat"):
        return int(flat) or None
    worn = [it for it in equipment if at(it, "system.equipped")]
    body = next((it for it in worn if _weight(it) in _WEIGHTS), None)
    shield = next((it for it in worn if _weight(it) == "shield"), None)
    dexterity, most = figures.known["@abilities.dex.mod"], integer(at(body, "system.armor.dex"))
    capped = dexterity if most is None else min(dexterity, most)
    figures.known |= {
        "@attributes.ac.flat": flat,
        "@attributes.ac.armor": _worth(body, figures) or 10,
        "@attributes.ac.dex": 0 if _weight(body) == "heavy" else capped,
    }
    custom = figures.word("attributes.ac.formula") if method == "custom" else ""
    base = figures.worked_out(custom or _FORMULAS.get(method, method), "attributes.ac")
    if not base:
        return None
    total = base + _worth(shield, figures) + figures.get("attributes.ac.bonus")
    return int(max(total, figures.get("attributes.ac.min"), Fraction(0)))


def _weight(item: Any) -> object:
    return at(item, "system.type.value", "system.armor.type")


def _worth(item: Any, figures: Figures) -> Fraction:
    magic = None if lacks_attunement(item) else at(item, "system.armor.magicalBonus")
    parts = (figures.worked_out(it, "armor") for it in (at(item, "system.armor.value"), magic))
    return sum(filter(None, parts), Fraction(0))
