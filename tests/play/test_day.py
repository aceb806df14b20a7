"""Forage, navigation and encounters, rule by rule."""

from fractions import Fraction

import pytest
from attrs import evolve
from helpers import deciding, only, party, play, refuses, rolls, trip

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import srd

HORSE = srd.RIDING_HORSE


def exhaustion(day):
    return [unit.exhaustion for unit in day.expedition.party.units]


def test_events_come_in_order():
    day = play(trip("hills forest forest", food=0), encounter=[1, 20])
    told = [e.roll.purpose if isinstance(e, ev.Rolled) else type(e).__name__ for e in day.events]
    assert " ".join(told) == (
        "Dawn forage Meal navigation Moved encounter navigation Moved encounter Encounter "
        "encounter encounter encounter encounter"
    )
    assert day.events[0] == ev.Dawn(1)
    assert [(e.watch, e.hex.at, e.crossed) for e in only(day, ev.Moved)] == [
        (1, (2, 1), True),
        (2, (3, 1), True),
    ]
    assert [e.roll.watch for e in rolls(day, "encounter")] == [1, 2, 3, 4, 5, 6]
    assert (day.expedition.day, day.expedition.position, day.expedition.status) == (
        1,
        2,
        "travelling",
    )


class TestForage:
    def test_provisions_spare_the_roll_and_lose_a_day(self):
        day = play(trip("desert " * 4, party(survival=9), food=1))
        assert day.events[1:3] == (ev.Skipped("forage", "provisioned"), ev.Meal("provisions", 0))
        assert day.expedition.provision_days == 0

    def test_passive_survival_against_the_first_step(self):
        day = play(trip("forest desert desert", party(survival=3), food=0))
        assert day.events[1:3] == (ev.Skipped("forage", "passive", 13), ev.Meal("land", 0))

    @pytest.mark.parametrize(("face", "level"), [(11, 0), (10, 1)])
    def test_meeting_the_dc_succeeds(self, face, level):
        day = play(trip("forest " * 4, party(srd.MULE, survival=2), food=0), forage=[face])
        assert exhaustion(day) == [level, level]
        assert day.expedition.position == 2

    def test_a_natural_1_or_20_is_nothing_special(self):
        assert exhaustion(play(trip("desert " * 4, party(survival=-2), food=0), forage=[20])) == [1]
        rules = hj.Rules(passive_base=0)
        assert exhaustion(
            play(trip("hills " * 4, party(survival=12), food=0, rules=rules), forage=[1])
        ) == [0]

    def test_a_larger_party_goes_hungry(self):
        day = play(trip("grassland " * 4, party(srd.GUARD.times(10), survival=9), food=0))
        assert ev.Skipped("forage", "too_many") in day.events
        assert exhaustion(day) == [1, 1]

    def test_own_rations_are_for_days_with_no_food(self):
        journey = trip("hills " * 9, party(srd.GUARD, rations=1, exhaustion=2), food=0)
        assert play(journey).expedition.party.lead.rations == 1
        day = play(journey, forage=[1])
        assert day.events[3:6] == (
            ev.AteRations("Mira", 0),
            ev.Exhaustion("Mira", 1, -1),
            ev.Exhaustion("Guard", 1, 1),
        )
        assert exhaustion(play(day.expedition, forage=[1])) == [2, 2]

    def test_a_fed_day_removes_one_level(self):
        assert exhaustion(play(trip("hills " * 4, party(srd.GUARD, exhaustion=3)))) == [2, 0]

    def test_the_levels_are_house_rules(self):
        rules = hj.Rules(hunger_levels=4, recovery_levels=2, collapse_level=8)
        journey = trip("hills " * 4, party(exhaustion=5), food=0, rules=rules)
        assert (exhaustion(play(journey)), exhaustion(play(journey, forage=[1]))) == ([3], [8])

    def test_level_6_stops_the_expedition_before_it_moves(self):
        day = play(trip("hills " * 4, party(srd.GUARD, exhaustion=5), food=0), forage=[1])
        fallen = day.expedition
        assert (fallen.status, fallen.position, fallen.day, exhaustion(day)) == (
            "collapsed",
            0,
            1,
            [6, 1],
        )
        assert day.events[-1] == ev.Stopped("collapsed", fallen.hex)
        assert not rolls(day, "encounter")
        for attempt in (fallen.resume, lambda: play(fallen)):
            with refuses("collapsed.*rest_day"):
                attempt()
        rested = hj.rest_day(fallen.resupply(1), hj.ScriptedDice(default=1))
        assert (rested.expedition.status, exhaustion(rested)) == ("travelling", [5, 0])


