"""Who is in the fight: adding, removing, editing, hiding and keeping combatants."""

from collections.abc import Sequence

from attrs import evolve

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.handlers.preparing import let_in_now
from tracker.commands.library import keeper
from tracker.commands.parameters.creature import Copies, Creature, CreatureOrParty
from tracker.commands.parameters.values import Name, Pairs
from tracker.commands.parameters.who import Chosen, OneOrCrowd, Several
from tracker.commands.roster import arrivals
from tracker.commands.roster.arrivals import Arrival
from tracker.commands.scope import Scope
from tracker.commands.sheet_edits import CORE, SheetEdit
from tracker.engine.effects import kinds
from tracker.engine.play import rounds
from tracker.engine.run.stops import options_of
from tracker.errors import Refused, quoted
from tracker.model import names, order, secrets
from tracker.model.encounter import FOES, PARTY, SHOWN_AS, Combatant, Encounter, PastName
from tracker.text import listed


def _fields(scope: Scope) -> dict[str, list[str]]:
    fields = [*CORE, *scope.game.pack.sheet.values()]
    known = {field.name: [option.value for option in options_of(field)] for field in fields}
    pack = scope.game.pack
    guards = {field: list(pack.kinds) for field in kinds.GUARDS if pack.kinds}
    return guards | {SHOWN_AS: []} | known | {"side": [PARTY, FOES]}


@command(
    "add",
    Section.COMBATANTS,
    "add someone new, or from the library",
    Creature(
        "creature", label="NAME", hint="a name, and how many: gob 4; or Mara side=party init=12"
    ),
    Copies("copies", label="x4", optional=True),
    Pairs("fields", _fields, label="FIELD=VALUE…", optional=True),
    takes=Takes.ROLLS,
    example="add Goblin x4 hp=7",
)
def add(
    context: CommandContext,
    creature: CreatureOrParty,
    copies: str = "",
    fields: Sequence[tuple[str, str]] = (),
) -> None:
    if creature.is_party and copies not in ("", "1"):
        raise Refused(f"{quoted(creature.name)} is a party, which joins once")
    coming = creature.arrivals
    if not creature.is_party:
        coming = [each._replace(fields={**each.fields, "count": copies or 1}) for each in coming]
    if own_names := [text for key, text in fields if key.casefold() == "name"]:
        coming = _under_other_names(creature, coming, own_names[-1])
        fields = [(key, text) for key, text in fields if key.casefold() != "name"]
    arrivals.bring_in(context, coming, fields)
    is_blank = context.game.bestiary and not (fields or coming[0].entry)
    if is_blank and (alike := context.scope.library.search(creature.name, most=4)):
        others = listed([quoted(entry.name) for entry in alike], "or")
        context.hint(f"Its sheet is blank: for a stat block, add {others}.")


def _under_other_names(
    creature: CreatureOrParty, coming: list[Arrival], text: str
) -> list[Arrival]:
    """`name=Snik`; or with commas between, one name for each copy."""
    if creature.is_party or coming[0].entry is None:
        raise Refused(
            "name= gives a name of its own to a creature from the library, "
            "as in: add Goblin name=Snik"
        )
    (arrival,), called = coming, text.split(",")
    if str(arrival.fields["count"]) != str(len(called)):
        return [arrival._replace(fields={**arrival.fields, "name": text})]
    return [arrival._replace(fields={**arrival.fields, "name": x, "count": 1}) for x in called]


@command(
    "remove",
    Section.COMBATANTS,
    "remove from the fight",
    Several("who"),
    takes=Takes.FUSE_KEYS,
)
def remove(context: CommandContext, who: list[Combatant]) -> None:
    rounds.remove(context, who)


@command(
    "flee",
    Section.COMBATANTS,
    "leave the order, but stay in the summary",
    Several("who"),
    takes=Takes.FUSE_KEYS,
)
def flee(context: CommandContext, who: list[Combatant]) -> None:
    rounds.flee(context, who)


@command(
    "set",
    Section.COMBATANTS,
    "edit the sheet",
    Several("who"),
    Pairs(
        "fields", _fields, label="FIELD=VALUE…", hint="a field and its value", values_run_on=True
    ),
    takes=Takes.ROLLS,
    example="set Mara init=18",
    bookkeeping=True,
)
def set_fields(
    context: CommandContext, who: list[Combatant], fields: list[tuple[str, str]]
) -> None:
    for each in who:
        old = context.now(each)
        edit = SheetEdit(context, old, typed=fields)
        context.encounter = _with_edited(context.encounter, old, edit.who)
        context.say_to_gm("{who}: {changes}.", who=old, changes=", ".join(edit.said))
        for doubt in edit.doubts:
            context.hint(doubt)
        if context.game.score.health(old) == 0:
            context.play.harm.recover(context, old)


def _with_edited(encounter: Encounter, old: Combatant, new: Combatant) -> Encounter:
    """A new name, group or initiative also touches the others."""
    if new.name != old.name:
        encounter, new = _renamed(encounter, old, new.name), evolve(new, own_name="")
    if new.arrives and not secrets.is_hidden(encounter, new):
        raise Refused(f"{new.name} arrives in round {new.arrives}: `wave 0` has it come now")
    encounter = encounter.put(evolve(new, group=old.group))
    if new.group != old.group:
        encounter = order.ungrouped(encounter, [new])
        mates = [who for who in encounter.combatants if new.group and who.group == new.group]
        place = mates[0].place if mates else encounter.by_id[new.id].place
        encounter = encounter.put(new.placed(place))
    if new.initiative != old.initiative:
        seated = encounter.by_id[new.id]
        encounter = order.moved(encounter, seated, seated.place._replace(initiative=new.initiative))
    return encounter


def _renamed(encounter: Encounter, who: Combatant, name: str) -> Encounter:
    """What is named after it, such as its lair, follows."""
    others = (each for each in encounter.combatants if each.id != who.id)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refused(f"someone is called {quoted(name)} already")
    encounter = secrets.with_past_names(encounter, [PastName(who.id, who.name)])
    encounter = names.claimed(encounter, name).put(evolve(who, name=name))
    for owned in encounter.owned_by(who):
        if owned.name.endswith(who.name):
            encounter = _renamed(encounter, owned, owned.name.removesuffix(who.name) + name)
    return encounter


@command(
    "hide",
    Section.COMBATANTS,
    "hide from the players' view; if all are hidden, show again",
    Several("who"),
)
def hide(context: CommandContext, who: list[Combatant]) -> None:
    in_view = [each for each in who if not each.hidden and not each.arrives]
    if not in_view and (waiting := [each for each in who if each.arrives]):
        let_in_now(context, waiting)
        who = [each for each in who if not each.arrives]
    for each in in_view or who:
        context.change(each, hidden=bool(in_view))
        context.say(
            "{who} is hidden from the players." if in_view else "{who} comes into view.", who=each
        )


@command(
    "keep",
    Section.COMBATANTS,
    "keep in the library; several with a name are a party",
    OneOrCrowd("who"),
    Name("name", key="as", asked=True, hint="another name, or one for several as a party; or none"),
    bookkeeping=True,
)
def keep(context: CommandContext, who: Chosen, name: str = "") -> None:
    context.at_commit = lambda: keeper.keep(context, who.combatants, name, who.as_a_crowd)
