"""Playing one game of a pair, and noting all that its players get after every answer."""

import json
import random

import attrs

import hexjourney as hj
from hexjourney import cards, host, render, saves

DAYS = 5
NAMES = ["Mill", "Tower", "Old Mine"]
OVERLAND = ("foot", "wagon", "mounted")


def all_that_players_get(state, world=None, atlas=None, story=(), plan=None):
    trip = getattr(state, "expedition", state)
    reply = host.call(
        json.dumps({"type": "Look", "state": saves.to_dict(state)}),
        house=[type(rule) for rule in trip.rules.house if "hexjourney" not in rule.__module__],
    )
    told = {
        "view": saves.dumps(hj.players_view(state)),
        "reply": json.dumps(json.loads(reply)["players"]),
        "itinerary": saves.dumps(hj.itinerary(trip, audience="players")),
        "atlas": saves.dumps((atlas or hj.Atlas()).learn(state, world)),
        "repr": repr(state) + repr(trip),
        "map": render.map_svg(world, state, audience="players", known=atlas),
    }
    assert told["reply"] != "null", reply
    if state is not trip:
        told["news"] = saves.dumps(hj.events_for(state, audience="players", new=True))
        told["text"] = render.text(state, audience="players")
        told["markdown"] = render.day_markdown(state, audience="players")
    if isinstance(state, hj.Day):
        told["odds"] = odds_for_players(trip, world)
        told["story"] = render.map_svg(None, [*story, state], audience="players", plan=plan)
    return told


def odds_for_players(trip, world):
    """A small budget keeps this quick. Where it runs out, that too must be alike."""
    try:
        return saves.dumps(hj.forecast(trip, audience="players", world=world, budget=15_000))
    except hj.TooManyStates as error:
        return str(error)


def refused_by_the_host(step, choice, world):
    """All of the host's reply to a refused choice, except the GM's part."""
    choice = choice if isinstance(choice, str) else saves.to_dict(choice)["value"]
    command = {"type": "Respond", "state": saves.to_dict(step), "id": step.request.id}
    reply = host.call(
        json.dumps({**command, "choice": choice, "world": saves.to_dict(world)}),
        house=[type(it) for it in step.expedition.rules.house if "hexjourney" not in it.__module__],
    )
    return {**json.loads(reply), "gm": None}


def wander(luck, start, steps, allowed):
    """A walk over the coordinates in `allowed`, which is a map."""
    path = [start]
    for _ in range(steps):
        near = [at for at in path[-1].neighbours(allowed.layout) if at in allowed]
        path.append(luck.choice([at for at in near if at not in path] or near))
    return path


