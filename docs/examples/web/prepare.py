"""Gather what the page needs into `vendor`, so that any static server can serve it.

npm install pyodide
python docs/examples/web/prepare.py node_modules/pyodide
python -m http.server --bind 127.0.0.1 --directory docs/examples/web
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def prepare(pyodide, vendor):
    shutil.copytree(pyodide, vendor / "pyodide", dirs_exist_ok=True)
    shutil.copy(HERE.parent / "vale.txt", vendor)
    for old in vendor.glob("*.whl"):
        old.unlink()
    project = HERE.parents[2]
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "-w", vendor, project], check=True)
    wheels = sorted(wheel.name for wheel in vendor.glob("*.whl"))
    (vendor / "wheels.json").write_text(json.dumps(wheels))


if __name__ == "__main__":
    prepare(Path(sys.argv[1]), HERE / "vendor")
