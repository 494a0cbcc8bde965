"""The command line's entry point: run one command, and turn its errors into an exit status."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence

from tracker.cli.arguments import parse_arguments
from tracker.errors import Refused
from tracker.text import printable


def _stop_printing() -> None:
    """Discard unwritten output. Otherwise Python tries to flush it on exit, and complains."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        args = parse_arguments(list(sys.argv[1:] if argv is None else argv))
        gc.disable()  # Imports make many objects and no garbage, so collecting only slows them.
        atexit.register(gc.freeze)  # Or Python would search all of memory for garbage as it exits.
        from tracker.cli.dispatch import run  # So that --help and --version are quick.

        return run(args)
    except Refused as why:
        print(f"tracker: {printable(str(why))}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        _stop_printing()
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            _stop_printing()
            print("tracker: cannot write the output: no space left on device", file=sys.stderr)
            return 2
        from tracker.storage.reports import report

        print(f"tracker: {printable(report(error))}", file=sys.stderr)
        return 1
    finally:
        gc.enable()
