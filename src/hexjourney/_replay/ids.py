"""Ids for requests. One that players see is made only of what they know."""

from collections.abc import Sequence
from hashlib import blake2b

from hexjourney._model.dice.rolls import Roll
from hexjourney._play.decisions import Request
from hexjourney._play.scripts import Answer, Deal, Procedure, ReturnHome, Script, TravelDay, TryPlay


def request_id(script: Script, asked: Sequence[tuple[Request, Answer]], request: Request) -> str:
    """The day, a count and a digest of all that led here. Players count only their own turns."""
    before = [(r, given) for r, given in asked if request.secret or not r.secret]
    facts = [script.label, *_opening(script.procedure)]
    for earlier, given in before:
        facts += [*_wording(earlier), given.faces, given.total, given.choice]
    facts += _wording(request)
    digest = blake2b("\n".join(map(str, facts)).encode(), digest_size=6).hexdigest()
    procedure = script.procedure
    day = f"d{procedure.expedition.day + 1}-" if isinstance(procedure, TravelDay) else ""
    return f"{day}{'gm' * request.secret}{len(before) + 1}-{digest}"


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
