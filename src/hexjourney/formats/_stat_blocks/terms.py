"""What every source of stat blocks has in common."""

from collections.abc import Mapping
from fractions import Fraction

from hexjourney._model.checks import listing, show
from hexjourney._model.errors import FormatError
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.parsed import at

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# Each skill's key in Foundry, and its ability.
SKILLS = {
    "acrobatics": ("acr", "dexterity"),
    "animal handling": ("ani", "wisdom"),
    "arcana": ("arc", "intelligence"),
    "athletics": ("ath", "strength"),
    "deception": ("dec", "charisma"),
    "history": ("his", "intelligence"),
    "insight": ("ins", "wisdom"),
    "intimidation": ("itm", "charisma"),
    "investigation": ("inv", "intelligence"),
    "medicine": ("med", "wisdom"),
    "nature": ("nat", "intelligence"),
    "perception": ("prc", "wisdom"),
    "performance": ("prf", "charisma"),
    "persuasion": ("per", "charisma"),
    "religion": ("rel", "intelligence"),
    "sleight of hand": ("slt", "dexterity"),
    "stealth": ("ste", "dexterity"),
    "survival": ("sur", "wisdom"),
}


def modifier(score: Fraction | int) -> int:
    return (score - 10) // 2


def in_feet(length: Fraction | None, units: object) -> Fraction:
    """The books take 1.5 m for 5 feet."""
    return (length or Fraction(0)) * (Fraction(10, 3) if units in ("m", "meters", "metres") else 1)


def name_of(block: object) -> str:
    if isinstance(block, str | bytes):
        raise FormatError(
            "A stat block must be parsed JSON, and this is text. Use json.loads first."
        )
    if isinstance(block, list) or at(block, "results") is not None:
        raise FormatError("This looks like a list of stat blocks. Pass one of them at a time.")
    name = at(block, "name")
    if not isinstance(name, str) or not tidy(name):
        found = (
            f"the keys {listing(map(show, block), 6)}"
            if isinstance(block, Mapping)
            else show(block)
        )
        raise FormatError(f"A stat block needs a name, and this has {found}. Check the file.")
    return tidy(name)
