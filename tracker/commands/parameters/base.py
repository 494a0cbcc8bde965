"""What every parameter has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import Factory, field, frozen

from tracker.commands.scope import Scope
from tracker.commands.selection import Selection
from tracker.commands.words import Word, joined, quote
from tracker.engine.game.bestiary import Article
from tracker.model.encounter import Combatant


class Suggestion(NamedTuple):
    """A row in the list above a prompt. Picking it is the same as having typed `text`."""

    label: str
    note: str
    text: str
    article: Callable[[], Article] | None = None  # To be read while it is chosen.


@frozen(eq=False, repr=False)
class Parameter:
    """One thing that a command takes. Declared with the command, it lasts as long as the program.

    Words become an argument (`read`), which is plain data that a request can hold and the log can
    keep. Each time the request runs, the argument becomes the handler's value (`resolve`).
    As it stands, this class takes any text.
    """

    name: str  # Of the handler's own parameter.
    label: str = field(default="", kw_only=True)  # In the usage. By default the name in capitals.
    key: str = field(default="", kw_only=True)  # If it has one, it is written `key=value`.
    optional: bool = field(default=False, kw_only=True)
    listed: bool = field(default=True, kw_only=True)  # Whether the usage has it.
    hint: str = field(default="", kw_only=True)
    # On the screen: whom it stands for, and whether it is asked for although it is optional.
    selection: Selection | None = field(default=None, kw_only=True)
    asked: bool = field(default=False, kw_only=True)
    # The command line's `--switch` for it, with the value that this stands for.
    switches: Mapping[str, str] = field(default=Factory(dict), kw_only=True)

    @property
    def required(self) -> bool:
        return not (self.optional or self.key)

    def usage(self) -> str:
        text = self.label or self.name.upper()
        if self.key:
            text = f"{self.key}={text}"
        return text if self.required else f"[{text}]"

    # Finding its words

    def regroup(self, words: list[Word], scope: Scope) -> list[Word]:
        """All the words of a line, before they are shared out."""
        return words

    def runs_on_to(self, word: Word, scope: Scope) -> bool:
        """Whether this word, just after its `key=value`, is a part of that value."""
        return False

    def count_words(self, words: Sequence[Word], later: Sequence["Parameter"], scope: Scope) -> int:
        """How many of the words are its own, given the parameters that follow it."""
        return later[0].first_word(words) if later else len(words)

    def first_word(self, words: Sequence[Word]) -> int:
        """Where it begins, after a parameter that takes any number of words."""
        return len(words) - 1 if self.required else len(words)

    # From words to the handler, and back

    def read(self, words: Sequence[Word], scope: Scope) -> Any:
        return joined(words)

    def read_selection(self, chosen: Sequence[Combatant]) -> Any:
        return [who.id for who in chosen]

    def resolve(self, argument: Any, scope: Scope) -> Any:
        return argument

    def spell(self, argument: Any, scope: Scope) -> str:
        """Words that `read` would take back."""
        return quote(str(argument))

    # Help while it is typed

    def options(self, scope: Scope) -> list[str]:
        return []

    def complete(self, text: str, scope: Scope) -> list[str]:
        return beginning_with(text, self.options(scope))

    def completions_as_suggestions(self, text: str, scope: Scope) -> list[Suggestion]:
        return [Suggestion(each, "", quote(each)) for each in self.complete(text.strip(), scope)]

    def suggest(self, text: str, scope: Scope) -> list[Suggestion] | None:
        """A list to pick from, given all that has been typed at its prompt. None if it has none."""
        return None

    def hint_for(self, text: str, scope: Scope) -> str:
        return self.hint

    def warnings(self, scope: Scope) -> list[str]:
        """To be said when its prompt opens."""
        return []


class Trailing(Parameter):
    """One word among the last of a line, known by its look."""

    def fits(self, word: Word) -> bool:
        raise NotImplementedError


def beginning_with(text: str, candidates: Iterable[str]) -> list[str]:
    return [each for each in candidates if each.casefold().startswith(text.casefold())]
