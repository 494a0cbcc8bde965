"""Starting one of the tracker's own modules as a process, with pipes to it."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_IDLE_ON_WINDOWS = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)


def start(module: str, niceness: int = 0) -> "subprocess.Popen[bytes]":
    """With a `niceness`, of up to 19, it gets only the time that other processes leave."""
    process = subprocess.Popen(
        [sys.executable, "-m", module],
        cwd=Path(__file__).parents[1],  # So that it is this very package.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=_IDLE_ON_WINDOWS if niceness else 0,
    )
    if niceness and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process
