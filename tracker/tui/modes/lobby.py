"""The list of saved encounters, from which one is resumed, begun, or looked after."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker import games
from tracker.errors import Refused
from tracker.session import demos, shelf
from tracker.session.session import Session
from tracker.session.shelf import Shelved
from tracker.storage import places
from tracker.storage.saves.store import Restorable, Store
from tracker.storage.saves_folder import campaigns, listing
from tracker.storage.saves_folder.listing import Listed
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import Editor, FooterKeys, Mode, Place, does_nothing, moved
from tracker.tui.modes.help import open_help_from
from tracker.tui.modes.prompt import Accept, Choice, ListPrompt, Prompt, filtered, picker
from tracker.tui.panes import encounters
from tracker.tui.state import ScreenState

# The rows that follow the saves, by the key that each stands for.
_WAYS_TO_BEGIN = {
    "d": ("Try a demo fight…", "a ready-made one, in any of the games"),
    "n": ("New encounter…", "an empty one"),
    "N": ("New campaign…", "a folder for the fights of one party"),
}


class Lobby(Mode):
    place = Place.PAGE

    def __init__(self, state: ScreenState, came_from: Path | None = None) -> None:
        self.state, self._environment = state, state.session.environment
        self._came_from = came_from  # The fight that Esc goes back to.
        self._shows_put_away = False
        self._words = ""  # That are searched for.
        self._done: list[Shelved] = []
        self._restorable: Path | None = None  # The damaged save that was just refused.
        self._read_the_list(came_from)

    def _read_the_list(self, point_at: Path | None = None) -> None:
        self._all = listing.saves(self._environment.home, self._environment.saves)
        self._narrow(point_at)

    def _narrow(self, point_at: Path | None = None) -> None:
        """The cursor goes to `point_at`, or else to the one that was changed last."""
        fitting = list(filter(self._fits, self._all))
        self._saves = encounters.in_order(fitting)
        is_whole = not (self._words or self._shows_put_away)
        self._others = list(_WAYS_TO_BEGIN.values()) if is_whole else []
        real = Path(os.path.realpath(point_at)) if point_at else None
        pointed = [save for save in fitting if save.path == real] or fitting
        self._cursor = self._saves.index(pointed[0]) if pointed else 0

    def _fits(self, save: Listed) -> bool:
        campaign = campaigns.folder_of(self._environment.saves, save.path) if self._words else None
        text = f"{save.title} {campaign.name if campaign else ''} {save.stage} {save.rules}"
        holds = (word in f"{text} {save.party}".casefold() for word in self._words.split())
        return save.is_put_away == self._shows_put_away and all(holds)

    # Keys

    def key(self, key: str) -> None:
        restorable, self._restorable = self._restorable, None
        keys: dict[str, Callable[[], None]] = {
            "enter": self._open,
            "n": self._begin,
            "N": self._new_campaign,
            "d": lambda: self._pick_game("demo", self._open_demo, games.DEFAULT),
            "/": self._search,
            "r": (lambda: self._restore(restorable)) if restorable else self._rename,
            "c": self._copy,
            "m": self._move,
            "x": lambda: self._note(shelf.put_away(self._environment, self._chosen())),
            "p": self._switch_to_the_put_away,
            "u": self._undo,
            "escape": self._go_back,
            "?": lambda: open_help_from(self.state, self, "In the list of encounters"),
            "q": self.state.quit,
        }
        count = len(self._saves) + len(self._others)
        if key in keys:
            keys[key]()
        elif (cursor := moved(key, self._cursor, count, page=10)) is None:
            raise does_nothing(key, "here: Enter opens, n starts an encounter")
        else:
            self._cursor = cursor

    @property
    def _under_cursor(self) -> Listed | None:
        return self._saves[self._cursor] if self._cursor < len(self._saves) else None

    def _chosen(self) -> Listed:
        if self._under_cursor is None:
            raise Refused("go to an encounter first")
        return self._under_cursor

    def _open(self) -> None:
        if self._under_cursor or not self._others:
            self._resume(self._chosen().path)
        else:
            self.key(list(_WAYS_TO_BEGIN)[self._cursor - len(self._saves)])

    def _resume(self, path: Path) -> None:
        try:
            self.state.take_up(Session.open(self._environment, path))
        except Restorable as why:
            self._restorable = path
            raise Refused(f"{why} – or press r to do that now") from None

    def _restore(self, path: Path) -> None:
        aside = Store(path).restore()
        self._resume(path)
        said = f"This is the last good copy. The damaged file is kept as {aside.name}."
        self.state.say(said, "warn")

    def _go_back(self) -> None:
        if self._words or self._shows_put_away:
            self._words, self._shows_put_away = "", False
            self._narrow(self._under_cursor and self._under_cursor.path)
        elif self._came_from:
            self._resume(self._came_from)
        else:
            self.state.quit()

    def _search(self) -> None:
        def hint(text: str) -> str:
            if text.casefold() != self._words:  # The list follows each letter.
                self._words = text.casefold()
                self._narrow()
            return "a title, a campaign, a game or a character"

        self.state.mode = Prompt(self.state, "search", lambda text: None, hint=hint, back=self)

    def _switch_to_the_put_away(self) -> None:
        if not (self._shows_put_away or any(save.is_put_away for save in self._all)):
            raise Refused("nothing is put away: x does that")
        self._shows_put_away = not self._shows_put_away
        self._narrow()

    def _ask(self, label: str, then: Accept, hint: str = "", usual: str = "") -> None:
        editor = Editor(usual, replace=True)
        self.state.mode = Prompt(self.state, label, then, hint=hint, editor=editor, back=self)

    # Beginning one

    def _pick_game(self, label: str, then: Callable[[str], None], first: str) -> None:
        packs, choices = self._environment.packs, []
        for name in sorted(packs.names(), key=lambda name: name != first):
            title = "broken: see `tracker check`"
            with suppress(Refused):
                title = packs.game(name).pack.title
            choices.append(Choice(name, title))
        self.state.mode = picker(self.state, label, choices, lambda x: then(x.label), back=self)

    def _open_demo(self, rules: str) -> None:
        self.state.take_up(demos.saved(demos.demo(self._environment, rules)), guiding=True)

    def _begin(self) -> None:
        """In the campaign that the cursor is in."""
        save, saves = self._under_cursor, self._environment.saves
        campaign = campaigns.folder_of(saves, save.path) if save else None
        usual = save.rules if save and campaign else None
        self._pick_game("game", partial(self._name_it, campaign or saves), usual or games.DEFAULT)

    def _new_campaign(self) -> None:
        def begin(name: str) -> None:
            folder = campaigns.folder_named(self._environment.saves, name)
            self._pick_game("game", partial(self._name_it, folder), games.DEFAULT)

        self._ask("the campaign's name", begin, "such as: The fen road; then you pick its game")

    def _name_it(self, folder: Path, rules: str) -> None:
        environment = self._environment
        environment.packs.game(rules)  # A broken pack is refused before a name is typed.

        def begin(name: str) -> None:
            path, title = places.new_save(folder, name), places.title_of(name)
            self.state.take_up(Session.new(environment, title, rules).save_as(path))

        label = "its name" if folder == environment.saves else f"its name, in {folder.name}"
        self._ask(label, begin, "such as: Ambush at the docks")

    # Looking after a save

    def _rename(self) -> None:
        rename = partial(shelf.rename, self._environment, save := self._chosen())
        self._ask("rename to", lambda name: self._note(rename(name)), usual=save.title)

    def _copy(self) -> None:
        copy = partial(shelf.copy, self._environment, save := self._chosen())
        self._ask("its copy", lambda name: self._note(copy(name)), usual=f"{save.title} again")

    def _move(self) -> None:
        save, saves = self._chosen(), self._environment.saves
        known = [Choice(folder.name, "", folder) for folder in campaigns.folders(saves)]
        fitting = filtered([*known, Choice("No campaign", "", saves)])

        def choices(text: str) -> list[Choice]:
            return [*fitting(text), *([Choice(text, "a new campaign")] if text.strip() else [])]

        def accept(text: str, choice: Choice | None) -> None:
            folder = (choice and choice.value) or campaigns.folder_named(saves, text)
            self._note(shelf.move_to(self._environment, save, folder))

        self.state.mode = ListPrompt(self.state, "move to", choices, accept, back=self)

    def _note(self, done: Shelved) -> None:
        self._done.append(done)
        self._after_a_change(done.path, f"{done.said} u takes that back.")

    def _undo(self) -> None:
        if not self._done:
            raise Refused("there is nothing to take back")
        done = self._done.pop()
        self._after_a_change(done.take_back(), f"Taken back: {done.said}")

    def _after_a_change(self, path: Path, said: str) -> None:
        if self._came_from and not os.path.exists(self._came_from):
            self._came_from = path
        cursor = self._cursor
        self._read_the_list(path)
        with suppress(OSError):
            if not (self._under_cursor and self._under_cursor.path.samefile(path)):
                self._cursor = min(cursor, max(len(self._saves) - 1, 0))
        self.state.say(said)

    # What it shows

    def _click(self, place: int) -> None:
        if place == self._cursor:
            self.key("enter")
        self._cursor = place

    def pane(self, view: Viewport) -> Pane:
        title = "Put away" if self._shows_put_away else "Encounters"
        title += f" with “{self._words}”" if self._words else ""
        saves, others, folder = self._saves, self._others, self._environment.saves
        return encounters.pane(title, saves, others, folder, self._cursor, view, self._click)

    def notice(self, width: int) -> list[Row]:
        if not self._all:
            return [cells.text(" No encounters yet. Press Enter to try one.", "dim")]
        save = self._under_cursor
        return [cells.text(f" {save.path.name}" if save else "", "dim")]

    def footer(self) -> FooterKeys:
        keys = [("Enter", "open"), ("n", "new"), ("N", "campaign"), ("d", "demo")]
        if self._shows_put_away:
            keys = [("Enter", "open"), ("x", "bring back")]
        elif self._all:
            keys = [*keys[:2], ("/", "search"), ("r", "rename"), ("c", "copy"), ("x", "put away")]
            keys += [("m", "move"), ("p", "those put away")]
        can_go_back = self._came_from or self._words or self._shows_put_away
        return [*keys, ("?", "help"), ("Esc", "back") if can_go_back else ("q", "quit")]
