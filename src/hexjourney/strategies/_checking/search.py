"""Looking for a journey on which a house rule breaks a promise, and shrinking it."""

import random
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

from attrs import evolve, fields
from hypothesis import Phase, Verbosity, configuration, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.strategies import SearchStrategy

from hexjourney._model.checks import EMPTY, instance, to_tuple, whole
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.effect import Mark, to_marks
from hexjourney._model.errors import HexjourneyError, HouseRuleError, SaveError, TooManyStates
from hexjourney._model.house_rule import HouseRule
from hexjourney._model.rules import Rules
from hexjourney._play.expedition.expedition import Expedition
from hexjourney.strategies._checking import promises
from hexjourney.strategies._checking.secrecy import drift_stays_secret
from hexjourney.strategies._checking.trial import Trial
from hexjourney.strategies._expeditions import expeditions
from hexjourney.strategies._given import Given
from hexjourney.strategies._parties import parties

_PROMISES: dict[str, Callable[[Trial], str | None]] = {
    "the same dice give the same day": promises.same_day,
    "a drift stays secret": drift_stays_secret,
    "a paused and reloaded day equals an unbroken one": promises.same_when_paused,
    "the forecast agrees with play": promises.forecast_agrees,
}
_MOST_SHRINKS = 300
_ONE_AT_A_TIME = threading.RLock()


class BrokenPromise(HexjourneyError, AssertionError):
    """`check_house_rule` found a fault. The message names the promise and shows a small example.

    Attributes:
        promise: The promise that was broken, in words.
        expedition: The small example, with the house rules in it. It is `None` if the fault shows
            without a journey.
    """

    promise: str = ""
    expedition: Expedition | None = None


class _Fault(NamedTuple):
    promise: str
    how: str
    trial: Trial | None = None
    cause: Exception | None = None


def check_house_rule(
    rule: HouseRule | Rules,
    *,
    journeys: Given[Expedition] | None = None,
    marks: Mapping[str, Mark] = EMPTY,
    alongside: Iterable[HouseRule] = (),
    examples: int = 40,
    seed: int = 0,
) -> None:
    """Test a house rule on random journeys, and report the smallest one on which it fails.

    The rule must be possible to save, and must never raise. The same dice must give the same day, a
    paused and reloaded day must equal an unbroken one, the forecast must agree with play, and a
    drift must stay secret.

    >>> import attrs, hexjourney as hj
    >>> from hexjourney import strategies
    >>> @attrs.frozen
    ... class Rats(hj.HouseRule):
    ...     def dusk(self, table, now):
    ...         return hj.Effect(provisions=-table.check(hj.Roll("rats", sides=6, dc=6)))
    >>> strategies.check_house_rule(Rats(), examples=5)

    Args:
        rule: The rule to try, or a whole `Rules` with its switches and all its house rules.
        journeys: An expedition or a strategy for them, if the rule is not meant for every party
            and terrain. Any house rules that they have run first.
        marks: Marks that every journey starts with.
        alongside: Other rules that it needs. They run before it, unless you list it among them.
        examples: How many journeys to try.
        seed: Change this to try different journeys.

    Raises:
        BrokenPromise: The rule failed. This is both an `AssertionError` and a `HexjourneyError`.

    Warns:
        UserWarning: No journey's forecast could be computed, so forecasts were not compared with
            play.
    """
    house = Rules(house=to_tuple(alongside)).house
    game = rule if isinstance(rule, Rules) else None
    own = rule.house if isinstance(rule, Rules) else (rule,)
    house = Rules(house=[*house, *(it for it in own if it not in house)]).house
    marks, luck = to_marks(marks), random.Random(SeededDice(seed).seed)
    whole(examples, "examples", 1)
    if journeys is None:
        # A poor leader gets lost, which most of a rule's faults need.
        company = parties(survival=st.integers(-2, 3))
        rules = game and evolve(game, house=())
        journeys = expeditions(party=company, rules=rules, underway=False, max_steps=5)
    trips = journeys if isinstance(journeys, SearchStrategy) else st.just(journeys)

    def trial(trip: Expedition, seed: int) -> Trial:
        trip = instance(trip, "Each of journeys", Expedition).with_marks(marks)
        if game:
            trip = evolve(trip, rules=evolve(game, house=trip.rules.house))
        return Trial(trip, seed)

    try:
        promises.reloaded(house, house)
    except SaveError as error:
        raise _broken(rule, _Fault("it can be saved", str(error))) from error
    search = _Search(house)
    search.run(st.builds(trial, trips, st.integers(0, 9999)), examples, luck)
    if search.fault:
        raise _broken(rule, search.fault) from search.fault.cause
    if not search.forecasts_compared:
        warnings.warn(
            f"{_name_of(rule)} had no computed forecast to compare with play, because its "
            "outcomes were too many or it drifts. Its other promises were kept. To try this one, "
            "pass shorter journeys= with fewer units.",
            stacklevel=2,
        )


