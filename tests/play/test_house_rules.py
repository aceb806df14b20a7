"""Each moment, effect and question, and what a caller's rule gets for nothing."""

import json
import math
from fractions import Fraction

import pytest
from attrs import evolve
from helpers import deciding, finish, only, party, play, refuses, rolls, trip
from own_rules import Storms, giving, house, rule

import hexjourney as hj
from hexjourney import events as ev
from hexjourney import host, render, saves, srd

MOMENTS = ("dawn", "enter", "watch", "encounter", "lost", "dusk")
PLAINS = "grassland " * 20


def witness(seen):
    def at(moment):
        return lambda table, now: seen.append((moment, now))

    return rule(**{moment: at(moment) for moment in MOMENTS})


def with_rules(*rules, lands=PLAINS, who=None, **options):
    return trip(lands, who, rules=house(*rules), **options)


def adjusting(purpose, change):
    return rule(adjust=lambda roll, now: change(roll) if roll.purpose == purpose else roll)


class TestMoments:
    def test_they_come_in_order(self):
        seen = []
        journey = with_rules(witness(seen), lands="hills swamp swamp")
        play(journey, navigation=[20, 1], encounter=[20])
        assert " ".join(f"{moment}{now.watch}" for moment, now in seen) == (
            "dawn1 enter1 watch1 encounter1 lost2 watch2 watch3 watch4 watch5 watch6 dusk6"
        )
        assert [(now.day, now.provision_days, now.hex.at.column) for _, now in seen[:2]] == [
            (1, 30, 1),
            (1, 29, 2),
        ]
        assert [now.night for moment, now in seen if moment == "watch"] == [False] * 3 + [True] * 3

    @pytest.mark.parametrize("ending", ["arrived", "halted", "collapsed"])
    def test_dusk_comes_on_a_day_cut_short(self, ending):
        seen = []
        journey = with_rules(
            witness(seen),
            lands="grassland" if ending == "arrived" else "desert " * 4,
            who=party(exhaustion=5),
            food=int(ending != "collapsed"),
        )
        day = play(journey, deciding(after_encounter="halt"), encounter=[20], forage=[1])
        assert (seen[-1][0], day.expedition.status, day.events[-1].status) == (
            "dusk",
            *[ending] * 2,
        )

    def test_a_day_of_rest_has_them_too(self):
        seen = []
        hj.rest_day(with_rules(witness(seen)), hj.ScriptedDice(default=1))
        assert [moment for moment, _ in seen] == ["dawn", *["watch"] * 6, "dusk"]
        assert all(now.resting and not now.marched for _, now in seen)

    def test_a_lost_party_is_shown_where_it_believes_it_is_except_at_an_encounter(self):
        seen = []
        gm = deciding(drift=hj.Hex("0102", "swamp"))
        play(with_rules(witness(seen), lands="hills"), gm, navigation=[1], encounter=[20])
        places = {(moment, now.hex.at.label, now.terrain.name) for moment, now in seen}
        assert places == {
            *[(moment, "0101", "urban") for moment in ("dawn", "lost", "watch", "dusk")],
            ("encounter", "0102", "swamp"),
        }

    def test_each_rule_sees_the_effects_of_those_before(self):
        double = rule(dawn=lambda table, now: hj.Effect(marks={"n": 2 * now.marks["n"]}))
        add = rule(dawn=lambda table, now: hj.Effect(marks={"n": 1 + now.marks["n"]}))
        results = [with_rules(*it, marks={"n": 5}) for it in ((double, add), (add, double))]
        assert [play(it).expedition.marks["n"] for it in results] == [11, 12]

    def test_a_river_is_seen_by_a_party_that_only_crosses_it(self):
        hexes = [hj.Hex(at, "grassland") for at in ("0101", "0201", "0301", "0202")]
        route, seen = hj.HexMap(hexes, rivers=[["0201", "0202"]]).route(hexes[:3]), []
        play(hj.Expedition(party(), saves.loads(saves.dumps(route)), 9, house(witness(seen))))
        assert [now.river for moment, now in seen if moment == "enter"] == [True, False]


