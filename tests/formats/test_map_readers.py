import gzip
import random
import re

import pytest
from helpers import refuses
from reading import joins, noted, shown, terrains

import hexjourney as hj
from hexjourney import formats
from hexjourney.formats._files import intake


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("woodland", "forest"),
        ("fir-forest", "forest"),
        ("Open Countryside", "grassland"),
        ("Classic/Hills Forest Evergreen", "hills"),
        ("Sandy Desert, Highway", "desert"),
        ("Rocky Desert", "desert"),
        ("Snowy Woods", "forest"),
        ("Rocky", "hills"),
        ("MARSHES", "swamp"),
        ("volcanoes", "mountains"),
        ("beaches", "coastal"),
        ("prairies", "grassland"),
        ("deep_sea", "ocean"),
        ("SeaCoast", "coastal"),
        ("Town / Farmland", "grassland"),
        ("Cities", "urban"),
        ("grass", "grassland"),
        ("Mountains / Desert", "mountains"),
        ("Underdark Open", "underdark"),
        ("Flat Snowfields", "arctic"),
        ("Marsh with an underground vault", "swamp"),
        ("Wolds", "hills"),
        ("Thornwood", "forest"),
        ("Thornwood Beach", "coastal"),
        ("Pinelands", "forest"),
        ("Flat Desert Cold", "arctic"),
        ("Shallow marsh", "swamp"),
        ("Plains, no trees", "grassland"),
        ("Chill", None),
        ("cave", None),
        ("fin", None),
        ("Arcane Sink", None),
        ("Border Only", None),
        ("Seal", None),
    ],
)
def test_the_vocabulary(words, terrain):
    assert terrains(formats.read_csv(f'Hex,Terrain\n0101,"{words}"')) == {"0101": terrain}


def test_the_callers_words_and_default():
    sink = hj.Terrain("sink", 20, 20)
    text = "Hex,Terrain\n0101,Arcane Sinks\n0102,moor\n0103,fin\n0104,~\n0105,lake forest"
    world = formats.read_csv(
        text, words={"arcane sink": sink, "Moor": "swamp", "~": "ocean", "lake": None}
    )
    assert list(terrains(world).values()) == ["sink", "swamp", None, "ocean", "forest"]
    assert [(str(place.at), place.words) for place in world.unknown] == [("0103", "fin")]
    assert formats.read_csv(text, default="hills")["0103"].terrain.name == "hills"