@attrs.define(slots=False)
class Game:
    """The players go by `seed` and their view alone, so they play both games of a pair alike.

    Attributes:
        chart: The coordinates that they may make for, which is the same in both games.
        gm_seed: Gives the GM's faces and choices, but not whether an encounter check is positive.
        drifts: Whether the GM moves a lost party.
        may_plan: Whether explorers may turn to a planned route, whose terrain they are then told.
    """

    trip: hj.Expedition
    world: hj.HexMap
    chart: hj.HexMap
    seed: int
    gm_seed: int = 0
    drifts: bool = False
    may_plan: bool = True

    def states(self):
        """Each state of the game, or the error that its players were given instead."""
        self.players, self.gm = random.Random(self.seed), random.Random(self.gm_seed)
        trip = self.trip
        for _ in range(DAYS):
            yield trip
            resting = hj.players_view(trip).expedition.status != "travelling"
            resting |= self.players.random() < 0.15
            step = hj.begin_day(trip, resting=resting, world=self.world)
            while isinstance(step, hj.Paused):
                yield step
                value = self._value(step)
                try:
                    step = hj.answer(step, step.request.id, value, world=self.world)
                except hj.HexjourneyError as error:
                    if step.request.purpose != "heading":
                        raise
                    error.reply = refused_by_the_host(step, value, self.world)
                    yield error
            yield step
            trip = step.expedition
            try:
                trip = self._orders(trip)
            except hj.HexjourneyError as error:
                yield error

    def seen(self, has_learnt):
        """What players get from each state, until `has_learnt` says that the pair may differ."""
        atlas, story = hj.Atlas(), []
        for state in self.states():
            if has_learnt(self, state):
                return
            if isinstance(state, Exception):
                yield {"error": str(state), "reply": getattr(state, "reply", None)}
                continue
            yield all_that_players_get(state, self.world, atlas, story, self.trip)
            if isinstance(state, hj.Day):
                atlas, story = atlas.learn(state, self.world), [*story, state]

    def _value(self, step):
        request, luck = step.request, self.players
        if isinstance(request, hj.Roll) and request.purpose == "encounter":
            positive = luck.random() < 0.15
            return self.gm.randint(*((request.dc, 20) if positive else (1, request.dc - 1)))
        if isinstance(request, hj.Roll):
            # Other secret rolls, such as the weather's, have results that players see.
            luck = self.gm if request.purpose in ("omen", "drift") else luck
            top = 5 if request.purpose == "navigation" and luck.random() < 0.6 else request.sides
            return [luck.randint(1, top) for _ in range(request.count)]
        if request.purpose == "drift":
            return self.gm.choice([None, *request.options] * self.drifts or ["stay"])
        if request.purpose == "heading":
            return self._heading(request)
        if request.purpose == "after_encounter":
            return luck.choice([None] * 5 + ["camp", "halt", hj.Effect(hours=-2, provisions=1)])
        if request.purpose == "play":
            return luck.choice([None, *request.about.legal_plays()[:2]])
        if request.purpose == "omen":
            return self.gm.choice(request.options)
        return None

    def _heading(self, request):
        luck = self.players
        if luck.random() < 0.15:
            return luck.choice(["camp", "camp", "finish"])
        if luck.random() < 0.1:
            # Any name on either map of the pair, or a hex that may be off it.
            self.making_for = request.about.at.neighbours(self.chart.layout)[0]
            return luck.choice([*NAMES, self.making_for.label])
        path = wander(luck, request.about.at, luck.choice([1, 1, 3]), self.chart)
        self.making_for = path[1]
        return self.chart.route(path) if len(path) > 2 else path[1].label

    def _orders(self, trip):
        luck, known = self.players, hj.players_view(trip).expedition
        if known.status == "halted":
            trip = trip.resume()
        match "reroute" if known.status == "arrived" else luck.choice(ORDERS):
            case "reroute" if self.may_plan:
                path = wander(luck, known.hex.at, luck.randint(1, 4), self.chart)
                return trip.reroute(self.world.route(path), exploring=luck.random() < 0.3)
            case "reroute" | "explore":
                return trip.explore()
            case "pace":
                return with_any_pace(luck, attrs.evolve(trip, stealth=False))
            case "cards":
                assets = [] if trip.cards else [cards.Holding("Plant lore")]
                return attrs.evolve(trip, cards=not trip.cards, assets=assets)
            case "trim":
                return trip.trimmed()
            case "hire":
                return trip.with_party(known.party.add(hj.Unit.npc("Porter", 0, fly=30, swim=40)))
        return trip


ORDERS = ["none"] * 3 + ["reroute", "reroute", "explore", "pace", "pace", "cards", "trim", "hire"]


def with_any_pace(luck, trip):
    pace = luck.choice([None, "careful", "careful", "normal", "fast"])
    kinds = luck.sample(["forage", "navigate", "explore"], luck.randint(0, 3))
    tasks = [hj.Task(trip.party.lead.name, it, 0 if it == "explore" else None) for it in kinds]
    careful = pace == "careful" and trip.party.carrier in OVERLAND
    return trip.with_pace(pace, tasks=tasks if careful else ())


def assert_alike(one, other, has_learnt):
    """Gives how many states were compared."""
    count = 0
    for count, (ours, theirs) in enumerate(
        zip(one.seen(has_learnt), other.seen(has_learnt), strict=False), 1
    ):
        for what in ours.keys() | theirs.keys():
            assert ours.get(what) == theirs.get(what), f"The {what} differs in state {count}."
    return count
