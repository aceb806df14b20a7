"""Units, vehicles and parties."""

from fractions import Fraction
from typing import Any, get_args

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from hexjourney import srd
from hexjourney._model.checks import one_of
from hexjourney._model.party.party import Carrier, Party
from hexjourney._model.party.units import Role, Unit
from hexjourney._model.party.vehicles import Vehicle, VehicleKind
from hexjourney.strategies._given import Given, rarely, take

_NAMES = ("Ada", "Bran", "Cleo", "Dov", "Edda", "Finn")
SURVIVAL = st.integers(-2, 8)


@st.composite
def units(
    draw: DrawFn,
    *,
    role: Given[Role] | None = None,
    name: Given[str] | None = None,
    survival: Given[int] | None = None,
) -> Unit:
    """Generate units of any role that travel on foot."""
    kind: Any = take(draw, role, st.sampled_from(get_args(Role)))
    crs = st.sampled_from(["0", "1/8", "1/4", "1/2", "1", "4"])
    return Unit(
        take(draw, name, st.sampled_from(_NAMES)),
        kind,
        level=draw(st.integers(1, 20)) if kind == "pc" else None,
        cr=None if kind == "pc" else draw(crs),
        count=1 if kind == "pc" else draw(st.integers(1, 8)),
        survival=take(draw, survival, SURVIVAL),
        advantage=rarely(draw),
        disadvantage=rarely(draw),
        rations=draw(st.integers(1, 3)) if rarely(draw) else 0,
        encumbered=rarely(draw),
        counts={"torches": draw(st.integers(1, 3))} if rarely(draw) else {},
    )


@st.composite
def vehicles(draw: DrawFn, *, kind: Given[VehicleKind] | None = None) -> Vehicle:
    """Generate the SRD's vehicles, some with a different speed, and landships."""
    chosen: Any = take(draw, kind, st.sampled_from(get_args(VehicleKind)))
    stock = [vehicle for vehicle in srd.VEHICLES if vehicle.kind == chosen]
    vehicle = draw(st.sampled_from(stock or [Vehicle("Landship", chosen, mph=2, hp=200)]))
    if vehicle.crewed and rarely(draw):
        return evolve(vehicle, mph=Fraction(draw(st.integers(1, 12)), 4))
    return vehicle


@st.composite
def parties(
    draw: DrawFn, *, carrier: Given[Carrier] | None = None, survival: Given[int] | None = None
) -> Party:
    """Generate large and small parties with any carrier. `survival` is the leader's modifier."""
    by = one_of(take(draw, carrier, st.sampled_from(get_args(Carrier))), "carrier", Carrier)
    members = [draw(units(role="pc", name=_NAMES[0], survival=survival))]
    members += [draw(units(role="pc", name=name)) for name in _NAMES[1 : draw(st.integers(1, 3))]]
    if draw(st.booleans()):
        members.append(draw(units(role="npc", name="Hireling")))
    people = sum(unit.count for unit in members)
    whale = Unit.mount("Whale", 3, walk=0, swim=60)
    if mount := {"mounted": srd.RIDING_HORSE, "flying": srd.GRIFFON, "swimming": whale}.get(by):
        members.append(mount.times(people))
    # Drawn for every carrier, or the one with fewer draws would count as the simplest.
    if rarely(draw) and by not in ("flying", "swimming"):
        members.append(draw(units(role="pack_animal", name="Mule")))
    kinds = [kind for kind in get_args(VehicleKind) if kind == by]
    return Party(members, [draw(vehicles(kind=kind)) for kind in kinds])
