"""Starting one of the tracker's own modules as a process, with pipes to it."""

import subprocess
import sys
from pathlib import Path

_LOWEST_PRIORITY = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # Only Windows has it.


def start(module: str, in_the_background: bool = False) -> "subprocess.Popen[bytes]":
    """Elsewhere than on Windows, one that is `in_the_background` lowers its own priority."""
    return subprocess.Popen(
        [sys.executable, "-m", module],
        cwd=Path(__file__).parents[1],  # So that it is this very package.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=_LOWEST_PRIORITY if in_the_background else 0,
    )
