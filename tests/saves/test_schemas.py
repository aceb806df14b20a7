"""UPDATE_SCHEMAS=1 pytest tests/saves/test_schemas.py rewrites the files in docs/schemas."""

import json
import os

import jsonschema
import pytest
from helpers import ROOT

from hexjourney import host, saves


@pytest.mark.parametrize(("name", "module"), [("save", saves), ("host", host)])
def test_the_published_schemas_are_current(name, module):
    """Saves leave out defaults, so a changed default shows here as a change of format."""
    schema, path = module.schema(), ROOT / "docs" / "schemas" / f"{name}-v{saves.VERSION}.json"
    jsonschema.Draft202012Validator.check_schema(schema)
    if os.environ.get("UPDATE_SCHEMAS"):
        path.write_text(json.dumps(schema, indent=1) + "\n")
    assert json.loads(path.read_text()) == schema, __doc__
