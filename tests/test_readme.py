"""The README's lines for a POSIX shell."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

README = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
LINES = [line for line in README.split("\n") if line.startswith("python3 ")]

# It runs `-c` as that version would, and fails at anything else.
PYTHON = """#!{python}
import sys
sys.version_info = {version}
if sys.argv[1] == "-c":
    exec(sys.argv[2])
sys.exit("cannot make a venv")
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("which", [0, 1], ids=["install", "test"])
@pytest.mark.parametrize(
    ("version", "said"),
    [((3, 10, 14), "This needs Python 3.11 or later"), ((3, 11, 0), "cannot make a venv")],
)
def test_a_line_stops_at_its_first_failure(tmp_path, which, version, said):
    python = tmp_path / "python3"
    python.write_text(PYTHON.format(python=sys.executable, version=version))
    python.chmod(0o755)
    line = ["/bin/sh", "-c", LINES[which]]
    done = subprocess.run(
        line, cwd=tmp_path, env={"PATH": tmp_path}, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, f"{said}\n")
