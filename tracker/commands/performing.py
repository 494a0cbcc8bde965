"""Starting an action: who does it, at whom, and afresh or from a stack that was kept."""

from attrs import evolve

from tracker.commands.actions import FUMBLE, Found, job, needed, read_draft
from tracker.commands.call import Call
from tracker.commands.session import Job, Session
from tracker.commands.words import Args, everyone, take_name
from tracker.errors import Refused
from tracker.fight import names, space
from tracker.fight.model import Combatant, Recipe
from tracker.fight.names import ids
from tracker.rules.act import TARGET
from tracker.rules.play import NOBODY, Play
from tracker.rules.steps import Draft, Pace
from tracker.text import read_choice, read_name


def likely_target(session: Session, actor: Combatant) -> list[Combatant]:
    """Whom it went for last, if they still stand, or else the nearest or first foe who does."""
    encounter, game = session.encounter, session.game
    last = (encounter.by_id.get(who) for who in (actor.last.targets if actor.last else ()))
    if standing := [who for who in last if who and not game.down(who)]:
        return standing
    foes = [c for c in encounter.combatants if not actor.allied(c) and not game.down(c)]
    here = actor.at
    foes.sort(
        key=lambda c: (c.hidden, space.distance(here, c.at) if here and c.at else float("inf"))
    )
    return foes[:1]


def aimed(found: Found, draft: Draft, targets: list[Combatant]) -> Draft:
    return (
        draft if found.action.targets == "none" else draft.with_key(TARGET, ids(targets) or NOBODY)
    )


def from_recipe(
    session: Session, recipe: Recipe, actor: Combatant, targets: list[Combatant]
) -> Job:
    found = needed(session, recipe.action)
    draft = aimed(found, Draft(dict(recipe.keys), dict(recipe.overrides), recipe.lines), targets)
    made = job(found, actor, draft)
    # A key may have gone stale, such as a weapon that has changed hands since.
    for key in recipe.keys if session.attempt(made, Pace.WALK).refusal else ():
        less = evolve(draft, keys={name: text for name, text in draft.keys.items() if name != key})
        if not session.attempt(made, Pace.WALK, less).refusal:
            return made._replace(draft=less)
    return made


def _who(session: Session, args: Args) -> tuple[Combatant, list[Combatant]]:
    encounter = session.encounter
    if not args.words:
        if encounter.acting is None:
            raise Refused("say who does it: nobody is acting")
        return encounter.acting, []
    name, rest = take_name(encounter, args.words)
    return names.find(encounter, name), everyone(encounter, rest) if rest else []


def perform(call: Call) -> Job:
    found = needed(call.session, call.name)
    actor, targets = _who(call.session, call.args)
    if not targets and call.name == FUMBLE:
        targets = likely_target(call.session, actor)
    start = Draft({TARGET: ids(targets)} if targets else {})
    return job(found, actor, read_draft(found, call.args, start))


def _replay(session: Session, recipe: Recipe, args: Args) -> Job:
    actor, targets = _who(session, args)
    made = from_recipe(session, recipe, actor, targets or last_targets(session, actor))
    return made._replace(draft=read_draft(needed(session, recipe.action), args, made.draft))


def last_targets(session: Session, actor: Combatant) -> list[Combatant]:
    return [] if actor.last and not actor.last.targets else likely_target(session, actor)


def last_recipe(actor: Combatant) -> Recipe:
    if actor.last is None:
        raise Refused(f"{actor.name} has no action to repeat yet")
    return actor.last


def repeat(call: Call) -> Job:
    return _replay(call.session, last_recipe(_who(call.session, call.args)[0]), call.args)


def use(call: Call) -> Job:
    stacks, words = call.session.encounter.stacks, call.args.words
    if not stacks:
        raise Refused("no stack has been kept yet: `stack NAME` keeps the last one")
    name = read_choice("stack", words[0].text if words else "", stacks)
    return _replay(call.session, stacks[name], call.args._replace(words=words[1:]))


def keep_stack(play: Play, call: Call) -> None:
    name, whose = read_name(call.args.text), call.args.keys.get("of")
    who = names.find(play.encounter, whose) if whose else play.encounter.acting
    if who is None:
        raise Refused("say whose last stack to keep, as in: stack volley of=Mara")
    keep(play, name, last_recipe(who))


def keep(play: Play, name: str, recipe: Recipe) -> None:
    play.update(stacks=play.encounter.stacks | {name: evolve(recipe, targets=())})
    play.confide(f"The stack is kept as {name}.")
