"""Asking each house rule for its effect, and carrying it out."""

from collections.abc import Iterator, Mapping

from hexjourney._model.checks import EMPTY, MOST, show
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.party.party import Party, shared_out
from hexjourney._play.day.marks import marked
from hexjourney._play.day.today import (
    BELLIES,
    PLACE,
    STOCK,
    SUPPLIES,
    Today,
    bellies_of,
    fed,
    ratio,
)
from hexjourney._play.events import Exhaustion, Hours, Regrouped, Supplies
from hexjourney._play.house_rules.blame import NotTheRules, blame
from hexjourney._play.house_rules.moment import Moment
from hexjourney._play.house_rules.table import Table


def rulings(today: Today, moment: str) -> Iterator[tuple[HouseRule, Effect]]:
    """Each rule's effect, once applied. What is to follow from it is left to the caller."""
    table, standing = Table(today), not today.collapsed
    for rule in getattr(today.house, moment):
        if standing and today.collapsed and moment != "dusk":
            return
        now = Moment(today, False, moment == "encounter")
        try:
            effect = getattr(rule, moment)(table, now)
            if effect is None:
                continue
            if not isinstance(effect, Effect):
                raise HexjourneyError(f"It gave {show(effect)}. Return an Effect or None.")
            apply(today, effect, moment)
        except NotTheRules as passing:
            raise passing.error from passing.error.__cause__
        except Exception as error:
            raise blame(rule, moment, error) from error
        yield rule, effect


def apply(today: Today, effect: Effect, moment: str) -> None:
    if not effect.recover:
        if moment != "dawn":
            raise HexjourneyError("recover=False comes too late for the meal. Give it at dawn.")
        today.recover = False
    if effect.drift and moment != "lost":
        raise HexjourneyError("Only a party that has just got lost can drift. Give it in `lost`.")
    if effect.party:
        _regroup(today, effect.party)
    if effect._settings:
        today.marks = marked(today.marks.settings, effect._settings)
        if not today.table.real:
            today.marks_set += effect._settings
    if effect.hours:
        _add_hours(today, effect.hours)
    if effect.provisions:
        _add_food(today, effect.provisions)
    if effect.exhaustion is not EMPTY:
        _tire(today, effect.exhaustion)


def _add_hours(today: Today, hours: int) -> None:
    hour, before = today.going.hour_ticks, today.limit
    today.limit = min(max(before + hours * hour, 0), 24 * hour)
    if today.moving and (change := (today.limit - before) // hour):
        today.table.log(Hours(change, today.limit // hour))


def _add_food(today: Today, days: int) -> None:
    today.read |= SUPPLIES
    before = today.stock
    today.stock = min(before + days, MOST) if days > 0 or today.has_food(-days) else 0
    if today.stock != before:
        today.table.log(Supplies(today.stock - before, today.stock))


def _tire(today: Today, levels: Mapping[str, int]) -> None:
    today.read |= BELLIES
    party, collapse, after, worse = today.going.party, today.rules.collapse_level, [], False
    for name in levels.keys() - {unit.name for unit in party.units}:
        party.unit(name)
    for unit, (before, rations) in zip(party.units, today.bellies, strict=True):
        level = min(max(before + levels.get(unit.name, 0), 0), max(before, collapse))
        if level != before:
            today.table.log(Exhaustion(unit.name, level, level - before, meal=False))
        worse |= before < collapse <= level
        after.append((level, rations))
    today.feed(tuple(after))
    if worse:
        today.stop_if_collapsed()


def _regroup(today: Today, party: Party) -> None:
    """The pace follows at once, so all that is counted in ticks is counted anew."""
    today.read |= BELLIES | PLACE
    old, position = today.going, today.position
    # Parties that differ only in hunger share their going, so a forecast can merge their days.
    rested = fed(party, ((0, 0),) * len(party.units))
    key = rested, old.tasks, old.stealth
    new = today.memo.get(key) or today.memo.setdefault(key, old.regrouped(rested))
    if not today.exploring:
        new.check_route(today.route, position)
    if old.party.people != party.people:
        today.read |= STOCK
        today.stock = shared_out(today.stock, old.party, party)

    today.going = new
    if today.setback:
        gained, done, _ = today.setback
        step, route = today.step - gained, today.route
        done = done and ratio(done * new.leg_of(route, step).ticks, old.leg_of(route, step).ticks)
        today.setback = gained, done, new.footing_at(route, step + bool(done))
    today.stand_at(position)
    today.clock, today.began, limit = (
        ratio(ticks * new.hour_ticks, old.hour_ticks)
        for ticks in (today.clock, today.began, today.limit)
    )
    today.limit = min(max(limit + (new.hours - old.hours) * new.hour_ticks, 0), 24 * new.hour_ticks)
    today.table.log(Regrouped(party))
    standing = not today.collapsed
    today.feed(bellies_of(party))
    if standing:
        today.stop_if_collapsed()
