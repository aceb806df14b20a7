"""Compare one journey under all five sets of rules.

python compare_games.py                    the small map beside this script
python compare_games.py MAP START END      a Text Mapper, .csv or .wxx map of your own
"""

import argparse
import sys
import textwrap
from pathlib import Path

from attrs import evolve

import hexjourney as hj
from hexjourney import formats, games

PARTY = hj.Party(
    [
        hj.Unit.pc("Mira", level=3, survival=3),
        hj.Unit.pc("Osk", level=3),
        hj.Unit.pc("Tamsin", level=3),
        hj.Unit.pc("Wren", level=3),
    ]
)
SURE = 0.95


def compare(world: hj.HexMap, start: str, end: str, season: str) -> None:
    marks, routes = {"season": season}, {}
    print("Rules           Hexes  Planned  Median  90% by  Food  Encounters")
    for name in games.NAMES:
        rules = games.by_name(name)
        route = routes[name] = hj.plan_route(PARTY, world, start, end, rules=rules, marks=marks)
        trip = hj.Expedition(PARTY, route, rules=rules, marks=marks)
        food = hj.provisions_for(trip, SURE).days
        odds = hj.forecast(evolve(trip, provision_days=food))
        print(
            f"{name:15}{route.steps:6}{len(hj.itinerary(trip)):9}{odds.median!s:>8}"
            f"{odds.percentile(90)!s:>8}{food:6}{odds.encounters:12.1f}"
        )
    print(f"\nTimes and food are in days. The food lasts {SURE:.0%} of journeys.")
    print("The planned days leave out days of rest, bad weather and getting lost.")
    for name, route in routes.items():
        labels = " ".join(place.at.label for place in route.hexes)
        print(f"\n{name}\n{textwrap.indent(textwrap.fill(labels, 80), '  ')}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare one journey under five sets of rules.")
    parser.add_argument("map", nargs="?", type=Path)
    parser.add_argument("start", nargs="?", help="a hex's label or name")
    parser.add_argument("end", nargs="?")
    parser.add_argument(
        "--season", default="spring", choices=["spring", "summer", "autumn", "winter"]
    )
    parser.add_argument("--default", help="the terrain of any hex whose terrain is unknown")
    args = parser.parse_args()
    if args.map and not args.end:
        parser.error("Give the start and the end after the map.")
    file = args.map or Path(__file__).with_name("vale.txt")
    try:
        world = formats.read_map(file.read_bytes(), default=args.default)
        compare(world, args.start or "Saltmouth", args.end or "High Keep", args.season)
    except (hj.HexjourneyError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