class TestTextMapper:
    @pytest.mark.parametrize(
        ("words", "terrain"),
        [
            ("white", None),
            ("white mountain", "mountains"),
            ("water", "ocean"),
            ("sand", "desert"),
            ("rock", None),
            ("dark-green", "grassland"),
            ("light-soil chaos", "grassland"),
            ("soil town", "urban"),
            ("green firs thorp cliff4", "forest"),
            ("grey cliff2", None),
            ('cave "Dark Forest"', None),
        ],
    )
    def test_colours_are_backgrounds(self, words, terrain):
        assert terrains(formats.read_text_mapper(f"0101 {words}")) == {"0101": terrain}

    def test_coordinates_labels_and_styling(self):
        world = formats.read_text_mapper(
            '\ufeff# 0909 forest\r\n-01-01 hill “Old Tor” 30 "Tor"\r\n'
            '100.01\tsea "x" name="Deep"\r\n'
            '0002 forest "Notes/Wood|The Wood" size="9"\r\n0003\r\n'
            '<g/>\r\nforest attributes fill="green"\r\n'
            "forest path M 0,0\r\ninclude https://example.org/a.txt\r\n"
            "text font-size=9\r\nwhat is this".encode()
        )
        assert [(str(h.at), h.name) for h in world] == [
            ("-01-01", "Old Tor"),
            ("0002", "The Wood"),
            ("0003", ""),
            ("100.01", "Deep"),
        ]
        assert world["Tor"].at == (-1, -1)
        assert noted(world, "not a hex or a path.* 1 in all. Line 11: 'what is this'")
        assert noted(world, "include is never followed.*Line 9")

    @pytest.mark.parametrize(
        ("path", "through"),
        [
            ("0101-0503", "0101 0201 0302 0402 0503"),
            ("0101-0203", "0101 0102 0202 0203"),
            ("01.01-0100-0102", "0101 0102"),
        ],
    )
    def test_a_path_lies_where_the_gm_sees_it(self, path, through):
        hexes = "\n".join(f"0{c}0{r} grass" for c in range(1, 6) for r in range(1, 4))
        world = formats.read_text_mapper(
            f'{hexes}\n{path} road "The Way" 30%\n{path} canyon\n{path} river'
        )
        assert world.roads == world.rivers == hj.HexMap(world.hexes, [through.split()]).roads
        assert not world.trails and len(world.notes) == ("0100" in path)

    @pytest.mark.parametrize(
        ("options", "ends", "through"),
        [
            ("horizontal", "0101-0202", "0101 0201 0202"),
            ("horizontal", "0202-0101", "0202 0201 0101"),
            ("horizontal\noption swap-even-odd", "0102-0203", "0102 0202 0203"),
        ],
    )
    def test_pointy_paths_break_ties_clockwise(self, options, ends, through):
        hexes = "\n".join(f"0{c}0{r} grass" for c in range(1, 4) for r in range(1, 4))
        world = formats.read_text_mapper(f"option {options}\n{hexes}\n{ends} road")
        assert world.roads == hj.HexMap(world.hexes, [through.split()], layout=world.layout).roads

    def test_sites_and_comments(self):
        world = formats.read_text_mapper(
            "include gnomeyland.txt\n0101 green firs thorp\n0102 soil large-town\n"
            '0103 hill ruined-castle\n0104 grass "Inn # 2" # "Lich" tower in the mountains'
        )
        assert [place.site for place in world] == ["thorp", "town", "ruin", ""]
        assert (world["0104"], world.notes) == (hj.Hex("0104", "grassland", "Inn # 2"), ())

    def test_a_sheet_with_tabs_is_not_taken_for_labels(self):
        with refuses("read_csv"):
            formats.read_text_mapper('0101\tforest\tThe reeve is a "ghoul"\n0102\thills\t-')

    def test_levels(self):
        text = "0101 hill\n0102 hill\n010101 swamp\n01.02.01 swamp\n010101-010201 trail"
        top, below = formats.read_text_mapper(text), formats.read_text_mapper(text, level=1)
        assert (top["0101"].terrain.name, top.trails, len(top.notes)) == ("hills", (), 1)
        assert (below["0101"].terrain.name, joins(below.trails)) == ("swamp", {"0101-0102"})
        with refuses("no level 2"):
            formats.read_text_mapper(text, level=2)
        with refuses("Line 6.*changes level"):
            formats.read_text_mapper(text + "\n0101-010201 road")

    @pytest.mark.parametrize(
        ("options", "layout"),
        [
            ("", "even-q"),
            ("option swap-even-odd", "odd-q"),
            ("option horizontal", "even-r"),
            ("option horizontal\noption swap-even-odd", "odd-r"),
        ],
    )
    def test_obsidian(self, options, layout):
        note = "# Map\n1999 was a forest year\n```js\n0505 sea\n```\n"
        note += f"```text-mapper\n{options}\n0101 hill\n```\n"
        world = formats.read_text_mapper(note)
        assert (terrains(world), world.layout) == ({"0101": "hills"}, layout)
        two = note + "> ```text-mapper\n> 0202 sea\n> ```"
        assert terrains(formats.read_text_mapper(two, block=2)) == {"0202": "ocean"}
        with refuses("2 maps.*block="):
            formats.read_text_mapper(two)


CLEAN = "Hex,Terrain,Name\n0012,Forest,Mulk\n0101,Hills,\n0110,Swamp,Peat\n"