class TestEffects:
    def test_players_see_only_the_marks_that_are_shown(self):
        told = giving("dawn", marks={"curse": 3}, shown={"sky": "grey"})
        dusk = play(with_rules(told, marks={"season": "spring"})).expedition
        assert dusk.marks == {"curse": 3, "season": "spring", "sky": "grey"}
        assert hj.players_view(dusk).expedition.marks == {"sky": "grey"}
        hidden = play(evolve(dusk, rules=house(giving("dawn", marks={"sky": "red"}))))
        assert hj.players_view(hidden).expedition.marks == {}
        assert dusk.with_marks({"season": "summer"}).marks == {**dusk.marks, "season": "summer"}

    @pytest.mark.parametrize(
        ("hours", "position"), [(2, "5/2"), (-2, "3/2"), (-99, "0"), (99, "6"), (16, "6")]
    )
    def test_hours_go_at_the_same_speed(self, hours, position):
        day = play(with_rules(giving("dawn", hours=hours)))
        assert day.expedition.position == Fraction(position)
        assert len(only(day, ev.Moved)) == math.ceil(Fraction(position))

    def test_hours_given_late_are_marched_in_the_next_watch(self):
        late = rule(watch=lambda table, now: hj.Effect(hours=4) if now.watch == 4 else None)
        day = play(with_rules(late), encounter=[20] * 6)
        assert [e.watch for e in only(day, ev.Moved)] == [1, 2, 5]
        assert [e.watch for e in only(day, hj.Encounter) if e.travelling] == [1, 2, 5]

    def test_hours_never_restart_a_camped_or_lost_party(self):
        journey = with_rules(giving("watch", hours=4), lands="hills " * 9)
        assert play(journey, navigation=[1]).expedition.position == 0
        camped = play(journey, deciding(after_encounter="camp"), encounter=[20])
        assert camped.expedition.position == 1

    def test_cards_are_dealt_for_the_hours_after_dawn(self):
        journey = with_rules(giving("dawn", hours=2), cards=True)
        (dealt,) = only(hj.travel_day(journey, hj.SeededDice(1)), ev.Dealt)
        assert len(dealt.row) == 10

    @pytest.mark.parametrize(("change", "left"), [(3, 5), (-1, 1), (-9, 0)])
    def test_provisions_never_go_below_none(self, change, left):
        day = play(with_rules(giving("dusk", provisions=change), food=3))
        assert (day.expedition.provision_days, only(day, ev.Supplies)) == (
            left,
            [ev.Supplies(left - 2, left)],
        )

    def test_reaching_collapse_stops_the_day_there(self):
        day = play(with_rules(giving("enter", exhaustion={"Mira": 9}), who=party(srd.GUARD)))
        dusk = day.expedition
        assert (dusk.status, dusk.position, rolls(day, "encounter")) == ("collapsed", 1, [])
        assert [unit.exhaustion for unit in dusk.party.units] == [6, 0]

    def test_a_party_revived_at_dusk_travels_on(self):
        rules = giving("enter", exhaustion={"Mira": 6}), giving("dusk", exhaustion={"Mira": -6})
        journey = with_rules(*rules, lands="grassland " * 3)
        days = list(hj.travel(journey, hj.SeededDice(1)))
        assert [day.expedition.position for day in days] == [1, 2, 3]
        assert hj.forecast(journey).arrival == {3: 1}

    def test_a_meal_with_no_recovery(self):
        journey = with_rules(giving("dawn", recover=False), who=party(exhaustion=2))
        assert play(journey).expedition.party.lead.exhaustion == 2

    def test_a_new_roster_sets_the_pace_at_once_and_shares_the_food(self):
        mounted = party(hj.Unit.pc("Osk", 1), srd.RIDING_HORSE.times(2))
        found = rule(watch=lambda table, now: hj.Effect(party=mounted) if now.watch == 1 else None)
        dusk = play(with_rules(found, food=11)).expedition
        assert (dusk.position, dusk.party, dusk.provision_days) == (Fraction(5, 2), mounted, 5)
        assert play(evolve(dusk, rules=hj.Rules())).expedition.position == Fraction(11, 2)

    def test_the_tasks_of_a_pc_who_is_gone_are_dropped(self):
        tasks = [hj.Task("Osk", "forage"), hj.Task("Mira", "navigate")]
        journey = with_rules(
            giving("watch", party=party()),
            who=party(hj.Unit.pc("Osk", 1)),
            pace="careful",
            tasks=tasks,
        )
        dusk = play(journey).expedition
        assert (dusk.tasks, dusk.position) == ((tasks[1],), Fraction(1, 2))
        assert evolve(dusk) == dusk

    def test_a_caused_encounter_is_not_ignored_on_a_road_and_causes_no_other(self):
        both = rule(**dict.fromkeys(["dawn", "encounter"], lambda *_: hj.Effect(encounter=True)))
        journey = with_rules(both, ways="road")
        assert len(only(play(journey), hj.Encounter)) == 1
        day = play(journey, encounter=[20, 20])
        assert [e.watch for e in only(day, hj.Encounter)] == [1, 2, 2]

    def test_halt_wins_over_camp(self):
        halt, camp = giving("enter", then="halt"), giving("enter", then="camp")
        assert play(with_rules(camp)).expedition.position == 1
        for rules in ((halt, camp), (camp, halt)):
            day = play(with_rules(*rules))
            assert (day.expedition.status, only(day, ev.Camped)) == ("halted", [])

    def test_at_an_encounter_then_is_only_the_gms_default(self):
        journey, asked = with_rules(giving("encounter", then="camp")), []
        assert play(journey, asked.append, encounter=[20]).expedition.position == 1
        assert asked[0].default == "camp"
        onward = play(journey, deciding(after_encounter="carry_on"), encounter=[20])
        assert onward.expedition.position == 2


