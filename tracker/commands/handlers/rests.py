"""Short and long rests. What they heal is for the game, or its pack's triggers, to say."""

from collections.abc import Sequence

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.base import Suggestion
from tracker.commands.parameters.values import Choice
from tracker.commands.parameters.who import Several
from tracker.commands.scope import Scope
from tracker.engine.effects import counters, rests
from tracker.engine.run.events import Rested
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.text import listed, spelling_key

_REFILLS = {"short": ("turn", "round", "short"), "long": ("turn", "round", "short", "long")}
_GISTS = {"short": "about an hour", "long": "a night"}
_DEAD = ("dead", "killed")


class _Length(Choice):
    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        word, _, who = text.strip().partition(" ")
        return [Suggestion(x, _GISTS[x], f"{x} {who}") for x in self.complete(word, scope)]


@command(
    "rest",
    Section.COMBATANTS,
    "a rest, for the party unless others are named",
    _Length("length", lambda scope: list(_REFILLS), label="short|long", one_word=True),
    Several("who", optional=True, selection=None),
    takes=Takes.ROLLS,
    example="rest short",
)
def rest(context: CommandContext, length: str, who: Sequence[Combatant] = ()) -> None:
    named = list(who) or context.encounter.party
    if not named:
        raise Refused("nobody is on the party's side: say who rests")
    resting = [each for each in named if not _is_dead(each)]
    if not resting:
        raise Refused("the dead do not rest")
    context.say("A {length} rest for {who}.", length=length, who=resting)
    rests.end_what_it_outlasts(context, named, length)
    for each in map(context.now, resting):
        gains = context.play.gains_from_rest(each, length)
        if gains and (back := counters.refill(context, each, _REFILLS[length])):
            context.say_to_gm("{who} has {names} back.", who=each, names=counters.names_of(back))
        context.fire(Rested(each.id, length))
    if length == "long":
        _say_if_nobody_healed(
            context, [x for x in resting if context.play.gains_from_rest(x, length)]
        )


def _say_if_nobody_healed(context: CommandContext, before: list[Combatant]) -> None:
    game = context.game
    hurt = [each for each in before if game.score.health(each) not in (None, 1)]
    if hurt and all(
        game.score.health(context.now(each)) == game.score.health(each) for each in hurt
    ):
        names = listed([each.name for each in hurt])
        due = (x.intent.what.action for x in game.aftermath.due(context.encounter) if x.intent)
        ways = listed([f"`{name}`" for name in dict.fromkeys(due)] or ["`heal`"])
        context.hint(f"In {game.pack.title}, one night heals nothing for {names}: see {ways}.")


def _is_dead(who: Combatant) -> bool:
    return any(spelling_key(held.name) in _DEAD for held in who.conditions)
