"""Random journeys under random ready-made rules, for seeded properties."""

import hexjourney as hj
from hexjourney import house, srd

LANDS = ["grassland", "grassland", "forest", "hills", "swamp", "desert", "mountains"]
DIE = hj.RollTable("Event", "d6", {1: "Rats", 2: "Ambush", 3: "Mire", "4-6": "Calm"})
EVENTS = {
    "Rats": hj.Effect(provisions=-1),
    "Ambush": hj.Effect(encounter=True),
    "Mire": hj.Effect(lost=True),
}


def any_world(luck):
    places = [(x, y) for x in range(1, 6) for y in range(1, 4)]
    world = hj.HexMap([hj.Hex(at, luck.choice(LANDS)) for at in places])
    for way in ("road", "river"):
        x, y = luck.randint(1, 3), luck.randint(1, 3)
        world = world.with_way(way, [(x + step, y) for step in range(luck.randint(2, 3))])
    return world


def any_party(luck, survival):
    mira = hj.Unit.pc("Mira", 3, survival=survival, exhaustion=luck.choice([0, 0, 0, 2]))
    others = [[], [], [hj.Unit.pc("Osk", 1, walk=25, encumbered=True)], [srd.RIDING_HORSE]]
    return hj.Party([mira, *luck.choice(others)])


def any_rules(luck, share=0.4, water=2):
    ready = [
        house.Weather(),
        house.Water(water),
        house.Exhaustion(luck.choice([2014, 2024])),
        house.ForcedMarch(luck.choice([0, 2])),
        house.Ground(
            {"mountains": "1/2", "swamp": "1/3", "grassland": "3/2"},
            unless=["road"] * luck.randrange(2),
            speed=luck.choice([None, 30]),
        ),
        house.RolledDrift(8),
        house.Events(DIE, EVENTS, watches=[1]),
        house.Encounters(DIE),
        house.Keys(),
    ]
    chosen = [rule for rule in ready if luck.random() < share]
    luck.shuffle(chosen)
    return hj.Rules(watches=luck.choice([2, 3, 6]), house=chosen)


def any_marks(luck):
    return {"season": luck.choice(["spring", "summer", "autumn", "winter"])}