class _Search:
    def __init__(self, house: tuple[HouseRule, ...]) -> None:
        self.house, self.promises = house, _PROMISES
        self.fault: _Fault | None = None
        # A rule that uses `random` may fail only once, and Hypothesis needs one verdict a case.
        self.verdicts: dict[Trial, _Fault | None] = {}
        self.shrinks = self.forecasts_compared = 0

    def run(self, trials: SearchStrategy[Trial], examples: int, luck: random.Random) -> None:
        how = settings(
            max_examples=examples,
            phases=[Phase.generate, Phase.shrink],
            verbosity=Verbosity.quiet,
            database=None,
            deadline=None,
        )
        try:
            with _no_files(), suppress(NoSuchExample):
                self.fault = self.verdicts[find(trials, self.fails, settings=how, random=luck)]
        except Unsatisfiable:
            raise HexjourneyError("journeys= gives no expedition at all. Widen it.") from None

    def fails(self, trial: Trial) -> bool:
        if trial not in self.verdicts:
            self.shrinks += self.promises is not _PROMISES
            self.verdicts[trial] = self.judge(trial) if self.shrinks < _MOST_SHRINKS else None
        return self.verdicts[trial] is not None

    def judge(self, bare: Trial) -> _Fault | None:
        house = (*(rule for rule in bare.house if rule not in self.house), *self.house)
        # Fresh copies, so that no state is left over from another trial or on the caller's rule.
        trial = bare.under(promises.reloaded(house, house))
        for promise, broken_by in self.promises.items():
            try:
                fault = _Fault(promise, how, trial) if (how := broken_by(trial)) else None
                self.forecasts_compared += broken_by is promises.forecast_agrees
            except TooManyStates:
                fault = None
            except HouseRuleError as error:
                fault = _Fault("it works on every journey", str(error), trial, error)
            except HexjourneyError as error:
                fault = _Fault(promise, str(error), trial, error)
            if fault:
                self.promises = {promise: broken_by}
                return fault._replace(trial=bare.under(house))
        return None


@contextmanager
def _no_files() -> Iterator[None]:
    """Hypothesis caches what it can even with no database, but cannot in a home that is a file."""
    with _ONE_AT_A_TIME:
        home = configuration.storage_directory(intent_to_write=False)
        configuration.set_hypothesis_home_dir(__file__)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(getattr(home, "path", home))  # type: ignore[arg-type]


def _name_of(rule: HouseRule | Rules) -> str:
    return rule.game or "The game" if isinstance(rule, Rules) else type(rule).__name__


def _broken(rule: HouseRule | Rules, fault: _Fault) -> BrokenPromise:
    lines = [f"{_name_of(rule)} breaks the promise that {fault.promise}.", fault.how]
    if fault.trial:
        lines += ["A small case, which is this error's .expedition:", *_case(fault.trial.trip)]
    error = BrokenPromise("\n".join(lines))
    error.promise, error.expedition = fault.promise, fault.trial.trip if fault.trial else None
    return error


def _case(trip: Expedition) -> Iterator[str]:
    route = trip.route
    steps = zip(route.hexes[1:], route.ways, strict=True)
    onward = (" by ".join([str(place), *sorted(ways)]) for place, ways in steps)
    yield f"  party: {', '.join(map(repr, (*trip.party.units, *trip.party.vehicles)))}"
    yield f"  route: {', '.join([str(route.hexes[0]), *onward])}"
    for field in fields(Expedition)[2:]:
        if (value := getattr(trip, field.name)) != field.default:
            yield f"  {field.name}: {dict(value) if field.name == 'marks' else value}"
