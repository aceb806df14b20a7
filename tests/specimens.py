"""One of every kind of public value."""

from attrs import evolve
from helpers import deciding, party, play, trip

import hexjourney as hj
from hexjourney import cards, games, house, srd

FEN = hj.Terrain("fen", 11, 14, admits=["land", "sea"], difficult=True, encounter_die=24)
HOUSE = hj.Rules(
    encounter_threshold=19, cr_by_level={1: "1/2", 3: 2}, terrains=[hj.Terrain("hills", 9, 13)]
)
# The saves of versions 1 and 2 hold these creatures as they were then, with no modifiers.
MULE, GRIFFON, GUARD = (evolve(it, modifiers={}) for it in (srd.MULE, srd.GRIFFON, srd.GUARD))


def specimens():
    world = hj.HexMap(
        [
            hj.Hex("0101", "urban", "Kastan-ür", aliases=["Kastan"]),
            hj.Hex("0201", FEN, features=[hj.Feature("Well", 5)], secret=True),
            hj.Hex("0301", "hills"),
            hj.Hex("100.-05", None, words="fin"),
        ],
        trails=[["0101", "0201"]],
        rivers=[["0101", "0201"]],
        hex_miles="15/2",
        notes=["A note"],
    )
    who = party(hj.Unit.pc("Osk", 1, rations=2), MULE.times(2), survival=1, hp=9)
    journey = hj.Expedition(who, world.route(["0101", "0201", "0301"]), 5, HOUSE)
    tasks = [hj.Task("Mira", "explore", 1), hj.Task("Mira", "navigate"), hj.Task("Osk", "sneak", 2)]
    careful = hj.Expedition(
        who, journey.route, 0, pace="careful", tasks=tasks, cards=True, assets=["Plant lore"]
    )
    first = hj.begin_day(journey)
    asked = hj.answer(first, first.request.id, total=3)
    paused = hj.answer(asked, asked.request.id, hj.Hex("0102", "swamp"))
    drifted = hj.auto_answer(paused, hj.ScriptedDice([20], default=1), lambda request: True)
    game = cards.Game(
        "2C QD * 7H 4S", ["Born Navigator", cards.Holding("Plant lore", "Osk", 2)], 1, 12
    )
    pack = [hj.Item("tent", 2, "1/2", secured=True)]
    ways = hj.ways_home(
        drifted.expedition,
        modifiers={"Mira": 0, "Osk": 0},
        path="arduous",
        inventories={"Osk": pack},
    )
    return {
        "map": world,
        "things": (
            hj.Coord(-1, 200),
            FEN,
            hj.TERRAINS["sky"],
            world["0201"],
            journey.route,
            hj.Feature("Well"),
        ),
        "company": (
            GRIFFON,
            srd.KEELBOAT,
            who,
            HOUSE,
            hj.Rules(),
            tasks[0],
            pack[0],
            hj.SeededDice(2**64, 17),
        ),
        "expedition": drifted.expedition,
        "paused-day": paused,
        "paused-cards": hj.auto_answer(
            hj.begin_day(careful), hj.SeededDice(1), lambda r: r.purpose != "play"
        ),
        "day": drifted,
        "careful-day": play(
            careful, deciding(row="KS 2C 4D 5S 7H 9C JD *"), forage=[1], encounter=[20]
        ),
        "requests": (
            first.request,
            asked.request,
            hj.players_view(first),
            hj.players_view(drifted),
        ),
        "cards": (
            game.swap(1, 2, "Born Navigator"),
            game.resolve(),
            cards.hint(game),
            *game.row,
            *HOUSE.assets,
        ),
        "return": (*ways, *hj.return_home(ways, hj.ScriptedDice(default=2)), hj.begin_return(ways)),
        "deal": hj.auto_answer(cards.begin_deal(2), hj.SeededDice(1)),
        "plans": (
            *hj.itinerary(journey),
            hj.provisions(who, 30),
            hj.live_off_the_land(who, journey.route),
        ),
        "forecasts": (
            hj.forecast(trip("hills", food=1)),
            hj.forecast(trip("grassland"), exact=True),
        ),
    }


