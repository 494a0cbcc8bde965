"""Creatures that a file gives as a `_copy` of another, with changes and templates."""

import re
from functools import partial
from typing import Any

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.d20.abilities import modifier
from tracker.importers.formats.five_etools import changes
from tracker.importers.formats.five_etools.head import proficiency_of
from tracker.importers.json_paths import list_at, list_of, object_at, text_at
from tracker.importers.json_values import JsonObject, with_texts_changed

# Keys that `resolved` adds for the reader.
FAULT, NOT_APPLIED = "_copy_fault", "_copy_not_applied"

_ALL_TEXT = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_NOT_INHERITED = ("_versions", "variant", "legendaryGroup", "fluff")
_TAG = re.compile(r"(\{@[^{}]*+\})")
# Of regular expressions only these two are followed, since others may take any time to match.
_PLAIN_PATTERN = re.compile(r"(?:\(\^\| \))?(?:\\b|\\\W|[^\\^$|?*+()\[\]{}]){1,200}+")
_GROUP = "$1"
_BLANK = re.compile(r"<\$(?P<what>[a-z_]+?)(?:__(?P<of>[^$]{1,20}))?\$>")
_AVERAGE = re.compile(r"(?P<dice>[0-9]{1,4}(?:\.[0-9])?)\+(?P<ability>[a-z]{3})")
_DC_OVER_ATTACK = 8


def resolved(items: list[JsonObject], templates: list[JsonObject]) -> list[JsonObject]:
    """The same items in the same order, with each copy written out. The input is not changed.

    A copy that cannot be written out keeps its `_copy`, and `read` refuses it.
    """
    return list(map(_Resolver(items, templates).resolve, items))


def _identity(item: object) -> tuple[str, str]:
    return text_at(item, "name").casefold(), text_at(item, "source").casefold()


