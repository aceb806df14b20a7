"""The meal: finding the day's food, and what comes of eating it or going without."""

from operator import attrgetter

from hexjourney._play.day.today import Today
from hexjourney._play.events import AteRations, Exhaustion, Food, Meal, Skipped
from hexjourney._play.expedition.profile import TerrainChecks
from hexjourney._play.house_rules.questions import leader_passes, passes

_exhaustion = attrgetter("exhaustion")
_PROVISIONED = Skipped("forage", "provisioned")
_FED_BY_FORAGERS = Skipped("forage", "foragers")
_TOO_MANY = Skipped("forage", "too_many")


def take_meal(today: Today) -> None:
    journey, food = today.journey, _find_food(today)
    if today.logging:
        today.log(Meal(food, journey.stock))
    if food == "none" or any(map(_exhaustion, journey.conditions)):
        _eat(today, found=food != "none")


def _find_food(today: Today) -> Food:
    """Foragers come first, then the stock, and then the leader's Survival."""
    profile = today.journey.profile
    if profile.hunters and not today.resting:
        successes = sum(passes(today, roll, today.moving) for roll in _checks(today).foragers)
        if successes >= today.rules.foragers_needed:
            today.log(_FED_BY_FORAGERS)
            return "foragers"
    if today.journey.eat_from_stock():
        today.log(_PROVISIONED)
        return "provisions"
    today.tally.ran_out = True
    if not profile.small_team:
        today.log(_TOO_MANY)
        return "none"
    return "land" if leader_passes(today, _checks(today).forage, today.moving) else "none"


def _checks(today: Today) -> TerrainChecks:
    """Foraging goes by the day's first step, or by the hex where a party stays put."""
    journey = today.journey
    where = journey.set_out().surroundings if today.moving else journey.believed_surroundings()
    return where.checks


def _eat(today: Today, found: bool) -> None:
    """A fed day removes a level of exhaustion, and a hungry one adds a level."""
    journey, rules, after = today.journey, today.rules, []
    for unit, condition in zip(journey.profile.party.units, journey.conditions, strict=True):
        before, rations = condition.exhaustion, condition.rations
        if found or rations:
            level = max(before - rules.recovery_levels * today.progress.recover, 0)
        else:
            level = max(before, min(before + rules.hunger_levels, rules.collapse_level))
            today.tally.went_hungry = True
        if rations and not found:
            rations -= 1
            today.log(AteRations(unit.name, rations))
        if level != before:
            today.log(Exhaustion(unit.name, level, level - before))
        after.append(condition._replace(exhaustion=level, rations=rations))
    journey.set_conditions(tuple(after))
    today.stop_if_collapsed()
