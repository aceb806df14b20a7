"""Foundry's creatures, whose files leave most figures to be worked out."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from hexjourney._model.party.units import Stats
from hexjourney.formats._files.parsed import at, integer, listed
from hexjourney.formats._stat_blocks.armour import armour_class
from hexjourney.formats._stat_blocks.figures import Figures
from hexjourney.formats._stat_blocks.terms import ABILITIES, SKILLS, in_feet, modifier

_USUAL_WALK = 30


class Actor:
    def __init__(self, block: Mapping[str, Any]) -> None:
        self.block, self.figures = block, Figures(block)
        self.level = sum(integer(at(it, "system.levels")) or 0 for it in self._items("class"))
        self._get = self.figures.get

    def _items(self, kind: str) -> list[Any]:
        return [item for item in listed(self.block.get("items")) if at(item, "type") == kind]

    def _ability(self, short: str) -> int:
        return modifier(self._get(f"abilities.{short}.value", 10) or 10)

    def stats(self, cr: Fraction | None) -> Stats:
        proficiency = 2 + (max(math.ceil(self.level or cr or 0), 1) - 1) // 4
        known = self.figures.known
        known |= {f"@abilities.{it[:3]}.mod": self._ability(it[:3]) for it in ABILITIES}
        known |= {"@prof": proficiency, "@attributes.prof": proficiency}
        usual = _USUAL_WALK if cr is None or self.block.get("type") == "character" else 0
        walk, fly, swim = self._speed("walk", usual), self._speed("fly"), self._speed("swim")
        return {
            "hp": self._hp(),
            "ac": armour_class(self.figures, self._items("equipment")),
            "walk": walk,
            "fly": fly,
            "swim": swim,
            "modifiers": dict(self._modifiers(proficiency)),
        }

    def _speed(self, way: str, usual: int = 0) -> int:
        """The actor's own speed, or where that is blank, its race's. `usual` is in feet."""
        figures, path = self.figures, f"attributes.movement.{way}"
        own = at(self.block, "system.attributes.movement")
        sources = [own, *(at(race, "system.movement") for race in self._items("race")[:1])]
        speeds = ((figures.worked_out(at(it, f"speeds.{way}", way), path), it) for it in sources)
        speed, source = next((it for it in speeds if it[0]), (None, own))
        foot = 1 / in_feet(Fraction(1), at(source, "units") or at(own, "units"))
        speed = figures.changed(path, speed or usual * foot)
        if way == "walk":
            for name in ("walk", "speed", "speeds.walk"):
                figures.known[f"@attributes.movement.{name}"] = speed
        # The bonus is for every speed that the creature has, and gives it no new one.
        if speed > 0:
            speed += self._get("attributes.movement.bonus")
        return max(round(speed * self._get("attributes.movement.multiplier", 1) / foot), 0)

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
