"""The check at the end of each watch, and what follows a positive."""

from typing import Literal, get_args

from hexjourney._model.checks import one_of
from hexjourney._model.dice.rolls import Roll
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Encounter, EncounterIgnored
from hexjourney._play.march import March
from hexjourney._play.table import Table

Sequel = Literal["carry_on", "camp", "halt"]
Sighting = Literal["nothing", "ignored", "encounter"]
_SEQUELS: tuple[Sequel, ...] = get_args(Sequel)


def keep_watch(table: Table, check: Roll, sheltered: bool, first: bool) -> Sighting:
    """`sheltered` is on a road or tradewinds, and `first` is before any positive today."""
    if not table.check(check):
        return "nothing"
    if sheltered and first:
        table.log(EncounterIgnored(check.watch or 1))
        return "ignored"
    return "encounter"


def meet(table: Table, march: March, day: int, camped: bool) -> Sequel:
    """Hand an encounter to the caller's procedure, and learn what the party does next."""
    going, watch = march.going, march.watch
    travelling = not camped and (watch - 1) * going.watch_hours < going.hours
    stealth = table.roll(going.scout).total if going.scout else None
    terrain = march.leg.country.terrain
    encounter = Encounter(
        day,
        watch,
        march.hex,
        terrain,
        travelling,
        going.total_cr,
        going.hurried,
        stealth,
        going.hunters,
    )
    table.log(encounter)
    if not table.asks:
        return "carry_on"
    prompt = "Run the encounter. Does the party then carry on, camp for the day, or halt?"
    decision = Decision("after_encounter", "GM", prompt, _SEQUELS, "carry_on", encounter)
    sequel: Sequel = table.decide(decision, lambda it: one_of(it, "What follows", _SEQUELS))
    return sequel
