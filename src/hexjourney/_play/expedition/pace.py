"""The two pace tables, and which steps a carrier can take."""

from fractions import Fraction
from typing import Literal

from hexjourney._model.checks import instance, one_of
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.party.party import Party
from hexjourney._model.rules import STANDARD, Rules
from hexjourney._model.world.hexes import Ways
from hexjourney._model.world.terrain import Terrain

Pace = Literal["careful", "normal", "fast"]
"""A travel pace in the miles table."""
Ground = Literal["clear", "open", "difficult"]
"""A kind of ground in the miles table. `"clear"` means along a road, a trail or water."""

OVERLAND = ("foot", "wagon", "mounted")


def hexes_per_day(
    party: Party,
    *,
    road: bool = False,
    stealth: bool = False,
    hex_miles: Fraction | int | None = None,
    rules: Rules = STANDARD,
) -> Fraction:
    """Return the party's pace in the hex table. `hex_miles` only affects a crewed vehicle.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> print(hj.hexes_per_day(party, road=True, stealth=True))
    3

    Raises:
        HexjourneyError: The party cannot use stealth, or stealth would reduce its pace to nothing.
    """
    if stealth:
        _allow_stealth(party, rules)
    if not (rules.pace_tables or party.crewed):
        return rules.foot_hexes
    match party.carrier:
        case "swimming":
            return rules.swimming_hexes
        case "flying":
            return rules.flying_hexes
        case "foot":
            hexes = rules.foot_hexes
        case "wagon":
            hexes = rules.wagon_hexes
        case "mounted":
            hexes = rules.mounted_hexes
        case _:
            mph = min(vehicle.mph for vehicle in party.vehicles if vehicle.crewed)
            return mph * rules.vehicle_hours / (hex_miles or rules.hex_miles)
    if road:
        hexes *= rules.road_factor
    if stealth:
        hexes -= rules.stealth_hexes
    if hexes <= 0:
        raise HexjourneyError(
            f"Stealth leaves a pace of {hexes} hexes a day, so the party could never arrive. "
            "Lower Rules.stealth_hexes, or travel openly."
        )
    return hexes


def _allow_stealth(party: Party, rules: Rules) -> None:
    if not party.is_small_team(rules):
        raise HexjourneyError(
            f"Stealth is for a small team of {rules.small_team} or fewer, and this party has "
            f"{party.creatures} creatures. Leave some behind, or set stealth=False."
        )
    if party.carrier not in OVERLAND:
        raise HexjourneyError(
            f"Stealth is for creatures and wagons on land, and this party's carrier is "
            f"{party.carrier!r}. Set stealth=False."
        )


def miles_per_day(
    pace: Pace,
    ground: Ground = "open",
    *,
    mounted: bool = False,
    darkness: bool = False,
    encumbered: bool = False,
    rules: Rules = STANDARD,
) -> Fraction:
    """Return the miles covered in eight hours on land, from the miles table.

    >>> import hexjourney as hj
    >>> print(hj.miles_per_day("fast", "clear", mounted=True))
    48

    Args:
        pace: `"careful"`, `"normal"` or `"fast"`.
        ground: `"clear"` along a road, a trail or water. Otherwise `"open"` or `"difficult"`.
        mounted: Whether everyone rides and there are no carts.
        darkness: Whether it is dark, which makes any ground difficult.
        encumbered: Whether anyone is encumbered.
        rules: The figures to use.

    Raises:
        HexjourneyError: The pace or the ground is not one of those listed.
    """
    bases = {"careful": rules.careful_miles, "normal": rules.normal_miles, "fast": rules.fast_miles}
    miles = bases[one_of(pace, "pace", Pace)]
    instance(mounted, "mounted", bool)
    if one_of(ground, "ground", Ground) == "difficult" or instance(darkness, "darkness", bool):
        miles *= rules.difficult_factor
    elif ground == "clear":
        miles = (miles + rules.clear_miles) * (rules.mounted_factor if mounted else 1)
    return miles * rules.encumbered_factor if instance(encumbered, "encumbered", bool) else miles


def ground_of(left: Terrain, entered: Terrain, ways: Ways) -> Ground:
    if ways & {"road", "trail", "river"} or (left.shore and entered.shore):
        return "clear"
    return "difficult" if entered.difficult else "open"


def obstacle(party: Party, entered: Terrain, ways: Ways, *, in_miles: bool) -> str:
    """Why the party cannot take a step, or nothing if it can."""
    if party.medium == "air":
        if "air" not in entered.admits:
            return f"flyers cannot enter {entered.name}"
    elif party.medium == "sea":
        if "sea" not in entered.admits and "river" not in ways:
            return f"ships and swimmers cannot enter {entered.name} unless a river leads in"
    elif "land" not in entered.admits and not ways & {"road", "trail"}:
        who = "wagons" if party.carrier == "wagon" else "land parties"
        return f"{who} cannot enter {entered.name} unless a road or trail leads in"
    elif in_miles and party.carrier == "wagon" and not entered.flat and "road" not in ways:
        return f"carts cannot enter {entered.name} off a road"
    return ""


def docks(party: Party, left: Terrain, entered: Terrain) -> bool:
    """Whether the step is a ship's from water to a port or a beach, where a route may end."""
    return party.carrier == "ship" and "sea" in left.admits and "land" in entered.admits