class TestSpreadsheets:
    @pytest.mark.parametrize(
        "text",
        [
            CLEAN.replace(",", ";"),
            CLEAN.replace("Forest", "\uff26orest").replace("0110", "01\uff110"),
            CLEAN.replace(",", "\t").replace("\n", "\r"),
            CLEAN.replace(",", " , ").replace("Hex", "HEX #"),
            "sep=;\n" + CLEAN.replace(",", ";"),
            'My map, 2024,,\n"Hex, terrain and name"\n\n' + CLEAN + ",,\n\nXX,,\n",
            CLEAN.replace("\n00", "\n").replace("\n0", "\n"),
            "hex_key,biome,settlement\n12.0,Forest,Mulk\n101.0,Hills\n110.0,Swamp,Peat",
            "Hex,Terrain,Name\n0.12,Forest,Mulk\n1.01,Hills\n1.1,Swamp,Peat",
            "id,Name,Y,X,Type\n1,Mulk,12,0,Forest\n2,,1,1,Hills\n3,Peat,10,1,Swamp",
            CLEAN.encode("utf-16"),
            CLEAN.replace("Hex", "Feld"),
            'Hex,Terrain,Name\n\'0012,forest,[[Mulk]]\n="0101",HILLS\n#0110,swamp,Peat\n0110,,\n',
            "| Hex | Terrain | Name |\n|---|---|---|\n| 0012 | Forest | Mulk |\n"
            "| 0101 | Hills | |\n| 0110 | Swamp | Peat |",
            ("\ufeff" + CLEAN).encode(),
        ],
    )
    def test_files_as_people_save_them(self, text):
        hexes = [
            hj.Hex("0012", "forest", "Mulk"),
            hj.Hex("0101", "hills"),
            hj.Hex("0110", "swamp", "Peat"),
        ]
        assert formats.read_csv(text) == formats.read_csv(CLEAN) == hj.HexMap(hexes)

    def test_ways_join_neighbours(self):
        text = 'Hex,Terrain,Road,River?\n0101,"Plains, Highway",,x\n0102,Hills,yes,no\n'
        text += "0202,Hills,trail,\n0203,Hills,Trail,\n0201,Hills,FALSE,Y\n0505,Hills,yes,"
        world = formats.read_csv(text)
        assert [joins(it) for it in (world.roads, world.trails, world.rivers)] == [
            {"0101-0102"},
            {"0202-0203"},
            {"0101-0201"},
        ]
        assert formats.read_csv(text, layout="odd-r").layout == "odd-r"

    def test_contradictions_are_reported_with_their_lines(self):
        world = formats.read_csv(
            'x,y,Hex,Terrain\n1,1,0101,"wood\nland"\n\n1,1,0101,swamp\n2,2,0102,hill\n1,2,0102,Hills'
        )
        assert terrains(world) == {"0101": "swamp", "0102": "hills"}
        assert len(world.notes) == 2
        assert noted(world, "x and y differ.*Line 6: 0202 and 0102")
        assert noted(world, "disagree.*Lines 2, 5 on 0101: 'wood.*'swamp'")

    def test_a_secret_column_stays_secret(self):
        world = formats.read_csv("Hex,Terrain,Hidden feature\n0101,hill,Tomb\n0102,hill,yes")
        assert world.hexes == (
            hj.Hex("0101", "hills", features=[hj.Feature("Tomb")]),
            hj.Hex("0102", "hills", secret=True),
        )

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
    def test_what_excel_writes_is_read(self, encoding):
        data = "Hex,Terrain,Name\r\n0101,hill,Tür\r\n0102,hill,Château".encode(encoding)
        for read in (formats.read_csv, formats.read_map):
            assert [place.name for place in read(data)] == ["Tür", "Château"]

    @pytest.mark.parametrize("name", ["€5", "炽固虎记炽固虎", "Київ"])
    def test_utf_8_is_never_taken_for_another_encoding(self, name):
        assert formats.read_csv(f"Hex,Terrain,Name\n0101,hill,{name}".encode())["0101"].name == name

    def test_an_encoding_can_be_named(self):
        data = "Hex,Terrain,Name\n0101,hill,Київ".encode("cp1251")
        assert formats.read_csv(data, encoding="cp1251")["0101"].name == "Київ"
        with refuses("not 'utf-8' text.*encoding="):
            formats.read_csv(data, encoding="utf-8")


