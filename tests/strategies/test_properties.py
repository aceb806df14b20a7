"""What holds for any party, route, rules and dice."""

import copy
from fractions import Fraction
from itertools import islice

import attrs
import pytest
from attrs import evolve
from helpers import only, rolls
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import saves, strategies

CARRIERS = ["foot", "wagon", "mounted", "swimming", "flying", "ship", "airship", "landship"]


@given(strategies.expeditions(), strategies.dice())
def test_the_same_dice_give_the_same_day(trip, dice):
    before = saves.dumps(trip)
    assert hj.travel_day(trip, copy.copy(dice)) == hj.travel_day(trip, dice)
    assert saves.dumps(trip) == before


@given(strategies.expeditions(pace=None), strategies.dice())
def test_no_day_outruns_its_pace(trip, dice):
    end = hj.travel_day(trip, dice).expedition.position
    days = Fraction(0)
    for step, ways in enumerate(trip.route.ways):
        covered = max(min(end, step + 1) - max(trip.position, step), 0)
        days += covered / hj.hexes_per_day(
            trip.party, road="road" in ways, stealth=trip.stealth, rules=trip.rules
        )
    assert 0 <= days <= 1
    assert end >= trip.position


@given(strategies.expeditions(provision_days=1000))
def test_a_journey_with_no_failed_roll_matches_its_itinerary(trip):
    days = [day.expedition for day in hj.travel(trip, strategies.DrawnDice(()))]
    assert [(d.day, d.position, d.hex) for d in days] == [
        (s.day, s.position, s.hex) for s in hj.itinerary(trip)
    ]


@given(strategies.expeditions(), strategies.dice())
def test_each_day_leaves_a_valid_expedition_that_its_events_explain(trip, dice):
    for day in islice(hj.travel(trip, dice), 10):
        after = day.expedition
        assert evolve(after) == after
        assert after.day == trip.day + 1
        meals = [meal.provision_days for meal in only(day, ev.Meal)]
        assert meals == [after.provision_days] or not (trip.rules.meals and trip.rules.foraging)
        positives = [e for e in rolls(day, "encounter") if e.success]
        assert len(positives) == len(only(day, hj.Encounter | ev.EncounterIgnored))
        if after.status == "travelling":
            assert len(rolls(day, "encounter")) == trip.rules.watches * trip.rules.encounter_checks
        trip = after


@pytest.mark.slow
def test_the_strategies_cover_every_carrier_and_switch():
    for carrier in CARRIERS:
        assert find(strategies.parties(carrier=carrier), lambda party: True).carrier == carrier
    switches = {f.name for f in attrs.fields(hj.Rules) if f.type is bool}
    seen = set()

    @given(st.lists(strategies.rules(), min_size=5, max_size=5))
    def collect(many):
        seen.update(
            name
            for name in switches
            for it in many
            if getattr(it, name) != getattr(hj.Rules(), name)
        )

    collect()
    assert seen == switches


@pytest.mark.slow
def test_the_strategies_shrink():
    trip = find(strategies.expeditions(), lambda trip: True)
    assert (trip.party.creatures, trip.route.steps, trip.rules, trip.day) == (1, 1, hj.Rules(), 0)
    dice = find(strategies.dice(), lambda dice: copy.copy(dice).roll(hj.Roll("forage"))[0] < 18)
    assert len(dice.bad_luck) == 1


@given(
    strategies.expeditions(
        route=strategies.routes(terrains=["ocean"], min_steps=3), rules=strategies.rules(jokers=0)
    ),
    strategies.maps(terrains=["hills"], layout="odd-r", max_rows=2),
)
def test_the_strategies_can_be_narrowed(trip, world):
    assert (trip.rules.jokers, trip.route.terrains[-1].name, world.layout) == (0, "ocean", "odd-r")
    assert {(place.terrain.name, place.at.row <= 2) for place in world} == {("hills", True)}


class Campaign(RuleBasedStateMachine):
    """Travel, pause, undo, save, reroute and resupply, in any order."""

    @initialize(trip=strategies.expeditions(), dice=strategies.dice())
    def set_out(self, trip, dice):
        self.trip, self.dice, self.paused, self.day = trip, dice, [], trip.day

    def end_day(self, day):
        assert day.expedition.provision_days >= self.trip.provision_days - 1
        self.trip, self.paused, self.day = day.expedition, [], self.day + 1

    @precondition(lambda self: not self.paused)
    @rule(resting=st.booleans())
    def travel(self, resting):
        one_day = hj.rest_day if resting or self.trip.status != "travelling" else hj.travel_day
        self.end_day(one_day(self.trip, self.dice))

    @precondition(lambda self: not self.paused)
    @rule()
    def begin(self):
        self.go_on(hj.begin_day(self.trip, resting=self.trip.status != "travelling"))

    def go_on(self, step):
        if isinstance(step, hj.Day):
            self.end_day(step)
        else:
            self.paused.append(step)

    @precondition(lambda self: self.paused)
    @rule(count=st.integers(1, 6))
    def answer(self, count):
        while self.paused and (count := count - 1) >= 0:
            request = self.paused[-1].request
            faces = self.dice.roll(request) if isinstance(request, hj.Roll) else None
            self.go_on(hj.answer(self.paused[-1], request.id, faces))

    @precondition(lambda self: len(self.paused) > 1)
    @rule()
    def undo(self):
        assert hj.undo(self.paused.pop()) == self.paused[-1]

    @rule()
    def save(self):
        loaded = saves.loads(saves.dumps([self.trip, *self.paused[-1:]]))
        assert loaded == (self.trip, *self.paused[-1:])
        self.trip, *self.paused[-1:] = loaded

    @precondition(lambda self: not self.paused)
    @rule(steps=st.integers(1, 4))
    def reroute(self, steps):
        here = self.trip.believed_hex
        coast = [hj.Hex((here.at.column + i + 1, here.at.row), "coastal") for i in range(steps)]
        self.trip = self.trip.reroute(hj.Route([here, *coast], layout=self.trip.route.layout))
        assert hj.itinerary(self.trip)[-1].hex == coast[-1]

    @precondition(lambda self: not self.paused)
    @rule(days=st.integers(0, 9))
    def resupply(self, days):
        self.trip = self.trip.resupply(days)

    @invariant()
    def is_sound(self):
        assert self.trip.day == self.day
        assert evolve(self.trip) == self.trip
        assert hj.players_view(self.trip).expedition.hex.at == self.trip.believed_hex.at


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(stateful_step_count=20)
