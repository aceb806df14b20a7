"""The travelling part of a watch."""

from hexjourney._play.day.activity import ARRIVING, MOVING, OVER
from hexjourney._play.day.entering import enter_hex
from hexjourney._play.day.heading import reconsider, wait_in_place
from hexjourney._play.day.map_reading import read_step_ahead
from hexjourney._play.day.navigation import set_course
from hexjourney._play.day.progress import Ticks, ratio
from hexjourney._play.day.searching import explore
from hexjourney._play.day.today import Today
from hexjourney._play.events import Challenged, Moved
from hexjourney._play.expedition.profile import Leg
from hexjourney._play.house_rules.moments import consult
from hexjourney._play.house_rules.questions import FULL_SPEED, STANDSTILL, Speed, speed


def march(today: Today) -> None:
    """Begin the next watch, and travel for as much of it as the day's hours allow."""
    progress = today.progress
    progress.watch += 1
    progress.marched_before = progress.marched
    if today.house.before_watch and progress.activity is not ARRIVING:
        consult(today, "before_watch")
    if (
        progress.marched < progress.allowance
        and progress.activity is MOVING
        and progress.stood_in != progress.watch
    ):
        _travel(today)
        if progress.challenges:
            # A party that stopped partway through an hour still meets that hour's challenge.
            _meet_challenges(today, today.hours_begun)
        # A halt or a collapse skips the `watch` phase. The rules still get that moment here, since
        # the hours that were marched may call for saves.
        cut_short = progress.activity in OVER and progress.marched > progress.marched_before
        if cut_short and not today.quirks.skips_cut_watch:
            consult(today, "watch")


def _travel(today: Today) -> None:
    """Take step after step until the watch's time is used up. A part of a step carries over."""
    progress, journey = today.progress, today.journey
    while progress.activity is MOVING:
        until = progress.marched_before + journey.profile.watch_ticks
        if until > progress.allowance:
            until = progress.allowance
        if until <= progress.marched:
            return
        # In a paused day, the map may have come only with the last answer.
        if today.reads_map and not progress.underway:
            read_step_ahead(today)
        factor = speed(today) if today.house.pace else FULL_SPEED
        if factor is STANDSTILL:
            _stand_still(today, until)
            return
        if not (leg := journey.leg_ahead() if progress.underway else _start_step(today)):
            continue
        if progress.challenges:
            _advance_by_the_hour(today, leg, until, factor)
        else:
            _advance(today, leg, until, factor)
        if journey.profile.one_step_a_watch and not journey.ticks_into_step:
            # A change of party on entering the hex may have changed the length of a tick.
            end_of_watch = progress.marched_before + journey.profile.watch_ticks
            progress.stand_still(min(end_of_watch, progress.allowance))
            return


def _start_step(today: Today) -> Leg | None:
    """Set out on the next step. `None` means that the party has stopped or changed its course."""
    journey = today.journey
    if (journey.reconsidering and reconsider(today)) or not (leg := set_course(today)):
        return None
    today.progress.underway, journey.surroundings = True, leg.surroundings
    if journey.profile.explorers and today.in_full:
        explore(today, journey.hex_ahead)
    return leg


def _stand_still(today: Today, until: Ticks) -> None:
    progress, profile = today.progress, today.journey.profile
    if today.quirks.cards_split_travel and progress.challenges:
        challenge = progress.challenges[0].hour * profile.hour_ticks
        if challenge <= progress.marched_before + profile.watch_ticks:
            progress.stand_still(min(challenge, until))
    wait_in_place(today, min(until, progress.allowance))


def _advance(today: Today, leg: Leg, until: Ticks, factor: Speed) -> bool:
    """Travel until that time or the end of the step, and say whether the step was finished."""
    progress, journey, (numerator, denominator) = today.progress, today.journey, factor
    left, time = (leg.ticks - journey.ticks_into_step) * denominator, until - progress.marched
    if crossed := left <= time * numerator:
        progress.marched += left if numerator == 1 else ratio(left, numerator)
    else:
        progress.marched = until
        journey.ticks_into_step += ratio(time * numerator, denominator)
    if today.in_full:
        entering = journey.route.hexes[journey.step + 1]
        today.log(Moved(progress.watch, entering, crossed, today.hour()))
    if crossed:
        progress.underway = False
        if progress.setback:
            progress.setback = progress.setback._replace(steps=progress.setback.steps + 1)
        enter_hex(today, journey.finish_step())
    return crossed


def _advance_by_the_hour(today: Today, leg: Leg, until: Ticks, factor: Speed) -> None:
    """Like `_advance`, and at the same speed throughout, but with each challenge in its place."""
    progress, hour_ticks, stop = today.progress, today.journey.profile.hour_ticks, False
    while not stop:
        due = progress.challenges[0].hour * hour_ticks if progress.challenges else until
        stop = _advance(today, leg, min(due, until), factor) or progress.marched >= until
        _meet_challenges(today, progress.marched // today.journey.profile.hour_ticks)
        stop = stop or today.quirks.cards_split_travel


def _meet_challenges(today: Today, last_hour: int) -> None:
    progress = today.progress
    while progress.challenges and (first := progress.challenges[0]).hour <= last_hour:
        progress.challenges = progress.challenges[1:]
        today.tally.challenges += 1
        today.log(Challenged(first.hour, first.card, first.kind, today.journey.hex))
