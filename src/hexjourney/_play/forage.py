"""Dawn: finding the day's food, and what comes of eating it or not."""

from hexjourney._model.party.party import Party
from hexjourney._model.rules import Rules
from hexjourney._play.events import AteRations, Exhaustion, Food, Meal, Skipped
from hexjourney._play.legs import Country
from hexjourney._play.table import Table

Bellies = tuple[tuple[int, int], ...]
"""Each unit's exhaustion and own rations."""

_PROVISIONED = Skipped("forage", "provisioned")
_FED_BY_FORAGERS = Skipped("forage", "foragers")


def find_food(table: Table, country: Country, stocked: bool, rules: Rules) -> Food:
    if country.foragers:
        successes = sum(bool(table.check(roll)) for roll in country.foragers)
        if successes >= rules.foragers_needed:
            table.log(_FED_BY_FORAGERS)
            return "foragers"
    if stocked:
        table.log(_PROVISIONED)
        return "provisions"
    if isinstance(country.forage, Skipped):
        table.log(country.forage)
        return "land" if country.forage.reason == "passive" else "none"
    return "land" if table.check(country.forage) else "none"


def eat(
    table: Table, party: Party, food: Food, stock: int, bellies: Bellies, rules: Rules
) -> tuple[int, Bellies]:
    """The stock of provisions and the state of each unit, after the day's meal."""
    if food == "provisions":
        stock -= 1
    table.log(Meal(food, stock))
    if food != "none" and not max(bellies)[0]:
        return stock, bellies
    after = []
    for unit, (before, rations) in zip(party.units, bellies, strict=True):
        fed = food != "none" or rations > 0
        if fed and food == "none":
            rations -= 1
            table.log(AteRations(unit.name, rations))
        if fed:
            level = max(before - rules.recovery_levels, 0)
        else:
            level = max(before, min(before + rules.hunger_levels, rules.collapse_level))
        if level != before:
            table.log(Exhaustion(unit.name, level, level - before))
        after.append((level, rations))
    return stock, tuple(after)


def bellies_of(party: Party) -> Bellies:
    return tuple([(unit.exhaustion, unit.rations) for unit in party.units])


def has_collapsed(bellies: Bellies, rules: Rules) -> bool:
    return max(bellies)[0] >= rules.collapse_level
