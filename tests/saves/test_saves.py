import json
import random

import jsonschema
import pytest
from damage import mutate
from helpers import ROOT, only, party, refuses
from hypothesis import given
from specimens import FEN, later_specimens, newest_specimens, specimens

import hexjourney as hj
from hexjourney import render, saves, srd, strategies
from hexjourney.saves import kinds

FIRST_SPECIMENS = specimens()
SECOND_SPECIMENS = FIRST_SPECIMENS | later_specimens()
SPECIMENS = SECOND_SPECIMENS | newest_specimens()
FIXTURES = ROOT / "tests" / "saves-v1"
VALIDATOR = jsonschema.Draft202012Validator(saves.schema())


@pytest.mark.parametrize("name", SPECIMENS)
def test_every_value_comes_back_whole(name):
    value = SPECIMENS[name]
    text = saves.dumps(value)
    assert (
        saves.loads(text)
        == saves.loads(text.encode())
        == saves.from_dict(saves.to_dict(value))
        == value
    )
    assert saves.dumps(saves.loads(text)) == text
    assert json.loads(text) == saves.to_dict(value)
    VALIDATOR.validate(json.loads(text))


@pytest.mark.parametrize(
    ("version", "name"), [*((2, it) for it in SECOND_SPECIMENS), *((3, it) for it in SPECIMENS)]
)
def test_later_saves_still_load(version, name):
    """Never regenerate these files either."""
    loaded = saves.loads((FIXTURES.with_name(f"saves-v{version}") / f"{name}.json").read_bytes())
    if name == "forecasts":
        assert loaded[0].arrival == pytest.approx(SPECIMENS[name][0].arrival)
    else:
        assert loaded == SPECIMENS[name]


def test_version_3_saves_keep_their_ids_and_what_equality_leaves_out():
    def load(name):
        return saves.loads((FIXTURES.with_name("saves-v3") / f"{name}.json").read_bytes())

    step, ids = load("paused-together"), FIXTURES.with_name("saves-v3") / "open-requests.id"
    steps = [step, load("paused-exploring"), *load("paused-games")]
    assert [it.request.id for it in steps] == ids.read_text().split()
    assert (step.request.who, step.expedition.hex.key[:7]) == ("Mira", "A ford.")
    assert load("keyed-world")["route"].from_atlas
    assert load("rejoined").rejoin_limit == 0
    assert load("reconsidering").expedition.reconsidering
    # The road takes a quarter of the day's eight hours.
    assert only(load("keyed-day"), hj.events.Moved)[0].hour == 2


def test_a_version_2_paused_day_keeps_its_id_and_its_secrets():
    folder = FIXTURES.with_name("saves-v2")
    step = saves.loads((folder / "paused-exploring.json").read_bytes())
    assert step.request.id == (folder / "paused-exploring.id").read_text().strip()
    assert (step.expedition.hex.at, step.expedition.hex.river) == ((2, 1), True)
    assert saves.loads((folder / "covered-map.json").read_bytes())["0203"].cover.name == "hills"


@pytest.mark.parametrize("name", FIRST_SPECIMENS)
def test_version_1_saves_still_load(name):
    """Never regenerate these files: they stand for saves that users hold."""
    loaded = saves.loads((FIXTURES / f"{name}.json").read_bytes())
    if name == "forecasts":
        assert loaded[0].arrival == pytest.approx(SPECIMENS[name][0].arrival)
        assert loaded[1] == SPECIMENS[name][1]
    elif name == "requests":
        # A view is a record of what was shown then: the food at dawn, and a secret hex as a blank.
        assert loaded[:2] == SPECIMENS[name][:2]
        assert [view.events for view in loaded[2:]] == [view.events for view in SPECIMENS[name][2:]]
        then = loaded[2].expedition
        assert (then.provision_days, then.route[1].terrain) == (5, None)
    else:
        assert loaded == SPECIMENS[name]


def test_a_version_1_paused_day_goes_on_with_the_id_it_was_given():
    step = saves.loads((FIXTURES / "paused-day.json").read_text(), hj.Paused)
    assert step.request.id == (FIXTURES / "paused-day.id").read_text().strip()
    day = hj.auto_answer(step, hj.ScriptedDice(default=1))
    assert (day.expedition.hex, day.expedition.provision_days) == (hj.Hex("0102", "swamp"), 4)


@given(strategies.expeditions(), strategies.maps(max_rows=2))
def test_random_values_come_back(journey, world):
    assert saves.loads(saves.dumps([journey, world])) == (journey, world)


def test_requests_and_events_fit_their_own_schemas():
    day = saves.to_dict(SPECIMENS["careful-day"])["value"]
    request = saves.to_dict(SPECIMENS["paused-cards"].request)["value"]
    for name, good in (("Event", day["events"]), ("Request", [request])):
        validator = jsonschema.Draft202012Validator(
            {"$ref": f"#/$defs/{name}", "$defs": saves.schema()["$defs"]}
        )
        assert all(
            validator.is_valid(it) and not validator.is_valid({**it, "extra": 1}) for it in good
        )


def test_numbers_are_safe_for_javascript():
    def whole(digits):
        assert abs(int(digits)) < 2**53
        return int(digits)

    for value in SPECIMENS.values():
        json.loads(saves.dumps(value), parse_int=whole, parse_constant=pytest.fail)