def wxx(body="", orientation="COLUMNS"):
    tiles = [
        ["7\t1\t0\t0", "0\t1\t1\t0", "0\t1\t0\t1"],
        ["3\t1\t1\t0", "5\t1\t0\t0", "0\t1\t0\t0"],
        ["0\t1\t0\t0"] * 3,
    ]
    rows = "".join(
        "<tilerow>\n" + "".join(f"{t}\t0\tZ\n" for t in column) + "</tilerow>" for column in tiles
    )
    names = "Classic/Flat Farmland\t0\tWater Sea\t3\tBlank\t5\tMountains Forest Evergreen\t7"
    head = f"<?xml version='1.1' encoding='utf-16'?>\n<map hexOrientation='{orientation}'>"
    xml = (
        f"{head}<terrainmap>{names}</terrainmap><tiles viewLevel='WORLD'>{rows}</tiles>{body}</map>"
    )
    return gzip.compress(xml.encode("utf-16"), mtime=0)


def feature(x, y, name, kind="Settlement Town", gm="false"):
    at = f"<location viewLevel='WORLD' x='{x}' y='{y}'/>"
    return f"<feature type='{kind}' isGMOnly='{gm}'>{at}<label>{at}{name}</label></feature>"


def shape(tags, points, gm="false"):
    return f"<shapes><shape type='Path' tags='{tags}' isGMOnly='{gm}'>{points}</shape></shapes>"


class TestWorldographer:
    def test_tiles_are_columns(self):
        for orientation, layout in (("COLUMNS", "odd-q"), ("ROWS", "odd-r")):
            world = formats.read_worldographer(wxx(orientation=orientation))
            assert list(terrains(world).values())[:6] == [
                "mountains",
                "arctic",
                "grassland",
                "ocean",
                None,
                "grassland",
            ]
            assert (world.layout, len(world), world["0002"].secret, world["0101"].words) == (
                layout,
                9,
                True,
                "Blank",
            )
        assert formats.read_worldographer(
            gzip.decompress(wxx()).decode("utf-16")
        ) == formats.read_worldographer(wxx())

    def test_features(self):
        marks = (
            feature(375, 600, "Mulk")
            + feature(600, 150, "Peat")
            + feature(600, 450, "Lair", "Cave", "true")
        )
        world = formats.read_worldographer(wxx(f"<features>{marks}</features>"))
        assert (world["Mulk"], world["Peat"]) == (
            hj.Hex("0101", "urban", "Mulk", site="town"),
            hj.Hex("0200", "grassland", "Peat", site="town"),
        )
        assert world["0201"] == hj.Hex("0201", "grassland", features=[hj.Feature("Lair")])
        turned = formats.read_worldographer(
            wxx(f"<features>{feature(600, 375, 'Mulk')}</features>", "ROWS")
        )
        assert turned["Mulk"].at == (1, 1)

    def test_drawings_join_the_hexes_that_they_cross(self):
        straight = "<p type='m' x='150' y='150'/><p x='150' y='750'/>"
        straight += "<p type='m' x='600' y='150'/><p x='600' y='450'/>"
        assert joins(formats.read_worldographer(wxx(shape("Stone road", straight))).roads) == {
            "0000-0001",
            "0001-0002",
            "0200-0201",
        }
        bowed = "<p type='m' x='150' y='150'/>"
        bowed += "<p type='c' cx1='450' cy1='300' cx2='450' cy2='600' x='150' y='750'/>"
        assert joins(formats.read_worldographer(wxx(shape("Rivers", bowed))).rivers) == {
            "0000-0100",
            "0100-0101",
            "0002-0101",
        }
        hidden = wxx(shape("trail", straight, "true"))
        assert (
            formats.read_worldographer(hidden).trails,
            len(formats.read_worldographer(hidden, gm_ways=True).trails),
        ) == ((), 3)

    def test_tags_are_whole_words(self):
        points = "<p type='m' x='150' y='150'/><p x='150' y='450'/>"
        world = formats.read_worldographer(wxx(shape("Broad River", points)))
        assert (joins(world.rivers), world.roads) == ({"0000-0001"}, ())
        for tags in ("", "Contrail"):
            world = formats.read_worldographer(wxx(shape(tags, points)))
            assert not world.trails and noted(world, f"no tag of road.*'{tags}'")

    def test_a_hidden_layer_is_the_gms(self):
        at, layer = "<location x='150' y='150'/>", "mapLayer='Plot'"
        body = "<maplayer name='Plot' isVisible='false'/>"
        body += f"<labels><label {layer}>{at}Lich</label></labels><features>"
        body += feature(375, 600, "Coven").replace("<feature ", f"<feature {layer} ")
        body += feature(600, 150, "Spy").replace("<label>", f"<label {layer}>") + "</features>"
        road = shape("road", "<p x='150' y='150'/><p x='150' y='450'/>")
        data = wxx(body + road.replace("<shape ", f"<shape {layer} "))
        world = formats.read_worldographer(data)
        assert not re.search("Lich|Coven|Spy", shown(world)) and not world.roads
        assert [(str(world[name].at), world[name].site) for name in ("Lich", "Coven", "Spy")] == [
            ("0000", ""),
            ("0101", ""),
            ("0200", "town"),
        ]
        assert noted(world, "hidden layer.* 3 in all")
        assert formats.read_worldographer(data, gm_ways=True).roads

    @pytest.mark.parametrize(
        ("data", "message"),
        [
            (wxx(orientation="SQUARE"), "SQUARE"),
            (wxx()[:-30], "cut off"),
            (wxx("<a>" * 200 + "</a>" * 200), "100 deep"),
            (wxx(shape("road", "<p x='nan' y='1'/>")), "no place"),
            (wxx(shape("road", "<p x='0' y='0'/><p x='9e7' y='0'/>")), "50,450 steps"),
            ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "DOCTYPE"),
        ],
        ids=lambda it: it if isinstance(it, str) else "",
    )
    def test_refusals(self, data, message):
        with refuses(message, hj.FormatError):
            formats.read_worldographer(data)


