"""A game's actions as commands: finding one, its keys, and what is remembered afterwards."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from tracker.commands.session import Job, Session
from tracker.commands.words import Args
from tracker.errors import Refused, shown, unknown
from tracker.fight.model import Combatant, Recipe
from tracker.rules import general
from tracker.rules.act import TARGET, Act
from tracker.rules.game import Game
from tracker.rules.pack import Action
from tracker.rules.play import Play
from tracker.rules.stack import read_line
from tracker.rules.steps import Draft, Pace
from tracker.text import is_number, key_of, listed, read_choice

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
    """The stack as it was built, less what the scene now holds."""
    draft = play.draft
    lines = {line.key for line in play.lines if line.kind == "line"}
    # What was said of a sheet is on it by now, and may not be true of the next target.
    chosen = {x.key for x in play.lines if x.input or (x.source == "typed" and not x.detail)}
    passing = play.unrepeated | {TARGET} | {key for key, pinned in draft.pins.items() if pinned}
    return Recipe(
        action=action.removeprefix(f"{play.game.pack.name}."),
        keys={key: text for key, text in draft.keys.items() if key in chosen - passing},
        lines=tuple(m for n, m in enumerate(draft.lines, 1) if f"line{n}" not in passing),
        overrides={key: text for key, text in draft.overrides.items() if key in lines},
    )
