import itertools
import pickle
import random
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from fractions import Fraction

import attrs
import pytest
from helpers import party, refuses, trip
from hypothesis import strategies as st

import hexjourney as hj
from hexjourney import strategies
from hexjourney.strategies import check_house_rule


@attrs.frozen
class Storms(hj.HouseRule):
    dc: int = 6

    def dawn(self, table, now):
        storm = table.check(hj.Roll("storm", sides=6, dc=self.dc, secret=True))
        if storm:
            table.note("weather", "A storm blows all day.")
        return hj.Effect(marks={"storm": storm})

    def pace(self, now):
        return Fraction(1, 2) if now.marks.get("storm") else Fraction(1)

    def adjust(self, roll, now):
        hard = now.marks.get("storm") and roll.purpose == "navigation"
        return attrs.evolve(roll, modifier=roll.modifier - 2) if hard else roll


def rule_of(**methods):
    return attrs.frozen(type("Trial", (hj.HouseRule,), methods))()


def broken(rule, **options):
    with pytest.raises(strategies.BrokenPromise) as caught:
        check_house_rule(rule, **options)
    return caught.value


@pytest.mark.slow
def test_storms_keep_every_promise():
    assert check_house_rule(Storms()) is None


def wander(self, table, now):
    return hj.Effect(drift=now.directions[table.roll(hj.Roll("drift", sides=6, secret=True)) - 1])


def press_on(self, table, now):
    choice = table.ask("press_on", "Press on?", ["no", "yes"], who="players")
    return hj.Effect(hours=2) if choice == "yes" else None


def hoard(self, table, now):
    return hj.Effect(
        marks={"gold": now.marks.get("gold", 0) + table.roll(hj.Roll("gold", count=9))}
    )


def local_beasts(self, table, now):
    table.note("beast", "Wolves!" if now.terrain.name in ("forest", "hills") else "Bandits!")
    table.note("where", f"They come out of {now.hex}.", secret=True)
    return hj.Effect(provisions=-(now.hex.at.row % 2))


SOUND = {
    "drifts": rule_of(lost=wander),
    "asks": rule_of(dawn=press_on),
    "has too many states": rule_of(dusk=hoard),
    "has encounters go by the true hex": rule_of(encounter=local_beasts),
    "tells the believed hex": rule_of(dusk=lambda self, table, now: table.note("at", str(now.hex))),
    "never lets the party move": rule_of(pace=lambda self, now: 0),
    "halts": rule_of(enter=lambda self, table, now: hj.Effect(then="halt")),
    "seeds its own generator": rule_of(pace=lambda self, now: random.Random(now.day).randint(1, 2)),
}


@pytest.mark.many_cases
@pytest.mark.parametrize("kind", SOUND)
def test_a_sound_rule_passes(kind):
    assert check_house_rule(SOUND[kind], examples=12) is None


OWN_GENERATOR = random.Random(1)


def dawn(self, table, now):
    return hj.Effect(hours=random.randint(0, 4))


def dusk(self, table, now):
    if table.check(hj.Roll("omen", sides=1000, dc=1000)) and random.random() < 1e-9:
        table.note("omen", "A comet.")


def pace(self, now):
    return 2 if OWN_GENERATOR.random() < 1e-9 else 1


def adjust(self, roll, now):
    return True if roll.purpose == "navigation" and not secrets.randbelow(10**9) else roll


def watch(self, table, now):
    if now.day == 9 and random.Random().random() < 1e-9:
        table.note("omen", "An owl.")


@pytest.mark.parametrize("method", [dawn, dusk, pace, adjust, watch])
def test_random_is_caught_however_rarely_it_tells(method):
    error = broken(rule_of(**{method.__name__: method}))
    assert error.promise == "the same dice give the same day"
    assert f"Trial.{method.__name__} uses `random`" in str(error)
    assert (error.expedition.party.creatures, error.expedition.route.steps) == (1, 1)


def test_another_threads_use_of_random_is_not_blamed_on_the_rule():
    done = threading.Event()

    def gamble():
        while not done.wait(0.0005):
            random.random()

    other = threading.Thread(target=gamble)
    other.start()
    try:
        assert check_house_rule(Storms(), journeys=trip("hills"), examples=3) is None
    finally:
        done.set()
        other.join()


@attrs.define
class Counts(hj.HouseRule):
    dawns: int = 0

    def dawn(self, table, now):
        self.dawns += 1


@attrs.frozen
class Remembers(hj.HouseRule):
    seen: set = attrs.field(factory=set, init=False, eq=False)

    def enter(self, table, now):
        if now.terrain not in self.seen:
            self.seen.add(now.terrain)
            table.note("view", "New country.")


def test_state_on_the_rule_is_caught_and_the_callers_rule_is_untouched():
    rule = Counts()
    assert "Counts keeps state on itself: {'dawns': 0} became" in str(broken(rule))
    assert rule.dawns == 0
    assert "Played twice, day 1 gave Note" in str(broken(Remembers()))


def test_state_elsewhere_is_caught():
    calls = itertools.count()
    rule = rule_of(dawn=lambda self, table, now: hj.Effect(marks={"calls": next(calls)}))
    assert broken(rule).promise == "the same dice give the same day"


