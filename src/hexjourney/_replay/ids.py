"""Ids for requests. One that players see is made only of what they know."""

from collections.abc import Sequence
from hashlib import blake2b

from hexjourney._model.dice.rolls import Roll
from hexjourney._model.world.hexes import Hex
from hexjourney._play.decisions import Request
from hexjourney._play.scripts import Answer, Deal, Procedure, ReturnHome, Script, TravelDay, TryPlay


class Ids:
    """Makes each id from the day, a turn number and a hash of all the answers before it.

    An id must not tell players how many secret requests there have been. So there are two counts
    and two hashes, keyed by whether the request is secret, and the players' skip the secret ones.
    """

    def __init__(self, script: Script) -> None:
        opening = blake2b(_lines([script.label, *_opening(script.procedure)]), digest_size=6)
        self.digests, self.counts = {False: opening, True: opening.copy()}, {False: 1, True: 1}
        procedure = script.procedure
        self.day = f"d{procedure.expedition.day + 1}-" if isinstance(procedure, TravelDay) else ""

    def answered(self, request: Request, given: Answer) -> None:
        # A heading's hex may have a name that players have not learnt.
        choice = given.choice
        said = choice.at if isinstance(choice, Hex) and not request.secret else choice
        facts = _lines(["", *_wording(request), given.faces, given.total, said])
        for secret in _counted_by(request):
            self.digests[secret].update(facts)
            self.counts[secret] += 1

    def of(self, requests: Sequence[Request]) -> list[str]:
        """The ids of requests that are open together. None depends on another's answer."""
        ids, turns = [], dict(self.counts)
        for request in requests:
            digest = self.digests[request.secret].copy()
            digest.update(_lines(["", *_wording(request)]))
            ids.append(
                f"{self.day}{'gm' * request.secret}{turns[request.secret]}-{digest.hexdigest()}"
            )
            for secret in _counted_by(request):
                turns[secret] += 1
        return ids


def _counted_by(request: Request) -> tuple[bool, ...]:
    """The GM's count and hash take in every request, and the players' only the public ones."""
    return (True,) if request.secret else (True, False)


def _lines(facts: list[object]) -> bytes:
    return "\n".join(map(str, facts)).encode(errors="replace")


def _wording(request: Request) -> list[object]:
    if isinstance(request, Roll):
        return [request.purpose, request.who, request.notation]
    row = getattr(request.about, "row", "")
    return [request.purpose, request.who, row]


def _opening(procedure: Procedure) -> list[object]:
    match procedure:
        case TravelDay(trip, resting):
            route, _ = trip._belief
            goal = route.hexes[-1].at
            names = [unit.name for unit in trip.party.units]
            return [
                trip.day,
                resting,
                trip.pace,
                trip.provision_days,
                trip.believed_hex.at,
                goal,
                *names,
            ]
        case Deal(hours):
            return ["deal", hours]
        case TryPlay(game, play):
            return [game.row, len(game.played), play]
        case ReturnHome(ways):
            return [fact for way in ways for fact in (way.pc.name, way.miles, way.days, way.path)]
