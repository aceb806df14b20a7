"""A watch on the move."""

from hexjourney._play.day.heading import head_on, needs_heading
from hexjourney._play.day.navigation import sets_course
from hexjourney._play.day.searching import explore
from hexjourney._play.day.today import Today, ratio
from hexjourney._play.events import Challenged, Moved
from hexjourney._play.house_rules.moments import consult
from hexjourney._play.house_rules.questions import speed


def march(today: Today) -> None:
    today.watch += 1
    today.began = today.clock
    if today.moving and today.clock < today.limit:
        if today.challenges:
            _meet_challenges(today)
        _walk(today)


def _meet_challenges(today: Today) -> None:
    """Each comes at the end of its hour, if the party travelled in that hour."""
    while today.challenges and not today.over:
        hour, card, kind = (first := today.challenges[0]).hour, first.card, first.kind
        if hour * today.going.hour_ticks > today.began + today.going.watch_ticks:
            return
        _walk(today, hour)
        if today.clock <= (hour - 1) * today.going.hour_ticks:
            return
        today.challenges = today.challenges[1:]
        today.challenged += 1
        today.table.log(Challenged(hour, card, kind, today.hex))


def _walk(today: Today, hour: int = 0) -> None:
    """Travel as long as the watch lasts, or until that hour. Unfinished progress carries over."""
    while today.moving:
        going = today.going
        until = today.began + going.watch_ticks
        if hour or today.limit < until:
            until = min(until, today.limit, (hour or 24) * going.hour_ticks)
        if (time := until - today.clock) <= 0:
            return
        faster, slower = speed(today) if today.house.pace else (1, 1)
        if faster and not today.underway:
            astray = today.belief
            if not sets_course(today):
                continue
            if astray and today.house.pace:
                faster, slower = speed(today)
        if not faster:
            today.limit -= time
            return

        today.looked = step = today.step
        leg, place = going.leg_of(today.route, step), today.route.hexes[step + 1]
        if not today.underway:
            today.underway, today.footing = True, leg.footing
            if going.explorers and today.table.real:
                explore(today, place)
        ahead = (leg.ticks - today.done) * slower
        crossed = ahead <= time * faster
        today.table.log(Moved(today.watch, place, crossed))
        if crossed:
            today.clock += ahead if faster == 1 else ratio(ahead, faster)
            _enter(today)
        else:
            today.clock, today.done = until, today.done + ratio(time * faster, slower)


def _enter(today: Today) -> None:
    today.step, today.done, today.underway = today.step + 1, 0, False
    if today.setback:
        today.setback = today.setback[0] + 1, *today.setback[1:]
    if today.step == len(today.route.ways) and not today.exploring:
        today.arrived, today.moving = True, False
    if today.house.enter:
        consult(today, "enter")
    if today.exploring and not today.over and needs_heading(today):
        head_on(today)
