"""A game's actions as commands: finding one, its keys, and what is remembered afterwards."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from tracker.commands.call import Call
from tracker.commands.session import Job, Session
from tracker.commands.words import Args, everyone, ids, take_name
from tracker.errors import Refused, shown, unknown
from tracker.fight import names, space
from tracker.fight.model import Combatant, Recipe
from tracker.rules import general
from tracker.rules.act import TARGET, Act
from tracker.rules.game import Game
from tracker.rules.pack import Action
from tracker.rules.play import NOBODY, Play
from tracker.rules.stack import read_line
from tracker.rules.steps import Draft, Pace
from tracker.text import is_number, key_of, listed, read_choice, read_name

FUMBLE = "fumble"  # The action that has a key of its own, in every game.
EXTRA_KEYS = ("rolls", "mod", "pin", TARGET)


class Found(NamedTuple):
    game: Game
    action: Action

    @property
    def name(self) -> str:
        return f"{self.game.pack.name}.{self.action.name}"


def own(session: Session) -> list[Found]:
    return [Found(session.game, action) for action in session.game.pack.actions.values()]


def usual(session: Session, actor: Combatant, targets: int) -> Found | None:
    """For several targets, an action that takes several. For one, the action that the actor last
    aimed at one, or else the game's main action."""
    found = [each for each in own(session) if each.action.name != FUMBLE]
    several = [each for each in found if each.action.targets == "many"] * (targets > 1)
    last = actor.last.action if actor.last else ""
    habit = [each for each in found if each.action.name == last and each.action.targets == "one"]
    fitting = several or habit or found or own(session)
    main = (each for each in fitting if each.action.name == session.game.pack.default_action)
    return next(main, next(iter(fitting), None))


def borrowed(session: Session) -> Iterator[Found]:
    for name in session.world.packs.names():
        with suppress(Refused):  # A broken pack lends nothing.
            game = session.world.packs.game(name)
            if game.pack.base != session.game.pack.base:
                yield from (Found(game, action) for action in game.pack.actions.values())


def find(session: Session, name: str) -> Found | None:
    """The encounter's own action, `pack.action`, or the one other game's that has this name."""
    pack, dot, short = name.rpartition(".")
    game = session.game_named(pack)
    if action := next(
        (a for n, a in game.pack.actions.items() if key_of(n) == key_of(short)), None
    ):
        return Found(game, action)
    if dot:
        raise Refused(unknown(f"action of {pack}", short, game.pack.actions))
    fits = [each for each in borrowed(session) if key_of(each.action.name) == key_of(short)]
    if len({each.game.pack.base for each in fits}) > 1:
        raise Refused(f"{shown(name)} could be {listed([each.name for each in fits], 'or')}")
    # A house pack speaks for the game that it extends.
    return fits[-1] if fits else None


def needed(session: Session, name: str) -> Found:
    if found := find(session, name):
        return found
    raise Refused(unknown("action", name, session.game.pack.actions))


def read_draft(found: Found | None, args: Args, start: Draft | None = None) -> Draft:
    """`key=value`, `key:=value` to override, `rolls=`, `mod=` and `pin=`."""
    draft = start or Draft()
    action = found.action if found else None
    groups = {g.name: g for g in found.game.pack.groups(found.action.name)} if found else {}
    fields = action.keys if action else {}
    for spelled, text in args.pairs:
        key = spelled.casefold().replace("-", "_")
        if key.endswith(":"):
            draft = draft.with_override(spelled[:-1], text)
        elif key == "rolls":
            draft = evolve(draft, typed=(*draft.typed, *filter(str.strip, text.split(","))))
        elif action and key == "mod":
            draft = evolve(draft, lines=(*draft.lines, read_line(text, action.stacks)))
        elif action and key == "pin":
            pins = {read_choice("line", name, [*groups, "mod"]) for name in text.split(",")}
            lines = [f"line{n}" for n in range(1, 100)] if "mod" in pins else []
            draft = evolve(draft, pins=dict.fromkeys([*pins, *lines], True))
        elif key in fields or key in groups or key == TARGET:
            if key in groups and not (groups[key].measured and is_number(text)):
                text = groups[key].named(text).name
            elif key in fields:
                try:
                    fields[key].read(text)
                except Refused as why:
                    raise Refused(f"{key}: {why}") from None
            draft = draft.with_key(key, text)
        else:
            raise Refused(unknown("key", spelled, [*fields, *groups, *EXTRA_KEYS]))
    return draft


def job(found: Found, actor: Combatant, draft: Draft) -> Job:
    def procedure(play: Play) -> None:
        act = Act(play, found.game, found.action, actor)
        act.aim()
        name = found.action.procedure
        (found.game.procedures.get(name) or general.PROCEDURES[name])(act)
        _check_overrides(act)
        _pin(act)
        if found.action.stacks:
            targets = tuple(target.id for target in act.aimed)
            play.change(actor, last=evolve(recipe(play, found.name), targets=targets))

    return Job(found.name, procedure, draft)


def _check_overrides(act: Act) -> None:
    known = [*(line.key for line in act.play.lines if line.key), *act.action.outcomes]
    for key in act.play.draft.overrides if act.play.pace is Pace.ALONE else ():
        if key.partition("#")[0] not in known:
            raise Refused(unknown("line to override", key, known))


def _pin(act: Act) -> None:
    play, draft = act.play, act.play.draft
    scene = dict(play.encounter.scene)
    for line in play.lines:
        if line.input and line.key in draft.pins and line.pinned is not None:
            table = act.pack.tables[line.key]
            scene[act.sheets.key(line.key)] = line.input.current
            usual = table.scene and line.input.current == (table.default or table.rows[0].name)
            if usual or not line.pinned:
                del scene[act.sheets.key(line.key)]
    kept = [
        m for n, m in enumerate(play.encounter.scene_lines, 1) if draft.pins.get(f"scene{n}", True)
    ]
    added = [m for n, m in enumerate(draft.lines, 1) if draft.pins.get(f"line{n}")]
    play.update(scene=scene, scene_lines=(*kept, *added))


def recipe(play: Play, action: str) -> Recipe:
    """The stack as it was built, less what the scene now holds and what was asked on the way."""
    draft = play.draft
    lines = {line.key for line in play.lines if line.kind == "line"}
    passing = play.asked | {TARGET} | {key for key, pinned in draft.pins.items() if pinned}
    return Recipe(
        action=action.removeprefix(f"{play.game.pack.name}."),
        keys={
            key: text for key, text in draft.keys.items() if key not in passing and "." not in key
        },
        lines=tuple(m for n, m in enumerate(draft.lines, 1) if f"line{n}" not in passing),
        overrides={key: text for key, text in draft.overrides.items() if key in lines},
    )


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
