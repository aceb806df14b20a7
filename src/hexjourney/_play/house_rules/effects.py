"""Asking each house rule for its effect, and carrying it out."""

from collections.abc import Iterator, Mapping

from hexjourney._model.checks import EMPTY, show
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.party.party import Party, shared_out
from hexjourney._play.day.conditions import Condition, conditions_of, with_conditions
from hexjourney._play.day.progress import Setback, ratio
from hexjourney._play.day.today import Today
from hexjourney._play.events import Exhaustion, Hours, Regrouped, Supplies
from hexjourney._play.house_rules.blame import CallerError, blame
from hexjourney._play.house_rules.moment import Moment
from hexjourney._play.house_rules.table import Table


def rulings(today: Today, moment: str) -> Iterator[tuple[HouseRule, Effect]]:
    """Each rule's effect, once applied. What is to follow from it is left to the caller."""
    table, standing = Table(today), not today.journey.collapsed
    for rule in getattr(today.house, moment):
        if standing and today.journey.collapsed and moment != "dusk":
            return
        now = Moment(today, False, moment == "encounter")
        if today.logging:
            now._detach()
        try:
            effect = getattr(rule, moment)(table, now)
            if effect is None:
                continue
            if not isinstance(effect, Effect):
                raise HexjourneyError(f"It gave {show(effect)}. Return an Effect or None.")
            apply(today, effect, moment)
        except CallerError as passing:
            raise passing.error from passing.error.__cause__
        except Exception as error:
            raise blame(rule, moment, error) from error
        yield rule, effect


def apply(today: Today, effect: Effect, moment: str) -> None:
    if not effect.recover:
        if moment != "dawn":
            raise HexjourneyError("recover=False comes too late for the meal. Give it at dawn.")
        today.progress.recover = False
    if effect.drift and moment != "lost":
        raise HexjourneyError("Only a party that has just got lost can drift. Give it in `lost`.")
    if effect.party:
        _regroup(today, effect.party)
    if effect._settings:
        today.journey.set_marks(effect._settings)
    if effect.hours:
        _add_hours(today, effect.hours)
    if (
        effect.provisions
        and (change := today.journey.add_food(effect.provisions))
        and today.logging
    ):
        today.log(Supplies(change, today.journey.stock))
    if effect.exhaustion is not EMPTY:
        _tire(today, effect.exhaustion)


def _add_hours(today: Today, hours: int) -> None:
    progress, hour = today.progress, today.journey.profile.hour_ticks
    before, progress.limit = progress.limit, min(max(progress.limit + hours * hour, 0), 24 * hour)
    if today.moving and (change := (progress.limit - before) // hour):
        today.log(Hours(change, progress.limit // hour))


def _tire(today: Today, levels: Mapping[str, int]) -> None:
    journey, collapse, after, worse = today.journey, today.rules.collapse_level, [], False
    party = journey.profile.party
    for name in levels.keys() - {unit.name for unit in party.units}:
        party.unit(name)
    for unit, condition in zip(party.units, journey.conditions, strict=True):
        before = condition.exhaustion
        level = min(max(before + levels.get(unit.name, 0), 0), max(before, collapse))
        if level != before:
            today.log(Exhaustion(unit.name, level, level - before, meal=False))
        worse |= before < collapse <= level
        after.append(condition._replace(exhaustion=level))
    journey.set_conditions(tuple(after))
    if worse:
        today.stop_if_collapsed()


def _regroup(today: Today, party: Party) -> None:
    """A new party has a new profile with its own ticks, so every length of time is converted."""
    journey, progress = today.journey, today.progress
    old, position = journey.profile, journey.position
    # Parties that differ only in their conditions share a profile.
    fresh = with_conditions(party, (Condition(),) * len(party.units))
    key = fresh, old.tasks, old.stealth
    new = today.cache.get(key) or today.cache.setdefault(key, old.regrouped(fresh))
    if not journey.exploring and (refusal := new.refusal(journey.route, position)):
        raise HexjourneyError(refusal)
    if old.party.people != party.people:
        journey.stock = shared_out(journey.stock, old.party, party)

    journey.profile = new
    if progress.setback:
        gained, done, _ = progress.setback
        step, route = journey.step - gained, journey.route
        done = done and ratio(done * new.leg_of(route, step).ticks, old.leg_of(route, step).ticks)
        progress.setback = Setback(gained, done, new.surroundings_at(route, step + bool(done)))
    journey.stand_at(position)
    progress.marched, progress.marched_before, limit = (
        ratio(ticks * new.hour_ticks, old.hour_ticks)
        for ticks in (progress.marched, progress.marched_before, progress.limit)
    )
    limit += (new.hours - old.hours) * new.hour_ticks
    progress.limit = min(max(limit, 0), 24 * new.hour_ticks)
    today.log(Regrouped(party))
    standing = not journey.collapsed
    journey.set_conditions(conditions_of(party))
    if standing:
        today.stop_if_collapsed()