class TestNavigation:
    @pytest.mark.parametrize(
        ("lands", "ways", "dcs"),
        [
            ("hills hills hills", None, [12]),
            ("hills swamp swamp", None, [12, 13]),
            ("hills swamp hills", None, [12, 13, 12]),
            ("hills swamp hills", "road", []),
            ("hills swamp hills", "trail", [12, 13, 12]),
            ("hills hills hills", ["road", None, None], [12]),
            ("hills swamp swamp", [None, "road", None], [12]),
            ("grassland hills grassland", None, [12]),
        ],
    )
    def test_when_a_check_is_due(self, lands, ways, dcs):
        day = play(trip(lands, party(HORSE), ways=ways))
        assert [e.roll.dc for e in rolls(day, "navigation")] == dcs

    def test_skips_give_their_reasons(self):
        day = play(
            trip("urban urban hills hills", party(survival=2), ways=["road", "road", None, None])
        )
        assert only(day, ev.Skipped)[1:] == [
            ev.Skipped("navigation", "road"),
            ev.Skipped("navigation", "passive", 12),
        ]

    def test_a_step_needs_one_check_on_each_of_its_days(self):
        first = play(trip("hills", pace="careful"))
        assert [(e.watch, e.crossed) for e in only(first, ev.Moved)] == [(1, False), (2, False)]
        assert (
            len(rolls(first, "navigation")) == len(rolls(play(first.expedition), "navigation")) == 1
        )

    def test_a_failure_at_dawn_costs_the_day(self):
        day = play(trip("hills " * 4), navigation=[11])
        lost = day.expedition
        assert (lost.position, lost.lost, lost.status) == (0, True, "travelling")
        assert only(day, ev.GotLost) == [ev.GotLost(1, lost.hex)]
        assert len(rolls(day, "encounter")) == 6
        after = play(lost, navigation=[12])
        assert (after.events[0].lost_in, only(after, ev.FoundWay)) == (
            lost.hex,
            [ev.FoundWay(lost.hex)],
        )
        assert (after.expedition.position, after.expedition.lost) == (2, False)

    @pytest.mark.parametrize(("forfeit", "position"), [(False, 1), (True, 0)])
    def test_a_later_failure(self, forfeit, position):
        journey = trip("hills swamp swamp", rules=hj.Rules(lost_forfeits_day=forfeit))
        day = play(journey, navigation=[20, 1])
        assert day.expedition.position == day.expedition.lost_at == position
        assert only(day, ev.GotLost) == [ev.GotLost(2, journey.route.hexes[position])]

    @pytest.mark.parametrize("flyer", [party(srd.GRIFFON), party(vehicles=[srd.AIRSHIP])])
    def test_flyers_have_advantage_on_navigation_only(self, flyer):
        assert not rolls(play(trip("mountains", flyer)), "navigation")
        day = play(trip("mountains", flyer.edit("Mira", survival=-1), food=0), navigation=[2, 16])
        assert [(e.roll.notation, e.total, e.success) for e in rolls(day, "navigation")] == [
            ("2d20kh1-1", 15, True)
        ]
        assert rolls(day, "forage")[0].roll.count == 1
        assert rolls(
            play(trip("hills", flyer, rules=hj.Rules(flyer_advantage=False))), "navigation"
        )

    def test_flyers_can_use_the_sky(self):
        journey = trip(
            "forest hills", party(srd.GRIFFON), food=0, rules=hj.Rules(flyers_use_sky=True)
        )
        assert [e.roll.dc for e in only(play(journey), ev.Rolled) if not e.roll.secret] == [20, 16]

    def test_a_fast_pace_gives_disadvantage(self):
        journey = trip("grassland " * 4, party(survival=4), pace="fast")
        day = play(journey, navigation=[20, 5], encounter=[20])
        assert [(e.roll.notation, e.total) for e in rolls(day, "navigation")] == [("2d20kl1+4", 9)]
        assert only(day, hj.Encounter)[0].hurried
        assert not rolls(
            play(evolve(journey, rules=hj.Rules(fast_hinders_navigation=False))), "navigation"
        )
        steady = journey.with_party(party(survival=-1, advantage=True))
        assert rolls(play(steady), "navigation")[0].roll.notation == "1d20-1"

    def test_rules_can_replace_a_terrain(self):
        rules = hj.Rules(terrains=[hj.Terrain("Hills", 13, 19)])
        assert rolls(play(trip("hills", rules=rules)), "navigation")[0].roll.dc == 19

    def test_a_dc_out_of_reach_stops_the_journey(self):
        (day,) = hj.travel(trip("mountains", party(survival=-6)), hj.SeededDice(1))
        assert day.expedition.status == "stuck"
        assert (
            "0201 has Navigation DC 15, and the leader can roll 14 at most" in day.events[-1].reason
        )
        assert day.expedition.with_party(party()).status == "travelling"
        assert play(trip("mountains", party(survival=-5))).expedition.status == "travelling"

    def test_dice_that_always_fail_do_not_hang(self):
        *_, last = hj.travel(trip("hills", food=20_000), hj.ScriptedDice(default=1))
        assert (last.expedition.status, last.expedition.day) == ("stuck", 10_000)
        assert last.events[-1] == ev.Stopped("stuck", last.expedition.hex, last.expedition.reason)

    def test_nor_does_a_gm_who_always_drifts(self):
        def south(decision):
            if decision.purpose == "drift":
                return hj.Hex((1, decision.about.hex.at.row + 1), "hills")
            return None

        *_, last = hj.travel(trip("hills", food=9999), hj.ScriptedDice(default=1), decide=south)
        assert (last.expedition.status, last.expedition.day) == ("stuck", 500)


