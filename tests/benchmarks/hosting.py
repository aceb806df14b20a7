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


def race_an_answer(steps):
    route = hj.Route.from_terrains(["urban", "mountains", *inputs.terrains(steps - 1)])
    step = hj.begin_day(hj.Expedition(inputs.PARTY, route, 100))
    text, request = saves.dumps(step), step.request

    def answered(step):
        return hj.auto_answer(hj.answer(step, request.id, [15]), hj.SeededDice(1))

    def stateless():
        after = answered(saves.loads(text))
        told = [render.text(after, audience=side, new=True) for side in ("gm", "players")]
        return told, saves.dumps(after), saves.dumps(hj.players_view(after))

    send = sent(
        type="Respond", state=json.loads(text), id=request.id, faces=[15], dice={"seed": "1"}
    )
    jobs = (send, lambda: answered(step), stateless)
    rounds = [[cpu(job, 3000 // steps) for job in jobs] for _ in range(ROUNDS)]
    ours, bare, whole = map(min, zip(*rounds, strict=True))
    row(f"An answer, {steps:,} hexes", ours, "`answer` and `auto_answer`", bare)
    row(f"An answer, {steps:,} hexes", ours, "Those, with load, save, view and text", whole)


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
    race_a_map_sent_again()
