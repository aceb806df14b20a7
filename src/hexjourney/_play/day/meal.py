"""The meal: finding the day's food, and what comes of eating it or not."""

from hexjourney._play.day.today import BELLIES, Today
from hexjourney._play.events import AteRations, Exhaustion, Food, Meal, Skipped
from hexjourney._play.expedition.profile import Country
from hexjourney._play.house_rules.questions import leader_passes, passes

_PROVISIONED = Skipped("forage", "provisioned")
_FED_BY_FORAGERS = Skipped("forage", "foragers")
_TOO_MANY = Skipped("forage", "too_many")


def take_meal(today: Today) -> None:
    food = _find_food(today)
    if food == "provisions":
        today.stock -= 1
    elif food != "foragers":
        today.ran_out = True
    today.table.log(Meal(food, today.stock))
    today.read |= BELLIES
    if food == "none" or max(today.bellies)[0]:
        _eat(today, found=food != "none")


def _find_food(today: Today) -> Food:
    if today.going.hunters and not today.resting:
        successes = sum(passes(today, roll, today.moving) for roll in _country(today).foragers)
        if successes >= today.rules.foragers_needed:
            today.table.log(_FED_BY_FORAGERS)
            return "foragers"
    if today.has_food(1):
        today.table.log(_PROVISIONED)
        return "provisions"
    if not today.going.small_team:
        today.table.log(_TOO_MANY)
        return "none"
    return "land" if leader_passes(today, _country(today).forage, today.moving) else "none"


def _country(today: Today) -> Country:
    """Foraging goes by the day's first step, or by the hex where a party stays put."""
    return (today.set_out().footing if today.moving else today.believed_place()[2]).country


def _eat(today: Today, found: bool) -> None:
    """A fed day removes a level of exhaustion, and a hungry one adds a level."""
    rules, log, after = today.rules, today.table.log, []
    for unit, (before, rations) in zip(today.going.party.units, today.bellies, strict=True):
        if found or rations:
            level = max(before - rules.recovery_levels * today.recover, 0)
        else:
            level = max(before, min(before + rules.hunger_levels, rules.collapse_level))
            today.hungry = True
        if rations and not found:
            rations -= 1
            log(AteRations(unit.name, rations))
        if level != before:
            log(Exhaustion(unit.name, level, level - before))
        after.append((level, rations))
    today.feed(tuple(after))
    today.stop_if_collapsed()
