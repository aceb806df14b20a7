"""What happens on a journey, in the order in which it happens."""

from fractions import Fraction
from typing import Literal

from attrs import field, frozen

from hexjourney._model.deck import Campsite, Card, Direction, Play
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.party.party import Party
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.expedition.pace import Pace
from hexjourney._play.expedition.status import Status

Food = Literal["foragers", "provisions", "land", "none"]
"""Where a day's food came from. `"land"` means that the leader's Survival found it."""
SkipReason = Literal["provisioned", "foragers", "too_many", "passive", "road", "cards", "guided"]
"""Why a check was not rolled.

`"too_many"` means that the party is too large to forage, and `"guided"` means that its navigators
have already succeeded.
"""


# The events of every day have no slots, because a frozen class is quicker to build without them.
@frozen(slots=False)
class Dawn:
    """A day begins.

    Attributes:
        day: The day of the journey, from 1.
        pace: The pace in the miles table, if any.
        resting: Whether it is a day of rest.
        lost_in: Where a lost party believes that it is.
    """

    day: int
    pace: Pace | None = None
    resting: bool = False
    lost_in: Hex | None = None


@frozen
class Skipped:
    """A check was not rolled.

    Attributes:
        purpose: Which check.
        reason: Why it was not rolled.
        dc: The DC that passive Survival met, if that is why.
    """

    purpose: Literal["forage", "navigation"]
    reason: SkipReason
    dc: int | None = None


@frozen(slots=False)
class Meal:
    """The party ate, or found nothing to eat.

    Attributes:
        food: Where the day's food came from.
        provision_days: The days of provisions left after it.
    """

    food: Food
    provision_days: int


@frozen
class AteRations:
    """A unit ate its own food on a day when the party found none.

    Attributes:
        who: The unit's name.
        rations: The days of its own food that it has left.
    """

    who: str
    rations: int


@frozen
class Exhaustion:
    """A unit's exhaustion rose or fell.

    Attributes:
        who: The unit's name.
        level: Its level now.
        change: The levels gained, or lost if negative.
        meal: Whether the cause was food or hunger, rather than an `Effect`.
    """

    who: str
    level: int
    change: int
    meal: bool = True


@frozen(slots=False)
class Moved:
    """The party travelled.

    Attributes:
        watch: The watch, from 1.
        hex: The hex that it was entering.
        crossed: Whether it finished the step into that hex.
        hour: The hours since dawn when it stopped or entered the hex. A day from a save older
            than version 3 may have `None`.
    """

    watch: int
    hex: Hex
    crossed: bool
    hour: float | None = field(default=None, eq=False)


@frozen
class Keyed:
    """The party entered a hex that has a key, which only the GM reads.

    Attributes:
        hex: That hex. The text is its `key`.
    """

    hex: Hex


@frozen
class GotLost:
    """Navigation failed.

    Attributes:
        watch: The watch, from 1.
        hex: The hex where it got lost. The party goes no farther today.
    """

    watch: int
    hex: Hex


@frozen
class Drifted:
    """The GM secretly moved a lost party.

    Attributes:
        hex: Where it truly is now.
    """

    hex: Hex


@frozen
class FoundWay:
    """A lost party has learned where it is.

    Attributes:
        hex: The hex where it really is.
    """

    hex: Hex


@frozen(repr=False, slots=False)
class Encounter:
    """An encounter, with the details that you need to run it.

    Attributes:
        day: The day of the journey, from 1.
        watch: The watch, from 1.
        hex: Where the party is when the watch ends.
        terrain: The terrain that the rules use there.
        travelling: `False` if the party was resting.
        total_cr: The party's total CR.
        hurried: Whether a fast pace gives the party disadvantage on Perception.
        stealth: The total of the scout's Stealth roll, which stands for the group's.
        hunters: The foragers, who have advantage on their first shot at game.
        hour: When it happens, in hours since dawn. A day from a save older than version 3 may have
            `None`.
    """

    day: int
    watch: int
    hex: Hex
    terrain: Terrain
    travelling: bool
    total_cr: Fraction
    hurried: bool = False
    stealth: int | None = None
    hunters: tuple[str, ...] = ()
    hour: float | None = field(default=None, eq=False)

    def __repr__(self) -> str:
        return f"<Encounter on day {self.day}, watch {self.watch}, in {self.hex}>"


@frozen
class EncounterIgnored:
    """The day's first positive check came on a road or tradewinds, and does not count.

    Attributes:
        watch: The watch, from 1.
    """

    watch: int


@frozen
class Camped:
    """The party camped for the rest of the day.

    Attributes:
        watch: The watch, from 1.
    """

    watch: int


@frozen
class Stopped:
    """The expedition arrived, halted, collapsed or got stuck.

    Attributes:
        status: Which of those happened.
        hex: Where it stopped.
        reason: Why, in words, if the status does not say it all.
    """

    status: Status
    hex: Hex
    reason: str = ""


