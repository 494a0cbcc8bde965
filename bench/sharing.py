"""`python -m bench.sharing`: a fight with 20 pages open, in turn with the same fight unshared."""

import re
import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench import fights
from bench.pages import Pages
from bench.terminal import Terminal
from bench.timing import TRACKER, install, press, ready

PAGES, ROUNDS = 20, 100
_ONTO_THE_MAP = ("apart 30", "zone smoke at=15,0 radius=20")
_URL = re.compile(r"http://127\.0\.0\.1:[0-9]+/[\w-]+/")


def _share(app: Terminal) -> str:
    app.send(":share host=127.0.0.1 port=0\r")
    found = _URL.search(app.until("http://"))
    assert found
    app.send("q")
    return found[0]


def _measure(alone: Terminal, shared: Terminal, pages: Pages) -> dict[str, list[float]]:
    samples: dict[str, list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        for name, before, key in (
            ("next turn", "", "n"),
            ("select", "", "j"),
            ("damage", "d7", "\r"),
        ):
            for app in (alone, shared) if before else ():
                press(app, before)
            samples[f"{name}, alone"].append(press(alone, key))
            start = time.perf_counter()
            samples[f"{name}, shared"].append(press(shared, key))
            if name != "select":
                samples["pages"].append((pages.when_all_heard() - start) * 1000)
    return samples


def main() -> None:
    install()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = {"TRACKER_HOME": str(folder / "home"), "TRACKER_SAVES": str(folder / "saves")}
        save = fights.make(folder, "fight", 30, 1_000)
        twin = shutil.copy(save, save.with_stem("twin"))
        with (
            Terminal([TRACKER, str(save)], env) as alone,
            Terminal([TRACKER, str(twin)], env) as shared,
        ):
            ready(alone, b"Initiative")
            ready(shared, b"Initiative")
            for app in (alone, shared):
                for line in _ONTO_THE_MAP:
                    press(app, f":{line}\r")
            pages = Pages(_share(shared), PAGES)
            try:
                shared.until(f"{PAGES} watching")
                samples = _measure(alone, shared, pages)
            finally:
                pages.close()
    arrivals = samples.pop("pages")
    for label, times in samples.items():
        print(f"{label}: {median(times):.1f} ms")
    print(
        f"From the key to the last of {PAGES} pages: {median(arrivals):.0f} ms, "
        f"and at worst {max(arrivals):.0f} ms in {len(arrivals)}"
    )


if __name__ == "__main__":
    main()
