"""What a sheet offers the GM: each ability and spell, with its action filled in."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from tracker.engine.facade import (
    Action,
    Aim,
    Article,
    Choices,
    Combatant,
    Encounter,
    Pack,
    Reaction,
    Refused,
    Score,
    SheetAction,
    key_of,
    names,
    with_keys,
)
from tracker.games.fifth_edition import reacting as own_reactions
from tracker.games.fifth_edition.reading import routines, stat_block
from tracker.games.fifth_edition.reading.abilities import Ability
from tracker.games.fifth_edition.reading.phrases import GRAPPLED
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell
from tracker.games.fifth_edition.reading.stat_block import SECTIONS
from tracker.games.fifth_edition.srd import data, spells


def gist(ability: Ability) -> str:
    if ability.routines:
        return routines.in_words(ability.routines[0]) + (", or…" if ability.routines[1:] else "")
    attack, save = ability.attack, ability.save
    said = [f"{attack.bonus:+}", *(str(each.dice) for each in attack.damage)] if attack else []
    if save:
        said += [f"{save.score.capitalize()} {save.needs}", *(str(x.dice) for x in save.damage)]
    said += [f"AC +{ability.parry}"] if ability.parry else []
    said += (each.name for each in (save or ability).inflicted if each.part_of in ("", GRAPPLED))
    return " ".join(said)


def aim_of(ability: Ability) -> Aim:
    if not ability.does_something or ability.check or ability.parry:
        return "nobody"
    if ability.on_itself and not ability.attack:
        return "nobody"
    if ability.zone and not ability.zone.strikes_at_once:
        return "pointed at"
    if not ability.helps:
        return "foe"
    return "wounded" if ability.healing else "friend"


def _of_ability(who: Combatant, section: str, ability: Ability, brief: bool = False) -> SheetAction:
    title = ability.name + (f" ×{ability.cost}" if ability.cost > 1 else "")
    article = Article(title, gist(ability), (("", ability.text),) if ability.text else ())
    offered = SheetAction(who.id, article, "act", {"with": ability.name}, aim_of(ability), section)
    if ability.routines:
        offered = offered._replace(action="multiattack", values={})
    elif ability.attack:
        offered = offered._replace(action="attack", values={"weapon": ability.name})
    return offered._replace(counter=ability.counter, brief=brief)


def _of_spell(pack: Pack, who: Combatant, known: KnownSpell) -> SheetAction:
    aim, values = aim_of(spells.ability(pack, known.name, known.caster)), {"with": known.name}
    offered = SheetAction(who.id, spells.article(known.name), "cast", values, aim, known.section)
    return offered._replace(counter=known.counter, brief=True)


def _own(pack: Pack, who: Combatant) -> Iterator[SheetAction]:
    block = stat_block.of(pack, who)
    for field in ("actions", "bonus_actions", "reactions"):
        yield from (_of_ability(who, SECTIONS[field], each) for each in block.sections[field])
    for field in ("legendary_actions", "lair_actions"):
        yield from (_of_ability(who, SECTIONS[field], x, brief=True) for x in block.sections[field])
    yield from (_of_spell(pack, who, known) for known in block.spells)
    for trait in block.sections["traits"]:
        offered = _of_ability(who, SECTIONS["traits"], trait, brief=True)
        yield offered if trait.does_something else offered._replace(action="")


def legends(score: Score, encounter: Encounter, other_than: Combatant) -> list[Combatant]:
    """Those who could take a legendary action as its turn ends."""
    found = (who for who in encounter.creatures if "legendary_actions" in who.sheet)
    return [who for who in found if not who.shares_turn(other_than) and score.fights_on(who)]


class FromTheStatBlock(Choices):
    """A weapon under `attacks` is read as one of the block's actions."""

    def on_sheet(self, encounter: Encounter, who: Combatant) -> list[SheetAction]:
        """The legendary actions of others come first among the letters."""
        own, acting = list(_own(self.pack, who)), encounter.acting
        is_its_turn = acting is not None and acting.shares_turn(who)
        others = [
            _of_ability(legend, legend.name, each, brief=True)
            for legend in (legends(self.score, encounter, who) if is_its_turn else ())
            for each in stat_block.of(self.pack, legend).sections["legendary_actions"]
        ]
        with_digits = [each for each in own if not each.brief]
        with_digits += self.granted(who)
        return with_keys([*with_digits, *others, *(each for each in own if each.brief)])

    def granted(self, who: Combatant) -> list[SheetAction]:
        """A spell that goes on is used again without a slot."""
        found = super().granted(who)
        for name in (x for x in self.pack.granted_to(who) if data.spell(x)):
            article = spells.article(name)._replace(gist="again")
            values = {"with": name, "slot": "0"}
            found.append(SheetAction(who.id, article, "cast", values, "foe", SECTIONS["actions"]))
        return found

    def reactions(self, who: Combatant, named: Collection[str] = ()) -> list[Reaction]:
        return [*own_reactions.of(self.score, who, named), *super().reactions(who, named)]

    def aim_of(self, who: Combatant, action: Action, values: Mapping[str, str]) -> Aim:
        if action.name == "cast" and values.get("with"):
            with suppress(Refused):  # The builder says what is wrong with the name.
                return aim_of(spells.ability(self.pack, values["with"], Caster()))
        return super().aim_of(who, action, values)

    def by_name(self, who: Combatant) -> SheetAction | None:
        """A player's character may cast what is not on its sheet. So may one without a block."""
        if who.in_party or not any(_own(self.pack, who)):
            return SheetAction(who.id, Article("Any spell", "by its name"), "cast", aim="foe")
        return None

    def usual(
        self, encounter: Encounter, actor: Combatant, targets: int, reacting: bool
    ) -> SheetAction | None:
        """For several, a breath or the like that is ready. Else a multiattack, or an attack."""
        spent = {key_of(each.name) for each in actor.counters if not each.now}
        actions = stat_block.of(self.pack, actor).sections["actions"]
        ready = [each for each in actions if key_of(each.counter) not in spent]
        areas = [x for x in ready if targets > 1 and x.save and x.save.damage and not x.attack]
        several = [each for each in ready if each.routines and not reacting]
        attacks = [each for each in ready if each.attack and targets < 2]
        goes_by_habit = actor.in_party and not actor.sheet.get("actions")
        if (found := areas or several or attacks) and not goes_by_habit:
            return _of_ability(actor, "", found[0])
        if actor.marker and not goes_by_habit:
            values = {"by": names.ids([actor])}
            return SheetAction(actor.id, Article("a save"), "save", values, "foe")
        return super().usual(encounter, actor, targets, reacting)
