"""Sampling a journey a given number of times, with the caller's own decisions if they wish."""

from hexjourney._model.checks import instance, whole
from hexjourney._model.dice.dice import SeededDice
from hexjourney._model.errors import HexjourneyError
from hexjourney._model.world.hexmap import HexMap
from hexjourney._odds.method import Question, already_over, set_going
from hexjourney._odds.result import Forecast
from hexjourney._odds.sampled import sample, summary
from hexjourney._odds.samplers import Drawer, Player, Run, Sampler
from hexjourney._odds.work import Progress, Work
from hexjourney._play.day.travel import PATIENCE_DAYS
from hexjourney._play.decisions import Decide
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.resolver import Resolver

# Journeys this many times as long as their route, with this many days in all, are refused.
_HOPELESS, _MOST_DRAWN, _MOST_PLAYED = 50, 3_000_000, 200_000


def simulate(
    expedition: Expedition,
    runs: int = 10_000,
    *,
    seed: int = 0,
    decide: Decide | None = None,
    world: HexMap | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Estimate the odds by sampling as many journeys as you choose.

    Use it to try your own decisions, to count card challenges, or to get a smaller margin than
    `forecast` gives. Where it can, it samples whole days from their computed odds. If you pass
    `decide`, or a day has too many outcomes, it plays each day in full, which is tens of times
    slower.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["grassland"] * 7), provision_days=7)
    >>> hj.simulate(trip, runs=100).arrival
    {3: 1.0}

    Args:
        expedition: The expedition, at any point of its journey.
        runs: How many journeys to play.
        seed: The same seed gives the same result.
        decide: Makes the GM's and the players' decisions, as in `travel`.
        world: The GM's map, as for `travel`.
        progress: Called about a hundred times, with the share of the work that is done.

    Raises:
        HouseRuleError: A house rule failed.
        HexjourneyError: The journeys almost never end, so this many runs would take minutes.
    """
    whole(runs, "runs", 1, 10**9)
    dice, work = SeededDice(seed), Work(progress=progress)
    trip = set_going(instance(expedition, "expedition", Expedition))
    question = None if decide else Question(trip, world, seed=seed)
    trip = question.trip if question else trip
    if over := already_over(trip):
        return over
    usual_days = _days_ahead(trip)

    def sampled(sampler: Sampler) -> Forecast:
        ends = sample(sampler, _Guard(sampler, trip, runs, usual_days).run, runs, work)
        work.report(1.0)
        return summary(ends, sampler.totals(), trip.cards)

    if question is None:
        return sampled(Player(trip, Resolver(dice, decide, world), None))
    question.count_challenges(runs * usual_days)
    # Working out the days' odds is given up well before it has cost as much as playing would.
    question.work.budget = 20_000 + min(12 * runs * usual_days, 1_000_000)
    return question.sample(question.chain(), sampled)


def _days_ahead(trip: Expedition) -> int:
    profile, route = trip._profile, trip.route
    ticks = sum(
        profile.leg_of(route, step).ticks for step in range(int(trip.position), route.steps)
    )
    return ticks // profile.day_ticks + 1


class _Guard:
    """Runs the journeys, and refuses early if they turn out to be all but endless."""

    def __init__(self, sampler: Sampler, trip: Expedition, runs: int, usual_days: int) -> None:
        self.sampler, self.trip, self.runs, self.days = sampler, trip, runs, 0
        self.too_long = PATIENCE_DAYS // 2 if trip.exploring else _HOPELESS * usual_days
        self.most_days = _MOST_DRAWN if isinstance(sampler, Drawer) else _MOST_PLAYED

    def run(self, number: int) -> Run:
        run, most_days = self.sampler.run(self.trip.provision_days), self.most_days
        self.days += run.day - self.trip.day
        mean = self.days // (number + 1)
        if mean > self.too_long and self.days > most_days // 10 and mean * self.runs > most_days:
            raise HexjourneyError(
                f"These journeys take about {mean:,} days each, so {self.runs:,} of them are too "
                f"many. Ask for runs={max(most_days // 2 // mean, 1)}, or change what holds "
                "the party back."
            )
        return run