def test_memory_that_only_a_pause_upsets_is_caught():
    @attrs.frozen
    class Yesterday(hj.HouseRule):
        last: list = attrs.field(factory=lambda: [0], init=False, eq=False)

        def dawn(self, table, now):
            if now.day > 1:
                table.note("date", f"Yesterday was day {self.last[0]}.")
            self.last[0] = now.day

    assert broken(Yesterday()).promise == "a paused and reloaded day equals an unbroken one"


@pytest.mark.slow
def test_a_rule_that_the_forecast_cannot_follow_is_caught():
    def only_in_play(self, table, now):
        return hj.Effect(hours=-4) if table._today.in_full else None

    assert broken(rule_of(dawn=only_in_play)).promise == "the forecast agrees with play"


TELLING = {
    "label": lambda self, table, now: table.note("where", f"Wolves at {now.hex.at}."),
    "name": lambda self, table, now: table.note("where", f"Wolves near {now.hex.name.upper()}."),
    "mark": lambda self, table, now: hj.Effect(shown={"last fight": now.hex.at.label}),
    "question": lambda self, table, now: (
        table.ask("flee", f"Flee from {now.hex}?", ["no"], who="players") and None
    ),
}


@pytest.mark.many_cases
@pytest.mark.parametrize("how", TELLING)
def test_telling_the_true_hex_is_caught(how):
    error = broken(rule_of(encounter=TELLING[how]))
    assert error.promise == "a drift stays secret"
    assert "tell it with secret=True" in str(error)
    assert error.expedition.party.creatures == 1 and error.expedition.route.steps <= 2


def test_telling_the_true_hex_later_is_caught():
    rule = rule_of(
        encounter=lambda self, table, now: hj.Effect(marks={"fight": now.hex.at.label}),
        dusk=lambda self, table, now: table.note("diary", f"Fought at {now.marks.get('fight')}."),
    )
    assert broken(rule).promise == "a drift stays secret"


def test_a_rule_that_cannot_be_saved_is_caught():
    @attrs.frozen
    class Calls(hj.HouseRule):
        weather: Callable = print

    class Plain(hj.HouseRule):
        pass

    assert "because of its field 'weather'" in str(broken(Calls()))
    error = broken(Plain())
    assert (error.promise, error.expedition) == ("it can be saved", None)
    assert "Put @attrs.frozen above it" in str(error)


def test_a_rule_that_raises_is_caught_on_the_smallest_journey():
    error = broken(rule_of(pace=lambda self, now: {"grassland": 1}[now.terrain.name]))
    assert isinstance(error, AssertionError) and isinstance(error, hj.HexjourneyError)
    assert isinstance(error.__cause__.__cause__, KeyError)
    assert str(error).splitlines()[:2] == [
        "Trial breaks the promise that it works on every journey.",
        "The house rule Trial failed in `pace`. It raised KeyError('coastal').",
    ]
    assert (error.expedition.party.creatures, error.expedition.route.steps) == (1, 1)
    assert str(error.expedition.route.hexes[1]) in str(error)


def test_the_error_can_be_sent_between_processes():
    error = pickle.loads(pickle.dumps(broken(Counts())))
    assert (error.promise, error.expedition.rules.house) == (broken(Counts()).promise, (Counts(),))


def test_the_journeys_can_be_narrowed():
    rule = rule_of(dusk=lambda self, table, now: hj.Effect(exhaustion={"Mira": 1}))
    assert "'Mira' is not in the party" in str(broken(rule))
    for journeys in (trip("hills forest"), strategies.expeditions(party=party(), max_steps=3)):
        check_house_rule(rule, journeys=journeys, examples=5)


@pytest.mark.slow
def test_a_rule_can_be_given_the_marks_and_the_rules_that_it_needs():
    rule = rule_of(dawn=lambda self, table, now: hj.Effect(hours=-now.marks["storm"]))
    check_house_rule(rule, marks={"storm": True}, examples=5)
    check_house_rule(rule, alongside=[Storms()], examples=5)
    assert "KeyError('storm')" in str(broken(rule, alongside=[rule, Storms()]))


def test_the_same_seed_tries_the_same_journeys():
    def tried(seed):
        seen = []
        journeys = strategies.expeditions(max_steps=2).map(lambda it: seen.append(it) or it)
        check_house_rule(rule_of(), journeys=journeys, examples=4, seed=seed)
        return seen

    tried(0)
    assert tried(1) == tried(1) != tried(2)


def test_bad_arguments_are_refused_and_not_blamed_on_the_rule():
    for message, rule, options in [
        ("Call it to make one", Storms, {}),
        ("Subclass HouseRule", Storms(), {"alongside": ["rain"]}),
        ("journeys", Storms(), {"journeys": strategies.routes()}),
        ("Widen it", Storms(), {"journeys": st.nothing()}),
        ("examples", Storms(), {"examples": 0}),
        ("seed", Storms(), {"seed": "x"}),
    ]:
        with refuses(message) as caught:
            check_house_rule(rule, **options)
        assert not isinstance(caught.value, AssertionError)


@pytest.mark.slow
def test_it_writes_and_prints_nothing(tmp_path):
    code = """
import random, attrs, hexjourney as hj
@attrs.frozen
class Fickle(hj.HouseRule):
    def pace(self, now):
        return random.randint(1, 2) if now.terrain.difficult else 1
state = random.getstate()
try:
    hj.strategies.check_house_rule(Fickle())
except AssertionError:
    print(state == random.getstate())
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout, run.stderr, list(tmp_path.iterdir())) == ("True\n", "", [])
