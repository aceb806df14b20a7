"""Pack hexjourney and its installed dependencies into `vendor`, for any static server to serve.

python docs/examples/web/prepare.py
python -m http.server --bind 127.0.0.1 --directory docs/examples/web
"""

import argparse
import json
import shutil
import zipfile
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
DEPENDENCIES = (
    "attrs",
    "beautifulsoup4",
    "cattrs",
    "immutabledict",
    "markdown-it-py",
    "mdurl",
    "soupsieve",
    "typing-extensions",
)


def files():
    """Each file with its name in the archive. Compiled speed-ups cannot run in a browser."""
    for path in sorted((PROJECT / "src").rglob("*.py")):
        yield path, path.relative_to(PROJECT / "src")
    yield PROJECT / "LICENSE", "hexjourney/LICENSE"
    for name in DEPENDENCIES:
        for path in metadata.files(name):
            if path.suffix == ".py" or path.name.startswith(("METADATA", "LICENSE")):
                yield path.locate(), path


def prepare(vendor, pyodide=None):
    vendor.mkdir(exist_ok=True)
    with zipfile.ZipFile(
        vendor / "library.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for path, name in files():
            archive.write(path, name)
    if pyodide:
        shutil.copytree(pyodide, vendor / "pyodide", dirs_exist_ok=True)
    else:
        shutil.rmtree(vendor / "pyodide", ignore_errors=True)
    (vendor / "setup.json").write_text(json.dumps({"pyodide": "pyodide/" if pyodide else CDN}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pyodide", nargs="?", help="a copy of Pyodide, to use in place of its CDN")
    prepare(HERE / "vendor", parser.parse_args().pyodide)
