"""Reading what has neither an attack nor a save: a check, a parry, turning invisible, a ward."""

from tracker.engine.facade import Modifier, Until
from tracker.games.fifth_edition.reading import phrases, sequels
from tracker.games.fifth_edition.reading.abilities import ROUNDS_IN, Ability, PlannedCondition
from tracker.games.fifth_edition.reading.phrases import END, THE_MONSTER, Unread

_INVISIBLE = (
    rf"{THE_MONSTER} magically (?:turns|become) invisible until (?:it|she|he) attacks"
    r"(?P<or_else>[\w ,]*?), or until \w+ concentration (?:ends|is broken)"
    rf"(?P<hour>, up to 1 hour)? \(as if concentrating on a spell\){END}"
    rf"(?:While invisible, \w+ leaves no physical evidence [^.]+{END})?(?:Any "
    rf"equipment [^.]+{END})?"
)


def read(ability: Ability, words: str) -> Ability | None:
    text = Unread(words)
    if found := text.take(rf"{THE_MONSTER} makes an? \w+ \(([A-Z]\w+)\) check{END}"):
        made = ability._replace(check=found[1].casefold())
    elif found := text.take(
        rf"{THE_MONSTER} adds ([0-9]{{1,2}}) to its AC against (?:one melee attack "
        r"that would hit it"
        rf"|that attack, possibly causing it to miss){END}(?:To do so, [^.]+{END})?"
    ):
        made = ability._replace(parry=int(found[1]))
    elif found := text.take(_INVISIBLE):
        ends: tuple[Until, ...] = (
            ("attack", "spell") if "spell" in found["or_else"] else ("attack",)
        )
        unseen = PlannedCondition("invisible", ends_at=ends)
        rounds = ROUNDS_IN["hour" if found["hour"] else "day"]  # A day stands for no end.
        made = ability._replace(on_itself=(unseen,), concentration=rounds)
    elif found := text.take(
        rf"{THE_MONSTER} creates [\w ,]+ around itself or another creature [^.]+(?:ft\. of it)?\. "
        r"The target gains a \+([0-9]) bonus to AC"
    ):
        warded = PlannedCondition(
            "warded", modifiers=(Modifier("warded", int(found[1]), "defence"),)
        )
        made = ability._replace(inflicted=(phrases.lasting(warded, text),), helps=True)
        text.take(END)
    elif text.take(r"[^.]+\. Creatures within [0-9]+ feet of [^.]+, can't regain hit points"):
        made = ability._replace(
            inflicted=(phrases.lasting(PlannedCondition(sequels.NO_HEALING), text),)
        )
        text.take(END)
    else:
        return None
    return made._replace(unread=text.left)