class TestQuestions:
    def test_the_factors_of_several_rules_multiply(self):
        paces = [rule(pace=lambda now, by=by: by) for by in (Fraction(2, 7), 3, 0.5)]
        journey = with_rules(*paces)
        assert play(journey).expedition.position == Fraction(6, 7)
        assert hj.itinerary(journey)[6].position == 6

    def test_pace_goes_by_the_step_under_way(self):
        slow = rule(pace=lambda now: Fraction(1, 2) if now.terrain.name == "hills" else 1)
        dusk = play(with_rules(slow, lands="grassland hills hills")).expedition
        assert dusk.position == Fraction(3, 2)

    def test_a_pace_of_0_means_no_progress_and_no_check(self):
        journey = with_rules(rule(pace=lambda now: 0), lands="hills")
        day = play(journey)
        assert (day.expedition.position, rolls(day, "navigation")) == (0, [])
        assert hj.itinerary(journey) == ()
        with refuses("never let the party arrive"):
            hj.outfit(party(), journey.route, rules=journey.rules)

    def test_an_itinerary_waits_out_a_rule_that_goes_by_the_date(self):
        sabbath = rule(pace=lambda now: int(now.day != 2))
        stops = hj.itinerary(with_rules(sabbath, lands="hills " * 4))
        assert [stop.position for stop in stops] == [2, 2, 4]

    def test_a_passive_score_follows_the_adjusted_roll(self):
        harder = adjusting("navigation", lambda roll: evolve(roll, modifier=-1))
        assert rolls(play(with_rules(harder)), "navigation")[0].roll.notation == "1d20-1"
        helped = adjusting("navigation", lambda roll: evolve(roll, advantage=True))
        assert not rolls(play(with_rules(helped, lands="mountains")), "navigation")
        (rolled,) = rolls(play(with_rules(helped, lands="underdark")), "navigation")
        assert rolled.roll.notation == "2d20kh1"

    def test_advantage_and_disadvantage_cancel_however_many_there_are(self):
        hindered = adjusting("navigation", lambda roll: evolve(roll, disadvantage=True))
        for stats in ({"advantage": True}, {"advantage": True, "disadvantage": True}):
            day = play(with_rules(hindered, lands="hills", who=party(**stats)))
            assert rolls(day, "navigation")[0].roll.notation == "1d20"

    def test_other_dice_have_no_passive_score(self):
        two = adjusting("navigation", lambda roll: evolve(roll, sides=6, count=2, dc=7))
        day = play(with_rules(two, lands="grassland", who=party(advantage=True)), navigation=[3, 3])
        assert [(e.roll.notation, e.success) for e in rolls(day, "navigation")] == [("2d6", False)]

    def test_an_encounter_on_a_1(self):
        one = adjusting("encounter", lambda roll: evolve(roll, sides=6, dc=1, under=True))
        day = play(with_rules(one), encounter=[2, 1, 6, 3, 4, 1])
        assert [e.watch for e in only(day, hj.Encounter)] == [2, 6]

    def test_a_settled_check_is_not_rolled(self):
        never = with_rules(adjusting("navigation", lambda roll: False), who=party(survival=9))
        day = play(never)
        assert (day.expedition.lost, day.expedition.status) == (True, "travelling")
        assert [e.success for e in only(day, ev.Settled)] == [False]

    def test_a_party_is_stuck_only_if_neither_roll_can_succeed(self):
        def status(survival, bonus):
            change = adjusting("navigation", lambda roll: evolve(roll, modifier=survival + bonus))
            journey = with_rules(change, lands="mountains", who=party(survival=survival))
            return play(journey, navigation=[1]).expedition.status

        assert [status(-6, 1), status(-5, -1), status(-7, 1)] == ["travelling"] * 2 + ["stuck"]

    def test_a_rule_can_say_which_rolls_it_adjusts(self):
        picky = rule(adjust=lambda roll, now: False, adjusts=lambda it: it == "navigation")
        day = play(with_rules(picky), encounter=[20])
        assert (day.expedition.lost, len(only(day, hj.Encounter))) == (True, 1)

    def test_one_rule_adjusts_the_rolls_of_another(self):
        saving = rule(dusk=lambda table, now: table.check(hj.Roll("cold", "Mira", dc=9)) and None)
        cloak = adjusting("cold", lambda roll: evolve(roll, advantage=True))
        (rolled,) = rolls(play(with_rules(saving, cloak), cold=[2, 9]), "cold")
        assert (rolled.roll.notation, rolled.success) == ("2d20kh1", True)


