"""Time host.call beside the same calls in Python: python tests/benchmarks/hosting.py"""

import json
import time

import inputs

import hexjourney as hj
from hexjourney import host, render, saves

ROUNDS = 5


def cpu(job, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        job()
    return (time.process_time() - start) / repeats


def row(job, ours, peer, theirs):
    print(
        f"| {job} | {ours * 1e3:.2f} ms | {peer} | {theirs * 1e3:.2f} ms | {ours / theirs:.2f}x |"
    )


def sent(**command):
    text = json.dumps(command)

    def send():
        assert host.call(text).startswith('{"ok":true')

    return send


def race(name, send, answered, step, repeats):
    text = saves.dumps(step)

    def stateless():
        after = answered(saves.loads(text))
        told = [render.text(after, audience=side, new=True) for side in ("gm", "players")]
        return told, saves.dumps(after), saves.dumps(hj.players_view(after))

    jobs = (send, lambda: answered(step), stateless)
    rounds = [[cpu(job, repeats) for job in jobs] for _ in range(ROUNDS)]
    ours, bare, whole = map(min, zip(*rounds, strict=True))
    row(name, ours, "`answer` and `auto_answer`", bare)
    row(name, ours, "Those, with load, save, view and text", whole)


def race_an_answer(steps):
    route = hj.Route.from_terrains(["urban", "mountains", *inputs.terrains(steps - 1)])
    step = hj.begin_day(hj.Expedition(inputs.PARTY, route, 100))
    state, request = saves.to_dict(step), step.request

    def answered(step):
        return hj.auto_answer(hj.answer(step, request.id, [15]), hj.SeededDice(1))

    send = sent(type="Respond", state=state, id=request.id, faces=[15], dice={"seed": "1"})
    race(f"An answer, {steps:,} hexes", send, answered, step, 3000 // steps)


def race_a_heading(size, walked):
    world = inputs.world(size)
    laps = [world["0505"], world.neighbours("0505")[0]] * (walked // 2)
    route = world.route([*laps, laps[0]])
    step = hj.begin_day(hj.Expedition(inputs.PARTY, route, 100, position=walked, exploring=True))
    request = step.request

    def headed(step):
        after = hj.answer(step, request.id, "SE", world=world)
        return hj.auto_answer(after, hj.SeededDice(1), world=world)

    state, chart = saves.to_dict(step), saves.to_dict(world)["value"]
    send = sent(
        type="Respond", state=state, id=request.id, choice="SE", world=chart, dice={"seed": "1"}
    )
    race(f"A heading, {size:,} hexes, {walked} walked", send, headed, step, 3000 // walked)


def race_a_map_sent_again():
    party = saves.to_dict(inputs.PARTY)
    calls = {
        "HexMap.route": lambda world: {"self": world, "places": ["0101", "0102"]},
        "plan_route": lambda world: {
            "party": party,
            "world": world,
            "start": "0505",
            "end": "2525",
        },
    }
    for turn, (function, args) in enumerate(calls.items()):
        rounds = []
        for seed in range(turn * ROUNDS, (turn + 1) * ROUNDS):
            world = saves.to_dict(inputs.world(10_000, seed))["value"]
            send = sent(type="Call", function=function, args=args(world))
            rounds.append((cpu(send), cpu(send)))
        first, again = map(min, zip(*rounds, strict=True))
        row(f"`{function}`, 10,000 hexes, first", first, "The same again", again)


if __name__ == "__main__":
    print("| Through `host.call` | Time | Beside | Time | Ratio |\n|---|---|---|---|---|")
    race_an_answer(30)
    race_an_answer(300)
    race_a_heading(100, 30)
    race_a_heading(10_000, 30)
    race_a_heading(10_000, 300)
    race_a_map_sent_again()
