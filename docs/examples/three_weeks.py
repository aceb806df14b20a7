"""Plan a three-week expedition: over the mountains or round them, and who should lead?"""

import math
from itertools import product

import hexjourney as hj
from hexjourney import srd


def terrain(column: int, row: int) -> str:
    if 10 <= column <= 31 and row <= 9:
        return "mountains"
    return "forest" if column > 31 else "grassland"


world = hj.HexMap([hj.Hex(at, terrain(*at)) for at in product(range(1, 44), range(1, 13))])
units = [hj.Unit.pc("Mira", 5, survival=5), hj.Unit.pc("Osk", 5, survival=2), srd.MULE.times(4)]

plans = []
print(f"{'Leader':8}{'Route':7}{'Hexes':>6}{'Median':>8}{'90% by':>8}{'Food':>9}{'Cost':>9}")
for leader, (name, via) in product(["Mira", "Osk"], [("over", []), ("round", ["0910", "3210"])]):
    party = hj.Party(units, leader=leader)
    route = hj.plan_route(party, world, "0101", "4301", via=via, objective="shortest")
    bill = hj.provisions_for(hj.Expedition(party, route), confidence=0.95)
    odds = hj.forecast(hj.Expedition(party, route, provision_days=bill.days))
    plans.append((odds.mean or math.inf, leader, name, bill, odds))
    print(
        f"{leader:8}{name:7}{route.steps:6}{odds.median:8}{odds.percentile(90):8}"
        f"{bill.days:4} days{float(bill.cost_gp):6.0f} gp"
    )

_, leader, name, bill, odds = min(plans, key=lambda plan: plan[0])
print(f"\nBest: {leader} leads the party {name} the mountains.\n\n{bill}\n\n{odds}")
