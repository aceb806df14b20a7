from fractions import Fraction

import pytest
from helpers import party, play, refuses, trip

import hexjourney as hj
from hexjourney import srd

HORSE, WHALE = srd.RIDING_HORSE, hj.Unit.mount("Whale", 3, walk=0, swim=60)
LANDSHIP = hj.Vehicle("Crawler", "landship", mph=2, hp=100)


def first_day(land, who=None, *, ways=None, **options):
    journey = trip(f"{land} " * 40, who, ways=ways, **options)
    assert play(journey).expedition.position == hj.itinerary(journey)[0].position
    return hj.itinerary(journey)[0].position


@pytest.mark.parametrize(
    ("who", "land", "way", "stealth", "hexes"),
    [
        (party(), "hills", None, False, 2),
        (party(), "hills", "trail", False, 2),
        (party(), "hills", "road", False, 4),
        (party(), "hills", None, True, 1),
        (party(), "hills", "road", True, 3),
        (party(HORSE), "hills", None, False, 3),
        (party(HORSE), "hills", "road", False, 6),
        (party(HORSE), "hills", None, True, 2),
        (party(HORSE), "hills", "road", True, 5),
        (party(HORSE, srd.MULE), "hills", None, False, 3),
        (party(HORSE, srd.GUARD), "hills", None, False, 2),
        (party(hj.Unit.mount("Elephant", 4, seats=2), srd.GUARD), "hills", None, False, 3),
        (party(HORSE, vehicles=[srd.WAGON]), "hills", None, False, 2),
        (party(vehicles=[srd.WAGON]), "hills", "road", False, 4),
        (party(srd.GRIFFON), "ocean", None, False, 6),
        (party(srd.GRIFFON), "hills", "road", False, 6),
        (party(srd.GRIFFON, HORSE, srd.GUARD), "hills", None, False, 3),
        (party(srd.GRIFFON, srd.MULE), "hills", None, False, 3),
        (hj.Party(party(srd.GRIFFON).units, by="land"), "underdark", None, False, 3),
        (party(fly=30), "sky", None, False, 6),
        (party(swim=30), "hills", None, False, 2),
        (hj.Party(party(swim=30).units, by="sea"), "ocean", None, False, 6),
        (party(WHALE), "ocean", None, False, 6),
        (party(vehicles=[srd.SAILING_SHIP]), "ocean", None, False, 4),
        (party(HORSE, vehicles=[srd.GALLEY, srd.KEELBOAT, srd.WAGON]), "ocean", None, False, 2),
        (party(vehicles=[srd.AIRSHIP]), "mountains", None, False, 16),
        (party(vehicles=[LANDSHIP]), "hills", "road", False, 4),
    ],
)
def test_the_hex_table(who, land, way, stealth, hexes):
    assert first_day(land, who, ways=way, stealth=stealth) == hexes
    assert hj.hexes_per_day(who, road=way == "road", stealth=stealth) == hexes


def test_only_vehicles_depend_on_the_size_of_a_hex():
    keelboat = party(vehicles=[srd.KEELBOAT])
    assert first_day("ocean", keelboat, hex_miles=36) == Fraction(2, 3)
    assert first_day("ocean", keelboat, rules=hj.Rules(hex_miles=6)) == 4
    assert first_day("hills", hex_miles=36) == 2


def test_progress_carries_over_in_exact_fractions():
    # A road step is 1/6 of a day and the others 1/3, so the first day ends halfway into step 4.
    journey = trip("hills " * 6, party(HORSE), ways=["road", *[None] * 5])
    stops = hj.itinerary(journey)
    assert [(s.day, s.position, s.steps, s.hex.at) for s in stops] == [
        (1, Fraction(7, 2), Fraction(7, 2), (5, 1)),
        (2, 6, Fraction(5, 2), (7, 1)),
    ]


def test_progress_survives_a_change_of_pace():
    halfway = play(trip("grassland " * 9, pace="careful")).expedition
    assert halfway.position == Fraction(1, 2)
    mounted = halfway.with_pace(None).with_party(party(HORSE))
    assert play(mounted).expedition.position == Fraction(7, 2)