@frozen
class Navigated:
    """The navigators have rolled.

    Attributes:
        moves: The number of successes that were not cancelled. Each earns a card move.
    """

    moves: int


@frozen
class Mapped:
    """Explorers mapped a hex.

    Attributes:
        hex: The one mapped.
    """

    hex: Hex


@frozen
class FeatureFound:
    """An explorer found a hidden feature.

    Attributes:
        who: The explorer's name, or `"The party"` if an `Effect` found it.
        hex: Where it is.
        name: The feature's name.
    """

    who: str
    hex: Hex
    name: str


@frozen
class Dealt:
    """A row of cards was laid out.

    Attributes:
        row: A card for each hour of travel.
    """

    row: tuple[Card, ...]


@frozen
class Played:
    """A play was tried.

    Attributes:
        play: The swap or move.
        success: `False` if its asset's check failed.
        row: The row that it left.
    """

    play: Play
    success: bool
    row: tuple[Card, ...]


@frozen
class Ordered:
    """The players finished arranging the row.

    Attributes:
        row: The cards in their final positions.
        direction: The order that the players chose.
    """

    row: tuple[Card, ...]
    direction: Direction


@frozen
class Challenged:
    """The party met the challenge of a card that was out of order.

    Attributes:
        hour: The card's place in the row, from 1.
        card: The card.
        kind: What its suit stands for in `Rules.suit_kinds`.
        hex: Where the party is at that hour.
    """

    hour: int
    card: Card
    kind: str
    hex: Hex


@frozen
class MadeCamp:
    """The party camped at the campsite that the last card gave.

    Attributes:
        campsite: How good it is.
        hex: Where it is.
    """

    campsite: Campsite
    hex: Hex


@frozen
class Headed:
    """Explorers chose a heading.

    Attributes:
        watch: The watch, from 1.
        direction: The direction of the first step, such as `"NE"`.
        to: Where the chosen route ends.
    """

    watch: int
    direction: str
    to: Coord


@frozen
class Note:
    """A house rule added a line to the log.

    Attributes:
        topic: What the note is about, such as `"weather"`.
        text: The text of the note.
        secret: Whether it is hidden from the players.
    """

    topic: str
    text: str
    secret: bool = False

    def __str__(self) -> str:
        return self.text if self.text.endswith((".", "!", "?", '"')) else f"{self.text}."


@frozen
class Chose:
    """The GM, the players or one unit answered a house rule's question.

    Attributes:
        purpose: The purpose that the rule gave the question.
        who: Who was asked.
        choice: The option taken.
        line: What the log says of that option, if the rule gave each a line.
    """

    purpose: str
    who: str
    choice: str
    line: str | None = field(default=None, eq=False)


@frozen
class Settled:
    """A house rule decided a check, which was not rolled.

    Attributes:
        roll: The check that would have been rolled.
        success: Whether it counts as passed.
    """

    roll: Roll
    success: bool


@frozen
class Hours:
    """An `Effect` changed today's hours of travel.

    Attributes:
        change: The hours added, or removed if negative.
        hours: Today's hours now.
    """

    change: int
    hours: int


@frozen
class Supplies:
    """An `Effect` changed the stock of provisions.

    Attributes:
        change: The days added, or removed if negative.
        provision_days: The days in stock now.
    """

    change: int
    provision_days: int


@frozen
class Regrouped:
    """An `Effect` changed the roster.

    Attributes:
        party: The party as it is now.
        before: The party as it was. A day from a save older than version 3 may have `None`.
    """

    party: Party
    before: Party | None = field(default=None, eq=False)


@frozen
class Counted:
    """An `Effect` changed one of a unit's numbers.

    Attributes:
        who: The unit's name.
        name: `"rations"`, `"hp"`, or the name of one of its `counts`.
        count: The number now.
        change: The amount added, or removed if negative.
    """

    who: str
    name: str
    count: int
    change: int


@frozen
class WentHungry:
    """A unit went without food. This is logged when no `Exhaustion` event reports it.

    Attributes:
        who: The unit's name.
    """

    who: str


Event = (
    Dawn
    | Rolled
    | Skipped
    | Meal
    | AteRations
    | Exhaustion
    | Moved
    | GotLost
    | Drifted
    | FoundWay
    | Encounter
    | EncounterIgnored
    | Camped
    | Stopped
    | Navigated
    | Mapped
    | FeatureFound
    | Dealt
    | Played
    | Ordered
    | Challenged
    | MadeCamp
    | Headed
    | Note
    | Chose
    | Settled
    | Hours
    | Supplies
    | Regrouped
    | Counted
    | WentHungry
    | Keyed
)
"""Any event."""
