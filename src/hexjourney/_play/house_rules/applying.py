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
from hexjourney._play.house_rules.questions import speed
from hexjourney._play.house_rules.table import Table


def rulings(today: Today, moment: str, during: str = "") -> Iterator[tuple[HouseRule, Effect]]:
    """Each rule's effect, once it is applied. Its `encounter`, `drift` and `then` are not.

    For an encounter, `during` is the moment at which that happens.
    """
    table, standing = Table(today), not today.journey.collapsed
    for rule in getattr(today.house, moment):
        if standing and today.journey.collapsed and moment != "dusk":
            return
        try:
            # A Moment follows the day as it changes. Copying is slow, so only a kept one is frozen.
            kept = weakref.ref(now := Moment(today, False, moment == "encounter"))
            effect = getattr(rule, moment)(table, now)
            del now
            if (still_held := kept()) and today.logging:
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
        wait_in_place(today, min(progress.marched + watch_ticks, progress.limit))
    elif effect.travel and today.moving:
        progress.travel_all_watch(watch_ticks)
        reconsider(today)
    if effect.lost and moment != "dusk" and _is_on_the_move(today):
        # Getting lost consults the house rules in turn, so the two modules need each other.
        from hexjourney._play.day.navigation import get_lost

        if not progress.marched and today.journey.has_step_ahead():
            today.journey.set_out()
        get_lost(today)


def _is_on_the_move(today: Today) -> bool:
    progress = today.progress
    if not today.moving or progress.marched > progress.marched_before:
        return today.moving
    if progress.stood_in == progress.watch or progress.marched >= progress.limit:
        return False
    return not (today.house.pace and today.journey.has_step_ahead()) or speed(today)[0] > 0
