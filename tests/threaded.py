"""A call of each public function, on values that threads can share."""

import gzip
import importlib
import inspect
import json
import pkgutil
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import count, product

import attrs
from hypothesis import Phase, find, settings
from hypothesis.strategies import SearchStrategy

import hexjourney as hj
from hexjourney import cards, formats, games, house, saves, srd
from hexjourney.saves.kinds import exports

THREADS = 4
_CALLS_A_TURN = 29
LANDS = ["grassland", "forest", "hills", "swamp", "mountains", "desert", "coastal"]
ROW = "2C QD * 7H 4S 9D"
TEXT_MAP = '0101 forest village "Ashby"\n0201 hill\n0301 swamp\n0101-0301 road'
BARGE = {"name": "Barge", "type": "vehicle", "system": {"attributes": {"hp": {"max": 50}}}}
WXX = gzip.compress(
    b"<map hexOrientation='COLUMNS'><terrainmap>Water Sea\t0</terrainmap>"
    b"<tiles viewLevel='WORLD'><tilerow>\n0\t1\t0\t0\t0\tZ\n</tilerow></tiles></map>"
)


def public_functions():
    """Every function and method that a public module offers, by its public name."""
    found = {}
    parts = [it.name for it in pkgutil.iter_modules(hj.__path__) if it.name[0] != "_"]
    for part in ("", *parts):
        module = importlib.import_module(f"hexjourney.{part}".rstrip("."))
        for name, thing in exports(module).items():
            name = f"{part}.{name}".lstrip(".")
            if inspect.isclass(thing) and not getattr(thing, "_is_protocol", False):
                own = (key for key in vars(thing) if key[0] != "_")
                members = {f"{name}.{key}": getattr(thing, key) for key in own}
            else:
                members = {name: thing}
            found |= {
                key: it
                for key, it in members.items()
                if inspect.isfunction(inspect.unwrap(it)) or inspect.ismethod(it)
            }
    return found


def together(work, calls_watched=20_000):
    """What `work` gives for the number of each of four threads, which switch all the time."""
    start = threading.Barrier(THREADS)

    def run(thread):
        calls = count(thread)

        # On a busy machine a short interval alone lets a thread finish before another wakes.
        def hand_over(*_):
            if (call := next(calls)) > calls_watched:
                sys.setprofile(None)
            elif call % _CALLS_A_TURN == 0:
                time.sleep(1e-6)

        start.wait()
        sys.setprofile(hand_over)
        try:
            return work(thread)
        finally:
            sys.setprofile(None)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(run, range(THREADS)))
    finally:
        sys.setswitchinterval(interval)


@attrs.frozen
class Chatty(hj.HouseRule):
    """It uses the whole table, and leaves each other moment to the base class."""

    sights: hj.RollTable

    def dawn(self, table, now):
        table.tell(self.sights)
        table.note("sight", table.pick(self.sights))
        tired = table.ask("rise", "Rise early?", ["yes", "no"]) == "yes"
        table.checks([hj.Roll("omen", dc=table.result(hj.Roll("omen", sides=2)).total)])
        table.hand_over("omen", "Read the omen.")
        if table.check(hj.Roll("omen", dc=20)):
            return hj.Effect(marks={"omen": table.roll(hj.Roll("omen", sides=2)), "tired": tired})
        return None


def _world():
    hexes = [
        hj.Hex((c, r), LANDS[(c * c + 3 * r) % 7], f"Place {c} {r}", secret=(c, r) == (3, 2))
        for c, r in product(range(1, 7), repeat=2)
    ]
    return hj.HexMap(hexes, roads=[["0101", "0102", "0103"]], rivers=[["0401", "0402"]])


def _party():
    return hj.Party([hj.Unit.pc("Mira", 3, survival=1), hj.Unit.pc("Osk", 2), srd.MULE.times(2)])


def _table():
    return hj.RollTable("Sights", "d6", {"1-4": "2d6 crows", "5-6": "a cairn"})


def _trip(*rules):
    route = _world().trace(["0101", "0403"])
    return hj.Expedition(_party(), route, 3, hj.Rules(house=rules))


def _ruled():
    return _trip(
        Chatty(_table()),
        house.Weather(),
        house.Water(),
        house.ForcedMarch(hours=2),
        house.Exhaustion(),
        house.Ground(pace={"mountains": "1/2"}),
        house.Encounters(dict.fromkeys(LANDS, _table())),
        house.RolledDrift(),
        house.Events(_table(), {"a cairn": hj.Effect(encounter=True)}),
        house.Keys(),
    )


