"""Who travels, who leads, and what carries them."""

from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Literal, Unpack

from attrs import evolve, field, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    MOST,
    NAME,
    each_is,
    field_is,
    instance,
    listing,
    one_of,
    show,
    suggest,
    to_tuple,
    whole,
)
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.units import Stats, Unit
from hexjourney._model.party.vehicles import Vehicle
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.values import counted
from hexjourney._model.world.terrain import Medium

Carrier = Literal["foot", "wagon", "mounted", "swimming", "flying", "ship", "airship", "landship"]
"""The means of transport that sets a party's pace."""
_MEDIA: dict[Carrier, Medium] = {
    "swimming": "sea",
    "ship": "sea",
    "flying": "air",
    "airship": "air",
}


def _name(leader: Unit | str | None) -> str | None:
    return leader.name if isinstance(leader, Unit) else leader


@frozen(repr=False, slots=False)
class Party:
    """The creatures and vehicles of an expedition.

    Attributes:
        units: Every creature.
        vehicles: Every vehicle.
        leader: The name of the unit that leads. With `None`, the first PC leads.
        by: `"land"`, `"sea"` or `"air"`, for creatures that have the choice. By default they fly if
            all of them can, swim if all are better at swimming, and otherwise go by land.
    """

    units: tuple[Unit, ...] = field(converter=to_tuple, validator=each_is(instance, Unit))
    vehicles: tuple[Vehicle, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Vehicle)
    )
    leader: str | None = field(default=None, converter=_name, validator=optional(NAME))
    by: Medium | None = field(default=None, validator=optional(field_is(one_of, Medium)))

    def __attrs_post_init__(self) -> None:
        if self.leader is not None:
            self.unit(self.leader)
        elif not self.pcs:
            raise HexjourneyError(
                "The party has no leader, because it has no PC. "
                "Add a Unit.pc, or name a unit with leader=."
            )
        medium = self.medium
        if self.by not in (None, medium):
            raise HexjourneyError(
                f"The party cannot go by {self.by}: its vehicles take it by {medium}. "
                "Leave out by=, or change the vehicles."
            )

    def unit(self, name: str) -> Unit:
        """Return the unit with this name."""
        found = [unit for unit in self.units if unit.name == name]
        if not found:
            names = (unit.name for unit in self.units)
            raise HexjourneyError(f"{show(name)} is not in the party. {suggest(name, names)}")
        if len(found) > 1:
            raise HexjourneyError(f"{len(found)} units are named {name!r}. Rename them apart.")
        return found[0]

    def edit(self, name: str, **stats: Unpack[Stats]) -> "Party":
        """Return the party with one unit changed, as in `party.edit("Mira", survival=1)`."""
        old = self.unit(name)
        if "survival" in map(str.lower, map(str, stats.get("modifiers", ()))):
            # The new modifier replaces the old figure, and does not have to agree with it.
            stats.setdefault("survival", 0)
        return evolve(self, units=[evolve(u, **stats) if u is old else u for u in self.units])

    def add(self, *joining: Unit | Vehicle) -> "Party":
        """Return the party with units or vehicles added. Adding one it has raises the count."""
        members: list[Unit | Vehicle] = [*self.units, *self.vehicles]
        for new in joining:
            if not isinstance(new, Unit | Vehicle):
                raise HexjourneyError(f"{show(new)} cannot join a party. Give a Unit or a Vehicle.")
            old = next((member for member in members if member.name == new.name), None)
            if old is None:
                members.append(new)
            elif old not in self.pcs and old.times(1) == new.times(1):
                members[members.index(old)] = old.times(old.count + new.count)
            else:
                raise HexjourneyError(
                    f"The party has another {new.name!r} already. Rename the new one, or "
                    "change the old one with edit."
                )
        return self._of(members, self.leader)

    def remove(self, name: str, count: int | None = None) -> "Party":
        """Return the party without a unit or vehicle, or with `count` fewer of it.

        If the leader is removed, the first PC leads.
        """
        members: list[Unit | Vehicle] = [*self.units, *self.vehicles]
        old = next((it for it in self.vehicles if it.name == name), None) or self.unit(name)
        going = old.count if count is None else whole(count, f"count, for {name},", 1, old.count)
        place = members.index(old)
        members[place : place + 1] = [old.times(old.count - going)] if going < old.count else []
        return self._of(
            members, None if going == old.count and name == self.leader else self.leader
        )

    def share_rations(self, days: int) -> dict[str, dict[str, int]]:
        """Share days of food among the PCs, and return the shares as a value for `Effect.add`.

        Each day of food goes to the PC who has least, or to the first of them in a tie. If the
        party has no PC, the leader gets it all.

        >>> import hexjourney as hj
        >>> party = hj.Party([hj.Unit.pc("Mira", 1, rations=2), hj.Unit.pc("Osk", 1)])
        >>> party.share_rations(4)
        {'Mira': {'rations': 1}, 'Osk': {'rations': 3}}
        """
        takers, whole_days = self.pcs or (self.lead,), whole(days, "days")
        # Those who have least are brought up to one level, and share what is left over.
        sharing = sorted(takers, key=attrgetter("rations"))
        while True:
            level, over = divmod(whole_days + sum(it.rations for it in sharing), len(sharing))
            if sharing[-1].rations <= level:
                break
            sharing.pop()
        in_order = [unit for unit in takers if unit.rations <= level]
        gains = {it.name: level + (n < over) - it.rations for n, it in enumerate(in_order)}
        return {name: {"rations": gain} for name, gain in gains.items() if gain}

    def _of(self, members: list[Unit | Vehicle], leader: str | None) -> "Party":
        units = [member for member in members if isinstance(member, Unit)]
        vehicles = [member for member in members if isinstance(member, Vehicle)]
        return Party(units, vehicles, leader, self.by)

    @property
    def pcs(self) -> tuple[Unit, ...]:
        """The player characters."""
        return tuple(unit for unit in self.units if unit.role == "pc")

    @property
    def lead(self) -> Unit:
        """The unit that leads."""
        return self.pcs[0] if self.leader is None else self.unit(self.leader)

    @property
    def people(self) -> int:
        """How many PCs and NPCs there are."""
        return sum(unit.count for unit in self.units if unit.is_person)

    @property
    def creatures(self) -> int:
        """How many people and animals there are."""
        return sum(unit.count for unit in self.units)

    def total_cr(self, rules: Rules = STANDARD) -> Fraction:
        """The sum of every creature's CR, exactly."""
        ratings = (
            rules.cr_of_level(unit.level or 0) if unit.cr is None else unit.cr * unit.count
            for unit in self.units
        )
        return sum(ratings, Fraction(0))

    def is_small_team(self, rules: Rules = STANDARD) -> bool:
        """Return whether the party is small enough to use stealth and to forage."""
        return (self.creatures if rules.animals_count else self.people) <= rules.small_team

    @cached_property
    def carrier(self) -> Carrier:
        """The slowest means of transport that anyone is using, which sets the pace."""
        kinds = {vehicle.kind for vehicle in self.vehicles}
        if {"ship", "landship"} <= kinds:
            raise HexjourneyError("A ship and a landship cannot travel together. Leave one out.")
        for crewed in ("ship", "landship", "airship"):
            if crewed in kinds:
                return crewed
        if not kinds and self.by != "land":
            if self.by != "sea" and self._all_go([u for u in self.units if u.fly]):
                return "flying"
            swimmers = [u for u in self.units if u.swim > (0 if self.by else u.walk)]
            if self.by != "air" and self._all_go(swimmers):
                return "swimming"
            if self.by:
                raise HexjourneyError(
                    f"The party cannot go by {self.by}. Every creature needs the speed for it, "
                    "and a person without it needs a seat on a mount that has it."
                )
        if stranded := [u.name for u in self.units if u.swim and not (u.walk or u.fly)]:
            raise HexjourneyError(
                f"{listing(stranded)} can only swim, and the rest go by land. "
                "Give everyone a seat on a swimming mount, or split the party."
            )
        if kinds:
            return "wagon"
        return "mounted" if 0 < _seats(list(self.units)) >= self.people else "foot"

    def _all_go(self, able: list[Unit]) -> bool:
        """Whether the able creatures can carry all the others, who must be people."""
        riders = [unit for unit in self.units if unit not in able]
        return all(u.is_person for u in riders) and sum(u.count for u in riders) <= _seats(able)

    @property
    def crewed(self) -> bool:
        """Whether it is aboard a crewed vehicle, which travels day and night."""
        return self.carrier in ("ship", "airship", "landship")

    @cached_property
    def movers(self) -> tuple[tuple[Unit, int], ...]:
        """The units that move under their own power, each with its speed in feet."""
        if self.crewed:
            return ()
        speed = attrgetter({"flying": "fly", "swimming": "swim"}.get(self.carrier, "walk"))
        own = (u for u in self.units if not (self.carrier == "mounted" and u.is_person))
        return tuple((unit, speed(unit)) for unit in own if speed(unit))

    @property
    def medium(self) -> Medium:
        """Whether it goes by land, sea or air."""
        return _MEDIA.get(self.carrier, "land")

    def __repr__(self) -> str:
        size = counted(self.creatures, "creature")
        return f"<Party of {size} led by {self.lead.name}, {self.carrier}>"


def shared_out(days: int, before: Party, after: Party) -> int:
    """The days that one party's stock of provisions lasts another. The food stays the same."""
    people = before.people, after.people
    return min(days * people[0] // people[1], MOST) if all(people) else days


def _seats(units: list[Unit]) -> int:
    return sum(unit.count * unit.seats for unit in units if unit.role == "mount")
