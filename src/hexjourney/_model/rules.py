"""Every number, table and switch of the rules, as one value."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from types import FunctionType
from typing import Literal

from attrs import evolve, field, fields_dict, frozen
from attrs.validators import optional

from hexjourney._model.checks import (
    AMOUNT,
    AT_LEAST_ONE,
    COUNT,
    DC,
    DIE,
    FLAG,
    NOTE,
    POSITIVE,
    Number,
    Validator,
    amount,
    each_is,
    field_is,
    instance,
    one_of,
    show,
    suggest,
    text,
    to_fraction,
    to_tuple,
    whole,
)
from hexjourney._model.deck import Asset
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.house_rule import House, HouseRule
from hexjourney._model.values import short_pretty, short_repr
from hexjourney._model.world.terrain import Terrain, by_name

Fate = Literal["unconscious", "dead"]
"""What becomes of a PC at 0 HP."""
_THRESHOLD = 18
_CHECKS = ("forage_dc", "navigation_dc", "encounter_die", "encounter_threshold")
_HOURS = field_is(whole, 1, 24)
_FEW = field_is(whole, 0, 100)
_LEVEL_OR_NONE: Validator = optional(field_is(whole, 1, 100))
_RANKS = each_is(whole, 2, 14)


def _cr_table(
    table: Mapping[int, Number] | Sequence[tuple[int, Number]],
) -> tuple[tuple[int, Fraction], ...]:
    rows = [
        to_tuple(row) for row in to_tuple(table.items() if isinstance(table, Mapping) else table)
    ]
    if any(len(row) != 2 for row in rows):
        raise HexjourneyError(f"Rules.cr_by_level must be {{level: CR}}, not {show(table)}.")
    return tuple(
        sorted({whole(level, "A level"): amount(cr, "A CR") for level, cr in rows}.items())
    )


def _house(rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    for rule in (listed := to_tuple(rules)):
        if not isinstance(rule, HouseRule):
            fix = "Call it to make one" if isinstance(rule, type) else "Subclass HouseRule"
            raise HexjourneyError(f"{show(rule)} in Rules.house is not a house rule. {fix}.")
        own = [name for name, it in vars(type(rule)).items() if isinstance(it, FunctionType)]
        if (stray := [name for name in own if name[0] != "_"]) and House.of([rule]) == House():
            raise HexjourneyError(
                f"The house rule {type(rule).__name__} would do nothing, since the day never "
                f"calls `{stray[0]}`. {suggest(stray[0], fields_dict(House))}"
            )
    return listed


@frozen(repr=False, kw_only=True, slots=False, cache_hash=True)
class Rules:
    """The numbers, switches and house rules that a game is played with.

    `Rules()` is the standard game. Pass any field to change it, as in
    `Rules(encounter_threshold=19)`. The manual's rules page explains how the fields work together,
    and which of them are this library's own rulings.

    Attributes:
        cr_by_level: The CR that a PC counts as, given as `{level: CR}`. If empty, it is the level.
        small_team: The most creatures in a small team.
        animals_count: Whether animals count towards the size of a small team.
        passive_base: A passive score is this plus the modifier.
        passive_swing: What advantage adds to a passive score, and disadvantage takes off.
        hex_miles: The width of a hex, where the map gives none.
        foot_hexes: Hexes a day on foot.
        wagon_hexes: Hexes a day with wagons.
        mounted_hexes: Hexes a day when everyone rides.
        swimming_hexes: Hexes a day for swimming creatures.
        flying_hexes: Hexes a day for flying creatures.
        road_factor: What a road multiplies the hexes of walkers, wagons and riders by.
        stealth_hexes: Hexes a day that stealth costs.
        creature_hours: Hours that creatures travel in a day.
        vehicle_hours: Hours that a crewed vehicle travels in a day.
        days_per_week: Days in a week of provisions.
        troop_gp: Gold a week for each point of total CR.
        hull_gp: Gold a week for each hit point of a crewed vehicle.
        muster_weeks: Weeks that a standard expedition takes to muster.
        bill_muster: Whether the muster weeks are added to the bill.
        person_week_gp: The price of a week's food for one person, bought loose.
        person_week_lb: Its weight in pounds.
        pack_animal_load: Person-weeks that a pack animal carries.
        wagon_load: Person-weeks that a wagon carries.
        ton_load: Person-weeks in each ton of a ship's hold.
        feed: The fraction added to the load for animal feed, if the party has animals.
        bill_feed: Whether the feed is added to the bill too.
        terrains: Terrains that replace those of the same name.
        hunger_levels: Levels of exhaustion gained on a day without food.
        recovery_levels: Levels of exhaustion lost on a fed day.
        collapse_level: The level of exhaustion that stops an expedition. With `None`, nothing
            does, and exhaustion stays at 100 or less.
        lost_forfeits_day: Whether getting lost also undoes the ground covered earlier that day.
        flyer_advantage: Whether flyers navigate with advantage.
        flyers_use_sky: Whether flyers use the sky's DCs instead of those of the terrain below.
        watches: The watches in a day, each with an encounter check. It must divide 24.
        watch_names: What the log calls each watch, such as `"morning"`. It numbers them if this
            is empty, and does not mention a watch whose name is `""`.
        encounter_die: The sides of the die for an encounter check.
        encounter_threshold: The lowest roll that brings an encounter.
        road_ignores_first: Whether the day's first positive encounter check is ignored on a road or
            tradewinds.
        careful_miles: Miles in eight hours at a careful pace.
        normal_miles: Miles in eight hours at a normal pace.
        fast_miles: Miles in eight hours at a fast pace.
        clear_miles: Miles added to any pace on a road or trail, or along water.
        mounted_factor: What mounts multiply the miles by on that clear ground.
        difficult_factor: What difficult ground or darkness multiplies the miles by.
        encumbered_factor: What the miles are multiplied by if anyone is encumbered.
        fast_hinders_navigation: Whether a fast pace gives disadvantage on navigation.
        jokers: Jokers in the deck.
        equals_must_touch: Whether cards of equal rank are in order only when they lie next to each
            other in the row, not counting jokers.
        failed_check_spends: Whether an asset is spent for the day when its check fails.
        assets: The assets that a party can hold, and what each can do.
        suit_kinds: The kinds of challenge for clubs, diamonds, hearts and spades.
        safe_ranks: The ranks of a last card that give a safe campsite. The ace is 14.
        comfortable_ranks: The ranks of a last card that give a comfortable campsite.
        critical_failure: A navigator's natural roll at or under this cancels another's success.
        foragers_needed: How many foragers must succeed to feed the party.
        return_dc: The DC of the roll to return, before any days are added.
        return_dc_per_day: What each day of the way adds to that DC.
        return_max_dc: The highest DC that a roll to return can have.
        damage_die: The sides of a dangerous path's damage dice.
        dice_per_point: Damage dice for each point short of the DC.
        load_per_point: Load lost on an arduous path for each point short of the DC.
        at_zero_hp: The fate of a PC left at 0 HP, unless the GM chooses.
        return_fee_gp: Gold that a PC pays for each level and mile.
        fee_on_success: Whether the fee is also paid after a successful roll.
        sight: How many hexes away players see terrain from a hex that they stand in.
        explorer_sight: How many hexes away players see terrain from a hex that an explorer maps.
        navigation: Whether there are navigation checks. Without them only a house rule gets the
            party lost, and it finds its way the next time that it sets out.
        encounter_checks: Whether there are encounter checks. Without them only a house rule or
            the GM causes an encounter.
        foraging: Whether there are forage checks. Without them the party eats its stock, then
            each unit eats its own rations, and otherwise it goes hungry.
        meals: Whether food is tracked at all. Without meals, nobody recovers by eating either.
        pace_tables: Whether the two pace tables are used. Without them every party but a crewed
            vehicle covers `foot_hexes` a day, which a house rule's `pace` can then multiply.
        one_step_a_watch: Whether entering a hex ends the travel of that watch, for any party but
            a crewed vehicle. It suits a game that counts its steps in whole watches.
        nearest_terrains: Whether a terrain that is not in `terrains` takes its DCs and encounter
            check from the most similar one that is. It keeps its own `name` and `admits`.
        game: The name of the game that these rules are for, if it is not the standard one. A bill
            then says that its prices are only the standard rules' figures.
        house: The house rules, in the order in which they run.
    """

    # The party
    cr_by_level: tuple[tuple[int, Fraction], ...] = field(default=(), converter=_cr_table)
    small_team: int = field(default=10, validator=COUNT)
    animals_count: bool = field(default=True, validator=FLAG)
    passive_base: int = field(default=10, validator=DC)
    passive_swing: int = field(default=5, validator=DC)

    # Pace in hexes
    hex_miles: Fraction = field(default=Fraction(12), converter=to_fraction, validator=POSITIVE)
    foot_hexes: Fraction = field(default=Fraction(2), converter=to_fraction, validator=POSITIVE)
    wagon_hexes: Fraction = field(default=Fraction(2), converter=to_fraction, validator=POSITIVE)
    mounted_hexes: Fraction = field(default=Fraction(3), converter=to_fraction, validator=POSITIVE)
    swimming_hexes: Fraction = field(default=Fraction(6), converter=to_fraction, validator=POSITIVE)
    flying_hexes: Fraction = field(default=Fraction(6), converter=to_fraction, validator=POSITIVE)
    road_factor: Fraction = field(default=Fraction(2), converter=to_fraction, validator=POSITIVE)
    stealth_hexes: Fraction = field(default=Fraction(1), converter=to_fraction, validator=AMOUNT)
    creature_hours: int = field(default=8, validator=_HOURS)
    vehicle_hours: int = field(default=24, validator=_HOURS)

    # Provisions
    days_per_week: int = field(default=7, validator=AT_LEAST_ONE)
    troop_gp: Fraction = field(default=Fraction(5), converter=to_fraction, validator=AMOUNT)
    hull_gp: Fraction = field(default=Fraction(1), converter=to_fraction, validator=AMOUNT)
    muster_weeks: int = field(default=1, validator=COUNT)
    bill_muster: bool = field(default=True, validator=FLAG)
    person_week_gp: Fraction = field(default=Fraction(1), converter=to_fraction, validator=AMOUNT)
    person_week_lb: int = field(default=70, validator=COUNT)
    pack_animal_load: int = field(default=3, validator=AT_LEAST_ONE)
    wagon_load: int = field(default=15, validator=AT_LEAST_ONE)
    ton_load: int = field(default=30, validator=COUNT)
    feed: Fraction = field(default=Fraction(1, 2), converter=to_fraction, validator=AMOUNT)
    bill_feed: bool = field(default=False, validator=FLAG)

    # The travel day
    terrains: tuple[Terrain, ...] = field(
        default=(), converter=to_tuple, validator=each_is(instance, Terrain)
    )
    hunger_levels: int = field(default=1, validator=_FEW)
    recovery_levels: int = field(default=1, validator=_FEW)
    collapse_level: int | None = field(default=6, validator=_LEVEL_OR_NONE)
    lost_forfeits_day: bool = field(default=False, validator=FLAG)
    flyer_advantage: bool = field(default=True, validator=FLAG)
    flyers_use_sky: bool = field(default=False, validator=FLAG)
    watches: int = field(default=6, validator=_HOURS)
    watch_names: tuple[str, ...] = field(
        default=(), converter=to_tuple, validator=each_is(partial(text, blank=True))
    )
    encounter_die: int = field(default=20, validator=DIE)
    encounter_threshold: int = field(default=_THRESHOLD, validator=DC)
    road_ignores_first: bool = field(default=True, validator=FLAG)

    # Pace in miles
    careful_miles: Fraction = field(default=Fraction(6), converter=to_fraction, validator=POSITIVE)
    normal_miles: Fraction = field(default=Fraction(12), converter=to_fraction, validator=POSITIVE)
    fast_miles: Fraction = field(default=Fraction(18), converter=to_fraction, validator=POSITIVE)
    clear_miles: Fraction = field(default=Fraction(6), converter=to_fraction, validator=AMOUNT)
    mounted_factor: Fraction = field(default=Fraction(2), converter=to_fraction, validator=POSITIVE)
    difficult_factor: Fraction = field(
        default=Fraction(1), converter=to_fraction, validator=POSITIVE
    )
    encumbered_factor: Fraction = field(
        default=Fraction(1, 2), converter=to_fraction, validator=POSITIVE
    )
    fast_hinders_navigation: bool = field(default=True, validator=FLAG)

    # The card game
    jokers: int = field(default=2, validator=_FEW)
    equals_must_touch: bool = field(default=True, validator=FLAG)
    failed_check_spends: bool = field(default=True, validator=FLAG)
    assets: tuple[Asset, ...] = field(
        default=(
            Asset("Born Navigator", swaps=True, moves=True, check=False),
            Asset("Geography lore", swaps=True, map_instead=True),
            Asset("Animal lore", moves=True),
            Asset("Plant lore", moves=True),
        ),
        converter=to_tuple,
        validator=each_is(instance, Asset),
    )
    suit_kinds: tuple[str, ...] = field(
        default=("terrain", "supplies", "weather", "creatures"),
        converter=to_tuple,
        validator=each_is(text),
    )
    safe_ranks: tuple[int, ...] = field(
        default=(2, 3, 4, 5, 14), converter=to_tuple, validator=_RANKS
    )
    comfortable_ranks: tuple[int, ...] = field(
        default=(2, 11, 12, 13, 14), converter=to_tuple, validator=_RANKS
    )

    # Careful tasks
    critical_failure: int = field(default=1, validator=field_is(whole, 0, 20))
    foragers_needed: int = field(default=1, validator=AT_LEAST_ONE)

    # The roll to return
    return_dc: int = field(default=10, validator=DC)
    return_dc_per_day: int = field(default=1, validator=DC)
    return_max_dc: int = field(default=20, validator=DC)
    damage_die: int = field(default=6, validator=DIE)
    dice_per_point: int = field(default=1, validator=_FEW)
    load_per_point: int = field(default=1, validator=_FEW)
    at_zero_hp: Fate = field(default="unconscious", validator=field_is(one_of, Fate))
    return_fee_gp: Fraction = field(default=Fraction(1), converter=to_fraction, validator=AMOUNT)
    fee_on_success: bool = field(default=True, validator=FLAG)

    # Exploring
    sight: int = field(default=0, validator=field_is(whole, 0, 10))
    explorer_sight: int = field(default=1, validator=field_is(whole, 0, 10))

    # Switches for a game that replaces a step of the day
    navigation: bool = field(default=True, validator=FLAG)
    encounter_checks: bool = field(default=True, validator=FLAG)
    foraging: bool = field(default=True, validator=FLAG)
    meals: bool = field(default=True, validator=FLAG)
    pace_tables: bool = field(default=True, validator=FLAG)
    one_step_a_watch: bool = field(default=False, validator=FLAG)
    nearest_terrains: bool = field(default=False, validator=FLAG)

    game: str = field(default="", validator=NOTE)
    house: tuple[HouseRule, ...] = field(default=(), converter=_house)

    def __attrs_post_init__(self) -> None:
        by_name(self.terrains)
        if 24 % self.watches:
            raise HexjourneyError(
                f"{self.watches} watches do not divide a day into whole hours. "
                "Use 1, 2, 3, 4, 6, 8, 12 or 24."
            )
        if self.watch_names and len(self.watch_names) != self.watches:
            raise HexjourneyError(
                f"Rules.watch_names has {len(self.watch_names)} names for {self.watches} watches. "
                "Give one for each, or set watches too."
            )
        if self.encounter_die < self.encounter_threshold == _THRESHOLD:
            raise HexjourneyError(
                f"A d{self.encounter_die} never reaches the standard encounter threshold of "
                f"{_THRESHOLD}. Set encounter_threshold too."
            )
        if len(self.suit_kinds) != 4:
            raise HexjourneyError(
                f"Rules.suit_kinds has {len(self.suit_kinds)} kinds. "
                "Give four, for clubs, diamonds, hearts and spades."
            )
        if len({asset.name.casefold() for asset in self.assets}) < len(self.assets):
            raise HexjourneyError("Two of Rules.assets have the same name. Rename one of them.")

    @cached_property
    def _without_house(self) -> "Rules":
        """For whatever players are handed, since house rules hold the GM's tables."""
        return evolve(self, house=()) if self.house else self

    @staticmethod
    def _hint_for(value: object) -> str:
        names_a_game = isinstance(value, str) or callable(value)
        return " For a game, call games.cairn() or games.by_name('cairn')." if names_a_game else ""

    def _collapses_at(self, exhaustion: int) -> bool:
        return self.collapse_level is not None and exhaustion >= self.collapse_level

    def _tired_by(self, exhaustion: int, levels: int) -> int:
        """A unit's exhaustion after a change. It rises no further than collapse, or than 100."""
        return min(max(exhaustion + levels, 0), max(exhaustion, self.collapse_level or 100))

    def cr_of_level(self, level: int) -> Fraction:
        """Return the CR that a PC of this level counts as."""
        table = dict(self.cr_by_level)
        if table and level not in table:
            raise HexjourneyError(f"Rules.cr_by_level has no row for level {level}. Add one.")
        return table.get(level, Fraction(level))

    def terrain(self, terrain: Terrain) -> Terrain:
        """Return the version of a terrain that these rules use.

        That is the one with the same name in `terrains`, or else the terrain itself. With
        `nearest_terrains`, an unlisted terrain takes the checks of the most similar listed one.
        """
        listed = next((own for own in self.terrains if own.name == terrain.name), None)
        if listed or not (self.nearest_terrains and self.terrains):
            return listed or terrain
        near = terrain.nearest(self.terrains)
        return evolve(terrain, **{name: getattr(near, name) for name in _CHECKS})

    def asset(self, name: str) -> Asset:
        """Return the asset with this name."""
        for asset in self.assets:
            if asset.name.casefold() == name.casefold():
                return asset
        names = (asset.name for asset in self.assets)
        raise HexjourneyError(f"{show(name)} is not an asset. {suggest(name, names)}")

    __repr__ = short_repr
    _repr_pretty_ = short_pretty


STANDARD = Rules()
