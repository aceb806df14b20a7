"""Should we cross the mountains now, or wait for spring? How much food and water do we need?"""

from attrs import evolve

import hexjourney as hj
from hexjourney import house

RUNS, SURE, DAYS_TO_SPRING = 200, 0.95, 30

party = hj.Party(
    [
        hj.Unit.pc("Mira", 5, survival=5, modifiers={"constitution": 2}),
        hj.Unit.pc("Osk", 5, modifiers={"constitution": 6}),
        hj.Unit.pc("Tam", 5, modifiers={"constitution": 1}),
        hj.Unit.pc("Wren", 5, modifiers={"constitution": 3}),
    ]
)
peaks = ["mountains"] * 3
lands = ["urban", "grassland", "forest", "hills", *peaks, "forest", *peaks, "hills", "urban"]
route = hj.Route.from_terrains(lands)
met = {
    "mountains": hj.RollTable("Peaks", "d6", {"1-3": "1d4 ogres", "4-5": "a rockfall", 6: "a roc"}),
    "default": hj.RollTable("Lowlands", "d6", {"1-4": "2d6 wolves", "5-6": "a pedlar"}),
}


def crossing(season: str, water: int) -> hj.Expedition:
    rules = [
        house.Weather(),
        house.Ground(pace={"mountains": "1/2"}),
        house.Encounters(met),
        house.ForcedMarch(hours=1),
        house.Exhaustion(),
        house.Water(days=water, sources=["urban", "forest"]),
    ]
    return hj.Expedition(party, route, 1000, hj.Rules(house=rules), marks={"season": season})


def water_for(season: str) -> int:
    """Carry plenty, and see how far the stock falls between one source and the next."""
    trip, dice = crossing(season, 1000), hj.SeededDice(1)
    lows = (min(d.expedition.marks["water"] for d in hj.travel(trip, dice)) for _ in range(RUNS))
    return sorted(1000 - int(low) for low in lows)[int(SURE * RUNS)]


print(f"{'Season':8}{'Arrives':>8}{'Median':>8}{'90% by':>8}{'Met':>6}{'Food':>9}{'Water':>9}")
medians = {}
for season in ("winter", "spring"):
    water = water_for(season)
    trip = crossing(season, water)
    # With every PC's saves there are too many outcomes to follow, so the odds are sampled.
    food = hj.provisions_for(trip, SURE, runs=RUNS).days
    odds = hj.simulate(evolve(trip, provision_days=food), RUNS)
    assert odds.median is not None, "Nobody arrives."
    medians[season] = odds.median
    print(
        f"{season:8}{odds.arrives:8.0%}{odds.median:8}{odds.percentile(90):8}"
        f"{odds.encounters:6.1f}{food:4} days{water:4} days"
    )

now, later = medians["winter"], DAYS_TO_SPRING + medians["spring"]
print(f"\nLeave now and arrive in about {now} days, or wait and arrive in about {later}.")
print("Cross now." if now < later else "Wait for spring.")
