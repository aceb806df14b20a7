"""The odds of the rest of a journey."""

from hexjourney._model.checks import instance, whole
from hexjourney._model.errors import TooManyStates
from hexjourney._model.world.hexmap import HexMap
from hexjourney._odds.chain import Chain
from hexjourney._odds.computed import PRECISE, ROUGH, Sums
from hexjourney._odds.method import BUDGET, Question, already_over
from hexjourney._odds.result import Forecast
from hexjourney._odds.sampled import sample, summary
from hexjourney._odds.samplers import Sampler
from hexjourney._odds.work import CannotCompute, Progress
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import Audience, for_audience


def forecast(
    expedition: Expedition,
    *,
    world: HexMap | None = None,
    audience: Audience = "gm",
    exact: bool = False,
    budget: int | None = None,
    progress: Progress | None = None,
) -> Forecast:
    """Work out the odds for the rest of a journey, including its house rules.

    The odds are computed when that is quick, and are otherwise sampled, as a rule from 300 journeys
    or more. The result's `runs` and `margin` tell you which happened, and the same input always
    gives the same result. Every decision takes its default. An exploring party counts as arriving
    at the end of the route that it has chosen so far.

    >>> import hexjourney as hj
    >>> party = hj.Party([hj.Unit.pc("Mira", level=3, survival=1)])
    >>> trip = hj.Expedition(party, hj.Route.from_terrains(["urban", "hills"]), provision_days=9)
    >>> hj.forecast(trip).arrival[2]
    0.25

    Args:
        expedition: The expedition, at any point of its journey.
        world: The GM's map. Its hexes overrule the route's, and a house rule that makes the party
            drift needs it.
        audience: With `"players"`, the forecast uses only what the players know, so it is safe to
            show them. It starts from where they believe they are, uses the covers of secret hexes,
            ignores hidden marks and `world`, and assumes that a lost party stays where it is.
        exact: Compute with fractions in place of floats, and never sample.
        budget: Compute within this much work, and never sample. A budget of a million takes about a
            second.
        progress: Called from time to time with the share of the work that is done.

    Raises:
        TooManyStates: You passed `exact` or `budget`, and the odds cannot be computed.
        HouseRuleError: A house rule fails, or makes the party drift and there is no `world`.
    """
    trip, for_gm = for_audience(expedition, audience), audience == "gm"
    question = Question(trip, world if for_gm else None, drifts=for_gm, progress=progress)
    if not instance(exact, "exact", bool) and budget is None:
        odds = odds_of(question)
    else:
        question.work.budget = BUDGET if budget is None else whole(budget, "budget", 1, 10**12)
        try:
            odds = already_over(question.trip, exact) or _computed(question, question.chain(exact))
        except CannotCompute as reason:
            raise TooManyStates(
                f"{reason} Leave out exact= and budget=, and forecast will sample the journey."
            ) from None
    question.work.report(1.0)
    return odds


def odds_of(question: Question) -> Forecast:
    def sampled(sampler: Sampler) -> Forecast:
        stock = question.trip.provision_days
        ends = sample(sampler, lambda _: sampler.run(stock), None, question.work)
        return summary(ends, sampler.totals(), cards=False)

    over = already_over(question.trip)
    return over or question.answer(lambda chain: _computed(question, chain), sampled)


def _computed(question: Question, chain: Chain) -> Forecast:
    trip = question.trip
    limit = ROUGH if trip.rules.house and not chain.resolver.exact else PRECISE
    return Sums(chain, trip.day, trip.provision_days, limit).forecast()
