"""A caller's program. It is never run: what matters is what strict mypy makes of it."""

from fractions import Fraction
from typing import assert_never, assert_type

import attrs

import hexjourney as hj
from hexjourney import cards, events, saves, types


def a_day_ends_in_a_day(trip: hj.Expedition) -> None:
    step = hj.begin_day(trip)
    while isinstance(step, hj.Paused):
        step = hj.answer(step, step.request.id, 14)
    assert_type(step, hj.Day)


def so_it_does_with_dice_and_undo(trip: hj.Expedition, dice: hj.Dice, regret: bool) -> None:
    step = hj.auto_answer(hj.begin_day(trip), dice)
    while isinstance(step, hj.Paused):
        step = hj.answer(step, step.request.id, 14)
        step = hj.undo(step) if regret else hj.auto_answer(step, dice)
    assert_type(step, hj.Day)
    assert_type(hj.undo(step), hj.Paused[hj.Day] | hj.Day)


def a_return_ends_in_homecomings(ways: list[hj.WayHome]) -> None:
    step = hj.begin_return(ways)
    while isinstance(step, hj.Paused):
        step = hj.answer(step, step.request.id, 14)
    assert_type(step.result, tuple[hj.Homecoming, ...])


def so_it_does_with_both(ways: list[hj.WayHome], dice: hj.Dice, regret: bool) -> None:
    step = hj.begin_return(ways)
    while isinstance(step, hj.Paused):
        step = hj.auto_answer(hj.answer(step, step.request.id, total=14), dice)
        if regret:
            step = hj.undo(step)
    assert_type(step.result, tuple[hj.Homecoming, ...])


def a_deal_ends_in_cards() -> None:
    step = cards.begin_deal()
    while isinstance(step, hj.Paused):
        step = hj.answer(step, step.request.id, 1)
    assert_type(step.result, tuple[cards.Card, ...])


def bare_names_will_do(paused: hj.Paused, done: hj.Finished, text: str) -> types.Step:
    assert_type(paused.request, types.Request)
    assert_type(paused.script, types.Script)
    assert_type(saves.loads(text, hj.Expedition), hj.Expedition)
    return hj.answer(paused, paused.request.id) if done.events else hj.undo(done)


def about_narrows_by_isinstance(decision: hj.Decision) -> types.Choice:
    if isinstance(decision.about, hj.Encounter):
        assert_type(decision.about.total_cr, Fraction)
    elif isinstance(decision.about, cards.Game):
        return cards.hint(decision.about).plays[0]
    return None


def about_narrows_by_match(decision: hj.Decision) -> None:
    match decision.about:
        case hj.Encounter():
            assert_type(decision.about, hj.Encounter)
        case events.GotLost(hex=place):
            assert_type(place, hj.Hex)
        case cards.Game() as game:
            assert_type(game, cards.Game)
        case hj.Hex(at=at):
            assert_type(at, hj.Coord)
        case None:
            pass
        case other:
            assert_never(other)


@attrs.frozen
class Storms(hj.HouseRule):
    dc: int = 6

    def dawn(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        storm = table.check(hj.Roll("storm", sides=6, dc=self.dc, secret=True))
        if storm:
            table.note("weather", "A storm blows all day.")
        return hj.Effect(marks={"storm": storm})

    def pace(self, now: hj.Moment) -> Fraction:
        return Fraction(1, 2) if now.marks.get("storm") else Fraction(1)

    def adjust(self, roll: hj.Roll, now: hj.Moment) -> hj.Roll | bool:
        hard = now.marks.get("storm") and roll.purpose == "navigation"
        return attrs.evolve(roll, modifier=roll.modifier - 2) if hard else roll


def a_rule_goes_everywhere(trip: hj.Expedition, dice: hj.Dice, text: str) -> None:
    trip = attrs.evolve(trip, rules=hj.Rules(house=[Storms()], road_factor="3/2"))
    hj.travel_day(trip, dice, decide=about_narrows_by_isinstance)
    saves.loads(text, house=[Storms])
    hj.Effect(hours=2, provisions=-1, exhaustion={"Mira": 1}, then="camp")


def modules_come_with_the_front_door(text: str) -> None:
    assert_type(hj.formats.read_map(text), hj.HexMap)
    assert_type(hj.house.Ground(pace={"hills": "1/2", "swamp": 0.5}).unless, tuple[str, ...])


def mistakes_are_caught(trip: hj.Expedition) -> None:
    # Strict mypy reports an ignore that is not needed.
    hj.miles_per_day("brisk")  # type: ignore[arg-type]
    print(hj.begin_day(trip).request)  # type: ignore[union-attr]
