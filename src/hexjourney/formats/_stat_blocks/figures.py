"""The numbers in a Foundry actor, after its formulas and its lasting effects."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.parsed import at, listed, number

_LONGEST_FORMULA = 200
_LARGEST = Fraction(10**9)
# A sign, and then a number or a reference such as @abilities.dex.mod.
_TERM = re.compile(r"([-+]*)(\d{1,9}(?:\.\d{1,9})?|@[a-zA-Z.]+)")
# Older versions number an effect's modes, and Foundry applies them in this order.
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_CHANGES: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "multiply": lambda value, by: value * by,
    "add": lambda value, by: value + by,
    "subtract": lambda value, by: value - by,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, by: by,
}


class Figures:
    """Paths are dotted, and start below `system`.

    Attributes:
        known: What each reference in a formula stands for, as far as that is worked out yet.
        notes: The formulas that could not be worked out.
    """

    def __init__(self, block: Mapping[str, Any]) -> None:
        self.block, self.notes = block, Notes()
        self.known: dict[str, Fraction | int] = {}
        self._reported: set[tuple[str, str]] = set()
        self._changes: dict[str, list[tuple[str, object]]] = defaultdict(list)
        for effect in _effects(block):
            for change in listed(at(effect, "changes", "system.changes")):
                mode = str(at(change, "mode", "type"))
                path = str(at(change, "key")).replace("movement.speeds.", "movement.")
                self._changes[path].append((_MODES.get(mode, mode), at(change, "value")))

    def get(self, path: str, blank: int = 0) -> Fraction:
        stored = self.worked_out(at(self.block, f"system.{path}"), path)
        return self.changed(path, Fraction(blank) if stored is None else stored)

    def word(self, path: str) -> str:
        """Text, such as the way to work out AC, which an effect can replace."""
        changes = self._changes[f"system.{path}"]
        said = [at(self.block, f"system.{path}"), *(it for m, it in changes if m == "override")]
        return str(said[-1] or "")

    def changed(self, path: str, value: Fraction) -> Fraction:
        changes = self._changes[f"system.{path}"]
        for mode, change in _CHANGES.items():
            for said in (said for its_mode, said in changes if its_mode == mode):
                if (by := self.worked_out(said, path)) is not None:
                    # Thousands of factors would otherwise make a number of endless length.
                    value = min(change(value, by), _LARGEST).limit_denominator(1000)
                    value = max(value, -_LARGEST)
        for said in (said for mode, said in changes if mode not in _CHANGES):
            self.report(path, said)
        return value

    def worked_out(self, said: object, path: str) -> Fraction | None:
        """A number, or a formula that only adds numbers and known references."""
        if not isinstance(said, str):
            return number(said)
        if not (formula := "".join(said.split())):
            return None
        terms = _TERM.findall(formula[:_LONGEST_FORMULA])
        values = [self.known.get(it) if it[0] == "@" else Fraction(it) for _, it in terms]
        if "".join(map("".join, terms)) != formula or None in values:
            self.report(path, said)
            return None
        signed = zip(terms, values, strict=True)
        return Fraction(sum((-1) ** sign.count("-") * (it or 0) for (sign, _), it in signed))

    def report(self, path: str, said: object) -> None:
        if (path, str(said)) not in self._reported:
            self._reported.add((path, str(said)))
            self.notes.add("Formulas that are not worked out are left out.", path, str(said))


def _effects(block: Mapping[str, Any]) -> Iterator[Any]:
    """The lasting effects that are in force, from the actor and from what it has in use."""
    effects = [*listed(block.get("effects"))]
    copied = {str(at(effect, "origin")).rpartition(".")[2] for effect in effects}
    for item in listed(block.get("items")):
        idle = at(item, "system.equipped") is False or lacks_attunement(item)
        # Older versions copied an item's effects on to the actor.
        if not idle and str(at(item, "_id") or "") not in copied:
            effects += [it for it in listed(at(item, "effects")) if at(it, "transfer")]
    for effect in effects:
        brief = any(at(effect, f"duration.{it}") for it in ("seconds", "rounds", "turns"))
        if not (at(effect, "disabled") or brief):
            yield effect


def lacks_attunement(item: Any) -> bool:
    return at(item, "system.attunement") in ("required", 1) and not at(item, "system.attuned")
