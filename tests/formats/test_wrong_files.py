"""What each reader says of a file that is meant for another, or for none."""

import json
import re

import pytest
from helpers import refuses

import hexjourney as hj
from hexjourney import formats

READERS = "read_map read_csv read_text_mapper read_worldographer read_key read_tables".split()  # noqa: SIM905
HEXOGRAPHER = "3,2,48x42,id:1,truecolumns Hexographer http://example.org/ version 1.80.6\n"
HEXOGRAPHER += "1001,12,Flat Farmland\n" * 11
AZGAAR = "1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2025-1-2|1234\n1,2"


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("data", "maker"),
    [(f"\ufeff{HEXOGRAPHER}".encode("utf-16-be"), "Hexographer"), (AZGAAR.encode(), "Azgaar")],
    ids=["hxm", "map"],
)
def test_maps_that_could_pass_for_spreadsheets_are_refused_by_name(reader, data, maker):
    with refuses(f"looks like .*{maker}", hj.FormatError):
        getattr(formats, reader)(data)


# Each file, and the readers that a refusal may point to.
FILES = {
    "[[Home]]\n\nNothing yet.": (),
    "{{wide\nNothing yet.\n}}": (),
    "<div>Nothing yet.</div>": (),
    "Year,Gold\nabout,lots": (),
    "0101 hill\n0102 fen\n0101-0102 road": ("read_text_mapper",),
    "0101 a hermit lives here\n0102 wolves hunt in the wood": ("read_key",),
    "Hex,Terrain\n0101,fen": ("read_csv",),
    "Hex,Terrain\nnone,fen": ("read_csv",),
    "d6,Met\n1-3,wolves\n4-6,a bear": ("read_tables",),
    "d6,Met\nsome,wolves": ("read_tables",),
    json.dumps({"name": "T", "displayRoll": True, "results": []}): ("read_tables",),
    json.dumps({"name": "Mule", "cr": 1}): ("read_unit",),
}


@pytest.mark.parametrize("text", FILES)
def test_a_refusal_names_no_wrong_kind_and_never_its_own_reader(text):
    refusals = {}
    for reader in READERS:
        try:
            getattr(formats, reader)(text)
        except hj.FormatError as error:
            refusals[reader] = str(error)
    assert refusals
    for reader, message in refusals.items():
        assert reader not in message
        kind = message.partition("It looks like")[2]
        assert set(re.findall(r"read_\w+", kind)) <= set(FILES[text])
        assert FILES[text] or not kind


def test_a_note_that_begins_with_a_link():
    assert len(formats.read_map("[[Home]]\n\n|Hex|Terrain|\n|-|-|\n|0101|fen|")) == 1
    assert list(formats.read_tables("[[Home]]\n\n|d2|Met|\n|-|-|\n|1-2|eels|")) == ["Met"]


def test_bytes_that_are_no_text(capsys):
    with refuses("not UTF-8, UTF-16 or Windows-1252.*encoding=", hj.FormatError):
        formats.read_tables(b"d2,T\n1,\x81\x8d")
    with refuses("empty", hj.FormatError):
        formats.read_tables(b"\xef\xbb\xbf")
    assert capsys.readouterr() == ("", "")
