"""One evening's play: a careful day with tasks and cards, a fast day, and the roll to return."""

from attrs import evolve

import hexjourney as hj
from hexjourney import cards, render

party = hj.Party(
    [
        hj.Unit.pc("Mira", level=3, survival=4, hp=24),
        hj.Unit.pc("Osk", level=3, survival=1, hp=31),
        hj.Unit.pc("Tamsin", level=2, hp=13),
    ]
)
world = hj.HexMap(
    [
        hj.Hex("0101", "urban", "Crossing"),
        hj.Hex("0201", "forest", features=[hj.Feature("a mossy shrine", dc=12)]),
        hj.Hex("0301", "forest"),
        hj.Hex("0401", "hills"),
        hj.Hex("0501", "hills"),
        hj.Hex("0601", "mountains", "High Keep"),
    ],
    hex_miles=6,
)
dice = hj.SeededDice(11)


def players(decision: hj.Decision) -> cards.Play | str | None:
    """Take the hint's next play until it has none. Leave everything else at its default."""
    if decision.purpose == "play" and isinstance(decision.about, cards.Game):
        best = cards.hint(decision.about, aim="safe")
        return best.plays[0] if best.plays else best.direction
    return None


trip = hj.Expedition(
    party,
    world.trace(["Crossing", "0301", "0501", "High Keep"]),
    provision_days=7,
    pace="careful",
    tasks=[
        hj.Task("Mira", "navigate"),
        hj.Task("Mira", "forage"),
        hj.Task("Osk", "explore", modifier=3),
        hj.Task("Tamsin", "sneak", modifier=5),
    ],
    cards=True,
    assets=["Born Navigator", cards.Holding("Plant lore", who="Osk", modifier=2)],
)
careful = hj.travel_day(trip, dice, decide=players)
print(render.text(careful, audience="players"))

fast = hj.travel_day(evolve(careful.expedition.with_pace("fast"), cards=False), dice)
print(render.text(fast, audience="players"))

# Out of time: everyone walks home, at a normal pace.
ways = hj.ways_home(
    fast.expedition.with_pace("normal"),
    modifiers={"Mira": 6, "Osk": 5, "Tamsin": 4},
    path="arduous",
    inventories={
        pc.name: [hj.Item("sword", value_gp=15, arms=True), hj.Item("tent", 2, 2), hj.Item("rope")]
        for pc in party.pcs
    },
)
print(*render.return_markdown(hj.return_home(ways, dice)), sep="\n")
