"""Ids for requests. One that players see is made only of what they know."""

from hashlib import blake2b

from hexjourney._model.dice.rolls import Roll
from hexjourney._model.world.hexes import Hex
from hexjourney._play.decisions import Request
from hexjourney._play.scripts import Answer, Deal, Procedure, ReturnHome, Script, TravelDay, TryPlay


class Ids:
    """An id is the day, a count and a digest of all that led there. Players count only their own
    turns, so each audience has its own running digest."""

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
        for secret in {True, request.secret}:
            self.digests[secret].update(facts)
            self.counts[secret] += 1

    def of(self, request: Request) -> str:
        digest = self.digests[request.secret].copy()
        digest.update(_lines(["", *_wording(request)]))
        turn = self.counts[request.secret]
        return f"{self.day}{'gm' * request.secret}{turn}-{digest.hexdigest()}"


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
