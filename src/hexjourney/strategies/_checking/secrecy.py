"""The promise that a drift stays secret, tried on two parties of which only one has drifted."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Any

from hexjourney._model.dice.dice import Dice
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.world.coords import Coord
from hexjourney._play.decisions import Decision
from hexjourney._play.events import Drifted, Encounter, FoundWay
from hexjourney._replay.views import players_view
from hexjourney.strategies._checking.trial import (
    HIDDEN_FEATURE,
    HIDDEN_NAME,
    Trial,
    choosing,
    next_dawn,
)

_DAYS = 4


class _Game:
    """A party that fails every navigation roll, and with `busy` meets something every watch."""

    def __init__(self, trial: Trial, *, drifts: bool, busy: bool) -> None:
        self.trial, self.drifts, self.busy = trial, drifts, busy
        self.luck: Dice = trial.dice(0)
        self.asked: list[Decision] = []
        self.astray: list[Coord] = []
        self.met_astray = False

    def roll(self, request: Roll) -> Sequence[int]:
        if request.purpose not in ("navigation", "encounter"):
            return self.luck.roll(request)
        passes = self.busy and request.purpose == "encounter"
        return [request.sides if passes != request.under else 1] * request.count

    def decide(self, decision: Decision) -> Any:
        if not decision.secret:
            self.asked.append(decision)
        if decision.purpose != "drift":
            return choosing(self.luck)(decision)
        world = self.trial.world
        off = [it for it in decision.options if it in world and world[it].name == HIDDEN_NAME]
        return off[self.trial.seed % len(off)] if off and self.drifts else "stay"

    def seen(self) -> Iterator[list[object]]:
        """What the players get each day, until they find their way."""
        trip = self.trial.trip
        for _ in range(_DAYS):
            day = self.trial.play(trip, self, self.decide)
            for event in day.events:
                if isinstance(event, Drifted):
                    self.astray.append(event.hex.at)
                self.met_astray |= bool(self.astray) and isinstance(event, Encounter)
            view = players_view(day)
            events: list[object] = [*takewhile(lambda it: type(it) is not FoundWay, view.events)]
            if len(events) < len(view.events) or not (known := view.expedition):
                yield events
                return
            questions = [(it.prompt, it.options) for it in self.asked if it.about is None]
            yield [*events, *questions, dict(known.marks), known.party.units, known]
            trip = next_dawn(day)


def drift_stays_secret(trial: Trial) -> str | None:
    """An encounter goes by the true hex. After one the games may differ, but not by naming it."""
    for busy in (False, True):
        halt, drift = (_Game(trial, drifts=drifts, busy=busy) for drifts in (False, True))
        for halted, drifted in zip(halt.seen(), drift.seen(), strict=False):
            if not drift.astray:
                continue
            if drift.met_astray:
                telling = _naming(drift.astray, drifted, repr(halted))
            else:
                telling = next((b for a, b in zip_longest(halted, drifted) if a != b), None)
            if telling is not None:
                return (
                    f"The party got lost and drifted to {drift.astray[-1]}, and its players saw "
                    f"{telling!r}. At an encounter `now.hex` is the true hex: tell it with "
                    "secret=True, and keep it out of shown marks."
                )
    return None


def _naming(places: list[Coord], seen: list[object], innocent: str) -> object:
    words = [HIDDEN_NAME, HIDDEN_FEATURE]
    words += [word for at in places for word in (at.label, f"({at.column}, {at.row})", repr(at))]
    telling = [word.casefold() for word in words if word not in innocent]
    return next((it for it in seen if any(word in repr(it).casefold() for word in telling)), None)