class TestDrift:
    BOG = hj.Hex("0102", "swamp")

    def drifted(self):
        return play(trip("hills hills"), deciding(drift=self.BOG), navigation=[1], encounter=[20])

    def test_the_way_back_joins_the_route(self):
        day = self.drifted()
        lost = day.expedition
        assert [str(h.at) for h in lost.route.hexes] == ["0101", "0102", "0101", "0201", "0301"]
        assert (lost.hex, lost.believed_hex.at, lost.position) == (self.BOG, (1, 1), 1)
        assert only(day, ev.Drifted) == [ev.Drifted(self.BOG)]
        assert only(day, hj.Encounter)[0].terrain.name == "swamp"
        # The bog touches 0201, so the party goes on from there.
        back = play(lost).expedition
        assert (back.hex.at, back.lost, back.believed_route) == ((3, 1), False, None)

    def test_drifting_twice(self):
        journey = trip("hills hills", party(survival=-1))
        for place in (self.BOG, hj.Hex("0103", "forest")):
            journey = play(journey, deciding(drift=place), navigation=[1]).expedition
        assert [h.at.row for h in journey.route.hexes] == [1, 2, 3, 2, 1, 1, 1]
        assert (journey.believed_route.steps, journey.lost_at) == (2, 0)

    def test_drifting_back_along_a_road_keeps_the_road(self):
        journey = trip("hills hills hills", ways=["road", None, None])
        lost = play(journey, deciding(drift=journey.route.hexes[0]), navigation=[1]).expedition
        assert lost.route.ways == ({"road"}, {"road"}, {"road"}, set(), set())

    @pytest.mark.parametrize(
        ("place", "message"),
        [
            (hj.Hex("0909", "hills"), "at one of"),
            ("0102", "Give the Hex"),
            (hj.Hex("0102", "ocean"), "come back"),
        ],
    )
    def test_a_bad_drift(self, place, message):
        with refuses(message):
            play(trip("hills"), deciding(drift=place), navigation=[1])

    def test_rerouting_while_astray(self):
        lost = self.drifted().expedition
        known = lost.reroute(hj.Route([lost.believed_hex, hj.Hex("0100", "forest")]))
        assert [h.at.row for h in known.route.hexes] == [1, 2, 1, 0]
        assert [h.at.row for h in known.believed_route.hexes] == [1, 0]
        secret = lost.reroute(hj.Route([self.BOG, hj.Hex("0103", "forest")]))
        assert [h.at.row for h in secret.route.hexes] == [1, 2, 3]
        assert hj.players_view(secret) == hj.players_view(lost)


