"""The travelling part of a watch."""

from hexjourney._play.day.activity import MOVING
from hexjourney._play.day.heading import head_on, needs_heading
from hexjourney._play.day.navigation import sets_course
from hexjourney._play.day.progress import ratio
from hexjourney._play.day.searching import explore
from hexjourney._play.day.today import Today
from hexjourney._play.events import Challenged, Moved
from hexjourney._play.house_rules.moments import consult
from hexjourney._play.house_rules.questions import speed


def march(today: Today) -> None:
    progress = today.progress
    progress.watch += 1
    progress.marched_before = progress.marched
    if progress.activity is MOVING and progress.marched < progress.limit:
        if progress.challenges:
            _meet_challenges(today)
        _walk(today)


def _meet_challenges(today: Today) -> None:
    """Each comes at the end of its hour, if the party travelled in that hour."""
    progress, journey = today.progress, today.journey
    while progress.challenges and not today.over:
        first = progress.challenges[0]
        watch_ends = progress.marched_before + journey.profile.watch_ticks
        if first.hour * journey.profile.hour_ticks > watch_ends:
            return
        _walk(today, first.hour)
        if progress.marched <= (first.hour - 1) * journey.profile.hour_ticks:
            return
        progress.challenges = progress.challenges[1:]
        today.tally.challenges += 1
        today.log(Challenged(first.hour, first.card, first.kind, journey.hex))


def _walk(today: Today, hour: int = 0) -> None:
    """Travel as long as the watch lasts, or until that hour. Unfinished progress carries over."""
    progress, journey = today.progress, today.journey
    while progress.activity is MOVING:
        profile = journey.profile
        until = progress.marched_before + profile.watch_ticks
        if hour or progress.limit < until:
            until = min(until, progress.limit, (hour or 24) * profile.hour_ticks)
        if (time := until - progress.marched) <= 0:
            return
        faster, slower = speed(today) if today.house.pace else (1, 1)
        if faster and not progress.underway:
            drifted = journey.belief
            if not sets_course(today):
                continue
            if drifted and today.house.pace:
                faster, slower = speed(today)
        if not faster:
            progress.limit -= time
            return

        leg = journey.leg_ahead()
        if not progress.underway:
            progress.underway, journey.surroundings = True, leg.surroundings
            if profile.explorers and today.logging:
                explore(today, journey.hex_ahead)
        left = (leg.ticks - journey.done) * slower
        crossed = left <= time * faster
        if today.logging:
            today.log(Moved(progress.watch, journey.hex_ahead, crossed))
        if crossed:
            progress.marched += left if faster == 1 else ratio(left, faster)
            _enter(today)
        else:
            progress.marched = until
            journey.done += ratio(time * faster, slower)


def _enter(today: Today) -> None:
    progress, journey = today.progress, today.journey
    progress.underway = False
    if progress.setback:
        progress.setback = progress.setback._replace(steps=progress.setback.steps + 1)
    if journey.finish_step() and not journey.exploring:
        progress.report("arrives")
    if today.house.enter:
        consult(today, "enter")
    if journey.exploring and not today.over and needs_heading(today):
        head_on(today)
