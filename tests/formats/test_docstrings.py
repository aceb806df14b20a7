import doctest

import pytest

import hexjourney as hj
from hexjourney import formats

READERS = ["read_map", "read_csv", "read_text_mapper", "read_tables", "read_unit"]


@pytest.mark.parametrize("name", [*READERS, "RollTable"])
def test_the_examples_in_docstrings_run(name):
    names = vars(hj) | vars(formats)
    test = doctest.DocTestParser().get_doctest(names[name].__doc__, names, name, None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted and not result.failed
