"""What a sheet offers the GM: each ability and spell, with its action filled in."""

from collections.abc import Iterator

from tracker.engine.facade import (
    Aim,
    Article,
    Combatant,
    Deed,
    Encounter,
    Pack,
    key_of,
    names,
    with_keys,
)
from tracker.games.fifth_edition import routines, spells, stat_block
from tracker.games.fifth_edition.abilities import Ability
from tracker.games.fifth_edition.spellcasting import KnownSpell
from tracker.games.fifth_edition.stat_block import SECTIONS


def gist(ability: Ability) -> str:
    if ability.routines:
        return routines.in_words(ability.routines[0]) + (", or…" if ability.routines[1:] else "")
    attack, save = ability.attack, ability.save
    said = [f"{attack.bonus:+}", *(str(each.dice) for each in attack.damage)] if attack else []
    if save:
        said += [f"{save.score.capitalize()} {save.needs}", *(str(x.dice) for x in save.damage)]
    return " ".join([*said, *(each.name for each in (save or ability).inflicted)])


def aim_of(ability: Ability) -> Aim:
    if not ability.does_something:
        return "nobody"
    if ability.helps:
        return "friend"
    return "foe" if ability.attack and ability.times == 1 else "foes"


def _of_ability(who: Combatant, section: str, ability: Ability, brief: bool = False) -> Deed:
    title = ability.name + (f" ×{ability.cost}" if ability.cost > 1 else "")
    article = Article(title, gist(ability), (("", ability.text),) if ability.text else ())
    deed = Deed(who.id, section, article, "act", {"with": ability.name}, aim_of(ability))
    if ability.routines:
        deed = deed._replace(action="multiattack", values={})
    elif ability.attack:
        deed = deed._replace(action="attack", values={"weapon": ability.name})
    return deed._replace(counter=ability.counter, brief=brief)


def _of_spell(pack: Pack, who: Combatant, known: KnownSpell) -> Deed:
    aim, values = aim_of(spells.ability(pack, known.name, known.caster)), {"with": known.name}
    article = spells.article(known.name)
    return Deed(who.id, known.section, article, "cast", values, aim, known.counter, brief=True)


def _own(pack: Pack, who: Combatant) -> Iterator[Deed]:
    block = stat_block.of(pack, who)
    for field in ("actions", "bonus_actions", "reactions"):
        yield from (_of_ability(who, SECTIONS[field], each) for each in block.sections[field])
    for field in ("legendary_actions", "lair_actions"):
        yield from (_of_ability(who, SECTIONS[field], x, brief=True) for x in block.sections[field])
    yield from (_of_spell(pack, who, known) for known in block.spells)
    for trait in block.sections["traits"]:
        deed = _of_ability(who, SECTIONS["traits"], trait, brief=True)
        yield deed if trait.does_something else deed._replace(action="")


def in_its_turn(pack: Pack, who: Combatant, legends: list[Combatant]) -> list[Deed]:
    """The legendary actions of the `legends` come first among the letters."""
    own = list(_own(pack, who))
    others = [
        _of_ability(legend, legend.name, each, brief=True)
        for legend in legends
        for each in stat_block.of(pack, legend).sections["legendary_actions"]
    ]
    with_digits = [deed for deed in own if not deed.brief]
    return with_keys([*with_digits, *others, *(deed for deed in own if deed.brief)])


def legends(encounter: Encounter, other_than: Combatant) -> list[Combatant]:
    found = (who for who in encounter.creatures if "legendary_actions" in who.sheet)
    return [who for who in found if not who.shares_turn(other_than)]


def usual(pack: Pack, who: Combatant, targets: int, reacting: bool) -> Deed | None:
    """For several, a breath or the like that is ready. Else a multiattack, or the first attack."""
    spent = {key_of(each.name) for each in who.counters if not each.now}
    actions = stat_block.of(pack, who).sections["actions"]
    ready = [each for each in actions if key_of(each.counter) not in spent]
    areas = [x for x in ready if targets > 1 and x.save and x.save.damage and not x.attack]
    several = [each for each in ready if each.routines and not reacting]
    attacks = [each for each in ready if each.attack and targets < 2]
    found = areas or several or attacks
    if found:
        return _of_ability(who, "", found[0])
    if who.marker:
        return Deed(who.id, "", Article("a save"), "save", {"by": names.ids([who])}, "foes")
    return None