class TestEncounters:
    def watches(self, day):
        return [met.watch for met in only(day, hj.Encounter)]

    def test_18_or_more_is_positive(self):
        day = play(trip("hills forest hills", party(srd.GUARD)), encounter=[18, 17, 20, 1, 1, 19])
        facts = [
            (e.day, e.watch, e.hex.at, e.terrain.name, e.travelling)
            for e in only(day, hj.Encounter)
        ]
        assert facts == [
            (1, 1, (2, 1), "hills", True),
            (1, 3, (3, 1), "forest", False),
            (1, 6, (3, 1), "forest", False),
        ]
        met = only(day, hj.Encounter)[0]
        assert (met.total_cr, met.hurried, met.stealth) == (Fraction(25, 8), False, None)

    def test_the_die_and_threshold_are_settable_also_by_terrain(self):
        wild = hj.Terrain("forest", 13, 11, encounter_die=4, encounter_threshold=0)
        rules = hj.Rules(
            encounter_die=6, encounter_threshold=6, terrains=[wild], watches=4, creature_hours=12
        )
        day = play(trip("hills forest hills", rules=rules), encounter=[1] * 4)
        assert [(e.roll.sides, e.roll.dc) for e in rolls(day, "encounter")] == [
            (6, 6),
            *[(4, 0)] * 3,
        ]

    @pytest.mark.parametrize(
        ("who", "land", "way"),
        [(party(), "hills", "road"), (party(vehicles=[srd.GALLEY]), "ocean", "tradewind")],
    )
    def test_the_first_positive_is_ignored(self, who, land, way):
        day = play(trip(f"{land} " * 20, who, ways=way), encounter=[1, 1, 1, 20, 20, 20])
        assert (only(day, ev.EncounterIgnored), self.watches(day)) == (
            [ev.EncounterIgnored(4)],
            [5, 6],
        )

    def test_only_the_first_positive_can_be_ignored(self):
        day = play(trip("hills " * 4, ways=[None, "road", "road", "road"]), encounter=[20, 20])
        assert self.watches(day) == [1, 2]

    def test_no_shelter_on_a_trail_when_lost_or_by_house_rule(self):
        assert self.watches(play(trip("hills " * 9, ways="trail"), encounter=[20])) == [1]
        lost = play(trip("hills hills", ways=["road", None]), navigation=[1], encounter=[20])
        assert [(e.watch, e.travelling) for e in only(lost, hj.Encounter)] == [(1, True)]
        harsh = hj.Rules(road_ignores_first=False)
        assert self.watches(play(trip("hills " * 9, ways="road", rules=harsh), encounter=[20])) == [
            1
        ]

    def test_crewed_vehicles_travel_in_all_six_watches(self):
        day = play(trip("ocean " * 9, party(vehicles=[srd.LONGSHIP])), encounter=[20] * 6)
        assert [(e.hex.at.column, e.travelling) for e in only(day, hj.Encounter)] == [
            (c, True) for c in range(2, 8)
        ]

    @pytest.mark.parametrize(("lands", "checks"), [("hills", 1), ("hills hills", 2)])
    def test_arrival_ends_the_checks(self, lands, checks):
        day = play(
            trip(lands), deciding(after_encounter="halt"), encounter=[1] * (checks - 1) + [20]
        )
        assert (len(rolls(day, "encounter")), day.expedition.status) == (checks, "arrived")
        assert list(hj.travel(day.expedition, hj.RandomDice())) == []
        with refuses("has arrived"):
            play(day.expedition)

    def test_camping(self):
        day = play(trip("hills " * 4), deciding(after_encounter="camp"), encounter=[20, 20])
        assert (day.expedition.position, day.expedition.status, only(day, ev.Camped)) == (
            1,
            "travelling",
            [ev.Camped(1)],
        )
        assert [e.travelling for e in only(day, hj.Encounter)] == [True, False]
        assert len(rolls(day, "encounter")) == 6

    def test_halting(self):
        seen = []

        def procedure(decision):
            seen.append(decision.about)
            return "halt"

        (day,) = hj.travel(trip("grassland " * 4), hj.ScriptedDice([20]), decide=procedure)
        assert (day.expedition.status, day.expedition.position, seen) == (
            "halted",
            1,
            only(day, hj.Encounter),
        )
        with refuses("resume"):
            play(day.expedition)
        assert play(day.expedition.resume()).expedition.position == 3

    def test_a_bad_sequel(self):
        with refuses("Did you mean 'camp'"):
            play(trip("hills " * 4), deciding(after_encounter="cmap"), encounter=[20])


