"""A forecast reuses a rule's effects, and must give the odds of play whatever the rule reads."""

from collections import Counter
from fractions import Fraction
from math import prod
from zlib import crc32

import attrs
import pytest
from helpers import only, party, refuses
from own_rules import house, rule

import hexjourney as hj
from hexjourney import events as ev

COIN = hj.Roll("coin", "Mira", sides=2, dc=2)
LAST_DAY = 3
ROUTE = hj.Route(
    [
        hj.Hex("0101", "grassland"),
        hj.Hex("0201", "grassland"),
        hj.Hex("0301", "grassland", "Mill"),
        hj.Hex("0401", "grassland", river=True),
        hj.Hex("0501", "grassland", secret=True, cover="forest"),
        hj.Hex("0601", "grassland", key="Bees."),
        hj.Hex("0701", "forest"),
    ],
    [None, None, None, None, "trail", None],
)


def setting_out(*rules):
    """Only the rules under test roll dice, and the journey ends within three days."""
    curfew = rule(dusk=lambda table, now: hj.Effect(then="halt") if now.day >= LAST_DAY else None)
    switches = {"navigation": False, "encounter_checks": False, "foraging": False}
    rules = house(*rules, curfew, watches=2, creature_hours=24, foot_hexes=3, **switches)
    return hj.Expedition(party(hp=3, rations=1), ROUTE, 2, rules)


class _NoMoreFaces(BaseException):
    pass


def every_journey(start, faces=()):
    """Each way that the dice can fall, with its chance, found by playing them all."""
    sides = []

    class Dice:
        def roll(self, request):
            sides.extend([request.sides] * request.count)
            if len(sides) > len(faces):
                raise _NoMoreFaces
            return faces[len(sides) - request.count : len(sides)]

    try:
        days = list(hj.travel(start, Dice()))
    except _NoMoreFaces:
        for face in range(1, sides[len(faces)] + 1):
            yield from every_journey(start, (*faces, face))
    else:
        yield days, Fraction(1, prod(sides))


def assert_odds_are_those_of_play(start):
    arrival, met, lost, hungry = Counter(), 0, 0, 0
    for days, chance in every_journey(start):
        if days[-1].expedition.status == "arrived":
            arrival[len(days)] += chance
        met += chance * sum(len(only(day, ev.Encounter)) for day in days)
        lost += chance * sum(len(only(day, ev.GotLost)) for day in days)
        hungry += chance * any(
            it.meal and it.change > 0 for day in days for it in only(day, ev.Exhaustion)
        )
    odds = hj.forecast(start, exact=True)
    assert (odds.arrival, odds.encounters, odds.days_lost, odds.hungry) == (
        arrival,
        met,
        lost,
        hungry,
    )


def shaking_things_up(table, now):
    """Two mornings in three bring a change, so that the same moments recur in many states."""
    return [
        hj.Effect(marks={"luck": True}, provisions=1),
        hj.Effect(
            marks={"luck": 1}, today={"mud": 1}, hours=-12, add={"Mira": {"hp": -1, "scars": 1}}
        ),
        hj.Effect(shown={"omen": "owl"}, lost=now.day == 2, provisions=-2, exhaustion={"Mira": 1}),
    ][table.roll(hj.Roll("morning", sides=3)) - 1]


READINGS = {
    **{
        name: lambda now, name=name: getattr(now, name)
        for name in dir(hj.Moment)
        if name[0] != "_" and name not in ("party", "hex", "rules", "marks")
    },
    "the hex's name and key": lambda now: (now.hex.name, now.hex.key),
    "the hex's river": lambda now: now.hex.river,
    "the leader": lambda now: [
        now.party.lead.hp,
        now.party.lead.exhaustion,
        dict(now.party.lead.counts),
    ],
    "a flag or a 1": lambda now: now.marks.get("luck"),
    "whether a mark is set": lambda now: "mud" in now.marks,
    "how many marks": lambda now: len(now.marks),
    "all the marks": lambda now: sorted(now.marks.items()),
    "marks compared": lambda now: now.marks == {"luck": 1},
    "marks merged": lambda now: sorted(({"a": 1} | now.marks | {"b": 2}).items()),
    "marks merged the other way": lambda now: sorted((now.marks | {"b": 2}).items()),
    "marks copied": lambda now: sorted(now.marks.copy().items()),
    "marks reversed": lambda now: list(reversed(now.marks)),
    "its repr": repr,
    "one thing or another": lambda now: now.marched if now.marks.get("mud") else now.provisioned,
}


