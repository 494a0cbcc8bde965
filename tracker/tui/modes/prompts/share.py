"""`share`: the page's address and seats, and the prompt for initiative while it is shared."""

from itertools import zip_longest

from tracker.commands import parser
from tracker.commands.registry import command_named
from tracker.engine.play.play import play_of
from tracker.engine.turns.turns import need_someone
from tracker.errors import Refused
from tracker.storage import places
from tracker.text import counted
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import Awaited, FooterKeys, Place, does_nothing
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import ClosingMode, on_key
from tracker.tui.modes.prompt import Prompt
from tracker.tui.modes.prompts import command_prompt
from tracker.tui.state import ScreenState

_LEAST_TEXT_WIDTH = 30
_SEAT_KEYS = "123456789"
_TO_BE_ROLLED = ("-", "?")


@on_key("share")
def share(state: ScreenState, switch: str = "on", host: str = "", port: int | None = None) -> None:
    if switch == "off":
        if state.sharing is None:
            raise Refused("the fight is not shared")
        state.stop_sharing()
        state.say("The fight is no longer shared.")
        return
    if state.sharing is None or switch == "new" or host or port is not None:
        _start(state, host, port, afresh=switch == "new")
    if state.sharing and switch == "here":
        state.sharing.in_play.move_to(state.session)
        state.say("The phones show this fight.")
    before = state.mode.back if isinstance(state.mode, SharePage) else state.mode
    state.mode = SharePage(state, back=before if before.resolution() else None)


def _start(state: ScreenState, host: str, port: int | None, afresh: bool) -> None:
    """What is not given stays as it is, or else comes from the settings."""
    from tracker.session.fight_in_play import FightInPlay  # Most evenings share nothing.
    from tracker.tui.sharing import Sharing
    from tracker.web import address

    old, settings = state.sharing, state.settings
    usual_host = old.link.address.host if old else address.if_at_hand(settings.share_host)
    usual_port = old.link.address.port if old else settings.share_port
    where = address.chosen(host or usual_host, usual_port if port is None else port, secret="")
    secret = address.secret_in(state.session.environment.home / places.SHARE_SECRET, afresh)
    state.stop_sharing()
    in_play = old.in_play if old else FightInPlay(state.session)
    state.sharing = Sharing(where._replace(secret=secret), state.wake, in_play)
    given = {"share_host": bool(host), "share_port": port is not None}
    state.sharing.to_remember = [setting for setting, is_given in given.items() if is_given]
    if not (old or host) and settings.share_host not in ("", usual_host):
        moved = f"This machine is not at {settings.share_host} now, so the address is new."
        state.say(moved, "warn")


class SharePage(ClosingMode):
    place = Place.PAGE

    def key(self, key: str) -> None:
        sharing = self.state.sharing
        if key in ("escape", "enter", "q") or sharing is None:
            self.close()
        elif key == "x":
            self.close()
            share(self.state, "off")
        elif key == "N":
            share(self.state, "new")
        elif key == "h" and self._shows_another_fight:
            share(self.state, "here")
        elif key == "a":
            self._try_another_address(sharing.link.address.host)
        elif key in _SEAT_KEYS[: len(seats := sharing.link.status.seats)]:
            sharing.link.free(seats[int(key) - 1])
        else:
            raise does_nothing(key, "on this page: Esc closes it")

    @property
    def _shows_another_fight(self) -> bool:
        sharing = self.state.sharing
        return sharing is not None and not sharing.in_play.is_open_in(self.state.session)

    def _try_another_address(self, host: str) -> None:
        from tracker.web.address import own_addresses

        hosts = own_addresses()
        if hosts == [host]:
            raise Refused("this machine is on no other network")
        share(self.state, host=hosts[(hosts.index(host) + 1) % len(hosts) if host in hosts else 0])

    def pane(self, view: Viewport) -> Pane:
        from tracker.web import qr

        sharing = self.state.sharing
        if sharing is None or not sharing.link.url:
            return Pane("The players' page", [cells.text("Starting…", "dim")])
        code = qr.lines(sharing.link.url)
        code_width = len(code[0])
        words = self._words(max(view.width - code_width - 3, _LEAST_TEXT_WIDTH))
        rows = [
            ((line.ljust(code_width), "paper" if line else ""), ("   ", ""), *beside)
            for line, beside in zip_longest(code, words, fillvalue="")
        ]
        address = cells.wrapped(sharing.link.url, view.width, "bold")
        return cells.scrolled("The players' page", [*address, *rows], view)

    def _words(self, width: int) -> list[Row]:
        assert self.state.sharing
        link = self.state.sharing.link
        advice = "Phones on this network scan the code. Whoever has the address can watch."
        advice += " It is not encrypted."
        if link.address.host.startswith("127."):
            advice = "Only this machine can open it. Join a network, and press a."
        rows = [(), *cells.wrapped(advice, width, "dim"), ()]
        if self._shows_another_fight:
            elsewhere = "The phones show the fight in play. Press h to show this one."
            rows += [*cells.wrapped(elsewhere, width, "warn"), ()]
        rows.append(cells.text(f"{counted(link.status.watching, 'page')} open", "title"))
        for key, name in zip_longest(_SEAT_KEYS[: len(link.status.seats)], link.status.seats):
            rows.append(((f"{key or ' '} ", "key"), (cells.cut(name, width - 2), "")))
        return rows

    def footer(self) -> FooterKeys:
        keys = [("h", "show this fight")] if self._shows_another_fight else []
        keys += [("1-9", "free a seat")] if self.state.sharing else []
        keys += [("N", "new address"), ("a", "other network"), ("x", "stop")]
        return [*keys, ("Esc", "close")]


@on_key("initiative")
def ask_for_initiative(state: ScreenState) -> None:
    if state.sharing:
        need_someone(state.session.encounter)
        state.mode = InitiativePrompt(state)
    else:
        command_prompt.begin(state, command_named("initiative"))


class InitiativePrompt(Prompt):
    """A result that the GM does not type, or types as `-`, is the one that its phone has sent."""

    def __init__(self, state: ScreenState) -> None:
        self._command = command_named("initiative")
        super().__init__(state, "initiative", self._take, hint=self._hint)

    def awaited(self) -> Awaited:
        return Awaited(self)

    def _with_offers(self, text: str) -> str:
        scope, offers = self.state.scope, self.state.offers()
        rollers = play_of(scope.game).initiative.rollers(scope.encounter.creatures)
        sent = [offers.get(roller.name, "-") for roller in rollers]
        while sent and sent[-1] == "-":
            sent.pop()
        pairs = zip_longest(text.replace(",", " ").split(), sent, fillvalue="-")
        return " ".join(offer if typed in _TO_BE_ROLLED else typed for typed, offer in pairs)

    def _hint(self, text: str) -> str:
        return self._command.parameters[0].hint_for(self._with_offers(text), self.state.scope)

    def _take(self, text: str) -> None:
        state = self.state
        submit(state, parser.read_arguments(self._command, self._with_offers(text), state.scope))
