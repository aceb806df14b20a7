"""Files that are nested too deeply are refused, and those within the limits lose nothing."""

import pytest
from helpers import refuses
from reading import odds

import hexjourney as hj
from hexjourney.formats import read_key, read_map, read_tables


@pytest.mark.parametrize("reader", [read_key, read_map, read_tables])
@pytest.mark.parametrize("tags", ["<table><tr><td>", "<h1>"])
def test_html_that_is_nested_too_deeply(reader, tags):
    with refuses("nested over 500 deep", hj.FormatError):
        reader(f"<table></table>{tags * 20_000}")


def outline(depth):
    items = "".join(f"{'  ' * level}- eels\n" for level in range(depth))
    return f"## 0101\n{items}\n## 0102\nWolves."


def test_a_deep_list_never_hides_the_rest_of_a_note():
    key = read_key(outline(15))
    assert (key["0101"].count("eels"), key["0102"]) == (15, "Wolves.")
    with refuses("Line 17: lists are nested over 15 deep", hj.FormatError):
        read_key(outline(16))


def test_a_heading_that_is_never_closed_names_its_table():
    table = "<table><tr><th>d2</th><th>Result</th></tr><tr><td>1-2</td><td>eels</td></tr></table>"
    assert odds(f"<h2>Fen{table}") == {"Fen": {"eels": 1}}


def test_a_tag_that_only_begins_like_a_table_hides_nothing():
    assert odds("<table-dice></table-dice> /  / |d2|Fen| / |-|-| / |1-2|eels|") == {
        "Fen": {"eels": 1}
    }


def test_a_paragraph_that_is_too_long_is_refused_before_it_is_parsed():
    with refuses("paragraph or cell.*limit is 200,000", hj.FormatError):
        read_key("## 0101\n" + "*Eels* swim. " * 1_000_000)


def test_an_embedded_picture_does_not_count_as_text():
    picture = f"![](data:image/png;base64,{'A' * 500_000})"
    assert read_key(f"## 0101\nEels.{picture}") == {"0101": "Eels."}


@pytest.mark.parametrize(
    "data",
    [
        "## Fen\n" + "- *eels*\n" * 10_001,
        "## Fen\n|d6|Result|\n|-|-|\n" + "|1|*eels*|\n" * 10_001,
        {"name": "Fen", "results": [{"weight": 1, "text": "<p>eels</p>"}] * 200_000},
    ],
    ids=["list", "columns", "foundry"],
)
def test_a_table_with_too_many_rows(data):
    with refuses("'Fen' has over 10,000 rows", hj.FormatError):
        read_tables(data)