def later_specimens():
    """What version 1 could not hold."""
    lands = [hj.Hex((c, r), "hills") for c in (1, 2, 3) for r in (1, 2, 3) if (c, r) != (2, 3)]
    lair = hj.Hex("0203", "swamp", "Lair", secret=True, site="ruin")
    world = hj.HexMap([*lands, lair], rivers=[["0201", "0101"]], roads=[["0202", "0302"]])
    deeper = hj.RollTable.weighted("Deeper", {"1d4 ghouls": 2, "a wight": 1})
    met = hj.RollTable("Met", "2d6", {"2-7": "2d6 wolves", "8-12": deeper})
    rules = [house.Weather(), house.Encounters(met), house.Ground(pace={"swamp": "1/2"})]
    rules += [house.ForcedMarch(1), house.Exhaustion(2014), house.Water(), house.RolledDrift()]
    who = party(modifiers={"constitution": 2}, vehicles=[srd.WAGON.times(2)])
    start = world.route(["0202"])
    journey = hj.Expedition(who, start, 9, hj.Rules(house=rules), exploring=True, marks={"n": 1})
    step = hj.begin_day(journey)
    fight = hj.Effect(party=who.add(GUARD), hours=-1, shown={"bounty": True})
    spot = hj.Roll("perception", "Mira", dc=9, under=True)
    for answer in (1, "2", "S", 2, 1, None, 20, [1, 1], [3, 4], spot, 5, fight):
        step = hj.answer(step, step.request.id, answer, world=world)
    day = hj.auto_answer(step, hj.ScriptedDice(default=1), lambda request: True)
    atlas = hj.Atlas().learn(day, world).tell(["0203"], world)
    return {
        "covered-map": world,
        "paused-exploring": step,
        "exploring-day": day,
        "campaign": {"atlas": atlas, "view": hj.players_view(step), "gold": [120, {"type": None}]},
    }


def newest_specimens():
    """What version 2 could not hold."""
    hexes = [hj.Hex((c, r), "hills") for c in (1, 2, 3, 4) for r in (1, 2)]
    before = hj.HexMap(hexes)
    world = before.with_key({"0201": "A ford.\n\nA troll keeps it."}).with_way(
        "road", ["0101", "0201"]
    )
    world = world.edit("0301", terrain="swamp", secret=True, features=[hj.Feature("Lair")])
    atlas = hj.Atlas().tell(hexes, before).tell(["0101"], world.edit("0101", name="Old Mill"))
    atlas = (
        atlas.tell(["0301"], world, secrets=True)
        .tell(["0101"], world)
        .note("0401", "A dragon, they say.")
    )
    planned = atlas.map.route(["0101", "0201", "0301", "0401"])
    who = party(hj.Unit.pc("Osk", 1, counts={"torches": 3}, hp=4), srd.MULE)

    weird = hj.RollTable("Weird", "d2", {1: "a bell", 2: "a smell"})
    row = hj.TableRow("Omen", 1, 6, weird, secret="It is a lie.", also=[weird], template="{0}, {1}")
    loss = hj.Effect(add={"Osk": {"torches": -1, "Dread": None}}, today={"omen": True}, find=1)
    events = house.Events(hj.RollTable("Event", "d6", [row]), {"Omen": loss}, watches=[2])
    rules = hj.Rules(
        navigation=False,
        encounter_checks=False,
        foraging=False,
        collapse_level=None,
        watch_names=["one", "two", "three", "four", "five", "six"],
        house=[house.Keys(), events, house.ForcedMarch(1)],
    )
    step = hj.begin_day(hj.Expedition(who, planned, 5, rules), world=world)
    pools = [hj.Roll("sneak", name, sides=6, count=3, hits=5, dc=1) for name in ("Mira", "Osk")]
    for answer in ("1", pools):
        step = hj.answer(step, step.request.id, answer, world=world)
    # The second of two open rolls is answered, and the first still waits.
    step = hj.answer(step, step.requests[1].id, [6, 1, 5], world=world)
    day = hj.auto_answer(step, hj.ScriptedDice(default=1), lambda request: True, world=world)

    astray = hj.Expedition(party(), before.route(["0101", "0201", "0301", "0401"]), 9)
    for faces in ([1], [20, 1]):
        dice = hj.ScriptedDice(navigation=faces, default=10)
        drift = deciding(drift="0102" if faces == [1] else None)
        astray = hj.travel_day(astray, dice, decide=drift, world=before).expedition

    def paused_in(name):
        journey = hj.Expedition(who, world.route(["0101", "0102"]), 0, games.by_name(name))
        waiting = hj.begin_day(evolve(journey, exploring=True), world=world)
        return hj.auto_answer(waiting, hj.ScriptedDice(default=3), world=world)

    resting = hj.Expedition(who, world.route(["0101", "0102"]), 3, games.cairn(), exploring=True)
    return {
        "keyed-world": {"world": world, "atlas": atlas, "route": planned},
        "paused-together": step,
        "keyed-day": day,
        "views": (hj.players_view(step), hj.players_view(day)),
        "rejoined": astray,
        "paused-games": tuple(map(paused_in, games.NAMES)),
        "reconsidering": hj.travel_day(
            resting, hj.ScriptedDice(default=3), decide=deciding(action="explore")
        ),
        "later-plans": (
            *hj.itinerary(resting),
            hj.provisions(who, 7, rules=games.cairn()),
            hj.live_off_the_land(who, planned, rules=hj.Rules(meals=False)),
            hj.Rules(meals=False),
            hj.Effect(travel=False, lost=True, lingering={"Osk": 1}),
            hj.events.WentHungry("Osk"),
            hj.Forecast(((2, 0.5), (3, 0.5)), runs=300),
            evolve(GUARD, notes=["Its armour is a guess."]),
        ),
    }
