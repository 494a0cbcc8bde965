"""Opening a screen, and leaving it."""

import gc
import sys
from pathlib import Path

from textual.theme import Theme

from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.session.session import Session
from tracker.storage.settings import Settings
from tracker.text import printable
from tracker.tui import terminal_input, themes
from tracker.tui.app import TrackerApp
from tracker.tui.gm_screen import GmScreen
from tracker.tui.widgets.stage import Stage

# Seconds. After each call to the system, the thread that saves waits this long for its turn.
_THREAD_SWITCH = 0.00005
_OBJECTS_BETWEEN_COLLECTIONS = 5_000  # More than a key makes. Python's own 700 would slow each.


def _run(stage: Stage, own_themes: list[Theme]) -> int:
    terminal_input.install()
    app = TrackerApp(stage, own_themes)
    gc.freeze()  # A full collection over all that was imported would be felt at a key.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    sys.setswitchinterval(_THREAD_SWITCH)
    app.run()
    if stage.failure:
        raise stage.failure
    return app.return_code or 0


def play(environment: Environment, settings: Settings, session: Session | None, demo: bool) -> int:
    own_themes, mistakes = themes.own(settings)
    settings.mistakes.extend(f"settings: {each}" for each in mistakes)
    screen = GmScreen(environment, session, settings, guiding=demo)
    try:
        code = _run(screen, own_themes)
        screen.state.session.log_odds(count=True)
    finally:
        screen.state.session.close()
    if (store := screen.state.session.store) and store.problem:
        raise Refused(f"{store.path}: the latest actions were not saved: {store.problem}")
    if store:
        print(printable(f"Saved as {store.path}. `tracker` lists it, and Enter resumes."))
    return code


def watch(environment: Environment, settings: Settings, path: Path) -> int:
    from tracker.tui.watch import Watch

    own_themes, _ = themes.own(settings)
    return _run(Watch(environment, path, settings.theme), own_themes)
