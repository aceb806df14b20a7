"""The moments of a day at which house rules have their say."""

from hexjourney._play.day.activity import CALLED_OFF
from hexjourney._play.day.asking import SEQUELS
from hexjourney._play.day.drift import Drift
from hexjourney._play.day.encounters import follow, graver, meet
from hexjourney._play.day.today import Today
from hexjourney._play.house_rules.applying import apply_rules


def consult(today: Today, moment: str) -> Drift | None:
    """Every rule is heard before the party camps or halts, and a halt wins."""
    sequel, drift = SEQUELS[0], None
    for rule, effect in apply_rules(today, moment):
        if effect.then:
            sequel = graver(sequel, effect.then)
        if effect.drift:
            drift = Drift(rule, effect.drift)
        if effect.encounter and not (today.journey.collapsed and today.over):
            meet(today, moment, caused=True)
    if sequel == "halt" or (sequel == "camp" and moment != "dusk"):
        follow(today, sequel)
    return drift


def rules_at_dawn(today: Today) -> None:
    consult(today, "dawn")


def rules_at_watch(today: Today) -> None:
    consult(today, "watch")


def rules_at_dusk(today: Today) -> None:
    if today.progress.activity is not CALLED_OFF:
        consult(today, "dusk")