class TestTheTable:
    MET = hj.RollTable("Forest", "d6", {"1-3": "2d6 wolves", "4-6": "a bear"})

    def test_what_is_told_reaches_the_gms_log_and_decision_but_not_players(self):
        asked = []
        journey = with_rules(rule(encounter=lambda table, now: table.tell(self.MET)))
        day = play(journey, asked.append, encounter=[20], Forest=[1, 3, 4])
        assert asked[0].prompt.startswith("Forest: 7 wolves.")
        assert asked[0].events == (ev.Note("Forest", "Forest: 7 wolves", secret=True),)
        assert "Secret: Forest: 7 wolves." in render.text(day, audience="gm")
        assert "wolves" not in saves.dumps(hj.players_view(day))

    def test_only_rows_that_suit_the_party_come_up(self):
        rows = [hj.TableRow("a dragon", 1, 5, min_cr=10), hj.TableRow("a rat", 6, 6)]
        met = hj.RollTable("Met", "d6", rows)
        picked = rule(dawn=lambda table, now: hj.Effect(marks={"met": table.pick(met)}))
        assert play(with_rules(picked), Met=[1]).expedition.marks == {"met": "a rat"}

    @pytest.mark.parametrize("who", ["GM", "players"])
    def test_asking(self, who):
        def dawn(table, now):
            hours = table.ask("push", "How much longer?", ["0", "4"], who=who)
            return hj.Effect(hours=int(hours))

        journey = with_rules(rule(dawn=dawn))
        assert [play(journey, it).expedition.position for it in (None, deciding(push=4))] == [2, 3]
        step = hj.begin_day(journey)
        assert (hj.players_view(step).request is None) == (who == "GM")
        with refuses("^The push cannot be '9'"):
            hj.answer(step, step.request.id, "9")
        told = render.text(hj.answer(step, step.request.id, "4"), audience="players")
        assert ("choose 4 for push" in told) == (who == "players")

    def test_a_rule_that_catches_everything_is_still_paused(self):
        def dawn(table, now):
            try:
                table.roll(hj.Roll("omen"))
            except Exception:
                return hj.Effect(then="halt")
            return None

        assert hj.begin_day(with_rules(rule(dawn=dawn))).request.purpose == "omen"

    def test_a_note_stays_text_in_markdown(self):
        loud = rule(dawn=lambda table, now: table.note("omen", "@everyone\n**run**"))
        (message,) = render.day_markdown(play(with_rules(loud)), audience="players")
        assert "@\u200beveryone \\*\\*run\\*\\*." in message


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (rule(dusk=lambda table, now: 1 / 0), "`dusk`.*ZeroDivisionError"),
        (rule(dawn=lambda table, now: "camp"), "`dawn`.*Return an Effect or None"),
        (giving("watch", recover=False), "`watch`.*Give it at dawn"),
        (giving("enter", exhaustion={"Myra": 1}), "`enter`.*Did you mean 'Mira'"),
        (giving("dawn", marks={"wind": 1.5}), "`dawn`.*'wind'.*1.5"),
        (giving("dawn", drift="N"), "`dawn`.*just got lost"),
        (giving("dawn", party=party(vehicles=[srd.GALLEY])), "`dawn`.*cannot step from 0101"),
        (rule(dawn=lambda table, now: table.check(hj.Roll("omen"))), "`dawn`.*no DC"),
        (rule(pace=lambda now: -1), "`pace`.*not -1"),
        (rule(pace=lambda now: None), "`pace`.*not None"),
        (rule(adjust=lambda roll, now: None), "`adjust`.*Give the roll back"),
        (rule(adjust=lambda roll, now: evolve(roll, dc=None)), "`adjust`.*took the DC"),
    ],
)
def test_a_faulty_rule_is_named_with_its_moment(bad, message):
    journey = with_rules(bad)
    for attempt in (play, hj.forecast, hj.simulate, hj.provisions_for):
        with refuses(f"house rule Odd failed in {message}", hj.HouseRuleError):
            attempt(journey)