TEXT = b'0101 forest "Mulk"\n0102 hill\n0201 water\n0101-0203 road\n'
READERS = {"read_text_mapper": TEXT, "read_csv": CLEAN.encode(), "read_worldographer": wxx()}


@pytest.mark.parametrize("reader", READERS)
def test_the_wrong_kind_of_file_is_named(reader):
    others = {name: data for name, data in READERS.items() if name != reader}
    others |= {
        "picture": b"\x89PNG\r\n",
        "xlsx": b"PK\x03\x04",
        "JSON": b'{"a": 1}',
        "empty": b" ",
        "contents": "maps/vale.txt",
        "Read it first": None,
    }
    for message, data in others.items():
        with refuses(message, hj.FormatError):
            getattr(formats, reader)(data)


@pytest.mark.parametrize(
    ("reader", "data"),
    [
        *READERS.items(),
        ("read_worldographer", gzip.decompress(wxx())),
        ("read_text_mapper", "<g id='a'/>\nhill path M 1,2,3\n0101 hill"),
        ("read_text_mapper", "a, 1\nb, 2\n```text-mapper\n0101 hill\n```"),
        ("read_csv", '0101\tforest\tThe "ghoul" is here\n0102\thills\t'),
        ("read_csv", "0101 , forest\n0102 , hills"),
        ("read_csv", "1999 was wet\n\n|Hex|Terrain|\n|-|-|\n|0101|fen|"),
    ],
    ids=lambda it: it if it in READERS else "",
)
def test_read_map_takes_any_format(reader, data):
    options = {"default": "hills", "hex_miles": 6}
    assert formats.read_map(data, **options) == getattr(formats, reader)(data, **options)


def test_read_map_passes_each_reader_its_options():
    assert formats.read_map(CLEAN, layout="odd-r").layout == "odd-r"
    world = formats.read_map(TEXT, layout="odd-r", level=0)
    assert world.layout == "even-q" and noted(world, "layout= is not used")


@pytest.mark.parametrize("reader", [*READERS, "read_map"])
@pytest.mark.parametrize(
    ("maker", "data"),
    [
        (
            "Tiled",
            '<?xml version="1.0"?>\n<map orientation="hexagonal" tilewidth="9">\n1,2\n</map>',
        ),
        ("Tiled", '{"layers": [{"data": [' + "1, " * 2000 + '1]}], "tiledversion": "1.9"}'),
        ("Hex Kit", '{"width": 1, "layers": [], "infoLayer": []}'),
        ("HexFriend", '{"saveVersion": 9, "TerrainField": {}}'),
        ("Hexographer", '<?xml version="1.0"?><java><object class="com.inkwellideas.M"/></java>'),
    ],
    ids=lambda it: it[:9],
)
def test_other_programs_maps_are_named(reader, maker, data):
    with refuses(f"looks like a {maker} map", hj.FormatError):
        getattr(formats, reader)(data.encode())


