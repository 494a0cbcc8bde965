"""The scene around the fight: notes, free rolls and pinned lines."""

from collections.abc import Sequence

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.values import AnyDice, Pairs, RestOfLine, Text
from tracker.commands.scope import Scope
from tracker.dice.notation import Dice
from tracker.engine.game.descriptions import of_the_scene
from tracker.engine.run.narration import Paragraphs
from tracker.engine.stacks.own_lines import read_line
from tracker.errors import Refused, unknown
from tracker.packs.tables import Table
from tracker.text import figure, read_choice, read_name

_MOST_FACES = 40


@command(
    "note",
    Section.ENCOUNTER,
    "a note in the log, for the GM alone",
    RestOfLine("text", hint="some text, for the GM alone", several_lines=True),
    example="note The bridge is burning",
)
def note(context: CommandContext, text: str) -> None:
    if len(text) > 2 and text[0] == text[-1] == '"' and '"' not in text[1:-1]:
        text = text[1:-1]
    context.say_to_gm("{text}", text=Paragraphs(text))


@command("title", Section.ENCOUNTER, "rename the encounter", RestOfLine("text", hint="a title"))
def title(context: CommandContext, text: str) -> None:
    context.update(title=read_name(text))
    context.say_to_gm("The encounter is now called {title}.", title=context.encounter.title)


@command(
    "roll",
    Section.ACTIONS,
    "roll any dice",
    AnyDice("dice", hint="dice: 2d6+3, 4D+2, 4d6kh3, d%"),
    takes=Takes.ROLLS,
)
def roll(context: CommandContext, dice: Dice) -> None:
    dice = context.game.free_dice(dice)
    result = context.roll("roll", dice, at_once=True)
    faces = [figure(face) for face in result.faces[:_MOST_FACES]]
    if len(result.faces) > _MOST_FACES:
        faces.append("…")
    worth_showing = len(faces) > 1 or (faces and dice.bonus)
    context.results["total"] = result.total
    context.say_to_gm(
        "Rolled {dice}: {total}{faces}{trouble}.",
        dice=dice,
        total=result.total,
        faces=f" [{' '.join(faces)}]" if worth_showing else "",
        trouble=", with a complication" if result.complication else "",
    )


def _groups(scope: Scope) -> dict[str, Table]:
    return {name: table for name, table in scope.game.pack.tables.items() if table.actions}


@command(
    "scene",
    Section.ACTIONS,
    "pin a line, or a group's option, to the scene",
    Text(
        "line",
        label="-2 TEXT",
        optional=True,
        asked=True,
        hint="-2 slippery deck, or GROUP=OPTION; unpin takes it off",
    ),
    Pairs(
        "options",
        lambda scope: {name: list(group.names) for name, group in _groups(scope).items()},
        label="GROUP=OPTION",
        optional=True,
    ),
)
def scene(context: CommandContext, line: str = "", options: Sequence[tuple[str, str]] = ()) -> None:
    pack, groups = context.game.pack, _groups(context.scope)
    if not line and not options:
        raise Refused("say what to pin, as in: scene -2 slippery deck")
    for key, text in ((key.casefold(), text) for key, text in options):
        if key not in groups:
            raise Refused(unknown("modifier group", key, groups))
        context.update(scene=context.encounter.scene | {key: groups[key].option(text)})
    if line:
        action = pack.actions.get(pack.default_action)
        modifier = read_line(line, action.stacks if action else {})
        others = (m for m in context.encounter.scene_lines if m.label != modifier.label)
        context.update(scene_lines=(*others, modifier))
    context.say_to_gm(
        "The scene: {lines}.", lines=", ".join(of_the_scene(context.encounter, pack).values())
    )


@command(
    "unpin",
    Section.ACTIONS,
    "take a line, or all, out of the scene",
    Text("line", optional=True, asked=True, hint="a line of the scene, or none for all"),
)
def unpin(context: CommandContext, line: str = "all") -> None:
    encounter = context.encounter
    lines = of_the_scene(encounter, context.game.pack)
    if not lines:
        raise Refused("nothing is pinned to the scene")
    gone = list(lines) if line == "all" else [read_choice("scene line", line, lines)]
    context.update(
        scene={key: option for key, option in encounter.scene.items() if key not in gone},
        scene_lines=tuple(m for m in encounter.scene_lines if m.label not in gone),
    )
    context.say_to_gm(
        "No longer in the scene: {lines}.", lines=", ".join(lines[key] for key in gone)
    )
