"""Changes to the party and its units, in words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import evolve, fields

from hexjourney._model.checks import listing
from hexjourney._model.party.party import Party
from hexjourney._model.party.units import Unit
from hexjourney._model.party.vehicles import Vehicle
from hexjourney._model.values import counted
from hexjourney._play.events import AteRations, Counted, Event, WentHungry

_OfAUnit = AteRations | Counted | WentHungry


class Several(NamedTuple):
    """The same thing happening to one or more units, which makes one sentence."""

    event: _OfAUnit
    names: list[str]

    def sentence(self) -> str:
        event, one = self.event, len(self.names) == 1
        who = _joined(self.names)
        if isinstance(event, WentHungry):
            return f"{who} {'goes' if one else 'go'} hungry."
        if isinstance(event, AteRations):
            eats = "eats from their own rations" if one else "eat from their own rations"
            return f"{who} {eats}, with {counted(event.rations, 'day')} left."
        size = abs(event.change)
        amount = f"{counted(size, 'day')} of" if event.name == "rations" else f"{size:,}"
        much = f"{amount} {event.name}"
        verb, has = (
            "gain" if event.change > 0 else "lose",
            f"{event.count:,}" if event.count else "none",
        )
        return (
            f"{who} {verb}s {much}, and has {has}."
            if one
            else f"{who} each {verb} {much}, and have {has}."
        )


def together(events: Iterable[Event]) -> Iterator[Event | Several]:
    """The events, with each run of changes to units gathered by what the change is."""
    run: dict[_OfAUnit, Several] = {}
    for event in events:
        if isinstance(event, _OfAUnit):
            names = run.setdefault(key := evolve(event, who=""), Several(event, [])).names
            if event.who not in names:
                names.append(event.who)
                continue
            yield from run.values()
            run = {key: Several(event, [event.who])}
        else:
            yield from run.values()
            run = {}
            yield event
    yield from run.values()


def _joined(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def roster_changed(before: Party | None, after: Party) -> str:
    """Who joined, who left and whose figures changed."""
    if before is None:
        return f"The party is now {listing(map(_called, after.units), 30)}."
    old, new = _members(before), _members(after)
    said = [f"{_called(it)} leaves the party." for name, it in old.items() if name not in new]
    for name, member in new.items():
        if name not in old:
            said.append(f"{_called(member)} joins the party.")
        elif changes := list(_differences(old[name], member)):
            said.append(f"{name}: {', '.join(changes)}.")
    if before.lead.name != after.lead.name:
        said.append(f"{after.lead.name} now leads.")
    if before.medium != after.medium:
        said.append(f"The party now goes by {after.medium}.")
    return " ".join(said)


def _members(party: Party) -> dict[str, Unit | Vehicle]:
    members: tuple[Unit | Vehicle, ...] = (*party.units, *party.vehicles)
    return {member.name: member for member in members}


def _called(member: Unit | Vehicle) -> str:
    return f"{member.name} x{member.count}" if member.count > 1 else member.name


def _differences(old: Unit | Vehicle, new: Unit | Vehicle) -> Iterator[str]:
    for field in fields(type(new)):
        was, now = getattr(old, field.name, None), getattr(new, field.name)
        if field.name in ("counts", "modifiers"):
            for name in sorted({*(was or ()), *now}):
                if (figure := (was or {}).get(name, 0)) != now.get(name, 0):
                    yield f"{name} from {figure} to {now.get(name, 0)}"
        elif was == now or field.name == "notes":
            # A reader's notes are for the GM, and players read this line too.
            continue
        elif isinstance(now, bool):
            yield f"{'now' if now else 'no longer'} {field.name}"
        elif now is None:
            yield f"{field.name} is no longer given"
        else:
            yield (
                f"{field.name} is now {now}" if was is None else f"{field.name} from {was} to {now}"
            )
