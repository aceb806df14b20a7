"""Carrying out an effect."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from hexjourney._model.checks import EMPTY
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party, shared_out
from hexjourney._play.day.conditions import Condition, added_to, conditions_of, with_conditions
from hexjourney._play.day.marks import marked
from hexjourney._play.day.progress import Setback, ratio
from hexjourney._play.day.searching import search
from hexjourney._play.day.today import Today
from hexjourney._play.events import Counted, Exhaustion, Hours, Regrouped, Supplies

T = TypeVar("T")


def apply(today: Today, effect: Effect) -> None:
    """Carry out the parts of an effect that only change the state, and ask nobody anything."""
    journey, progress = today.journey, today.progress
    if not effect.recover:
        progress.recover = False
    if effect.party:
        _regroup(today, effect.party)
    if effect._lasting:
        journey.set_marks(effect._lasting)
    if effect._passing:
        earlier = progress.marks
        progress.marks = marked(earlier, effect._passing).settings if earlier else effect._passing
    if effect.hours:
        _add_hours(today, effect.hours)
    if effect.provisions and (change := journey.add_food(effect.provisions)) and today.in_full:
        today.log(Supplies(change, journey.stock))
    if effect.exhaustion is not EMPTY:
        _tire(today, _by_unit(today, effect.exhaustion, 0))
    if effect.lingering is not EMPTY:
        _linger(today, _by_unit(today, effect.lingering, 0))
    if effect.add is not EMPTY:
        _add(today, _by_unit(today, effect.add, EMPTY))
    if effect.find is not None and today.in_full:
        search(today, effect.find)


def _by_unit(today: Today, by_name: Mapping[str, T], otherwise: T) -> list[T]:
    """A value for each unit in the party's order. A name that is not a unit's is refused."""
    party = today.journey.profile.party
    for name in by_name.keys() - today.journey.profile.names:
        party.unit(name)
    return [by_name.get(unit.name, otherwise) for unit in party.units]


def _add_hours(today: Today, hours: int) -> None:
    progress, hour = today.progress, today.journey.profile.hour_ticks
    before, progress.allowance = (
        progress.allowance,
        min(max(progress.allowance + hours * hour, 0), 24 * hour),
    )
    if today.moving and (change := (progress.allowance - before) // hour):
        today.log(Hours(change, progress.allowance // hour))


def _tire(today: Today, levels: Iterable[int]) -> None:
    journey, rules, after, worse = today.journey, today.rules, [], False
    units = journey.profile.party.units
    for unit, condition, change in zip(units, journey.conditions, levels, strict=True):
        before = condition.exhaustion
        if change and (level := rules._tired_by(before, change)) != before:
            condition = Condition(level, *condition[1:])
            worse |= rules._collapses_at(level) and not rules._collapses_at(before)
            if today.in_full:
                today.log(Exhaustion(unit.name, level, level - before, meal=False))
        after.append(condition)
    journey.set_conditions(tuple(after))
    if worse:
        today.stop_if_collapsed()


def _linger(today: Today, floors: list[int]) -> None:
    progress = today.progress
    progress.lingering = tuple(map(max, floors, progress.lingering or floors))
    if today.quirks.lingers_late:
        levels, cure = (
            [it.exhaustion for it in today.journey.conditions],
            today.rules.recovery_levels,
        )
        shed = [min(level - floor, cure) for level, floor in zip(levels, floors, strict=True)]
        at_risk = any(floor and own < cure for floor, own in zip(floors, shed, strict=True))
        if at_risk and (not any(shed) or today.journey.has_food()):
            progress.recover = False
            _tire(today, [-own for own in shed])


def give_back_lingering(today: Today) -> None:
    """Under `Quirks.lingers_late`, restore the levels that the meal should have left."""
    floors, today.progress.lingering = today.progress.lingering, ()
    if floors:
        pairs = zip(floors, today.journey.conditions, strict=True)
        _tire(today, [max(floor - it.exhaustion, 0) for floor, it in pairs])


def _add(today: Today, changes: list[Mapping[str, int | None]]) -> None:
    journey, after = today.journey, []
    units = journey.profile.party.units
    for unit, condition, own in zip(units, journey.conditions, changes, strict=True):
        for name, change in own.items():
            condition, was, count = added_to(condition, name, change)
            if count != was and today.in_full:
                today.log(Counted(unit.name, name, count, count - was))
        after.append(condition)
    journey.set_conditions(tuple(after))


def _regroup(today: Today, party: Party) -> None:
    """A new party has a new profile with its own ticks, so every length of time is converted."""
    journey, progress = today.journey, today.progress
    old, position, before = journey.profile, journey.position, journey.party
    # Parties that differ only in their conditions share a profile.
    fresh = with_conditions(party, (Condition(),) * len(party.units))
    key = fresh, old.tasks, old.stealth
    new = today.cache.get(key) or today.cache.setdefault(key, old.regrouped(fresh))
    refusal = not journey.exploring and new.refusal(journey.route, position)
    # A forecast's route may have a step that the map bars to the old party too.
    if refusal and not old.refusal(journey.route, position):
        raise HexjourneyError(refusal)
    if old.party.people != party.people:
        journey.stock = shared_out(journey.stock, old.party, party)

    journey.profile = new
    if progress.lingering:
        floors = dict(zip((unit.name for unit in before.units), progress.lingering, strict=True))
        progress.lingering = tuple(floors.get(unit.name, 0) for unit in party.units)
    if progress.setback:
        gained, done, _ = progress.setback
        step, route = journey.step - gained, journey.route
        done = done and ratio(done * new.leg_of(route, step).ticks, old.leg_of(route, step).ticks)
        progress.setback = Setback(gained, done, new.surroundings_at(route, step + bool(done)))
    journey.stand_at(position)
    progress.marched, progress.marched_before, progress.idled, limit = (
        ratio(ticks * new.hour_ticks, old.hour_ticks)
        for ticks in (progress.marched, progress.marched_before, progress.idled, progress.allowance)
    )
    limit += (new.hours - old.hours) * new.hour_ticks
    progress.allowance = min(max(limit, 0), 24 * new.hour_ticks)
    today.log(Regrouped(party, before))
    standing = not journey.collapsed
    journey.set_conditions(conditions_of(party))
    if standing:
        today.stop_if_collapsed()
