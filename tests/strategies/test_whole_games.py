"""`check_house_rule` on a whole `Rules`."""

import itertools
import warnings

import attrs
import pytest
from helpers import party, trip
from own_rules import WATCHES

import hexjourney as hj
from hexjourney import house, strategies

_CALLS = itertools.count()


@attrs.frozen
class Forgetful(hj.HouseRule):
    """It keeps its memory outside the game, but only where there are no navigation checks."""

    def dawn(self, table, now):
        return None if now.rules.navigation else hj.Effect(marks={"calls": next(_CALLS)})


def test_a_sound_game_passes_with_no_warning():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        strategies.check_house_rule(WATCHES, examples=2)
    assert not caught


@pytest.mark.parametrize("journeys", [None, trip("hills")])
def test_the_games_switches_are_in_force(journeys):
    game = hj.Rules(navigation=False, game="Fen", house=[Forgetful()])
    with pytest.raises(strategies.BrokenPromise, match="Fen breaks the promise") as caught:
        strategies.check_house_rule(game, journeys=journeys, examples=1)
    assert caught.value.expedition.rules == game


def test_it_warns_when_no_forecast_was_computed():
    straying = trip("mountains", party(survival=-2))
    with pytest.warns(UserWarning, match="no computed forecast to compare with play"):
        strategies.check_house_rule(
            hj.Rules(house=[house.RolledDrift()]), journeys=straying, examples=2
        )


@pytest.mark.slow
def test_a_game_of_watches_keeps_every_promise():
    assert strategies.check_house_rule(WATCHES, examples=60) is None
