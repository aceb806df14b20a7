"""Keeping to the course, getting lost, and finding the way again."""

from hexjourney._model.dice.rolls import Roll, can_succeed
from hexjourney._play.day.drift import go_astray
from hexjourney._play.day.heading import head_on
from hexjourney._play.day.today import Today
from hexjourney._play.events import GotLost, Navigated, Skipped
from hexjourney._play.expedition.profile import Country, Leg
from hexjourney._play.house_rules.moments import consult
from hexjourney._play.house_rules.questions import adjusted, graded, leader_passes

_ON_A_ROAD = Skipped("navigation", "road")
_GUIDED = Skipped("navigation", "guided")
_BY_THE_CARDS = Skipped("navigation", "cards")


def consult_navigators(today: Today) -> None:
    """One success that stands ends being lost and sets the day's course. Each is a card move."""
    if not (today.going.tasks and today.moving):
        return
    if navigators := today.set_out().footing.country.navigators:
        moves = max(0, sum(graded(today, roll) for roll in navigators))
        today.table.log(Navigated(moves))
        today.moves = moves
        if moves and today.lost:
            today.guided = True
            find_way(today)


def sets_course(today: Today) -> bool:
    """Whether the party can start on its next step now."""
    leg = today.set_out()
    if not _keeps_course(today, leg):
        _get_lost(today, leg.footing.country)
        return False
    if not today.lost:
        return True
    astray = today.belief is not None and not today.true_checks
    find_way(today)
    # A check that was passed stands for the way back from a drift, but not for a new heading.
    return today.checked or not astray


def _keeps_course(today: Today, leg: Leg) -> bool:
    """A check is due at the day's first off-road step, and at each into new terrain."""
    if leg.road:
        if leg.new_terrain or not today.clock:
            today.table.log(_ON_A_ROAD)
        return True
    if today.checked and not leg.new_terrain:
        return True
    guided, today.guided, today.checked = today.guided, False, True
    if guided or today.going.cards:
        today.table.log(_GUIDED if guided else _BY_THE_CARDS)
        return True
    return leader_passes(today, leg.footing.country.navigation, True)


def find_way(today: Today) -> None:
    """Explorers who learn that they have drifted drop their route, and choose again."""
    astray = today.belief is not None
    today.get_bearings()
    if astray and today.exploring:
        today.checked = False
        head_on(today, afresh=True)


def _get_lost(today: Today, country: Country) -> None:
    today.moving = False
    today.days_lost += 1
    if not country.navigation.within_reach:
        _stick_if_hopeless(today, country)
    if today.setback:
        gained, today.done, today.footing = today.setback
        today.step -= gained
    today.lost = True
    event = GotLost(today.watch, today.hex)
    today.table.log(event)
    drift = consult(today, "lost") if today.house.lost else None
    if (drift or today.table.asks) and not today.collapsed:
        go_astray(today, event, drift)


def _stick_if_hopeless(today: Today, country: Country) -> None:
    """A party is stuck only if nobody's roll can succeed, plain or as house rules have it."""
    check = country.navigation.asked
    for plain in (check, *country.navigators):
        roll = adjusted(today, plain, True)
        if can_succeed(plain) or (can_succeed(roll) if isinstance(roll, Roll) else roll.success):
            return
    route, step = today.believed_step()
    today.stuck = True
    today.reason = (
        f"The way into {route.hexes[step + 1].at} has Navigation DC {check.dc}, and the leader "
        f"can roll {check.sides + check.modifier} at most. Change the route or the leader."
    )
