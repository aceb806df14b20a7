"""Rules with their switches flipped, and marks for house rules."""

from fractions import Fraction
from typing import Any

from attrs import fields
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from hexjourney._model.effect import Mark
from hexjourney._model.rules import STANDARD, Rules
from hexjourney.strategies._given import rarely, take

_NUMBERS: dict[str, SearchStrategy[Any]] = {
    "encounter_threshold": st.integers(10, 21),
    "watches": st.sampled_from([6, 4, 3, 8]),
    "collapse_level": st.integers(2, 10) | st.none(),
    "creature_hours": st.integers(6, 12),
    "foot_hexes": st.sampled_from([2, 3, Fraction(3, 2)]),
    "hex_miles": st.sampled_from([12, 6, 24]),
    "difficult_factor": st.sampled_from([1, Fraction(1, 2)]),
    "cr_by_level": st.just({level: Fraction(level, 2) for level in range(101)}),
    "at_zero_hp": st.just("dead"),
    "sight": st.integers(0, 2),
    "explorer_sight": st.sampled_from([1, 0, 2]),
}


@st.composite
def rules(draw: DrawFn, /, **fixed: Any) -> Rules:
    """Generate rules with random switches and some changed numbers.

    Pass any field of `Rules` as a keyword to fix or narrow it.
    """
    choices = {f.name: st.just(not f.default) for f in fields(Rules) if f.type is bool} | _NUMBERS
    changed = draw(st.lists(st.sampled_from(list(choices)), unique=True, max_size=6))
    house: dict[str, Any] = {name: draw(choices[name]) for name in changed}
    house.update({name: take(draw, it, st.none()) for name, it in fixed.items()})
    if "watch_names" not in fixed and changed and rarely(draw):
        house["watch_names"] = [
            f"bell {n + 1}" for n in range(house.get("watches", STANDARD.watches))
        ]
    die = house.get("encounter_die", STANDARD.encounter_die)
    if "encounter_threshold" not in fixed and die < STANDARD.encounter_threshold:
        house["encounter_threshold"] = die - draw(st.integers(0, die // 2))
    return Rules(**house)


def marks(*, max_size: int = 3) -> SearchStrategy[dict[str, Mark]]:
    """Generate marks of every kind, under names that no ready-made house rule reads."""
    values = st.booleans() | st.integers(-9, 99) | st.sampled_from(["", "ill", "fair"])
    return st.dictionaries(st.sampled_from(["omen", "curse", "luck"]), values, max_size=max_size)
