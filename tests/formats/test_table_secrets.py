"""What a table marks as the GM's becomes its row's secret, and never a result."""

import pytest
from reading import read


def rows(lines):
    tables = read(lines).items()
    return {name: [(row.text, row.secret) for row in table.rows] for name, table in tables}


@pytest.mark.parametrize(
    "lines",
    [
        "d2,Weather,GM notes / 1,fog,A witch sent it. / 2,sun,-",
        "d2,Weather,Notes for the DM / 1,fog,A witch sent it. / 2,sun,",
        "d2,Weather,Cause (secret) / 1,fog,A witch sent it. / 2,sun,",
        "d2,Secret,Weather / 1,A witch sent it.,fog / 2,,sun",
        "d2,Weather,gm_only,d2,Weather,gm_only / 1,fog,A witch sent it.,2,sun,",
        "Weather,GM notes / fog,A witch sent it. / sun,-",
        "Spoilers,Weather,Weight / A witch sent it.,fog,1 / ,sun,1",
        "Table,d2,Result,Truth / Weather,1,fog,A witch sent it. / Weather,2,sun, / Sea,1-2,calm,",
        "# Weather / 1. fog (GM: A witch sent it.) / 2. sun",
        "# Weather / 1. fog [Secret: A witch sent it.] / 2. sun",
        "# Weather / 1. fog ||A witch sent it.|| / 2. sun",
        "# Weather / 1. fog /    > [!secret]- /    > A witch sent it. / 2. sun",
        "# Weather / 1. fog /    - **DM note:** A witch sent it. / 2. sun",
        ";Weather / 1,fog<span class='secret'>A witch sent it.</span> / 1,sun",
    ],
)
def test_the_gms_words_are_the_rows_secret(lines):
    tables = rows(lines)
    assert tables.pop("Weather") == [("fog", "A witch sent it."), ("sun", "")]
    assert "witch" not in str(tables)


def test_an_aside_leaves_the_words_round_it():
    assert rows("d2,Sky / 1,Fog (GM: a hag (CR 2)). It lifts. / 2,Sun. Secret: an omen")["Sky"] == [
        ("Fog. It lifts.", "a hag (CR 2)"),
        ("Sun.", "an omen"),
    ]


def test_a_secret_column_is_for_every_result_in_its_row():
    assert rows("d1,May,Secret,June / 1,fog,a hag,sun") == {
        "May": [("fog", "a hag")],
        "June": [("sun", "a hag")],
    }


def test_words_that_only_mention_secrets_are_results():
    assert rows("d1,Secret / 1,Hidden: a secret door") == {
        "Secret": [("Hidden: a secret door", "")]
    }
    assert list(rows("d1,Fen,Hidden Valley / 1,eels,elves")) == ["Fen", "Hidden Valley"]