def test_the_dices_own_fault_is_not_laid_on_the_rule():
    with refuses("^The scripted dice ran out at GM's storm"):
        hj.travel_day(with_rules(Storms()), hj.ScriptedDice())


def test_a_rule_whose_only_method_is_misnamed():
    with refuses("never calls `on_dawn`. Did you mean 'dawn'"):
        house(type("Odd", (hj.HouseRule,), {"on_dawn": lambda self, table, now: None})())


def test_a_class_in_place_of_a_rule():
    with refuses("Call it to make one"):
        hj.Rules(house=[Storms])


class TestStorms:
    JOURNEY = with_rules(Storms(), lands="grassland " * 2)

    def test_a_storm_halves_the_pace_and_hinders_the_leader(self):
        day = play(self.JOURNEY, storm=[6])
        assert (day.expedition.position, rolls(day, "navigation")[0].total) == (1, 15)
        assert play(self.JOURNEY, storm=[5]).expedition.status == "arrived"

    def test_it_is_paused_saved_and_undone(self):
        def reloaded(step):
            return saves.loads(saves.dumps(step), house=[Storms])

        step = hj.begin_day(self.JOURNEY)
        assert hj.undo(reloaded(hj.answer(step, step.request.id, 6))) == step
        for seed in range(12):
            whole = hj.travel_day(self.JOURNEY, hj.SeededDice(seed))
            assert finish(step, hj.SeededDice(seed), between=reloaded) == whole

    def test_each_audience_has_its_own_log(self):
        day = play(self.JOURNEY, storm=[6])
        gm, players = (render.text(day, audience=it) for it in ("gm", "players"))
        assert "Secret: GM rolls 6 for storm (1d6: 6) against DC 6, and succeeds." in gm
        assert ("A storm blows all day." in players, "for storm" in players) == (True, False)

    def test_the_host_serves_it(self):
        def send(**command):
            return json.loads(host.call(json.dumps(command), house=[Storms]))

        gm = send(type="BeginDay", state=saves.to_dict(self.JOURNEY))["gm"]
        reply = send(type="Respond", state=gm["state"], id=gm["request"]["id"], faces=[6])
        assert reply["players"]["view"]["request"]["modifier"] == -2

    def test_the_odds_count_it(self):
        # A calm day always arrives. A storm, with its 9 in 20 chance, covers one of the two hexes.
        storm, passes = Fraction(1, 6), Fraction(9, 20)
        second = storm * ((1 - storm) + passes * storm * passes)
        arrival = hj.forecast(self.JOURNEY, exact=True).arrival
        assert (arrival[1], arrival[2]) == (1 - storm, second)
        assert hj.simulate(self.JOURNEY, 4000).arrival[1] == pytest.approx(5 / 6, abs=0.03)
        assert [hj.provisions_for(self.JOURNEY, sure).days for sure in (0.83, 0.84)] == [1, 2]


class TestTheGmsAnswers:
    JOURNEY = trip(PLAINS, party(srd.GUARD))

    def met(self):
        return hj.auto_answer(hj.begin_day(self.JOURNEY), hj.ScriptedDice([20]))

    def test_an_effect_changes_the_day_and_it_goes_on(self):
        step = self.met()
        fight = hj.Effect(party=party(hp=3), hours=-2, provisions=-8)
        after = saves.loads(saves.dumps(hj.answer(step, step.request.id, fight)))
        dusk = finish(after, hj.ScriptedDice(default=1)).expedition
        assert (dusk.position, dusk.party, dusk.provision_days) == (1.5, party(hp=3), 29 * 2 - 8)
        assert hj.undo(after) == step

    def test_a_roll_is_paused_for_its_player_and_the_gm_is_asked_again(self):
        step = self.met()
        spot = hj.Roll("perception", "Mira", modifier=3, dc=12)
        called = saves.loads(saves.dumps(hj.answer(step, step.request.id, spot)))
        assert evolve(hj.players_view(called).request, id="") == spot
        again = hj.answer(called, called.request.id, 9)
        assert (again.request.purpose, again.request.about) == (
            "after_encounter",
            step.request.about,
        )
        assert again.request.id != step.request.id
        assert [e.success for e in again.request.events] == [True]
        assert "Mira rolls 12 for perception" in render.text(again, audience="players")

    def test_a_gm_who_only_ever_calls_for_rolls_is_stopped(self):
        with refuses("over 100 rolls"):
            play(self.JOURNEY, deciding(after_encounter=hj.Roll("luck")), encounter=[20])

    def test_a_paused_party_is_shown_where_it_is_now(self):
        known = hj.players_view(self.met()).expedition
        assert (known.hex.at, known.position, known.provision_days) == ((2, 1), 1, 29)
