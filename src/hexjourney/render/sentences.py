"""Events and results as plain sentences, shared by the text log and Markdown."""

from collections.abc import Iterator
from typing import assert_never

from hexjourney._model.checks import listing
from hexjourney._model.deck import Card
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.values import counted, figure
from hexjourney._play import events as ev
from hexjourney._play.day.result import Day
from hexjourney._play.decisions import Request
from hexjourney._play.events import Event
from hexjourney._play.expedition.knowledge import Audience
from hexjourney._play.home.homecoming import Homecoming
from hexjourney._replay.steps import Finished, Paused, Step
from hexjourney._replay.views import GM_ONLY, events_for, is_secret, open_requests
from hexjourney.render.changes import Several, roster_changed, together

_SKIPPED = {
    "provisioned": "",
    "foragers": "",
    "too_many": "the party is too large to forage",
    "passive": "passive Survival is enough",
    "road": "on a road",
    "cards": "the cards decide",
    "guided": "the navigators lead the way",
}
_MEALS = {
    "foragers": "The foragers feed the party.",
    "land": "The party lives off the land.",
    "none": "The party finds no food.",
}
_CAMPS = {"ordinary": "an ordinary", "both": "a safe and comfortable"}
_STOPS = {"arrived": "Arrived at", "halted": "Halted at", "collapsed": "Collapsed at"}


def entry(step: Step, audience: Audience, new: bool) -> tuple[str, list[str]]:
    """A heading, which is empty if there is no dawn among the events, and the lines under it."""
    return entry_of(events_for(step, audience=audience, new=new), step, audience)


def entry_of(events: tuple[Event, ...], step: Step, audience: Audience) -> tuple[str, list[str]]:
    """The entry for those events of a step that `events_for` gave this audience."""
    heading = _heading(events[0]) if events and isinstance(events[0], ev.Dawn) else ""
    trip = None if isinstance(step, Finished) else step.expedition
    rules = trip.rules if trip else STANDARD
    lines = [line for event in together(_worth_telling(events)) for line in _lines(event, rules)]
    checks = [e.total for e in events if isinstance(e, Rolled) and _is_a_watch(e.roll)]
    if checks:
        before_the_end = len(lines) - isinstance(events[-1], ev.Stopped)
        lines.insert(before_the_end, f"Encounter checks: {', '.join(map(str, checks))}.")
    if isinstance(step, Paused):
        lines += list(map(_waiting, open_requests(step, audience))) or ["Waiting for the GM."]
    elif isinstance(step, Finished) and isinstance(step.result, tuple):
        lines += [homecoming(home) for home in step.result if isinstance(home, Homecoming)]
    elif isinstance(step, Day) and not any(isinstance(e, ev.Stopped) for e in step.events):
        trip = step.expedition
        if trip.lost and audience != "gm":
            lines.append(f"The day ends lost, near {trip.believed_hex}.")
        else:
            lines.append(
                f"The day ends {'partway into' if trip.position % 1 else 'in'} {trip.hex}."
            )
    return heading, lines


def _is_a_watch(roll: Roll) -> bool:
    return roll.secret and roll.purpose == "encounter" and roll.watch is not None


def _is_a_chance(roll: Roll) -> bool:
    """The GM's roll for whether something happens, such as getting lost, is nobody's success."""
    plain = roll.count == 1 and not (roll.modifier or roll.hits)
    return roll.who == "GM" and roll.under and plain and 0 < (roll.dc or 0) <= roll.sides


def _worth_telling(events: tuple[Event, ...]) -> Iterator[Event]:
    """Leave out a skip that repeats the last, and part of a step, which later lines show."""
    skipped = None
    for event in events:
        if event != skipped and not (isinstance(event, ev.Moved) and not event.crossed):
            yield event
        if isinstance(event, ev.Skipped):
            skipped = event


def _heading(dawn: ev.Dawn) -> str:
    manner = "resting" if dawn.resting else f"{dawn.pace} pace" if dawn.pace else ""
    return ", ".join(filter(None, [f"Day {dawn.day}", manner, "still lost" * bool(dawn.lost_in)]))


def _against(dc: int | None) -> str:
    return "" if dc is None else f" against DC {dc}"


def _needing(roll: Roll) -> str:
    if roll.dc is None or not (roll.under or roll.hits):
        return _against(roll.dc)
    return f", needing {roll.dc} or {'less' if roll.under else 'more'}"


def _waiting(request: Request) -> str:
    if isinstance(request, Roll):
        what = f"{request.purpose} roll, {request.notation}{_needing(request)}."
        return f"Waiting for {request.who}: {what}"
    who = f"the {request.who}" if request.who in ("GM", "players") else request.who
    return f"Waiting for {who}. {' '.join(request.prompt.split())}"


def _cards(row: tuple[Card, ...]) -> str:
    return " ".join(repr(card) if card.suit else "joker" for card in row)


def _lines(event: Event | Several, rules: Rules) -> list[str]:
    """One event in words, or nothing if another line covers it."""
    if isinstance(event, Several):
        return [event.sentence()]
    if isinstance(event, ev.Keyed):
        return [f"The key of {event.hex.at}:", *filter(None, event.hex.key.split("\n"))]
    said, watches = _wording(event, rules), rules.watch_names
    if said and (watch := getattr(event, "watch", None)):
        name = watches[watch - 1] if watch <= len(watches) else f"Watch {watch}"
        said = f"{name}: {said}" if name else said
        said = said[0].upper() + said[1:]
    if said and is_secret(event) and type(event) not in GM_ONLY:
        said = f"Secret: {said}"
    return [said] if said else []


