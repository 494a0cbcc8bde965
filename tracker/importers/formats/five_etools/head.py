"""The lines at the head of a stat block, from the codes and objects that 5etools has for them."""

from tracker.games.fifth_edition.for_importers import proficiency_bonus
from tracker.importers.d20.book_wording import MOVEMENTS, joined, size_named, with_remarks
from tracker.importers.formats.five_etools.entries import plain
from tracker.importers.json_paths import list_at, object_at, raw_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject, as_whole

_ALIGNMENTS = {
    "L": "lawful",
    "N": "neutral",
    "NX": "neutral",
    "NY": "neutral",
    "C": "chaotic",
    "G": "good",
    "E": "evil",
    "U": "unaligned",
    "A": "any alignment",
}


def proficiency_of(creature: JsonObject) -> int:
    challenge = text_at(creature, "cr", "cr.cr")
    if challenge.isascii() and challenge.isdigit():
        return proficiency_bonus(as_whole(challenge, "cr"))
    return proficiency_bonus(whole_at(creature, "level"))


def facts_of(creature: JsonObject) -> dict[str, object]:
    passive = text_at(creature, "passive")
    senses = [_listed(creature, "senses"), f"passive Perception {passive}" if passive else ""]
    skills = object_at(creature, "skill")
    return {
        "size": joined(map(size_named, texts_at(creature, "size")), " or "),
        "type": _creature_type(creature),
        "subtype": joined(map(_tag, list_at(creature, "type.tags"))),
        "alignment": joined([text_at(creature, "alignmentPrefix"), _alignment(creature)], " "),
        "speed": _speed(creature),
        "skills": joined(f"{x} {plain(bonus)}" for x, bonus in skills.items() if x != "other"),
        "senses": joined(senses),
        "languages": _listed(creature, "languages"),
        "challenge": text_at(creature, "cr", "cr.cr"),
        "xp": text_at(creature, "cr.xp"),
        "challenge_in_lair": text_at(creature, "cr.lair"),
        "challenge_in_coven": text_at(creature, "cr.coven"),
        "damage_resistances": _kinds(creature, "resist"),
        "damage_immunities": _kinds(creature, "immune"),
        "damage_vulnerabilities": _kinds(creature, "vulnerable"),
        "condition_immunities": _kinds(creature, "conditionImmune"),
        "level": text_at(creature, "level"),
        "equipment": joined(map(_gear, list_at(creature, "gear"))),
        "environment": _listed(creature, "environment"),
        "source": joined([text_at(creature, "source"), text_at(creature, "page")], " p. "),
        "description": plain(raw_at(creature, "fluff.entries")),
    }


def _listed(tree: object, key: str) -> str:
    return joined(map(plain, list_at(tree, key)))


def _creature_type(creature: JsonObject) -> str:
    kind = text_at(creature, "type", "type.type")
    kind = kind or " or ".join(texts_at(creature, "type.type.choose"))
    swarm = text_at(creature, "type.swarmSize")
    return f"swarm of {size_named(swarm)} {kind}s" if swarm else kind


def _tag(tag: object) -> str:
    return joined([text_at(tag, "prefix"), text_at(tag, "tag")], " ") or plain(tag)


def _gear(gear: object) -> str:
    name = (text_at(gear, "displayName", "item") or plain(gear)).partition("|")[0]
    return with_remarks(name, text_at(gear, "quantity"))


def _alignment(tree: object) -> str:
    if choices := [each for each in list_at(tree, "alignment") if isinstance(each, dict)]:
        return joined((text_at(each, "special") or _alignment(each) for each in choices), " or ")
    words = list(dict.fromkeys(_ALIGNMENTS.get(x, x) for x in texts_at(tree, "alignment")))
    return f"any of {joined(words)}" if len(words) > 2 else " ".join(words)


def _speed(creature: JsonObject) -> str:
    speeds = [text_at(creature, "speed")]
    for name in MOVEMENTS:
        paths = (f"speed.{name}", f"speed.alternate.{name}")
        for speed in (each for path in paths for each in list_at(creature, path)):
            if feet := text_at(speed, "number") or plain(speed):
                speeds.append(joined([name, feet, "ft.", plain(raw_at(speed, "condition"))], " "))
    if choice := object_at(creature, "speed.choose"):
        names = " or ".join(texts_at(choice, "from"))
        speeds.append(f"{names} {text_at(choice, 'amount')} ft. {text_at(choice, 'note')}".strip())
    return joined(speeds)


def _kinds(tree: object, key: str) -> str:
    """As in `cold, fire; bludgeoning, piercing from nonmagical attacks`."""
    groups = [joined(map(plain, texts_at(tree, key)))]
    for group in list_at(tree, key):
        if isinstance(group, dict):
            before, after = plain(text_at(group, "special", "preNote")), plain(group.get("note"))
            groups.append(joined([before, _kinds(group, key), after], " "))
    return joined(groups, "; ")
