"""Keeping to the course, getting lost, and finding the way again."""

from hexjourney._model.dice.rolls import Roll, can_succeed
from hexjourney._model.world.route import cut
from hexjourney._play.day.drift import go_astray
from hexjourney._play.day.entering import enter_hex
from hexjourney._play.day.heading import ask_heading, get_bearings, turn_back
from hexjourney._play.day.progress import Setback
from hexjourney._play.day.rejoining import owe_rest_of_step, rejoin_route
from hexjourney._play.day.today import Today
from hexjourney._play.events import GotLost, Navigated, Skipped
from hexjourney._play.expedition.profile import Leg, TerrainChecks
from hexjourney._play.house_rules.moments import consult
from hexjourney._play.house_rules.questions import adjusted, each_grade, leader_passes

_ON_A_ROAD = Skipped("navigation", "road")
_GUIDED = Skipped("navigation", "guided")
_BY_THE_CARDS = Skipped("navigation", "cards")


def consult_navigators(today: Today) -> None:
    """Each success that stands is a card move, and one is enough to end being lost."""
    journey = today.journey
    if not (journey.profile.tasks and today.moving):
        return
    if navigators := journey.reveal_step_ahead().surroundings.checks.navigators:
        moves = max(0, sum(each_grade(today, navigators)))
        today.log(Navigated(moves))
        if journey.profile.cards:
            today.progress.moves = moves
        if moves and journey.lost:
            today.progress.guided = True
            find_way(today)


def set_course(today: Today) -> Leg | None:
    """Make any navigation check that is due, and give the step if the party starts on it.

    `None` means that things have changed, and the caller must look again. The way was barred, or
    the party got lost, or it found its way after a drift and now has a different step to take.
    """
    journey = today.journey
    leg = journey.reveal_step_ahead()
    if leg.obstacle and today.resolver.mishaps and (barrier := journey.barrier_ahead()):
        turn_back(today, barrier)
        return None
    if today.rules.navigation and not _keeps_course(today, leg):
        get_lost(today, leg.surroundings.checks)
        return None
    if not journey.lost:
        return leg
    drifted = journey.belief is not None and not today.quirks.true_checks
    find_way(today)
    # After a drift the next step is another one. A check just passed stands for it too.
    today.progress.check_stands = drifted and today.progress.navigated
    return None if drifted else journey.leg_ahead()


def _keeps_course(today: Today, leg: Leg) -> bool:
    """Make the check that is due at the day's first off-road step, and at each into new terrain.

    It is waived if one that was just passed stands for it, if the navigators have found the way
    today, or if cards are dealt in its place.
    """
    progress = today.progress
    if progress.check_stands:
        progress.check_stands = False
        return True
    if leg.road:
        if leg.new_terrain or not progress.marched:
            today.log(_ON_A_ROAD)
        return True
    if progress.navigated and not leg.new_terrain:
        return True
    guided, progress.guided, progress.navigated = progress.guided, False, True
    if guided or today.journey.profile.cards:
        today.log(_GUIDED if guided else _BY_THE_CARDS)
        return True
    return leader_passes(today, leg.surroundings.checks.navigation, of_step=True)


def find_way(today: Today) -> None:
    """After a drift, the party goes on from where it stands. Explorers choose a new heading."""
    journey, progress, belief = today.journey, today.progress, today.journey.belief
    get_bearings(today)
    if belief is None:
        return
    if journey.exploring:
        progress.navigated = False
        journey.route = cut(journey.route, journey.here)
    if today.quirks.retraces_drifts:
        if journey.exploring:
            ask_heading(today)
        return
    if not journey.exploring:
        rejoin_route(today, belief)
    owes_time = owe_rest_of_step(journey, belief)
    if progress.setback:
        progress.setback = Setback(0, journey.ticks_into_step, journey.surroundings)
    if not owes_time:
        enter_hex(today, journey.step == journey.route.steps)
    elif journey.exploring:
        # What is left of the old step needs no second check.
        progress.underway = True
        ask_heading(today)


def get_lost(today: Today, failed: TerrainChecks | None = None) -> None:
    """The party gets lost, by failing the navigation check of some terrain or by a house rule."""
    progress, journey = today.progress, today.journey
    progress.report("gets lost")
    today.tally.days_lost += 1
    if failed and not failed.navigation.within_reach:
        _stick_if_hopeless(today, failed)
    if progress.setback:
        journey.go_back(progress.setback)
    journey.lost = True
    if today.in_full:
        today.log(GotLost(progress.watch or 1, journey.hex))
    drift = consult(today, "lost") if today.house.lost else None
    if (drift or today.resolver.asks) and not journey.collapsed:
        go_astray(today, drift)


def _stick_if_hopeless(today: Today, checks: TerrainChecks) -> None:
    """A party is stuck only if nobody's roll can succeed, plain or as house rules have it."""
    check = checks.navigation.asked
    for plain in (check, *checks.navigators):
        roll = adjusted(today, plain, of_step=True)
        if can_succeed(plain) or (can_succeed(roll) if isinstance(roll, Roll) else roll.success):
            return
    today.progress.report("sticks")
    if today.in_full:
        today.progress.reason = (
            f"The way into {today.journey.hex_ahead.at} has Navigation DC {check.dc}, and the "
            f"leader can roll {check.sides + check.modifier} at most. "
            "Change the route or the leader."
        )
