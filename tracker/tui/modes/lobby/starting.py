"""Beginning an encounter, a campaign or a demo, from the list of encounters."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker import games
from tracker.errors import Refused
from tracker.session import demos
from tracker.session.session import Session
from tracker.storage import places
from tracker.storage.saves_folder import campaigns
from tracker.tui.mode import Mode
from tracker.tui.modes.prompt import Choice, Prompt, picker
from tracker.tui.state import ScreenState


def demo(state: ScreenState, back: Mode) -> None:
    def open_demo(rules: str) -> None:
        state.take_up(demos.saved(demos.demo(state.session.environment, rules)), guiding=True)

    _pick_game(state, back, "demo", open_demo, games.DEFAULT)


def new_campaign(state: ScreenState, back: Mode) -> None:
    def accept(name: str, _: Choice | None) -> None:
        new_encounter(state, back, campaigns.folder_named(state.session.environment.saves, name))

    hint = "such as: The fen road; then you pick its game"
    state.mode = Prompt(state, "the campaign's name", accept, hint=hint, back=back)


def new_encounter(state: ScreenState, back: Mode, folder: Path, usual: str | None = None) -> None:
    environment = state.session.environment

    def ask_for_name(rules: str) -> None:
        environment.packs.game(rules)  # A broken pack is refused before a name is typed.

        def accept(name: str, _: Choice | None) -> None:
            path = places.new_save(folder, name)
            state.take_up(Session.new(environment, places.title_of(name), rules).save_as(path))

        label = "its name" if folder == environment.saves else f"its name, in {folder.name}"
        state.mode = Prompt(state, label, accept, hint="such as: Ambush at the docks", back=back)

    _pick_game(state, back, "game", ask_for_name, usual or games.DEFAULT)


def _pick_game(
    state: ScreenState, back: Mode, label: str, then: Callable[[str], None], first: str
) -> None:
    packs, choices = state.session.environment.packs, []
    for name in sorted(packs.names(), key=lambda name: name != first):
        title = "broken: see `tracker check`"
        with suppress(Refused):
            title = packs.game(name).pack.title
        choices.append(Choice(name, title))
    state.mode = picker(state, label, choices, lambda choice: then(choice.label), back=back)