def games_played(seed):
    """A journey under each game, at a pace that fifth edition adjusts rolls for."""
    trips = (attrs.evolve(_trip(), rules=games.by_name(it), pace="fast") for it in games.NAMES)
    return [list(hj.travel(trip, hj.SeededDice(seed))) for trip in trips]


def _paused():
    step = hj.begin_day(_trip(house.Weather()))
    return hj.answer(step, step.request.id, [1] * step.request.count)


def _ways():
    return hj.ways_home(_day().expedition, modifiers={"Mira": 0, "Osk": 1}, path="dangerous")


def _day():
    return hj.travel_day(_trip(), hj.ScriptedDice(default=18))


@attrs.frozen
class Each:
    """Stands for a value that each thread has its own of, made from the thread's number."""

    build: object


# Dice hold their place in a sequence, so they are never shared.
DICE = Each(hj.SeededDice)


@attrs.frozen
class Fresh:
    """Stands for a value that is built anew for each round, and then shared by its threads."""

    build: object


WORLD, PARTY, TRIP, RULED, TABLE = map(Fresh, (_world, _party, _trip, _ruled, _table))
PAUSED, DAY, WAYS = map(Fresh, (_paused, _day, _ways))
ROUTE = Fresh(lambda: _world().trace(["0101", "0403"]))
RULES = Fresh(lambda: hj.Rules(cr_by_level={2: 1, 3: 2}, terrains=[hj.Terrain("hills", 9, 9)]))
UNIT = Fresh(lambda: hj.Unit.pc("Mira", 3, modifiers={"constitution": 2}))
ROLL = Fresh(lambda: hj.Roll("forage", dc=12))
ODDS = Fresh(lambda: hj.simulate(_trip(), 50))
ATLAS = Fresh(lambda: hj.Atlas().learn(_day(), _world()))
GAME = Fresh(lambda: cards.Game(ROW, ["Born Navigator", "Plant lore"], 1, 12))
PLAY = Fresh(lambda: GAME.build().legal_plays()[-1])
GRID = Fresh(lambda: formats.FoundryGrid(4))
AT = hj.Coord(2, 3)


def given(*args, **options):
    return args, options


def _command():
    return json.dumps({"type": "BeginDay", "state": saves.to_dict(_trip()), "auto": []})