class _Resolver:
    """Writes out the copies of one file, and counts the work, since copies can multiply it."""

    def __init__(self, items: list[JsonObject], templates: list[JsonObject]) -> None:
        self.templates = {_identity(each): each for each in reversed(templates)}
        self.originals = {_identity(item): item for item in reversed(items)}
        self.characters = 0

    def resolve(self, item: JsonObject) -> JsonObject:
        try:
            return self._written_out(item, depth=0)
        except size_limits.TooLarge:
            raise
        except Refused as why:
            return item | {FAULT: str(why)}

    def _spend(self, characters: int) -> None:
        self.characters += characters
        if self.characters > limits.FILE_BYTES:
            raise size_limits.TooLarge("too large once its copies of creatures are written out")

    def _written_out(self, item: JsonObject, depth: int) -> JsonObject:
        copy = object_at(item, "_copy")
        if not copy:
            return item
        if depth >= limits.NESTING:
            raise Refused(f"it is a copy of itself, or of more than {limits.NESTING} copies")
        if _identity(copy) not in self.originals:
            name, source = quoted(text_at(copy, "name")), quoted(text_at(copy, "source"))
            raise Refused(f"it is a copy of {name} from {source}, which is not in this file")
        base = self._written_out(self.originals[_identity(copy)], depth + 1)
        self._spend(len(repr(base)) + len(repr(item)))
        creature = {key: value for key, value in base.items() if key not in _NOT_INHERITED} | item
        del creature["_copy"]
        templates = [self._template(each, depth) for each in templates_named_by(item)]
        for template in templates:
            creature |= {k: v for k, v in object_at(template, "_root").items() if k not in item}
        missed = [each for owner in (copy, *templates) for each in self._modify(creature, owner)]
        return creature | {NOT_APPLIED: [*list_at(base, NOT_APPLIED), *missed]}

    def _template(self, named: object, depth: int) -> JsonObject:
        """What it applies. Without it the creature's figures would be wrong, so it is refused."""
        template = self.templates.get(_identity(named))
        if template is None or depth >= limits.NESTING:
            name = quoted(text_at(named, "name"))
            raise Refused(
                f"it has the template {name}: put 5etools' template.json beside this file"
            )
        self._spend(len(repr(template)))
        if copy := object_at(template, "_copy"):
            template = {"apply": self._template(copy, depth + 1)} | template
            self._modify(template, copy)
        return object_at(template, "apply")

    def _modify(self, creature: JsonObject, owner: JsonObject) -> list[str]:
        """Make the changes that `owner` lists. Returns those that could not be made."""
        missed = []
        for target, listed in object_at(owner, "_mod").items():
            for change in list_of(listed):
                if not self._apply(creature, target, _with_blanks_filled(change, creature)):
                    missed.append(text_at(change, "mode") or target)
        return missed

    def _apply(self, creature: JsonObject, target: str, change: object) -> bool:
        """False for a change that is not understood, or does not fit the creature."""
        for key in _ALL_TEXT if target == "*" else [target]:
            changed = "spellcasting" if key == "_" else key
            self._spend(len(repr(creature.get(changed))) + len(repr(change)))
            if text_at(change, "mode") == "replaceTxt":
                done = self._replace_text(creature, key, change)
            elif text_at(change, "mode") in changes.SCALING_MODES:
                done = changes.scale(creature, key, change)
            else:
                done = changes.apply(creature, key, change)
            if not done:
                return False
        return True

    def _replace_text(self, creature: JsonObject, key: str, change: Any) -> bool:
        written, new = change.get("replace"), change.get("with")
        if not (isinstance(written, str) and isinstance(new, str)):
            return False
        if not _PLAIN_PATTERN.fullmatch(written):
            return False
        pattern = re.compile(written, re.IGNORECASE if "i" in text_at(change, "flags") else 0)
        in_names = "name" in list_at(change, "props")
        in_text = list_at(change, "props") != ["name"]

        def replacement(found: re.Match[str]) -> str:
            self._spend(len(new))
            return new.replace(_GROUP, "".join(found.groups()))

        def replaced(value: Any, is_name: bool = False) -> Any:
            if isinstance(value, list):
                return [replaced(inner) for inner in value]
            if isinstance(value, dict):
                return {name: replaced(inner, name == "name") for name, inner in value.items()}
            if not isinstance(value, str) or not (in_names if is_name else in_text):
                return value
            pieces = _TAG.split(value)
            return "".join(x if x.startswith("{@") else pattern.sub(replacement, x) for x in pieces)

        if key in creature:
            creature[key] = replaced(creature[key])
        return True


def templates_named_by(creature: JsonObject) -> list[object]:
    copy = object_at(creature, "_copy")
    return [*list_at(copy, "_templates"), *list_at(copy, "_trait")]


def _with_blanks_filled(value: Any, creature: JsonObject) -> Any:
    """Such as `<$short_name$>` and `<$to_hit__str$>`, in all the texts of a change."""
    filling = partial(_filling, creature=creature)
    return with_texts_changed(value, lambda text: _BLANK.sub(filling, text))


def _filling(blank: re.Match[str], creature: JsonObject) -> str:
    what, of = blank["what"], blank["of"] or ""
    if what.endswith("name"):
        return _name(creature, what)
    average = _AVERAGE.fullmatch(of)
    bonus = modifier(text_at(creature, average["ability"] if average else of), of) or 0
    fillings = {
        "spell_dc": str(_DC_OVER_ATTACK + proficiency_of(creature) + bonus),
        "dc": str(_DC_OVER_ATTACK + proficiency_of(creature) + bonus),
        "to_hit": f"{proficiency_of(creature) + bonus:+}",
        "damage_mod": f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else "",
        "damage_avg": str(int(float(average["dice"]) + bonus)) if average else blank[0],
    }
    return fillings.get(what, blank[0])


def _name(creature: JsonObject, what: str) -> str:
    name = text_at(creature, "name")[:100]
    if what == "name":
        return name
    if creature.get("isNamedCreature"):
        return name.partition(" ")[0].rstrip(",")
    return f"{'The' if what.startswith('title') else 'the'} {name.lower()}"
