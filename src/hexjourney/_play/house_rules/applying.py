"""Asking each house rule in turn for its effect at a moment."""

import weakref
from collections.abc import Iterator

from hexjourney._model.checks import show
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import HouseRule
from hexjourney._play.day.heading import reconsider, wait_in_place
from hexjourney._play.day.today import Today
from hexjourney._play.house_rules.blame import CallerError, blame
from hexjourney._play.house_rules.effects import apply
from hexjourney._play.house_rules.moment import Moment
from hexjourney._play.house_rules.questions import STANDSTILL, speed
from hexjourney._play.house_rules.table import Table


def apply_rules(today: Today, moment: str, during: str = "") -> Iterator[tuple[HouseRule, Effect]]:
    """Ask each rule in turn, apply its effect, and yield the two.

    The caller carries out the effect's `encounter`, `drift` and `then`. For the `encounter`
    moment, `during` names the moment in which the encounter happens.
    """
    table, standing = Table(today), not today.journey.collapsed
    for rule in getattr(today.house, moment):
        if standing and today.journey.collapsed and moment != "dusk":
            return
        try:
            # A Moment follows the day as it changes. Copying is slow, so only a kept one is frozen.
            now = Moment(today, "true hex" if moment == "encounter" else "believed hex")
            kept = weakref.ref(now)
            effect = getattr(rule, moment)(table, now)
            del now
            if (still_held := kept()) and today.in_full:
                still_held._detach()
            if effect is None:
                continue
            if not isinstance(effect, Effect):
                raise HexjourneyError(f"It gave {show(effect)}. Return an Effect or None.")
            effect.check_for(moment)
            apply(today, effect)
        except CallerError as passing:
            raise passing.error from passing.error.__cause__
        except Exception as error:
            raise blame(rule, moment, error) from error
        if effect.lost or effect.travel is not None:
            change_course(today, effect, during or moment)
        yield rule, effect


def change_course(today: Today, effect: Effect, moment: str) -> None:
    """Apply `travel` and `lost`. They may ask for a choice, whose errors are not the rule's."""
    progress, watch_ticks = today.progress, today.journey.profile.watch_ticks
    if effect.travel is False:
        wait_in_place(today, min(progress.marched + watch_ticks, progress.allowance))
    elif effect.travel and today.moving:
        progress.travel_all_watch(watch_ticks)
        reconsider(today)
    if effect.lost and moment != "dusk" and _is_on_the_move(today):
        # Getting lost consults the house rules in turn, so the two modules need each other.
        from hexjourney._play.day.navigation import get_lost

        if not progress.marched and today.journey.has_step_ahead():
            today.journey.reveal_step_ahead()
        get_lost(today)


def _is_on_the_move(today: Today) -> bool:
    progress = today.progress
    if not today.moving:
        return False
    if progress.marched > progress.marched_before:
        return True
    if progress.stood_in == progress.watch or progress.marched >= progress.allowance:
        return False
    return (
        not (today.house.pace and today.journey.has_step_ahead()) or speed(today) is not STANDSTILL
    )
