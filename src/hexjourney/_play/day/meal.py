"""The meal: finding the day's food, and what comes of eating it or going without."""

from itertools import repeat

from hexjourney._play.day.conditions import Condition
from hexjourney._play.day.today import Today
from hexjourney._play.events import AteRations, Exhaustion, Food, Meal, Skipped, WentHungry
from hexjourney._play.expedition.profile import TerrainChecks
from hexjourney._play.house_rules.questions import each_passes, leader_passes

_PROVISIONED = Skipped("forage", "provisioned")
_FED_BY_FORAGERS = Skipped("forage", "foragers")
_TOO_MANY = Skipped("forage", "too_many")


def take_meal(today: Today) -> None:
    journey, food = today.journey, _find_food(today)
    # In a game with no foraging, a party with no stock was never looking for food.
    if today.in_full and (food != "none" or today.rules.foraging):
        today.log(Meal(food, journey.stock))
    if food == "none" or journey.tired:
        _eat(today, found=food != "none")
    if today.progress.lingering and not today.quirks.lingers_late:
        today.progress.lingering = ()


def _find_food(today: Today) -> Food:
    """Foragers come first, then the stock, and then the leader's Survival."""
    profile, foraging = today.journey.profile, today.rules.foraging
    if profile.hunters and not today.resting:
        successes = sum(each_passes(today, _checks(today).foragers, of_step=today.moving))
        if successes >= today.rules.foragers_needed:
            today.log(_FED_BY_FORAGERS)
            return "foragers"
    if today.journey.eat_from_stock():
        if foraging:
            today.log(_PROVISIONED)
        return "provisions"
    today.tally.ran_out = True
    if not foraging:
        return "none"
    if not profile.small_team:
        today.log(_TOO_MANY)
        return "none"
    return "land" if leader_passes(today, _checks(today).forage, of_step=today.moving) else "none"


def _checks(today: Today) -> TerrainChecks:
    """Foraging goes by the day's first step, or by the hex where a party stays put."""
    journey = today.journey
    where = (
        journey.reveal_step_ahead().surroundings
        if today.moving
        else journey.believed_surroundings()
    )
    return where.checks


def _eat(today: Today, found: bool) -> None:
    """A fed day removes a level of exhaustion, and a hungry one adds a level."""
    journey, progress, rules, after = today.journey, today.progress, today.rules, []
    recovery = rules.recovery_levels * progress.recover
    floors = (
        progress.lingering if progress.lingering and not today.quirks.lingers_late else repeat(0)
    )
    for unit, condition, floor in zip(
        journey.profile.party.units, journey.conditions, floors, strict=False
    ):
        before, rations, hp, counts = condition
        if found or rations:
            level = max(before - recovery, min(before, floor))
        else:
            level = rules._tired_by(before, rules.hunger_levels)
            today.tally.went_hungry = True
            progress.hungry += (unit.name,)
        if today.in_full:
            if rations and not found:
                today.log(AteRations(unit.name, rations - 1))
            if level != before:
                today.log(Exhaustion(unit.name, level, level - before))
            elif not (found or rations or today.quirks.unnamed_hunger):
                today.log(WentHungry(unit.name))
        after.append(Condition(level, rations if found else max(rations - 1, 0), hp, counts))
    journey.set_conditions(tuple(after))
    today.stop_if_collapsed()
