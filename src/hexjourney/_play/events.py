"""What happens on a journey, in the order in which it happens.

The commonest events have no slots, which makes a frozen class quicker to build.
"""

from fractions import Fraction
from typing import Literal

from attrs import frozen

from hexjourney._model.deck import Campsite, Card, Direction, Play
from hexjourney._model.dice.rolls import Roll, Rolled
from hexjourney._model.party.party import Party
from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.terrain import Terrain
from hexjourney._play.pace import Pace
from hexjourney._play.status import Status

Food = Literal["foragers", "provisions", "land", "none"]
SkipReason = Literal["provisioned", "foragers", "too_many", "passive", "road", "cards", "guided"]


@frozen(slots=False)
class Dawn:
    """A day begins. `lost_in` is where a lost party believes that it is."""

    day: int
    pace: Pace | None = None
    resting: bool = False
    lost_in: Hex | None = None


@frozen
class Skipped:
    """A check was not rolled. `dc` is the one that passive Survival met, if that is why."""

    purpose: Literal["forage", "navigation"]
    reason: SkipReason
    dc: int | None = None


@frozen(slots=False)
class Meal:
    """Where the day's food came from, and the days of provisions left after it."""

    food: Food
    provision_days: int


@frozen
class AteRations:
    """A unit ate its own food on a day when the party found none."""

    who: str
    rations: int


@frozen
class Exhaustion:
    """A unit's exhaustion rose or fell to `level`. `meal` is false if an `Effect` did it."""

    who: str
    level: int
    change: int
    meal: bool = True


@frozen(slots=False)
class Moved:
    """The party travelled in `hex`. `crossed` says whether it finished that step."""

    watch: int
    hex: Hex
    crossed: bool


@frozen(slots=False)
class GotLost:
    """Navigation failed, and the party gets no farther today than `hex`."""

    watch: int
    hex: Hex


@frozen
class Drifted:
    """The GM secretly moved a lost party to `hex`."""

    hex: Hex


@frozen(slots=False)
class FoundWay:
    """A lost party has learned that it is in `hex`."""

    hex: Hex


@frozen(repr=False, slots=False)
class Encounter:
    """A positive check that counts, with all that an encounter procedure needs.

    Attributes:
        day: The day of the journey, from 1.
        watch: The watch, from 1.
        hex: Where the party is when the watch ends.
        terrain: The terrain that the rules use there.
        travelling: `False` if the party was resting.
        total_cr: The party's total CR.
        hurried: A fast pace gives the party disadvantage on Perception.
        stealth: The total of the scout's Stealth roll, which stands for the group's.
        hunters: The foragers, who have advantage on their first shot at game.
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

    def __repr__(self) -> str:
        return f"<Encounter on day {self.day}, watch {self.watch}, in {self.hex}>"


@frozen
class EncounterIgnored:
    """The day's first positive check came on a road or tradewinds, and does not count."""

    watch: int


@frozen
class Camped:
    """The party camped for the rest of the day."""

    watch: int


@frozen
class Stopped:
    """The expedition arrived, halted, collapsed or stuck in `hex`."""

    status: Status
    hex: Hex
    reason: str = ""


@frozen
class Navigated:
    """This many of the navigators' successes stand. Each is a card move."""

    moves: int


@frozen
class Mapped:
    """Explorers mapped a hex."""

    hex: Hex


@frozen
class FeatureFound:
    """An explorer found a hidden feature."""

    who: str
    hex: Hex
    name: str


@frozen
class Dealt:
    """A row of cards was laid out."""

    row: tuple[Card, ...]


@frozen
class Played:
    """A play was tried, and left this row. It fails when its asset's check does."""

    play: Play
    success: bool
    row: tuple[Card, ...]


@frozen
class Ordered:
    """The players settled on this row and direction."""

    row: tuple[Card, ...]
    direction: Direction


@frozen
class Challenged:
    """The party met the challenge of a card that was out of order."""

    hour: int
    card: Card
    kind: str
    hex: Hex


@frozen
class MadeCamp:
    """The campsite that the last card gave."""

    campsite: Campsite
    hex: Hex


@frozen
class Headed:
    """Explorers chose a direction, and a route that ends at `to`."""

    watch: int
    direction: str
    to: Coord


@frozen(slots=False)
class Note:
    """A house rule told something. `topic` says what kind of thing."""

    topic: str
    text: str
    secret: bool = False

    def __str__(self) -> str:
        return self.text if self.text.endswith((".", "!", "?", '"')) else f"{self.text}."


@frozen
class Chose:
    """The GM or the players answered a house rule's question."""

    purpose: str
    who: Literal["GM", "players"]
    choice: str


@frozen
class Settled:
    """A house rule decided a check, which was not rolled."""

    roll: Roll
    success: bool


@frozen
class Hours:
    """An `Effect` changed today's hours of travel, to `hours`."""

    change: int
    hours: int


@frozen
class Supplies:
    """An `Effect` changed the stock of provisions, to `provision_days`."""

    change: int
    provision_days: int


@frozen
class Regrouped:
    """An `Effect` changed the roster."""

    party: Party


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
)
"""Any event."""
