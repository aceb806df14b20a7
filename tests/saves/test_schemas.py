"""UPDATE_SCHEMAS=1 pytest tests/saves/test_schemas.py rewrites the files in docs/schemas.

The TypeScript needs its npm packages, in ./node_modules or in the folder that NODE_MODULES names.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest
from helpers import ROOT

from hexjourney import host, saves

SCHEMAS = ROOT / "docs" / "schemas"
NODE_MODULES = Path(os.environ.get("NODE_MODULES", ROOT / "node_modules"))


@pytest.mark.parametrize(("name", "module"), [("save", saves), ("host", host)])
def test_the_published_schemas_are_current(name, module):
    """Saves leave out defaults, so a changed default shows here as a change of format."""
    schema, path = module.schema(), SCHEMAS / f"{name}-v{saves.VERSION}.json"
    jsonschema.Draft202012Validator.check_schema(schema)
    if os.environ.get("UPDATE_SCHEMAS"):
        path.write_text(json.dumps(schema, indent=1) + "\n")
    assert json.loads(path.read_text()) == schema, __doc__


def node_tool(name, *arguments):
    tool = NODE_MODULES / ".bin" / name
    if not tool.exists() and "NODE_MODULES" not in os.environ:
        pytest.skip("needs `npm install typescript json-schema-to-typescript`")
    run = subprocess.run([tool, *arguments], capture_output=True, text=True)
    assert not run.returncode, run.stdout + run.stderr
    return run.stdout


def test_the_published_typescript_is_current():
    schema = SCHEMAS / f"host-v{saves.VERSION}.json"
    types, path = node_tool("json2ts", schema), schema.with_suffix(".d.ts")
    if os.environ.get("UPDATE_SCHEMAS"):
        path.write_text(types)
    assert path.read_text() == types, __doc__
    assert not re.findall(r"export \w+ (\w+\d) ", types), "a type was generated twice"


def test_a_client_compiles_and_wrong_commands_do_not():
    client = ROOT / "tests" / "host" / "client.ts"
    assert not node_tool("tsc", "--strict", "--noEmit", "--target", "es2022", client)
