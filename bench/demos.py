"""`python -m bench.demos TRACKER`: see that an installed tracker plays each game's demo."""

import os
import sys
import tempfile

from bench.terminal import Terminal
from tracker import games


def main(tracker: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        env = {"TRACKER_HOME": f"{folder}/home", "TRACKER_SAVES": f"{folder}/saves"}
        for name in games.names():
            with Terminal([tracker, "demo", name], env) as terminal:
                terminal.until("Press r")
                terminal.send("nq")
                if terminal.wait():
                    raise SystemExit(f"the demo of {name} failed:\n{terminal.text()}")
    print(f"{len(games.names())} demos start")


if __name__ == "__main__":
    main(sys.argv[1])
