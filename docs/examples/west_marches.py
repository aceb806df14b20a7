"""One evening of a West Marches campaign. Each party sets out from town with the shared atlas,
explores for some days, and rolls to return. A rumour tells of an ogre's lair. Once a party has been
there the GM changes the map, and the atlas catches up when the next party sees the place.

    python west_marches.py MAP campaign.json Wolves
    python west_marches.py MAP campaign.json Ravens --days 10

It takes any map file, which the campaign keeps from its first evening on. It leaves the players'
map beside the campaign as an SVG.
"""

import argparse
import secrets
from pathlib import Path
from typing import Any

import hexjourney as hj
from hexjourney import events, formats, house, render, saves

TABLES = formats.read_tables("""
## Default
| d6 | Met |
|---|---|
| 1-3 | 2d4 bandits |
| 4-5 | A pedlar |
| 6 | A wyvern |

## Forest
| d6 | Met |
|---|---|
| 1-4 | 2d6 wolves |
| 5-6 | An owlbear |
""")
RULES = hj.Rules(house=[house.Weather(), house.Encounters(TABLES), house.RolledDrift()])
PARTIES = {
    "Wolves": hj.Party([hj.Unit.pc("Mira", 3, survival=1, hp=24), hj.Unit.pc("Osk", 3, hp=31)]),
    "Ravens": hj.Party([hj.Unit.pc("Tamsin", 2, hp=13), hj.Unit.pc("Edda", 2, hp=17)]),
}
LAIR, CLEARED = "Ogre Lair", "Empty Cave"
KEY = {
    LAIR: "An ogre sleeps here by day, on a heap of 300 gp.",
    CLEARED: "The ogre is dead. Goblins have begun to creep in from below.",
}


def new_campaign(world: hj.HexMap, seed: int) -> dict[str, Any]:
    def merit(place: hj.Hex) -> tuple[int, bool]:
        return sum(map(is_land, world.neighbours(place))), bool(place.site)

    town = max((place for place in world if is_land(place) and not place.secret), key=merit)
    lair = max((place for place in world.neighbours(town) if is_land(place)), key=merit)
    world = world.edit(lair, name=LAIR, site="cave").with_key({lair.at.label: KEY[LAIR]})
    return {
        "world": world,
        "town": town.at,
        "lair": lair.at,
        "atlas": hj.Atlas().note(lair.at, "An ogre, they say."),
        "dice": hj.SeededDice(seed),
        "gold": dict.fromkeys(PARTIES, 5000),
    }


def between_evenings(campaign: dict[str, Any]) -> None:
    """The GM's bookkeeping. A party that has been to the lair has cleared it."""
    lair = campaign["lair"]
    if lair in campaign["atlas"].visited:
        campaign["world"] = campaign["world"].edit(lair, name=CLEARED, key=KEY[CLEARED])


def is_land(place: hj.Hex) -> bool:
    return place.terrain is not None and "land" in place.terrain.admits


def headings(here: hj.Hex, directions: tuple[str, ...], atlas: hj.Atlas) -> list[str]:
    """The players' wishes, by the atlas alone: to a note, to the blank on their map, or camp."""

    def familiarity(direction: str) -> tuple[bool, bool, int]:
        there = here.at.towards(direction, atlas.map.layout)
        around = there.neighbours(atlas.map.layout)
        unnoted = there.label not in atlas.notes
        return unnoted, there in atlas.visited, sum(near in atlas.visited for near in around)

    return [*sorted(directions, key=familiarity), "camp"]


def play_a_day(
    trip: hj.Expedition, world: hj.HexMap, atlas: hj.Atlas, dice: hj.Dice
) -> tuple[hj.Day, hj.Atlas]:
    step = hj.begin_day(trip, world=world)
    while isinstance(step, hj.Paused):
        request = step.request
        if isinstance(request, hj.Decision) and isinstance(request.about, hj.Hex):
            # Players who reach a note rub it out, since they can now see for themselves.
            atlas = atlas.learn(step, world).note(request.about, "")
            for heading in headings(request.about, request.options[:6], atlas):
                try:
                    step = hj.answer(step, request.id, heading, world=world)
                    break
                except hj.HexjourneyError:
                    continue  # The sea, or the edge of the map. A refusal changes nothing.
        else:
            step = hj.auto_answer(step, dice, lambda it: it.purpose != "heading", world=world)
    return step, atlas.learn(step, world)


def evening(campaign: dict[str, Any], name: str, days: int) -> hj.Day:
    world, party, dice = campaign["world"], PARTIES[name], campaign["dice"]
    town = world.route([campaign["town"]])
    trip = hj.Expedition(party, town, provision_days=days, rules=RULES, exploring=True)
    while True:
        day, campaign["atlas"] = play_a_day(trip, world, campaign["atlas"], dice)
        print(render.text(day, audience="players"))
        for event in day.events:
            if isinstance(event, events.Note) and event.secret:
                print(f"  (For the GM: {event})")
            elif isinstance(event, events.Moved) and event.hex.key:
                print(f"  (For the GM: {event.hex.key})")
        trip = day.expedition.trimmed()
        if trip.day == days or trip.status != "travelling":
            break

    if LAIR in campaign["atlas"].map:
        campaign["atlas"] = campaign["atlas"].note(LAIR, "We left the hoard behind.")

    ways = hj.ways_home(trip, modifiers={pc.name: 5 for pc in party.pcs}, path="dangerous")
    homes = hj.return_home(ways, dice)
    print(*render.return_markdown(homes), sep="\n")
    campaign["gold"][name] -= sum(home.fee_gp for home in homes)
    return day


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one evening of a West Marches campaign.")
    parser.add_argument("map", type=Path)
    parser.add_argument("campaign", type=Path)
    parser.add_argument("party", choices=PARTIES)
    parser.add_argument("--days", type=int, default=7, choices=range(1, 366), metavar="DAYS")
    parser.add_argument("--seed", type=int, default=secrets.randbits(128))
    args = parser.parse_args()

    if args.campaign.exists():
        campaign = saves.loads(args.campaign.read_bytes())
        between_evenings(campaign)
    else:
        campaign = new_campaign(formats.read_map(args.map.read_bytes()), args.seed)
    day = evening(campaign, args.party, args.days)

    # Written aside and then moved, so that a crash cannot leave half a campaign.
    draft = args.campaign.with_suffix(".draft")
    draft.write_text(saves.dumps(campaign), "utf-8")
    draft.replace(args.campaign)
    picture = render.map_svg(campaign["world"], day, audience="players", known=campaign["atlas"])
    args.campaign.with_suffix(".svg").write_text(picture, "utf-8")
    print(f"The {args.party} have {campaign['gold'][args.party]} gp.", campaign["atlas"])


if __name__ == "__main__":
    main()