@pytest.mark.parametrize("moment", ["before_watch", "enter", "dusk"])
@pytest.mark.parametrize("name", READINGS)
def test_whatever_a_rule_reads(name, moment):
    def act(table, now):
        return hj.Effect(encounter=crc32(repr(READINGS[name](now)).encode()) % 2 == 0)

    assert_odds_are_those_of_play(setting_out(rule(dawn=shaking_things_up), rule(**{moment: act})))


def test_a_rule_that_reads_on_one_branch_only():
    def watch(table, now):
        return hj.Effect(
            encounter=now.watch == 1
            and (now.river if table.check(COIN) else now.marks.get("luck") is True)
        )

    assert_odds_are_those_of_play(setting_out(rule(dawn=shaking_things_up), rule(watch=watch)))


def test_a_rule_that_keeps_the_marks_that_it_was_shown():
    def dusk(table, now):
        return hj.Effect(marks=now.marks)

    muddy = rule(pace=lambda now: Fraction(1, 2) if now.marks.get("mud") else 1)
    assert_odds_are_those_of_play(setting_out(rule(dawn=shaking_things_up), rule(dusk=dusk), muddy))


def test_a_rule_that_takes_the_marks_before_it_rolls_and_reads_them_after():
    def dusk(table, now):
        marks = now.marks
        return hj.Effect(
            marks={"run": marks.get("run", 0) + 1 if table.check(COIN) else 0},
            encounter=marks.get("run") == 1,
        )

    assert_odds_are_those_of_play(setting_out(rule(dawn=shaking_things_up), rule(dusk=dusk)))


@pytest.mark.parametrize(
    "adjust",
    [
        lambda roll, now: attrs.evolve(roll, modifier=-now.party.lead.exhaustion),
        lambda roll, now: attrs.evolve(roll, advantage=now.hex.river),
        lambda roll, now: now.provision_days > 1 or roll,
        lambda roll, now: now.day != 2 if now.marks.get("mud") else roll,
    ],
)
def test_a_rule_that_adjusts_its_own_rolls(adjust):
    own = rule(
        dusk=lambda table, now: hj.Effect(encounter=table.check(COIN)),
        adjust=lambda roll, now: adjust(roll, now) if roll.purpose == "coin" else roll,
    )
    assert_odds_are_those_of_play(setting_out(rule(dawn=shaking_things_up), own))


def test_a_table_whose_rows_go_by_a_roster_that_changes():
    rows = [hj.TableRow("rats", 1, 1, max_cr=3), hj.TableRow("ogre", 2, 2, min_cr=4)]
    foes = hj.RollTable("Foes", "d2", rows)

    def dawn(table, now):
        joins = len(now.party.units) == 1 and table.check(COIN)
        return hj.Effect(party=now.party.add(hj.Unit.pc("Osk", 5))) if joins else None

    meeting = rule(dusk=lambda table, now: hj.Effect(encounter=table.pick(foes) == "ogre"))
    # Osk has joined by the first dusk half the time, and by the second three times in four.
    assert hj.forecast(setting_out(rule(dawn=dawn), meeting), exact=True).encounters == Fraction(
        5, 4
    )


def test_a_rule_that_raises_in_a_state_met_late_is_named():
    def dusk(table, now):
        return hj.Effect(provisions=1 // (2 - now.party.lead.counts.get("scars", 0)))

    with refuses("Odd failed in `dusk`.*ZeroDivisionError", hj.HouseRuleError):
        hj.forecast(setting_out(rule(dawn=shaking_things_up), rule(dusk=dusk)))


def test_a_rule_that_catches_its_own_errors():
    def dusk(table, now):
        try:
            return hj.Effect(encounter=now.marks["omen"] == "owl")
        except KeyError:
            return hj.Effect(encounter=table.check(COIN))

    assert_odds_are_those_of_play(setting_out(rule(dawn=shaking_things_up), rule(dusk=dusk)))


@attrs.frozen
class Brittle(hj.HouseRule):
    def adjust(self, roll, now):
        return attrs.evolve(roll, modifier=1 // (2 - now.day))


def test_an_adjust_that_raises_gets_the_same_blame_as_in_play():
    start = setting_out(
        rule(dusk=lambda table, now: hj.Effect(encounter=table.check(COIN))), Brittle()
    )
    with pytest.raises(hj.HouseRuleError) as in_play:
        list(hj.travel(start, hj.SeededDice(1)))
    with pytest.raises(hj.HouseRuleError) as in_the_odds:
        hj.forecast(start)
    assert str(in_the_odds.value) == str(in_play.value)
    assert "Odd" not in str(in_play.value)