CASES = {
    "answer": given(PAUSED, Fresh(lambda: _paused().request.id), 14),
    "auto_answer": given(Fresh(lambda: hj.begin_day(_ruled())), DICE, bool, world=WORLD),
    "begin_day": given(RULED),
    "begin_return": given(WAYS),
    "events_for": given(PAUSED, audience="players", new=True),
    "forecast": given(Fresh(lambda: _trip(house.Ground(pace={"hills": "1/2"})))),
    "hexes_per_day": given(PARTY, road=True),
    "itinerary": given(RULED, audience="players"),
    "live_off_the_land": given(PARTY, ROUTE),
    "miles_per_day": given("fast", rules=RULES),
    "outfit": given(PARTY, ROUTE),
    "passive_survival": given(UNIT),
    "plan_route": given(
        PARTY, WORLD, "0101", Each(["0606", "0106", "0601", "Place 5 4"].__getitem__)
    ),
    "players_view": given(PAUSED),
    "provisions": given(PARTY, 30, rules=RULES),
    "provisions_for": given(TRIP, Each([0.5, 0.8, 0.9, 0.99].__getitem__)),
    "rest_day": given(RULED, DICE),
    "return_home": given(WAYS, DICE),
    "roll_to_return": given(UNIT, DICE, modifier=-5, miles=30, days=9, path="dangerous"),
    "simulate": given(
        RULED, Each([1, 2, 3, 4].__getitem__), decide=lambda decision: None, world=WORLD
    ),
    "travel": given(RULED, DICE, world=WORLD),
    "travel_day": given(TRIP, DICE),
    "undo": given(PAUSED),
    "ways_home": given(
        Fresh(lambda: _day().expedition), modifiers={"Mira": 0, "Osk": 1}, path="arduous"
    ),
    "Atlas.learn": given(ATLAS, DAY, WORLD),
    "Atlas.merge": given(ATLAS, Fresh(lambda: hj.Atlas().tell(["0606"], _world()))),
    "Atlas.note": given(ATLAS, "0507", "A dragon, they say."),
    "Atlas.tell": given(ATLAS, ["Place 3 2", "0402"], WORLD),
    "Coord.distance": given(AT, hj.Coord(9, 9), "odd-r"),
    "Coord.neighbours": given(AT, "odd-q"),
    "Coord.of": given("0203"),
    "Coord.towards": given(AT, "NE", "even-q"),
    "Expedition.explore": given(TRIP),
    "Expedition.reroute": given(TRIP, Fresh(lambda: _world().trace(["0101", "0105"]))),
    "Expedition.resume": given(TRIP),
    "Expedition.resupply": given(TRIP, 3),
    "Expedition.trimmed": given(Fresh(lambda: _day().expedition)),
    "Expedition.with_marks": given(RULED, {"season": "winter"}),
    "Expedition.with_pace": given(TRIP, "careful", tasks=[hj.Task("Osk", "forage")]),
    "Expedition.with_party": given(TRIP, Fresh(lambda: _party().remove("Osk"))),
    "Forecast.error": given(ODDS, 0.5),
    "Forecast.percentile": given(ODDS, 50),
    "Forecast.rows": given(ODDS),
    "HexMap.distance": given(WORLD, "Place 1 1", "0606"),
    "Effect.check_for": given(Fresh(hj.Effect), "dawn"),
    "HexMap.edit": given(WORLD, "0303", name="Ruins"),
    "HexMap.with_key": given(WORLD, {"0303": "A well."}),
    "HexMap.with_way": given(WORLD, "road", ["0303", "0304"]),
    "HexMap.without_way": given(WORLD, "road", ["0101", "0102"]),
    "HexMap.neighbours": given(WORLD, "0303"),
    "HexMap.route": given(WORLD, ["0401", "0402"]),
    "HexMap.trace": given(WORLD, ["0101", "Place 6 6"]),
    "HexMap.ways": given(WORLD, "0101", "0102"),
    "Party.add": given(PARTY, srd.WAGON),
    "Party.edit": given(PARTY, "Osk", survival=2),
    "Party.is_small_team": given(PARTY),
    "Party.remove": given(PARTY, "Mule", 1),
    "Party.share_rations": given(PARTY, 5),
    "Terrain.nearest": given(hj.TERRAINS["arctic"], ["forest", "mountains"]),
    "Party.total_cr": given(PARTY, RULES),
    "Party.unit": given(PARTY, "Osk"),
    "RandomDice.roll": given(Fresh(hj.RandomDice), hj.Roll("sure", sides=1, count=9)),
    "Roll.is_met_by": given(ROLL, 12),
    "RollTable.for_cr": given(TABLE, 3),
    "RollTable.row_for": given(TABLE, 5),
    "RollTable.weighted": given("Sky", {"clear": 3, "rain": 1}),
    "Route.from_terrains": given(LANDS, ways="road"),
    "Rules.asset": given(RULES, "plant lore"),
    "Rules.cr_of_level": given(RULES, 3),
    "Rules.terrain": given(RULES, hj.TERRAINS["hills"]),
    "ScriptedDice.roll": given(Fresh(lambda: hj.ScriptedDice(default=3)), ROLL),
    "SeededDice.roll": given(DICE, Fresh(lambda: hj.Roll("damage", sides=6, count=40))),
    "Unit.beast": given("Dog", "1/8"),
    "Unit.modifier": given(UNIT, "constitution"),
    "Unit.mount": given("Pony", "1/8"),
    "Unit.npc": given("Guard", "1/8"),
    "Unit.pack_animal": given("Ox", "1/4"),
    "Unit.pc": given("Mira", 3),
    "Unit.times": given(srd.MULE, 3),
    "Vehicle.times": given(srd.WAGON, 3),
    "cards.begin_deal": given(4, RULES),
    "cards.begin_play": given(GAME, PLAY),
    "cards.campsite": given(cards.parse_row("KS")[0]),
    "cards.challenges": given(cards.parse_row(ROW)),
    "cards.deal": given(DICE),
    "cards.hint": given(GAME),
    "cards.menu": given(GAME),
    "cards.parse_row": given(ROW),
    "cards.Game.check_for": given(GAME, PLAY),
    "cards.Game.legal_plays": given(GAME),
    "cards.Game.move": given(GAME, 1, 4, "Plant lore", DICE),
    "cards.Game.play": given(GAME, PLAY, DICE),
    "cards.Game.resolve": given(GAME),
    "cards.Game.swap": given(GAME, 1, 2, "Born Navigator"),
    "checks.amount": given("1/2", "It"),
    "checks.instance": given(UNIT, "It", hj.Unit),
    "checks.mapping": given({"mud": "deep"}, "It", hj.checks.text),
    "checks.one_of": given("a", "It", ("a", "b")),
    "checks.text": given("mud", "It"),
    "checks.to_terrain": given("Hills"),
    "checks.to_tuple": given(LANDS),
    "checks.whole": given(3, "It"),
    "formats.FoundryGrid.for_layout": given("odd-r"),
    "formats.FoundryGrid.to_hex": given(GRID, {"i": 1, "j": 2}),
    "formats.FoundryGrid.to_offset": given(GRID, AT),
    "formats.read_csv": given("Hex,Terrain,Name\n0101,woods,Ashby\n0201,hills,"),
    "formats.read_key": given({"0101.md": "A **hermit**.", "key.md": "## 0102\nWolves."}),
    "formats.read_map": given(TEXT_MAP.encode("utf-16")),
    "formats.read_tables": given("d6,Forest\n1-4,2d6 wolves\n5-6,a bear"),
    "formats.read_text_mapper": given(TEXT_MAP),
    "formats.read_terrain": given("Salt marshes"),
    "formats.read_unit": given({"name": "Mule", "cr": 0.125}, "pack_animal"),
    "formats.read_vehicle": given(BARGE, mph=2, kind="ship"),
    "formats.read_worldographer": given(WXX),
    "games.by_name": given("cairn"),
    "games.cairn": given(),
    "games.fifth_edition": given(),
    "games.mausritter": given(),
    "games.old_school": given(miles=18),
    "host.call": given(Fresh(_command)),
    "host.schema": given(),
    "render.bill_markdown": given(Fresh(lambda: hj.provisions(_party(), 30))),
    "render.cards_svg": given(cards.parse_row(ROW)),
    "render.day_markdown": given(DAY, audience="players"),
    "render.escape": given("*Ashby* at example.com"),
    "render.forecast_markdown": given(ODDS),
    "render.log": given(Fresh(lambda: list(hj.travel(_trip(), hj.SeededDice(7)))), audience="gm"),
    "render.map_svg": given(WORLD, DAY, audience="players", known=WORLD),
    "render.odds_svg": given(ODDS),
    "render.return_markdown": given(Fresh(lambda: hj.return_home(_ways(), hj.SeededDice(7)))),
    "render.text": given(PAUSED, audience="gm"),
    "saves.dumps": given(RULED),
    "saves.from_dict": given(Fresh(lambda: saves.to_dict(_ruled())), house=[Chatty]),
    "saves.loads": given(Fresh(lambda: saves.dumps(_paused()))),
    "saves.schema": given(),
    "saves.to_dict": given(WORLD),
    "srd.find": given("sailing ship"),
    "strategies.DrawnDice.roll": given(Fresh(lambda: hj.strategies.DrawnDice(())), ROLL),
    "strategies.check_house_rule": given(house.Exhaustion(), examples=1),
}
# Each gives a strategy, whose simplest value is drawn.
for _name in "card_rows dice expeditions maps marks parties routes rules units vehicles".split():  # noqa: SIM905
    CASES[f"strategies.{_name}"] = given()


def prepared(name, function):
    """The case as a function of a thread's number. Its values are built once, and shared."""
    args, options = CASES[name]
    args = [it.build() if isinstance(it, Fresh) else it for it in args]
    options = {key: it.build() if isinstance(it, Fresh) else it for key, it in options.items()}

    def call(thread):
        own = [it.build(thread) if isinstance(it, Each) else it for it in args]
        return _settled(function(*own, **options))

    return call


def forget():
    """Empty the caches of play, odds and planning, so that the threads race to fill them."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("hexjourney._", "hexjourney.house", "hexjourney.games")):
            for thing in vars(module).values():
                if hasattr(thing, "cache_clear"):
                    thing.cache_clear()


def _settled(result):
    if isinstance(result, SearchStrategy):
        first = settings(database=None, deadline=None, phases=[Phase.generate])
        return find(result, lambda value: True, settings=first)
    return list(result) if isinstance(result, Iterator) else result


def properties_of(value):
    kinds = property | cached_property
    names = [
        key for key, it in vars(type(value)).items() if isinstance(it, kinds) and key[0] != "_"
    ]
    return [hash(value), *(getattr(value, name) for name in names)]
