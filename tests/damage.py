"""Seeded damage to parsed JSON."""

import json

import attrs

import hexjourney as hj

JUNK = [
    None,
    True,
    0,
    -1,
    1,
    2,
    7,
    1000,
    10**6,
    10**30,
    2.5,
    "",
    "0",
    "1/3",
    "1/0",
    "-1",
    "0101",
    "ocean",
    "fast",
    "x" * 2000,
    "\ud800",
    [],
    {},
    [[]],
    [1, 2],
]


def mutate(data, rng):
    slots = []

    def walk(node):
        for key in range(len(node)) if isinstance(node, list) else node:
            slots.append((node, key))
            if isinstance(node[key], list | dict):
                walk(node[key])

    walk(data)
    node, key = rng.choice(slots)
    match rng.randrange(5):
        case 0:
            del node[key]
        case 1:
            donor, its_key = rng.choice(slots)
            node[key] = json.loads(json.dumps(donor[its_key]))
        case 2 if isinstance(node, list):
            node.append(node[key])
        case 2:
            node[rng.choice([f.name for f in attrs.fields(hj.Expedition)])] = rng.choice(JUNK)
        case _:
            node[key] = rng.choice(JUNK)