@pytest.mark.parametrize(
    ("who", "land", "way", "allowed"),
    [
        (party(), "ocean", None, False),
        (party(), "sky", "river", False),
        (party(), "ocean", "road", True),
        (party(), "sky", "trail", True),
        (party(WHALE), "coastal", None, True),
        (party(WHALE), "forest", "road", False),
        (party(vehicles=[srd.ROWBOAT]), "forest", "river", True),
        (party(vehicles=[srd.ROWBOAT]), "urban", None, False),
        (party(srd.GRIFFON), "underdark", "road", False),
        (party(vehicles=[srd.AIRSHIP]), "underdark", None, False),
        (party(vehicles=[srd.WAGON]), "swamp", None, True),
    ],
)
def test_what_a_terrain_admits(who, land, way, allowed):
    if allowed:
        assert len(hj.itinerary(trip(land, who, ways=way))) == 1
    else:
        with refuses(f"0101 into 0201: .* cannot enter {land}"):
            trip(land, who, ways=way)


@pytest.mark.parametrize(
    ("ground", "mounted", "miles"),
    [
        ("open", False, (6, 12, 18)),
        ("clear", False, (12, 18, 24)),
        ("clear", True, (24, 36, 48)),
        ("open", True, (6, 12, 18)),
        ("difficult", True, (6, 12, 18)),
    ],
)
def test_the_miles_table(ground, mounted, miles):
    land, way = {
        "open": ("hills", None),
        "clear": ("swamp", "trail"),
        "difficult": ("swamp", None),
    }[ground]
    for pace, expected in zip(("careful", "normal", "fast"), miles, strict=True):
        assert hj.miles_per_day(pace, ground, mounted=mounted) == expected
        assert hj.miles_per_day(pace, ground, mounted=mounted, encumbered=True) == expected / 2
        who = party(*[HORSE] * mounted)
        assert first_day(land, who, ways=way, pace=pace) == Fraction(expected, 12)


@pytest.mark.parametrize(
    "land", [name for name in hj.TERRAINS if name not in ("ocean", "sky", "coastal")]
)
def test_which_ground_is_difficult(land):
    difficult = land in ("arctic", "forest", "mountains", "swamp", "underdark")
    halving = hj.Rules(difficult_factor="1/2")
    assert first_day(land, pace="normal", rules=halving) == (0.5 if difficult else 1)
    assert first_day(land, ways="river", pace="normal", rules=halving) == 1.5


def test_two_coastal_hexes_run_along_water():
    # The step from the town takes a day, and the two along the shore take 2/3 each.
    stops = hj.itinerary(trip("coastal coastal coastal", pace="normal"))
    assert [stop.position for stop in stops] == [1, 2.5, 3]


def test_darkness_encumbrance_and_carts():
    assert first_day("hills", party(HORSE), ways="road", pace="fast", darkness=True) == 1.5
    assert first_day("hills", party(encumbered=True), pace="normal") == 0.5
    assert first_day("hills", party(encumbered=True), darkness=True) == 2
    carted = party(HORSE, vehicles=[srd.CART])
    assert first_day("hills", carted, ways="road", pace="normal") == 1.5
    assert first_day("forest", carted, pace="normal") == 1
    for land in ("hills", "mountains", "swamp"):
        with refuses(f"carts cannot enter {land} off a road"):
            trip(land, carted, ways="trail", pace="normal")


def test_other_carriers_keep_their_row():
    assert first_day("hills", party(srd.GRIFFON), pace="careful") == 6
    assert first_day("ocean", party(vehicles=[srd.SAILING_SHIP]), pace="fast") == 4


def test_progress_that_is_no_whole_number_of_ticks_stays_exact():
    journey = trip("grassland " * 9, position=Fraction(2, 7))
    assert play(journey).expedition.position == Fraction(16, 7)
    assert play(trip("grassland " * 9, position=Fraction(3, 4))).expedition.position == Fraction(
        11, 4
    )


def test_seats_multiply():
    howdahs = hj.Unit.mount("Elephant", 4, count=2, seats=3)
    assert [party(howdahs, srd.GUARD.times(n)).carrier for n in (5, 6)] == ["mounted", "foot"]


def test_an_itinerary_has_a_limit():
    with refuses("over 500,000 days"):
        hj.itinerary(
            trip("hills", pace="careful", hex_miles=10**6, rules=hj.Rules(careful_miles=1))
        )
