"""The check at the end of each watch, and what follows a positive."""

from attrs import evolve

from hexjourney._model.effect import Effect
from hexjourney._play.day.activity import ARRIVING, CUT_SHORT
from hexjourney._play.day.asking import SEQUELS, Sequel, ask, read_sequel
from hexjourney._play.day.today import Today
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Encounter, EncounterIgnored, Note
from hexjourney._play.house_rules.applying import apply_rules, change_course
from hexjourney._play.house_rules.effects import apply
from hexjourney._play.house_rules.questions import passes, total_of

_PROMPT = "Run the encounter. Does the party then carry on, camp for the day, or halt?"


def check_for_encounter(today: Today) -> None:
    """Make this watch's check, and end the day if the party has arrived.

    On a road or tradewinds, the day's first positive is ignored.
    """
    progress = today.progress
    if today.checks_for_encounters:
        check = today.journey.surroundings.checks.encounter_checks[progress.watch - 1]
        if passes(today, check) if today.adjusts_encounters else today.resolver.check(check):
            first, progress.had_positive = not progress.had_positive, True
            if first and today.journey.surroundings.sheltered and not today.journey.lost:
                today.log(EncounterIgnored(progress.watch))
            else:
                meet(today, "watch", caused=False)
    if progress.activity is ARRIVING:
        progress.report("ends the watch")


def meet(today: Today, moment: str, *, caused: bool) -> None:
    """House rules have their say, and then the GM runs the encounter and says what follows.

    `moment` is the one at which it happens. An encounter that was `caused` cannot cause another.
    """
    today.tally.encounters += 1
    resolver, sequel, another = today.resolver, SEQUELS[0], False
    encounter = _encounter(today, moment) if today.in_full else None
    told = len(resolver.events)
    if today.house.encounter:
        for _, effect in apply_rules(today, "encounter", during=moment):
            sequel = graver(sequel, effect.then)
            another |= effect.encounter
    if resolver.asks and not today.journey.collapsed:
        notes = tuple(event for event in resolver.events[told:] if isinstance(event, Note))
        prompt = " ".join([*map(str, notes), _PROMPT])
        decision = Decision("after_encounter", "GM", prompt, SEQUELS, sequel, encounter, "", notes)
        choice = ask(today, decision, read_sequel)
        if isinstance(choice, Effect):
            apply(today, choice)
            change_course(today, choice, moment)
            another |= choice.encounter
            choice = choice.then or sequel
        sequel = choice
    if sequel != "carry_on":
        follow(today, sequel)
    if another and not caused and not today.over:
        meet(today, moment, caused=True)


def graver(sequel: Sequel, other: Sequel | None) -> Sequel:
    """A halt wins over a camp, and a camp over carrying on."""
    return max(sequel, other or sequel, key=SEQUELS.index)


def follow(today: Today, sequel: Sequel | None) -> None:
    if sequel == "halt":
        today.halt()
    elif sequel == "camp":
        today.camp()


def _encounter(today: Today, moment: str) -> Encounter:
    journey, progress, profile = today.journey, today.progress, today.journey.profile
    on_the_way, quirk = not today.resting, today.quirks.hurried_at_rest
    as_counted = evolve(progress, idled=0, stood_in=None) if quirk else progress
    travelling = on_the_way and as_counted.is_travelling(profile.watch_ticks)
    encounter = Encounter(
        journey.day,
        progress.watch or 1,
        journey.hex,
        journey.surroundings.checks.terrain,
        travelling,
        profile.total_cr,
        profile.hurried and (on_the_way if quirk else travelling),
        total_of(today, profile.scouts[0]) if profile.scouts and on_the_way else None,
        profile.hunters if on_the_way else (),
        _hour(today, moment),
    )
    today.log(encounter)
    return encounter


def _hour(today: Today, moment: str) -> float:
    """A watch lasts to its end, unless the party arrives or the day is cut short."""
    progress = today.progress
    if moment in ("watch", "dusk") and progress.activity not in CUT_SHORT:
        return progress.watch * 24 / today.rules.watches
    # The day may have been cut short by an encounter at the very end of this watch.
    earlier = [it.hour or 0 for it in today.resolver.events if isinstance(it, Encounter)]
    return max([today.hour(), *earlier])