def test_limits(monkeypatch):
    with refuses("limit is 32,000,000"):
        formats.read_csv(bytes(32_000_001))
    with refuses("unpacks to over 64,000,000"):
        formats.read_worldographer(gzip.compress(bytes(64_000_001), 1))
    with refuses("50,100 steps.*mistyped waypoint"):
        formats.read_text_mapper("0101 hills\n999999.01 hills\n0101-999999.01 road")
    monkeypatch.setattr(intake, "MOST_HEXES", 2)
    for reader, data in READERS.items():
        with refuses("over 2 hexes"):
            getattr(formats, reader)(data)


@pytest.mark.many_cases
@pytest.mark.parametrize("reader", [*READERS, "xml", "read_map"])
def test_a_damaged_file_raises_only_our_error(reader):
    drawn = shape(
        "road",
        "<p type='m' x='1' y='1'/><p type='c' cx1='4' cy1='3' cx2='4' cy2='6' x='150' y='750'/>",
    )
    xml = gzip.decompress(wxx(f"<features>{feature(1, 1, 'A')}</features>{drawn}")).decode("utf-16")
    note = (
        b'# A\n|Hex|Terrain|Road|Secret|\n|-|-|-|-|\n|A1|**fen**|x|[[a\\|b]]|\n\nq,r,s\n1,"1,001"'
    )
    whole = {**READERS, "read_map": note}.get(reader) or xml.replace("utf-16", "utf-8").encode()
    read, rng, outcomes = (
        getattr(formats, reader, formats.read_worldographer),
        random.Random(1),
        set(),
    )
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            at, donor = rng.randrange(len(data) + 1), rng.randrange(len(whole))
            patch = rng.choice(
                [
                    b"",
                    rng.randbytes(1),
                    whole[donor : donor + 9],
                    bytes([rng.choice(b'0-.,;"\n\t9e')]),
                ]
            )
            data[at : at + rng.choice([0, 1, 1, 20])] = patch
        try:
            outcomes.add(type(read(bytes(data))))
        except hj.HexjourneyError as error:
            outcomes.add(type(error))
    assert outcomes == {hj.HexMap, hj.FormatError}


@pytest.mark.parametrize(
    ("kind", "layout"), [(2, "odd-r"), (3, "even-r"), (4, "odd-q"), (5, "even-q")]
)
@pytest.mark.parametrize("origin", [(0, 0), (1, 1), (1, 0), (-2, 3)])
def test_foundry_offsets(kind, layout, origin):
    assert formats.FoundryGrid(kind).layout == layout
    grid = formats.FoundryGrid(kind, origin)
    at = grid.to_hex({"i": 4, "j": 7})
    assert (at, grid.to_offset(at)) == ((7 + origin[0], 4 + origin[1]), {"i": 4, "j": 7})
    on_scene = {grid.to_hex({"i": r, "j": c}) for c, r in hj.Coord(7, 4).neighbours(layout)}
    assert on_scene == set(at.neighbours(grid.layout))
    assert formats.FoundryGrid.for_layout(grid.layout, origin) == grid
    with refuses("not a hex grid"):
        formats.FoundryGrid(1)


@pytest.mark.parametrize("mark", ["hidden", "Secret", "GM only", "\u2713", "TRUE", "1"])
def test_any_mark_in_a_hidden_column_hides_the_hex(mark):
    world = formats.read_csv(f"Hex,Terrain,Name,Hidden\n0101,hills,Tomb,{mark}\n0102,hills,,no")
    assert [(place.secret, place.features) for place in world] == [(True, ()), (False, ())]


def test_things_as_people_type_them():
    world = formats.read_csv(
        "Hex,Terrain,Secret\n0101,hills (no road),Lair (DC 20)\n0102,hills (no road)"
    )
    assert (world.roads, world["0101"].features) == ((), (hj.Feature("Lair", 20),))
    assert len(formats.read_csv("Hex,Terrain\n1.1,hills\n1.10,forest\n01.02,swamp")) == 3
    world = formats.read_text_mapper('0101 grass "Dark Forest\n0101 - 0201 road')
    assert (world.hexes, len(world.notes)) == ((hj.Hex("0101", "grassland", "Dark Forest"),), 1)