class TestBetweenDays:
    def test_rerouting_keeps_the_past(self):
        journey = play(trip("hills " * 6)).expedition
        turned = journey.reroute(hj.Route([journey.hex, hj.Hex("0302", "forest")], ["road"]))
        assert [str(h.at) for h in turned.route.hexes] == ["0101", "0201", "0301", "0302"]
        arrived = play(turned).expedition
        onward = hj.Route.from_terrains(["forest", "hills"], start="0302")
        assert (arrived.status, arrived.reroute(onward).status) == ("arrived", "travelling")
        with refuses("starts at 0101, not at 0301"):
            journey.reroute(journey.route)
        with refuses("one map"):
            journey.reroute(hj.Route([journey.hex], hex_miles=6))

    def test_boarding_a_ship(self):
        port = play(trip("hills coastal")).expedition
        voyage = hj.Route.from_terrains(["coastal", *["ocean"] * 8], start=port.hex.at)
        with refuses("cannot enter ocean"):
            port.reroute(voyage)
        aboard = port.reroute(voyage, party=party(vehicles=[srd.SAILING_SHIP]))
        assert play(aboard).expedition.position == 6

    def test_resupplying(self):
        assert trip("hills", food=2).resupply(5).provision_days == 7

    def test_resting(self):
        journey = play(trip("swamp " * 4, food=1)).expedition
        day = hj.rest_day(journey, hj.ScriptedDice(default=20))
        assert (day.expedition.day, day.expedition.position, day.events[0].resting) == (2, 2, True)
        assert [e.roll.dc for e in rolls(day, "forage")] == [15]
        assert [e.travelling for e in only(day, hj.Encounter)] == [False] * 6
        halted = hj.rest_day(
            journey, hj.ScriptedDice(default=20), decide=deciding(after_encounter="halt")
        )
        assert halted.expedition.status == halted.events[-1].status == "halted"

    def test_resting_forages_where_the_party_stands(self):
        day = hj.rest_day(trip("desert", food=0), hj.ScriptedDice(default=17))
        assert [e.roll.dc for e in rolls(day, "forage")] == [14]

    def test_a_change_does_not_undo_a_halt(self):
        halted = play(
            trip("hills " * 4), deciding(after_encounter="halt"), encounter=[20]
        ).expedition
        changed = halted.resupply(1).with_party(party()).with_pace("fast", darkness=True)
        assert (changed.status, changed.pace, changed.darkness) == ("halted", "fast", True)

    def test_a_roster_can_collapse_a_party_or_revive_it(self):
        fallen = trip("hills").with_party(party(exhaustion=6))
        assert (fallen.status, fallen.with_party(party(exhaustion=5)).status) == (
            "collapsed",
            "travelling",
        )

    def test_a_stuck_party_keeps_its_reason_until_it_is_freed(self):
        day = play(trip("mountains", party(survival=-9)))
        stuck = day.expedition.resupply(1)
        assert day.events[-1] == ev.Stopped("stuck", stuck.hex, stuck.reason)
        assert (stuck.status, bool(stuck.reason), stuck.resume().reason) == ("stuck", True, "")

    def test_a_party_can_stop_where_it_is_unless_it_is_lost(self):
        journey = trip("hills hills")
        stay = hj.Route([journey.hex])
        assert journey.reroute(stay).status == "arrived"
        with refuses("lost party cannot end"):
            play(journey, navigation=[1]).expedition.reroute(stay)


def test_a_long_journey_that_gains_ground_is_not_given_up():
    slow = trip("grassland " * 11, food=20_000, rules=hj.Rules(foot_hexes="1/1000", watches=1))
    *_, last = hj.travel(slow, hj.ScriptedDice(default=1))
    assert (last.expedition.status, last.expedition.day) == ("arrived", 11_000)


def test_a_party_lost_partway_through_a_step_is_in_that_hex():
    halfway = play(trip("hills swamp", pace="careful")).expedition
    asked = []
    day = play(halfway, asked.append, navigation=[1], encounter=[20])
    assert (day.events[0].pace, only(day, hj.Encounter)[0].hex.at) == ("careful", (2, 1))
    assert asked[0].about == ev.GotLost(1, halfway.hex)
    assert set(asked[0].options) == {"0101", "0102", "0200", "0202", "0301", "0302"}
    assert asked[1].options == ("carry_on", "camp", "halt")


def test_a_drift_needs_a_way_back():
    bridge = play(trip("hills ocean hills", ways=["road", "road", None]), navigation=[1]).expedition
    with refuses("come back: land parties cannot enter ocean"):
        play(bridge, deciding(drift=hj.Hex("0302", "hills")), navigation=[1])


def test_the_passive_base_is_a_house_rule():
    assert not rolls(play(trip("hills", rules=hj.Rules(passive_base=12))), "navigation")


def test_a_smaller_encounter_die_needs_its_own_threshold():
    with refuses("d6 never reaches"):
        hj.Rules(encounter_die=6)
    with refuses("d6 of hills never reaches"):
        trip("hills", rules=hj.Rules(terrains=[hj.Terrain("hills", 1, 1, encounter_die=6)]))


def test_slips_in_a_call_are_named_at_once():
    journey = trip("hills " * 4)
    with refuses(r"Pass its \.expedition"):
        hj.travel(play(journey), hj.RandomDice())
    with refuses("cannot roll"):
        hj.travel(journey, hj.RandomDice)