def test_a_paused_day_on_30_hexes_is_small():
    who = party(
        *[hj.Unit.pc(name, 3, hp=20, ac=15) for name in "ABC"], srd.GUARD.times(4), srd.MULE
    )
    route = hj.Route.from_terrains([FEN, "mountains"] * 15 + [FEN], ways="trail")
    step = hj.auto_answer(
        hj.begin_day(hj.Expedition(who, route, 30)),
        hj.SeededDice(1),
        lambda r: r.purpose != "encounter" or r.watch < 6,
    )
    assert len(saves.dumps(step)) < 10_000


PAUSED = saves.dumps(SPECIMENS["paused-day"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"provision_days":5',
            '"provision_days":"5"',
            r"\$.value.script.procedure.expedition.provision_days.*'5'",
        ),
        ('"provision_days":5', '"provision_days":2.9', "provision_days.*2.9"),
        ('"provision_days":5', '"provision_days":true', "provision_days.*True"),
        ('"provision_days":5', '"provision_days":NaN', "provision_days.*nan"),
        ('"provision_days":5', '"provision_days":-5', "expedition.*provision_days must be"),
        ('"provision_days":5', '"provison_days":5', "expedition.*Did you mean 'provision_days'"),
        ('"provision_days":5', '"provision_days":5,"provision_days":6', "twice"),
        ('"secret":true', '"secret":"false"', r"hexes\[1\].secret.*true or false"),
        ('"role":"pc",', "", r"units\[0\].role.*missing"),
        ('"urban"', '"urbn"', r"hexes\[0\].terrain.*Did you mean 'urban'"),
        ('"total":3', '"total":99', "do not replay.*99"),
        ('"total":3', '"total":20', "do not replay"),
        ('"version":3', '"version":4', "version 4.*Upgrade"),
        ('"version":3', '"version":true', "version"),
        ('"Well"', '"\\ud800"', r"features\[0\].name.*surrogate"),
        ('"hexjourney"', '"other"', "not a hexjourney save"),
        ('"Paused"', '"Pasued"', "Did you mean 'Paused'"),
        ('"Paused"', '"Finished"', "do not replay"),
        (PAUSED[-30:], "", "cut off"),
        (PAUSED, "[" * 100_000, "nested|cut off"),
        (PAUSED, "[]", "Expected an object"),
    ],
    ids=lambda text: text[:30],
)
def test_loading_is_strict(old, new, message):
    assert old in PAUSED
    with refuses(message, hj.SaveError):
        saves.loads(PAUSED.replace(old, new))


def test_other_refusals():
    with refuses("rising days", hj.SaveError):
        saves.loads(saves.dumps(SPECIMENS["forecasts"]).replace('"days":[[1,', '"days":[[99,'))
    with refuses("holds a Paused", hj.SaveError):
        saves.loads(PAUSED, hj.Expedition)
    for value in (hj.RandomDice(), {"a": {1}}, None):
        with refuses("cannot be saved", hj.SaveError):
            saves.dumps(value)


@pytest.mark.slow
def test_mutated_saves_load_to_a_valid_value_or_raise_our_error():
    rng, loaded = random.Random(4), 0
    texts = [saves.dumps(value) for value in SPECIMENS.values()]
    for _ in range(10_000):
        data = json.loads(rng.choice(texts))
        mutate(data, rng)
        text = json.dumps(data)
        if rng.random() < 0.1:
            cut = rng.randrange(len(text))
            text = text[:cut] + rng.choice('"{}[],:0-e\\') + text[cut + 1 :]
        try:
            value = saves.loads(text)
        except hj.SaveError:
            continue
        loaded += 1
        assert saves.loads(saves.dumps(value)) == value
        if isinstance(value, hj.Expedition):
            assert hj.rest_day(value, hj.SeededDice(1)).expedition.day == value.day + 1
        if isinstance(value, hj.Paused | hj.Day):
            assert render.text(value, audience="players")
    assert 500 < loaded < 5000


def test_a_lone_surrogate_is_refused_in_any_text():
    world = saves.dumps(SPECIMENS["map"]).replace("A note", "\\udc00")
    with refuses(r"\$.value.notes\[0\].*surrogate", hj.SaveError):
        saves.loads(world)
    for value in ({"a": ["X"]}, {"X": 1}):
        with refuses(r"\$.value.items.*surrogate", hj.SaveError):
            saves.loads(saves.dumps(value).replace("X", "\\ud800"))
    assert saves.loads(saves.dumps({"🐉": "🐉"})) == {"🐉": "🐉"}


def test_a_finished_day_loads_as_recorded_when_its_answers_no_longer_replay():
    data = saves.to_dict(SPECIMENS["day"])
    data["value"]["script"]["answers"][0]["total"] = 99
    day = saves.from_dict(data)
    assert day == SPECIMENS["day"]
    with refuses("no longer replay"):
        hj.undo(day)


def test_every_exported_record_of_data_can_be_saved_under_a_name_of_its_own():
    tags = [kinds.tag_of(kind) for kind in kinds.VALUES]
    assert len(set(tags)) == len(tags)
    assert {"Party", "Hint", "Dawn", "Script", "Answer", "KnownExpedition"} <= set(tags)


def test_tables_that_lead_to_tables_come_back():
    table = hj.RollTable("Last", "d6", {"1-3": "2d6 wolves"})
    for depth in range(9):
        table = hj.RollTable(f"Table {depth}", "d6", {1: table, 2: "a bear"})
    data = saves.to_dict(table)
    VALIDATOR.validate(data)
    assert saves.from_dict(data) == table
    for _ in range(1000):
        row = {"text": "on", "low": 1, "high": 1, "then": data["value"]}
        data["value"] = {"type": "RollTable", "name": "Deep", "dice": "d6", "rows": [row]}
    with refuses("nested far too deeply", hj.SaveError):
        saves.from_dict(data)
