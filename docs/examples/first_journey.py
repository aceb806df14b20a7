"""Plan a route, buy provisions and play every day to arrival.

python first_journey.py                    the small map beside this script
python first_journey.py MAP START END      a Text Mapper, .csv or .wxx map of your own
"""

import argparse
import io
import sys
from pathlib import Path

import hexjourney as hj
from hexjourney import formats, render, srd

PARTY = hj.Party(
    [
        hj.Unit.pc("Mira", level=3, survival=3),
        hj.Unit.pc("Osk", level=3),
        hj.Unit.pc("Tamsin", level=3),
        srd.MULE.times(5),
    ]
)


def journey(file: Path, start: str, end: str, *, seed: int, svg: Path, default: str | None) -> None:
    world = formats.read_map(file.read_bytes(), default=default)
    print(f"{file.name}: {len(world)} hexes, {len(world.unknown)} of unknown terrain")
    for note in world.notes:
        print(" ", note)

    route = hj.plan_route(PARTY, world, start, end)
    print("\nROUTE\n" + " ".join(place.at.label for place in route.hexes))

    # The itinerary supposes that nobody gets lost, so buy enough for bad luck too.
    unprovisioned = hj.Expedition(PARTY, route)
    spare = hj.provisions_for(unprovisioned, 0.999).days - len(hj.itinerary(unprovisioned))
    plan, bill = hj.outfit(PARTY, route, spare_days=spare)
    print(f"\nBILL\n{bill}\n\nITINERARY", *hj.itinerary(plan), sep="\n")
    print(f"\nODDS\n{hj.forecast(plan)}\n\nLOG")

    trip = plan
    for day in hj.travel(plan, hj.SeededDice(seed)):
        print(render.text(day, audience="gm"))
        trip = day.expedition
    print(f"\nThe expedition has {trip.status} on day {trip.day}.")
    svg.write_text(render.map_svg(world, trip, plan=plan, audience="gm"), encoding="utf-8")
    print(f"The GM's map is in {svg}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play a journey across a hex map.")
    parser.add_argument("map", nargs="?", type=Path)
    parser.add_argument("start", nargs="?", help="a hex such as 0101, or the name of a place")
    parser.add_argument("end", nargs="?")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--svg", type=Path, default=Path("journey.svg"), help="where to draw it")
    parser.add_argument("--default", help="the terrain of hexes that name none")
    args = parser.parse_args()
    if args.map and not args.end:
        parser.error("give the map, the first hex and the last")
    vale = (Path(__file__).with_name("vale.txt"), "Saltmouth", "High Keep")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        where = (args.map, args.start, args.end) if args.map else vale
        journey(*where, seed=args.seed, svg=args.svg, default=args.default)
    except (hj.HexjourneyError, OSError) as error:
        sys.exit(f"error: {error}")