def _wording(event: Event, rules: Rules) -> str:
    match event:
        case ev.Dawn() | ev.Keyed():
            return ""
        case Rolled(roll) | ev.Settled(roll) if _is_a_watch(roll) or (
            roll.secret and roll.purpose == "deal"
        ):
            return ""
        case Rolled(roll, faces, total, success):
            shown = f"{roll.notation}: {listing(faces, 100)}" if faces else roll.notation
            verdict = {None: "", True: ", and succeeds", False: ", and fails"}[success]
            score = counted(total, "hit") if roll.hits else total
            said = f"{roll.who} rolls {score} for {roll.purpose} ({shown})"
            if _is_a_chance(roll):
                happens = "yes" if success else "no"
                return f"{said}, on a chance of {roll.dc} in {roll.sides}: {happens}."
            return f"{said}{_needing(roll)}{verdict}."
        case ev.Settled(roll, success):
            verdict = "succeeds" if success else "fails"
            return f"No {roll.purpose} roll: it {verdict} by a house rule."
        case ev.Skipped(purpose, reason, dc):
            return _SKIPPED[reason] and f"No {purpose} roll: {_SKIPPED[reason]}{_against(dc)}."
        case ev.Meal("provisions", left):
            return f"The party eats from its provisions, with {counted(left, 'day')} left."
        case ev.Meal(food):
            return _MEALS[food]
        case ev.AteRations() | ev.Counted() | ev.WentHungry():
            return Several(event, [event.who]).sentence()
        case ev.Exhaustion(who, level, change, meal):
            how = "recovers" if change < 0 else "goes hungry" if meal else "tires"
            return f"{who} {how}: exhaustion {level}."
        case ev.Moved(_, place):
            return f"reached {place}."
        case ev.GotLost():
            return "lost, with no more progress today."
        case ev.Drifted(place):
            return f"Secret: the party drifts to {place}."
        case ev.FoundWay(place):
            return f"The party finds its way, in {place}."
        case ev.Encounter():
            return _encounter(event, rules)
        case ev.EncounterIgnored():
            return "the day's first positive check is ignored."
        case ev.Camped():
            return "the party camps for the rest of the day."
        case ev.Stopped(status, place, reason):
            return f"{_STOPS.get(status, 'Stuck at')} {place}. {reason}".strip()
        case ev.Navigated(moves):
            return f"The navigators have {counted(moves, 'success', 'successes')}."
        case ev.Mapped(place):
            return f"The explorers map {place}."
        case ev.FeatureFound(who, place, name):
            return f"{who} finds {name} in {place.at}."
        case ev.Dealt(row):
            return f"The cards: {_cards(row)}."
        case ev.Played(play, success, row):
            return f"Play: {play}. " + (f"Now: {_cards(row)}." if success else "It fails.")
        case ev.Ordered(_, direction):
            return f"The row is read in {direction} order."
        case ev.Challenged(hour, card, kind, place):
            return f"Hour {hour}: a challenge of {kind} ({card!r}) in {place}."
        case ev.MadeCamp(campsite, place):
            return f"The party makes {_CAMPS.get(campsite, f'a {campsite}')} camp in {place}."
        case ev.Headed(_, direction, to):
            return f"the party heads {direction}, for {to}."
        case ev.Note():
            return str(event)
        case ev.Chose(purpose, who, choice, None):
            chose = {"GM": "The GM chooses", "players": "The players choose"}.get(who)
            return f"{chose or f'{who} chooses'} {choice} for {purpose.replace('_', ' ')}."
        case ev.Chose(line=line):
            return line or ""
        case ev.Hours(change, hours):
            how = "longer" if change > 0 else "shorter"
            return f"The day's travel is {how}: {counted(hours, 'hour')}."
        case ev.Supplies(change, left):
            much = f"{'gains' if change > 0 else 'loses'} {counted(abs(change), 'day')} of food"
            return f"The party {much}, and has {left:,}."
        case ev.Regrouped(party, before):
            return roster_changed(before, party)
    assert_never(event)


def _encounter(met: ev.Encounter, rules: Rules) -> str:
    # In another game, a party that is not travelling may be foraging or exploring.
    doing = "travelling" if met.travelling else "stopped" if rules.game else "resting"
    parts = [f"an encounter in {met.hex}, while {doing}."]
    if met.hurried:
        parts.append("Perception has disadvantage.")
    if met.stealth is not None:
        parts.append(f"The scout's Stealth is {met.stealth}.")
    if met.hunters:
        parts.append(f"Advantage on a first shot at game: {', '.join(met.hunters)}.")
    return " ".join(parts)


def homecoming(home: Homecoming) -> str:
    if home.total is None:
        return f"{home.who} is already home."
    way = f"{counted(home.miles, 'mile')}, {counted(home.days, 'day')}"
    parts = [f"{home.who} goes home ({way}) with {home.total} against DC {home.dc}."]
    if home.success:
        parts.append("Safe.")
    if home.damage:
        left = "" if home.hp_left is None else f", leaving {home.hp_left} HP"
        parts.append(f"Takes {home.damage} damage{left}{f': {home.fate}' if home.fate else ''}.")
    elif home.fate:
        parts.append(f"Is at 0 HP: {home.fate}.")
    if home.load_lost:
        items = ", ".join(item.name for item in home.dropped)
        parts.append(f"Loses {home.load_lost} load{items and ': '}{items}.")
    return " ".join([*parts, f"Pays {figure(home.fee_gp)} gp."])
