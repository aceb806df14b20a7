"""The check at the end of each watch, and what follows a positive."""

from typing import Any, Literal, get_args

from hexjourney._model.checks import listing, one_of, show
from hexjourney._model.effect import Effect
from hexjourney._model.errors import HexjourneyError
from hexjourney._play.day.asking import ask
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Encounter, EncounterIgnored, Note
from hexjourney._play.house_rules.effects import apply, rulings
from hexjourney._play.house_rules.questions import passes, total_of

Sequel = Literal["carry_on", "camp", "halt"]
SEQUELS: tuple[Sequel, ...] = get_args(Sequel)

_PROMPT = "Run the encounter. Does the party then carry on, camp for the day, or halt?"


def keep_watch(today: Today) -> None:
    """On a road or tradewinds the day's first positive is ignored. Arrival ends the checks."""
    check = today.footing.country.encounter_checks[today.watch - 1]
    ruled = today.house.adjust and today.going.adjusters["encounter"]
    if passes(today, check) if ruled else today.table.check(check):
        first, today.sighted = not today.sighted, True
        if first and today.footing.sheltered and not today.lost:
            today.table.log(EncounterIgnored(today.watch))
        else:
            meet(today, caused=False)
    if today.arrived:
        today.over = True


def meet(today: Today, *, caused: bool) -> None:
    """House rules have their say, and then the GM runs the encounter and says what follows."""
    today.encounters += 1
    table, sequel, another = today.table, SEQUELS[0], False
    encounter = _encounter(today) if table.real else None
    told = len(table.events)
    if today.house.encounter:
        for _, effect in rulings(today, "encounter"):
            sequel = graver(sequel, effect.then)
            another |= effect.encounter
    if table.asks and not today.collapsed:
        notes = tuple(event for event in table.events[told:] if isinstance(event, Note))
        prompt = " ".join([*map(str, notes), _PROMPT])
        decision = Decision("after_encounter", "GM", prompt, SEQUELS, sequel, encounter, "", notes)
        choice = ask(today, decision, _read)
        if isinstance(choice, Effect):
            apply(today, choice, "encounter")
            another |= choice.encounter
            choice = choice.then or sequel
        sequel = choice
    follow(today, sequel)
    if another and not caused and not today.over:
        meet(today, caused=True)


def graver(sequel: Sequel, other: Sequel | None) -> Sequel:
    """A halt wins over a camp, and a camp over carrying on."""
    return max(sequel, other or sequel, key=SEQUELS.index)


def follow(today: Today, sequel: Sequel | None) -> None:
    if sequel == "halt":
        today.halt()
    elif sequel == "camp" and not today.over:
        today.camp()


def _read(choice: Any) -> Effect | Sequel:
    if not isinstance(choice, Effect | str):
        raise HexjourneyError(
            f"What follows cannot be {show(choice)}. Give {listing(map(repr, SEQUELS))}, a Roll, "
            "or an Effect such as Effect(party=survivors)."
        )
    word: Any = choice
    return choice if isinstance(choice, Effect) else one_of(word, "What follows", SEQUELS)


def _encounter(today: Today) -> Encounter:
    going, on_the_way = today.going, not today.resting
    encounter = Encounter(
        today.day,
        today.watch or 1,
        today.hex,
        today.footing.country.terrain,
        today.travelling,
        going.total_cr,
        going.hurried and on_the_way,
        total_of(today, going.scouts[0]) if going.scouts and on_the_way else None,
        going.hunters if on_the_way else (),
    )
    today.table.log(encounter)
    return encounter
