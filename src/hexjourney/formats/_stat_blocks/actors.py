"""Foundry's creatures, whose files leave most figures to be worked out."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from hexjourney._model.party.units import Stats
from hexjourney.formats._files.parsed import at, integer, listed, number
from hexjourney.formats._stat_blocks.terms import ABILITIES, SKILLS, in_feet, modifier

_SUM = re.compile(r"[\s+-]{0,9}\d{1,9}(\s?[+-][\s+]{0,3}\d{1,9}){0,9}\s*", re.ASCII)
# Effects that add, raise and replace, by their mode's number or name.
_MODES = {"2": "add", "4": "upgrade", "5": "override"}
_USUAL_WALK = 30


def _figure(value: object) -> Fraction | None:
    """A number, or a formula that only adds some."""
    if not isinstance(value, str):
        return number(value)
    if _SUM.fullmatch(value):
        return Fraction(sum(map(int, re.findall(r"-?\d+", value.replace(" ", "")))))
    return number(value) if re.fullmatch(r"\d+\.\d+", value) else None


class Actor:
    def __init__(self, block: Mapping[str, Any]) -> None:
        self.block = block
        self.level = sum(integer(at(it, "system.levels")) or 0 for it in self._items("class"))
        self._changes: dict[str, list[tuple[str, Fraction]]] = defaultdict(list)
        for effect in self._effects():
            for change in listed(at(effect, "changes", "system.changes")):
                mode = str(at(change, "mode", "type"))
                if (value := _figure(at(change, "value"))) is not None:
                    path = str(at(change, "key")).replace("movement.speeds.", "movement.")
                    self._changes[path].append((_MODES.get(mode, mode), value))

    def _items(self, kind: str) -> list[Any]:
        return [item for item in listed(self.block.get("items")) if at(item, "type") == kind]

    def _effects(self) -> Iterator[Any]:
        """The lasting effects that are in force, from the actor and from what it has in use."""
        effects = [*listed(self.block.get("effects"))]
        copied = {str(at(effect, "origin")).rpartition(".")[2] for effect in effects}
        for item in listed(self.block.get("items")):
            unattuned = at(item, "system.attunement") in ("required", 1)
            idle = at(item, "system.equipped") is False or (
                unattuned and not at(item, "system.attuned")
            )
            # Older versions copied an item's effects on to the actor.
            if not idle and str(at(item, "_id") or "") not in copied:
                effects += [it for it in listed(at(item, "effects")) if at(it, "transfer")]
        for effect in effects:
            brief = any(at(effect, f"duration.{it}") for it in ("seconds", "rounds", "turns"))
            if not (at(effect, "disabled") or brief):
                yield effect

    def _changed(self, path: str, value: Fraction) -> Fraction:
        # Foundry adds before it raises or replaces.
        for mode, by in sorted(self._changes.get(path, ()), key=lambda it: it[0] != "add"):
            value = {"add": value + by, "upgrade": max(value, by), "override": by}.get(mode, value)
        return value

    def _get(self, path: str, blank: int = 0) -> Fraction:
        path = f"system.{path}"
        return self._changed(path, _figure(at(self.block, path)) or Fraction(blank))

    def _ability(self, short: str) -> int:
        return modifier(self._get(f"abilities.{short}.value", 10))

    def stats(self, cr: Fraction | None) -> Stats:
        walk, fly, swim = map(self._speed, ("walk", "fly", "swim"))
        proficiency = 2 + (max(math.ceil(self.level or cr or 0), 1) - 1) // 4
        return {
            "hp": self._hp(),
            "ac": self._ac(),
            "walk": walk or (_USUAL_WALK if cr is None else 0),
            "fly": fly,
            "swim": swim,
            "modifiers": dict(self._modifiers(proficiency)),
        }

    def _speed(self, way: str) -> int:
        """The actor's own speed, or where that is blank, its race's."""
        own = at(self.block, "system.attributes.movement")
        sources = [own, *(at(race, "system.movement") for race in self._items("race")[:1])]
        speeds = ((_figure(at(it, f"speeds.{way}", way)), it) for it in sources)
        speed, source = next((it for it in speeds if it[0]), (None, own))
        speed = self._changed(f"system.attributes.movement.{way}", speed or Fraction(0))
        return max(round(in_feet(speed, at(source, "units") or at(own, "units"))), 0)

    def _modifiers(self, proficiency: int) -> Iterator[tuple[str, int]]:
        def given(short: object) -> bool:
            return at(self.block, f"system.abilities.{short}") is not None

        for ability in ABILITIES:
            if given(short := ability[:3]):
                trained = self._get(f"abilities.{short}.proficient") * proficiency
                bonuses = (f"abilities.{short}.bonuses.save", "bonuses.abilities.save")
                yield ability, self._ability(short) + int(trained + sum(map(self._get, bonuses)))
        untrained = Fraction(1, 2) * bool(at(self.block, "flags.dnd5e.jackOfAllTrades"))
        for skill, (key, usual) in SKILLS.items():
            short = str(at(self.block, f"system.skills.{key}.ability") or usual[:3])
            if given(short) or at(self.block, f"system.skills.{key}"):
                trained = (self._get(f"skills.{key}.value") or untrained) * proficiency
                bonus = sum(
                    map(
                        self._get,
                        (f"skills.{key}.bonuses.check", f"abilities.{short}.bonuses.check"),
                    )
                ) + sum(self._get(f"bonuses.abilities.{it}") for it in ("check", "skill"))
                yield skill, self._ability(short) + math.floor(trained + bonus)

    def _hp(self) -> int | None:
        """The maximum. A character's is blank unless overruled, and comes from its classes."""
        if most := integer(at(self.block, "system.attributes.hp.max")):
            return most
        rolls = [
            roll for i, it in enumerate(self._items("class")) for roll in self._hit_dice(it, i)
        ]
        if not rolls:
            return None
        each, once = (self._get(f"attributes.hp.bonuses.{it}") for it in ("level", "overall"))
        constitution = self._ability("con")
        return int(sum(max(roll + constitution, 1) for roll in rolls) + each * self.level + once)

    def _hit_dice(self, item: Any, position: int) -> list[int]:
        """What a class's hit die gave at each level. Where none is recorded, the fixed value."""
        die = integer(str(at(item, "system.hd.denomination", "system.hitDice")).lstrip("d")) or 0
        advancements = listed(at(item, "system.advancement"))
        taken = next(
            (at(it, "value") for it in advancements if at(it, "type") == "HitPoints"), None
        )
        original = at(self.block, "system.details.originalClass")
        first = at(item, "_id") == original if original else not position
        rolls = []
        for level in range(1, min(integer(at(item, "system.levels")) or 0, 100) + 1):
            said = at(taken, str(level)) or ("max" if first and level == 1 else "avg")
            rolls.append(integer(said) or (die if said == "max" else die // 2 + 1))
        return rolls if die else []

    def _ac(self) -> int | None:
        """Foundry keeps a figure only for flat or natural armour, and works out the rest."""
        method = at(self.block, "system.attributes.ac.calc")
        flat, dexterity = integer(at(self.block, "system.attributes.ac.flat")), self._ability("dex")
        body, shield = 10 + dexterity, 0
        for item in self._items("equipment"):
            value, weight = integer(at(item, "system.armor.value")), at(item, "system.type.value")
            if value and at(item, "system.equipped"):
                most = integer(at(item, "system.armor.dex"))
                if weight == "shield":
                    shield = value
                elif weight in ("light", "medium", "heavy"):
                    bonus = dexterity if most is None else min(dexterity, most)
                    body = value + (0 if weight == "heavy" else bonus)
        if method == "natural" and flat:
            return flat + shield
        return body + shield if method == "default" else flat
