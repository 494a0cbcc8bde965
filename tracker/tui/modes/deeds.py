"""Doing what a stat block offers, and looking things up."""

from collections.abc import Callable
from functools import partial

from tracker.commands import actions
from tracker.commands.parameters.base import Selection
from tracker.engine.deeds import MORE, Article, Deed
from tracker.errors import Refused
from tracker.model import counters
from tracker.model.encounter import Combatant
from tracker.model.request import Draft
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Choice, Prompt, picker
from tracker.tui.modes.submitting import submit
from tracker.tui.panes.deeds import counter_of
from tracker.tui.state import ScreenState
from tracker.views import articles


def of_the_actor(state: ScreenState) -> list[Deed]:
    return state.session.game.deeds(state.session.encounter, state.actor())


def usual(state: ScreenState) -> Deed | None:
    return state.session.game.usual_deed(state.actor(), len(state.marked), state.reacting)


def targets_for(state: ScreenState, deed: Deed) -> list[Combatant]:
    """A deed of someone else's, such as a legendary action, goes for the actor if that is a foe."""
    if deed.aim == "nobody":
        return []
    doer, actor = state.session.encounter.by_id[deed.who], state.actor()
    pointed_at = [who for who in state.chosen(Selection.POINTED_AT) if who.id != doer.id]
    if deed.aim == "friend":
        return state.marked or [who for who in pointed_at if who.allied(doer)] or [doer]
    if not pointed_at and not actor.allied(doer):
        return [actor]
    return pointed_at or actions.likely_targets(state.scope, doer)[:1]


def begin(state: ScreenState, deed: Deed) -> None:
    chosen, doer = actions.needed(state.scope, deed.action), state.session.encounter.by_id[deed.who]
    draft = Draft(values=dict(deed.values))
    submit(state, actions.request_for(chosen, doer, targets_for(state, deed), draft))


def begin_by_key(state: ScreenState, key: str) -> None:
    deed = next((each for each in of_the_actor(state) if each.key == key), None)
    if deed is None:
        raise Refused(f"{state.actor().name}'s sheet has nothing under {key}")
    begin(state, deed)


def _choice(
    article: Article, label: str, note: str, value: Callable[[], None] | None = None
) -> Choice:
    return Choice(label, note, value, article=lambda: article)


class DeedList(Prompt):
    """All that can be done, each with its text. A deed's own key picks it.

    `cast_any` asks for any spell, as a player's character may cast what is not on its sheet.
    """

    def __init__(self, state: ScreenState, cast_any: Callable[[], None] | None = None) -> None:
        deeds = [deed for deed in of_the_actor(state) if deed.action]
        listed = [self._row(state, deed) for deed in deeds]
        self._keys: dict[str, Callable[[], None]] = {
            deed.key.removeprefix(MORE): partial(begin, state, deed) for deed in deeds
        }
        if cast_any:
            listed.insert(0, Choice(f"{MORE} Any spell", "by its name", cast_any))
            self._keys[MORE] = cast_any
        self._was_refused = False
        super().__init__(
            state,
            state.actor().name,
            lambda text, choice: (choice or listed[0]).value(),
            hint="a letter or a digit picks one",
            choices=lambda text: listed,
        )

    @staticmethod
    def _row(state: ScreenState, deed: Deed) -> Choice:
        counter = counter_of(state.session.encounter, deed)
        label = f"{deed.key.removeprefix(MORE):1} {deed.article.title}"
        note = [counters.gauge(counter)] if counter else []
        if deed.who != state.actor().id:
            note.append(state.session.encounter.by_id[deed.who].name)
        return _choice(deed.article, label, " ".join(note), partial(begin, state, deed))

    def key(self, key: str) -> None:
        """The letters after a refused one are the rest of a word, and pick nothing."""
        in_a_word, self._was_refused = self._was_refused and key != MORE, False
        if key in self._keys and not in_a_word:
            self.close()
            self._keys[key]()
        elif len(key) == 1:
            self._was_refused = True
            spell = f"{MORE} asks for a spell, " if MORE in self._keys else ""
            raise Refused(f"this list takes no name: {spell}the arrows pick, and Esc goes back")
        else:
            super().key(key)


@on_key("lookup")
def look_up(state: ScreenState) -> None:
    """What is on the screen comes first: the selected's sheet, and the actor's."""
    session, selected = state.session, state.selected
    in_view = [selected, state.actor()] if selected else []
    found = articles.to_look_up(session.encounter, session.game, in_view)
    if not found:
        raise Refused(articles.nothing_in(session.game))
    choices = [_choice(article, article.title, "") for article in found]
    state.mode = picker(state, "look up", choices, lambda choice: None)
